/* A Doxyfile means here what it means to Doxygen. slow/doxyfile_syntax.c compares the syntax with Doxygen itself. */
#include "settings/readers.h"
#include "support/sandbox.h"

static Settings *read_with(Sandbox *box, bool (*read)(Settings *, const char *, GError **), const char *name) {
    Settings *settings = arena_own(box->arena, settings_new(), (GDestroyNotify)settings_free);
    g_autoptr(GError) error = NULL;
    if (read(settings, sandbox_path(box, name), &error))
        settings_complete(settings, &error);
    g_assert_no_error(error);
    return settings;
}

static Settings *read_doxyfile(Sandbox *box, const char *text) {
    sandbox_write(box, "Doxyfile", text);
    return read_with(box, doxyfile_read, "Doxyfile");
}

/* The words with | between them, and without the sandbox's path. */
static const char *shown(Sandbox *box, const StringList *list) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < list->count; i++)
        g_string_append_printf(text, "%s%s", i ? "|" : "", list->items[i]);
    g_string_replace(text, arena_printf(box->arena, "%s/", box->root), "", 0);
    return arena_take(box->arena, g_string_free(text, false));
}

static void write_empty_files(Sandbox *box, const char *names) {
    g_auto(GStrv) list = g_strsplit(names, "|", -1);
    for (char **name = list; *name; name++)
        sandbox_write(box, *name, "");
}

static const char tangled[] =
    "@INCLUDE_PATH = common\r\n@INCLUDE = base.cfg\r\n# a comment \\\r\n"
    "PROJECT_NAME = \"The \\\"Shapes\\\" library # 2\"\r\nPROJECT_NUMBER = v$(SHAPES_VERSION)\r\n"
    "INPUT += \\\r\n   b # and no more\r\nEXCLUDE = old\r\n"
    "ALIASES = side=old \"side=\\par Side effects:^^\" bold{1}=\"<b>\\1</b>\"\r\n"
    "PREDEFINED = API= \"F(x)=x, 'y'\" G(a,b)=a\r\nOUTPUT_DIRECTORY = out\r\nINCLUDE_PATH = \"my dir\"";

static Sandbox *tangled_project(void) {
    Sandbox *box = sandbox_new();
    g_setenv("SHAPES_VERSION", "2.5", true);
    write_empty_files(box, "my dir/a.h|b/b.h|b/old|b/deep/c.h");
    sandbox_write(box, "common/base.cfg", "PROJECT_NAME = Old\nINPUT = \"my dir\"\n");
    sandbox_write(box, "Doxyfile", tangled);
    return box;
}

static void check_tangled(Sandbox *box, const Settings *settings) {
    g_assert_cmpstr(settings->project.name, ==, "The \"Shapes\" library # 2");
    g_assert_cmpstr(settings->project.version, ==, "v2.5");
    g_assert_cmpstr(shown(box, &settings->input.headers), ==, "b/b.h|my dir/a.h");
    g_assert_cmpstr(shown(box, &settings->input.exclude), ==, "old");
    g_assert_true(g_path_is_absolute(settings->input.exclude.items[0]));
    g_assert_cmpstr(shown(box, &settings->input.predefined), ==, "API=|F(x)=x, 'y'|G(a,b)=a");
    g_assert_cmpstr(shown(box, &settings->input.flags), ==, "-Imy dir");
    g_assert_cmpuint(settings->aliases.count, ==, 2);
    g_assert_cmpstr(settings->aliases.items[0].value, ==, "\\par Side effects:^^");
    g_assert_cmpstr(settings->aliases.items[1].name, ==, "bold{1}");
    g_assert_cmpstr(settings->output.directory, ==, sandbox_path(box, "out/html"));
}

static void the_syntax_is_doxygens(void) {
    g_autoptr(Sandbox) box = tangled_project();
    check_tangled(box, read_with(box, doxyfile_read, "Doxyfile"));
}

static void init_writes_the_same_settings(void) {
    g_autoptr(Sandbox) box = tangled_project();
    sandbox_run(box, "init");
    assert_status(box, 0);
    assert_has(box->out, "from Doxyfile");
    check_tangled(box, read_with(box, ini_read, "gantrydoc.ini"));
}

static void init_finds_paths_from_a_doxyfile_in_a_subfolder(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    write_empty_files(box, "include/a.h");
    sandbox_write(box, "site/api.cfg", "INPUT = ../include\n");
    sandbox_run(box, "init --doxyfile site/api.cfg");
    assert_status(box, 0);
    assert_has(sandbox_read(box, "gantrydoc.ini"), "\npaths = include\n");
    assert_has(sandbox_read(box, "gantrydoc.ini"), "\ndirectory = site/html\n");
}

static void the_keys_choose_the_files(void) {
    static const char *const cases[][3] = {
        /* The Doxyfile; then the headers and the pages that it comes to. */
        {"INPUT = s", "s/a.c|s/a.h|s/b.hpp|s/d.inc|s/k.cuh", "s/README.md"},
        {"INPUT = s\nFILE_PATTERNS =", "s/a.c|s/a.h|s/b.hpp|s/d.inc|s/k.cuh", "s/README.md"},
        {"INPUT = s/x, s/test\nFILE_PATTERNS = *.h,*.hpp", "s/test/t.h|s/x/c.h|s/x/old.h", ""},
        {"INPUT = s/x\nFILE_PATTERNS += *.def", "s/x/c.h|s/x/e.def|s/x/old.h", ""},
        {"INPUT = s s/a.py\nFILE_PATTERNS = *.py *.h", "s/a.h", ""},
        {"INPUT = s\nFILE_PATTERNS = a.*", "s/a.c|s/a.h", ""},
        {"INPUT = s\nFILE_PATTERNS = *.py *.txt\nEXTENSION_MAPPING = py=C .txt=Markdown", "s/a.py", "s/notes.txt"},
        {"INPUT = s\nFILE_PATTERNS = *.h *.inc\nEXTENSION_MAPPING = inc=Fortran", "s/a.h", ""},
        {"INPUT = s/a.h s/b.hpp s/x/c.h s/x\nEXCLUDE = s/a.h s/x", "s/b.hpp", ""},
        {"INPUT = s\nRECURSIVE = YES\nFILE_PATTERNS = *.h\nEXCLUDE_PATTERNS = */test/* ol*", "s/a.h|s/x/c.h", ""},
        {"INPUT = s/x\nEXCLUDE_PATTERNS = x* x/c.h", "s/x/c.h|s/x/old.h", ""},
        {"INPUT = s/x s/test\nEXCLUDE_PATTERNS = *tes?/*", "s/x/c.h|s/x/old.h", ""},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    write_empty_files(box, "s/a.h|s/a.c|s/a.py|s/b.hpp|s/d.inc|s/k.cuh|s/notes.txt|s/README.md|s/test/t.h|s/x/c.h|"
                           "s/x/e.def|s/x/old.h");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i][0]);
        const Settings *settings = read_doxyfile(box, cases[i][0]);
        g_assert_cmpstr(shown(box, &settings->input.headers), ==, cases[i][1]);
        g_assert_cmpstr(shown(box, &settings->input.pages), ==, cases[i][2]);
    }
    g_assert_cmpstr(read_doxyfile(box, "INPUT = s\nUSE_MDFILE_AS_MAINPAGE = README.md")->input.home, ==,
                    sandbox_path(box, "s/README.md"));
}

static void build(Sandbox *box, const char *doxyfile, int status) {
    sandbox_write(box, "Doxyfile", doxyfile);
    sandbox_run(box, "build --doxyfile Doxyfile");
    assert_status(box, status);
}

static void only_changed_keys_that_would_be_missed_are_noted(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.md", "# A\n");
    build(box, "GENERATE_RTF = no\nTAB_SIZE = 8\nHTML_HEADER = top.html\nHTML_FOOTER =\nPERL_PATH = /bin/perl\n", 0);
    g_assert_cmpstr(box->err, ==, "Doxyfile:3: note: HTML_HEADER has no effect: pages have one frame\n");
}

static void what_doxygen_passes_over_is_a_warning(void) {
    static const char *const cases[][2] = {
        {"nonsense here", "Doxyfile:2: warning: expected KEY = VALUE, so 'nonsense here'"},
        {"RECURSIV = YES", "Doxyfile:2: warning: Doxygen has no key RECURSIV, so it is passed over; did you mean"},
        {"PROJECT_NAME = \"open", "Doxyfile:2: warning: a quote is not closed"},
        {"RECURSIVE = ON", "RECURSIVE is YES or NO, not 'ON', so it stays NO"},
        {"PROJECT_NAME += more", "PROJECT_NAME is no list"},
        {"EXCLUDE = b \\\n# c \\\n d", "Doxyfile:2: warning: a comment ends this value"},
        {"INPUT += gone", "gone, which doesn't exist"},
        {"ALIASES = \"no sign\"", "the alias 'no sign' is not name=TEXT"},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.md", "# A\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        build(box, arena_printf(box->arena, "INPUT = a.md\n%s\n", cases[i][0]), 0);
        assert_has(box->err, cases[i][1]);
    }
}

static void a_doxyfile_that_cant_be_used_is_an_error(void) {
    static const char *const cases[][2] = {
        {"@INCLUDE = Doxyfile\n", "include itself?"},
        {"\n@INCLUDE = gone\n", "Doxyfile:2: can't find gone"},
        {"[project]\nname = x\n", "it is no Doxyfile"},
        {"INPUT = gone\n", "there are no headers"},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.md", "# A\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        build(box, cases[i][0], 2);
        assert_has(box->err, cases[i][1]);
    }
}

static void a_variable_that_names_itself_ends(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", "");
    g_setenv("LOOP", "$(LOOP)$(LOOP)", true);
    assert_has(read_doxyfile(box, "PROJECT_NAME = $(LOOP)")->project.name, "$(LOOP)");
}

static void comments_in_sources_and_banners_document(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "pot.h", "void stir(void);\n/*********\n * Lifts the lid.\n *********/\nvoid lift(void);\n");
    sandbox_write(box, "pot.c", "/** Stirs the pot. */\nvoid stir(void) {}\n");
    build(box, "JAVADOC_BANNER = YES\n", 0);
    g_assert_cmpstr(api_text(api_symbol(sandbox_json(box, "html/api.json"), "stir"), "brief"), ==, "Stirs the pot.");
    g_assert_cmpstr(api_text(api_symbol(sandbox_json(box, "html/api.json"), "lift"), "brief"), ==, "Lifts the lid.");
    build(box, "", 0);
    assert_lacks(sandbox_read(box, "html/api.json"), "Lifts");
}

static void the_keys_about_comments_hold(void) {
    static const struct {
        const char *doxyfile, *file, *text;
        bool has_text; /* with that Doxyfile; with an empty one it is the other way round */
    } cases[] = {
        {"INTERNAL_DOCS = YES", "api.json", "Secret", true},
        {"EXTRACT_STATIC = YES", "api.json", "Local", true},
        {"GENERATE_TODOLIST = NO", "api.json", "Unfinished", false},
        {"INHERIT_DOCS = NO", "Lid.html", "Opens", false},
        {"AUTOLINK_SUPPORT = NO", "Lid.html", ">Box::open()</a>", false},
        {"EXAMPLE_PATH = ex\nEXAMPLE_RECURSIVE = YES", "api.json", "Quoted", true},
        {"EXAMPLE_PATH = ex/deep/use.txt", "api.json", "Quoted", true},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "ex/deep/use.txt", "Quoted\n");
    sandbox_write(box, "a.cpp",
                  "/** A box.\n@todo Unfinished.\n\n@verbinclude use.txt\n*/\n"
                  "struct Box { /** Opens. */ virtual void open(); };\n"
                  "/** As in Box::open() too. */ struct Lid : Box { void open() override; };\n"
                  "/** @internal Secret. */ void hide();\n/** Local. */ static void help();\n");
    sandbox_write(box, "Doxyfile", "");
    sandbox_run(box, "build --doxyfile Doxyfile -o plain");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        build(box, cases[i].doxyfile, 0);
        const char *changed = sandbox_read(box, arena_printf(box->arena, "html/%s", cases[i].file));
        const char *plain = sandbox_read(box, arena_printf(box->arena, "plain/%s", cases[i].file));
        assert_has(cases[i].has_text ? changed : plain, cases[i].text);
        assert_lacks(cases[i].has_text ? plain : changed, cases[i].text);
    }
}

static void a_doxyfile_may_name_its_encoding(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", "");
    const Settings *settings = read_doxyfile(box, "DOXYFILE_ENCODING = ISO-8859-1\nPROJECT_NAME = Gr\xF6\xDF"
                                                  "e\n");
    g_assert_cmpstr(settings->project.name, ==, "Größe");
}

static void extra_files_are_copied_and_linked(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "art/the paper.pdf", "paper");
    sandbox_write(box, "art/plan.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    sandbox_write(box, "README.md", "# Guide\n\nRead [the paper](the%20paper.pdf).\n\n<img src=\"plan.svg\">\n");
    build(box, "HTML_EXTRA_FILES = \"art/the paper.pdf\" art/plan.svg\n", 0);
    g_assert_cmpstr(box->err, ==, "");
    g_assert_cmpstr(sandbox_read(box, "html/the paper.pdf"), ==, "paper");
    assert_has(sandbox_read(box, "html/index.html"), "href=\"the%20paper.pdf\"");
    assert_has(sandbox_read(box, "html/index.html"), "plan.svg\"");
}

static void config_adds_to_a_doxyfile(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.md", "# Apples\n");
    sandbox_write(box, "more/b.md", "# Beans\n");
    sandbox_write(box, "Doxyfile", "PROJECT_NAME = Old\nPROJECT_NUMBER = 7.1\n");
    sandbox_write(box, "more/more.ini", "[project]\nname = New\n[input]\npaths = b.md\n");
    sandbox_run(box, "build --doxyfile Doxyfile --config more/more.ini");
    assert_status(box, 0);
    g_assert_cmpstr(api_text(sandbox_json(box, "html/api.json"), "project"), ==, "New");
    const char *const parts[] = {"7.1", "Apples", "Beans", "\"more/b.md\""};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_has(sandbox_read(box, "html/api.json"), parts[i]);
}

#define ADD(test) g_test_add_func("/doxyfile/" #test, test)

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD(the_syntax_is_doxygens);
    ADD(init_writes_the_same_settings);
    ADD(init_finds_paths_from_a_doxyfile_in_a_subfolder);
    ADD(the_keys_choose_the_files);
    ADD(only_changed_keys_that_would_be_missed_are_noted);
    ADD(what_doxygen_passes_over_is_a_warning);
    ADD(a_doxyfile_that_cant_be_used_is_an_error);
    ADD(a_variable_that_names_itself_ends);
    ADD(the_keys_about_comments_hold);
    ADD(a_doxyfile_may_name_its_encoding);
    ADD(extra_files_are_copied_and_linked);
    ADD(config_adds_to_a_doxyfile);
    ADD(comments_in_sources_and_banners_document);
    return g_test_run();
}
