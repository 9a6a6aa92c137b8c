/* Links between projects, in both directions, with the real Sphinx and Doxygen. */
#include "support/sandbox.h"

static const char library[] =
    "/** Shapes. */\nnamespace geo {\n/** A grid. */\nclass Grid { public:\n/** Resizes. */\nvoid resize(int rows); "
    "};\n}\n"
    "/** A point. */\nstruct point { int x; };\n/** Moves it. */\nvoid point_move(struct point *p);\n";

static const char user[] = "/** @file */\n#include \"../geo/geo.hpp\"\n/** Calls geo::Grid::resize() and point_move(). "
                           "*/\nvoid paint(geo::Grid &grid);\n";

static Sandbox *with_program(const char *program) {
    g_autofree char *path = g_find_program_in_path(program);
    if (!path) {
        g_autofree char *reason = g_strdup_printf("%s is not installed", program);
        g_test_skip(reason);
        return NULL;
    }
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "geo/geo.hpp", library);
    sandbox_write(sandbox, "app/app.hpp", user);
    sandbox_run(sandbox, "build geo -o site");
    assert_status(sandbox, 0);
    return sandbox;
}

static void sphinx_links_here(void) {
    g_autoptr(Sandbox) sandbox = with_program("sphinx-build");
    if (!sandbox)
        return;
    sandbox_write(sandbox, "doc/conf.py",
                  "extensions = ['sphinx.ext.intersphinx']\n"
                  "intersphinx_mapping = {'geo': ('https://example.org/geo', '../site/objects.inv')}\n");
    sandbox_write(
        sandbox, "doc/index.rst",
        "Use\n===\n\n:cpp:class:`geo::Grid` :cpp:func:`geo::Grid::resize` :c:func:`point_move` :c:member:`point.x`\n");
    sandbox_shell(sandbox, "sphinx-build -q -n -W doc out");
    assert_status(sandbox, 0);
    const char *page = sandbox_read(sandbox, "out/index.html");
    assert_has(page, "\"https://example.org/geo/geo/Grid.html\"");
    assert_has(page, "\"https://example.org/geo/geo/Grid.html#resize\"");
    assert_has(page, "\"https://example.org/geo/files/geo/geo-hpp.html#point_move\"");
    assert_has(page, "\"https://example.org/geo/point.html#x\"");
}

static void links_lead_to_sphinx(void) {
    g_autoptr(Sandbox) sandbox = with_program("sphinx-build");
    if (!sandbox)
        return;
    sandbox_write(sandbox, "doc/conf.py", "");
    sandbox_write(sandbox, "doc/index.rst",
                  "Geo\n===\n\n.. cpp:class:: geo::Grid\n\n.. c:function:: void point_move(int p)\n");
    sandbox_shell(sandbox, "sphinx-build -q doc out && gantrydoc build app -o mine --set "
                           "output.inventories=out/objects.inv=https://example.org/s");
    assert_status(sandbox, 0);
    assert_has(sandbox_read(sandbox, "mine/files/app/app-hpp.html"),
               "\"https://example.org/s/index.html#c.point_move\"");
    assert_has(sandbox_read(sandbox, "mine/files/app/app-hpp.html"),
               "\"https://example.org/s/index.html#_CPPv4N3geo4GridE\"");
}

static void doxygen_links_here(void) {
    g_autoptr(Sandbox) sandbox = with_program("doxygen");
    if (!sandbox)
        return;
    sandbox_write(sandbox, "Doxyfile",
                  "INPUT = app\nTAGFILES = site/doxygen.tag=https://example.org/geo\nGENERATE_LATEX = NO\nHAVE_DOT = "
                  "NO\nQUIET = YES\nWARN_AS_ERROR = YES\nWARN_IF_UNDOCUMENTED = NO\n");
    sandbox_shell(sandbox, "doxygen");
    assert_status(sandbox, 0);
    const char *page = sandbox_read(sandbox, "html/app_8hpp.html");
    assert_has(page, "\"https://example.org/geo/geo/Grid.html\"");
    assert_has(page, "\"https://example.org/geo/geo/Grid.html#resize\"");
    assert_has(page, "\"https://example.org/geo/files/geo/geo-hpp.html#point_move\"");
}

static void links_lead_to_doxygen(void) {
    g_autoptr(Sandbox) sandbox = with_program("doxygen");
    if (!sandbox)
        return;
    sandbox_write(sandbox, "Doxyfile",
                  "INPUT = geo\nGENERATE_TAGFILE = geo.tag\nGENERATE_LATEX = NO\nHAVE_DOT = NO\nEXTRACT_ALL = YES\n");
    sandbox_shell(sandbox,
                  "doxygen && gantrydoc build app -o mine --set output.inventories=geo.tag=https://example.org/d");
    assert_status(sandbox, 0);
    const char *page = sandbox_read(sandbox, "mine/files/app/app-hpp.html");
    assert_has(page, "\"https://example.org/d/classgeo_1_1Grid.html\"");
    assert_has(page, "\"https://example.org/d/classgeo_1_1Grid.html#a");
    assert_has(page, "\"https://example.org/d/geo_8hpp.html#a");
}

static void a_damaged_inventory_is_named(void) {
    g_autoptr(Sandbox) sandbox = with_program("head");
    const char *const makers[] = {"head -c 150 site/objects.inv", "head -c 150 site/doxygen.tag",
                                  "echo '<html></html>'", "true"};
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++) {
        sandbox_shell(sandbox, "%s >bad; gantrydoc build app --set output.inventories=bad=https://example.org",
                      makers[i]);
        assert_status(sandbox, 2);
        assert_has(sandbox->err, "can't read the inventory");
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cross_links/sphinx_links_here", sphinx_links_here);
    g_test_add_func("/cross_links/links_lead_to_sphinx", links_lead_to_sphinx);
    g_test_add_func("/cross_links/doxygen_links_here", doxygen_links_here);
    g_test_add_func("/cross_links/links_lead_to_doxygen", links_lead_to_doxygen);
    g_test_add_func("/cross_links/a_damaged_inventory_is_named", a_damaged_inventory_is_named);
    return g_test_run();
}
