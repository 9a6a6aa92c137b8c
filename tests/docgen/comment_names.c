/* The names that links and @copydoc take, and the anchors that they lead to. */

#include "support/comments.h"

#include <string.h>

/* Each member's brief says what it is, and each name is copied in turn. */
static void test_any_name_can_be_copied_and_linked(void) {
    static const char *const names[][2] = {
        {"S::operator bool", "bool"},
        {"S::operator const char*() const", "text"},
        {"S::operator n::Unit()", "unit"},
        {"S::operator()", "call"},
        {"S::operator()(int, int)", "call2"},
        {"S::operator[](int) const", "index const"},
        {"S::operator [](int)", "index"},
        {"S::operator<", "less"},
        {"S::operator<<(int)", "shift"},
        {"S::operator->", "arrow"},
        {"S::operator new[]", "news"},
        {"S::operator==(S const&)", "equal"},
        {"S::operator,(int)", "comma"},
        {"operator\"\"_kg", "literal"},
        {"S::get() &&", "rvalue"},
        {"S::get() const &", "lvalue"},
        {"S::set(long long)", "longer"},
        {"S::set(long value)", "long"},
        {"S::set(Unit)", "set unit"},
        {"S::set(const char *,\n/// int)", "wrapped"},
        {"S::~S", "destructor"},
        {"S::S(int)", "constructor"},
        {"S#size", "size"},
        {"S.size", "size"},
        {"instance.size", "size"},
        {"S.inner.depth", "depth"},
        {"Oven<1>::heat()", "small"},
        {"Oven< 2 >::heat", "large"},
        {"Oven<2>", "two"},
        {"Oven<N>::heat", "any"},
        {"Box<T*>::open", "pointer"},
        {"Box<Box<int> >", "nested"},
        {"größe", "unicode"},
    };
    g_autoptr(Sandbox) box = sandbox_new();
    g_autoptr(GString) header = g_string_new(
        "namespace n { struct Unit {}; }\nstruct S {\n/** constructor */ S(int);\n/** default */ S();\n/** destructor "
        "*/ ~S();\n"
        "/** text */ operator const char *() const;\n/** bool */ explicit operator bool() const;\n/** unit */ operator "
        "n::Unit();\n"
        "/** call */ void operator()();\n/** call2 */ void operator()(int, int);\n/** index */ int operator[](int);\n"
        "/** index const */ int operator[](int) const;\n/** less */ bool operator<(int);\n/** shift */ S "
        "operator<<(int);\n"
        "/** arrow */ S *operator->();\n/** news */ void *operator new[](unsigned long);\n/** int */ bool "
        "operator==(int);\n"
        "/** equal */ bool operator==(const S &other);\n/** comma */ S operator,(int);\n/** lvalue */ int get() const "
        "&;\n"
        "/** rvalue */ int get() &&;\n/** long */ void set(long);\n/** longer */ void set(long long);\n"
        "/** set unit */ void set(n::Unit);\n/** wrapped */ void set(const char *, int);\n/** size */ int size;\n"
        "struct { /** depth */ int depth; } inner;\n};\nextern S instance;\n/** literal */ S operator\"\"_kg(long "
        "double);\n"
        "template <int N> struct Oven { /** any */ void heat(); };\ntemplate <> struct Oven<1> { /** small */ void "
        "heat(); };\n"
        "/** two */ template <> struct Oven<2> { /** large */ void heat(); };\ntemplate <class T> struct Box;\n"
        "template <class T> struct Box<T *> { /** pointer */ void open(); };\n/** nested */ template <> struct "
        "Box<Box<int>> {};\n"
        "/** unicode */ int größe;\n");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_printf(header, "/// @copydoc %s\nint copy%zu;\n/// @ref %s \"it\".\nint link%zu;\n",
                               names[i][0], i, names[i][0], i);
    Model *model = model_of(box, header->str);
    g_assert_cmpstr(findings(box, model), ==, "");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Symbol *link = named(model, arena_printf(box->arena, "link%zu", i));
        g_assert_cmpstr(brief_of(box, named(model, arena_printf(box->arena, "copy%zu", i))), ==, names[i][1]);
        g_assert_cmpstr(brief_of(box, link), ==, "it.");
        g_assert_cmpstr(brief_of(box, link->doc->brief->first->symbol), ==, names[i][1]);
    }
}

static void test_guesses_take_members_and_leave_plain_words(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.hpp\npages = guide.md\n");
    sandbox_write(box, "guide.md", "In `geo`, `vector<int>` and `geo::vector<int>`; box.width, MyBox.other, a.hpp.\n");
    Model *model = model_of(box, "namespace geo { template <class T> struct vector {}; }\n"
                                 "struct box { int width; };\nstruct MyBox {};\n");
    g_assert_cmpstr(links_of(box, named(model, "guide")), ==,
                    "[geo::vector<int>>geo::vector][box.width>box::width][MyBox>MyBox][a.hpp>a.hpp]");
}

static void test_headings_have_githubs_anchors_and_their_earlier_ones(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(box, "gantrydoc.ini", "[input]\npaths = a.hpp\npages = guide.md\n");
    sandbox_write(box, "guide.md",
                  "# G\n\n## Été\n\n## Сборка\n\n## 🔧 Set up\n\n## It’s a — b\n\n## Été\n\n"
                  "[a](#été) [b](#сборка) [c](#-set-up) [d](#its-a--b) [e](#été-1) [f](#Été-1) [g](#🔧-set-up)\n");
    Model *model = model_of(box, "int a;\n");
    g_assert_cmpstr(links_of(box, named(model, "guide")), ==,
                    "[a>guide#été][b>guide#сборка][c>guide#-set-up][d>guide#its-a--b][e>guide#été-1][f>guide#été-1]"
                    "[g>guide#-set-up]");
    sandbox_run(box, "build -o site --strict");
    assert_has(sandbox_read(box, "site/manual/guide.html"), "id=\"Été-1\"");
}

static void test_override_takes_what_its_comment_lacks(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    Model *model =
        model_of(box, "class A {\n/// Hums.\n/// @param pitch How high.\nvirtual void hum(int pitch);\npublic:\n"
                      "/// Runs. Far.\n/// @param n Steps.\n/// @param m Rests.\n/// @return Metres.\n"
                      "virtual int run(int n, int m); };\n"
                      "struct B : A {\n/// Jogs.\n/// @param m Own.\nint run(int steps, int m) override;\n"
                      "void hum(int note) override; };\n"
                      "struct C : A {\n/// @inheritDoc\n/// Fast.\nint run(int n, int m) override; };\n");
    const Doc *doc = named(model, "B::run")->doc;
    g_assert_cmpstr(text_of(box, doc->brief), ==, "Jogs.");
    g_assert_null(doc->body);
    g_assert_cmpstr(doc->params.items[0].name, ==, "steps");
    g_assert_cmpstr(text_of(box, doc->params.items[0].text), ==, "Steps.");
    g_assert_cmpstr(text_of(box, doc->params.items[1].text), ==, "Own.");
    g_assert_cmpstr(text_of(box, doc->returns), ==, "Metres.");
    g_assert_cmpstr(brief_of(box, named(model, "B::hum")), ==, "Hums.");
    g_assert_cmpstr(named(model, "B::hum")->doc->params.items[0].name, ==, "note");
    g_assert_cmpstr(text_of(box, named(model, "C::run")->doc->body), ==, "Far.\n\nFast.");
}

static void count_node(DocNode *node, void *count) {
    *(size_t *)count += node != NULL;
}

static void test_cycles_of_copies_stay_small(void) {
    enum { COUNT = 300 };
    g_autoptr(Sandbox) box = sandbox_new();
    g_autoptr(GString) header = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(header, "/** X. @copydoc f%d\n@copydoc f%d */ int f%d();\n", (i + 1) % COUNT,
                               (i + 2) % COUNT, i);
    Model *model = model_of(box, header->str);
    size_t nodes = 0;
    for (size_t i = 0; i < model->symbols.count; i++)
        doc_walk(model->symbols.items[i]->doc, count_node, &nodes);
    g_assert_cmpuint(nodes, <, 10 * COUNT);
    g_assert_cmpstr(text_of(box, named(model, "f0")->doc->body), ==, "@copydoc f1\n\n@copydoc f2");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/names/any_name_can_be_copied_and_linked", test_any_name_can_be_copied_and_linked);
    g_test_add_func("/names/guesses_take_members_and_leave_plain_words",
                    test_guesses_take_members_and_leave_plain_words);
    g_test_add_func("/names/headings_have_githubs_anchors_and_their_earlier_ones",
                    test_headings_have_githubs_anchors_and_their_earlier_ones);
    g_test_add_func("/names/override_takes_what_its_comment_lacks", test_override_takes_what_its_comment_lacks);
    g_test_add_func("/names/cycles_of_copies_stay_small", test_cycles_of_copies_stay_small);
    return g_test_run();
}
