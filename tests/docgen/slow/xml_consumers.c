/* Doxygen's schemas, Breathe, Exhale and CMake accept gantrydoc-doxygen in Doxygen's place. */
#include "support/sandbox.h"

/* Starts a shell command in which `doxygen` is ours. */
#define AS_DOXYGEN "export PATH=\"$(dirname '" GANTRYDOC_PROGRAM "')/../libexec/gantrydoc:$PATH\" && "

/* A copy of a small C and CUDA project. NULL, and the test is skipped, if `probe` fails. */
static Sandbox *project_if(const char *probe, const char *reason) {
    g_autoptr(Sandbox) box = sandbox_new();
    if (sandbox_shell(box, "%s", probe) != 0) {
        g_test_skip(reason);
        return NULL;
    }
    sandbox_shell(box, "cp -r '%s'/tests/docgen/inputs/wave/* .", GANTRY_SOURCE_DIR);
    assert_status(box, 0);
    return g_steal_pointer(&box);
}

static Sandbox *project_with_doxygens_xml(void) {
    Sandbox *box = project_if("command -v doxygen && command -v xmllint", "Doxygen or xmllint is not installed");
    if (!box)
        return NULL;
    sandbox_shell(box, "(cat Doxyfile; echo XML_OUTPUT = theirs) | doxygen - && gantrydoc-doxygen");
    assert_status(box, 0);
    return box;
}

static void check_against_schemas(Sandbox *box, const char *folder) {
    sandbox_shell(box,
                  "xmllint --noout --schema theirs/index.xsd %s/index.xml && "
                  "find %s -name '*.xml' ! -name index.xml -exec xmllint --noout --schema theirs/compound.xsd {} +",
                  folder, folder);
    assert_status(box, 0);
    assert_has(box->err, "_8h.xml validates");
}

static void the_xml_is_valid(void) {
    g_autoptr(Sandbox) box = project_with_doxygens_xml();
    if (!box)
        return;
    check_against_schemas(box, "xml");
    sandbox_run(box, "build '%s/tests/site/inputs' '%s/tests/docgen/inputs/formats' --format xml -o varied",
                GANTRY_SOURCE_DIR, GANTRY_SOURCE_DIR);
    assert_status(box, 0);
    check_against_schemas(box, "varied/xml");
}

/* What differs: Doxygen reads the kernel as a function __launch_bounds__ and two variables, one `mix` has a macro in
 * its parameters, and `wave_version` is in our index once. */
static void the_ids_are_doxygens(void) {
    g_autoptr(Sandbox) box = project_with_doxygens_xml();
    if (!box)
        return;
    sandbox_shell(box, "grep -o 'refid=\"[^\"]*\"' xml/index.xml > ours && grep -vFf ours theirs/index.xml | "
                       "sed -n 's/.*refid.*<name>\\(.*\\)<.name>.*/\\1/p' | LC_ALL=C sort -u");
    g_assert_cmpstr(box->out, ==, "__launch_bounds__\ncount\nmix\nout\nwave_version\n");
}

static Sandbox *sphinx_project(const char *configuration, const char *index) {
    Sandbox *box = project_if("\"$(sed -n '1s/^#! *//p' \"$(command -v sphinx-build)\")\" -c 'import breathe, exhale'",
                              "Sphinx with Breathe and Exhale is not installed");
    if (!box)
        return NULL;
    sandbox_write(box, "docs/conf.py", configuration);
    sandbox_write(box, "docs/index.rst", index);
    sandbox_shell(box, AS_DOXYGEN "sphinx-build -q -W --keep-going docs site && "
                                  "find site -name '*.html' -exec sed 's/<[^>]*>//g' {} +");
    assert_status(box, 0);
    static const char *const parts[] = {
        "wave_filter *wave_filter_new(const wave_taps *taps, wave_edge edge)",
        "typedef void (*wave_listener)(int block, void *context)",
        "void wave::smooth(const T *in, T *out, int count)",
        "constexpr float wave::mix(float a, float b = 0.5f) noexcept",
        "The two arrays must not overlap.",
        "Oldest first.",
        "The library's version.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_has(box->out, parts[i]);
    assert_lacks(box->out, "embed:rst");
    return box;
}

static void breathe_builds_with_no_warning(void) {
    g_autoptr(Sandbox) box = sphinx_project("import subprocess\n"
                                            "subprocess.run(['doxygen'], cwd='..', check=True)\n"
                                            "extensions = ['breathe']\nsmartquotes = False\n"
                                            "breathe_projects = {'wave': '../xml'}\n"
                                            "breathe_default_project = 'wave'\n"
                                            "breathe_domain_by_extension = {'h': 'c'}\n",
                                            "Wave\n====\n\n"
                                            ".. doxygengroup:: filters\n   :members:\n\n"
                                            ".. doxygenfunction:: wave_version\n\n"
                                            ".. doxygenfunction:: wave::smooth\n\n"
                                            ".. doxygenfunction:: wave::mix(float, float) noexcept\n\n"
                                            ".. doxygenclass:: wave::Window\n   :members:\n   :private-members:\n\n"
                                            ".. doxygenclass:: wave::Window< bool, 1 >\n\n"
                                            ".. doxygenpage:: todo\n");
}

static void exhale_builds_with_no_warning(void) {
    g_autoptr(Sandbox) box =
        sphinx_project("extensions = ['breathe', 'exhale']\nsmartquotes = False\n"
                       "breathe_projects = {'wave': '_doxygen/xml'}\n"
                       "breathe_default_project = 'wave'\n"
                       "exhale_args = {'containmentFolder': './api', 'rootFileName': 'root.rst',\n"
                       "    'rootFileTitle': 'API', 'doxygenStripFromPath': '..', 'exhaleExecutesDoxygen': True,\n"
                       "    'exhaleDoxygenStdin': 'INPUT = ../include ../src'}\n",
                       "Wave\n====\n\n.. toctree::\n\n   api/root\n");
    if (box)
        assert_has(box->out, "#define WAVE_MOST_TAPS 16");
}

static void cmake_takes_it_for_doxygen(void) {
    g_autoptr(Sandbox) box = project_if("command -v cmake", "CMake is not installed");
    if (!box)
        return;
    sandbox_write(box, "CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.20)\nproject(Wave VERSION 2.7 LANGUAGES NONE)\n"
                  "find_package(Doxygen 1.9 REQUIRED)\nset(DOXYGEN_GENERATE_XML YES)\n"
                  "set(DOXYGEN_WARN_AS_ERROR YES)\nset(DOXYGEN_EXCLUDE_SYMBOLS wave::Source WAVE_SHARED WAVE_ARRAY)\n"
                  "doxygen_add_docs(docs include src)\n");
    sandbox_shell(box, "cmake -S . -B build -DDOXYGEN_EXECUTABLE=\"$(command -v gantrydoc-doxygen)\" && "
                       "cmake --build build --target docs");
    assert_status(box, 0);
    g_assert_cmpstr(box->err, ==, "");
    assert_has(sandbox_read(box, "build/html/index.html"), "2.7");
    assert_has(sandbox_read(box, "build/xml/index.xml"), "<name>smooth</name>");
    assert_lacks(sandbox_read(box, "build/xml/index.xml"), "wave::Source");
}

#define ADD(test) g_test_add_func("/xml_consumers/" #test, test)

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD(the_xml_is_valid);
    ADD(breathe_builds_with_no_warning);
    ADD(exhale_builds_with_no_warning);
    ADD(cmake_takes_it_for_doxygen);
    ADD(the_ids_are_doxygens);
    return g_test_run();
}
