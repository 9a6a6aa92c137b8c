/* `gantrydoc test`: what passes, what fails, and at which line. */
#include "support/example_project.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#define STANDARD "#include \"standard.h\""

static Sandbox *new_project(const char *settings) {
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "standard.h",
                  "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n");
    sandbox_write(sandbox, "gantrydoc.ini", arena_printf(sandbox->arena, "[input]\npaths = lib.h\n%s", settings));
    return sandbox;
}

static void failures_name_their_line_in_the_header(void) {
    g_autoptr(Sandbox) box = new_project("[examples]\ncompile_flags = -DNDEBUG\n");
    write_examples(box, "lib.h", STANDARD, "c\nint a = 1;\nint f(void) { return 1; }\nprintf(\"%d\", a + b);",
                   "c\nputs(\"a\");\nassert(1 + 1 == 3);", "c\nputs(\"five\");\n// Output:\n// six",
                   "c\nputs(\"\");\ne1();");
    assert_results(box, "", "failed failed failed failed");
    assert_status(box, 1);
    assert_has(box->err, "lib.h:6:22: error: example e1/1 does not compile: ");
    assert_has(box->err, "lib.h:11:5: error: example e2/1 is killed by signal 6");
    assert_has(box->err, "lib.h:16:5: error: example e3/1 prints something else than its expected output [example]\n"
                         "    expected:\n      six\n    actual:\n      five\n");
    assert_has(box->err, "lib.h:22:5: error: example e4/1 does not compile: undefined reference to `e1'");
    assert_has(box->err, "or in [examples] link_flags");
}

static void output_is_compared_but_for_trailing_space(void) {
    g_autoptr(Sandbox) box = new_project("");
    write_examples(box, "lib.h", STANDARD, "c\nputs(\"a  \\n\\n\");\n// Output:\n// a",
                   "c\nputs(\" a\");\n// Output:\n// a", "c\nputs(\"b\\na\");\n// Unordered output:\n// a\n// b",
                   "c\nputs(\"b\\na\\na\");\n// Unordered output:\n// a\n// b",
                   "c\nfwrite(\"a\\0\\xff\", 1, 3, stdout);\n// Output:\n// a");
    assert_results(box, "", "passed failed passed failed failed");
}

static void marks_say_how_far_an_example_goes(void) {
    g_autoptr(Sandbox) box = new_project("[marks]\ne6 = ignore=\"not yet\"\n");
    write_examples(box, "lib.h", STANDARD, "c no_run\nabort();", "c no_run\nnothing();", "c ignore=\"a sketch\"\nwhat?",
                   "c gpu\nabort();", "c no-run\nputs(\"\");", "c\nabort();", "sh\nmake", "\nputs(\"no language\");");
    assert_results(box, "", "compiled failed skipped compiled failed skipped passed");
    assert_has(report_column(box, "report.json", "reason"), "a sketch it needs a GPU, and there is none");
    assert_has(box->err, "did you mean 'no_run'?");
    assert_results(box, "--compile-only --filter e8", "compiled");
}

static void compile_fail_needs_its_own_error_and_no_typo(void) {
    g_autoptr(Sandbox) box = new_project("");
#define FAILS "c compile_fail=\"read-only\"\n"
    write_examples(box, "lib.h", STANDARD, FAILS "const int a = 1;\na = 2;", FAILS "int a = 1;\na = 2;",
                   FAILS "const int a = 1;\nb = 2; // read-only", FAILS "const int a = 1;\na = 2;\nput(a);");
    assert_results(box, "", "passed failed failed failed");
}

static void what_proves_nothing_is_only_compiled(void) {
    g_autoptr(Sandbox) box = new_project("");
    write_examples(box, "lib.h", STANDARD, "c\nint twice(int n) { return 2 * n; }", "c\nint n;\nprintf(\"%d\", n);",
                   "c\nint n;\nsscanf(\"1\", \"%d\", &n);\nprintf(\"%d\", n);", "c\nvoid e1(void);",
                   "c\nfputs(\"needs two GPUs\", stderr);\nreturn 77;");
    assert_results(box, "", "compiled compiled passed compiled");
    assert_has(box->out, "never sets");
    assert_has(box->out, "needs two GPUs");
}

static void a_wild_example_fails_alone(void) {
    g_autoptr(Sandbox) box = new_project("[examples]\ntimeout = 2\n");
    const char *escape = arena_printf(box->arena,
                                      "c\nif (fork() == 0) {\n    setsid();\n    FILE *f = fopen(\"%s\", \"w\");\n"
                                      "    fprintf(f, \"%%d\", getpid());\n    fclose(f);\n    sleep(30);\n}",
                                      sandbox_path(box, "pid"));
    write_examples(box, "lib.h", STANDARD, "c\nfor (;;) sleep(1);", "c\n*(volatile int *)0 = 1;",
                   "c\nfor (;;) puts(\"more\");", "c\ngetchar();", escape,
                   "c\nassert(access(\"lib.h\", F_OK) != 0);\nfclose(fopen(\"litter\", \"w\"));");
    assert_results(box, "-j 4", "failed failed failed failed failed passed");
    assert_has(box->err, "e1/1 timed out after 2 s");
    assert_has(box->err, "e2/1 is killed by signal 11");
    assert_has(box->err, "e3/1 prints more than 4 MiB");
    assert_has(box->err, "e5/1 leaves a child process running");
    g_assert_null(sandbox_read(box, "litter"));
    g_assert_true(kill((pid_t)strtol(sandbox_read(box, "pid"), NULL, 10), 0) != 0 && errno == ESRCH);
}

static void a_setup_surrounds_the_example(void) {
    g_autoptr(Sandbox) box = new_project("[examples]\nsetup = counted.c\n[setups]\nquoted = quoted.c\n");
    sandbox_write(box, "counted.c",
                  "#include <stdio.h>\nint main(void) {\n    int open = 1;\n    // @example\n    return open;\n}\n");
    sandbox_write(
        box, "quoted.c",
        "#include <stdio.h>\n#include <string.h>\nconst char text[] =\n    // @definitions as string\n    \"|\"\n"
        "    // @example as string\n    ;\nint main(void) { return !strstr(strchr(text, '|'), \"\\\"?\\?/\\\\n\\\"\"); "
        "}\n");
    write_examples(box, "lib.h", STANDARD, "c\nint zero(void) { return 0; }\nopen = zero();", "c\nputs(\"left open\");",
                   "c setup=none\nputs(\"\");", "c\nint main(void) { return 0; }", "c setup=quotd\nputs(\"\");",
                   "cuda setup=quoted\nprint(\"?\?/\\n\");\n__device__ void f() {}", "cuda setup=quoted no_run\nf();");
    assert_results(box, "", "passed failed passed passed failed passed skipped");
    assert_has(box->err, "did you mean 'quoted'?");

    sandbox_write(box, "counted.c", "int main(void) {}\n");
    g_assert_cmpint(sandbox_run(box, "test"), ==, 2);
    assert_has(box->err, "counted.c: a set-up needs a line that says `// @example`");
}

static void c_beside_a_device_header_stays_c_in_a_c_setup(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", "[examples]\nsetup = host.c\ncompile_flags = -arch=sm_80\n");
    sandbox_write(box, "host.c", "int main(void) {\n    // @example\n}\n");
    sandbox_write(
        box, "lib.cuh",
        "namespace lib {\n/// ```c\n/// int class = 0;\n/// return class;\n/// ```\n__device__ void f();\n}\n");
    assert_results(box, "", "passed");
}

static void the_stand_in_never_counts_as_a_gpu(void) {
    g_autoptr(Sandbox) box = new_project("[examples]\nneeds_gpu = true\nwithout_gpu = DEVICE=fake\n");
    write_examples(box, "lib.h", STANDARD, "c\nreturn !getenv(\"DEVICE\");", "c gpu\nreturn !!getenv(\"DEVICE\");",
                   "c emulator\nreturn !getenv(\"DEVICE\");");
    assert_results(box, "", "passed compiled passed");
    g_assert_cmpstr(report_column(box, "report.json", "on"), ==, "emulator host emulator");
    g_assert_cmpint(sandbox_run(box, "test --require gpu"), ==, 2);
    assert_has(box->err, "a GPU is required, and there is none");

    build_mock_driver(box);
    sandbox_shell(box, "DEVICE=fake LD_LIBRARY_PATH=\"$PWD/driver\" gantrydoc test --require gpu --report report.json");
    g_assert_cmpstr(report_column(box, "report.json", "result"), ==, "failed passed passed");
    g_assert_cmpstr(report_column(box, "report.json", "device"), ==, "Mock GPU Mock GPU -");

    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = lib.h\n[examples]\nneeds_gpu = true\n");
    assert_results(box, "", "compiled compiled compiled");
}

static void the_cache_sees_changes_to_headers_and_libraries(void) {
    g_autoptr(Sandbox) box = new_project("[examples]\nlink_flags = -L. -lanswer\n");
    write_examples(box, "lib.h", "#include \"wanted.h\"", "c\nreturn answer() != WANTED;", "c\nbroken(;");
    sandbox_write(box, "wanted.h", "int answer(void);\n#define WANTED 1\n");
    assert_results(box, "", "failed failed");
    const char *build = "echo 'int answer(void) { return %d; }' | cc -c -xc - -o a.o && ar rcs libanswer.a a.o";
    sandbox_shell(box, build, 1);
    assert_results(box, "", "passed failed");
    assert_has(box->out, " 0 compilations");
    sandbox_shell(box, build, 2);
    assert_results(box, "", "failed failed");
    sandbox_write(box, "wanted.h", "int answer(void);\n#define WANTED 2\n");
    assert_results(box, "", "passed failed");
    assert_has(box->out, " 2 compilations");
}

static void only_an_example_with_no_includes_gets_standard_headers(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_examples(box, "lib.h", "static inline int sin(int n) { return n; }",
                   "c\nbool same = strlen(\"a\") == sin(1);\nassert(same);", "c\n#include <string.h>\nputs(\"\");",
                   "cpp\nstd::array<int, 1> a{};\nstd::printf(\"%d\", a[0]);\n// Output: 0");
    assert_results(box, "lib.h", "passed failed passed");
}

static void a_shared_library_is_found_at_run_time(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_examples(box, "error.h", "int answer(void);", "c\nreturn answer() != WANTED;");
    sandbox_shell(box,
                  "mkdir out && echo 'int answer(void) { return 4; }' | cc -shared -fPIC -xc - -o out/libanswer.so");
    assert_results(box, "error.h -- -DWANTED=4 -Lout -lanswer", "passed");
}

static void snippets_and_pages_hold_examples_too(void) {
    g_autoptr(Sandbox) box = new_project("pages = guide.md\nsnippets = .\n");
    sandbox_write(box, "lib.h", STANDARD "\n/// Does it.\n/// @snippet demo.c use\nvoid f(void);\n");
    sandbox_write(box, "demo.c",
                  "void demo(void) {\n    //! [use]\n    puts(\"a\");\n    abort(1);\n    //! [use]\n}\n");
    sandbox_write(box, "guide.md",
                  "# Guide\r\n\r\n```c\r\nputs(\"a\");\r\n// Output:\r\n// a\r\n```\r\n\r\n```\r\nprose\r\n```\r\n");
    assert_results(box, "", "failed passed");
    assert_has(box->err, "demo.c:4:");
}

static void copy_gives_the_whole_program(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(
        box, "include/geo/grid.hpp",
        "namespace geo {\n/// @code\n/// Grid grid;\n/// int one() { return 1; }\n/// use(grid, one()); // hide\n"
        "/// @endcode\nstruct Grid {};\n}\n");
    Model *model = sandbox_model(box);
    const Example *example = model->examples.items[0];
    g_assert_cmpstr(example->program, ==,
                    "#include <geo/grid.hpp>\n\nusing namespace geo;\n\nint one() { return 1; }\n\n"
                    "int main(void) {\n    Grid grid;\n    use(grid, one());\n    return 0;\n}\n");
    g_assert_true(example->lines.items[2].hidden && !example->lines.items[1].hidden);
    g_assert_cmpuint(model_find(model, "geo::Grid")->items[0]->example_uses.count, ==, 1);
}

static void bad_requests_are_refused(void) {
    static const char *const cases[][2] = {
        {"--filter nothing", "no example matches 'nothing'"},
        {"--require tpu", "--require takes 'gpu'"},
        {"--report lib.h/report.json", "can't write lib.h/report.json"},
        {"--baseline lib.h", "lib.h"},
        {"--config other.ini", "can't find the compiler 'no-such-cc'"},
    };
    g_autoptr(Sandbox) box = new_project("");
    write_examples(box, "lib.h", STANDARD, "c\nputs(\"\");");
    sandbox_write(box, "other.ini", "[input]\npaths = lib.h\n[examples]\nc_compiler = no-such-cc\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_run(box, "test %s", cases[i][0]);
        assert_status(box, 2);
        assert_has(box->err, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    example_tests_init(&argc, &argv);
#define ADD(name) g_test_add_func("/example_runs/" #name, name)
    ADD(failures_name_their_line_in_the_header);
    ADD(output_is_compared_but_for_trailing_space);
    ADD(marks_say_how_far_an_example_goes);
    ADD(compile_fail_needs_its_own_error_and_no_typo);
    ADD(what_proves_nothing_is_only_compiled);
    ADD(a_wild_example_fails_alone);
    ADD(a_setup_surrounds_the_example);
    ADD(c_beside_a_device_header_stays_c_in_a_c_setup);
    ADD(the_stand_in_never_counts_as_a_gpu);
    ADD(the_cache_sees_changes_to_headers_and_libraries);
    ADD(only_an_example_with_no_includes_gets_standard_headers);
    ADD(a_shared_library_is_found_at_run_time);
    ADD(snippets_and_pages_hold_examples_too);
    ADD(copy_gives_the_whole_program);
    ADD(bad_requests_are_refused);
    return g_test_run();
}
