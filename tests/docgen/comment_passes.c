/* Comments in a project: where they land, what they link to, and what they copy. */

#include "support/comments.h"

#include <string.h>

static void test_groups_nest_and_ingroup_wins(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/** @addtogroup outer\n@{ */\n"
                                 "/** @defgroup inner The inner\nHolds.\n@{ */\n"
                                 "struct S { int member; };\n"
                                 "/** @ingroup other */ void moved();\n"
                                 "/** @} */\nvoid between();\n/** @} */\nvoid after();\n"
                                 "/** @defgroup outer The outer */\n/** @defgroup other Other */\n");
    g_assert_true(named(model, "inner")->parent == named(model, "outer"));
    g_assert_cmpstr(named(model, "outer")->title, ==, "The outer");
    g_assert_cmpstr(brief_of(box, named(model, "inner")), ==, "Holds.");
    g_assert_null(named(model, "S")->doc);
    g_assert_cmpstr(named(model, "S")->groups.items[0]->name, ==, "inner");
    g_assert_cmpuint(named(model, "S::member")->groups.count, ==, 0);
    g_assert_cmpuint(named(model, "moved")->groups.count, ==, 1);
    g_assert_cmpstr(named(model, "moved")->groups.items[0]->name, ==, "other");
    g_assert_cmpstr(named(model, "between")->groups.items[0]->name, ==, "outer");
    g_assert_cmpuint(named(model, "after")->groups.count, ==, 0);
}

static void test_cond_and_internal_hide(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/// @cond\nnamespace n { /** A. */ void a(); }\n/// @endcond\n"
                                 "/// @internal\nnamespace n { /** @internal B. */ void b();\n/** C. */ void c(); }\n");
    g_assert_cmpuint(model_find(model, "n::a")->count + model_find(model, "n::b")->count, ==, 0);
    g_assert_cmpstr(brief_of(box, named(model, "n::c")), ==, "C.");
}

static void test_comment_names_its_declaration(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/** @file\nThe file. */\nnamespace n {\n"
                                 "/** @class Late\nLate. */\n/** @fn int *f(const char *s)\nOf text. */\n"
                                 "/** @typedef void (*hook)(int)\nHook. */\n/** @fn void gone()\nGone. */\n"
                                 "void unrelated();\nint *f(int i);\nint *f(const char *s);\n"
                                 "class Late {};\ntypedef void (*hook)(int);\n}\n");
    g_assert_cmpstr(brief_of(box, model->files.items[0]->symbol), ==, "The file.");
    g_assert_null(named(model, "n")->doc);
    g_assert_null(named(model, "n::unrelated")->doc);
    g_assert_null(named(model, "n::f")->doc);
    g_assert_cmpstr(brief_of(box, model_find(model, "n::f")->items[1]), ==, "Of text.");
    g_assert_cmpstr(brief_of(box, named(model, "n::Late")), ==, "Late.");
    g_assert_cmpstr(brief_of(box, named(model, "n::hook")), ==, "Hook.");
    assert_has(findings(box, model), "'void gone()', which is not declared");
}

static void test_links_follow_scope(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model =
        model_of(box, "void size();\nnamespace n {\nenum Colour { RED };\nvoid count();\n"
                      "struct Base { void size(); };\nstruct Grid : Base {\n"
                      "/// size(), ::size(), #RED, Colour::RED, Grid::size, `Grid`, @p count, #include, fill().\n"
                      "void fill(int count);\n};\n}\n");
    g_assert_cmpstr(links_of(box, named(model, "n::Grid::fill")), ==,
                    "[size()>n::Base::size][size()>size][RED>n::RED][Colour::RED>n::RED][Grid::size>n::Base::size]"
                    "[Grid>n::Grid]");
    assert_has(brief_of(box, named(model, "n::Grid::fill")), "#include");
}

static void test_link_picks_an_overload(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "void f(int a);\nvoid f(int *a);\nvoid f(int a, int b);\n"
                                 "/// @ref f(int*)\nvoid g();\n/// @ref f(int, int)\nvoid h();\n");
    const SymbolList *overloads = model_find(model, "f");
    g_assert_true(named(model, "g")->doc->brief->first->symbol == overloads->items[1]);
    g_assert_true(named(model, "h")->doc->brief->first->symbol == overloads->items[2]);
}

static void test_copydoc(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/// @copydoc b\n/// Own.\nint a(int renamed);\n"
                                 "/// @copydoc S::secret\nint b(int x);\n"
                                 "struct S { void near(); private:\n/// Brief. Uses near().\n/// @param x X.\n"
                                 "/// @return R.\nint secret(int x); };\n"
                                 "/// @brief @copybrief a\nvoid c();\n");
    const Doc *doc = named(model, "a")->doc;
    g_assert_cmpstr(text_of(box, doc->brief), ==, "Brief.");
    g_assert_cmpstr(text_of(box, doc->body), ==, "Uses near().\n\nOwn.");
    g_assert_cmpstr(doc->params.items[0].name, ==, "renamed");
    g_assert_cmpstr(text_of(box, doc->returns), ==, "R.");
    g_assert_cmpstr(links_of(box, named(model, "a")), ==, "[near()>S::near]");
    g_assert_cmpstr(brief_of(box, named(model, "c")), ==, "Brief.");
    g_assert_null(named(model, "c")->doc->body);
}

static void test_copydoc_cannot_loop_or_explode(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    g_autoptr(GString) header =
        g_string_new("/// @copydoc b\nvoid a();\n/// @copydoc a\nvoid b();\n/// One. Two.\nvoid f0();\n");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(header, "/// @copydoc f%d\n/// @copydoc f%d\nvoid f%d();\n", i - 1, i - 1, i);
    const char *found = findings(box, model_of(box, header->str));
    assert_has(found, "3: copying 'a' leads back here");
    assert_has(found, "would make a comment of over");
}

static void test_override_inherits_its_comment(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "struct A {\n/// Runs.\n/// @param n Steps.\nvirtual void run(int n); };\n"
                                 "struct B : A { void run(int steps) override; };\n"
                                 "struct C : B { void run(int n) override; };\n");
    g_assert_cmpstr(named(model, "B::run")->doc->params.items[0].name, ==, "steps");
    g_assert_cmpstr(brief_of(box, named(model, "C::run")), ==, "Runs.");
    g_assert_true(named(model, "C::run")->doc->copied_from == named(model, "A::run"));
}

static void test_snippet_keeps_its_own_lines(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.hpp\nsnippets = demos\n");
    sandbox_write(box, "demos/use.cpp", "int main() {\r\n  //! [call]\r\n  f();\r\n  //! [call]\r\n}\r\n");
    Model *model = model_of(box, "/// F.\n/// @snippet use.cpp call\n/// @snippet use.cpp other\nvoid f();\n");
    const DocNode *block = named(model, "f")->doc->body->first;
    g_assert_cmpstr(block->text, ==, "f();\n");
    g_assert_cmpstr(block->code->language, ==, "cpp");
    g_assert_cmpstr(block->code->location.file->path, ==, "demos/use.cpp");
    g_assert_cmpint(block->code->location.line, ==, 3);
    assert_has(findings(box, model), "3: demos/use.cpp has no line with '[other]'");
}

static void test_dontinclude_walks_through_a_file(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "use.cpp", "int x;\nint main()\n{\n  f();\n\n  g();\n  h();\n}\n");
    Model *model = model_of(box, "/// F.\n/// @dontinclude use.cpp\n/// @skip main\n/// @until {\n/// @line f(\n"
                                 "/// Then:\n/// @line other\n/// @skipline h(\n/// @until main\nvoid f();\n");
    const DocNode *body = named(model, "f")->doc->body;
    g_assert_cmpstr(body->first->text, ==, "int main()\n{\n  f();\n");
    g_assert_cmpstr(body->last->text, ==, "h();\n");
    assert_has(findings(box, model), "9: use.cpp has no further line with 'main'");
}

static void test_enabled_sections_choose_text_and_symbols(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "Doxyfile", "INPUT = a.h\nENABLED_SECTIONS = ON\n");
    sandbox_write(
        box, "a.h",
        "/** A @if OFF b @elseif (ON && !OFF) c @if OFF d @else e @endif @else f @if ON g @endif h @endif i. */\n"
        "int text;\n/// @cond ON\nint kept;\n/// @endcond\n"
        "/// @cond OFF\n/// @cond ON\nint inner;\n/// @endcond\nint outer;\n/// @endcond\nint last;\n");
    sandbox_run(box, "build --doxyfile Doxyfile --format json");
    const json_t *api = sandbox_json(box, "html/api.json");
    g_assert_cmpstr(api_text(api_symbol(api, "text"), "brief"), ==, "A c e i.");
    g_assert_true(api_symbol(api, "kept") && api_symbol(api, "last"));
    g_assert_true(!api_symbol(api, "inner") && !api_symbol(api, "outer"));
}

static void test_gtkdoc_and_kernel_doc(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model = model_of(box, "/**\n * lib_new:\n * @name: (nullable): a name, or %NULL\n *\n * Makes @name.\n *\n"
                                 " * Returns: (transfer full): it\n * Deprecated: 2.0: Don't.\n */\n"
                                 "void *lib_new(const char *name);\n"
                                 "/**\n * struct chip - A chip\n * @lines: How many\n */\nstruct chip { int lines; };\n"
                                 "/**\n * Note: plain.\n * @return: one\n */\nint other();\n"
                                 "/** mixed() - One.\n * @return two */\nint mixed();\n");
    const Symbol *function = named(model, "lib_new");
    g_assert_cmpstr(brief_of(box, function), ==, "Makes name.");
    g_assert_cmpstr(text_of(box, doc_find_entry(&function->doc->params, "name")->text), ==,
                    "(nullable) a name, or NULL");
    g_assert_cmpstr(text_of(box, function->doc->returns), ==, "(transfer full) it");
    g_assert_cmpstr(function->deprecated, ==, "2.0: Don't.");
    g_assert_cmpstr(brief_of(box, named(model, "chip")), ==, "A chip");
    g_assert_cmpstr(brief_of(box, named(model, "chip::lines")), ==, "How many");
    g_assert_cmpstr(brief_of(box, named(model, "other")), ==, "Note: plain.");
    g_assert_cmpstr(text_of(box, named(model, "mixed")->doc->returns), ==, "two");
    assert_lacks(findings(box, model), "unknown");
}

static void test_include_stays_inside_the_project(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "outside.txt", "SECRET\n");
    sandbox_write(box, "project/.env", "SECRET\n");
    sandbox_write(box, "project/a.h",
                  "/// @include ../outside.txt\n/// @include link.txt\n/// @include .env\nvoid f(void);\n");
    sandbox_shell(box, "cd project && ln -s ../outside.txt link.txt && gantrydoc build a.h -o site");
    assert_status(box, 0);
    assert_has(box->err, "a.h:1:5: warning: can't find '../outside.txt'");
    assert_lacks(sandbox_read(box, "project/site/api.json"), "SECRET");
}

static void test_manual(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.hpp\npages = doc/last.md doc\n");
    sandbox_write(box, "doc/README.md",
                  "# Home\n\n[On](guide/2-on.md#going-on), `Grid`, @ref tips and ![a](logo.png).\n");
    sandbox_write(box, "doc/logo.png", "picture");
    sandbox_write(box, "doc/last.md", "Untitled. [Gone](gone.md)\n\n@embed geo::Grid\n");
    sandbox_write(box, "doc/guide/index.md", "\xEF\xBB\xBF# Guide\r\n");
    sandbox_write(box, "doc/guide/10-end.md", "# End\n\n## Tips {#tips}\n");
    sandbox_write(box, "doc/guide/2-on.md", "# On\n\n## Going on\n\n## Going on\n");
    Model *model = model_of(box, "namespace geo { struct Grid {}; }\n");

    g_assert_cmpstr(model->home->title, ==, "Home");
    g_assert_cmpuint(model->pages.count, ==, 2);
    g_assert_cmpstr(model->pages.items[0]->title, ==, "last");
    const Symbol *guide = model->pages.items[1];
    g_assert_cmpstr(guide->title, ==, "Guide");
    g_assert_cmpstr(guide->members.items[0]->title, ==, "On");
    g_assert_cmpstr(guide->members.items[0]->doc->body->last->target, ==, "going-on-1");
    g_assert_cmpstr(links_of(box, model->home), ==, "[On>guide/2-on#going-on][Grid>geo::Grid][Tips>guide/10-end#tips]");
    g_assert_true(model->pages.items[0]->doc->body->last->symbol == named(model, "geo::Grid"));
    g_assert_cmpuint(named(model, "geo::Grid")->mentioned_in.count, ==, 2);
    g_assert_cmpuint(model->images.count, ==, 1);
    g_assert_cmpstr(findings(box, model), ==, "1: this links to 'gone.md', which is not in the site [broken-link]\n");
}

static void test_pages_in_comments(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.hpp\npages = more.dox\n");
    sandbox_write(box, "more.dox",
                  "/* Licence. */\n/** @page one One\n@subpage two */\n/** @page two Two\n@subpage one */\n");
    Model *model = model_of(box, "/** @mainpage Start\nSee @ref one. */\nvoid f();\n");
    g_assert_cmpstr(model->home->title, ==, "Start");
    g_assert_cmpstr(links_of(box, model->home), ==, "[One>one]");
    g_assert_cmpuint(model->pages.count, ==, 1);
    g_assert_true(named(model, "two")->parent == named(model, "one"));
    g_assert_cmpint(named(model, "two")->location.line, ==, 4);
    g_assert_null(named(model, "f")->doc);
}

static void test_limits_name_the_file(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    g_autofree char *filler = g_strnfill(2 << 20, 'x'), *header = g_strconcat("\n/** ", filler, " */ int a;\n", NULL);
    sandbox_write(box, "huge.h", header);
    sandbox_run(box, "build huge.h");
    assert_status(box, 2);
    assert_has(box->err, "huge.h:2: this comment has");

    sandbox_write(box, "loop.h", "/** @ping */ int a;\n");
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = loop.h\n[aliases]\nping = @pong\npong = @ping\n");
    sandbox_run(box, "build");
    assert_status(box, 2);
    assert_has(box->err, "loop.h:1: the alias");
}

static void test_a_page_that_another_includes_is_still_a_page(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "int a;\n");
    sandbox_write(sandbox, "docs/first.md", "# First\n\n@include second.md\n");
    sandbox_write(sandbox, "docs/second.md", "# Second\n\nZebra.\n");
    sandbox_run(sandbox, "build a.h -o site --set input.pages=docs");
    assert_has(sandbox_read(sandbox, "site/manual/first.html"), "Zebra.");
    assert_has(sandbox_read(sandbox, "site/manual/second.html"), "Zebra.");
}

static void test_a_function_is_linked_to_as_a_member_of_its_struct(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h",
                  "/** Grows with @ref grid::enlarge(). */\nstruct grid;\n"
                  "/** Enlarges. @memberof grid */\nvoid enlarge(struct grid *grid);\n");
    sandbox_run(sandbox, "build a.h -o site");
    g_assert_cmpstr(sandbox->err, ==, "");
    assert_has(sandbox_read(sandbox, "site/grid.html"), "#enlarge\">grid::enlarge()");
}

static void test_a_dot_file_may_be_named_without_its_ending(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "/** A.\n@dotfile flow */\nint a;\n");
    sandbox_write(sandbox, "flow.dot", "digraph { zebra }\n");
    sandbox_run(sandbox, "build a.h -o site --format markdown");
    g_assert_cmpstr(sandbox->err, ==, "");
    assert_has(sandbox_read(sandbox, "site/files/a-h.md"), "digraph { zebra }");
}

static void test_a_comment_reaches_over_an_include_that_touches_its_declaration(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "pack.inc", "#pragma pack(1)\n");
    sandbox_write(sandbox, "a.h",
                  "/** The file. */\n#include <stddef.h>\nint first;\n"
                  "/** A packet. */\n#ifdef PACKED\n#include \"pack.inc\"\n#endif\nstruct packet { int size; };\n"
                  "/** More includes. */\n#include <stdint.h>\n\nint last;\n");
    sandbox_run(sandbox, "build a.h -o site --format json");
    const json_t *api = sandbox_json(sandbox, "site/api.json");
    g_assert_cmpstr(api_text(api_symbol(api, "packet"), "brief"), ==, "A packet.");
    g_assert_null(api_text(api_symbol(api, "first"), "brief"));
    g_assert_null(api_text(api_symbol(api, "last"), "brief"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/comments/groups_nest_and_ingroup_wins", test_groups_nest_and_ingroup_wins);
    g_test_add_func("/comments/cond_and_internal_hide", test_cond_and_internal_hide);
    g_test_add_func("/comments/comment_names_its_declaration", test_comment_names_its_declaration);
    g_test_add_func("/comments/links_follow_scope", test_links_follow_scope);
    g_test_add_func("/comments/link_picks_an_overload", test_link_picks_an_overload);
    g_test_add_func("/comments/copydoc_follows_chains_into_hidden_symbols", test_copydoc);
    g_test_add_func("/comments/copydoc_cannot_loop_or_explode", test_copydoc_cannot_loop_or_explode);
    g_test_add_func("/comments/override_inherits_its_comment", test_override_inherits_its_comment);
    g_test_add_func("/comments/snippet_keeps_its_own_lines", test_snippet_keeps_its_own_lines);
    g_test_add_func("/comments/dontinclude_walks_through_a_file", test_dontinclude_walks_through_a_file);
    g_test_add_func("/comments/enabled_sections_choose_text_and_symbols",
                    test_enabled_sections_choose_text_and_symbols);
    g_test_add_func("/comments/gtkdoc_and_kernel_doc", test_gtkdoc_and_kernel_doc);
    g_test_add_func("/comments/include_stays_inside_the_project", test_include_stays_inside_the_project);
    g_test_add_func("/comments/manual_is_ordered_and_linked", test_manual);
    g_test_add_func("/comments/pages_in_comments", test_pages_in_comments);
    g_test_add_func("/comments/limits_name_the_file", test_limits_name_the_file);
    g_test_add_func("/comments/a_page_that_another_includes_is_still_a_page",
                    test_a_page_that_another_includes_is_still_a_page);
    g_test_add_func("/comments/a_function_is_linked_to_as_a_member_of_its_struct",
                    test_a_function_is_linked_to_as_a_member_of_its_struct);
    g_test_add_func("/comments/a_dot_file_may_be_named_without_its_ending",
                    test_a_dot_file_may_be_named_without_its_ending);
    g_test_add_func("/comments/a_comment_reaches_over_an_include_that_touches_its_declaration",
                    test_a_comment_reaches_over_an_include_that_touches_its_declaration);
    return g_test_run();
}
