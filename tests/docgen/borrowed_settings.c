/* Settings that come from other tools' files: a Doxyfile, and compile_commands.json. */
#include "settings/readers.h"
#include "support/sandbox.h"

static Settings *new_settings(Sandbox *sandbox) {
    Settings *settings = arena_own(sandbox->arena, settings_new(), (GDestroyNotify)settings_free);
    settings->root = sandbox->root;
    return settings;
}

static Settings *read_doxyfile(Sandbox *sandbox, const char *text, GError **error) {
    sandbox_write(sandbox, "Doxyfile", text);
    Settings *settings = new_settings(sandbox);
    return doxyfile_read(settings, sandbox_path(sandbox, "Doxyfile"), error) && settings_complete(settings, error)
               ? settings
               : NULL;
}

/* The words with | between them, and ~ for the sandbox. */
static const char *shown(Sandbox *sandbox, const StringList *list) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < list->count; i++)
        g_string_append_printf(text, "%s%s", i ? "|" : "", list->items[i]);
    g_string_replace(text, sandbox->root, "~", 0);
    return arena_take(sandbox->arena, g_string_free(text, false));
}

static void the_syntax_is_doxygens(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_setenv("SHAPES_VERSION", "2.5", true);
    sandbox_write(sandbox, "my dir/a.h", "");
    sandbox_write(sandbox, "b/b.h", "");
    sandbox_write(sandbox, "b/deep/c.h", "");
    sandbox_write(sandbox, "common/base.cfg", "PROJECT_NAME = Old\nINPUT = \"my dir\"\n");
    Settings *settings = read_doxyfile(
        sandbox,
        "@INCLUDE_PATH = common\r\n@INCLUDE = base.cfg\r\n# a comment \\\r\nPROJECT_NAME = \"The \\\"Shapes\\\" "
        "library\"\r\n"
        "PROJECT_NUMBER = v$(SHAPES_VERSION)\r\nINPUT += \\\r\n#  gone \\\r\n   b\r\n"
        "ALIASES = \"side=\\par Side effects:^^\" bold{1}=\"<b>\\1</b>\"\r\nPREDEFINED = API= \"F(x)=x, y\"\r\n"
        "OUTPUT_DIRECTORY = out\r\nINCLUDE_PATH = b\r\n",
        NULL);
    g_assert_cmpstr(settings->project.name, ==, "The \"Shapes\" library");
    g_assert_cmpstr(settings->project.version, ==, "v2.5");
    g_assert_cmpstr(shown(sandbox, &settings->input.headers), ==, "~/b/b.h|~/my dir/a.h");
    g_assert_cmpstr(shown(sandbox, &settings->input.predefined), ==, "API=|F(x)=x, y");
    g_assert_cmpstr(shown(sandbox, &settings->input.flags), ==, "-I~/b");
    g_assert_cmpstr(settings->aliases.items[0].value, ==, "\\par Side effects:^^");
    g_assert_cmpstr(settings->aliases.items[1].name, ==, "bold{1}");
    g_assert_cmpstr(settings->output.directory, ==, sandbox_path(sandbox, "out/html"));
}

static void patterns_choose_the_files(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    const char *const files[] = {"s/a.h", "s/a.py", "s/b.hpp", "s/test/t.h", "s/x/c.h", "s/x/old.h", "s/README.md"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        sandbox_write(sandbox, files[i], "");
    Settings *settings =
        read_doxyfile(sandbox,
                      "INPUT = s\nRECURSIVE = YES\nFILE_PATTERNS = *.h, *.py *.md\nEXCLUDE = s/x/old.h\n"
                      "EXCLUDE_PATTERNS = */test/*\nUSE_MDFILE_AS_MAINPAGE = README.md\n",
                      NULL);
    g_assert_cmpstr(shown(sandbox, &settings->input.headers), ==, "~/s/a.h|~/s/x/c.h");
    g_assert_cmpstr(settings->input.home, ==, sandbox_path(sandbox, "s/README.md"));
}

static void keys_with_no_effect_are_listed_on_one_line(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "a.h", "/** A. */\nint a(void);\n");
    sandbox_write(sandbox, "Doxyfile", "PROJECT_NAME = P\nHAVE_DOT = YES\nGENERATE_LATEX = NO\nDOT_PATH =\n");
    sandbox_run(sandbox, "build --doxyfile Doxyfile");
    assert_status(sandbox, 0);
    assert_has(sandbox->err, "no effect in gantrydoc: GENERATE_LATEX HAVE_DOT\n");
    g_assert_cmpstr(api_text(sandbox_json(sandbox, "html/api.json"), "project"), ==, "P");
}

static void a_broken_doxyfile_names_the_line(void) {
    static const char *const cases[][2] = {
        {"A = 1\nnonsense here\n", "Doxyfile:2: expected KEY = VALUE"},
        {"\n\nPROJECT_NAME = \"open\n", "Doxyfile:3: a quote is not closed"},
        {"@INCLUDE = Doxyfile\n", "include itself?"},
        {"@INCLUDE = gone\n", "gone: No such file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Sandbox) sandbox = sandbox_new();
        g_autoptr(GError) error = NULL;
        g_assert_null(read_doxyfile(sandbox, cases[i][0], &error));
        assert_has(error->message, cases[i][1]);
    }
}

static const char *borrowed_flags(Sandbox *sandbox, const char *header, const char *database) {
    sandbox_write(sandbox, header, "");
    sandbox_write(sandbox, "out/compile_commands.json", database);
    Settings *settings = new_settings(sandbox);
    settings->input.compile_commands = sandbox_path(sandbox, "out");
    g_autoptr(GError) error = NULL;
    return settings_complete(settings, &error) ? shown(sandbox, &settings->input.flags)
                                               : arena_strdup(sandbox->arena, error->message);
}

static void a_header_borrows_from_the_nearest_source(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    g_assert_cmpstr(
        borrowed_flags(
            sandbox, "lib/grid.h",
            "[{\"directory\": \".\", \"file\": \"../app/main.c\", \"command\": \"cc -DAPP -c main.c\"},"
            " {\"directory\": \".\", \"file\": \"../lib/other.c\", \"command\": \"cc -DOTHER\"},"
            " {\"directory\": \".\", \"file\": \"../lib/grid.c\","
            "  \"arguments\": [\"cc\", \"-I\", \"../v\", \"-DN=a b\", \"-O2\", \"-std=c11\", \"-o\", \"grid.o\"]}]"),
        ==, "-I~/v|-DN=a b|-std=c11");
}

static void nvccs_flags_are_translated(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    sandbox_write(sandbox, "out/includes.rsp", "-I\"../in c\" -isystem=../sys\n");
    g_assert_cmpstr(
        borrowed_flags(
            sandbox, "k.cuh",
            "[{\"directory\": \".\", \"file\": \"../k.cu\", \"command\": \"/cuda/bin/nvcc --options-file includes.rsp "
            "-gencode arch=compute_90,code=sm_90"
            " --include-path=a,b --define-macro X=1 -Xcompiler -fPIC --std c++20 --expt-relaxed-constexpr -x cu\"}]"),
        ==, "-I~/in c|-isystem|~/sys|-I~/out/a|-I~/out/b|-DX=1|-std=c++20");
}

static void a_broken_database_is_named(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new();
    assert_has(borrowed_flags(sandbox, "a.h", "[\n{"), "compile_commands.json:2: this is not JSON");
    assert_has(borrowed_flags(sandbox, "a.h", "{}"), "compile_commands.json: it lists no compile commands");
    assert_has(borrowed_flags(sandbox, "a.h", "[3]"), "entry 1 has no \"file\"");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/doxyfile/the_syntax_is_doxygens", the_syntax_is_doxygens);
    g_test_add_func("/doxyfile/patterns_choose_the_files", patterns_choose_the_files);
    g_test_add_func("/doxyfile/keys_with_no_effect_are_listed_on_one_line", keys_with_no_effect_are_listed_on_one_line);
    g_test_add_func("/doxyfile/a_broken_doxyfile_names_the_line", a_broken_doxyfile_names_the_line);
    g_test_add_func("/compile_commands/a_header_borrows_from_the_nearest_source",
                    a_header_borrows_from_the_nearest_source);
    g_test_add_func("/compile_commands/nvccs_flags_are_translated", nvccs_flags_are_translated);
    g_test_add_func("/compile_commands/a_broken_database_is_named", a_broken_database_is_named);
    return g_test_run();
}
