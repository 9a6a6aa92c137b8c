/* `gantrydoc test --update` changes the `// Output:` lines, and no other byte. */
#include "support/example_project.h"

static void check_update(const char *before, const char *after) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "lib.h", before);
    sandbox_run(box, "test lib.h --update");
    assert_status(box, 0);
    g_assert_cmpstr(sandbox_read(box, "lib.h"), ==, after);
}

static void lines_are_replaced_added_and_removed(void) {
#define FENCED(code, name) "/// ```\n" code "/// ```\nvoid " name "(void);\n"
    check_update(FENCED("/// puts(\"a\\n\\n b\");\n/// // Output:\n/// // x\n", "f")
                     FENCED("/// puts(\"1\");\n/// // Output:\n/// // 1\n/// // 2\n/// puts(\"\");\n", "g")
                         FENCED("/// puts(\"6\");\n/// // Output: 5\n", "h") FENCED("/// puts(\"unasked\");\n", "i"),
                 FENCED("/// puts(\"a\\n\\n b\");\n/// // Output:\n/// // a\n/// //\n/// //  b\n", "f")
                     FENCED("/// puts(\"1\");\n/// // Output:\n/// // 1\n/// puts(\"\");\n", "g")
                         FENCED("/// puts(\"6\");\n/// // Output: 6\n", "h") FENCED("/// puts(\"unasked\");\n", "i"));
    check_update(FENCED("/// puts(\"1\\n2\");\n/// // Output: 5\n", "f"),
                 FENCED("/// puts(\"1\\n2\");\n/// // Output:\n/// // 1\n/// // 2\n", "f"));
}

static void the_way_the_file_was_saved_stays(void) {
#define SAVED(output)                                                                                                  \
    "\xEF\xBB\xBF/**\r\n\t* @code\r\n\t* puts(\"é\\nb\");  \r\n\t* // Output: \r\n" output                             \
    "\t* @endcode\r\n\t*/\nvoid f(void);"
    check_update(SAVED("\t* // é \r\n"), SAVED("\t* // é \r\n\t* // b\r\n"));
}

static void utf16_and_a_link_stay(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "lib.h", "void f(void);\n");
    sandbox_write(box, "old", "# Guide\n\n```c\nputs(\"é\");\n// Output:\n// e\n```\n");
    sandbox_write(box, "new", "# Guide\n\n```c\nputs(\"é\");\n// Output:\n// é\n```\n");
    sandbox_shell(box, "iconv -f UTF-8 -t UTF-16 old > real && chmod 640 real && ln -s real guide.md && "
                       "gantrydoc test lib.h --set input.pages=guide.md --update && "
                       "iconv -f UTF-8 -t UTF-16 new | cmp - real && test -L guide.md && stat -c %%a real");
    assert_status(box, 0);
    assert_has(box->out, "\n640\n");
}

static void what_would_break_the_comment_is_not_written(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_examples(box, "lib.h", "", "c\nputs(\"*\" \"/\");\n// Output: x", "c\nputs(\"\\xff\");\n// Output: x",
                   "c\nputs(\"a\\\\\");\n// Output: x", "c\nputs(\"a\");\nreturn 1;\n// Output: x");
    const char *before = sandbox_read(box, "lib.h");
    g_assert_cmpint(sandbox_run(box, "test lib.h --update"), ==, 1);
    assert_has(box->err, "the output of example e1/1 is not written: `*/` would have a meaning there");
    g_assert_cmpstr(sandbox_read(box, "lib.h"), ==, before);
}

int main(int argc, char **argv) {
    example_tests_init(&argc, &argv);
#define ADD(name) g_test_add_func("/example_update/" #name, name)
    ADD(lines_are_replaced_added_and_removed);
    ADD(the_way_the_file_was_saved_stays);
    ADD(utf16_and_a_link_stay);
    ADD(what_would_break_the_comment_is_not_written);
    return g_test_run();
}
