/* Lists what a class inherits, under the base that it comes from, and says what can't be listed. */

#include "output/layout/compose.h"

/* Past this, a base's members are only named: a large base would otherwise be most of each derived class's page. */
enum { MOST_IN_A_TABLE = 24 };

static bool is_inherited(const Symbol *member) {
    return member->access != ACCESS_PRIVATE && member->kind != KIND_CONSTRUCTOR && member->kind != KIND_DESTRUCTOR &&
           member->kind != KIND_FUNCTION;
}

static void hide_names(GHashTable *names, const Symbol *record) {
    for (size_t i = 0; i < record->members.count; i++)
        g_hash_table_add(names, (char *)record->members.items[i]->name);
}

static void add_names_only(PageDraft *draft, const Symbol *base, SymbolList members) {
    Block block = {BLOCK_TEXT, .symbol = base};
    LIST_SORT(members, compare_names);
    for (size_t i = 0; i < members.count; i++)
        if (i == 0 || !g_str_equal(members.items[i]->name, members.items[i - 1]->name))
            LIST_PUSH(draft->arena, block.links, (Link){members.items[i]->name, members.items[i]->url});
    add_block(draft, block);
}

static void add_base(PageDraft *draft, Ancestor ancestor, GHashTable *hidden_names) {
    const Symbol *base = ancestor.symbol;
    SymbolList members = {0};
    for (size_t i = 0; i < base->members.count; i++)
        if (is_inherited(base->members.items[i]) && !g_hash_table_contains(hidden_names, base->members.items[i]->name))
            LIST_PUSH(draft->arena, members, base->members.items[i]);
    if (members.count == 0)
        return;

    add_heading(draft, 2, "list", arena_printf(draft->arena, "Inherited from %s", base->qualified_name), base->url);
    if (!ancestor.is_certain)
        add_block(draft, (Block){BLOCK_TEXT, .text = "This is a base only for some template arguments."});
    if (members.count <= MOST_IN_A_TABLE)
        add_summary(draft, base, &members);
    else
        add_names_only(draft, base, members);
}

static void add_unknown_bases(PageDraft *draft, const Symbol *record) {
    add_heading(draft, 2, "list", "Other inherited members", NULL);
    Block block = {BLOCK_TEXT, .symbol = record,
                   .text = "This page can't list what comes from a base that is outside this reference, or that a "
                           "template argument decides: "};
    for (size_t i = 0; i < record->unknown_bases.count; i++)
        LIST_PUSH(draft->arena, block.links, (Link){record->unknown_bases.items[i], NULL});
    add_block(draft, block);
}

void add_inherited(PageDraft *draft, const Symbol *record) {
    if (record->bases.count == 0)
        return;
    g_autoptr(GHashTable) hidden_names = g_hash_table_new(g_str_hash, g_str_equal);
    hide_names(hidden_names, record);
    for (size_t i = 0; i < record->ancestors.count; i++) {
        Ancestor ancestor = record->ancestors.items[i];
        if (ancestor.access == ACCESS_PRIVATE)
            continue;
        add_base(draft, ancestor, hidden_names);
        if (ancestor.is_certain)
            hide_names(hidden_names, ancestor.symbol);
    }
    if (record->unknown_bases.count > 0)
        add_unknown_bases(draft, record);
}
