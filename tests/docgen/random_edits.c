/* After each of a run of random edits, a build from the cache equals one from nothing. An argument is another seed. */
#include "support/sandbox.h"

#include <stdio.h>

enum { EDITS = 60, MOST_VERSIONS = 6 };

/* Each file, and the texts that it may have. NULL means that it isn't there, so each list ends with that version. */
static const struct {
    const char *path;
    const char *versions[MOST_VERSIONS];
} files[] = {
    {"gantrydoc.ini",
     {"[input]\npaths = include\npages = docs\nflags = -Ibuild -Ivendor\n",
      "[input]\npaths = include\npages = docs\nflags = -Ivendor -Ibuild -DEXTRA\n",
      "[input]\npaths = include\npages = docs\nflags = -Ibuild -Ivendor\nexclude = part.h\nencoding = ISO-8859-1\n"}},
    {"include/a.h",
     {"#include \"config.h\"\n/** A. */\nenum a { A = CONFIG };\n",
      "#include \"config.h\"\n/** A, at length.\n *\n * See b(), and @ref part. */\nenum a { A = CONFIG };\n",
      "#if __has_include(<option.h>)\n#include <option.h>\n#else\n#define OPTION 0\n#endif\nenum a { A = OPTION };\n",
      "#define NAME <config.h>\n#include NAME\n#include \"part.h\"\n/** Caf\xE9. */\nenum a { A = CONFIG + PART };\n"}},
    {"include/b.hpp",
     {"#pragma once\n#include <lib/base.hpp>\n/** B. @snippet use.c b */\nstruct B : Base { enum { N = SIZE }; };\nint "
      "b();\n",
      "#pragma once\n#define SMALL\n#include <lib/base.hpp>\n/** B. ![](b.svg) */\nstruct B : Base { enum { N = SIZE "
      "}; };\n",
      "#pragma once\n#include <lib/base.hpp>\n#ifdef EXTRA\nint extra();\n#endif\nint b(Base, unknown);\n"}},
    {"include/lines.h",
     {"/** L. */\nenum { LINE = __LINE__ };\n", "/**\n * L.\n */\nenum { LINE = __LINE__ };\n",
      "#include <config.h>\n/** P. */\nstruct padded { int PAD; };\nstruct { int x; } unnamed(void);\n",
      "#include <config.h>\n/**\n * P.\n */\nstruct padded { int PAD; };\nstruct { int x; } unnamed(void);\n"}},
    {"include/part.h",
     {"#pragma once\n#define PART 1\n/** Part. */\nint part(void);\n", "#define PART 2\nnamespace open {\n"}},
    {"include/deep/new.h", {"/** New. */\nint fresh(void);\n", "#error not yet\n"}},
    {"vendor/config.h",
     {"#define CONFIG 1\n#define J2(a, b) a##b\n#define J(a, b) J2(a, b)\n#define PAD J(pad, __LINE__)\n",
      "#define CONFIG 2\n#define PAD pad\n"}},
    {"vendor/lib/base.hpp",
     {"#pragma once\n#include <size.h>\nstruct Base {};\n",
      "#pragma once\nstruct Base {};\n#ifdef SMALL\nenum { SIZE = 1 };\n#else\nenum { SIZE = 9 };\n#endif\n"}},
    {"vendor/size.h", {"#pragma once\nenum { SIZE = 3 };\n"}},
    {"docs/index.md", {"# Home\n\nSee [more](more.md), and the [licence](../LICENCE).\n", "# Home\n\nSee a.\n"}},
    /* These start out missing. */
    {"build/config.h", {NULL, "#define CONFIG 3\n#define PAD built\n"}},
    {"build/option.h", {NULL, "#define OPTION 4\n"}},
    {"build/size.h", {NULL, "#pragma once\nenum { SIZE = 4 };\n"}},
    {"build/lib/base.hpp", {NULL, "#pragma once\nstruct Base {};\nenum { SIZE = 5 };\n"}},
    {"include/config.h", {NULL, "#define CONFIG 5\n#define PAD near\n"}},
    {"config.h", {NULL, "#define CONFIG 6\n#define PAD above\n"}},
    {"include/use.c", {NULL, "//! [b]\nb();\n//! [b]\n"}},
    {"include/b.svg", {NULL, "<svg/>"}},
    {"docs/more.md", {NULL, "# More\n"}},
    {"LICENCE", {NULL, "Free.\n"}},
};

static int count_versions(size_t file) {
    int count = 1;
    while (count < MOST_VERSIONS && files[file].versions[count])
        count++;
    bool may_vanish = file != 0 && files[file].versions[0];
    return count + may_vanish;
}

static void put(Sandbox *sandbox, size_t file, int version) {
    if (files[file].versions[version])
        sandbox_write(sandbox, files[file].path, files[file].versions[version]);
    else
        remove(sandbox_path(sandbox, files[file].path));
}

static void assert_cached_equals_cold(Sandbox *sandbox, const char *history) {
    sandbox_shell(sandbox, "rm -rf cold cold-cache\n"
                           "gantrydoc build -o warm --cache warm-cache >/dev/null 2>warm.log; echo $? >>warm.log\n"
                           "gantrydoc build -o cold --cache cold-cache >/dev/null 2>cold.log; echo $? >>cold.log\n"
                           "diff warm.log cold.log && [ $(tail -n 1 cold.log) = 0 ] && diff -r warm cold");
    if (sandbox->status != 0)
        g_error("after%s:\n%.3000s%s", history, sandbox->out, sandbox_read(sandbox, "cold.log"));
}

static void test_a_cached_build_equals_a_cold_one(const void *seed) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(GString) history = g_string_new(NULL);
    int current[G_N_ELEMENTS(files)] = {0};
    for (size_t file = 0; file < G_N_ELEMENTS(files); file++)
        put(sandbox, file, 0);
    assert_cached_equals_cold(sandbox, " no edit");
    for (int edit = 0; edit < EDITS; edit++) {
        size_t file = (size_t)g_rand_int_range(random, 0, G_N_ELEMENTS(files));
        int count = count_versions(file);
        current[file] = (current[file] + g_rand_int_range(random, 1, count)) % count;
        put(sandbox, file, current[file]);
        g_string_append_printf(history, " %s=%d", files[file].path, current[file]);
        assert_cached_equals_cold(sandbox, history->str);
    }
}

/* Chance might not come to these: each pair is a file and its version, and the last is the edit that must be seen. */
static void test_edits_that_change_no_token_are_seen(void) {
    static const char *const runs[][2][2] = {
        {{"include/a.h", "0"}, {"build/config.h", "1"}},      {{"include/a.h", "2"}, {"build/option.h", "1"}},
        {{"include/a.h", "3"}, {"build/config.h", "1"}},      {{"vendor/config.h", "2"}, {"config.h", "1"}},
        {{"include/b.hpp", "0"}, {"build/size.h", "1"}},      {{"include/lines.h", "0"}, {"include/lines.h", "1"}},
        {{"include/lines.h", "2"}, {"include/lines.h", "3"}},
    };
    for (size_t run = 0; run < G_N_ELEMENTS(runs); run++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        for (size_t file = 0; file < G_N_ELEMENTS(files); file++)
            put(sandbox, file, 0);
        const char *before = NULL;
        for (size_t step = 0; step < 2; step++) {
            before = sandbox_read(sandbox, "cold/api.json");
            for (size_t file = 0; file < G_N_ELEMENTS(files); file++)
                if (g_str_equal(files[file].path, runs[run][step][0]))
                    put(sandbox, file, g_ascii_digit_value(*runs[run][step][1]));
            assert_cached_equals_cold(sandbox, arena_printf(sandbox->arena, " run %zu", run));
        }
        g_assert_cmpstr(sandbox_read(sandbox, "cold/api.json"), !=, before);
    }
}

/* In each, N is 1 until the file is written, and then 2. */
static void test_a_file_that_no_include_line_names_is_seen(void) {
    static const struct {
        const char *header, *path, *text;
    } rows[] = {
        {"#define H <new.h>\n#if __has_include(H)\nenum { N = 2 };\n#else\nenum { N = 1 };\n#endif\n", "vendor/new.h",
         ""},
        {"#define HAS(x) __has_include(x)\n#if HAS(<new.h>)\nenum { N = 2 };\n#else\nenum { N = 1 };\n#endif\n",
         "vendor/new.h", ""},
        {"#if __has_include(FROM_FLAGS)\nenum { N = 2 };\n#else\nenum { N = 1 };\n#endif\n", "vendor/flagged.h", ""},
        {"#define H \"one.inc\"\nenum { N =\n#include H\n};\n", "in/one.inc", "2"},
        {"const char data[] = {\n#embed \"data.bin\"\n};\nenum { N = sizeof data };\n", "in/data.bin", "ab"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        sandbox_write(sandbox, "gantrydoc.ini", "[input]\npaths = in\nflags = -Ivendor '-DFROM_FLAGS=<flagged.h>'\n");
        sandbox_write(sandbox, "in/a.h", rows[i].header);
        sandbox_write(sandbox, "in/data.bin", "a");
        sandbox_write(sandbox, "vendor/one.inc", "1");
        assert_cached_equals_cold(sandbox, " no edit");
        sandbox_write(sandbox, rows[i].path, rows[i].text);
        assert_cached_equals_cold(sandbox, rows[i].header);
        g_assert_cmpstr(api_text(api_symbol(sandbox_json(sandbox, "warm/api.json"), "N"), "value"), ==, "2");
    }
}

static void test_a_header_comes_back_when_the_cause_of_a_crash_goes(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\npaths = in\nflags = -Ivendor\n");
    sandbox_write(sandbox, "in/a.h", "int a(void);\n");
    sandbox_write(sandbox, "in/b.h", "#include <start.h>\nSTART\nint b(void);\n");
    sandbox_write(sandbox, "vendor/start.h", "#define START _Pragma(\"clang __debug crash\")\n");
    assert_cached_equals_cold(sandbox, " no edit");
    assert_has(sandbox_read(sandbox, "warm.log"), "in/b.h:1:1: warning: left out: clang crashed");
    sandbox_write(sandbox, "vendor/start.h", "#define START\n");
    assert_cached_equals_cold(sandbox, " the mending");
    g_assert_nonnull(api_symbol(sandbox_json(sandbox, "warm/api.json"), "b"));
}

static void test_another_dot_draws_the_diagrams_again(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "/** A.\n@dot\ndigraph { a }\n@enddot */\nint a;\n");
    static const char *const words[] = {"Zebra", "Okapi"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        sandbox_write(
            sandbox, "bin/dot",
            arena_printf(sandbox->arena, "#!/bin/sh\necho '<svg><text>%s</text></svg>' >0.dot.svg\n", words[i]));
        sandbox_shell(sandbox, "chmod +x bin/dot; PATH=\"$PWD/bin:$PATH\" gantrydoc build a.h -o site");
        assert_has(sandbox_read(sandbox, "site/files/a-h.html"), words[i]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    guint seed = argc > 1 ? (guint)g_ascii_strtoull(argv[1], NULL, 10) : 1;
    g_test_add_data_func("/random_edits/a_cached_build_equals_a_cold_one", GUINT_TO_POINTER(seed),
                         test_a_cached_build_equals_a_cold_one);
    g_test_add_func("/random_edits/edits_that_change_no_token_are_seen", test_edits_that_change_no_token_are_seen);
    g_test_add_func("/random_edits/a_file_that_no_include_line_names_is_seen",
                    test_a_file_that_no_include_line_names_is_seen);
    g_test_add_func("/random_edits/a_header_comes_back_when_the_cause_of_a_crash_goes",
                    test_a_header_comes_back_when_the_cause_of_a_crash_goes);
    g_test_add_func("/random_edits/another_dot_draws_the_diagrams_again", test_another_dot_draws_the_diagrams_again);
    return g_test_run();
}
