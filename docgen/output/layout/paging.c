/* Spreads a long list over several pages, so that no page grows with the whole project. */

#include "output/layout/compose.h"

enum { ROWS_ON_A_PAGE = 500, PAGER_REACH = 5 };

static RowList slice_rows(RowList rows, unsigned first, unsigned count) {
    count = MIN(count, rows.count - first);
    return (RowList){count ? rows.items + first : NULL, count, count};
}

Page *add_part(Site *site, Page *first, const char *name) {
    Page *part = add_page(site, PAGE_LIST, arena_printf(site->arena, "%s--%s", first->path, name), first->title);
    part->genre = first->genre;
    part->name = name;
    part->parent = first;
    return part;
}

/* The first part, the last, and those near this one. */
static Block pager(Arena *arena, const PageList *parts, size_t here) {
    Block block = {.kind = BLOCK_PAGER};
    for (size_t i = 0; i < parts->count; i++)
        if (i == 0 || i + 1 == parts->count || (i + PAGER_REACH >= here && i <= here + PAGER_REACH))
            LIST_PUSH(arena, block.links, (Link){arena_printf(arena, "%zu", i + 1), parts->items[i]->url});
    return block;
}

void fill_list(Site *site, Page *page, const BlockList *lead, Block list) {
    PageList parts = {0};
    LIST_PUSH(site->arena, parts, page);
    while (parts.count * ROWS_ON_A_PAGE < list.rows.count) {
        Page *part = add_part(site, page, arena_printf(site->arena, "%u", parts.count + 1));
        LIST_PUSH(site->arena, parts, part);
    }
    for (unsigned i = 0; i < parts.count; i++) {
        PageDraft draft = {site, site->arena, i == 0 && lead ? *lead : (BlockList){0}};
        Block part = list;
        part.rows = slice_rows(list.rows, i * ROWS_ON_A_PAGE, ROWS_ON_A_PAGE);
        if (parts.count > 1)
            add_block(&draft, pager(site->arena, &parts, i));
        add_block(&draft, part);
        parts.items[i]->blocks = draft.blocks;
    }
}

Page *add_list(Site *site, const char *path, const char *title, const BlockList *lead, Block list) {
    if (list.rows.count == 0)
        return NULL;
    Page *page = add_page(site, PAGE_LIST, path, title);
    fill_list(site, page, lead, list);
    return page;
}
