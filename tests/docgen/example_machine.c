/* What the machine does to a run: its faults, its lack of a GPU, a launcher, and the room that the cache takes. */
#include "support/example_project.h"

#include <stdlib.h>

static Sandbox *new_project(const char *settings) {
    Sandbox *box = sandbox_new();
    sandbox_write(
        box, "gantrydoc.ini",
        arena_printf(box->arena, "[input]\npaths = include\n[examples]\nresults = receipts.json\n%s", settings));
    return box;
}

static void write_script(Sandbox *box, const char *name, const char *body) {
    sandbox_write(box, name, arena_printf(box->arena, "#!/bin/sh\n%s\n", body));
    sandbox_shell(box, "chmod +x %s", name);
}

static void a_fault_of_the_compiler_keeps_the_receipts(void) {
    static const char *const faults[][2] = {
        {"kill -KILL $$", "the compiler was killed by signal 9"},
        {"kill -KILL $PPID", "the process that watched e1/1 was killed"},
        {"echo 'cc: fatal error: Killed signal terminated program cc1' >&2; exit 1", "Killed signal"},
        {"exec cc -pipe -Wa,-o,/dev/full -S -o /dev/full -xc /dev/null", "No space left on device"},
    };
    g_autoptr(Sandbox) box = new_project("c_compiler = ./compiler\n");
    write_examples(box, "include/lib.h", "", "c\nreturn 0;");
    write_script(box, "compiler", "exec cc \"$@\"");
    g_assert_cmpint(sandbox_run(box, "test --report receipts.json"), ==, 0);
    const char *receipts = sandbox_read(box, "receipts.json");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        write_script(box, "compiler", faults[i][0]);
        sandbox_run(box, "test --report receipts.json --junit junit.xml");
        assert_status(box, 2);
        assert_has(box->err, faults[i][1]);
        g_assert_cmpstr(sandbox_read(box, "receipts.json"), ==, receipts);
        g_assert_null(sandbox_read(box, "junit.xml"));
    }
    write_script(box, "compiler", "exec cc \"$@\"");
    assert_results(box, "", "passed");
}

static void an_example_that_only_speaks_of_faults_fails(void) {
    g_autoptr(Sandbox) box = new_project("");
    write_examples(box, "include/lib.h", "#include <stdio.h>", "c\n#error No space left on device\nreturn 0;",
                   "c\nfputs(\"out of memory\", stderr);\nreturn 1;", "c\nreturn Killed;");
    assert_results(box, "", "failed failed failed");
    assert_status(box, 1);
}

static void a_lost_gpu_is_no_failure(void) {
    g_autoptr(Sandbox) box = new_project("needs_gpu = true\n");
    build_mock_driver(box);
    write_examples(box, "include/lib.h", "#include <stdio.h>",
                   arena_printf(box->arena, "c\nremove(\"%s\");\nreturn 1;", sandbox_path(box, "driver/libcuda.so.1")));
    sandbox_shell(box, "LD_LIBRARY_PATH=\"$PWD/driver\" gantrydoc test --report receipts.json");
    assert_status(box, 2);
    assert_has(box->err, "the GPU, Mock GPU, was lost");
    g_assert_null(sandbox_read(box, "receipts.json"));
}

static void without_a_gpu_the_cpu_back_end_runs_on_the_host(void) {
    g_autoptr(Sandbox) box = new_project("without_gpu_flags = -x c++ -DON_CPU=1\n");
    write_examples(box, "include/lib.cuh", "", "\n__host__ __device__ int f() { return ON_CPU; }\nreturn !f();",
                   "\n__global__ void k() {}\nk<<<1, 1>>>();", "cuda gpu\nreturn 1;");
    sandbox_shell(box, "CUDA_PATH=/nowhere PATH=\"$(dirname \"$(command -v gantrydoc)\"):/usr/bin:/bin\" "
                       "gantrydoc test --report receipts.json");
    assert_has(box->out, "e1/1: passed on the host");
    assert_lacks(box->out, "e2/1: passed");
    assert_lacks(box->out, "failed");
    g_assert_cmpstr(sandbox_model(box)->examples.items[0]->label.text, ==, "Passed on the host");
}

static void with_a_gpu_the_cpu_back_end_is_not_used(void) {
    g_autoptr(Sandbox) box = new_project("needs_gpu = true\nwithout_gpu_flags = -DON_CPU\n");
    write_examples(box, "include/lib.h", "", "c\n#ifdef ON_CPU\nreturn 1;\n#endif\nreturn 0;");
    assert_results(box, "", "failed");
    build_mock_driver(box);
    sandbox_shell(box, "LD_LIBRARY_PATH=\"$PWD/driver\" gantrydoc test");
    assert_has(box->out, "passed on Mock GPU");
}

static void a_launcher_runs_each_example_and_is_on_the_receipt(void) {
    g_autoptr(Sandbox) box = new_project("launcher = ./watch --closely\n");
    write_examples(box, "include/lib.h", "#include <stdlib.h>", "c\nreturn !getenv(\"WATCHED\");",
                   "c no_run\nabort();");
    g_assert_cmpint(sandbox_run(box, "test"), ==, 2);
    assert_has(box->err, "can't find the launcher");
    write_script(box, "watch", "shift; WATCHED=1 exec \"$@\"");
    g_assert_cmpint(sandbox_run(box, "test --report receipts.json"), ==, 0);
    g_assert_cmpstr(report_column(box, "receipts.json", "launcher"), ==, "watch --closely -");
    g_assert_cmpstr(sandbox_model(box)->examples.items[0]->label.text, ==, "Passed on the host under watch");
}

static void what_valgrind_finds_is_a_failure(void) {
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (!valgrind) {
        g_test_skip("valgrind is not installed");
        return;
    }
    g_autoptr(Sandbox) box = new_project("launcher = valgrind\n");
    write_examples(box, "include/lib.h", "#include <stdlib.h>", "c\nvolatile char *p = malloc(1);\np[1] = 0;");
    assert_results(box, "", "failed");
    assert_has(box->err, "Invalid write");
}

static void the_cache_keeps_to_its_limit_and_to_its_own_files(void) {
    g_autoptr(Sandbox) box = new_project("[project]\ncache_limit = 0.1 MiB\n");
    const char *block = "c\nstatic char big[40000] = {1};\nreturn !big[0];";
    write_examples(box, "include/lib.h", "", block, block, block);
    sandbox_write(box, "store/examples/mine.c", "mine");
    assert_results(box, "--cache store", "passed passed passed");
    sandbox_shell(box, "find store -type f -exec cat {} + | wc -c");
    g_assert_cmpint(strtol(box->out, NULL, 10), <, 105000);
    g_assert_cmpstr(sandbox_read(box, "store/examples/mine.c"), ==, "mine");
    assert_results(box, "--cache store", "passed passed passed");
}

int main(int argc, char **argv) {
    example_tests_init(&argc, &argv);
#define ADD(name) g_test_add_func("/example_machine/" #name, name)
    ADD(a_fault_of_the_compiler_keeps_the_receipts);
    ADD(an_example_that_only_speaks_of_faults_fails);
    ADD(a_lost_gpu_is_no_failure);
    ADD(without_a_gpu_the_cpu_back_end_runs_on_the_host);
    ADD(with_a_gpu_the_cpu_back_end_is_not_used);
    ADD(a_launcher_runs_each_example_and_is_on_the_receipt);
    ADD(what_valgrind_finds_is_a_failure);
    ADD(the_cache_keeps_to_its_limit_and_to_its_own_files);
    return g_test_run();
}
