/* The XML has the form that its consumers need. slow/xml_consumers.c runs them, and checks it against the schemas. */
#include "support/sandbox.h"

#include <string.h>

static Sandbox *wave;

/* Without its line ends. */
static const char *xml_of(Sandbox *box, const char *id) {
    const char *text = sandbox_read(box, arena_printf(box->arena, "xml/%s.xml", id));
    g_assert_nonnull(text);
    GString *joined = g_string_new(text);
    g_string_replace(joined, "\n", "", 0);
    return arena_take(box->arena, g_string_free(joined, false));
}

static Sandbox *xml_for(const char *header, const char *settings) {
    Sandbox *box = sandbox_new();
    sandbox_write(box, "a.hpp", header);
    sandbox_write(box, "Doxyfile", arena_printf(box->arena, "GENERATE_XML = YES\nGENERATE_HTML = NO\n%s\n", settings));
    sandbox_shell(box, "gantrydoc-doxygen");
    assert_status(box, 0);
    return box;
}

static void nothing_that_breaks_sphinx_is_in_a_declaration(void) {
    const char *space = xml_of(wave, "namespacewave");
    assert_has(space, "<type>void</type><definition>void wave::smooth</definition>"
                      "<argsstring>(const T *in, T *out, int count)</argsstring>");
    assert_has(space, "<type>constexpr float</type>");
    assert_has(space, "<argsstring>(float a, float b=0.5f) noexcept</argsstring>");
    assert_has(space, "<argsstring>(missing::span&lt; float &gt; samples)</argsstring>");
    assert_has(space, "<title>CUDA</title><para><computeroutput>__global__</computeroutput>");
    assert_lacks(space, "WAVE_");
    assert_lacks(space, "__restrict__");
    assert_lacks(space, "__launch_bounds__");
    assert_lacks(xml_of(wave, "group__filters"), "WAVE_API");
}

static void c_types_are_as_doxygens_users_ask_for_them(void) {
    const char *group = xml_of(wave, "group__filters");
    assert_has(group, "<type>struct wave_filter</type><definition>typedef struct wave_filter wave_filter<");
    assert_has(group, "<type>void(*</type>");
    assert_has(group, "<argsstring>)(int block, void *context)</argsstring>");
    assert_has(group, "<name>WAVE_WRAP</name><initializer>= 4</initializer>");
    assert_has(group, "<innerclass refid=\"structwave__taps\" prot=\"public\">wave_taps</innerclass>");
    assert_has(xml_of(wave, "structwave__taps"), "<argsstring>[WAVE_MOST_TAPS]</argsstring>");
    assert_lacks(xml_of(wave, "structwave__taps"), "wave_filter_new");

    g_autoptr(Sandbox) box = xml_for("/** A. */ typedef struct grid_s { int n; } grid;", "");
    assert_has(xml_of(box, "a_8hpp"), "<definition>typedef struct grid_s grid</definition>");
    assert_has(xml_of(box, "structgrid__s"), "<compoundname>grid_s</compoundname>");
    sandbox_shell(box, "echo TYPEDEF_HIDES_STRUCT = YES >> Doxyfile && gantrydoc-doxygen");
    assert_has(xml_of(box, "structgrid"), "<compoundname>grid</compoundname>");
    assert_lacks(xml_of(box, "a_8hpp"), "kind=\"typedef\"");

    g_autoptr(Sandbox) unnamed = xml_for("/** A. */ using bits = union { int n; };", "");
    assert_has(xml_of(unnamed, "a_8hpp"), "<type>union{int ");
}

static void unnamed_structs_keep_their_members_apart(void) {
    g_autoptr(Sandbox) box = xml_for("/** A. */ struct A { struct { int x; } at; };\n"
                                     "/** B. */ struct B { struct { int n; } in; union { int n; } out; };",
                                     "");
    assert_has(xml_of(box, "structA"), "<definition>int A::x</definition>");
    assert_has(xml_of(box, "structA"), "<type>struct @at</type>");
    assert_lacks(xml_of(box, "structB"), "<name>n</name>");
    assert_has(xml_of(box, "unionB_1_1_0dout"), "<qualifiedname>B::@out::n</qualifiedname>");
}

static void a_grouped_function_is_whole_in_its_file_too(void) {
    const char *file = xml_of(wave, "filter_8h");
    assert_has(file, "<memberdef kind=\"function\" id=\"group__filters_1ga");
    assert_has(file, "<parametername direction=\"in\">taps</parametername>");
    assert_has(file, "<xrefsect id=\"todo_1_todo000001\"><xreftitle>Todo</xreftitle>");
    assert_has(xml_of(wave, "todo"), "<anchor id=\"todo_1_todo000001\"/>");
    assert_has(xml_of(wave, "deprecated"), "Filters will free themselves.");
}

static void a_function_with_its_comment_in_a_source_is_the_headers(void) {
    const char *index = xml_of(wave, "index");
    assert_has(strstr(index, "<name>filter.h</name>"), "kind=\"function\"><name>wave_version</name>");
    assert_lacks(strstr(index, "<name>version.c</name>"), "<name>wave_version</name>");
    assert_has(xml_of(wave, "filter_8h"), "<para>The library's version.</para>");
    assert_has(xml_of(wave, "version_8c"), "<name>wave_version</name>");
}

static void classes_have_all_their_members(void) {
    const char *class = xml_of(wave, "classwave_1_1Window");
    assert_has(class,
               "<basecompoundref refid=\"structwave_1_1Source\" prot=\"public\" virt=\"non-virtual\">wave::Source<");
    assert_has(class, "<sectiondef kind=\"user-defined\"><header>Reading</header>");
    assert_has(class, "<sectiondef kind=\"private-attrib\">");
    assert_has(class, "<memberdef kind=\"friend\"");
    assert_has(class, "<argsstring>(int place) const override</argsstring>");
    assert_has(class, "The sample at a place.");
    assert_has(xml_of(wave, "classwave_1_1Window_3_01bool_00_011_01_4"),
               ">wave::Window&lt; bool, 1 &gt;</compoundname>");
}

static void restructured_text_is_passed_on_once(void) {
    const char *space = sandbox_read(wave, "xml/namespacewave.xml");
    assert_has(space, "<verbatim>embed:rst:leading-asterisk\n");
    assert_has(space, ".. warning:: The two arrays must not overlap.\n*\n* ");
    assert_has(space, "* One thread takes one sample.");
    assert_lacks(strstr(space, "must not overlap") + 1, "must not overlap");
}

static void predefined_macros_apply_to_the_text(void) {
    g_autoptr(Sandbox) box = xml_for("/** A. */ struct A { /** F. */ SHARED REAL f(PAIR(int, x) p = LIMIT); };",
                                     "MACRO_EXPANSION = YES\nEXPAND_ONLY_PREDEF = YES\n"
                                     "PREDEFINED = SHARED=static REAL=double \"PAIR(a,b)=pair<a,b##_t>\"");
    assert_has(xml_of(box, "structA"), "<definition>static double A::f</definition>"
                                       "<argsstring>(pair&lt; int, x_t &gt; p=LIMIT)</argsstring>");
}

static void macros_that_name_each_other_end(void) {
    g_autoptr(Sandbox) box =
        xml_for("/** F. */ void f(int n = A);", "MACRO_EXPANSION = YES\nPREDEFINED = A=B+B B=C+C C=A+A");
    assert_has(xml_of(box, "a_8hpp"), "(int n=A+A+A+A+A+A+A+A)");
}

static void text_stays_text(void) {
    g_autoptr(Sandbox) box = xml_for("/** Has `</para>` & \x01 in it. */ void f(const char *s = \"<&>\");", "");
    assert_has(xml_of(box, "a_8hpp"), "<computeroutput>&lt;/para&gt;</computeroutput> &amp;");
    assert_has(xml_of(box, "a_8hpp"), "<defval>&quot;&lt;&amp;&gt;&quot;</defval>");
    assert_lacks(xml_of(box, "a_8hpp"), "\x01");
}

static void xmlonly_passes_unless_it_is_broken(void) {
    g_autoptr(Sandbox) box =
        xml_for("/** A.\n\n@xmlonly<div>@endxmlonly\nInside.\n@xmlonly</div>@endxmlonly */ struct A {};\n"
                "/** B.\n\n@xmlonly<div>@endxmlonly */ struct B {};\n",
                "");
    g_assert_true(g_regex_match_simple("<para><div>\\s*Inside.\\s*</div></para>", xml_of(box, "structA"), 0, 0));
    assert_lacks(xml_of(box, "structB"), "<div>");
    assert_has(box->err, "the @xmlonly text in B is not well-formed");
}

static void markup_and_code_stay_within_their_sentence(void) {
    g_autoptr(Sandbox) box =
        xml_for("/** @brief Gives @cpp 42 @ce @xmlonly<dim>@endxmlonly always @xmlonly</dim>@endxmlonly\n"
                "@param x One.\n- two */ int f(int x);",
                "ALIASES = cpp=@code{.cpp} ce=@endcode");
    assert_has(xml_of(box, "a_8hpp"), "<para>Gives <computeroutput>42</computeroutput> <dim> always </dim></para>");
    assert_has(xml_of(box, "a_8hpp"), "<parameterdescription><para>One.<itemizedlist>");
}

static void pages_have_doxygens_names(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "docs/first_steps.md", "# First steps\n\nSee @ref deeper.\n\n## Deeper {#deeper}\n\nText.\n");
    sandbox_write(box, "docs/b.md", "# Labelled {#my_page}\n\n![A plan](plan.svg)\n");
    sandbox_write(box, "docs/plan.svg", "<svg/>");
    sandbox_write(box, "docs/README.md", "About the folder.\n");
    sandbox_write(box, "Doxyfile", "INPUT = docs\n");
    sandbox_run(box, "build --doxyfile Doxyfile --format xml -o .");
    assert_status(box, 0);
    const char *page = xml_of(box, "md_docs_2first__steps");
    assert_has(page, "<ref refid=\"md_docs_2first__steps_1deeper\" kindref=\"member\">Deeper</ref>");
    assert_has(page, "<sect1 id=\"md_docs_2first__steps_1deeper\"><title>Deeper</title><para>Text.</para></sect1>");
    assert_has(xml_of(box, "my_page"), "<image type=\"html\" name=\"plan.svg\"");
    g_assert_cmpstr(sandbox_read(box, "xml/plan.svg"), ==, "<svg/>");
    assert_has(xml_of(box, "dir_49e56c817e5e54854c35e136979f97ca"), "About the folder.");
}

#define ADD(test) g_test_add_func("/xml/" #test, test)

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(Sandbox) box = wave = sandbox_new();
    sandbox_shell(box, "cp -r '%s'/tests/docgen/inputs/wave/* . && gantrydoc-doxygen", GANTRY_SOURCE_DIR);
    assert_status(box, 0);
    ADD(nothing_that_breaks_sphinx_is_in_a_declaration);
    ADD(c_types_are_as_doxygens_users_ask_for_them);
    ADD(unnamed_structs_keep_their_members_apart);
    ADD(a_grouped_function_is_whole_in_its_file_too);
    ADD(a_function_with_its_comment_in_a_source_is_the_headers);
    ADD(classes_have_all_their_members);
    ADD(restructured_text_is_passed_on_once);
    ADD(predefined_macros_apply_to_the_text);
    ADD(macros_that_name_each_other_end);
    ADD(text_stays_text);
    ADD(xmlonly_passes_unless_it_is_broken);
    ADD(markup_and_code_stay_within_their_sentence);
    ADD(pages_have_doxygens_names);
    return g_test_run();
}
