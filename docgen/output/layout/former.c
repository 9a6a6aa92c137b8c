/* Keeps the anchors that earlier releases of gantrydoc gave, on the blocks that have taken their place.
 *
 * Symbols keep their anchors by themselves. A heading's is made from its text, so it would go when gantrydoc learns to
 * sort a member into a better table, or to name a base more exactly. */

#include "output/layout/compose.h"

#include <string.h>

typedef struct {
    Arena *arena;
    GHashTable *taken; /* The page's anchors. A former one never takes the place of these. */
} Keeper;

static void keep(Keeper *keeper, Block *block, const char *anchor) {
    if (g_hash_table_add(keeper->taken, (char *)anchor))
        LIST_PUSH(keeper->arena, block->former_anchors, anchor);
}

/* The same for the anchor that the block would have with `former` in place of `current`, if it has that in it. */
static void keep_with(Keeper *keeper, Block *block, const char *current, const char *former) {
    g_autoptr(GString) anchor = g_string_new(block->anchor);
    if (g_string_replace(anchor, current, former, 1) > 0)
        keep(keeper, block, arena_strdup(keeper->arena, anchor->str));
}

/* A C function may move between these tables, and leave one empty.
 *
 *   list-functions-that-make-one  ->  list-functions-that-use-one, list-functions-that-free-one
 */
static void keep_roles(Keeper *keeper, Block *heading) {
    static const char *const roles[] = {"-that-make-one", "-that-use-one", "-that-free-one"};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(roles); j++)
            keep_with(keeper, heading, roles[i], roles[j]);
}

static bool is_unnamed_enum(const Symbol *symbol) {
    return symbol->kind == KIND_ENUM && symbol->name[0] == '(';
}

/* The values of an unnamed enum are constants, unless a comment on the enum has it listed as a type.
 *
 *   list-public-types  ->  list-public-constants
 */
static void keep_constants(Keeper *keeper, Block *heading, const Symbol *scope) {
    for (size_t i = 0; i < scope->members.count; i++)
        if (is_unnamed_enum(scope->members.items[i]))
            keep_with(keeper, heading, "-types", "-constants");
}

/* A base that is a specialisation also goes by its template's name.
 *
 *   list-inherited-from-geo-box-int-  ->  list-inherited-from-geo-box
 */
static void keep_templates_of_bases(Keeper *keeper, Block *heading, const Symbol *class) {
    for (size_t i = 0; i < class->ancestors.count; i++) {
        const Symbol *base = class->ancestors.items[i].symbol;
        if (base->primary && g_strcmp0(heading->url, base->url) == 0)
            keep(keeper, heading,
                 make_anchor(keeper->arena, "list-inherited-from", base->primary->qualified_name, true));
    }
}

/* What comes from a base in a detail namespace is in the class's own tables, and so under its first heading. */
static void keep_detail_bases(Keeper *keeper, Block *heading, const Symbol *class) {
    for (size_t i = 0; i < class->bases.count; i++) {
        const Symbol *base = class->bases.items[i].symbol;
        if (base && base->is_detail && !class->is_detail)
            keep(keeper, heading, make_anchor(keeper->arena, "list-inherited-from", base->qualified_name, true));
    }
}

void keep_former_anchors(PageDraft *draft, const Page *page) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    Keeper keeper = {draft->arena, taken};
    for (size_t i = 0; i < page->hosted.count; i++)
        g_hash_table_add(taken, (char *)page->hosted.items[i]->anchor);
    for (size_t i = 0; i < draft->blocks.count; i++)
        if (draft->blocks.items[i].kind == BLOCK_HEADING)
            g_hash_table_add(taken, (char *)draft->blocks.items[i].anchor);

    for (size_t i = 0; i < draft->blocks.count; i++) {
        Block *block = &draft->blocks.items[i];
        if (block->kind == BLOCK_HEADING) {
            keep_roles(&keeper, block);
            keep_constants(&keeper, block, page->symbol);
            keep_templates_of_bases(&keeper, block, page->symbol);
            keep_detail_bases(&keeper, block, page->symbol);
        }
    }
}

void keep_anchor_of_title(PageDraft *draft, const char *prefix, const char *title) {
    Block *heading = &draft->blocks.items[draft->blocks.count - 1];
    const char *anchor = make_anchor(draft->arena, prefix, title, true);
    if (strcmp(anchor, heading->anchor) != 0)
        LIST_PUSH(draft->arena, heading->former_anchors, anchor);
}
