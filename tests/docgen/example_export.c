/* `gantrydoc test --export`: the project works elsewhere, in shards, and agrees with gantrydoc. */
#include "support/example_project.h"

#define ON_MOCK_GPU "export LD_LIBRARY_PATH=\"$PWD/driver\"; "

/* Exports from old/, and then moves the checkout to new/ and builds the export in run/. */
static Sandbox *exported_and_moved(void) {
    Sandbox *box = sandbox_new();
    sandbox_write(box, "old/site/gantrydoc.ini",
                  "[input]\npaths = ../include\n[examples]\nlink_flags = -L../lib -lanswer\nwithout_gpu = DEVICE=fake\n"
                  "sources = ../include ../answer.c\n");
    sandbox_write(box, "old/answer.c", "int answer(void) { return 42; }\n");
    write_examples(box, "old/include/lib/lib.h", "#include <stdio.h>\n#include <stdlib.h>\nint answer(void);",
                   "c\nprintf(\"${root} \\\"%d\\\" é\", answer());\n// Output: ${root} \"42\" é", "c\nnot_there();",
                   "c gpu\nconst char *id = getenv(\"CUDA_VISIBLE_DEVICES\");\nreturn *id != '5';",
                   "c no_run\nabort();", "c ignore\nabort();");
    sandbox_shell(box, "gantrydoc test --config old/site/gantrydoc.ini --export old/build/examples && mv old new && "
                       "mkdir new/lib && cc -shared -fPIC new/answer.c -o new/lib/libanswer.so && "
                       "cmake -S new/build/examples -B run && cmake --build run");
    assert_status(box, 0);
    return box;
}

static void shards_merge_into_the_report_of_one_run(Sandbox *box) {
    sandbox_shell(box, "ctest --test-dir run -I 1,,2; mv run/report.json odd.json && rm -r run/results");
    assert_has(box->out, "0 tests failed out of 3");
    assert_has(box->out, "e3/1 (Skipped)");
    g_assert_cmpstr(report_column(box, "odd.json", "id"), ==, "e1/1 e3/1 e5/1");
    sandbox_shell(box, "ctest --test-dir run -I 2,,2 --output-on-failure; mv run/report.json even.json");
    assert_has(box->out, "1 tests failed out of 2");
    assert_has(box->out, "include/lib/lib.h:11:5: error: example e2/1");

    g_assert_cmpint(sandbox_run(box, "test --merge even.json --merge odd.json --report merged.json"), ==, 0);
    sandbox_shell(box, "cmake --build run --target gantrydoc_run");
    g_assert_cmpint(box->status, !=, 0);
    g_assert_cmpstr(sandbox_read(box, "merged.json"), ==, sandbox_read(box, "run/report.json"));
    assert_results(box, "--config new/site/gantrydoc.ini", "passed failed compiled compiled skipped");
    g_assert_cmpstr(sandbox_read(box, "merged.json"), ==, sandbox_read(box, "report.json"));
}

static void the_run_hashes_the_library_as_it_finds_it(Sandbox *box) {
    sandbox_shell(box, "rm -r run/results; ctest --test-dir run -R e1");
    const char *before = report_column(box, "run/report.json", "library_hash");
    sandbox_write(box, "new/answer.c", "int answer(void) { return 43; }\n");
    sandbox_shell(box, "cc -shared -fPIC new/answer.c -o new/lib/libanswer.so && ctest --test-dir run -R e1");
    g_assert_cmpstr(report_column(box, "run/report.json", "library_hash"), !=, before);
    g_assert_cmpstr(report_column(box, "run/report.json", "result"), ==, "failed");
}

static void a_required_gpu_is_the_one_that_ctest_assigns(Sandbox *box) {
    sandbox_shell(
        box, "rm -r run/results; cmake run -DGANTRYDOC_REQUIRE_GPU=ON && ctest --test-dir run --output-on-failure");
    assert_has(box->out, "5 tests failed out of 5");
    assert_has(box->out, "a GPU is required");
    g_assert_cmpstr(report_column(box, "run/report.json", "id"), ==, "");

    build_mock_driver(box);
    sandbox_write(box, "run/gpus.json",
                  "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [{\"id\": \"5\"}]}]}");
    sandbox_shell(box, ON_MOCK_GPU "cd run && ctest -R e3 --resource-spec-file gpus.json");
    assert_status(box, 0);
    g_assert_cmpstr(report_column(box, "run/report.json", "device"), ==, "Mock GPU");
}

/* One project serves all three, because building it takes longer than they do. */
static void an_export_works_after_a_move(void) {
    g_autoptr(Sandbox) box = exported_and_moved();
    shards_merge_into_the_report_of_one_run(box);
    the_run_hashes_the_library_as_it_finds_it(box);
    a_required_gpu_is_the_one_that_ctest_assigns(box);
}

static void an_export_overwrites_no_file_of_the_users(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_examples(box, "lib.h", "", "c\nreturn 0;");
    sandbox_write(box, "CMakeLists.txt", "project(Mine)\n");
    g_assert_cmpint(sandbox_run(box, "test lib.h --export ."), ==, 2);
    g_assert_cmpstr(sandbox_read(box, "CMakeLists.txt"), ==, "project(Mine)\n");
    g_assert_null(sandbox_read(box, "plan.c"));
}

int main(int argc, char **argv) {
    example_tests_init(&argc, &argv);
    g_test_add_func("/example_export/an_export_works_after_a_move", an_export_works_after_a_move);
    g_test_add_func("/example_export/an_export_overwrites_no_file_of_the_users",
                    an_export_overwrites_no_file_of_the_users);
    return g_test_run();
}
