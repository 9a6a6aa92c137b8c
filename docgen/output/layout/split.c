/* Cuts a page that would stall a browser into parts.
 *
 * The first part keeps the page's address, and knows which anchors are on the others. So the address of a symbol
 * doesn't depend on how large its namespace has grown. */

#include "output/layout/compose.h"

#include <string.h>

/* A page about fewer symbols isn't worth weighing. Each part links to this many before and after it. */
enum { FEWEST_WEIGHED = 32, PARTS_REACH = 15 };

enum { MOST_KEPT_WEIGHT = 16 << 20 };

Page *start_part(Site *site, Page *page, PageList *parts) {
    Page *part = page;
    if (parts->count > 0) {
        part = add_part(site, page, arena_printf(site->arena, "part-%u", parts->count + 1));
        part->name = arena_printf(site->arena, "Part %u", parts->count + 1);
    }
    part->blocks = (BlockList){0};
    part->parts = parts;
    LIST_PUSH(site->arena, *parts, part);
    return part;
}

static void insert_block(Arena *arena, BlockList *blocks, size_t position, Block block) {
    LIST_PUSH(arena, *blocks, block);
    memmove(&blocks->items[position + 1], &blocks->items[position], (blocks->count - 1 - position) * sizeof block);
    blocks->items[position] = block;
}

void link_parts(Site *site, const PageList *parts, size_t position) {
    if (parts->count == 1) {
        parts->items[0]->parts = NULL;
        return;
    }
    insert_block(site->arena, &parts->items[0]->blocks, position, (Block){BLOCK_PARTS, .pages = *parts});
    for (size_t here = 1; here < parts->count; here++) {
        Block near = {.kind = BLOCK_PARTS};
        LIST_PUSH(site->arena, near.pages, parts->items[0]);
        for (size_t i = MAX(here, PARTS_REACH + 1) - PARTS_REACH; i < MIN(here + PARTS_REACH + 1, parts->count); i++)
            LIST_PUSH(site->arena, near.pages, parts->items[i]);
        insert_block(site->arena, &parts->items[here]->blocks, 0, near);
    }
}

/* Deals one page's blocks out to its parts. */
typedef struct {
    Site *site;
    PageList *parts;
    Page *part;           /* The one that is being filled. */
    size_t weight;        /* Of that part so far. */
    GHashTable *anchors;  /* Those that some part has. */
    const Block *section; /* The latest heading of the top level. */
    BlockList headings;   /* Those that wait for what follows them, so that none ends a part. */
} Splitter;

static void note_anchor(Splitter *splitter, const char *anchor) {
    if (!anchor || !g_hash_table_add(splitter->anchors, (char *)anchor))
        return;
    Arena *arena = splitter->site->arena;
    const Page *first = splitter->parts->items[0];
    LIST_PUSH(arena, splitter->part->anchors, anchor);
    if (splitter->part != first)
        g_hash_table_insert(splitter->site->moved, arena_concat(arena, first->url, "#", anchor, NULL),
                            arena_concat(arena, splitter->part->url, "#", anchor, NULL));
}

static void note_prose_anchor(DocNode *node, void *context) {
    Splitter *splitter = context;
    if (node->kind == DOC_HEADING || node->kind == DOC_ANCHOR || node->kind == DOC_ASIDE)
        note_anchor(splitter, node->target);
    const Example *example = node->kind == DOC_CODE_BLOCK ? node->code->example : NULL;
    if (example)
        note_anchor(splitter, layout_example_anchor(example, splitter->site->arena));
    for (size_t i = 0; example && i < example->mentions.count; i++)
        note_anchor(splitter, layout_line_anchor(example, example->mentions.items[i].line, splitter->site->arena));
}

static void note_value_anchors(Splitter *splitter, SymbolList values) {
    for (size_t i = 0; i < values.count; i++) {
        note_anchor(splitter, values.items[i]->anchor);
        doc_walk(values.items[i]->doc, note_prose_anchor, splitter);
    }
}

static void note_anchors(Splitter *splitter, const Block *block) {
    note_anchor(splitter, block->anchor);
    note_anchor(splitter, block->name_anchor);
    for (size_t i = 0; i < block->former_anchors.count; i++)
        note_anchor(splitter, block->former_anchors.items[i]);
    doc_walk_node((DocNode *)block->doc, note_prose_anchor, splitter);
    if (block->kind == BLOCK_VALUES)
        note_value_anchors(splitter, block->symbols);
    if (block->kind != BLOCK_DETAIL && block->kind != BLOCK_COMMENT)
        return;
    doc_walk(block->symbol->doc, note_prose_anchor, splitter);
    if (!block->values_follow)
        note_value_anchors(splitter, layout_values(block->symbol, splitter->site->arena));
}

static void put_block(Splitter *splitter, Block block) {
    note_anchors(splitter, &block);
    LIST_PUSH(splitter->site->arena, splitter->part->blocks, block);
}

static const char *item_name(const Block *block, size_t index) {
    if (block->kind == BLOCK_SUMMARY || block->kind == BLOCK_VALUES)
        return name_within(block->symbols.items[index], block->symbol);
    if (block->kind == BLOCK_DETAIL)
        return block->text;
    return block->rows.count > 0 ? block->rows.items[index].cells[0].text : NULL;
}

/* The length of a name up to its template arguments: `pload<float>` gives 5, and `operator<<` all 10. */
static size_t without_arguments(const char *name) {
    size_t length = strcspn(name, "<");
    return length == 0 || g_str_has_prefix(name, "operator") ? strlen(name) : length;
}

/* Begins a part, in which the item at `index` will come first. One that goes on with a section repeats its heading. */
static void turn_page(Splitter *splitter, const Block *block, size_t index) {
    Arena *arena = splitter->site->arena;
    Page *part = splitter->part = start_part(splitter->site, splitter->parts->items[0], splitter->parts);
    splitter->weight = 0;
    const char *section = splitter->section ? splitter->section->text : part->name, *name = item_name(block, index);
    bool starts_section = splitter->headings.count > 0 && splitter->headings.items[0].level == 2;
    if (splitter->section && !starts_section)
        put_block(splitter, *splitter->section);
    if (starts_section || !name)
        part->part_title = section;
    else
        part->part_title = arena_printf(arena, "%s, from %.*s", section, (int)without_arguments(name), name);
}

/* Overloads stay together unless they are very many. */
static bool is_full(const Splitter *splitter, const Block *next) {
    bool is_later_overload = next->kind == BLOCK_DETAIL && next->ordinal > 1;
    return splitter->weight >= (is_later_overload ? PART_SIZE * 3 / 2 : PART_SIZE);
}

static void put_waiting_headings(Splitter *splitter) {
    for (size_t i = 0; i < splitter->headings.count; i++)
        put_block(splitter, splitter->headings.items[i]);
    splitter->headings.count = 0;
}

static void deal_block(Splitter *splitter, const Block *block) {
    if (block->kind == BLOCK_HEADING) {
        splitter->section = block->level == 2 ? block : splitter->section;
        LIST_PUSH(splitter->site->arena, splitter->headings, *block);
        return;
    }
    for (unsigned next = 0; next < count_items(block);) {
        if (is_full(splitter, block))
            turn_page(splitter, block, next);
        put_waiting_headings(splitter);
        unsigned first = next;
        while (next < count_items(block) && !is_full(splitter, block))
            splitter->weight += item_weight(block, next++);
        put_block(splitter, slice_items(*block, first, next - first));
    }
}

static bool is_large_enum(const Block *block) {
    return block->kind == BLOCK_DETAIL && block->symbol->kind == KIND_ENUM && item_weight(block, 0) > PART_SIZE;
}

static void deal_enum(Splitter *splitter, Block detail) {
    detail.values_follow = true;
    deal_block(splitter, &detail);
    SymbolList values = layout_values(detail.symbol, splitter->site->arena);
    deal_block(splitter, &(Block){BLOCK_VALUES, .level = detail.level, .symbol = detail.symbol, .symbols = values});
}

static size_t page_weight(const BlockList *blocks) {
    size_t weight = 0;
    for (size_t i = 0; i < blocks->count; i++)
        for (size_t j = 0; j < count_items(&blocks->items[i]); j++)
            weight += item_weight(&blocks->items[i], j);
    return weight;
}

static size_t first_heading(const BlockList *blocks) {
    size_t position = 0;
    while (position < blocks->count && blocks->items[position].kind != BLOCK_HEADING)
        position++;
    return position < blocks->count ? position : 0;
}

static void split_page(Site *site, Page *page) {
    BlockList blocks = page->blocks;
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    Splitter splitter = {.site = site, .parts = ARENA_NEW(site->arena, PageList), .anchors = anchors};
    splitter.part = start_part(site, page, splitter.parts);
    page->part_title = "Beginning";
    for (size_t i = 0; i < blocks.count; i++) {
        if (is_large_enum(&blocks.items[i]))
            deal_enum(&splitter, blocks.items[i]);
        else
            deal_block(&splitter, &blocks.items[i]);
    }
    put_waiting_headings(&splitter);
    link_parts(site, splitter.parts, first_heading(&page->blocks));
}

static bool may_be_large(const Page *page) {
    if (!page->symbol)
        return true;
    if (page->kind == PAGE_USES)
        return page->symbol->uses.count + page->symbol->example_uses.count >= FEWEST_WEIGHED;
    return page->symbol->members.count + page->hosted.count >= FEWEST_WEIGHED;
}

/* Keeps the blocks of a page that stays whole too, so as not to lay it out again, until the site has used its ration. */
static void split_if_large(Site *site, Page *page, size_t *kept_weight) {
    g_autoptr(Arena) arena = arena_new();
    BlockList blocks = layout_page(site, page, arena);
    size_t weight = page_weight(&blocks);
    if (weight <= LARGEST_PAGE && *kept_weight > MOST_KEPT_WEIGHT)
        return;
    *kept_weight += weight;
    page->blocks = blocks;
    arena_own(site->arena, g_steal_pointer(&arena), (GDestroyNotify)arena_free);
    if (weight > LARGEST_PAGE)
        split_page(site, page);
}

void site_split(Site *site) {
    size_t count = site->pages.count, kept_weight = 0;
    /* Sources come first, since the other pages link to their lines. */
    for (size_t i = 0; i < count; i++)
        if (site->pages.items[i]->kind == PAGE_SOURCE)
            split_source(site, site->pages.items[i]);
    for (size_t i = 0; i < count; i++)
        if (site->pages.items[i]->kind != PAGE_SOURCE && may_be_large(site->pages.items[i]))
            split_if_large(site, site->pages.items[i], &kept_weight);
}

const char *site_locate(const Site *site, const char *url) {
    const char *moved = url && g_hash_table_size(site->moved) > 0 ? g_hash_table_lookup(site->moved, url) : NULL;
    return moved ? moved : url;
}
