/* Pairs the symbols of two api.json files by name, and overloads by their parameters. */
#include "diff/diff.h"

#include "diff/rules.h"
#include "model/error.h"

#include <string.h>

enum { API_FORMAT = 1, DEEPEST_BASE = 16 };

typedef LIST(Shape *) ShapeList;

typedef struct {
    GHashTable *by_name; /* name -> ShapeList */
    GHashTable *by_id;   /* id -> symbol */
    GHashTable *bases;   /* a class's id -> StringList of its bases' ids */
    GHashTable *fields;  /* a record's name -> StringList of its fields' names, in order */
    StringList names;
} Api;

typedef struct {
    Arena *arena;
    Api before, after;
    ChangeList changes;
} Diff;

const char *api_string(const json_t *symbol, const char *key) {
    const char *text = json_string_value(json_object_get(symbol, key));
    return text ? text : "";
}

json_t *api_read(const char *path, GError **error) {
    g_autoptr(json_t) api = json_read_file(path, error);
    if (!api)
        return NULL;
    const json_t *symbols = json_object_get(api, "symbols");
    json_int_t format = json_integer_value(json_object_get(api, "format"));
    bool fine = format <= API_FORMAT || fail(error, "%s has format %lld, which needs a newer gantrydoc", path, format);
    fine = fine && ((format == API_FORMAT && json_is_array(symbols)) ||
                    fail(error, "%s is not an api.json: it lacks \"format\" or \"symbols\"", path));
    for (size_t i = 0; fine && i < json_array_size(symbols); i++)
        fine = (*api_string(json_array_get(symbols, i), "id") && *api_string(json_array_get(symbols, i), "kind")) ||
               fail(error, "%s: symbol %zu lacks its \"id\" or \"kind\"", path, i + 1);
    return fine ? g_steal_pointer(&api) : NULL;
}

/* ---- Indexing one side ---- */

static bool is_kind(const json_t *symbol, const char *kind) {
    return strcmp(api_string(symbol, "kind"), kind) == 0;
}

/* A header goes by its id, which unlike its path doesn't depend on where the checkout was. */
static const char *name_of(const json_t *symbol) {
    return api_string(symbol, is_kind(symbol, "file") ? "id" : "qualified_name");
}

static bool is_promised(const json_t *symbol) {
    return !is_kind(symbol, "group") && !is_kind(symbol, "page") && !is_kind(symbol, "namespace") &&
           !json_is_true(json_object_get(symbol, "detail")) && strcmp(api_string(symbol, "access"), "private") != 0;
}

static void *list_in(Arena *arena, GHashTable *table, const char *key) {
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, (char *)key, arena_alloc(arena, MAX(sizeof(StringList), sizeof(ShapeList))));
    return g_hash_table_lookup(table, key);
}

/* The name of the class or struct that it is a true member of, or NULL. A C function's parent isn't one. */
static const char *scope_name(const Api *api, const json_t *symbol) {
    const json_t *parent = g_hash_table_lookup(api->by_id, api_string(symbol, "parent"));
    if (!parent || is_kind(parent, "namespace"))
        return NULL;
    const char *name = name_of(parent);
    bool inside = g_str_has_prefix(name_of(symbol), name) && name_of(symbol)[strlen(name)] == ':';
    return inside || is_kind(symbol, "enumerator") ? name : NULL;
}

static void index_symbol(Arena *arena, Api *api, const json_t *symbol) {
    const json_t *uses = json_object_get(symbol, "uses");
    for (size_t i = 0; i < json_array_size(uses); i++)
        if (strcmp(api_string(json_array_get(uses, i), "as"), "base") == 0) {
            StringList *bases = list_in(arena, api->bases, api_string(json_array_get(uses, i), "by"));
            LIST_PUSH(arena, *bases, api_string(symbol, "id"));
        }
    if (!is_promised(symbol))
        return;
    ShapeList *named = list_in(arena, api->by_name, name_of(symbol));
    if (named->count == 0)
        LIST_PUSH(arena, api->names, name_of(symbol));
    LIST_PUSH(arena, *named, shape_of(arena, symbol));
    const char *record = is_kind(symbol, "field") ? scope_name(api, symbol) : NULL;
    if (record && !(named->items[named->count - 1]->traits & TRAIT_STATIC)) {
        StringList *fields = list_in(arena, api->fields, record);
        LIST_PUSH(arena, *fields, name_of(symbol));
    }
}

static Api index_api(Arena *arena, const json_t *document) {
    Api api = {arena_table(arena), arena_table(arena), arena_table(arena), arena_table(arena), {0}};
    const json_t *symbols = json_object_get(document, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++)
        g_hash_table_insert(api.by_id, (char *)api_string(json_array_get(symbols, i), "id"),
                            json_array_get(symbols, i));
    for (size_t i = 0; i < json_array_size(symbols); i++)
        index_symbol(arena, &api, json_array_get(symbols, i));
    return api;
}

/* ---- Pairs ---- */

static void record(Diff *diff, Change change) {
    LIST_PUSH(diff->arena, diff->changes, change);
}

static void compare_pair(Diff *diff, Shape *before, Shape *after) {
    before->matched = after->matched = true;
    g_autoptr(GString) reasons = g_string_new(NULL);
    Verdict verdict = {reasons, false};
    rules_compare(before, after, &verdict);
    if (reasons->len > 0)
        record(diff, (Change){CHANGE_CHANGED, before->symbol, after->symbol, arena_strdup(diff->arena, reasons->str),
                              verdict.breaks});
    const char *reason = json_string_value(json_object_get(after->symbol, "deprecated"));
    if (reason && !json_is_string(json_object_get(before->symbol, "deprecated")))
        record(diff, (Change){CHANGE_DEPRECATED, before->symbol, after->symbol, *reason ? reason : NULL, false});
}

static bool is_unchanged(const Shape *before, const Shape *after) {
    g_autoptr(GString) reasons = g_string_new(NULL);
    rules_compare(before, after, &(Verdict){reasons, false});
    return reasons->len == 0;
}

static bool has_same_parameters(const Shape *before, const Shape *after) {
    return !((before->traits ^ after->traits) & (TRAIT_CONST | TRAIT_RVALUE)) && rules_accepts_calls(before, after) &&
           before->params.count == after->params.count;
}

static void pair_where(Diff *diff, const ShapeList *before, const ShapeList *after,
                       bool (*fits)(const Shape *, const Shape *)) {
    for (size_t i = 0; i < before->count; i++)
        for (size_t j = 0; j < after->count && !before->items[i]->matched; j++)
            if (!after->items[j]->matched && fits(before->items[i], after->items[j]))
                compare_pair(diff, before->items[i], after->items[j]);
}

static Shape *only_unmatched(const ShapeList *shapes) {
    Shape *found = NULL;
    for (size_t i = 0; i < shapes->count; i++) {
        if (found && !shapes->items[i]->matched)
            return NULL;
        found = shapes->items[i]->matched ? found : shapes->items[i];
    }
    return found;
}

static void pair_overloads(Diff *diff, const ShapeList *before, const ShapeList *after) {
    pair_where(diff, before, after, is_unchanged);
    pair_where(diff, before, after, has_same_parameters);
    pair_where(diff, before, after, rules_accepts_calls);
    Shape *old = only_unmatched(before), *new = only_unmatched(after);
    if (old && new)
        compare_pair(diff, old, new);
}

/* ---- What has no partner ---- */

/* Whether its scope came, went or changed its kind, which says it all. */
static bool is_covered_by_scope(const Api *own, const Api *other, const json_t *symbol) {
    const char *scope = scope_name(own, symbol);
    const ShapeList *there = scope ? g_hash_table_lookup(other->by_name, scope) : NULL;
    return scope && (!there || is_kind(there->items[0]->symbol, "alias"));
}

/* The base, of the class with this id, that now offers the member. */
static const char *inherited_from(Diff *diff, const char *id, const Shape *member, int depth) {
    const StringList *bases = g_hash_table_lookup(diff->after.bases, id);
    for (size_t i = 0; bases && depth < DEEPEST_BASE && i < bases->count; i++) {
        const char *base = name_of(g_hash_table_lookup(diff->after.by_id, bases->items[i]));
        const ShapeList *named = g_hash_table_lookup(
            diff->after.by_name, arena_printf(diff->arena, "%s::%s", base, api_string(member->symbol, "name")));
        for (size_t j = 0; named && j < named->count; j++)
            if (has_same_parameters(member, named->items[j]) && strcmp(member->type, named->items[j]->type) == 0)
                return base;
        if ((base = inherited_from(diff, bases->items[i], member, depth + 1 + (int)i)))
            return base;
    }
    return NULL;
}

static void note_removed(Diff *diff, const Shape *shape) {
    if (is_covered_by_scope(&diff->before, &diff->after, shape->symbol))
        return;
    /* An overload that is left hides the base's. */
    bool hidden = g_hash_table_contains(diff->after.by_name, name_of(shape->symbol));
    const char *base = hidden ? NULL : inherited_from(diff, api_string(shape->symbol, "parent"), shape, 0);
    if (base)
        record(diff, (Change){CHANGE_CHANGED, shape->symbol, NULL,
                              arena_printf(diff->arena, "it is now inherited from %s", base), false});
    else
        record(diff, (Change){CHANGE_REMOVED, shape->symbol, NULL, NULL, !(shape->traits & TRAIT_DELETED)});
}

static void note_added(Diff *diff, const Shape *shape) {
    const char *reason = shape->traits & TRAIT_PURE      ? "derived classes must now define it"
                         : shape->traits & TRAIT_DELETED ? "calls that it matches no longer compile"
                                                         : NULL;
    if (!is_covered_by_scope(&diff->after, &diff->before, shape->symbol))
        record(diff, (Change){CHANGE_ADDED, NULL, shape->symbol, reason, reason != NULL});
}

static void note_unmatched(Diff *diff, const Api *api, void (*note)(Diff *, const Shape *)) {
    for (size_t i = 0; i < api->names.count; i++) {
        const ShapeList *named = g_hash_table_lookup(api->by_name, api->names.items[i]);
        for (size_t j = 0; j < named->count; j++)
            if (!named->items[j]->matched)
                note(diff, named->items[j]);
    }
}

/* A field that moves changes the meaning of every initialiser that goes by position. A union's fields have no order. */
static void compare_field_order(Diff *diff, const char *name, const json_t *before, const json_t *after) {
    const StringList *old = g_hash_table_lookup(diff->before.fields, name),
                     *new = g_hash_table_lookup(diff->after.fields, name);
    for (size_t i = 0; old && new && !is_kind(after, "union") && i < MIN(old->count, new->count); i++) {
        if (!g_hash_table_contains(diff->after.by_name, old->items[i]))
            return;
        if (strcmp(old->items[i], new->items[i]) != 0) {
            record(diff, (Change){CHANGE_CHANGED, before, after,
                                  arena_printf(diff->arena, "the field %s has moved", old->items[i]), true});
            return;
        }
    }
}

static int compare_changes(const void *left, const void *right) {
    const Change *a = left, *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return strcmp(name_of(a->after ? a->after : a->before), name_of(b->after ? b->after : b->before));
}

ChangeList api_diff(Arena *arena, const json_t *before, const json_t *after) {
    Diff diff = {arena, index_api(arena, before), index_api(arena, after), {0}};
    for (size_t i = 0; i < diff.before.names.count; i++) {
        const char *name = diff.before.names.items[i];
        const ShapeList *old = g_hash_table_lookup(diff.before.by_name, name),
                        *new = g_hash_table_lookup(diff.after.by_name, name);
        if (new) {
            pair_overloads(&diff, old, new);
            compare_field_order(&diff, name, old->items[0]->symbol, new->items[0]->symbol);
        }
    }
    note_unmatched(&diff, &diff.before, note_removed);
    note_unmatched(&diff, &diff.after, note_added);
    LIST_SORT(diff.changes, compare_changes);
    return diff.changes;
}
