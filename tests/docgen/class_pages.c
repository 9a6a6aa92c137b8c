/* A class's page has all that a user can call, and says so where it can't. */
#include "support/sandbox.h"

/* A page of the Markdown site, whose headings and links read as they are. */
static const char *page_of(Sandbox *sandbox, const char *inputs, const char *page) {
    sandbox_run(sandbox, "build %s -o site --format markdown,json", inputs);
    assert_status(sandbox, 0);
    return sandbox_read(sandbox, arena_printf(sandbox->arena, "site/%s.md", page));
}

static const json_t *symbol_named(Sandbox *sandbox, const char *name) {
    const json_t *symbol = api_symbol(sandbox_json(sandbox, "site/api.json"), name);
    g_assert_nonnull(symbol);
    return symbol;
}

/* The ids, with a `?` after each that is a base only for some arguments. */
static const char *ancestors_of(Sandbox *sandbox, const char *name) {
    const json_t *ancestors = json_object_get(symbol_named(sandbox, name), "ancestors");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(ancestors); i++) {
        const json_t *ancestor = json_array_get(ancestors, i);
        g_string_append_printf(text, "%s%s%s", i ? " " : "", api_text(ancestor, "id"),
                               json_object_get(ancestor, "conditional") ? "?" : "");
    }
    return arena_take(sandbox->arena, g_string_free(text, FALSE));
}

static const char computed_bases[] = "struct Solid {}; struct Liquid {};\n"
                                     "template <class D> struct Matter { int mass(); };\n"
                                     "template <class D> struct SolidBase : Matter<D> { void crack(); };\n"
                                     "template <class D> struct LiquidBase : Matter<D> { void pour(); };\n"
                                     "template <class D> struct traits;\n"
                                     "template <class D, class State = typename traits<D>::State> struct base_of {};\n"
                                     "template <class D> struct base_of<D, Solid> { typedef SolidBase<D> type; };\n"
                                     "template <class D> struct base_of<D, Liquid> { using type = LiquidBase<D>; };\n"
                                     "template <class D> using base_t = typename base_of<D>::type;\n"
                                     "template <class D> struct Stuff : base_t<D> {};\n"
                                     "template <int N> struct Ice;\n"
                                     "template <int N> struct traits<Ice<N>> { using State = Solid; };\n"
                                     "template <int N> struct Ice : Stuff<Ice<N>> {};\n"
                                     "struct Water;\n"
                                     "template <> struct traits<Water> { using State = Liquid; };\n"
                                     "struct Water : base_of<Water>::type {};\n";

static void test_a_computed_base_is_followed(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.hpp", computed_bases);
    const char *page = page_of(sandbox, "a.hpp", "Ice");
    assert_has(page, "crack");
    assert_has(page, "mass");
    assert_lacks(page, "pour");
    assert_lacks(page, "only for some");
    g_assert_cmpstr(ancestors_of(sandbox, "Ice"), ==, "Stuff SolidBase Matter");
    g_assert_cmpstr(ancestors_of(sandbox, "Water"), ==, "LiquidBase Matter");
    g_assert_cmpstr(ancestors_of(sandbox, "Stuff"), ==, "SolidBase? LiquidBase? Matter");
    assert_has(sandbox_read(sandbox, "site/Stuff.md"), "a base only for some template arguments");
}

static void test_the_page_says_what_it_cannot_list(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "outside/list.hpp", "struct List { List(int); int size(); int clear(); };\n");
    sandbox_write(sandbox, "a.hpp",
                  "#include \"outside/list.hpp\"\n"
                  "template <class Policy> struct Mixed : Policy {};\nstruct Queue : List {};\n"
                  "class Stack : List { public: using List::size; };\n"
                  "template <int N> struct Up : Up<N + 1>::type {};\n");
    assert_has(page_of(sandbox, "a.hpp", "Mixed"), "Policy");
    assert_has(sandbox_read(sandbox, "site/Mixed.md"), "Other inherited members");
    assert_has(sandbox_read(sandbox, "site/Queue.md"), "Other inherited members");
    assert_has(sandbox_read(sandbox, "site/Up.md"), "Other inherited members");
    assert_lacks(sandbox_read(sandbox, "site/Stack.md"), "Other inherited members");
    g_assert_cmpstr(api_text(symbol_named(sandbox, "Stack::size"), "signature"), ==, "using List::size");
}

static void test_using_brings_constructors_and_operators(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.hpp",
                  "struct Flour {};\n"
                  "struct Loaf { Loaf(); Loaf(const Loaf &);\n/// Bakes one.\nexplicit Loaf(Flour flour);\n"
                  "/// Slices it.\nint operator/(int slices); };\n"
                  "struct Roll : Loaf { Roll(int, int); using Loaf::Loaf; using Loaf::operator/; };\n");
    const Model *model = sandbox_model(sandbox);
    const SymbolList *constructors = model_find(model, "Roll::Roll");
    g_assert_cmpuint(constructors->count, ==, 2);
    g_assert_cmpstr(constructors->items[0]->id, ==, "Roll.Roll");
    const Symbol *inherited = constructors->items[1];
    g_assert_cmpstr(inherited->signature, ==, "explicit Roll(Flour flour)");
    g_assert_nonnull(inherited->doc);
    g_assert_cmpstr(inherited->signature + inherited->signature_links.items[0].span.start, ==, "Flour flour)");
    g_assert_cmpuint(model_find(model, "Roll::Loaf")->count, ==, 0);
    g_assert_nonnull(model_find(model, "Roll::operator/")->items[0]->doc);
}

static void test_a_file_included_into_a_class_is_read(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "parts/cuts.inc", "/// Takes a corner.\nint corner(int size);\n");
    sandbox_write(sandbox, "parts/steps.inc", "int local = 0;\n");
    sandbox_write(sandbox, "api/sheet.hpp",
                  "class Sheet {\npublic:\n    int corner();\n#include \"../parts/cuts.inc\"\n"
                  "    struct Fold *fold() {\n#include \"../parts/steps.inc\"\n    }\n};\n");
    assert_has(page_of(sandbox, "api", "Sheet"), "Takes a corner.");
    assert_has(sandbox_read(sandbox, "site/api.json"), "\"id\": \"Sheet.corner\"");
    assert_lacks(sandbox_read(sandbox, "site/api.json"), "steps.inc");
}

static void test_defaults_come_from_any_declaration(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.hpp",
                  "struct Heap {}; template <class> struct Pool {};\n"
                  "template <class U, int = 4, class = Pool<U>> class Ring;\n"
                  "template <class T, int Size, class Store> class Ring : public Heap {};\n"
                  "void spin(int turns);\nvoid spin(int turns = 2);\n");
    assert_has(page_of(sandbox, "a.hpp", "Ring"), "Heap");
    g_assert_cmpstr(api_text(symbol_named(sandbox, "Ring"), "signature"), ==,
                    "template <class T, int Size = 4, class Store = Pool<T>> class Ring : public Heap");
    g_assert_cmpstr(ancestors_of(sandbox, "Ring"), ==, "Heap");
    g_assert_cmpstr(api_text(symbol_named(sandbox, "spin"), "signature"), ==, "void spin(int turns = 2)");
}

static void test_the_header_that_is_named_compiles(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "include/lib/all.hpp",
                  "#pragma once\n#define LIB_INSIDE\n#include <lib/base.hpp>\n#include <lib/leaning.hpp>\n"
                  "#include <lib/guarded.hpp>\n#include <lib/whole.hpp>\n");
    sandbox_write(sandbox, "include/lib/base.hpp", "#pragma once\nstruct Base {};\n");
    sandbox_write(sandbox, "include/lib/leaning.hpp", "#pragma once\nstruct Leaning : Base {};\n");
    sandbox_write(sandbox, "include/lib/guarded.hpp",
                  "#pragma once\n#ifndef LIB_INSIDE\n#error include all.hpp\n#endif\nstruct Guarded {};\n");
    sandbox_write(sandbox, "include/lib/whole.hpp", "#pragma once\n#include <lib/base.hpp>\nstruct Whole : Base {};\n");
    assert_has(page_of(sandbox, "include", "Leaning"), "#include <lib/all.hpp>");
    assert_has(sandbox_read(sandbox, "site/Guarded.md"), "#include <lib/all.hpp>");
    assert_has(sandbox_read(sandbox, "site/Whole.md"), "#include <lib/whole.hpp>");
    assert_has(sandbox_read(sandbox, "site/Base.md"), "#include <lib/base.hpp>");
}

static void test_settings_add_to_the_conventions(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "gantrydoc.ini",
                  "[input]\npaths = a.hpp\n[conventions]\ndetail_namespaces = guts_* !internal\n"
                  "deprecation_macros = LIB_OLD\n");
    sandbox_write(sandbox, "a.hpp",
                  "#define LIB_OLD\nLIB_OLD void stale();\n"
                  "namespace guts_v1 { int a; } namespace internal { int b; } namespace detail { int c; }\n");
    const Model *model = sandbox_model(sandbox);
    g_assert_cmpstr(model_find(model, "stale")->items[0]->deprecated, ==, "");
    g_assert_true(model_find(model, "guts_v1::a")->items[0]->is_detail);
    g_assert_false(model_find(model, "internal::b")->items[0]->is_detail);
    g_assert_true(model_find(model, "detail::c")->items[0]->is_detail);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/class_pages/a_computed_base_is_followed", test_a_computed_base_is_followed);
    g_test_add_func("/class_pages/the_page_says_what_it_cannot_list", test_the_page_says_what_it_cannot_list);
    g_test_add_func("/class_pages/using_brings_constructors_and_operators",
                    test_using_brings_constructors_and_operators);
    g_test_add_func("/class_pages/a_file_included_into_a_class_is_read", test_a_file_included_into_a_class_is_read);
    g_test_add_func("/class_pages/defaults_come_from_any_declaration", test_defaults_come_from_any_declaration);
    g_test_add_func("/class_pages/the_header_that_is_named_compiles", test_the_header_that_is_named_compiles);
    g_test_add_func("/class_pages/settings_add_to_the_conventions", test_settings_add_to_the_conventions);
    return g_test_run();
}
