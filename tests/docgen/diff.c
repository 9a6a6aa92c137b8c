/* `gantrydoc diff`: each row is a header before and after, and what the change means for callers. */
#include "support/sandbox.h"

typedef enum { SAME, HARMLESS, BREAKS } Effect;

typedef struct {
    const char *name, *before, *after;
    Effect effect;
    const char *says;
} Row;

/* These hold whether or not the files have the compiler's answers, which the first release didn't write. */
static const Row rows[] = {
    {"renamed_parameter", "int f(int a, const char*s);", "int f(const int b, char const * t);", SAME, NULL},
    {"reordered_overloads", "int f(int); int f(double);", "int f(double x); int f(int y);", SAME, NULL},
    {"export_macro_and_attribute", "int f();", "[[nodiscard]] LIB_API inline int f();", SAME, NULL},
    {"renamed_callback_parameter", "typedef void (*cb)(int a);", "typedef void (*cb)(int b);", SAME, NULL},
    {"private_and_detail", "class C { int a; }; namespace detail { int f(); }",
     "class C { long b; }; namespace detail { }", SAME, NULL},
    {"integers_respelt", "unsigned f(long int, signed short);", "unsigned int f(long, short int);", SAME, NULL},
    {"array_parameter", "int f(const char *v[]);", "int f(const char **v);", SAME, NULL},
    {"name_inside_a_parameter", "int f(void (*g)(int x));", "int f(void (*g)(int y));", SAME, NULL},
    {"type_for_its_alias", "using I = int; int f(const int *);", "using I = int; I f(const I *);", SAME, NULL},
    {"qualified", "struct P {}; P f(P);", "struct P {}; qualified::P f(::qualified::P);", SAME, NULL},
    {"renamed_template_parameter", "template <class T> struct S { template <class U> T f(U); };",
     "template <class A> struct S { template <class B> A f(B); };", SAME, NULL},
    {"noexcept_false_dropped", "int f() noexcept(false);", "int f();", SAME, NULL},
    {"base_further_up", "struct B {}; struct M : B {}; struct D : B {};",
     "struct B {}; struct M : B {}; struct D : M {};", HARMLESS, "now derives from base_further_up::M"},
    {"result_lost_const", "const char *f();", "char *f();", HARMLESS, "its result is `char *`"},
    {"rule_of_zero", "struct S { S() = default; ~S(); };", "struct S {};", HARMLESS, "the compiler now declares it"},
    {"renamed_class", "struct A { int f(); };", "struct B { int f(); }; using A = B;", HARMLESS, "now a member of"},
    {"renamed_class_lost_a_member", "struct A { int f(); };", "struct B {}; using A = B;", BREAKS, "removed method"},
    {"signed_char", "int f(char *);", "int f(signed char *);", BREAKS, "parameter 1"},
    {"const_alias_of_a_pointer", "using P = int *; int f(const int **);", "using P = int *; int f(const P *);", BREAKS,
     "parameter 1"},
    {"noexcept_false", "int f() noexcept;", "int f() noexcept(false);", BREAKS, "no longer noexcept"},
    {"base_made_private", "struct B {}; struct D : B {};", "struct B {}; class D : B {};", BREAKS, "no longer derives"},
    {"first_constructor", "struct S { int f(); };", "struct S { S(int); int f(); };", BREAKS,
     "lost its default constr"},
    {"added_function", "int f();", "int f(); int g();", HARMLESS, "added function added_function::g"},
    {"added_overload", "int f(int);", "int f(int); int f(const char *);", HARMLESS, "+ int f(const char *)"},
    {"deprecated", "int f();", "[[deprecated(\"use g\")]] int f();", HARMLESS,
     "deprecated function deprecated::f: use g"},
    {"new_parameter_with_a_default", "int f(int a);", "int f(int a, int b = 2);", HARMLESS, "parameter 2 is new"},
    {"pointer_made_const", "int f(char *s);", "int f(const char *s);", HARMLESS, "parameter 1 is `const char *`"},
    {"method_made_const", "struct S { int f(); };", "struct S { int f() const noexcept; };", HARMLESS,
     "it is now const"},
    {"field_added_last", "struct S { int a; };", "struct S { int a; int b; };", HARMLESS, "added field"},
    {"enumerator_added_last", "enum E { A, B };", "enum E { A, B, C };", HARMLESS, "added enumerator"},
    {"now_on_the_device_too", "int f();", "__host__ __device__ int f();", HARMLESS, "it is now device code"},
    {"moved_to_a_base", "struct B {}; struct D : B { int f(); };", "struct B { int f(); }; struct D : B {};", HARMLESS,
     "now inherited from"},
    {"removed_function", "int f(); int g();", "int f();", BREAKS, "removed function removed_function::g"},
    {"removed_overload", "int f(int); int f(double);", "int f(int);", BREAKS, "- int f(double)"},
    {"removed_class", "struct S { int a; };", "", BREAKS, "removed struct"},
    {"parameter_type", "int f(int a);", "int f(float *a);", BREAKS, "parameter 1 is `float *`, and was `int`"},
    {"new_parameter", "int f(int a);", "int f(int a, int b);", BREAKS, "parameter 2 is new"},
    {"lost_default", "int f(int a = 1);", "int f(int a);", BREAKS, "has lost its default"},
    {"pointer_lost_const", "int f(const char *s);", "int f(char *s);", BREAKS, "parameter 1"},
    {"result_type", "int f();", "void f();", BREAKS, "its result is `void`, and was `int`"},
    {"field_type", "struct S { int a[2]; };", "struct S { int a[3]; };", BREAKS, "its type is"},
    {"array_bound_macro", "struct S { char a[2 * WIDTH]; };", "struct S { char a[2 * HEIGHT]; };", BREAKS,
     "its type is `char [ 2 * HEIGHT ]`"},
    {"bit_field_width", "struct S { int a : 2; };", "struct S { int a : 3; };", BREAKS, "its type is `int : 3`"},
    {"enum_made_scoped", "enum E : int { };", "enum class E : int { };", BREAKS, "`enum class : int`"},
    {"trailing_result", "const int &f();", "auto f() -> const int &;", SAME, NULL},
    {"inherited_constructor", "struct B { B(int); }; struct D : B {};",
     "struct B { B(int); }; struct D : B { using B::B; };", HARMLESS, "added constructor"},
    {"fields_swapped", "struct S { int a; int b; };", "struct S { int b; int a; };", BREAKS, "has moved"},
    {"enumerator_renumbered", "enum E { A, B };", "enum E { A, C, B };", BREAKS, "its value is `2`, and was `1`"},
    {"alias_target", "using T = int;", "using T = long;", BREAKS, "its type is `long`"},
    {"callback_parameter", "typedef void (*cb)(char *);", "typedef void (*cb)(const char *);", BREAKS, "parameter 1"},
    {"lost_const", "struct S { int f() const; };", "struct S { int f(); };", BREAKS, "no longer const"},
    {"deleted", "struct S { S(int); };", "struct S { S(int) = delete; };", BREAKS, "now deleted"},
    {"made_explicit", "struct S { S(int); };", "struct S { explicit S(int); };", BREAKS, "now explicit"},
    {"made_protected", "struct S { int f(); };", "struct S { protected: int f(); };", BREAKS, "now protected"},
    {"new_pure_virtual", "struct S { int a; };", "struct S { int a; virtual int f() = 0; };", BREAKS,
     "must now define it"},
    {"lost_base", "struct B {}; struct D : B {};", "struct B {}; struct D {};", BREAKS,
     "no longer derives from lost_base::B"},
    {"left_the_device", "__host__ __device__ int f();", "int f();", BREAKS, "no longer device code"},
    {"template_parameter", "template <class T> struct S {};", "template <class T, int N> struct S {};", BREAKS,
     "template parameter 2 is new"},
};

/* Only the compiler can tell these. */
static const Row compiled_rows[] = {
    {"array_bound_value", "constexpr int M = 2; struct S { char a[M]; };",
     "constexpr int M = 3; struct S { char a[M]; };", BREAKS, "its type is `char[3]`, and was `char[2]`"},
    {"noexcept_by_macro", "int f() SAFE;", "int f();", BREAKS, "no longer noexcept"},
    {"same_type_here", "int f(long);", "int f(__INT64_TYPE__);", HARMLESS, "the same type on this platform"},
};

static Sandbox *sandbox;
static json_t *apis[2];

/* All rows are parsed at once, each in a namespace of its own. */
static json_t *build_side(bool after) {
    g_autoptr(GString) header =
        g_string_new("#define LIB_API\n#define WIDTH 4\n#define HEIGHT 9\n#define SAFE noexcept\n");
    for (size_t i = 0; i < G_N_ELEMENTS(rows) + G_N_ELEMENTS(compiled_rows); i++) {
        const Row *row = i < G_N_ELEMENTS(rows) ? &rows[i] : &compiled_rows[i - G_N_ELEMENTS(rows)];
        g_string_append_printf(header, "namespace %s {\n%s\n}\n", row->name, after ? row->after : row->before);
    }
    sandbox_write(sandbox, "a.cuh", header->str);
    sandbox_run(sandbox, "build a.cuh --format json -o site");
    assert_status(sandbox, 0);
    return sandbox_json(sandbox, "site/api.json");
}

/* A symbol with only those keys of the first release that diff reads. */
static json_t *strings_only(const json_t *symbol) {
    static const char *const keys[] = {"id",         "kind",   "name",   "qualified_name", "parent",
                                       "signature",  "value",  "access", "detail",         "condition",
                                       "deprecated", "spaces", "params"};
    json_t *kept = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (json_object_get(symbol, keys[i]))
            json_object_set(kept, keys[i], json_object_get(symbol, keys[i]));
    return kept;
}

static void write_part(const json_t *api, const char *namespace, bool with_fields, const char *path) {
    g_autoptr(json_t) part = json_pack("{sis[]}", "format", 1, "symbols");
    const json_t *symbols = json_object_get(api, "symbols");
    const char *prefix = arena_printf(sandbox->arena, "%s::", namespace);
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        json_t *symbol = json_array_get(symbols, i);
        if (g_str_has_prefix(api_text(symbol, "qualified_name"), prefix))
            json_array_append_new(json_object_get(part, "symbols"),
                                  with_fields ? json_incref(symbol) : strings_only(symbol));
    }
    g_assert_cmpint(json_dump_file(part, sandbox_path(sandbox, path), 0), ==, 0);
}

static void check_effect(const Row *row, bool old_has_fields) {
    write_part(apis[0], row->name, old_has_fields, "old.json");
    write_part(apis[1], row->name, true, "new.json");
    sandbox_run(sandbox, "diff old.json new.json");
    assert_status(sandbox, row->effect == BREAKS);
    assert_has(sandbox->out, row->effect == SAME ? "0 removed, 0 changed, 0 deprecated, 0 added" : row->says);
    if (row->effect == BREAKS)
        assert_has(sandbox->err, " [breaking-change]\n");
}

static void check_row(const void *row) {
    check_effect(row, true);
    check_effect(row, false);
}

static void check_compiled_row(const void *row) {
    check_effect(row, true);
}

static void c_keeps_old_names_through_macros_and_tags(void) {
    sandbox_write(sandbox, "c.h",
                  "struct tag { int a; };\nint old(int);\nint next(int);\n#define twice(x) (2 * (x))\n");
    sandbox_run(sandbox, "build c.h --format json -o one");
    sandbox_write(sandbox, "c.h",
                  "typedef struct tag { int a; } tag_t;\nint fresh(int);\n#define old fresh\n"
                  "#define next(x) ((x) + 1)\nint twice(int);\n");
    sandbox_run(sandbox, "build c.h --format json -o two");
    sandbox_run(sandbox, "diff one/api.json two/api.json");
    assert_status(sandbox, 0);
    assert_has(sandbox->out, "it is now the tag of tag_t");
}

static void a_report_or_a_newer_format_is_refused(void) {
    sandbox_write(sandbox, "report.json", "{\"format\": 1, \"examples\": []}");
    sandbox_write(sandbox, "newer.json", "{\"format\": 2, \"symbols\": []}");
    sandbox_run(sandbox, "diff site/api.json report.json");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "report.json is not an api.json");
    sandbox_run(sandbox, "diff newer.json site/api.json");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "needs a newer gantrydoc");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    sandbox = sandbox_new();
    apis[0] = build_side(false);
    apis[1] = build_side(true);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_test_add_data_func(arena_printf(sandbox->arena, "/diff/%s", rows[i].name), &rows[i], check_row);
    for (size_t i = 0; i < G_N_ELEMENTS(compiled_rows); i++)
        g_test_add_data_func(arena_printf(sandbox->arena, "/diff/%s", compiled_rows[i].name), &compiled_rows[i],
                             check_compiled_row);
    g_test_add_func("/diff/a_report_or_a_newer_format_is_refused", a_report_or_a_newer_format_is_refused);
    g_test_add_func("/diff/c_keeps_old_names_through_macros_and_tags", c_keeps_old_names_through_macros_and_tags);
    int status = g_test_run();
    sandbox_free(sandbox);
    return status;
}
