/* Ids and URLs: readable, distinct, and the same after edits that don't concern them. */
#include "support/sandbox.h"

static Model *model_of(Sandbox *sandbox, const char *text) {
    sandbox_write(sandbox, "a.hpp", text);
    return sandbox_model(sandbox);
}

static const Symbol *nth(const Model *model, const char *name, size_t index) {
    g_assert_cmpuint(model_find(model, name)->count, >, index);
    return model_find(model, name)->items[index];
}

static void names_become_readable_addresses(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    Model *model = model_of(
        sandbox,
        "namespace geo { template <class T, int N> struct Grid { ~Grid(); void resize(); void operator+=(int); };\n"
        "template <class T> struct Grid<T, 1> {}; struct index {}; }\nstruct search {};\nint loose();\n");
    static const char *const expected[][3] = {
        {"geo", "geo", "geo/index.html"},
        {"geo::Grid::resize", "geo.Grid.resize", "geo/Grid.html#resize"},
        {"geo::Grid::~Grid", "geo.Grid.tilde-Grid", "geo/Grid.html#tilde-Grid"},
        {"geo::Grid::operator+=", "geo.Grid.operator-plus-eq", "geo/Grid.html#operator-plus-eq"},
        {"geo::Grid<T, 1>", "geo.Grid-T-1", "geo/Grid-T-1.html"},
        {"geo::index", "geo.index", "geo/index-api.html"},
        {"search", "search", "search-api.html"},
        {"loose", "loose", "files/a-hpp.html#loose"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_assert_cmpstr(nth(model, expected[i][0], 0)->id, ==, expected[i][1]);
        g_assert_cmpstr(nth(model, expected[i][0], 0)->url, ==, expected[i][2]);
    }
}

static void overloads_keep_theirs_when_reordered_and_renamed(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    Model *before = model_of(sandbox, "struct S { int f(int a); int f(int a) const; int f(double b); };\n");
    Model *after = model_of(sandbox, "struct S { int f(double  y); int f(int x) const; int f(int); };\n");
    for (size_t i = 0; i < 3; i++) {
        g_assert_cmpstr(nth(before, "S::f", i)->id, ==, nth(after, "S::f", 2 - i)->id);
        g_assert_cmpstr(nth(before, "S::f", i)->url, ==, nth(after, "S::f", 2 - i)->url);
        g_assert_cmpstr(nth(before, "S::f", i)->url, !=, nth(before, "S::f", (i + 1) % 3)->url);
    }
}

/* This is the id that the first release gave. */
static void a_parameter_named_like_a_keyword_keeps_the_released_id(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    Model *model = model_of(sandbox, "struct S { void f(int final); void f(); };\n");
    g_assert_cmpstr(nth(model, "S::f", 0)->id, ==, "S.f-53781e");
}

static void pages_differ_where_case_is_ignored(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    Model *model = model_of(sandbox, "struct Node {}; struct node {}; struct Index {};\n");
    g_assert_cmpint(g_ascii_strcasecmp(nth(model, "Node", 0)->url, nth(model, "node", 0)->url), !=, 0);
    g_assert_cmpint(g_ascii_strcasecmp(nth(model, "Index", 0)->url, "index.html"), !=, 0);
}

static void a_very_long_name_still_gets_a_file(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_autofree char *name = g_strnfill(400, 'n');
    sandbox_write(sandbox, "a.hpp", arena_printf(sandbox->arena, "struct %s1 {}; struct %s2 {};\n", name, name));
    sandbox_run(sandbox, "build a.hpp -o site");
    assert_status(sandbox, 0);
    const char *url =
        api_text(api_symbol(sandbox_json(sandbox, "site/api.json"), arena_printf(sandbox->arena, "%s2", name)), "url");
    assert_has(sandbox_read(sandbox, arena_printf(sandbox->arena, "site/%s", url)), "nnn2");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/addresses/names_become_readable_addresses", names_become_readable_addresses);
    g_test_add_func("/addresses/overloads_keep_theirs_when_reordered_and_renamed",
                    overloads_keep_theirs_when_reordered_and_renamed);
    g_test_add_func("/addresses/a_parameter_named_like_a_keyword_keeps_the_released_id",
                    a_parameter_named_like_a_keyword_keeps_the_released_id);
    g_test_add_func("/addresses/pages_differ_where_case_is_ignored", pages_differ_where_case_is_ignored);
    g_test_add_func("/addresses/a_very_long_name_still_gets_a_file", a_very_long_name_still_gets_a_file);
    return g_test_run();
}
