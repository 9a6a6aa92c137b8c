/* The lists of todos and the like, the bibliography, and comments on folders. */
#include "passes/appendix/bibtex.h"
#include "support/sandbox.h"

static void test_items_are_listed_with_links_both_ways(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(
        sandbox, "a.h",
        "/** Runs; see @ref todo.\n@todo Make it *fast*.\n@bug It leaks.\n"
        "@xrefitem safety \"Safety\" \"Safety rules\" Hold the lock. */\nvoid run(void);\n"
        "/** @copydoc run */\nvoid again(void);\n/** A class of the list's name. */\nstruct bug { int n; };\n");
    sandbox_run(sandbox, "build a.h -o site --format html,markdown");
    g_assert_cmpstr(sandbox->err, ==, "");
    const char *todos = sandbox_read(sandbox, "site/list--todo.html");
    assert_has(todos, "href=\"files/a-h.html#run-todo\"");
    assert_has(todos, "Make it <em>fast</em>.");
    assert_lacks(todos, "again");
    assert_has(sandbox_read(sandbox, "site/list--bug.html"), "It leaks.");
    assert_has(sandbox_read(sandbox, "site/list--safety.html"), "Safety rules</h1>");
    assert_has(sandbox_read(sandbox, "site/markdown/list--safety.md"), "Hold the lock.");
    assert_has(sandbox_read(sandbox, "site/bug.html"), "A class of the list");
    const char *header = sandbox_read(sandbox, "site/files/a-h.html");
    assert_has(header, "id=\"run-todo\"");
    assert_has(header, "see <a href=\"../list--todo.html\">");
}

static void test_citations_lead_to_the_bibliography(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "Doxyfile", "CITE_BIB_FILES = works\n");
    sandbox_write(
        sandbox, "works.bib",
        "\xef\xbb\xbfSent by a@b.\r\n@STRING{js = \"Journal of Sorting\"}\r\n"
        "@article{broken, title = {Never closed\r\n"
        "@Article{Merge84,\r\n  Author = {M{\\\"u}ller, Ada and {Sort, Inc.} and others},\r\n"
        "  title = \"On {M}erging <b>\", journal = js # { B}, pages = {1--9}, year = 1984, doi = {10.1/x},\r\n}\r\n"
        "@book(unused, title = {Unused})\r\n");
    sandbox_write(sandbox, "a.h", "/** Sorts as in @cite merge84 and @cite absent does. */\nvoid sort(void);\n");
    sandbox_run(sandbox, "build --doxyfile Doxyfile");
    assert_status(sandbox, 0);
    assert_has(sandbox->err, "works.bib:3:1: warning: this entry is passed over");
    assert_has(sandbox->err, "the bibliography has no work 'absent'");
    assert_has(sandbox_read(sandbox, "html/files/a-h.html"),
               "<a href=\"../list--citelist.html#CITEREF_merge84\">[1]</a>");
    const char *page = sandbox_read(sandbox, "html/list--citelist.html");
    assert_has(page, "[1] Ada Müller, Sort, Inc., et al. On Merging &lt;b&gt;. Journal of Sorting B, pages 1–9, 1984.");
    assert_has(page, "href=\"https://doi.org/10.1/x\"");
    assert_lacks(page, "Unused");
}

static void test_tex_becomes_text(void) {
    static const Pair cases[] = {
        {"G{\\\"o}del \\& Erd\\H{o}s", "Gödel & Erdős"},
        {"Fran\\c cois\n  Mart\\'{\\i}n", "François Martín"},
        {"\\emph{Gro\\ss e} ``Zahl''", "Große “Zahl”"},
        {"$\\alpha$", "$\\alpha$"},
        {"cut short \\", "cut short \\"},
        {"\\'", "\u0301"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = tex_to_text(cases[i].name);
        g_assert_cmpstr(text, ==, cases[i].value);
    }
}

static void test_a_folder_shows_its_comment(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "include/geo/grid.h",
                  "/** @dir geo/solid\n * Bodies, such as cube(). */\n/** @dir\n * All of it. */\n"
                  "/** @dir tools\n * Scripts. */\nvoid grid(void);\n");
    sandbox_write(sandbox, "include/geo/solid/cube.h", "/** Makes one. */\nvoid cube(void);\n");
    sandbox_run(sandbox, "build include -o site");
    g_assert_cmpstr(sandbox->err, ==, "");
    assert_has(sandbox_read(sandbox, "site/files/geo/solid--folder.html"), "Bodies, such as <a href=");
    assert_has(sandbox_read(sandbox, "site/files.html"), "All of it.");
    assert_has(sandbox_read(sandbox, "site/files.html"), "Bodies, such as");
    assert_has(sandbox_read(sandbox, "site/manual/tools.html"), "Scripts.");

    /* Headers that are named one by one have no folders in their addresses. */
    sandbox_run(sandbox, "build include/geo/grid.h include/geo/solid/cube.h -o flat");
    assert_has(sandbox_read(sandbox, "flat/files.html"), "Bodies, such as");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gathered/items_are_listed_with_links_both_ways", test_items_are_listed_with_links_both_ways);
    g_test_add_func("/gathered/citations_lead_to_the_bibliography", test_citations_lead_to_the_bibliography);
    g_test_add_func("/gathered/tex_becomes_text", test_tex_becomes_text);
    g_test_add_func("/gathered/a_folder_shows_its_comment", test_a_folder_shows_its_comment);
    return g_test_run();
}
