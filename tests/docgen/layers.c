/* tools/check-layers passes what the table allows, and nothing else. */
#include "support/sandbox.h"

static int check_with(Sandbox *sandbox, const char *source, const char *text) {
    sandbox_shell(sandbox, "rm -rf docgen");
    sandbox_write(sandbox, "docgen/model/model.h", "");
    sandbox_write(sandbox, "docgen/parse/parse.h", "");
    sandbox_write(sandbox, source, text);
    return sandbox_shell(sandbox, "'%s/tools/check-layers' .", GANTRY_SOURCE_DIR);
}

static void test_a_forbidden_include_fails(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_assert_cmpint(check_with(sandbox, "docgen/passes/docs/a.c", "#include \"model/model.h\"\n"), ==, 0);
    g_assert_cmpint(check_with(sandbox, "docgen/passes/docs/a.c", "\n#include \"parse/parse.h\"\n"), ==, 1);
    assert_has(sandbox->out, "docgen/passes/docs/a.c:2: docgen/passes may not include docgen/parse");
    g_assert_cmpint(check_with(sandbox, "docgen/base/a.h", "#  include \"../model/model.h\"\n"), ==, 1);
    g_assert_cmpint(check_with(sandbox, "docgen/new/a.c", "#include <model/model.h>\n"), ==, 1);
    assert_has(sandbox->out, "has no row");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/a_forbidden_include_fails", test_a_forbidden_include_fails);
    return g_test_run();
}
