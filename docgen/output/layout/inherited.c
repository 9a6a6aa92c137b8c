/* Lists what a class inherits, under the base that it comes from. */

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

static void add_base(Draft *draft, const Symbol *base, GHashTable *names) {
    SymbolList members = {0};
    for (size_t i = 0; i < base->members.count; i++)
        if (is_inherited(base->members.items[i]) && !g_hash_table_contains(names, base->members.items[i]->name))
            LIST_PUSH(draft->arena, members, base->members.items[i]);
    if (members.count == 0)
        return;

    add_heading(draft, 2, "list", arena_printf(draft->arena, "Inherited from %s", base->qualified_name), base->url);
    if (members.count <= MOST_IN_A_TABLE) {
        add_summary(draft, base, &members);
        return;
    }
    Block block = {BLOCK_TEXT, .symbol = base};
    LIST_SORT(members, compare_names);
    for (size_t i = 0; i < members.count; i++)
        if (g_hash_table_add(names, (char *)members.items[i]->name))
            LIST_PUSH(draft->arena, block.links, (Link){members.items[i]->name, members.items[i]->url});
    add_block(draft, block);
}

void add_inherited(Draft *draft, const Symbol *record) {
    if (record->bases.count == 0)
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    LIST(const Symbol *) nearest_first = {0};
    LIST_PUSH(draft->arena, nearest_first, record);
    g_hash_table_add(seen, (void *)record);

    for (size_t i = 0; i < nearest_first.count; i++) {
        const Symbol *class = nearest_first.items[i];
        if (class != record)
            add_base(draft, class, names);
        hide_names(names, class);
        for (size_t j = 0; j < class->bases.count; j++) {
            Base base = class->bases.items[j];
            if (base.symbol && base.access != ACCESS_PRIVATE && g_hash_table_add(seen, base.symbol))
                LIST_PUSH(draft->arena, nearest_first, base.symbol);
        }
    }
}
