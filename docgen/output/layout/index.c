/* The index of all names, by letter. A prefix that many names share, as in a C library, doesn't count. */

#include "output/layout/compose.h"

#include <string.h>

/* A longer index has a page for each letter. */
enum { LONGEST_INDEX = 2000 };

/* A prefix is the library's own if this many of the names outside namespaces have it, and one in so many. */
enum { FEWEST_WITH_PREFIX = 8, PREFIX_RARITY = 5 };

/* One for each letter, and one for anything else. */
enum { INITIALS = 'z' - 'a' + 2 };

typedef struct {
    const Symbol *symbol;
    const char *key; /* Its name after the prefix, if any. */
} IndexEntry;

typedef LIST(IndexEntry) IndexEntryList;

/* The length of the first word of a name that has more, or else 0.
 *
 *   git_tree -> git    GIT_OK -> GIT    cuInit -> cu    CUgraph -> CU    VkBuffer -> Vk    tree -> 0
 */
static size_t first_word(const char *name) {
    if (!g_ascii_isalpha(name[0]))
        return 0;
    bool in_capitals = g_ascii_isupper(name[0]) && g_ascii_isupper(name[1]);
    size_t length = 1 + strspn(name + 1, in_capitals ? G_CSET_A_2_Z G_CSET_DIGITS : G_CSET_a_2_z G_CSET_DIGITS);
    return g_ascii_isalnum(name[length + strspn(name + length, "_")]) ? length : 0;
}

/* The name's first word in lower case, if it is outside every namespace and class; else NULL. */
static const char *prefix_of(Arena *arena, const Symbol *symbol) {
    size_t length = strcmp(symbol->name, symbol->qualified_name) == 0 ? first_word(symbol->name) : 0;
    return length > 0 ? arena_take(arena, g_ascii_strdown(symbol->name, (gssize)length)) : NULL;
}

static StringList shared_prefixes(Arena *arena, const SymbolList *symbols) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    StringList prefixes = {0}, shared = {0};
    for (size_t i = 0; i < symbols->count; i++) {
        const char *prefix = prefix_of(arena, symbols->items[i]);
        size_t count = prefix ? GPOINTER_TO_SIZE(g_hash_table_lookup(counts, prefix)) : 0;
        if (prefix && g_hash_table_insert(counts, (char *)prefix, GSIZE_TO_POINTER(count + 1)))
            LIST_PUSH(arena, prefixes, prefix);
    }
    size_t total = 0;
    for (size_t i = 0; i < symbols->count; i++)
        total += strcmp(symbols->items[i]->name, symbols->items[i]->qualified_name) == 0;
    for (size_t i = 0; i < prefixes.count; i++) {
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, prefixes.items[i]));
        if (count >= FEWEST_WITH_PREFIX && count * PREFIX_RARITY >= total)
            LIST_PUSH(arena, shared, prefixes.items[i]);
    }
    return shared;
}

static IndexEntry entry_for(Arena *arena, const Symbol *symbol, const StringList *prefixes) {
    const char *prefix = prefixes->count > 0 ? prefix_of(arena, symbol) : NULL;
    if (!prefix || !string_list_contains(prefixes, prefix))
        return (IndexEntry){symbol, symbol->name};
    const char *rest = symbol->name + strlen(prefix);
    return (IndexEntry){symbol, rest + strspn(rest, "_")};
}

static int initial_of(const char *name) {
    char first = g_ascii_tolower(name[0]);
    return first >= 'a' && first <= 'z' ? first - 'a' : INITIALS - 1;
}

static int compare_entries(const void *first, const void *second) {
    const IndexEntry *one = first, *other = second;
    int order = g_ascii_strcasecmp(one->key, other->key);
    return order ? order : compare_names(&one->symbol, &other->symbol);
}

/* A row for each name; overloads share one. */
static RowList index_rows(Arena *arena, IndexEntryList *entries) {
    RowList rows = {0};
    LIST_RESERVE(arena, rows, entries->count);
    LIST_SORT(*entries, compare_entries);
    for (size_t i = 0; i < entries->count; i++) {
        const Symbol *symbol = entries->items[i].symbol, *before = i > 0 ? entries->items[i - 1].symbol : NULL;
        if (before && before->kind == symbol->kind && strcmp(before->qualified_name, symbol->qualified_name) == 0)
            continue;
        const char *what = symbol_kind_name(symbol->kind);
        if (symbol->parent && strcmp(symbol->name, symbol->qualified_name) != 0)
            what = arena_concat(arena, what, " in ", symbol->parent->qualified_name, NULL);
        ADD_ROW(arena, &rows, 0, (Cell){CELL_CODE, .text = symbol->name, .url = symbol->url}, (Cell){.text = what});
    }
    return rows;
}

static void explain_prefixes(PageDraft *draft, const StringList *prefixes) {
    for (size_t i = 0; i < prefixes->count; i++) {
        const char *text = arena_printf(
            draft->arena, "Names with the prefix “%s”, in either case, are under the first letter after it.",
            prefixes->items[i]);
        add_block(draft, (Block){BLOCK_TEXT, .text = text});
    }
}

Page *plan_index(Site *site) {
    Arena *arena = site->arena;
    SymbolList all = symbols_of_kind(site, ~(1U << KIND_FILE | 1U << KIND_GROUP | 1U << KIND_PAGE));
    g_autoptr(Arena) scratch = arena_new();
    StringList prefixes = shared_prefixes(scratch, &all);
    IndexEntryList by_initial[INITIALS] = {0};
    bool is_wanted[INITIALS] = {0};
    for (size_t i = 0; i < all.count; i++) {
        IndexEntry entry = entry_for(scratch, all.items[i], &prefixes);
        LIST_PUSH(scratch, by_initial[initial_of(entry.key)], entry);
        is_wanted[initial_of(entry.key)] = is_wanted[initial_of(entry.symbol->name)] = true;
    }

    Page *first = add_page(site, PAGE_LIST, "symbols", "Index");
    PageList parts = {0};
    Block pager = {.kind = BLOCK_PAGER};
    bool is_apart = all.count > LONGEST_INDEX;
    for (int i = 0; i < INITIALS; i++) {
        if (!is_wanted[i])
            continue;
        const char *letter = i < INITIALS - 1 ? arena_printf(arena, "%c", 'A' + i) : "Other";
        bool starts_page = parts.count == 0 || is_apart;
        if (starts_page) {
            Page *part = parts.count == 0 ? first : add_part(site, first, letter);
            LIST_PUSH(arena, parts, part);
            LIST_PUSH(arena, part->blocks, pager);
        }
        Page *page = parts.items[parts.count - 1];
        PageDraft draft = {site, arena, page->blocks};
        if (starts_page)
            explain_prefixes(&draft, &prefixes);
        add_heading(&draft, 2, "letter", letter, NULL);
        const char *anchor = draft.blocks.items[draft.blocks.count - 1].anchor;
        LIST_PUSH(arena, pager.links,
                  (Link){letter, is_apart ? page->url : arena_printf(arena, "%s#%s", page->url, anchor)});
        if (by_initial[i].count > 0)
            add_block(&draft, (Block){BLOCK_INDEX, .rows = index_rows(arena, &by_initial[i])});
        page->blocks = draft.blocks;
    }
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i]->blocks.items[0] = pager;
    return first;
}
