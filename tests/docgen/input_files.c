/* Files as people save them: encodings, and files and folders that can't be read. */
#include "support/sandbox.h"

#include <linux/capability.h>
#include <string.h>
#include <sys/prctl.h>

static const char *brief_of(Sandbox *sandbox, const char *name) {
    const json_t *symbol = api_symbol(sandbox_json(sandbox, "site/api.json"), name);
    return symbol ? api_text(symbol, "brief") : NULL;
}

static void write_as(Sandbox *sandbox, const char *path, const char *encoding, const char *text) {
    gsize size = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    sandbox_write(sandbox, path, "");
    g_assert_true(bytes && g_file_set_contents(sandbox_path(sandbox, path), bytes, (gssize)size, NULL));
}

static void build_quietly(Sandbox *sandbox, const char *arguments) {
    sandbox_run(sandbox, "build -o site --format json %s", arguments);
    assert_status(sandbox, 0);
    g_assert_cmpstr(sandbox->err, ==, "");
}

/* ---- Encodings ---- */

#define MARK "\xEF\xBB\xBF"

/* The enumerator has its value only if clang read the same text. */
static void test_a_mark_decides_over_the_setting(void) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const char *first = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        write_as(sandbox, "in/Oven", encodings[i],
                 MARK "#pragma once\r\n/** Crème 𝄞. */\r\nenum { SIZE = sizeof \"é\" };\r\n");
        write_as(sandbox, "docs/index.md", encodings[i], MARK "# Größe\r\n");
        write_as(sandbox, "gantrydoc.ini", encodings[i],
                 MARK "[input]\r\npaths = in\r\npages = docs\r\nencoding = KOI8-R\r\n");
        build_quietly(sandbox, "");
        first = first ? first : sandbox_read(sandbox, "site/api.json");
        g_assert_cmpstr(sandbox_read(sandbox, "site/api.json"), ==, first);
    }
    assert_has(first, "Crème 𝄞.");
    assert_has(first, "Größe");
    assert_has(first, "\"value\": \"3\"");
}

static void test_a_setting_names_the_encoding(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_as(sandbox, "in/oven.h", "ISO-8859-1", "/** Bakes a crème brûlée. */\nvoid bake(void);\n");
    write_as(sandbox, "in/stove.hpp", "CP1251", "/** Печка. */\nvoid heat();\n");
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\npaths = in\nencoding = ISO-8859-1 *.hpp=CP1251\n");
    sandbox_write(sandbox, "Doxyfile", "INPUT = in\nINPUT_ENCODING = ISO-8859-1\nINPUT_FILE_ENCODING = *.hpp=CP1251\n");
    for (int doxyfile = 0; doxyfile < 2; doxyfile++) {
        sandbox_run(sandbox, "build -o site --format json --strict %s", doxyfile ? "--doxyfile Doxyfile" : "");
        assert_status(sandbox, 0);
        g_assert_cmpstr(brief_of(sandbox, "bake"), ==, "Bakes a crème brûlée.");
        g_assert_cmpstr(brief_of(sandbox, "heat"), ==, "Печка.");
    }
}

/* The last byte of 能 is that of a backslash, which must not join the next line to the comment. One that is a
 * backslash must stay one. */
static void test_shift_jis_keeps_its_backslashes_apart(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_as(sandbox, "in/a.hpp", "CP932", "/// \\brief 機能\r\nint init();\r\nstruct S { /** 終. */ ~S(); };\r\n");
    build_quietly(sandbox, "in --set input.encoding=SHIFT_JIS");
    g_assert_cmpstr(brief_of(sandbox, "init"), ==, "機能");
    g_assert_cmpstr(brief_of(sandbox, "S::~S"), ==, "終.");
    sandbox_run(sandbox, "build in -o site");
    assert_has(sandbox->err, "in/a.hpp:1:1: warning: this line is not UTF-8");
}

static void test_clang_reads_undocumented_headers_the_same_way(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_as(sandbox, "vendor/wide.h", "UTF-16LE", MARK "#pragma once\n#include \"narrow.h\"\n#define WIDE 40\n");
    write_as(sandbox, "vendor/narrow.h", "CP932", "// 機能\n#define NARROW 2\n");
    sandbox_write(sandbox, "in/a.hpp", "#include <wide.h>\n#include <new>\nenum { SUM = WIDE + NARROW };\n");
    build_quietly(sandbox, "in --set input.encoding=CP932 -- -Ivendor");
    assert_has(sandbox_read(sandbox, "site/api.json"), "\"value\": \"42\"");
}

static void test_bytes_that_do_not_fit_get_a_warning(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_as(sandbox, "in/a.h", "ISO-8859-1", "int a(void);\r\n\r\n/** Größe. */\r\nint b(void);\r\n");
    write_as(sandbox, "gantrydoc.ini", "ISO-8859-1", "[project]\nname = Größe\n[input]\npaths = in\n");
    sandbox_shell(sandbox, "printf '\\377\\376\\n\\0\\0\\330x\\0' >in/cut.h; gantrydoc build -o site");
    assert_status(sandbox, 0);
    assert_has(sandbox->err,
               "in/a.h:3:1: warning: this line is not UTF-8; name the file's encoding in `[input] encoding`");
    assert_has(sandbox->err, "in/cut.h:2:1: warning: this line is not UTF-16LE");
    assert_has(sandbox->err, "gantrydoc.ini:2:1: warning: this line is not UTF-8");
    g_assert_cmpstr(brief_of(sandbox, "b"), ==, "Gr\uFFFD\uFFFDe.");
}

static void test_an_unknown_encoding_is_an_error(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\nencoding = Klingon\n");
    sandbox_run(sandbox, "build");
    assert_status(sandbox, 2);
    assert_has(sandbox->err, "gantrydoc.ini:2");
    assert_has(sandbox->err, "'Klingon' is not an encoding");
}

/* ---- What can't be read ---- */

static Sandbox *project_with_a_manual(void) {
    Sandbox *sandbox = sandbox_new();
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\npaths = in\npages = docs\n");
    sandbox_write(sandbox, "in/a.h", "#include \"bad.h\"\n/** Fine. */\nint a(void);\n");
    sandbox_write(sandbox, "docs/index.md", "# Home\n");
    return sandbox;
}

static void assert_all_left_out(Sandbox *sandbox, const char *const *paths) {
    sandbox_run(sandbox, "build -o site");
    assert_status(sandbox, 0);
    g_assert_cmpstr(brief_of(sandbox, "a"), ==, "Fine.");
    for (; *paths; paths++)
        assert_has(sandbox->err, arena_printf(sandbox->arena, "%s:1:1: warning: left out: ", *paths));
    assert_lacks(sandbox->err, "[parse]");
}

static void test_what_is_no_text_costs_only_itself(void) {
    g_autoptr(Sandbox) sandbox = project_with_a_manual();
    sandbox_shell(sandbox, "cp /bin/sh in/bad.h; cp /bin/sh docs/bad.md; ln -s nowhere in/link.h; mkfifo in/pipe.h");
    sandbox_write(sandbox, "in/a.h", "#include \"bad.h\"\n#include \"pipe.h\"\n/** Fine. */\nint a(void);\n");
    assert_all_left_out(sandbox, (const char *const[]){"in/bad.h", "docs/bad.md", "in/link.h", "in/pipe.h", NULL});
    sandbox_run(sandbox, "build -o site --strict");
    assert_status(sandbox, 1);
}

static void test_what_is_forbidden_costs_only_itself(void) {
    g_autoptr(Sandbox) sandbox = project_with_a_manual();
    sandbox_write(sandbox, "docs/pictures.md", "![A picture](picture.png)\n");
    sandbox_shell(sandbox, "mkdir -m 0 in/closed docs/closed; umask 777; touch in/bad.h docs/bad.md docs/picture.png");
    if (sandbox_shell(sandbox, "cat in/bad.h") == 0) {
        g_test_skip("this user can read any file");
        return;
    }
    assert_all_left_out(sandbox, (const char *const[]){"in/bad.h", "in/closed", "docs/bad.md", "docs/closed",
                                                       "docs/pictures.md", NULL});
    sandbox_run(sandbox, "build -o site --set examples.results=receipts.json");
    assert_status(sandbox, 0);
    sandbox_run(sandbox, "build in/closed -o site");
    assert_status(sandbox, 2);
    sandbox_shell(sandbox, "chmod -R u+rwx in docs");
    build_quietly(sandbox, "");
}

static void test_a_named_input_is_an_error(void) {
    g_autoptr(Sandbox) sandbox = project_with_a_manual();
    sandbox_shell(sandbox, "cp /bin/sh in/bad.h; cp /bin/sh bad.md; mkdir only; cp /bin/sh only/bad.h");
    static const char *const inputs[] = {"in in/bad.h", "in/a.h bad.md", "only"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        sandbox_run(sandbox, "build %s -o site", inputs[i]);
        assert_status(sandbox, 2);
        assert_has(sandbox->err, "is not UTF-8 text");
        g_assert_null(sandbox_read(sandbox, "site/api.json"));
    }
}

/* ---- What is no input ---- */

static void test_a_site_inside_the_manual_is_not_read(void) {
    g_autoptr(Sandbox) sandbox = project_with_a_manual();
    sandbox_write(sandbox, "in/bad.h", "");
    sandbox_shell(sandbox, "gantrydoc build -o docs/api --format markdown >/dev/null && find docs | sort");
    const char *first = sandbox->out;
    sandbox_shell(sandbox,
                  "touch in/a.h; gantrydoc build -o docs/api --format markdown >/dev/null && find docs | sort");
    assert_has(first, "docs/api/index.md");
    g_assert_cmpstr(sandbox->out, ==, first);
}

static void test_the_last_flag_of_a_command_wins(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.hpp",
                  "#if __cplusplus < 202002L || ON != 2 || defined(OFF)\n#error wrong flags\n#endif\n");
    sandbox_write(sandbox, "compile_commands.json",
                  "[{\"directory\": \".\", \"file\": \"a.cpp\", \"command\": "
                  "\"c++ -std=c++11 -DON=1 -DOFF -UON -std=c++20 -D ON=2 -U OFF -c a.cpp\"}]");
    build_quietly(sandbox, "a.hpp -p .");
}

static void test_a_name_that_cannot_be_included_costs_only_itself(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.h", "/** Bakes. */\nvoid bake(void);\n");
    sandbox_write(sandbox, "in/two\nlines.h", "void boil(void);\n");
    sandbox_run(sandbox, "build in -o site --format json");
    assert_status(sandbox, 0);
    assert_has(sandbox->err, "lines.h:1:1: warning: left out: no #include can spell its name");
    g_assert_cmpstr(brief_of(sandbox, "bake"), ==, "Bakes.");
}

static void test_no_break_spaces_part_the_words_of_settings(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "enum { SUM = ONE + TWO };\n");
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\nflags\u00A0=\u00A0-DONE=1\u00A0-DTWO=2\n");
    build_quietly(sandbox, "");
    g_assert_cmpstr(api_text(api_symbol(sandbox_json(sandbox, "site/api.json"), "SUM"), "value"), ==, "3");
}

static void test_a_missing_input_names_the_variable_that_is_not_set(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "Doxyfile", "INPUT = $(OVEN_SOURCES)/oven/a.h\n");
    sandbox_run(sandbox, "build --doxyfile Doxyfile");
    assert_has(sandbox->err, "/oven/a.h, which doesn't exist; $(OVEN_SOURCES) is not set in the environment\n");
}

static void test_inventories_are_utf8_whatever_files_are_named(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/caf\xE9.h", "void bake(void);\n");
    sandbox_write(sandbox, "docs/caf\xE9.md", "Open.\n");
    sandbox_run(sandbox, "build in -o site --set input.pages=docs");
    assert_status(sandbox, 0);
    g_assert_true(g_utf8_validate(sandbox_read(sandbox, "site/doxygen.tag"), -1, NULL));
}

/* In ISO-8859-1, the two bytes that UTF-8 has for an é are two letters, which take four bytes. */
static void test_the_setting_decides_for_all_but_the_systems_headers(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "project/in/a.h",
                  "#include <given.h>\n#include <system.h>\nenum { SIZES = 10 * GIVEN + SYSTEM };\n");
    sandbox_write(sandbox, "given/given.h", "#define GIVEN (sizeof \"é\" - 1)\n");
    sandbox_write(sandbox, "system/system.h", "#define SYSTEM (sizeof \"é\" - 1)\n");
    sandbox_shell(sandbox, "export C_INCLUDE_PATH=\"$PWD/system\"; cd project\n"
                           "gantrydoc build in -o ../site --set input.encoding=ISO-8859-1 -- -I../given");
    g_assert_cmpstr(api_text(api_symbol(sandbox_json(sandbox, "site/api.json"), "SIZES"), "value"), ==, "42");
}

static void test_a_pattern_of_an_encoding_may_be_a_path(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    write_as(sandbox, "in/japan/a.h", "CP932", "/** 機能. */\nint a(void);\n");
    sandbox_write(sandbox, "in/b.h", "/** Größe. */\nint b(void);\n");
    sandbox_write(sandbox, "gantrydoc.ini", "[input]\npaths = in\nencoding = in/japan/*=CP932\n");
    build_quietly(sandbox, "");
    g_assert_cmpstr(brief_of(sandbox, "a"), ==, "機能.");
    g_assert_cmpstr(brief_of(sandbox, "b"), ==, "Größe.");
}

static void test_bytes_that_do_not_fit_in_flags_get_a_warning(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "int a(void);\n");
    sandbox_write(sandbox, "compile_commands.json",
                  "[{\"file\": \"a.c\",\n\"command\": \"cc -Icaf\xE9 @more.rsp a.c\"}]");
    sandbox_write(sandbox, "more.rsp", "-Icr\xE8me\n");
    sandbox_run(sandbox, "build a.h -o site -p .");
    assert_status(sandbox, 0);
    assert_has(sandbox->err, "compile_commands.json:2:1: warning: this line is not UTF-8");
    assert_has(sandbox->err, "more.rsp:1:1: warning: this line is not UTF-8");
}

static void test_a_header_with_no_extension_may_open_with_a_long_licence(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_shell(sandbox, "mkdir in; yes '// Permission is granted.' | head -n 500 >in/Oven\n"
                           "printf '#pragma once\\n/** Bakes. */\\nvoid bake();\\n' >>in/Oven");
    build_quietly(sandbox, "in");
    g_assert_cmpstr(brief_of(sandbox, "bake"), ==, "Bakes.");
}

static void test_nothing_that_is_forbidden_goes_without_a_warning(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "in/a.h", "#include <shut.h>\nenum { N = SHUT };\n");
    sandbox_write(sandbox, "in/Oven", "#pragma once\n");
    sandbox_write(sandbox, "in/listed/inner/b.h", "int b;\n");
    sandbox_write(sandbox, "vendor/shut.h", "#define SHUT 1\n");
    if (sandbox_shell(sandbox, "chmod 0 in/Oven vendor/shut.h; cat in/Oven") == 0) {
        g_test_skip("this user can read any file");
        return;
    }
    sandbox_shell(sandbox, "chmod 444 in/listed; gantrydoc build in -o site -- -Ivendor; chmod 755 in/listed");
    assert_has(sandbox->err, "in/Oven:1:1: warning: left out: ");
    assert_has(sandbox->err, "in/listed/inner:1:1: warning: left out: ");
    assert_has(sandbox->err, "shut.h': Permission denied (and 2 more errors");
    assert_lacks(sandbox->err, "file not found");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    /* So that, under root too, the programs that are started heed a file's mode. */
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH);
    g_test_add_func("/input_files/a_mark_decides_over_the_setting", test_a_mark_decides_over_the_setting);
    g_test_add_func("/input_files/a_setting_names_the_encoding", test_a_setting_names_the_encoding);
    g_test_add_func("/input_files/shift_jis_keeps_its_backslashes_apart", test_shift_jis_keeps_its_backslashes_apart);
    g_test_add_func("/input_files/clang_reads_undocumented_headers_the_same_way",
                    test_clang_reads_undocumented_headers_the_same_way);
    g_test_add_func("/input_files/bytes_that_do_not_fit_get_a_warning", test_bytes_that_do_not_fit_get_a_warning);
    g_test_add_func("/input_files/an_unknown_encoding_is_an_error", test_an_unknown_encoding_is_an_error);
    g_test_add_func("/input_files/what_is_no_text_costs_only_itself", test_what_is_no_text_costs_only_itself);
    g_test_add_func("/input_files/what_is_forbidden_costs_only_itself", test_what_is_forbidden_costs_only_itself);
    g_test_add_func("/input_files/a_named_input_is_an_error", test_a_named_input_is_an_error);
    g_test_add_func("/input_files/a_site_inside_the_manual_is_not_read", test_a_site_inside_the_manual_is_not_read);
    g_test_add_func("/input_files/the_last_flag_of_a_command_wins", test_the_last_flag_of_a_command_wins);
    g_test_add_func("/input_files/a_name_that_cannot_be_included_costs_only_itself",
                    test_a_name_that_cannot_be_included_costs_only_itself);
    g_test_add_func("/input_files/no_break_spaces_part_the_words_of_settings",
                    test_no_break_spaces_part_the_words_of_settings);
    g_test_add_func("/input_files/a_missing_input_names_the_variable_that_is_not_set",
                    test_a_missing_input_names_the_variable_that_is_not_set);
    g_test_add_func("/input_files/inventories_are_utf8_whatever_files_are_named",
                    test_inventories_are_utf8_whatever_files_are_named);
    g_test_add_func("/input_files/the_setting_decides_for_all_but_the_systems_headers",
                    test_the_setting_decides_for_all_but_the_systems_headers);
    g_test_add_func("/input_files/a_pattern_of_an_encoding_may_be_a_path", test_a_pattern_of_an_encoding_may_be_a_path);
    g_test_add_func("/input_files/bytes_that_do_not_fit_in_flags_get_a_warning",
                    test_bytes_that_do_not_fit_in_flags_get_a_warning);
    g_test_add_func("/input_files/a_header_with_no_extension_may_open_with_a_long_licence",
                    test_a_header_with_no_extension_may_open_with_a_long_licence);
    g_test_add_func("/input_files/nothing_that_is_forbidden_goes_without_a_warning",
                    test_nothing_that_is_forbidden_goes_without_a_warning);
    return g_test_run();
}
