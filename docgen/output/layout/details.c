/* Lays out members in detail, with each name's overloads together. */

#include "output/layout/compose.h"

#include <string.h>

/* A class or a header says at its top what to include, and that mostly holds for its members. */
static IncludeLine header_to_include(const Site *site, const Symbol *symbol, const Symbol *scope) {
    const SourceFile *file = symbol->location.file;
    bool in_class = symbol->parent && symbol_is_record(symbol->parent) && symbol->kind != KIND_FUNCTION &&
                    symbol->kind != KIND_MACRO;
    bool is_said =
        scope && (symbol_is_record(scope) || scope->kind == KIND_FILE) && (in_class || scope->location.file == file);
    return is_said ? (IncludeLine){0} : layout_include(site, symbol);
}

static void add_overloads(PageDraft *draft, const Symbol *scope, const SymbolList *overloads, int level,
                          bool embedded) {
    for (size_t i = 0; i < overloads->count; i++) {
        const Symbol *symbol = overloads->items[i];
        add_block(draft, (Block){BLOCK_DETAIL, .level = level, .symbol = symbol, .text = name_within(symbol, scope),
                                 .anchor = embedded ? symbol->id : symbol->anchor, .url = embedded ? symbol->url : NULL,
                                 .ordinal = (int)i + 1, .overloads = (int)overloads->count,
                                 .header = header_to_include(draft->site, symbol, scope),
                                 .usage = embedded ? (Usage){.rows = {0}} : usage_of(draft->site, symbol, draft->arena),
                                 .links = symbol_links(draft->site, symbol, draft->arena)});
    }
}

void add_details(PageDraft *draft, const Symbol *scope, const SymbolList *symbols, int level, bool embedded) {
    LIST(SymbolList *) sets = {0};
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < symbols->count; i++) {
        SymbolList *overloads = g_hash_table_lookup(by_name, symbols->items[i]->qualified_name);
        if (!overloads) {
            overloads = ARENA_NEW(draft->arena, SymbolList);
            g_hash_table_insert(by_name, (char *)symbols->items[i]->qualified_name, overloads);
            LIST_PUSH(draft->arena, sets, overloads);
        }
        LIST_PUSH(draft->arena, *overloads, symbols->items[i]);
    }
    for (size_t i = 0; i < sets.count; i++)
        add_overloads(draft, scope, sets.items[i], level, embedded);
}

/* Drops the suffix that tells overloads apart.
 *
 *   ExclusiveSum-3fa9c1  ->  ExclusiveSum        operator-eq-3fa9c1-2  ->  operator-eq
 */
static const char *without_suffix(Arena *arena, const char *anchor) {
    enum { HASH_DIGITS = 6 };
    const char *end = strchr(anchor, '\0'), *dash = strrchr(anchor, '-');
    if (dash && end - dash - 1 < HASH_DIGITS) {
        end = dash;
        dash = memrchr(anchor, '-', end - anchor);
    }
    return dash && end - dash - 1 == HASH_DIGITS ? arena_strndup(arena, anchor, dash - anchor) : NULL;
}

void number_overloads(PageDraft *draft) {
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal); /* A name -> its latest detail */
    Block *blocks = draft->blocks.items;
    for (size_t i = 0; i < draft->blocks.count; i++) {
        if (blocks[i].kind != BLOCK_DETAIL)
            continue;
        const Block *before = g_hash_table_lookup(latest, blocks[i].symbol->qualified_name);
        blocks[i].ordinal = before ? before->ordinal + 1 : 1;
        g_hash_table_insert(latest, (char *)blocks[i].symbol->qualified_name, &blocks[i]);
    }
    for (size_t i = 0; i < draft->blocks.count; i++) {
        if (blocks[i].kind != BLOCK_DETAIL)
            continue;
        const Block *last = g_hash_table_lookup(latest, blocks[i].symbol->qualified_name);
        blocks[i].overloads = last->ordinal;
        if (blocks[i].ordinal == 1 && blocks[i].overloads > 1)
            blocks[i].name_anchor = without_suffix(draft->arena, blocks[i].anchor);
    }
}
