/* Lists the pages of a site, and joins them into its menu. */

#include "output/layout/compose.h"

#include "base/parallel.h"
#include "base/progress.h"

#include <stdint.h>
#include <string.h>

static const struct {
    PageKind page;
    const char *genre;
} owners[KIND_COUNT] = {
    [KIND_NAMESPACE] = {PAGE_NAMESPACE, "Namespace"},
    [KIND_GROUP] = {PAGE_GROUP, NULL},
    [KIND_FILE] = {PAGE_HEADER, "Header"},
    [KIND_PAGE] = {PAGE_MANUAL, NULL},
    [KIND_CLASS] = {PAGE_CLASS, "Class"},
    [KIND_STRUCT] = {PAGE_CLASS, "Struct"},
    [KIND_UNION] = {PAGE_CLASS, "Union"},
};

Page *add_page(Site *site, PageKind kind, const char *path, const char *title) {
    Page *page = ARENA_NEW(site->arena, Page);
    *page = (Page){kind,           path,          arena_printf(site->arena, "%s.html", path),
                   .title = title, .name = title, .position = SIZE_MAX};
    LIST_PUSH(site->arena, site->pages, page);
    return page;
}

void add_child(Site *site, Page *parent, Page *child) {
    child->parent = parent;
    child->position = parent->children.count;
    LIST_PUSH(site->arena, parent->children, child);
}

Page *own_page(const Site *site, const Symbol *symbol) {
    return g_hash_table_lookup(site->own_pages, symbol);
}

Page *side_page(const Site *site, const Symbol *symbol) {
    return g_hash_table_lookup(site->side_pages, symbol);
}

static Page *add_own_page(Site *site, const Symbol *symbol) {
    bool is_home = symbol == site->model->home;
    Page *page = add_page(site, is_home ? PAGE_HOME : owners[symbol->kind].page, symbol->page, layout_title(symbol));
    page->symbol = symbol;
    page->genre = owners[symbol->kind].genre;
    if (page->kind == PAGE_CLASS || page->kind == PAGE_NAMESPACE)
        page->name = symbol->name;
    if (is_home && !symbol->title)
        page->title = page->name = site->settings->project.name;
    if (page->kind == PAGE_HEADER)
        g_hash_table_insert(site->header_urls, (char *)page->title, (char *)page->url);
    if (symbol->folder)
        LIST_PUSH(site->arena, site->described_folders, page);
    g_hash_table_insert(site->own_pages, (void *)symbol, page);
    return page;
}

static void plan_symbols(Site *site) {
    const SymbolList *symbols = &site->model->symbols;
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < symbols->count; i++)
        if (!symbols->items[i]->anchor)
            g_hash_table_insert(by_path, (char *)symbols->items[i]->page, add_own_page(site, symbols->items[i]));

    site->home = own_page(site, site->model->home);
    if (!site->home)
        site->home = add_page(site, PAGE_HOME, "index", site->settings->project.name);
    for (size_t i = 0; i < symbols->count; i++) {
        Page *host = g_hash_table_lookup(by_path, symbols->items[i]->page);
        if (host && symbols->items[i]->anchor)
            LIST_PUSH(site->arena, host->hosted, symbols->items[i]);
    }
}

void add_top(Site *site, PageList *part, Page *page) {
    if (!page || page->position != SIZE_MAX)
        return;
    page->position = part->count;
    LIST_PUSH(site->arena, *part, page);
}

Site *site_plan(const Model *model, const Settings *settings) {
    static ListPlanner *const reference[] = {plan_groups, plan_namespaces, plan_classes, plan_class_tree, plan_folders};
    static ListPlanner *const appendix[] = {plan_examples, plan_changes, plan_deprecated,
                                            plan_coverage, plan_index,   plan_help};

    Arena *arena = arena_new();
    Site *site = ARENA_NEW(arena, Site);
    *site = (Site){arena,
                   model,
                   settings,
                   .own_pages = g_hash_table_new(NULL, NULL),
                   .side_pages = g_hash_table_new(NULL, NULL),
                   .header_urls = arena_table(arena),
                   .moved = arena_table(arena)};
    plan_symbols(site);
    if (settings->output.source_pages)
        plan_sources(site);
    plan_uses(site);
    plan_manual(site);
    for (size_t i = 0; i < G_N_ELEMENTS(reference); i++)
        add_top(site, &site->reference, reference[i](site));
    plan_gathered(site);
    for (size_t i = 0; i < G_N_ELEMENTS(appendix); i++)
        add_top(site, &site->appendix, appendix[i](site));
    return site;
}

void site_free(Site *site) {
    g_hash_table_unref(site->own_pages);
    g_hash_table_unref(site->side_pages);
    arena_free(site->arena);
}

typedef struct {
    const Site *site;
    PageVisitor *visit;
    void *context;
} Round;

static void visit_page(size_t index, G_GNUC_UNUSED Arena *kept, void *context) {
    const Round *round = context;
    const PageList *pages = &round->site->pages;
    g_autoptr(Arena) arena = arena_new();
    progress_show("Writing page %zu of %u", index + 1, pages->count);
    round->visit(round->site, pages->items[index], arena, round->context);
}

void site_each_page(const Site *site, PageVisitor *visit, void *context) {
    parallel_for(site->pages.count, site->settings->jobs, NULL, visit_page, &(Round){site, visit, context});
}
