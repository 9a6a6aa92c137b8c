/* Reports of `gantrydoc test`: reading, merging and writing them. */

#include "examples/report.h"

#include "base/error.h"
#include "runner/outcome.h"

#include <stdlib.h>
#include <string.h>

const char *report_text(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

bool report_is(const json_t *entry, const char *key, const char *value) {
    return strcmp(report_text(entry, key), value) == 0;
}

static bool is_entry(const json_t *entry) {
    for (size_t i = 0; i < RESULT_KINDS; i++)
        if (report_is(entry, "result", result_names[i]))
            return *report_text(entry, "id");
    return false;
}

static bool check_report(const json_t *report, const char *path, GError **error) {
    const json_t *entries = json_object_get(report, "examples");
    json_int_t format = json_integer_value(json_object_get(report, "format"));
    if (!json_is_array(entries) || format < 1)
        return fail(error, "%s is not a report of `gantrydoc test`: it needs \"format\" and \"examples\"", path);
    if (format > 1)
        return fail(error, "%s is a report in format %lld, which needs a newer gantrydoc", path, (long long)format);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!is_entry(json_array_get(entries, i)))
            return fail(error, "%s: entry %zu needs an \"id\", and a \"result\" of passed, failed, compiled or skipped",
                        path, i + 1);
    return true;
}

json_t *report_read(const char *path, GError **error) {
    g_autoptr(json_t) report = json_read_file(path, error);
    return report && check_report(report, path, error) ? json_incref(json_object_get(report, "examples")) : NULL;
}

bool report_write(const char *path, const json_t *entries, GError **error) {
    Words lines = {0};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        char *line = json_dumps(json_array_get(entries, i), 0);
        words_add(&lines, pool_format("%s", line));
        free(line);
    }
    return g_file_set_contents(path, outcome_report(lines), -1, error);
}

static bool agree_on(const json_t *a, const json_t *b, const char *key) {
    return report_is(a, key, report_text(b, key));
}

bool report_supersedes(const json_t *later, const json_t *earlier, const char *library_hash) {
    if (!earlier)
        return true;
    /* A result without a GPU never erases a GPU's, unless it is a failure. */
    bool earlier_on_gpu = report_is(earlier, "on", "gpu"), later_on_gpu = report_is(later, "on", "gpu");
    bool later_failed = report_is(later, "result", "failed"), earlier_failed = report_is(earlier, "result", "failed");
    if (!agree_on(later, earlier, "example_hash"))
        return true;
    if (earlier_on_gpu != later_on_gpu && !(later_on_gpu ? earlier_failed : later_failed))
        return later_on_gpu;
    if (library_hash && report_is(earlier, "library_hash", library_hash) && !agree_on(later, earlier, "library_hash"))
        return false;
    /* On one version of the library, a result that says less doesn't erase one that says more. */
    bool later_ran = later_failed || report_is(later, "result", "passed");
    bool says_less = report_is(later, "result", "skipped") ? !report_is(earlier, "result", "skipped")
                                                           : !later_ran && report_is(earlier, "result", "passed");
    return !says_less || !agree_on(later, earlier, "library_hash");
}

static int by_place(const void *left, const void *right) {
    const json_t *a = *(const json_t *const *)left, *b = *(const json_t *const *)right;
    int order = strcmp(report_text(a, "file"), report_text(b, "file"));
    json_int_t a_line = json_integer_value(json_object_get(a, "line"));
    json_int_t b_line = json_integer_value(json_object_get(b, "line"));
    if (order == 0)
        order = (a_line > b_line) - (a_line < b_line);
    return order ? order : strcmp(report_text(a, "id"), report_text(b, "id"));
}

static void keep_superseding(json_t *by_id, const json_t *entries) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (report_supersedes(entry, json_object_get(by_id, report_text(entry, "id")), NULL))
            json_object_set(by_id, report_text(entry, "id"), entry);
    }
}

static char *version_key(const char *symbol, const char *hash) {
    return g_strconcat(symbol, " ", hash, NULL);
}

void report_follow_examples(json_t *entries, const Model *model) {
    g_autoptr(GHashTable) hashes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < model->examples.count; i++) {
        const Example *example = model->examples.items[i];
        g_hash_table_insert(hashes, (char *)example->id, (char *)example->hash);
        g_hash_table_insert(ids, version_key(example->symbol->id, example->hash), (char *)example->id);
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        const char *hash = report_text(entry, "example_hash");
        g_autofree char *key = version_key(report_text(entry, "symbol"), hash);
        char *id = g_hash_table_lookup(ids, key);
        if (id && g_strcmp0(g_hash_table_lookup(hashes, report_text(entry, "id")), hash) != 0) {
            json_object_set_new(entry, "id", json_string(id));
            g_hash_table_add(taken, id);
        }
    }
    for (size_t i = json_array_size(entries); i-- > 0;) {
        const json_t *entry = json_array_get(entries, i);
        const char *id = report_text(entry, "id");
        if (g_hash_table_contains(taken, id) && !report_is(entry, "example_hash", g_hash_table_lookup(hashes, id)))
            json_array_remove(entries, i);
    }
}

void report_merge(json_t *entries, const json_t *later) {
    g_autoptr(json_t) by_id = json_object();
    keep_superseding(by_id, entries);
    keep_superseding(by_id, later);

    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (void *at = json_object_iter(by_id); at; at = json_object_iter_next(by_id, at))
        g_ptr_array_add(sorted, json_object_iter_value(at));
    g_ptr_array_sort(sorted, by_place);
    json_array_clear(entries);
    for (size_t i = 0; i < sorted->len; i++)
        json_array_append(entries, sorted->pdata[i]);
}
