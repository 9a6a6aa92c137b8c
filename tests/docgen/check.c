/* `gantrydoc check`. */

#include "support/sandbox.h"

static const char faulty[] = "/// Adds. See @ref substract.\n"    /* 1 */
                             "/// @param frist The first.\n"      /* 2 */
                             "/// @param second The second.\n"    /* 3 */
                             "/// @param second Again.\n"         /* 4 */
                             "/// @retrun Nothing.\n"             /* 5 */
                             "/// @return Nothing.\n"             /* 6 */
                             "/// @ingroup maths\n"               /* 7 */
                             "void add(int first, int second);\n" /* 8 */
                             "int subtract(int, int);\n"          /* 9 */
                             "/// @defgroup math Math\n"          /* 10 */
                             "/// @code\n";                       /* 11 */

static const char sound[] = "/// Prints.\n/// @param format How.\n/// @param ... What.\n/// @return Where.\n"
                            "/// @code\n/// print(\"a\");\n/// @endcode\n"
                            "static inline void *print(const char *format, ...) { return 0; }\n";

static void test_each_fault_is_named_at_its_line(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", faulty);
    sandbox_run(box, "check a.h");
    assert_status(box, 1);
    assert_has(box->err, "a.h:1:15: warning: this links to 'substract', which is not in the reference; did you mean "
                         "'subtract'? [broken-link]");
    assert_has(box->err, "a.h:2:5: warning: 'add' has no parameter 'frist'; did you mean 'first'? [unknown-param]");
    assert_has(box->err, "a.h:4:5: warning: the parameter 'second' is described twice [duplicate-param]");
    assert_has(box->err, "a.h:5:5: warning: there is no command 'retrun'; did you mean 'return'? [unknown-command]");
    assert_has(box->err, "a.h:6:5: warning: 'add' returns nothing, but its comment describes a result [void-result]");
    assert_has(box->err, "a.h:7:5: warning: no @defgroup defines 'maths'; did you mean 'math'? [unknown-group]");
    assert_has(box->err, "a.h:8:6: warning: the parameter 'first' of 'add' is not described [undocumented-param]");
    assert_has(box->err, "a.h:8:6: warning: 'add' has no example [no-example]");
    assert_has(box->err, "a.h:9:5: warning: the function 'subtract' has no comment [undocumented]");
    assert_has(box->err, "a.h:11:5: warning: @code has no @endcode [comment-syntax]");
}

static void test_sound_header_passes(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", sound);
    sandbox_run(box, "check a.h --min-coverage 100");
    assert_status(box, 0);
    g_assert_cmpstr(box->out, ==, "1 of 1 symbols documented (100.0%); 0 findings\n");
}

static void test_checks_can_be_switched_off(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", faulty);
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.h\n[check]\ndisable = void-result\n");
    sandbox_run(box, "check --disable no-example,undocumented");
    assert_has(box->err, "[undocumented-param]");
    assert_lacks(box->err, "[void-result]");
    assert_lacks(box->err, "[no-example]");
    assert_lacks(box->err, "[undocumented]");

    sandbox_run(box, "check --disable no-exampel");
    assert_status(box, 2);
    assert_has(box->err, "did you mean 'no-example'?");
}

static void test_minimum_coverage_gates(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", "/// A.\nextern int a;\nextern int b;\n");
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.h\nundocumented = false\n");
    sandbox_run(box, "check --min-coverage 50");
    assert_status(box, 0);
    sandbox_run(box, "check --min-coverage 50.1");
    assert_status(box, 1);
    assert_has(box->err, "'b' has no comment");
    assert_has(box->err, "coverage is 50.0%, below the minimum of 50.1%");
    sandbox_run(box, "check --min-coverage most");
    assert_status(box, 2);
}

static void test_receipts_must_be_current(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", sound);
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.h\n[examples]\nresults = report.json\n");
    sandbox_run(box, "check --require-receipts");
    assert_status(box, 1);
    assert_has(box->err, "[no-receipt]");

    sandbox_run(box, "test --report report.json");
    assert_status(box, 0);
    sandbox_run(box, "check --require-receipts");
    assert_status(box, 0);

    sandbox_shell(box, "sed -i 's/\"a\"/\"b\"/' a.h && gantrydoc check --require-receipts");
    assert_status(box, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check/each_fault_is_named_at_its_line", test_each_fault_is_named_at_its_line);
    g_test_add_func("/check/sound_header_passes", test_sound_header_passes);
    g_test_add_func("/check/checks_can_be_switched_off", test_checks_can_be_switched_off);
    g_test_add_func("/check/minimum_coverage_gates", test_minimum_coverage_gates);
    g_test_add_func("/check/receipts_must_be_current", test_receipts_must_be_current);
    return g_test_run();
}
