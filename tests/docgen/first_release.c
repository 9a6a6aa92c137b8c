/* What the first release wrote still opens, and all that it gave is still there. inputs/first-release has a small
 * project with that release's own api.json and receipts, which are never to be written again. */
#include "support/sandbox.h"

#include <string.h>

static Sandbox *sandbox;
static const json_t *then, *now;

static const json_t *symbol_with_id(const json_t *api, const char *id) {
    const json_t *symbols = json_object_get(api, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (strcmp(api_text(json_array_get(symbols, i), "id"), id) == 0)
            return json_array_get(symbols, i);
    g_error("the id %s is gone", id);
}

/* An object may have gained keys. */
static void assert_kept(const char *where, json_t *old, const json_t *new) {
    const char *key;
    json_t *value;
    if (json_is_object(old)) {
        json_object_foreach(old, key, value)
            assert_kept(arena_printf(sandbox->arena, "%s.%s", where, key), value, json_object_get(new, key));
    } else if (json_is_array(old) && json_array_size(old) == json_array_size(new)) {
        for (size_t i = 0; i < json_array_size(old); i++)
            assert_kept(where, json_array_get(old, i), json_array_get(new, i));
    } else if (!json_equal(old, new)) {
        g_error("%s has changed", where);
    }
}

static void test_ids_addresses_and_keys_are_kept(void) {
    const json_t *symbols = json_object_get(then, "symbols");
    g_assert_cmpuint(json_array_size(symbols), >, 30);
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        json_t *old = json_array_get(symbols, i);
        assert_kept(api_text(old, "id"), old, symbol_with_id(now, api_text(old, "id")));
        g_auto(GStrv) url = g_strsplit(api_text(old, "url"), "#", 2);
        const char *page = sandbox_read(sandbox, arena_printf(sandbox->arena, "site/%s", url[0]));
        assert_has(page, url[1] ? arena_printf(sandbox->arena, "id=\"%s\"", url[1]) : "<main");
    }
}

/* The line has an HTML page's path, and then its anchors. */
static void assert_anchors(const char *line, const char *folder, const char *extension) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    int length = (int)(strlen(words[0]) - strlen("html"));
    const char *path = arena_printf(sandbox->arena, "%s/%.*s%s", folder, length, words[0], extension);
    const char *page = sandbox_read(sandbox, path);
    if (!page)
        g_error("%s is gone", path);
    for (char **anchor = words + 1; *anchor; anchor++)
        if (!strstr(page, arena_printf(sandbox->arena, "id=\"%s\"", *anchor)))
            g_error("%s#%s is gone", path, *anchor);
}

/* addresses.txt has what the release wrote for the headers beside it, but for the anchors
 * under which it listed a destructor as returning its class. */
static void test_pages_and_the_anchors_of_headings_are_kept(void) {
    sandbox_shell(sandbox, "cd anchors && gantrydoc build . -o ../anchors-site --format html,json,markdown");
    assert_status(sandbox, 0);
    symbol_with_id(sandbox_json(sandbox, "anchors-site/api.json"), "pond.Frog.Tadpole");
    g_auto(GStrv) lines = g_strsplit(sandbox_read(sandbox, "anchors/addresses.txt"), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 30);
    for (char **line = lines; **line; line++) {
        assert_anchors(*line, "anchors-site", "html");
        if (!g_str_has_prefix(*line, "help."))
            assert_anchors(*line, "anchors-site/markdown", "md");
    }
}

/* The release took GTK-Doc's private fields for public ones. */
static void test_a_setting_brings_back_private_fields(void) {
    sandbox_write(sandbox, "lamp.h",
                  "typedef struct _MyLamp MyLamp;\n/**\n * MyLamp:\n *\n * A lamp.\n */\n"
                  "struct _MyLamp {\nint parent_instance;\n/*< private >*/\nint wire;\n};\n");
    sandbox_run(sandbox, "build lamp.h -o lamp --format json");
    g_assert_null(api_symbol(sandbox_json(sandbox, "lamp/api.json"), "MyLamp::parent_instance"));
    sandbox_run(sandbox, "build lamp.h -o lamp --format json --set input.private=true");
    symbol_with_id(sandbox_json(sandbox, "lamp/api.json"), "MyLamp.parent_instance");
    symbol_with_id(sandbox_json(sandbox, "lamp/api.json"), "MyLamp.wire");
}

static void test_its_api_json_compares_equal(void) {
    sandbox_run(sandbox, "diff api.json site/api.json");
    assert_status(sandbox, 0);
    assert_has(sandbox->out, "0 removed, 0 changed, 0 deprecated, 0 added");
}

static void test_the_manual_keeps_its_chapters_and_sections(void) {
    sandbox_write(sandbox, "empty.h", "int nothing;\n");
    sandbox_run(sandbox, "build empty.h -o manual-site --format html --set input.pages='%s/site/pages'",
                GANTRY_SOURCE_DIR);
    assert_status(sandbox, 0);
    g_auto(GStrv) lines = g_strsplit(sandbox_read(sandbox, "manual.txt"), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 20);
    for (char **line = lines; **line; line++)
        assert_anchors(*line, "manual-site", "html");
}

static void test_its_receipts_still_label_examples(void) {
    const json_t *examples = json_object_get(api_symbol(now, "POND_LITRES"), "examples");
    g_assert_cmpstr(api_text(json_array_get(examples, 0), "result"), ==, "passed_on_host");
}

/* ---- What was added ---- */

static void test_comments_keep_their_markup(void) {
    const json_t *function = api_symbol(now, "pond_pump_new");
    g_assert_cmpstr(api_text(json_array_get(json_object_get(function, "params"), 0), "direction"), ==, "out");
    const json_t *aside = json_array_get(json_object_get(json_object_get(function, "markup"), "description"), 0);
    g_assert_cmpstr(api_text(aside, "kind"), ==, "aside");
    g_assert_cmpstr(api_text(aside, "title"), ==, "Thread safety");
    g_autofree char *guide = json_dumps(json_object_get(symbol_with_id(now, "page:guide"), "markup"), 0);
    assert_has(guide, "{\"kind\": \"link\", \"id\": \"pond_pump_new\"");
    g_assert_null(json_object_get(api_symbol(now, "pond_drain"), "markup"));
}

static void assert_described(const json_t *schema, const json_t *rule, json_t *value, const char *name) {
    if (!rule)
        g_error("the schema doesn't describe '%s'", name);
    if (json_object_get(rule, "oneOf"))
        rule = json_array_get(json_object_get(rule, "oneOf"), json_is_object(value));
    if (api_text(rule, "$ref"))
        rule = json_object_get(json_object_get(schema, "$defs"), api_text(rule, "$ref") + strlen("#/$defs/"));
    const json_t *choices = json_object_get(rule, "enum");
    bool is_allowed = !choices;
    for (size_t i = 0; i < json_array_size(choices); i++)
        is_allowed |= json_equal(json_array_get(choices, i), value);
    if (!is_allowed)
        g_error("the schema doesn't allow '%s' as '%s'", json_string_value(value), name);
    for (size_t i = 0; i < json_array_size(value); i++)
        assert_described(schema, json_object_get(rule, "items"), json_array_get(value, i), name);
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member)
        assert_described(schema, json_object_get(json_object_get(rule, "properties"), key), member, key);
}

static void test_the_schema_describes_every_key(void) {
    const json_t *schema = sandbox_json(sandbox, "site/api.schema.json");
    assert_described(schema, schema, sandbox_json(sandbox, "site/api.json"), "api.json");
    assert_described(schema, schema, sandbox_json(sandbox, "api.json"), "api.json");
}

static void assert_url(const json_t *api, const char *id, const char *url) {
    g_assert_cmpstr(api_text(symbol_with_id(api, id), "url"), ==, url);
}

static void test_using_a_bases_constructors_keeps_its_address(void) {
    sandbox_write(sandbox, "using.hpp",
                  "struct A { A(int); A(int, int); };\nstruct Plain { int x; };\n"
                  "struct B : A { using parent = A; using parent::parent; };\n"
                  "struct C : Plain { using Plain::Plain; };\n"
                  "struct H : A { using A::A; H(char); };\n"
                  "#ifndef OLD\nstruct N : A { using parent = A; using parent::parent; };\n#endif\n");
    sandbox_run(sandbox, "build using.hpp -o using --format json");
    const json_t *api = sandbox_json(sandbox, "using/api.json");
    assert_url(api, "B.parent-6494a1", "B.html#parent-6494a1");
    assert_url(api, "B.parent-a07857", "B.html#parent-a07857");
    assert_url(api, "C.Plain", "C.html#Plain");
    assert_url(api, "H.A", "H.html#A");
    assert_url(api, "H.H", "H.html#H");
    assert_url(api, "N.parent-452d1c", "N.html#parent-452d1c");
    g_assert_cmpstr(api_text(symbol_with_id(api, "B.parent-a07857"), "signature"), ==, "B(int)");
}

static void test_a_function_stays_with_another_platforms_struct(void) {
    sandbox_write(sandbox, "lock.h",
                  "#ifdef _WIN32\ntypedef struct { void *handle; } lock_t;\n#else\ntypedef int lock_t;\n#endif\n"
                  "int lock_init(lock_t *lock);\n");
    sandbox_run(sandbox, "build lock.h -o lock --format json");
    assert_url(sandbox_json(sandbox, "lock/api.json"), "lock_init", "lock_t.html#lock_init");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    sandbox = sandbox_new();
    sandbox_shell(sandbox, "cp -R '%s/tests/docgen/inputs/first-release/.' .", GANTRY_SOURCE_DIR);
    sandbox_run(sandbox, "build -o site --format html,json");
    assert_status(sandbox, 0);
    then = sandbox_json(sandbox, "api.json");
    now = sandbox_json(sandbox, "site/api.json");
    g_test_add_func("/first_release/ids_addresses_and_keys_are_kept", test_ids_addresses_and_keys_are_kept);
    g_test_add_func("/first_release/pages_and_the_anchors_of_headings_are_kept",
                    test_pages_and_the_anchors_of_headings_are_kept);
    g_test_add_func("/first_release/a_setting_brings_back_private_fields", test_a_setting_brings_back_private_fields);
    g_test_add_func("/first_release/its_api_json_compares_equal", test_its_api_json_compares_equal);
    g_test_add_func("/first_release/the_manual_keeps_its_chapters_and_sections",
                    test_the_manual_keeps_its_chapters_and_sections);
    g_test_add_func("/first_release/its_receipts_still_label_examples", test_its_receipts_still_label_examples);
    g_test_add_func("/first_release/comments_keep_their_markup", test_comments_keep_their_markup);
    g_test_add_func("/first_release/the_schema_describes_every_key", test_the_schema_describes_every_key);
    g_test_add_func("/first_release/using_a_bases_constructors_keeps_its_address",
                    test_using_a_bases_constructors_keeps_its_address);
    g_test_add_func("/first_release/a_function_stays_with_another_platforms_struct",
                    test_a_function_stays_with_another_platforms_struct);
    int status = g_test_run();
    sandbox_free(sandbox);
    return status;
}
