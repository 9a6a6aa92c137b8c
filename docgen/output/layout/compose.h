/* What the files that plan and lay out pages share. */

#pragma once

#include "output/layout/layout.h"

/* The blocks of one page, as they are gathered. */
typedef struct {
    const Site *site;
    Arena *arena;
    BlockList blocks;
} PageDraft;

/* ---- blocks.c ---- */

void add_block(PageDraft *draft, Block block);

/* `prefix-text`, with a dash for each run of what an anchor can't hold, and in lower case if `fold` is set. */
const char *make_anchor(Arena *arena, const char *prefix, const char *text, bool fold);

/* The anchor is made from the text and the prefix, which keeps it apart from the anchors of symbols. */
void add_heading(PageDraft *draft, int level, const char *prefix, const char *text, const char *url);

/* Adds nothing if there are no symbols. The links show their titles. */
void add_links(PageDraft *draft, const char *text, const SymbolList *symbols);

void add_row(Arena *arena, RowList *rows, int depth, const Cell *cells, size_t count);
#define ADD_ROW(arena, rows, depth, ...)                                                                               \
    add_row(arena, rows, depth, (const Cell[]){__VA_ARGS__}, sizeof((const Cell[]){__VA_ARGS__}) / sizeof(Cell))

/* A link to the symbol that shows its title. */
Cell name_cell(const Symbol *symbol);
Cell brief_cell(const Symbol *symbol);
Cell number_cell(Arena *arena, size_t number);

/* The title of the example's symbol, and the example's number if it isn't the first there. */
const char *example_title(const Example *example, Arena *arena);

/* Order a SymbolList by title, and by name, as a dictionary would. */
int compare_titles(const void *first, const void *second);
int compare_names(const void *first, const void *second);

/* ---- plan.c ---- */

Page *add_page(Site *site, PageKind kind, const char *path, const char *title);

/* Puts the page at the end of its parent's menu. */
void add_child(Site *site, Page *parent, Page *child);

/* Puts the page at the end of one of the menu's top levels, unless it is NULL or already in the menu. */
void add_top(Site *site, PageList *part, Page *page);

/* The page that is about this symbol, or NULL. */
Page *own_page(const Site *site, const Symbol *symbol);

/* The uses of a symbol or the source of a header, or NULL. */
Page *side_page(const Site *site, const Symbol *symbol);

/* ---- paging.c ---- */

/* Gives the page `lead`, which may be NULL, and then `list`, whose rows go on further pages if they are many. */
void fill_list(Site *site, Page *page, const BlockList *lead, Block list);

/* The same for a new page. Returns NULL if the list has no rows. */
Page *add_list(Site *site, const char *path, const char *title, const BlockList *lead, Block list);

/* A further page of a list. */
Page *add_part(Site *site, Page *first, const char *name);

/* ---- split.c, weight.c ---- */

/* In bytes of HTML. Chromium takes about a second for each megabyte. */
enum { LARGEST_PAGE = 640 << 10, PART_SIZE = 256 << 10 };

/* Adds a part to the page, which is itself the first. */
Page *start_part(Site *site, Page *page, PageList *parts);

/* Gives each part its links to the others. On the first, they go before the block at `position`. */
void link_parts(Site *site, const PageList *parts, size_t position);

/* How many symbols or rows of a block can go to different parts; 1 for a block that stays whole. */
size_t count_items(const Block *block);
Block slice_items(Block block, unsigned first, unsigned count);

/* About how many bytes of HTML one of those takes. */
size_t item_weight(const Block *block, size_t index);

/* ---- source.c ---- */

void plan_sources(Site *site);
void compose_source(PageDraft *draft, const Page *page);
void split_source(Site *site, Page *page);

/* The URL of that line, on the right part of its source page; NULL if the file has no such page. */
const char *source_url(const Site *site, Location place, Arena *arena);

/* ---- former.c ---- */

/* Gives the blocks of a scope's finished page their `former_anchors`. */
void keep_former_anchors(PageDraft *draft, const Page *page);

/* Lets the latest block, a heading, also have the anchor that add_heading() would make of these. */
void keep_anchor_of_title(PageDraft *draft, const char *prefix, const char *title);

/* ---- history.c ---- */

/* Whether the current release added the symbol, other than with its class. */
bool is_new(const Symbol *symbol);

/* ---- usage.c ---- */

/* Whether an example other than its own uses the symbol. */
bool is_used_elsewhere(const Symbol *symbol);

Usage usage_of(const Site *site, const Symbol *symbol, Arena *arena);

/* A section with every example that uses the symbol, if any does. */
void add_all_usage(PageDraft *draft, const Symbol *symbol);

/* ---- One kind of page each ---- */

/* Each returns the page that heads its part of the menu, or NULL if the project has nothing for it. */
typedef Page *ListPlanner(Site *site);
ListPlanner plan_groups, plan_namespaces, plan_classes, plan_class_tree, plan_folders;
ListPlanner plan_examples, plan_changes, plan_deprecated, plan_coverage, plan_index, plan_help;

/* The kinds are a set of bits. */
SymbolList symbols_of_kind(Site *site, unsigned kinds);

void plan_manual(Site *site);
void plan_uses(Site *site);
void plan_gathered(Site *site);

void add_search_help(PageDraft *draft);
void compose_overview(PageDraft *draft);
void compose_folder(PageDraft *draft, const Page *page);
void compose_uses(PageDraft *draft, const Symbol *symbol);

/* ---- members.c, details.c, inherited.c ---- */

/* Some members of a scope, under one title. */
typedef struct {
    const char *title;
    LIST(const Doc *) docs; /* Those of the sections that have this title. */
    SymbolList symbols;
    int rank;
    bool is_deprecated; /* A section of the author's in which every symbol is: it comes last. */
} Category;

typedef LIST(Category) CategoryList;

/* Sorts members into tables, in the order of a page. Those that are shown with their enum are left out. */
CategoryList categorise(Arena *arena, const Symbol *scope, const SymbolList *members);

/* Adds the functions that make a C type, but belong to another or to none. */
void add_other_makers(Arena *arena, const Symbol *type, CategoryList *categories);

/* One table, or two if only some of the symbols show a signature. */
void add_summary(PageDraft *draft, const Symbol *scope, const SymbolList *symbols);

/* Overloads come together, and are numbered. An embedded detail has another anchor than the symbol's own. */
void add_details(PageDraft *draft, const Symbol *scope, const SymbolList *symbols, int level, bool embedded);

/* Numbers again, across all the sections of a page, the overloads of the details that the draft has. */
void number_overloads(PageDraft *draft);

void add_inherited(PageDraft *draft, const Symbol *record);

/* The name as it is written inside the scope, which may be NULL. */
const char *name_within(const Symbol *symbol, const Symbol *scope);

/* Uses, Source and Definition, where the symbol has them. */
LinkList symbol_links(const Site *site, const Symbol *symbol, Arena *arena);
