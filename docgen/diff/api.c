/* Reads one api.json, and indexes the symbols that it promises to callers. */
#include "diff/api.h"

#include "base/error.h"
#include "diff/diff.h"

#include <string.h>

enum { API_FORMAT = 1, MOST_ANCESTORS = 256 };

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

bool api_is_kind(const json_t *symbol, const char *kind) {
    return strcmp(api_string(symbol, "kind"), kind) == 0;
}

const char *api_name(const json_t *symbol) {
    return api_string(symbol, api_is_kind(symbol, "file") ? "id" : "qualified_name");
}

static bool is_promised(const json_t *symbol) {
    return !api_is_kind(symbol, "group") && !api_is_kind(symbol, "page") && !api_is_kind(symbol, "namespace") &&
           !json_is_true(json_object_get(symbol, "detail")) && strcmp(api_string(symbol, "access"), "private") != 0;
}

static void *list_in(Arena *arena, GHashTable *table, const char *key) {
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, (char *)key, arena_alloc(arena, MAX(sizeof(StringList), sizeof(ShapeList))));
    return g_hash_table_lookup(table, key);
}

const char *api_scope(const Api *api, const json_t *symbol) {
    const json_t *parent = g_hash_table_lookup(api->all.by_id, api_string(symbol, "parent"));
    if (!parent || api_is_kind(parent, "namespace"))
        return NULL;
    const char *name = api_name(parent);
    bool inside = g_str_has_prefix(api_name(symbol), name) && api_name(symbol)[strlen(name)] == ':';
    return inside || api_is_kind(symbol, "enumerator") ? name : NULL;
}

static void index_tag(Api *api, const json_t *symbol) {
    const char *signature = api_string(symbol, "signature");
    if (!g_str_has_prefix(signature, "typedef ") || api_is_kind(symbol, "alias"))
        return;
    g_auto(GStrv) words = g_strsplit_set(signature, " {", 4);
    if (g_strv_length(words) == 4)
        g_hash_table_insert(api->tags, arena_strdup(api->all.arena, words[2]), (char *)api_name(symbol));
}

static void index_symbol(Arena *arena, Api *api, const json_t *symbol) {
    if (!is_promised(symbol))
        return;
    ShapeList *named = list_in(arena, api->by_name, api_name(symbol));
    if (named->count == 0)
        LIST_PUSH(arena, api->names, api_name(symbol));
    LIST_PUSH(arena, *named, shape_of(&api->all, symbol));
    index_tag(api, symbol);
    const char *record = api_is_kind(symbol, "field") ? api_scope(api, symbol) : NULL;
    if (record && !(named->items[named->count - 1]->traits & TRAIT_STATIC)) {
        StringList *fields = list_in(arena, api->fields, record);
        LIST_PUSH(arena, *fields, api_name(symbol));
    }
}

Api api_index(Arena *arena, const json_t *document) {
    Api api = {{arena, arena_table(arena), arena_table(arena)},
               arena_table(arena),
               arena_table(arena),
               arena_table(arena),
               {0}};
    const json_t *symbols = json_object_get(document, "symbols");
    for (size_t i = json_array_size(symbols); i-- > 0;) {
        json_t *symbol = json_array_get(symbols, i);
        g_hash_table_insert(api.all.by_id, (char *)api_string(symbol, "id"), symbol);
        if (!api_is_kind(symbol, "group") && !api_is_kind(symbol, "page"))
            g_hash_table_insert(api.all.by_name, (char *)api_name(symbol), symbol);
    }
    for (size_t i = 0; i < json_array_size(symbols); i++)
        index_symbol(arena, &api, json_array_get(symbols, i));
    return api;
}

const Shape *api_find(const Api *api, const char *name) {
    const ShapeList *named = name ? g_hash_table_lookup(api->by_name, name) : NULL;
    return named ? named->items[0] : NULL;
}

const Shape *api_find_class(const Api *api, const char *meaning) {
    g_autofree char *name = g_strndup(meaning, strcspn(meaning, " "));
    return api_find(api, name);
}

StringList api_ancestors(const Api *api, const Shape *shape) {
    StringList found = {0};
    for (size_t next = 0; found.count < MOST_ANCESTORS; shape = api_find_class(api, found.items[next++])) {
        for (size_t i = 0; shape && i < shape->bases.count; i++)
            LIST_PUSH(api->all.arena, found, shape->bases.items[i]);
        if (next == found.count)
            break;
    }
    return found;
}

const char *api_successor(const Api *api, const char *name) {
    const Shape *shape = api_find(api, name);
    if (!shape)
        return g_hash_table_lookup(api->tags, name);
    return api_is_kind(shape->symbol, "alias") ? shape->type_meaning : NULL;
}
