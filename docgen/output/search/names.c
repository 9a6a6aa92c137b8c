/* Writes the index of names, which a search loads first and whole. */

#include "output/search/index.h"

#include <string.h>

#define NAME_INDEX "assets/search-index.js"

enum { LONGEST_BRIEF = 100 };

typedef struct {
    Arena *arena;
    SharedTexts strings, scopes;
} NameIndex;

static json_t *valid_string(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *share_text(SharedTexts *texts, const char *text) {
    void *number;
    if (!g_hash_table_lookup_extended(texts->numbers, text, NULL, &number)) {
        number = GSIZE_TO_POINTER(json_array_size(texts->list));
        json_array_append_new(texts->list, valid_string(text));
        g_hash_table_insert(texts->numbers, (char *)text, number);
    }
    return json_integer((json_int_t)GPOINTER_TO_SIZE(number));
}

static int append_bytes(const char *bytes, size_t size, void *text) {
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

void append_json(GString *text, json_t *value) {
    json_dump_callback(value, append_bytes, text, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(value);
}

static const char *spaces_of(const Symbol *symbol) {
    if (symbol->spaces & SPACE_KERNEL)
        return "kernel";
    if (symbol->spaces & SPACE_DEVICE)
        return symbol->spaces & SPACE_HOST ? "host device" : "device";
    return symbol->is_callable ? "host" : "";
}

static const char *labels_of(const Symbol *symbol, Arena *arena) {
    if (!symbol)
        return "";
    return symbol->deprecated ? arena_printf(arena, "%s deprecated", spaces_of(symbol)) : spaces_of(symbol);
}

static json_t *brief_of(const Symbol *symbol) {
    g_autofree char *brief = doc_plain_text(symbol && symbol->doc ? symbol->doc->brief : NULL);
    if (g_utf8_strlen(brief, -1) <= LONGEST_BRIEF)
        return valid_string(brief);
    *g_utf8_offset_to_pointer(brief, LONGEST_BRIEF - 1) = '\0';
    g_autofree char *cut = g_strconcat(brief, "…", NULL);
    return valid_string(cut);
}

static json_t *row_of(NameIndex *index, const SearchEntry *entry) {
    const char *hash = strchr(entry->url, '#');
    const char *page = hash ? arena_strndup(index->arena, entry->url, (size_t)(hash - entry->url)) : entry->url;
    const char *anchor = hash ? hash + 1 : "";
    bool anchor_is_name = hash && strcmp(anchor, entry->name) == 0;

    json_t *row = json_array();
    json_array_append_new(row, valid_string(entry->name));
    json_array_append_new(row, share_text(&index->scopes, entry->scope));
    json_array_append_new(row, share_text(&index->strings, entry->kind));
    json_array_append_new(row, share_text(&index->strings, labels_of(entry->symbol, index->arena)));
    json_array_append_new(row, json_integer(entry->weight));
    json_array_append_new(row, share_text(&index->strings, page));
    json_array_append_new(row, anchor_is_name ? json_integer(0) : valid_string(anchor));
    json_array_append_new(row, brief_of(entry->symbol));
    if (entry->symbol && entry->symbol->is_callable)
        append_search_types(row, &index->strings, entry->symbol);
    return row;
}

static void add_inheritance(json_t *pairs, NameIndex *index, const Symbol *heir, const Symbol *from) {
    const char *scope = arena_printf(index->arena, "%s::", heir->qualified_name);
    const char *inherited = arena_printf(index->arena, "%s::", from->qualified_name);
    json_array_append_new(pairs,
                          json_pack("[oo]", share_text(&index->scopes, scope), share_text(&index->scopes, inherited)));
}

/* A class has the members of its bases, and an alias those of the class that it stands for. */
static json_t *list_inheritance(NameIndex *index, const Model *model) {
    json_t *pairs = json_array();
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        const Symbol *target = symbol_unaliased(symbol);
        if (target != symbol && target->members.count + target->bases.count > 0)
            add_inheritance(pairs, index, symbol, target);
        for (size_t j = 0; j < symbol->bases.count; j++) {
            const Base *base = &symbol->bases.items[j];
            if (base->symbol && base->access != ACCESS_PRIVATE)
                add_inheritance(pairs, index, symbol, base->symbol);
        }
    }
    return pairs;
}

static int compare_strings(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* A struct's tag, where it goes by the name of its typedef: `typedef struct point_st {...} point` gives point_st. */
static void add_tags(json_t *pairs, const Model *model, const SearchEntryList *entries, Arena *arena) {
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].symbol && symbol_is_type(entries->items[i].symbol))
            g_hash_table_insert(rows, (void *)entries->items[i].symbol, &entries->items[i]);

    StringList names = {0};
    GHashTableIter each;
    g_hash_table_iter_init(&each, model->by_name);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);) {
        const SymbolList *named = value;
        if (named->count > 0 && strcmp(name, named->items[0]->qualified_name) != 0)
            LIST_PUSH(arena, names, name);
    }
    LIST_SORT(names, compare_strings);

    for (size_t i = 0; i < names.count; i++) {
        const SearchEntry *entry = g_hash_table_lookup(rows, model_find(model, names.items[i])->items[0]);
        const char *colon = strrchr(names.items[i], ':');
        if (entry)
            json_array_append_new(pairs, json_pack("[oI]", valid_string(colon ? colon + 1 : names.items[i]),
                                                   (json_int_t)(entry - entries->items)));
    }
}

/* A chapter also goes by the name of its file. */
static json_t *list_other_names(const Model *model, const SearchEntryList *entries, Arena *arena) {
    json_t *pairs = json_array();
    add_tags(pairs, model, entries, arena);
    for (size_t i = 0; i < entries->count; i++) {
        const Symbol *symbol = entries->items[i].symbol;
        const char *slash = symbol && symbol->kind == KIND_PAGE ? strrchr(symbol->page, '/') : NULL;
        if (slash)
            json_array_append_new(pairs, json_pack("[oI]", valid_string(slash + 1), (json_int_t)i));
    }
    return pairs;
}

static void append_member(GString *text, const char *key, json_t *value) {
    g_string_append_printf(text, ",\n\"%s\":", key);
    append_json(text, value);
}

void write_search_index(const Site *site, Folder *folder) {
    g_autoptr(Arena) arena = arena_new();
    SearchEntryList entries = list_search_entries(site, arena);
    weigh_search_entries(&entries, arena);

    NameIndex index = {arena, {json_array(), arena_table(arena)}, {json_array(), arena_table(arena)}};
    g_autoptr(GString) text = g_string_new("var gantrydocSearchIndex = {\"rows\":[");
    for (size_t i = 0; i < entries.count; i++)
        append_json(g_string_append(text, i ? ",\n" : "\n"), row_of(&index, &entries.items[i]));
    g_string_append_c(text, ']');

    append_member(text, "inheritance", list_inheritance(&index, site->model));
    append_member(text, "otherNames", list_other_names(site->model, &entries, arena));
    append_member(text, "aliases", list_search_aliases(site->model));
    append_member(text, "text", write_text_index(&entries, folder, arena));
    append_member(text, "scopes", index.scopes.list);
    append_member(text, "strings", index.strings.list);
    g_string_append(text, "};\n");
    folder_write(folder, NAME_INDEX, text->str, text->len);
}
