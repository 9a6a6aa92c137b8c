/* Reads one api.json, and indexes the symbols that it promises to callers. */
#include "diff/api.h"

#include "base/error.h"
#include "diff/diff.h"
#include "diff/load.h"

#include <string.h>

enum { API_FORMAT = 1, MOST_ANCESTORS = 256 };

const char *api_string(const json_t *symbol, const char *key) {
    const char *text = json_string_value(json_object_get(symbol, key));
    return text ? text : "";
}

const json_t *change_subject(const Change *change) {
    return change->after ? change->after : change->before;
}

const char *api_object_name(const json_t *symbol) {
    const char *id = api_string(symbol, "id");
    return g_str_has_prefix(id, "file:") ? id + strlen("file:") : api_string(symbol, "qualified_name");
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

const char *api_name(const Symbol *symbol) {
    return symbol->kind == KIND_FILE ? symbol->id : symbol->qualified_name;
}

static bool is_promised(const Symbol *symbol) {
    /* The first release listed `using Base::Base` as a constructor that has the base's name. */
    if (symbol->is_using && symbol->kind == KIND_CONSTRUCTOR)
        return false;
    bool is_declaration = symbol->signature && symbol->kind != KIND_NAMESPACE && symbol->kind != KIND_PAGE;
    return (is_declaration || symbol->kind == KIND_FILE) && !symbol->is_detail && symbol->access != ACCESS_PRIVATE;
}

static void *list_in(Arena *arena, GHashTable *table, const char *key) {
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, (char *)key, arena_alloc(arena, MAX(sizeof(StringList), sizeof(ShapeList))));
    return g_hash_table_lookup(table, key);
}

const char *api_scope(const Symbol *symbol) {
    if (!symbol->parent || symbol->parent->kind == KIND_NAMESPACE)
        return NULL;
    const char *name = api_name(symbol->parent);
    bool is_inside = g_str_has_prefix(api_name(symbol), name) && api_name(symbol)[strlen(name)] == ':';
    return is_inside || symbol->kind == KIND_ENUMERATOR ? name : NULL;
}

/* `typedef struct tag { ... } name` */
static void index_tag(Api *api, const Symbol *symbol) {
    if (!(symbol->specifiers & SPECIFIER_TYPEDEF) || symbol->kind == KIND_ALIAS)
        return;
    g_auto(GStrv) words = g_strsplit_set(symbol->signature, " {", 4);
    if (g_strv_length(words) == 4)
        g_hash_table_insert(api->tags, arena_strdup(api->arena, words[2]), (char *)api_name(symbol));
}

static void index_symbol(Api *api, const json_t *object, const Symbol *symbol) {
    ShapeList *named = list_in(api->arena, api->by_name, api_name(symbol));
    if (named->count == 0)
        LIST_PUSH(api->arena, api->names, api_name(symbol));
    LIST_PUSH(api->arena, *named, shape_of(api->arena, object, symbol));
    index_tag(api, symbol);
    if (symbol->kind == KIND_FIELD && api_scope(symbol)) {
        StringList *fields = list_in(api->arena, api->fields, api_scope(symbol));
        LIST_PUSH(api->arena, *fields, api_name(symbol));
    }
}

Api api_index(Arena *arena, const json_t *document, bool with_answers) {
    Api api = {arena, arena_table(arena), arena_table(arena), arena_table(arena), {0}};
    const Model *model = api_load(arena, document, with_answers);
    const json_t *objects = json_object_get(document, "symbols");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (is_promised(model->symbols.items[i]))
            index_symbol(&api, json_array_get(objects, i), model->symbols.items[i]);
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
            LIST_PUSH(api->arena, found, shape->bases.items[i]);
        if (next == found.count)
            break;
    }
    return found;
}

const char *api_successor(const Api *api, const char *name) {
    const Shape *shape = api_find(api, name);
    if (!shape)
        return g_hash_table_lookup(api->tags, name);
    return shape->symbol->kind == KIND_ALIAS ? shape->type.meaning : NULL;
}
