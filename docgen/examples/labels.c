/* Labels each example with what the reports say of it as it stands. */

#include "base/error.h"
#include "base/files.h"
#include "examples/examples.h"
#include "examples/planning.h"
#include "examples/report.h"
#include "runner/digest.h"

#include <string.h>

static const char *library_hash(Model *model, const Settings *settings, GError **error) {
    gint64 started = file_log_now();
    Words visited = {0};
    const char *hash = arena_strdup(model->arena, digest_sources(planning_sources(model, settings), &visited));
    for (size_t i = 0; i < visited.count; i++)
        file_log_after_read(visited.items[i], started);
    if (!hash)
        fail(error, "can't read '%s', which is among the library's sources", visited.items[visited.count - 1]);
    pool_release_all();
    return hash;
}

/* Keeps in `best`, by id, the entry that counts for each example. One for another version of it says nothing. */
static void choose_entries(json_t *best, const json_t *entries, GHashTable *hashes, const char *library) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        const char *id = report_text(entry, "id"), *hash = g_hash_table_lookup(hashes, id);
        if (hash && report_is(entry, "example_hash", hash) &&
            report_supersedes(entry, json_object_get(best, id), library))
            json_object_set(best, id, entry);
    }
}

static bool read_reports(Model *model, const Settings *settings, json_t *best, const char *library, GError **error) {
    g_autoptr(GHashTable) hashes = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < model->examples.count; i++)
        g_hash_table_insert(hashes, (char *)model->examples.items[i]->id, (char *)model->examples.items[i]->hash);
    for (size_t i = 0; i < settings->examples.results.count; i++) {
        const char *path = settings->examples.results.items[i];
        /* The settings may name receipts that no run has written yet. */
        if (!file_exists(path))
            continue;
        g_autoptr(json_t) entries = report_read(path, error);
        if (!entries)
            return false;
        report_follow_examples(entries, model);
        choose_entries(best, entries, hashes, library);
    }
    return true;
}

static ExampleLabel label_of_pass(Arena *arena, const json_t *entry, const char *library) {
    const char *launcher = report_text(entry, "launcher"), *under = "";
    if (*launcher)
        under = arena_printf(arena, " under %.*s", (int)strcspn(launcher, " "), launcher);
    if (report_is(entry, "on", "emulator"))
        return (ExampleLabel){LABEL_PASSED_ON_EMULATOR, arena_printf(arena, "Passed on the emulator%s", under), NULL};
    if (!report_is(entry, "on", "gpu"))
        return (ExampleLabel){LABEL_PASSED_ON_HOST, arena_printf(arena, "Passed on the host%s", under), NULL};
    const char *device = *report_text(entry, "device") ? report_text(entry, "device") : "a GPU";
    if (report_is(entry, "library_hash", library))
        return (ExampleLabel){LABEL_PASSED_ON_GPU, arena_printf(arena, "Passed on %s%s", device, under), NULL};
    return (ExampleLabel){LABEL_PASSED_BEFORE_CHANGE,
                          arena_printf(arena, "Passed on %s%s before the latest change", device, under), NULL};
}

static ExampleLabel label_of(Arena *arena, const Example *example, const json_t *entry, const char *library) {
    if (example->marks.mode == EXAMPLE_IGNORE)
        return (ExampleLabel){LABEL_NOT_TESTED, "Not tested", example->marks.detail};
    /* An older gantrydoc ran some sketches. */
    if (report_is(entry, "result", "passed") && example->runnable->goal == GOAL_CHECK)
        return (ExampleLabel){LABEL_COMPILED, "Compiled only", example->runnable->reason};
    if (report_is(entry, "result", "passed"))
        return label_of_pass(arena, entry, library);
    const char *reason = *report_text(entry, "reason") ? arena_strdup(arena, report_text(entry, "reason")) : NULL;
    if (report_is(entry, "result", "failed"))
        return (ExampleLabel){LABEL_FAILING, "Failing", reason};
    if (report_is(entry, "result", "compiled"))
        return (ExampleLabel){LABEL_COMPILED, "Compiled only", reason};
    return (ExampleLabel){LABEL_NOT_TESTED, "Not tested", reason};
}

bool examples_label(Model *model, const Settings *settings, GError **error) {
    g_autoptr(json_t) best = json_object();
    const char *library = settings->examples.results.count ? library_hash(model, settings, error) : "";
    if (!library || !read_reports(model, settings, best, library, error))
        return false;
    for (size_t i = 0; i < model->examples.count; i++) {
        Example *example = model->examples.items[i];
        example->label = label_of(model->arena, example, json_object_get(best, example->id), library);
    }
    return true;
}
