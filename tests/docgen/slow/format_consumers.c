/* MkDocs and mandoc accept what gantrydoc writes for them. */

#include "support/sandbox.h"

/* NULL, and the test is skipped, if `program` isn't installed. */
static Sandbox *built_for(const char *program, const char *format) {
    g_autofree char *path = g_find_program_in_path(program);
    if (!path) {
        g_autofree char *reason = g_strconcat(program, " is not installed", NULL);
        g_test_skip(reason);
        return NULL;
    }
    Sandbox *box = sandbox_new();
    sandbox_shell(box, "cp '%s'/tests/docgen/inputs/formats/* . && gantrydoc build -o out --format %s",
                  GANTRY_SOURCE_DIR, format);
    assert_status(box, 0);
    return box;
}

static void test_mkdocs_builds_strictly(void) {
    g_autoptr(Sandbox) box = built_for("mkdocs", "markdown");
    if (!box)
        return;
    sandbox_write(box, "mkdocs.yml",
                  "INHERIT: out/nav.yml\nsite_name: Shapes\ndocs_dir: out\nuse_directory_urls: false\n");
    sandbox_shell(box, "mkdocs build --strict");
    assert_status(box, 0);

    const char *page = sandbox_read(box, "site/geo/Grid.html");
    assert_has(page, "vector&lt;int&gt;");
    assert_has(page, " __global__ ");
    assert_has(page, "<a href=\"index.html#Edges\">Edges</a></code></td>");
    assert_has(page, "<td>dense</td>");
    assert_has(page, "\\(n_1 * n_2\\)");
    assert_lacks(page, "<script>alert");
    assert_lacks(page, "<script>title");
    assert_has(sandbox_read(box, "site/geo/index.html"), "<a id=\"Edges\"></a>");
}

static void test_mandoc_finds_no_fault(void) {
    g_autoptr(Sandbox) box = built_for("mandoc", "man");
    if (!box)
        return;
    sandbox_shell(box, "mandoc -Tlint out/man/man3/*.3");
    assert_status(box, 0);
    sandbox_shell(box, "mandoc -Tutf8 out/man/man3/geo::Grid.3");
    assert_has(box->out, ".so /not/a/request");
    assert_has(box->out, "Größe");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/mkdocs_builds_strictly", test_mkdocs_builds_strictly);
    g_test_add_func("/formats/mandoc_finds_no_fault", test_mandoc_finds_no_fault);
    return g_test_run();
}
