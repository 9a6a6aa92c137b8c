/* gantrydoc-doxygen behaves as the programs that run Doxygen expect. */
#include "support/sandbox.h"

#include <string.h>

static int run(Sandbox *box, const char *settings) {
    sandbox_write(box, "settings", arena_printf(box->arena, "GENERATE_XML = YES\nGENERATE_HTML = NO\n%s", settings));
    return sandbox_shell(box, "gantrydoc-doxygen - < settings");
}

static void the_version_says_what_it_is(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_shell(box, "\"$(dirname '%s')/../libexec/gantrydoc/doxygen\" --version", GANTRYDOC_PROGRAM);
    assert_status(box, 0);
    g_assert_cmpstr(box->out, ==, "1.18.0 (gantrydoc " GANTRYDOC_VERSION ")\n");
}

static void the_template_changes_nothing_and_keeps_the_old_file(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "Doxyfile", "QUIET = YES\n");
    sandbox_write(box, "Doxyfile.bak", "older\n");
    sandbox_shell(box, "gantrydoc-doxygen -g >/dev/null && gantrydoc-doxygen -x && gantrydoc-doxygen -x Doxyfile.bak2");
    assert_status(box, 0);
    g_assert_true(g_regex_match_simple("^#.*\n#.*\nQUIET += YES\n$", box->out, 0, 0));
    g_assert_cmpstr(box->err, ==, "");
    g_assert_cmpstr(sandbox_read(box, "Doxyfile.bak"), ==, "older\n");
    sandbox_shell(box, "gantrydoc-doxygen -s -g - | grep -c '^#'");
    g_assert_cmpstr(box->out, ==, "1\n");
}

static void misuse_gives_status_1(void) {
    static const char *const cases[][2] = {
        {"", "there is no Doxyfile here"}, {"gone", "gone"}, {"-w html", "there is no option -w"}, {"a b", "give one"}};
    g_autoptr(Sandbox) box = sandbox_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        sandbox_shell(box, "gantrydoc-doxygen %s", cases[i][0]);
        assert_status(box, 1);
        assert_has(box->err, cases[i][1]);
    }
}

static void missing_inputs_are_a_warning(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "not_asked_for.h", "void f(void);\n");
    run(box, "INPUT = gone\nEXAMPLE_PATH = examples\nNO_SUCH_KEY = 1");
    assert_status(box, 0);
    assert_has(box->err, "gone, which doesn't exist");
    assert_lacks(sandbox_read(box, "xml/index.xml"), "<compound");
}

static void each_output_has_its_folder(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.hpp", "/** A. */ class A { int hidden; public: /** F. */ void f(); };\n");
    sandbox_write(box, "a.cpp", "static int local;\n");
    run(box,
        "OUTPUT_DIRECTORY = out/deep\nGENERATE_HTML = YES\nHTML_OUTPUT = site\nXML_OUTPUT = x\nGENERATE_MAN = YES\n"
        "MAN_OUTPUT = m\nQUIET = YES");
    assert_status(box, 0);
    g_assert_cmpstr(box->out, ==, "");
    assert_has(sandbox_read(box, "out/deep/x/classA.xml"), "hidden");
    assert_has(sandbox_read(box, "out/deep/x/a_8cpp.xml"), "<name>local</name>");
    assert_lacks(sandbox_read(box, "out/deep/site/api.json"), "A::hidden");
    g_assert_nonnull(sandbox_read(box, "out/deep/site/A.html"));
    g_assert_nonnull(sandbox_read(box, "out/deep/m/man3/A.3"));
    run(box, "GENERATE_TAGFILE = a.tag");
    assert_has(sandbox_read(box, "a.tag"), "<anchorfile>classA.html</anchorfile>");
}

static void doxygens_files_are_replaced_and_no_others(void) {
    static const char old[] = "<doxygen xsi:noNamespaceSchemaLocation=\"compound.xsd\">old</doxygen>";
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", "/** A. */ struct a {};\n");
    sandbox_write(box, "xml/structa.xml", old);
    sandbox_write(box, "xml/structgone.xml", old);
    sandbox_write(box, "xml/mine.xml", "<mine/>");
    run(box, "");
    assert_status(box, 0);
    assert_has(sandbox_read(box, "xml/structa.xml"), "<compoundname>a<");
    g_assert_null(sandbox_read(box, "xml/structgone.xml"));
    g_assert_cmpstr(sandbox_read(box, "xml/mine.xml"), ==, "<mine/>");

    sandbox_write(box, "other/index.xml", "<mine/>");
    run(box, "XML_OUTPUT = other");
    assert_status(box, 1);
    g_assert_cmpstr(sandbox_read(box, "other/index.xml"), ==, "<mine/>");
}

static const char flawed[] = "/** @file */\n"
                             "/** Has @nonsense. */ void unknown(void);\n"
                             "void bare(void);\n"
                             "/** Partly.\n@param a A. */ void partly(int a, int b);\n"
                             "/** Silent. */ int silent(int c);\n"
                             "/** E. */ enum e { VALUE };\n";

static void the_keys_choose_the_warnings(void) {
    static const struct {
        const char *settings, *text;
        bool is_given; /* with those settings; without them it is the other way round */
    } cases[] = {
        {"WARN_IF_DOC_ERROR = NO", "nonsense", false},
        {"WARN_IF_UNDOCUMENTED = NO", "a.h:3: warning: the function 'bare' has no comment", false},
        {"EXTRACT_ALL = YES", "'bare'", false},
        {"WARN_IF_INCOMPLETE_DOC = NO", "'b' of 'partly'", false},
        {"WARN_NO_PARAMDOC = YES", "'c' of 'silent'", true},
        {"WARN_NO_PARAMDOC = YES", "the result of 'silent'", true},
        {"WARN_IF_UNDOC_ENUM_VAL = YES", "'VALUE'", true},
        {"WARN_FORMAT = \"$file($line) $text\"", "a.h(3) warning: the", true},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", flawed);
    run(box, "");
    assert_status(box, 0);
    const char *usual = box->err;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        run(box, cases[i].settings);
        assert_has(cases[i].is_given ? box->err : usual, cases[i].text);
        assert_lacks(cases[i].is_given ? usual : box->err, cases[i].text);
    }
}

static void warn_as_error_fails_on_doxygens_warnings_only(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "a.h", flawed);
    run(box, "WARN_AS_ERROR = FAIL_ON_WARNINGS\nWARN_LOGFILE = log/warnings");
    assert_status(box, 1);
    assert_has(sandbox_read(box, "log/warnings"), "a.h:3: error: ");
    assert_lacks(box->err, "a.h:3");
    g_assert_nonnull(sandbox_read(box, "xml/index.xml"));

    sandbox_write(box, "a.h",
                  "#include <gone.h>\nvoid in_an_undocumented_file(void);\n/** F. */ API gone_t f(gone_t);\n");
    sandbox_write(box, "c.hpp",
                  "/** @file */\n#ifdef UNSET\nvoid unseen();\n#endif\n"
                  "/** G.\n@tparam U Gone. */ template <class T> void g(int a /**< A. */, int b);\n");
    sandbox_write(box, "b.md", "# B\n\nSee [the other site](../other/index.html).\n");
    run(box, "WARN_AS_ERROR = YES\nWARN_LOGFILE = log/warnings");
    assert_status(box, 0);
    g_assert_cmpstr(sandbox_read(box, "log/warnings"), ==, "");
    g_assert_cmpstr(box->err, ==, "");
    assert_has(box->out, "gone.h");
    assert_has(sandbox_read(box, "xml/a_8h.xml"), "<definition>gone_t f</definition>");
    assert_has(sandbox_read(box, "xml/md_b.xml"), "<ulink url=\"../other/index.html\">");
}

#define ADD(test) g_test_add_func("/doxygen_command/" #test, test)

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD(the_version_says_what_it_is);
    ADD(the_template_changes_nothing_and_keeps_the_old_file);
    ADD(misuse_gives_status_1);
    ADD(missing_inputs_are_a_warning);
    ADD(each_output_has_its_folder);
    ADD(doxygens_files_are_replaced_and_no_others);
    ADD(the_keys_choose_the_warnings);
    ADD(warn_as_error_fails_on_doxygens_warnings_only);
    return g_test_run();
}
