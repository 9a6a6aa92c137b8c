/* How often clang runs: retries, precompiled headers, and the errors that are reported. */
#include "support/sandbox.h"

#include <stdlib.h>
#include <string.h>

/* Builds, and counts the processes that loaded libclang, by the dynamic loader's own log. */
static long parses(Sandbox *sandbox) {
    sandbox_shell(sandbox,
                  "LD_DEBUG=files LD_DEBUG_OUTPUT=loaded gantrydoc build in -o site --format json --cache cache -j 2 "
                  "-- -isystem vendor >/dev/null && cat loaded.* | grep -c 'calling init: .*libclang'; rm loaded.*");
    return strtol(sandbox->out, NULL, 10);
}

static int count_warnings(const Sandbox *sandbox) {
    int count = 0;
    for (const char *at = sandbox->err; (at = strstr(at, ": warning: ")); at++)
        count++;
    return count;
}

static const char *value_of(Sandbox *sandbox, const char *name) {
    return api_text(api_symbol(sandbox_json(sandbox, "site/api.json"), name), "value");
}

static void write_users(Sandbox *sandbox, const char *first_line) {
    for (int i = 0; i < 6; i++)
        sandbox_write(
            sandbox, arena_printf(sandbox->arena, "in/user%d.hpp", i),
            arena_printf(sandbox->arena, "%s\nmissing%d make%d();\nmissing also%d();\n", first_line, i, i, i));
}

/* ---- Causes ---- */

static void test_an_error_directive_is_reported_alone(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/config.hpp", "#pragma once\n#error \"requires version 3\"\n");
    write_users(sandbox, "#include \"config.hpp\"");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpint(count_warnings(sandbox), ==, 1);
    assert_has(sandbox->err, "in/config.hpp:2:2: warning: \"requires version 3\" (and 12 more errors");
}

static void test_a_cause_hides_no_unrelated_error(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_users(sandbox, "#include <absent.h>");
    sandbox_write(sandbox, "in/z.hpp", "int f(int a int b);\n");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpint(count_warnings(sandbox), ==, 2);
    assert_has(sandbox->err, "in/user0.hpp:1:10: warning: 'absent.h' file not found");
    assert_has(sandbox->err, "in/z.hpp:1:13: warning: expected ')'");
}

static void test_an_unknown_name_is_reported_once(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_users(sandbox, "handle open();");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpint(count_warnings(sandbox), ==, 1);
}

static void test_an_unclosed_namespace_is_reported_where_it_opens(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.hpp", "\nnamespace x {\nint a();\n");
    sandbox_write(sandbox, "in/b.hpp", "struct B {};\n");
    parses(sandbox);
    assert_has(sandbox->err, "in/a.hpp:2:13: warning: expected '}'");
    g_assert_nonnull(api_symbol(sandbox_json(sandbox, "site/api.json"), "B"));
}

/* ---- Retries ---- */

static void test_a_newer_standard_is_tried_on_a_sign(void) {
    static const char *const needs[][2] = {
        {"in/a.hpp", "#if __cplusplus < 202002L\n#error too old\n#endif\n"},
        {"in/a.hpp", "consteval int two() { return 2; }\n"},
        {"in/a.hpp", "struct S { void f(this S &self); };\n"},
        {"in/a.h", "typedef struct s s;\nbool ready(void);\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        sandbox_write(sandbox, needs[i][0], needs[i][1]);
        g_assert_cmpint(parses(sandbox), ==, 2);
        g_assert_cmpstr(sandbox->err, ==, "");
    }
}

static void test_only_a_clash_with_a_stranger_is_parsed_apart(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.hpp", "#pragma once\nstruct Twice {};\n#define width 3\n");
    sandbox_write(sandbox, "in/b.hpp", "struct Twice { int b; };\n");
    sandbox_write(sandbox, "in/c.hpp", "struct Box { int width; };\n");
    g_assert_cmpint(parses(sandbox), ==, 3);
    g_assert_cmpstr(sandbox->err, ==, "");
    sandbox_write(sandbox, "in/b.hpp", "#include \"a.hpp\"\nstruct Twice { int b; };\n");
    sandbox_write(sandbox, "in/c.hpp", "");
    g_assert_cmpint(parses(sandbox), ==, 1);
    assert_has(sandbox->err, "redefinition of 'Twice'");
}

static void test_a_dox_file_with_no_declarations_is_not_compiled(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.hpp", "namespace geo {\n/** A grid. */\nstruct Grid {};\n}\n");
    sandbox_write(sandbox, "in/open.dox", "namespace geo {\n/** @page tour Tour\nSee @ref Grid. */\n");
    sandbox_write(sandbox, "in/stray.dox", "namespace geo {\n/** @page more More\nSee @ref Grid. */\n}\n}\n");
    sandbox_write(sandbox, "in/values.dox", "/** Sizes. */\nenum { SMALL = 2 * 3 };\n");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpstr(sandbox->err, ==, "");
    g_assert_cmpstr(value_of(sandbox, "SMALL"), ==, "6");
}

/* ---- Comments ---- */

static void test_a_comment_edit_parses_only_where_lines_count(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.hpp", "#define GEO geo\nnamespace GEO {\ninline int f() { return __LINE__; }\n}\n");
    sandbox_write(sandbox, "in/b.hpp", "#define LIB lib\nnamespace LIB {\nenum { HERE = __LINE__ };\n}\n");
    g_assert_cmpint(parses(sandbox), ==, 1);
    sandbox_shell(sandbox, "sed -i '1a // New.' in/a.hpp");
    g_assert_cmpint(parses(sandbox), ==, 0);
    sandbox_shell(sandbox, "sed -i '1a // New.' in/b.hpp");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpstr(value_of(sandbox, "lib::HERE"), ==, "4");
}

/* ---- Outside headers ---- */

static void test_outside_headers_are_precompiled_once(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "vendor/lib/v.hpp", "#pragma once\nenum { OUTSIDE = 1 };\n");
    sandbox_write(sandbox, "in/a.hpp", "#include <lib/v.hpp>\nenum { A = OUTSIDE };\n");
    g_assert_cmpint(parses(sandbox), ==, 2);
    sandbox_write(sandbox, "in/a.hpp", "#include <lib/v.hpp>\nenum { A = OUTSIDE, B };\n");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpstr(value_of(sandbox, "B"), ==, "2");
    sandbox_write(sandbox, "vendor/lib/v.hpp", "#pragma once\nenum { OUTSIDE = 5 };\n");
    g_assert_cmpint(parses(sandbox), ==, 2);
    g_assert_cmpstr(value_of(sandbox, "B"), ==, "6");
    sandbox_shell(sandbox, "truncate -s 999 cache/precompiled/*.pch; echo 'int more();' >>in/a.hpp");
    g_assert_cmpint(parses(sandbox), ==, 2);
    g_assert_cmpstr(sandbox->err, ==, "");
}

static void test_precompiling_changes_no_meaning(void) {
    static const char *const cases[][2] = {
        /* A macro that is set before the include. */
        {"#pragma once\n#ifdef WIDE\nenum { N = 7 };\n#else\nenum { N = 0 };\n#endif\n",
         "#define WIDE\n#include <lib/v.hpp>\n"},
        /* An include that is not taken. */
        {"#pragma once\n#define N 0\n", "#include <new>\n#if 0\n#include <lib/v.hpp>\n#endif\nenum { N = 7 };\n"},
        /* A fallback for the outside header's macro. */
        {"#pragma once\n#define N 7\n", "#include <lib/v.hpp>\n#ifndef N\n#define N 0\n#endif\n"},
        /* A test for a macro that comes only later. */
        {"#pragma once\n#define LATER\n",
         "#ifdef LATER\n#define N 0\n#else\n#define N 7\n#endif\n#include <lib/v.hpp>\n"},
        /* A name that becomes a macro only later. */
        {"#pragma once\n#define None 0\n", "enum { None, N = 7 };\n#include <lib/v.hpp>\n"},
        /* An include into a namespace. */
        {"#pragma once\nenum { N = 7 };\n", "#include <new>\nnamespace v {\n#include <lib/v.hpp>\n}\nusing v::N;\n"},
        /* An outside header with no guard. */
        {"enum { N = 7 };\n", "#include <lib/v.hpp>\n"},
        /* One that needs the project's declarations. */
        {"#pragma once\nenum { N = OWN };\n", "enum { OWN = 7 };\n#include <lib/v.hpp>\n"},
        /* One that includes the project's header. */
        {"#pragma once\n#include \"../../in/a.hpp\"\nenum { N = 7 };\n", "#include <lib/v.hpp>\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        sandbox_write(sandbox, "vendor/lib/v.hpp", cases[i][0]);
        sandbox_write(
            sandbox, "in/a.hpp",
            arena_printf(sandbox->arena, "#ifndef A_HPP\n#define A_HPP\n%senum { A = N };\n#endif\n", cases[i][1]));
        g_assert_cmpint(parses(sandbox), ==, 2);
        sandbox_shell(sandbox, "echo 'int more();' >>in/a.hpp");
        parses(sandbox);
        g_assert_cmpstr(sandbox->err, ==, "");
        g_assert_cmpstr(value_of(sandbox, "A"), ==, "7");
    }
}

static void test_precompiled_macros_are_known_in_skipped_code(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "vendor/lib/v.hpp", "#pragma once\n#define OPEN \\\n namespace geo {\n#define CLOSE }\n");
    sandbox_write(sandbox, "in/a.hpp",
                  "#include <lib/v.hpp>\n#ifdef _WIN32\nOPEN\n/** Area. */\nint area();\nCLOSE\n#endif\n");
    g_assert_cmpint(parses(sandbox), ==, 2);
    sandbox_shell(sandbox, "echo 'int more();' >>in/a.hpp");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_nonnull(api_symbol(sandbox_json(sandbox, "site/api.json"), "geo::area"));
}

static void test_a_header_is_compiled_within_an_outside_linkage_block(void) {
    static const char *const wrappings[] = {"#include <lib/wrap.hpp>\n",
                                            "#include <lib/open.hpp>\n#include \"b.hpp\"\n#include <lib/close.hpp>\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrappings); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        sandbox_write(sandbox, "vendor/lib/wrap.hpp", "extern \"C\" {\n#include \"inner.hpp\"\n}\n");
        sandbox_write(sandbox, "vendor/lib/inner.hpp", "#include \"../../in/b.hpp\"\n");
        sandbox_write(sandbox, "vendor/lib/open.hpp", "extern \"C\" {\n");
        sandbox_write(sandbox, "vendor/lib/close.hpp", "}\n");
        sandbox_write(sandbox, "in/a.hpp", wrappings[i]);
        sandbox_write(sandbox, "in/b.hpp", "#pragma once\nenum { SIX = 2 * 3 };\n");
        parses(sandbox);
        g_assert_cmpstr(value_of(sandbox, "SIX"), ==, "6");
    }
}

static void test_an_unfinished_declaration_is_reported_in_its_header(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.h", "int a(void);\nGEO_END_DECLS\n");
    sandbox_write(sandbox, "in/b.h", "int b(void);\n\nconst int\n");
    g_assert_cmpint(parses(sandbox), ==, 1);
    g_assert_cmpint(count_warnings(sandbox), ==, 2);
    assert_has(sandbox->err, "in/a.h:2:1: warning: unknown type name 'GEO_END_DECLS' (and 1 more error");
    assert_has(sandbox->err, "in/b.h:3:7: warning: expected identifier");
}

static void test_another_standards_date_is_no_sign(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.hpp", "#if _OPENMP < 202011\n#error OpenMP is too old\n#endif\n");
    g_assert_cmpint(parses(sandbox), ==, 1);
    assert_has(sandbox->err, "OpenMP is too old");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parse_once/an_error_directive_is_reported_alone", test_an_error_directive_is_reported_alone);
    g_test_add_func("/parse_once/a_cause_hides_no_unrelated_error", test_a_cause_hides_no_unrelated_error);
    g_test_add_func("/parse_once/an_unknown_name_is_reported_once", test_an_unknown_name_is_reported_once);
    g_test_add_func("/parse_once/an_unclosed_namespace_is_reported_where_it_opens",
                    test_an_unclosed_namespace_is_reported_where_it_opens);
    g_test_add_func("/parse_once/a_newer_standard_is_tried_on_a_sign", test_a_newer_standard_is_tried_on_a_sign);
    g_test_add_func("/parse_once/only_a_clash_with_a_stranger_is_parsed_apart",
                    test_only_a_clash_with_a_stranger_is_parsed_apart);
    g_test_add_func("/parse_once/a_dox_file_with_no_declarations_is_not_compiled",
                    test_a_dox_file_with_no_declarations_is_not_compiled);
    g_test_add_func("/parse_once/a_comment_edit_parses_only_where_lines_count",
                    test_a_comment_edit_parses_only_where_lines_count);
    g_test_add_func("/parse_once/outside_headers_are_precompiled_once", test_outside_headers_are_precompiled_once);
    g_test_add_func("/parse_once/precompiling_changes_no_meaning", test_precompiling_changes_no_meaning);
    g_test_add_func("/parse_once/precompiled_macros_are_known_in_skipped_code",
                    test_precompiled_macros_are_known_in_skipped_code);
    g_test_add_func("/parse_once/a_header_is_compiled_within_an_outside_linkage_block",
                    test_a_header_is_compiled_within_an_outside_linkage_block);
    g_test_add_func("/parse_once/an_unfinished_declaration_is_reported_in_its_header",
                    test_an_unfinished_declaration_is_reported_in_its_header);
    g_test_add_func("/parse_once/another_standards_date_is_no_sign", test_another_standards_date_is_no_sign);
    return g_test_run();
}
