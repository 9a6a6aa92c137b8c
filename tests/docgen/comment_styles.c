/* Where the comments of kernel-doc and GTK-Doc land. comment_parser.c has their markup. */

#include "support/comments.h"

static void test_kernel_doc_describes_members(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(
        box, "radio.h",
        "/**\n * DOC: How it works\n *\n * Tune a &struct radio, then read &radio->dial.step.\n */\n"
        "/**\n * struct radio - A receiver\n * @dial: The knob.\n * @dial.step: In hertz.\n * @file: Its log.\n */\n"
        "struct radio {\nstruct { int step;\n/** @dial.turns: So far. */\nint turns; } dial;\nint file;\n"
        "/**\n * @date: Of the last use.\n *\n * In days.\n */\nint date;\n"
        "/* private: for the driver */\nint lock;\n/* public: */\nint band;\n};\n"
        "struct plain {\n/* private: */\nint kept;\n};\n"
        "/**\n * enum band - Wavelengths\n * @LONG: Slow.\n */\nenum band { LONG };\n"
        "/**\n * typedef scan_fn - Is called back\n * @page: Where.\n */\ntypedef void (*scan_fn)(int page);\n"
        "/**\n * define MOST - The limit\n */\n#define MOST 3\n/**\n * reset - Starts over\n */\nvoid reset(void);\n");
    Model *model = sandbox_model(box);
    const char *const briefs[][2] = {{"radio", "A receiver"},
                                     {"radio::dial", "The knob."},
                                     {"radio::dial::step", "In hertz."},
                                     {"radio::dial::turns", "So far."},
                                     {"radio::file", "Its log."},
                                     {"radio::date", "Of the last use."},
                                     {"LONG", "Slow."},
                                     {"scan_fn", "Is called back"},
                                     {"MOST", "The limit"},
                                     {"reset", "Starts over"}};
    for (size_t i = 0; i < G_N_ELEMENTS(briefs); i++)
        g_assert_cmpstr(brief_of(box, named(model, briefs[i][0])), ==, briefs[i][1]);
    g_assert_cmpstr(text_of(box, named(model, "radio::date")->doc->body), ==, "In days.");
    g_assert_cmpstr(named(model, "scan_fn")->doc->params.items[0].name, ==, "page");
    g_assert_cmpuint(model_find(model, "radio::lock")->count, ==, 0);
    g_assert_true(named(model, "radio::band") && named(model, "plain::kept"));
    g_assert_cmpstr(model->pages.items[0]->title, ==, "How it works");
    g_assert_cmpstr(links_of(box, model->pages.items[0]), ==,
                    "[struct radio>radio][radio->dial.step>radio::dial::step]");
    g_assert_cmpstr(findings(box, model), ==, "");
}

static void test_gtk_doc_describes_objects(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    sandbox_write(
        box, "lamp.h",
        "/**\n * SECTION:lamp\n * @short_description: Lights\n * @title: Lamps\n * @section_id:\n * @see_also: "
        "#MyLamp\n"
        " * @stability: Stable\n *\n * Watch #MyLamp::lit, #MyLamp:watts-used and #MyLamp.colour.\n */\n"
        "typedef struct _MyLamp MyLamp;\n/**\n * MyLamp:\n * @colour: Its hue.\n *\n * A lamp.\n */\n"
        "struct _MyLamp {\nint parent_instance;\nint colour;\n/*< private >*/\nint wire;\n};\n"
        "typedef enum { MY_ON,\n/*< private >*/\nMY_COUNT } MyState;\n"
        "static inline void my_lamp_class_init(void) {\n"
        "/**\n * MyLamp::lit:\n * @lamp: Which.\n *\n * When it glows.\n *\n * Returns: %TRUE to stop\n */\nint a;\n"
        "/**\n * MyLamp:watts-used: (type int)\n *\n * The power. See [method@My.Lamp.dim].\n */\n}\n"
        "void my_lamp_dim(MyLamp *lamp);\n/**\n * my_lamp_dim:\n *\n * Dims.\n */\n"
        "/**\n * MyState:\n *\n * On or off.\n */\n"
        "/**\n * MyBulb:\n * @name: Its make.\n *\n * Has a @name.\n */\nstruct MyBulb { int name; };\n"
        "/**\n * PROGRAM:lampctl\n * @short_description: Switches\n * @-h, --help: Helps\n *\n * At length.\n */\n");
    Model *model = sandbox_model(box);
    const Symbol *group = named(model, "lamp"), *type = named(model, "MyLamp");
    g_assert_cmpstr(group->title, ==, "Lamps");
    g_assert_cmpstr(brief_of(box, group), ==, "Lights");
    g_assert_true(type->groups.items[0] == group);
    g_assert_cmpstr(links_of(box, group), ==,
                    "[MyLamp::lit>MyLamp#MyLamp--lit][MyLamp:watts-used>MyLamp#MyLamp-watts-used]"
                    "[MyLamp.colour>MyLamp::colour][MyLamp>MyLamp]");
    g_assert_cmpstr(brief_of(box, type), ==, "A lamp.");
    g_assert_cmpstr(text_of(box, type->doc->closing), ==,
                    "The “lit” signal\n\nlamp: Which.\n\nWhen it glows.\n\nReturns: TRUE to stop\n\n"
                    "The “watts-used” property\n\nThe power. See My.Lamp.dim.\n\nAnnotations: (type int)");
    g_assert_cmpstr(links_of(box, type), ==, "[My.Lamp.dim>my_lamp_dim]");
    g_assert_cmpstr(brief_of(box, named(model, "my_lamp_dim")), ==, "Dims.");
    g_assert_cmpstr(brief_of(box, named(model, "MyState")), ==, "On or off.");
    g_assert_cmpstr(brief_of(box, named(model, "MyBulb::name")), ==, "Its make.");
    const char *const hidden[] = {"MyLamp::parent_instance", "MyLamp::wire", "MY_COUNT"};
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++)
        g_assert_cmpuint(model_find(model, hidden[i])->count, ==, 0);
    g_assert_cmpstr(text_of(box, named(model, "lampctl")->doc->body), ==, "-h, --help: Helps\n\nAt length.");
    g_assert_cmpstr(findings(box, model), ==, "");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/styles/kernel_doc_describes_members", test_kernel_doc_describes_members);
    g_test_add_func("/styles/gtk_doc_describes_objects", test_gtk_doc_describes_objects);
    return g_test_run();
}
