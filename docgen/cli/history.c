/*
 * Goes back through the releases from today's, and compares each with the one before.
 *
 * A symbol's id changes when it gains an overload or an overload's parameters change, so the walk carries along which
 * of today's symbols each id stood for.
 */
#include "cli/history.h"

#include "base/error.h"
#include "diff/diff.h"
#include "output/outputs.h"
#include "settings/versions.h"

#include <string.h>

/* One release, while it is compared with its neighbours. */
typedef struct {
    Release *release;
    json_t *document;
    GHashTable *today; /* an id in the document -> the Symbol that it has become */
} Snapshot;

static void snapshot_clear(Snapshot *snapshot) {
    json_decref(snapshot->document);
    g_clear_pointer(&snapshot->today, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

static Snapshot snapshot_of(Release *release, json_t *document) {
    return (Snapshot){release, document, g_hash_table_new(g_str_hash, g_str_equal)};
}

static Symbol *today_of(const Snapshot *snapshot, const json_t *object) {
    return object ? g_hash_table_lookup(snapshot->today, api_string(object, "id")) : NULL;
}

/* ---- Which symbol was which ---- */

typedef LIST(const json_t *) ObjectList;

/* Of the namesakes that `diff` found no change in, the one that `old` became. */
static const json_t *find_unchanged(const ObjectList *namesakes, const json_t *old) {
    static const char *const keys[] = {"id", "signature", "kind"};
    for (size_t key = 0; namesakes && key < G_N_ELEMENTS(keys); key++)
        for (size_t i = 0; i < namesakes->count; i++)
            if (strcmp(api_string(namesakes->items[i], keys[key]), api_string(old, keys[key])) == 0)
                return namesakes->items[i];
    return NULL;
}

static void link_ids(Snapshot *older, const Snapshot *newer, const json_t *old, const json_t *new) {
    if (old && today_of(newer, new))
        g_hash_table_insert(older->today, (char *)api_string(old, "id"), today_of(newer, new));
}

static void carry_back(Snapshot *older, const Snapshot *newer, const ChangeList *changes, Arena *scratch) {
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        g_hash_table_add(changed, (void *)change->before);
        g_hash_table_add(changed, (void *)change->after);
        link_ids(older, newer, change->before, change->after);
    }

    GHashTable *by_name = arena_table(scratch);
    size_t index;
    json_t *object;
    json_array_foreach(json_object_get(newer->document, "symbols"), index, object) {
        if (g_hash_table_contains(changed, object))
            continue;
        if (!g_hash_table_contains(by_name, api_object_name(object)))
            g_hash_table_insert(by_name, (char *)api_object_name(object), ARENA_NEW(scratch, ObjectList));
        ObjectList *namesakes = g_hash_table_lookup(by_name, api_object_name(object));
        LIST_PUSH(scratch, *namesakes, object);
    }
    json_array_foreach(json_object_get(older->document, "symbols"), index, object) {
        if (!g_hash_table_contains(changed, object))
            link_ids(older, newer, object,
                     find_unchanged(g_hash_table_lookup(by_name, api_object_name(object)), object));
    }
}

/* ---- Events ---- */

static Event *new_event(Model *model, EventKind kind, const Release *release, Symbol *symbol) {
    Event *event = ARENA_NEW(model->arena, Event);
    *event = (Event){.kind = kind, .release = release, .symbol = symbol};
    return event;
}

static void note_change(Model *model, const Snapshot *newer, const Change *change) {
    static const EventKind kinds[CHANGE_KINDS] = {[CHANGE_REMOVED] = EVENT_REMOVED,
                                                  [CHANGE_CHANGED] = EVENT_CHANGED,
                                                  [CHANGE_DEPRECATED] = EVENT_DEPRECATED,
                                                  [CHANGE_ADDED] = EVENT_ADDED};
    Arena *arena = model->arena;
    const json_t *subject = change_subject(change);
    Event *event = new_event(model, kinds[change->kind], newer->release, today_of(newer, change->after));
    event->name = arena_strdup(arena, api_object_name(subject));
    event->what = arena_strdup(arena, api_string(subject, "kind"));
    event->before = arena_strdup(arena, api_string(change->before, "signature"));
    event->after = arena_strdup(arena, api_string(change->after, "signature"));
    event->reason = arena_strdup(arena, change->reason);
    event->breaks = change->breaks;
    LIST_PUSH(arena, newer->release->events, event);
    if (event->symbol && event->kind != EVENT_ADDED)
        LIST_PUSH(arena, event->symbol->history, event);
}

/* Namespaces are opened by many headers, and details are no part of the API. */
static bool has_history(const Symbol *symbol) {
    return symbol->kind != KIND_NAMESPACE && symbol->kind != KIND_GROUP && symbol->kind != KIND_PAGE &&
           !symbol->is_detail;
}

/* Notes each symbol that `newer` has and `older`, which may be NULL, lacks. `diff` names a new class, and not its
 * members. A symbol may have been deprecated from the first. */
static void note_additions(Model *model, const Snapshot *older, const Snapshot *newer) {
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) older_symbols = older ? g_hash_table_get_values(older->today) : NULL;
    for (GList *each = older_symbols; each; each = each->next)
        g_hash_table_add(kept, each->data);

    size_t index;
    json_t *object;
    json_array_foreach(json_object_get(newer->document, "symbols"), index, object) {
        Symbol *symbol = today_of(newer, object);
        if (!symbol || !has_history(symbol) || !g_hash_table_add(kept, symbol))
            continue;
        if (json_object_get(object, "deprecated"))
            LIST_PUSH(model->arena, symbol->history, new_event(model, EVENT_DEPRECATED, newer->release, symbol));
        LIST_PUSH(model->arena, symbol->history, new_event(model, EVENT_ADDED, newer->release, symbol));
    }
}

static void compare_releases(Model *model, Snapshot *older, const Snapshot *newer) {
    g_autoptr(Arena) scratch = arena_new();
    ChangeList changes = api_diff(scratch, older->document, newer->document);
    newer->release->previous = older->release;
    carry_back(older, newer, &changes, scratch);
    for (size_t i = 0; i < changes.count; i++)
        note_change(model, newer, &changes.items[i]);
    note_additions(model, older, newer);
}

/* ---- The releases ---- */

static int compare_versions(const void *first, const void *second) {
    return version_compare(((const Pair *)first)->name, ((const Pair *)second)->name);
}

static const char *version_in(Model *model, const char *path, GError **error) {
    g_autoptr(json_t) document = api_read(path, error);
    const char *version = api_string(document, "version");
    if (document && !*version)
        fail(error, "%s doesn't say which version it is: name it as VERSION=FILE in [input] history", path);
    return *version ? arena_strdup(model->arena, version) : NULL;
}

/* The names and files of the releases before the project's version, oldest first and each once. */
static bool list_earlier(Model *model, const Settings *settings, PairList *earlier, GError **error) {
    const char *current = settings->project.version;
    GHashTable *seen = arena_table(model->arena);
    for (size_t i = 0; i < settings->input.history.count; i++) {
        Pair release = settings->input.history.items[i];
        if (!release.name)
            release.name = version_in(model, release.value, error);
        if (!release.name)
            return false;
        bool is_earlier = !current || version_compare(release.name, current) < 0;
        if (is_earlier && g_hash_table_add(seen, (char *)release.name))
            LIST_PUSH(model->arena, *earlier, release);
    }
    LIST_SORT(*earlier, compare_versions);
    return true;
}

static Release *add_release(Model *model, const char *name) {
    Release *release = ARENA_NEW(model->arena, Release);
    *release = (Release){.name = name, .is_current = model->releases.count == 0};
    LIST_PUSH(model->arena, model->releases, release);
    return release;
}

static json_t *as_document(const Model *model, const Settings *settings) {
    g_autoptr(GString) text = api_json_text(model, settings);
    return json_loadb(text->str, text->len, 0, NULL);
}

bool history_add(Model *model, const Settings *settings, GError **error) {
    PairList earlier = {0};
    if (!list_earlier(model, settings, &earlier, error))
        return false;
    if (earlier.count == 0)
        return true;

    const char *version = settings->project.version ? settings->project.version : "this version";
    g_auto(Snapshot) newer = snapshot_of(add_release(model, version), as_document(model, settings));
    for (size_t i = 0; i < model->symbols.count; i++)
        g_hash_table_insert(newer.today, (char *)model->symbols.items[i]->id, model->symbols.items[i]);
    while (earlier.count > 0) {
        Pair next = earlier.items[--earlier.count];
        json_t *document = api_read(next.value, error);
        if (!document)
            return false;
        Snapshot older = snapshot_of(add_release(model, next.name), document);
        compare_releases(model, &older, &newer);
        snapshot_clear(&newer);
        newer = older;
    }
    note_additions(model, NULL, &newer);
    return true;
}
