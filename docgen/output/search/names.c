/* Writes the index of names, which a search loads first and whole. */

#include "output/search/index.h"

#include <string.h>

#define NAME_INDEX "assets/search-index.js"

enum { LONGEST_BRIEF = 100 };

typedef struct {
    Arena *arena;
    SharedTexts strings, scopes;
} NameIndex;

void append_shared_text(GString *out, SharedTexts *texts, const char *text) {
    void *number;
    if (!g_hash_table_lookup_extended(texts->numbers, text, NULL, &number)) {
        number = GSIZE_TO_POINTER(texts->list.count);
        LIST_PUSH(texts->arena, texts->list, text);
        g_hash_table_insert(texts->numbers, (char *)text, number);
    }
    compact_number(out, (long)GPOINTER_TO_SIZE(number));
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

static void append_brief(GString *out, const Symbol *symbol) {
    g_autofree char *brief = doc_plain_text(symbol && symbol->doc ? symbol->doc->brief : NULL);
    if (strlen(brief) <= LONGEST_BRIEF || g_utf8_strlen(brief, -1) <= LONGEST_BRIEF) {
        compact_string(out, brief);
        return;
    }
    *g_utf8_offset_to_pointer(brief, LONGEST_BRIEF - 1) = '\0';
    g_autofree char *cut = g_strconcat(brief, "…", NULL);
    compact_string(out, cut);
}

static void append_row(GString *out, NameIndex *index, const SearchEntry *entry) {
    const char *hash = strchr(entry->url, '#');
    const char *page = hash ? arena_strndup(index->arena, entry->url, (size_t)(hash - entry->url)) : entry->url;
    const char *anchor = hash ? hash + 1 : "";

    compact_open_array(out);
    compact_string(out, entry->name);
    append_shared_text(out, &index->scopes, entry->scope);
    append_shared_text(out, &index->strings, entry->kind);
    append_shared_text(out, &index->strings, labels_of(entry->symbol, index->arena));
    compact_number(out, entry->weight);
    append_shared_text(out, &index->strings, page);
    if (hash && strcmp(anchor, entry->name) == 0)
        compact_number(out, 0);
    else
        compact_string(out, anchor);
    append_brief(out, entry->symbol);
    if (entry->symbol && entry->symbol->is_callable)
        append_search_types(out, &index->strings, entry->symbol);
    compact_close_array(out);
}

static void append_heir(GString *out, NameIndex *index, const Symbol *heir, const Symbol *from) {
    compact_open_array(out);
    append_shared_text(out, &index->scopes, arena_printf(index->arena, "%s::", heir->qualified_name));
    append_shared_text(out, &index->scopes, arena_printf(index->arena, "%s::", from->qualified_name));
    compact_close_array(out);
}

/* A class has the members of its bases, and an alias those of the class that it stands for. */
static void append_inheritance(GString *out, NameIndex *index, const Model *model) {
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        const Symbol *target = symbol_unaliased(symbol);
        if (target != symbol && target->members.count + target->bases.count > 0)
            append_heir(out, index, symbol, target);
        for (size_t j = 0; j < symbol->bases.count; j++) {
            const Base *base = &symbol->bases.items[j];
            if (base->symbol && base->access != ACCESS_PRIVATE)
                append_heir(out, index, symbol, base->symbol);
        }
    }
}

static void append_other_name(GString *out, const char *name, long row) {
    compact_open_array(out);
    compact_string(out, name);
    compact_number(out, row);
    compact_close_array(out);
}

static int compare_strings(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* A struct's tag, where it goes by the name of its typedef: `typedef struct point_st {...} point` gives point_st. */
static void append_tags(GString *out, const Model *model, const SearchEntryList *entries, Arena *arena) {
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
            append_other_name(out, colon ? colon + 1 : names.items[i], entry - entries->items);
    }
}

/* A chapter also goes by the name of its file. */
static void append_file_names(GString *out, const SearchEntryList *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const Symbol *symbol = entries->items[i].symbol;
        const char *slash = symbol && symbol->kind == KIND_PAGE ? strrchr(symbol->page, '/') : NULL;
        if (slash)
            append_other_name(out, slash + 1, (long)i);
    }
}

static void append_strings(GString *out, const StringList *strings) {
    for (size_t i = 0; i < strings->count; i++)
        compact_string(out, strings->items[i]);
}

void write_search_index(const Site *site, Folder *folder) {
    g_autoptr(Arena) arena = arena_new();
    SearchEntryList entries = list_search_entries(site, arena);
    weigh_search_entries(&entries);

    NameIndex index = {arena, {arena, .numbers = arena_table(arena)}, {arena, .numbers = arena_table(arena)}};
    LargeFile file = large_file_begin(folder, NAME_INDEX);
    GString *out = g_string_append(file.text, "var gantrydocSearchIndex = {\"rows\":[");
    for (size_t i = 0; i < entries.count; i++) {
        append_row(g_string_append(out, i ? ",\n" : "\n"), &index, &entries.items[i]);
        large_file_flush(&file);
    }
    g_string_append(out, "],\n\"inheritance\":[");
    append_inheritance(out, &index, site->model);
    g_string_append(out, "],\n\"otherNames\":[");
    append_tags(out, site->model, &entries, arena);
    append_file_names(out, &entries);
    g_string_append(out, "],\n\"aliases\":[");
    append_search_aliases(out, site->model);
    g_string_append(out, "],\n\"text\":");
    write_text_index(out, &entries, folder, arena);
    g_string_append(out, ",\n\"scopes\":[");
    append_strings(out, &index.scopes.list);
    g_string_append(out, "],\n\"strings\":[");
    append_strings(out, &index.strings.list);
    g_string_append(out, "]};\n");
    large_file_end(&file);
}
