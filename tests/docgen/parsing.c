/* How headers are parsed: what is found with no settings, the cache, and the limits. */
#include "support/sandbox.h"

#include <string.h>

static const char *key_of(Sandbox *sandbox, const char *name, const char *key) {
    const json_t *symbol = api_symbol(sandbox_json(sandbox, "site/api.json"), name);
    return symbol ? api_text(symbol, key) : NULL;
}

static void build_quietly(Sandbox *sandbox, const char *arguments) {
    sandbox_run(sandbox, "build -o site --format json %s", arguments);
    assert_status(sandbox, 0);
    g_assert_cmpstr(sandbox->err, ==, "");
}

static const char *repeated(Sandbox *sandbox, const char *text, int count) {
    GString *all = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append(all, text);
    return arena_take(sandbox->arena, g_string_free(all, FALSE));
}

/* ---- With no settings ---- */

static void test_include_folders_are_found(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "include/geo/point.h",
                  "#include <geo/unit.h>\n#include <errno.h>\n#include <base/real.h>\n"
                  "enum { FAILED = EINVAL };\nreal length(unit u);\n");
    sandbox_write(sandbox, "include/geo/unit.h", "typedef int unit;\n");
    sandbox_write(sandbox, "include/geo/errno.h", "int geo_errno(void);\n");
    sandbox_write(sandbox, "include/base/real.h", "typedef double real;\n");
    build_quietly(sandbox, "include/geo");
    g_assert_nonnull(key_of(sandbox, "geo_errno", "kind"));
    g_assert_null(key_of(sandbox, "real", "kind"));
}

static void test_each_header_has_its_language(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "void copy(int *restrict new, int class);\n");
    sandbox_write(sandbox, "b.h", "namespace b { class Shape {}; }\n");
    sandbox_write(sandbox, "c.h", "#include \"b.h\"\nint area(int side);\n");
    sandbox_write(sandbox, "d.h",
                  "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint d(void);\n#ifdef __cplusplus\n}\n#endif\n");
    Model *model = sandbox_model(sandbox);
    const Language expected[] = {LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CXX, LANGUAGE_C};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpint(model->files.items[i]->language, ==, expected[i]);
    build_quietly(sandbox, ".");
}

static void test_c_stays_c_under_a_cxx_wrapper(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "door.h", "typedef struct door door;\nvoid door_open(door *d);\n");
    sandbox_write(sandbox, "door.hpp", "extern \"C\" {\n#include \"door.h\"\n}\nclass Door { door *d; };\n");
    build_quietly(sandbox, ".");
    g_assert_cmpstr(key_of(sandbox, "door_open", "parent"), ==, "door");
}

static void test_source_files_document_their_headers(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.hpp", "#pragma once\nstruct A { static int get(); };\n");
    sandbox_write(sandbox, "a.cpp", "#include \"a.hpp\"\n/// Gets it.\nint A::get() { return 0; }\n");
    for (int count = 1; count <= 12; count++) {
        sandbox_write(sandbox, arena_printf(sandbox->arena, "%d.cpp", count),
                      "static int local() { return 0; }\nnamespace { int unnamed; }\n");
        if (count != 2 && count != 12)
            continue;
        sandbox_shell(sandbox, "gantrydoc build *.?pp -o site --format json --cache cache");
        g_assert_cmpstr(sandbox->err, ==, "");
        g_assert_cmpstr(key_of(sandbox, "A::get", "brief"), ==, "Gets it.");
        g_assert_null(key_of(sandbox, "local", "kind"));
        g_assert_null(key_of(sandbox, "unnamed", "kind"));
    }
}

static void test_a_standard_is_new_enough(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.hpp", "#include <compare>\nstd::strong_ordering order(auto a, auto b);\n");
    build_quietly(sandbox, "a.hpp");
}

static void test_cuda_needs_no_toolkit(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "k.h",
                  "#include <cuda_runtime.h>\n__global__ void __launch_bounds__(64) step(float3 *p);\n"
                  "cudaError_t run(dim3 grid, cudaStream_t stream);\n");
    sandbox_shell(sandbox, "CUDA_PATH=/nonexistent gantrydoc build k.h -o site --cache cache");
    assert_status(sandbox, 0);
    g_assert_cmpstr(sandbox->err, ==, "");
    assert_has(sandbox_read(sandbox, "site/api.json"), "\"spaces\": [\"kernel\"]");
}

static void write_inner_headers(Sandbox *sandbox) {
    sandbox_write(sandbox, "Lib/All",
                  "#pragma once\n#include \"src/a.h\"\n#include \"src/z.h\"\n#include \"src/c.h\"\n"
                  "#include \"src/d.h\"\n#ifdef _WIN32\n#include \"src/w.h\"\n#endif\n");
    sandbox_write(sandbox, "Lib/src/a.h", "#pragma once\nnamespace lib { struct A {}; }\n");
    sandbox_write(sandbox, "Lib/src/z.h", "#pragma once\nnamespace lib { struct Z : A {}; }\n");
    sandbox_write(sandbox, "Lib/src/c.h", "#pragma once\nnamespace lib { struct C : Z {}; }\n");
    sandbox_write(sandbox, "Lib/src/d.h", "#pragma once\nnamespace lib { struct D : C {}; }\n");
    sandbox_write(sandbox, "Lib/src/w.h", "#pragma once\nnamespace lib { struct W : A {}; }\n");
}

static void test_an_umbrella_stands_for_its_parts(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_inner_headers(sandbox);
    build_quietly(sandbox, "Lib/All");
    g_assert_cmpstr(key_of(sandbox, "lib::D", "file"), ==, "Lib/src/d.h");
    g_assert_cmpstr(key_of(sandbox, "lib::W", "condition"), ==, "defined(_WIN32)");
}

static void test_inner_headers_find_their_umbrella(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_inner_headers(sandbox);
    sandbox_write(sandbox, "Lib/src/w.h", "#include <windows.h>\n");
    build_quietly(sandbox, "Lib/src");
    g_assert_nonnull(key_of(sandbox, "lib::C", "kind"));
}

static void test_an_error_names_its_line_and_a_remedy(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "int before(void);\n#ifndef BOARD\n#error define BOARD\n#endif\nint after(void);\n");
    sandbox_run(sandbox, "build a.h -o site");
    assert_status(sandbox, 0);
    assert_has(sandbox->err, "a.h:3:2: warning: define BOARD");
    assert_has(sandbox->err, "-D");
    g_assert_nonnull(key_of(sandbox, "after", "kind"));
    build_quietly(sandbox, "a.h -- -DBOARD");
}

/* ---- The cache ---- */

/* The dynamic loader's own log tells, whatever gantrydoc may believe. */
static bool loads_libclang(Sandbox *sandbox) {
    sandbox_shell(
        sandbox,
        "LD_DEBUG=files LD_DEBUG_OUTPUT=loaded gantrydoc build api -o site --format json --cache cache -- -Ideps");
    assert_status(sandbox, 0);
    return sandbox_shell(sandbox, "grep -q libclang loaded.*; found=$?; rm loaded.*; exit $found") == 0;
}

static void test_an_edit_to_comments_loads_no_libclang(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "api/a.h", "#include <stddef.h>\n/** Old. */\nint a(void);\n#if 0\nint b(void);\n#endif\n");
    g_assert_true(loads_libclang(sandbox));
    sandbox_write(sandbox, "api/a.h",
                  "#include <stddef.h>\n/**\n * New.\n */\nint a(void);\n#if 0\nint b(void); ///< Too.\n#endif\n");
    g_assert_false(loads_libclang(sandbox));
    g_assert_cmpstr(key_of(sandbox, "a", "brief"), ==, "New.");
    g_assert_cmpstr(key_of(sandbox, "b", "brief"), ==, "Too.");
    const char *cached = sandbox_read(sandbox, "site/api.json");
    sandbox_shell(sandbox, "rm -r cache site");
    g_assert_true(loads_libclang(sandbox));
    g_assert_cmpstr(sandbox_read(sandbox, "site/api.json"), ==, cached);
}

static void test_any_other_change_is_seen(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "api/a.h", "#include <names.h>\nDECLARE\n");
    g_assert_true(loads_libclang(sandbox));
    sandbox_write(sandbox, "deps/names.h", "#define DECLARE int one(void);\n");
    g_assert_true(loads_libclang(sandbox));
    g_assert_nonnull(key_of(sandbox, "one", "kind"));
    sandbox_write(sandbox, "deps/names.h", "#define DECLARE int other(void);\n");
    g_assert_true(loads_libclang(sandbox));
    g_assert_nonnull(key_of(sandbox, "other", "kind"));
    sandbox_write(sandbox, "api/a.h", "#include <names.h>\nint first;\nDECLARE\n");
    g_assert_true(loads_libclang(sandbox));
    g_assert_nonnull(key_of(sandbox, "first", "kind"));
}

static void test_a_damaged_cache_is_put_right(void) {
    static const char *const damages[] = {"truncate -s 60 $f", "printf xxxx | dd of=$f bs=1 seek=50 conv=notrunc"};
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "api/a.h", "int a(void);\n");
    g_assert_true(loads_libclang(sandbox));
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_assert_cmpint(sandbox_shell(sandbox, "f=$(ls cache/parse/*) && %s && rm -r site", damages[i]), ==, 0);
        g_assert_true(loads_libclang(sandbox));
        g_assert_nonnull(key_of(sandbox, "a", "kind"));
    }
    sandbox_shell(sandbox, "rm -r site");
    g_assert_false(loads_libclang(sandbox));
}

/* ---- Limits ---- */

static void assert_refused(Sandbox *sandbox, const char *text, const char *message) {
    sandbox_write(sandbox, "api/a.h", "int fine(void);\n");
    sandbox_write(sandbox, "api/bad.h", text);
    sandbox_write(sandbox, "api/z.h", "int fine_too(void);\n");
    sandbox_shell(sandbox, "GANTRYDOC_PARSE_SECONDS=1 timeout 60 gantrydoc build api -o site --cache cache");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "api/bad.h");
    assert_has(sandbox->err, message);
    assert_lacks(sandbox->err, "api/a.h");
    g_assert_null(sandbox_read(sandbox, "site/api.json"));
}

static void test_deep_nesting_is_refused(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    assert_refused(sandbox, repeated(sandbox, "struct a {\n", 100000), "bad.h:257: brackets are nested deeper");
    assert_refused(sandbox, repeated(sandbox, "#if 1\n", 100000), "bad.h:257: #if is nested deeper");
}

static void test_too_many_names_in_one_declaration_are_refused(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    assert_refused(sandbox, arena_printf(sandbox->arena, "extern int a%s;\n", repeated(sandbox, ", a", 1024)),
                   "bad.h:1: one declaration has more names");
}

/* ---- Headers that clang dies in ---- */

static const char *crashing_line(Sandbox *sandbox) {
    return arena_printf(sandbox->arena, "int a = %s1;\n", repeated(sandbox, "!", 500000));
}

static void assert_left_out(Sandbox *sandbox, const char *text, const char *message) {
    sandbox_write(sandbox, "api/a.h", "#pragma once\nint fine(void);\n");
    sandbox_write(sandbox, "api/bad.h", text);
    sandbox_write(sandbox, "api/z.h", "int fine_too(void);\n");
    sandbox_shell(sandbox,
                  "GANTRYDOC_PARSE_SECONDS=1 timeout 60 gantrydoc build api -o site --format json --cache cache");
    assert_status(sandbox, 0);
    assert_has(sandbox->err, "api/bad.h:1:1: warning: left out: ");
    assert_has(sandbox->err, message);
    g_assert_true(strchr(sandbox->err, '\n') == strrchr(sandbox->err, '\n'));
    g_assert_nonnull(key_of(sandbox, "fine", "kind"));
    g_assert_nonnull(key_of(sandbox, "fine_too", "kind"));
    g_assert_null(key_of(sandbox, "api/bad.h", "kind"));
}

static void test_a_crash_costs_only_its_header(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    assert_left_out(sandbox, arena_printf(sandbox->arena, "#include <stddef.h>\n%s", crashing_line(sandbox)),
                    "clang crashed");
}

static void test_a_crash_is_not_blamed_on_the_last_header_opened(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    assert_left_out(sandbox, arena_printf(sandbox->arena, "#include \"a.h\"\n%s", crashing_line(sandbox)),
                    "clang crashed");
}

static void test_a_crash_spares_the_includer(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "api/user.h", "#include \"bad.h\"\nlost_type uses_it(void);\n");
    assert_left_out(sandbox, arena_printf(sandbox->arena, "typedef int lost_type;\n%s", crashing_line(sandbox)),
                    "clang crashed");
    g_assert_nonnull(key_of(sandbox, "uses_it", "kind"));
}

static void test_a_crash_in_a_named_header_is_an_error(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "int fine(void);\n");
    sandbox_write(sandbox, "bad.h", crashing_line(sandbox));
    sandbox_run(sandbox, "build a.h bad.h -o site");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "bad.h: clang crashed");
    g_assert_null(sandbox_read(sandbox, "site/api.json"));
}

static void test_a_hang_costs_only_its_header(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_shell(sandbox, "mkfifo pipe");
    assert_left_out(sandbox, "#include \"../pipe\"\n", "limit of 1 s");
    g_autoptr(GString) bomb = g_string_new("#define M0\n");
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(bomb, "#define M%d M%d M%d\n", i, i - 1, i - 1);
    assert_left_out(sandbox, g_string_append(bomb, "M40\n")->str, "clang ");
}

static void test_half_of_a_predefined_macro_is_passed_over(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "enum { N = TWICE(SIZE) };\n");
    sandbox_write(sandbox, "Doxyfile", "INPUT = a.h\nPREDEFINED = TRIPLE(a, b, c)= SIZE=4 TWICE(x)=2*x\n");
    sandbox_run(sandbox, "build --doxyfile Doxyfile -o site");
    g_assert_cmpstr(sandbox->err, ==, "");
    g_assert_cmpstr(api_text(api_symbol(sandbox_json(sandbox, "site/api.json"), "N"), "value"), ==, "8");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parsing/include_folders_are_found", test_include_folders_are_found);
    g_test_add_func("/parsing/each_header_has_its_language", test_each_header_has_its_language);
    g_test_add_func("/parsing/c_stays_c_under_a_cxx_wrapper", test_c_stays_c_under_a_cxx_wrapper);
    g_test_add_func("/parsing/source_files_document_their_headers", test_source_files_document_their_headers);
    g_test_add_func("/parsing/a_standard_is_new_enough", test_a_standard_is_new_enough);
    g_test_add_func("/parsing/cuda_needs_no_toolkit", test_cuda_needs_no_toolkit);
    g_test_add_func("/parsing/an_umbrella_stands_for_its_parts", test_an_umbrella_stands_for_its_parts);
    g_test_add_func("/parsing/inner_headers_find_their_umbrella", test_inner_headers_find_their_umbrella);
    g_test_add_func("/parsing/an_error_names_its_line_and_a_remedy", test_an_error_names_its_line_and_a_remedy);
    g_test_add_func("/parsing/an_edit_to_comments_loads_no_libclang", test_an_edit_to_comments_loads_no_libclang);
    g_test_add_func("/parsing/any_other_change_is_seen", test_any_other_change_is_seen);
    g_test_add_func("/parsing/a_damaged_cache_is_put_right", test_a_damaged_cache_is_put_right);
    g_test_add_func("/parsing/deep_nesting_is_refused", test_deep_nesting_is_refused);
    g_test_add_func("/parsing/too_many_names_in_one_declaration_are_refused",
                    test_too_many_names_in_one_declaration_are_refused);
    g_test_add_func("/parsing/a_crash_costs_only_its_header", test_a_crash_costs_only_its_header);
    g_test_add_func("/parsing/a_crash_is_not_blamed_on_the_last_header_opened",
                    test_a_crash_is_not_blamed_on_the_last_header_opened);
    g_test_add_func("/parsing/a_crash_spares_the_includer", test_a_crash_spares_the_includer);
    g_test_add_func("/parsing/a_crash_in_a_named_header_is_an_error", test_a_crash_in_a_named_header_is_an_error);
    g_test_add_func("/parsing/a_hang_costs_only_its_header", test_a_hang_costs_only_its_header);
    g_test_add_func("/parsing/half_of_a_predefined_macro_is_passed_over",
                    test_half_of_a_predefined_macro_is_passed_over);
    return g_test_run();
}
