/*
 * Runs gantrydoc on each header in cases/, and holds the result against the .json beside it, which has:
 *
 *   input        the header, or a list of them
 *   about        what tends to go wrong
 *   flags        for the compiler
 *   symbols      patterns with api.json's keys, each of which `count` symbols (by default 1) must match. A value is
 *                equal, or is {"has": [...], "lacks": [...]}. Ids are given as qualified names, a use as "as:name"
 *                and a parameter as "name: doc". Code is compared token by token.
 *   build, check, test    {"exit": N, "has": [...], "lacks": [...]}, of that command's status and output
 *   results      what `test` reports for each example, in the order of their lines
 */
#include "support/sandbox.h"

#include <string.h>

#define CASES GANTRY_SOURCE_DIR "/tests/docgen/cases"

static const char *const code_keys[] = {"signature", "qualified_name", "parent", "bases", "condition", NULL};

/* ---- Matching ---- */

static bool is_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

static char *normal_text(const char *key, const char *text) {
    bool is_code = g_strv_contains(code_keys, key);
    GString *out = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        bool starts_word = c > text && (g_ascii_isspace(c[-1]) || (is_code && !(is_word(*c) && is_word(c[-1]))));
        if (!g_ascii_isspace(*c))
            g_string_append_c(g_string_append(out, starts_word && out->len ? " " : ""), *c);
    }
    return g_string_free(out, FALSE);
}

static bool is_empty(const json_t *value) {
    return !value || json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0) ||
           (json_is_string(value) && json_string_length(value) == 0);
}

static bool equal(const char *key, const json_t *a, const json_t *b) {
    if (json_is_string(a) && json_is_string(b)) {
        g_autofree char *first = normal_text(key, json_string_value(a));
        g_autofree char *second = normal_text(key, json_string_value(b));
        return strcmp(first, second) == 0;
    }
    if (!json_is_array(a) || json_array_size(a) != json_array_size(b))
        return json_equal(a, b);
    for (size_t i = 0; i < json_array_size(a); i++)
        if (!equal(key, json_array_get(a, i), json_array_get(b, i)))
            return false;
    return true;
}

static bool contains(const char *key, const json_t *whole, const json_t *part) {
    for (size_t i = 0; i < json_array_size(whole); i++)
        if (equal(key, json_array_get(whole, i), part))
            return true;
    g_autofree char *text = normal_text(key, json_is_string(whole) ? json_string_value(whole) : "");
    g_autofree char *wanted = normal_text(key, json_string_value(part));
    return strstr(text, wanted);
}

static bool holds(const char *key, const json_t *wanted, const json_t *found) {
    if (json_is_object(wanted)) {
        for (int has = 0; has <= 1; has++) {
            const json_t *parts = json_object_get(wanted, has ? "has" : "lacks");
            for (size_t i = 0; i < json_array_size(parts); i++)
                if (contains(key, found, json_array_get(parts, i)) != has)
                    return false;
        }
        return true;
    }
    /* Deprecated for no given reason is still deprecated. */
    if (strcmp(key, "deprecated") == 0 && json_is_string(wanted) != json_is_string(found))
        return false;
    return (is_empty(wanted) && is_empty(found)) || equal(key, wanted, found);
}

static bool matches(json_t *pattern, const json_t *symbol) {
    const char *key;
    json_t *wanted;
    json_object_foreach(pattern, key, wanted) {
        if (strcmp(key, "count") != 0 && !holds(key, wanted, json_object_get(symbol, key)))
            return false;
    }
    return true;
}

/* ---- api.json in the patterns' form ---- */

static const char *name_of(const json_t *names, const json_t *id) {
    const char *name = api_text(names, json_string_value(id));
    g_assert_nonnull(name);
    return name;
}

static void make_readable(json_t *symbol, const json_t *names) {
    size_t i;
    json_t *item;
    if (json_is_string(json_object_get(symbol, "parent")))
        json_object_set_new(symbol, "parent", json_string(name_of(names, json_object_get(symbol, "parent"))));
    json_t *list = json_object_get(symbol, "groups");
    json_array_foreach(list, i, item) json_array_set_new(list, i, json_string(name_of(names, item)));
    list = json_object_get(symbol, "uses");
    json_array_foreach(list, i, item) json_array_set_new(
        list, i, json_sprintf("%s:%s", api_text(item, "as"), name_of(names, json_object_get(item, "by"))));
    list = json_object_get(symbol, "params");
    json_array_foreach(list, i, item)
        json_array_set_new(list, i, json_sprintf("%s: %s", api_text(item, "name"), api_text(item, "doc")));
}

static void assert_url_leads_somewhere(Sandbox *sandbox, const char *url) {
    g_auto(GStrv) parts = g_strsplit(url, "#", 2);
    const char *page = sandbox_read(sandbox, arena_printf(sandbox->arena, "site/%s", parts[0]));
    g_assert_nonnull(page);
    if (parts[1])
        assert_has(page, arena_printf(sandbox->arena, "id=\"%s\"", parts[1]));
}

static json_t *read_symbols(Sandbox *sandbox) {
    json_t *symbols = json_object_get(sandbox_json(sandbox, "site/api.json"), "symbols");
    g_autoptr(json_t) names = json_object();
    g_autoptr(json_t) urls = json_object();
    size_t i;
    json_t *symbol;
    json_array_foreach(symbols, i, symbol) {
        json_object_set(names, api_text(symbol, "id"), json_object_get(symbol, "qualified_name"));
        json_object_set(urls, api_text(symbol, "url"), symbol);
        assert_url_leads_somewhere(sandbox, api_text(symbol, "url"));
    }
    g_assert_cmpuint(json_object_size(names), ==, json_array_size(symbols));
    g_assert_cmpuint(json_object_size(urls), ==, json_array_size(symbols));
    json_array_foreach(symbols, i, symbol) make_readable(symbol, names);
    return symbols;
}

/* ---- A case ---- */

static void show(const char *label, const json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    g_printerr("%s %s\n", label, text);
}

static void check_pattern(json_t *pattern, const json_t *symbols) {
    const json_t *count = json_object_get(pattern, "count");
    json_int_t found = 0;
    size_t i;
    json_t *symbol;
    json_array_foreach(symbols, i, symbol) found += matches(pattern, symbol);
    if (found == (count ? json_integer_value(count) : 1))
        return;
    show(found ? "Too many or too few match" : "Nothing matches", pattern);
    const char *key = json_object_iter_key(json_object_iter(pattern));
    json_array_foreach(symbols, i, symbol) {
        if (holds(key, json_object_get(pattern, key), json_object_get(symbol, key)))
            show("    near:", symbol);
    }
    g_test_fail();
}

static void append_words(GString *command, const json_t *words) {
    for (size_t i = 0; i < MAX(json_array_size(words), json_is_string(words)); i++) {
        g_autofree char *word =
            g_shell_quote(json_string_value(json_is_string(words) ? words : json_array_get(words, i)));
        g_string_append_printf(command, " %s", word);
    }
}

static void run(Sandbox *sandbox, const json_t *test, const char *name, const char *options) {
    g_autoptr(GString) command = g_string_new(NULL);
    append_words(command, json_object_get(test, "input"));
    append_words(g_string_append(command, " --"), json_object_get(test, "flags"));
    sandbox_run(sandbox, "%s %s%s", name, options, command->str);
    const json_t *wanted = json_object_get(test, name);
    assert_status(sandbox, (int)json_integer_value(json_object_get(wanted, "exit")));
    g_autoptr(json_t) output = json_sprintf("%s%s", sandbox->out, sandbox->err);
    if (wanted && !holds("output", wanted, output)) {
        show("Unexpected output:", output);
        g_test_fail();
    }
}

static void check_results(Sandbox *sandbox, const json_t *results) {
    const json_t *examples = json_object_get(sandbox_json(sandbox, "report.json"), "examples");
    g_assert_cmpuint(json_array_size(examples), ==, json_array_size(results));
    size_t i, j;
    json_t *example, *other;
    json_array_foreach(examples, i, example) {
        size_t rank = 0;
        json_array_foreach(examples, j, other) rank +=
            json_integer_value(json_object_get(other, "line")) < json_integer_value(json_object_get(example, "line"));
        g_assert_cmpstr(api_text(example, "result"), ==, json_string_value(json_array_get(results, rank)));
    }
}

static void copy_inputs(Sandbox *sandbox, const json_t *inputs) {
    for (size_t i = 0; i < MAX(json_array_size(inputs), 1); i++) {
        const char *name = json_string_value(json_is_string(inputs) ? inputs : json_array_get(inputs, i));
        g_autofree char *text = NULL;
        g_assert_true(g_file_get_contents(arena_printf(sandbox->arena, CASES "/%s", name), &text, NULL, NULL));
        sandbox_write(sandbox, name, text);
    }
}

static void test_case(gconstpointer path) {
    g_autoptr(json_t) test = json_load_file(path, 0, NULL);
    g_assert_nonnull(test);
    g_autoptr(Sandbox) sandbox = sandbox_new();
    copy_inputs(sandbox, json_object_get(test, "input"));
    run(sandbox, test, "build", "-o site");
    const json_t *symbols = read_symbols(sandbox);
    const json_t *patterns = json_object_get(test, "symbols");
    for (size_t i = 0; i < json_array_size(patterns); i++)
        check_pattern(json_array_get(patterns, i), symbols);
    if (json_object_get(test, "check"))
        run(sandbox, test, "check", "");
    if (!json_object_get(test, "test"))
        return;
    if (strstr(path, "/cuda-") && sandbox_shell(sandbox, "nvcc --version || /usr/local/cuda/bin/nvcc --version") != 0) {
        g_test_skip("its example needs nvcc");
        return;
    }
    run(sandbox, test, "test", "--report report.json");
    check_results(sandbox, json_object_get(test, "results"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GDir) folder = g_dir_open(CASES, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *test = g_strdup_printf("/cases/%.*s", (int)strcspn(name, "."), name);
        if (g_str_has_suffix(name, ".json"))
            g_test_add_data_func_full(test, g_build_filename(CASES, name, NULL), test_case, g_free);
    }
    return g_test_run();
}
