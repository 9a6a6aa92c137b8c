/* Markdown, man pages and llms.txt, as text. slow/format_consumers.c gives the same project to MkDocs and mandoc. */

#include "support/sandbox.h"

static Sandbox *built(const char *formats) {
    Sandbox *box = sandbox_new();
    sandbox_shell(box, "cp '%s'/tests/docgen/inputs/formats/* . && gantrydoc build --strict -o out --format %s",
                  GANTRY_SOURCE_DIR, formats);
    assert_status(box, 0);
    return box;
}

static void test_markdown_has_the_pages_of_the_html(void) {
    g_autoptr(Sandbox) box = built("html,markdown");
    sandbox_shell(box, "cd out && find . -name '*.html' | sed 's/html$/md/' | sort");
    const char *html = box->out;
    sandbox_shell(box, "cd out/markdown && find . -name '*.md' | sort");
    assert_has(html, "./geo/Grid.md\n");
    g_assert_cmpstr(box->out, ==, html);
    assert_has(sandbox_read(box, "out/llms.txt"), "- [geo::area](markdown/geo/index.md#area): Measures a shape.\n");
}

static void test_markdown_keeps_text_as_text(void) {
    g_autoptr(Sandbox) box = built("markdown");
    const char *page = sandbox_read(box, "out/geo/Grid.md");
    assert_has(page, "# Class geo::Grid\n");
    assert_has(page, "rows &#124; columns, as in a vector&lt;int&gt; or <code>a &#124; b</code>.");
    assert_has(page, "\\_\\_global\\_\\_");
    assert_has(page, "<a id=\"edges\"></a>");
    assert_has(page, "[Shape](Shape.md)");
    assert_lacks(page, "<script");
    assert_lacks(page, "javascript:");
    assert_has(sandbox_read(box, "out/geo/index.md"), "```cpp\nint area = 4;\n```");
}

static void test_man_page_has_the_usual_sections(void) {
    g_autoptr(Sandbox) box = built("man");
    const char *page = sandbox_read(box, "out/man/man3/geo::area.3");
    assert_has(page, ".SH NAME\ngeo::area \\- Measures a shape.\n.SH SYNOPSIS\n.EX\n#include <shapes.hpp>\n");
    assert_has(page, ".SH \"PARAMETERS\"\n.TP\n.B \"shape\"\n");
    assert_has(page, ".SH \"EXAMPLES\"\n");
    assert_lacks(page, "unused");
    assert_has(sandbox_read(box, "out/man/man3/geo::Grid::Grid.3"), "Grid [2/2]");

    page = sandbox_read(box, "out/man/man3/geo::Grid.3");
    assert_has(page, "\n\\&.so /not/a/request\n");
    assert_has(page, "\n\\(aqbr \\efB is no font");
}

static void test_man_pages_follow_the_layout(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.hpp",
                  "struct Base {\n/** Inherited. */\nint size();\n};\n"
                  "/** A box. */\nclass Box : public Base {\nprotected:\n/** Hidden. */\nint depth;\npublic:\n/** "
                  "Opens. */\nvoid open();\n};\n"
                  "#ifdef GPU\n/** Old.\n@deprecated Use Box.\n@code\nold();\n@endcode */\nvoid old();\n#endif\n"
                  "/** Sides. */\nenum Side { LEFT, /**< Port. */ RIGHT };\n");
    sandbox_run(box, "build a.hpp -o out --format man");
    const char *page = sandbox_read(box, "out/man/man3/Box.3");
    assert_has(page, "Inherits from \\fBBase\\fR");
    assert_has(page, ".SH \"PUBLIC FUNCTIONS\"\n.TP\n.B \"Box::open(3)\"\nOpens.\n.SH \"PROTECTED FIELDS\"");
    assert_has(page, ".SH \"INHERITED FROM BASE\"\n.TP\n.B \"Base::size(3)\"");
    page = sandbox_read(box, "out/man/man3/old.3");
    assert_has(page, "[deprecated] [#if defined(GPU)]");
    assert_has(page, "[Not tested]");
    assert_has(sandbox_read(box, "out/man/man3/Side.3"), ".B \"RIGHT = 1\"");
}

static void test_man_pages_differ_where_case_is_ignored(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", "int Quit(void);\nint quit(void);\n");
    sandbox_run(box, "build a.h -o out --format man");
    assert_has(sandbox_read(box, "out/man/man3/Quit.3"), "int Quit(void);");
    assert_has(sandbox_read(box, "out/man/man3/quit.3a"), "int quit(void);");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/markdown_has_the_pages_of_the_html", test_markdown_has_the_pages_of_the_html);
    g_test_add_func("/formats/markdown_keeps_text_as_text", test_markdown_keeps_text_as_text);
    g_test_add_func("/formats/man_page_has_the_usual_sections", test_man_page_has_the_usual_sections);
    g_test_add_func("/formats/man_pages_differ_where_case_is_ignored", test_man_pages_differ_where_case_is_ignored);
    g_test_add_func("/formats/man_pages_follow_the_layout", test_man_pages_follow_the_layout);
    return g_test_run();
}
