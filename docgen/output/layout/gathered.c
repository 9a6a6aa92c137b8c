/* The pages of what is gathered from all the comments: the lists of todos, bugs and the like, and the bibliography. */

#include "output/layout/compose.h"

static int compare_items(const void *first, const void *second) {
    return compare_titles(&((const ListedItem *)first)->symbol, &((const ListedItem *)second)->symbol);
}

static Page *plan_item_list(Site *site, const ItemList *list) {
    static const char *const columns[] = {"Where", "What", NULL};
    LIST(ListedItem) items = {0};
    for (size_t i = 0; i < list->items.count; i++)
        LIST_PUSH(site->arena, items, list->items.items[i]);
    LIST_SORT(items, compare_items);

    Block table = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < items.count; i++) {
        ListedItem item = items.items[i];
        Cell place = name_cell(item.symbol);
        place.url = arena_printf(site->arena, "%s.html#%s", item.symbol->page, item.aside->target);
        ADD_ROW(site->arena, &table.rows, 0, place, (Cell){.doc = item.aside});
    }
    return add_list(site, list->page, list->title, NULL, table);
}

static DocNode *add_node(Arena *arena, DocNode *parent, DocKind kind, const char *text) {
    DocNode *node = doc_append(parent, doc_node_new(arena, kind, (Location){0}));
    node->text = text;
    return node;
}

static DocNode *describe_work(Arena *arena, const CitedWork *work) {
    DocNode *paragraph = doc_node_new(arena, DOC_PARAGRAPH, (Location){0});
    add_node(arena, paragraph, DOC_ANCHOR, NULL)->target = arena_printf(arena, "CITEREF_%s", work->key);
    add_node(arena, paragraph, DOC_TEXT, arena_printf(arena, "%s %s ", work->label, work->description));
    if (work->url) {
        DocNode *link = add_node(arena, paragraph, DOC_LINK, NULL);
        link->url = work->url;
        add_node(arena, link, DOC_TEXT, work->url);
    }
    return paragraph;
}

static Page *plan_bibliography(Site *site) {
    const Appendix *appendix = &site->model->appendix;
    if (appendix->bibliography.count == 0)
        return NULL;
    DocNode *works = doc_node_new(site->arena, DOC_BLOCKS, (Location){0});
    for (size_t i = 0; i < appendix->bibliography.count; i++)
        doc_append(works, describe_work(site->arena, &appendix->bibliography.items[i]));
    Page *page = add_page(site, PAGE_LIST, BIBLIOGRAPHY_PAGE, "Bibliography");
    LIST_PUSH(site->arena, page->blocks, (Block){BLOCK_PROSE, .doc = works});
    return page;
}

void plan_gathered(Site *site) {
    for (size_t i = 0; i < site->model->appendix.lists.count; i++)
        add_top(site, &site->appendix, plan_item_list(site, site->model->appendix.lists.items[i]));
    add_top(site, &site->appendix, plan_bibliography(site));
}
