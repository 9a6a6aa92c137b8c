/* The order of things on the page of a class, namespace, group, header or chapter of the manual. */

#include "output/layout/compose.h"

#include <string.h>

/* A namespace that more headers than this open is the whole project, whose headers have their own list. */
enum { MOST_HEADERS_NAMED = 60 };

/* What the scope holds, and then whatever else has its anchor on the page. */
static SymbolList listed_on(PageDraft *draft, const Page *page) {
    SymbolList listed = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const SymbolList *parts[] = {&page->symbol->members, &page->hosted};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (size_t j = 0; j < parts[i]->count; j++)
            if (g_hash_table_add(seen, parts[i]->items[j]))
                LIST_PUSH(draft->arena, listed, parts[i]->items[j]);
    return listed;
}

static void add_tables(PageDraft *draft, const Symbol *scope, const CategoryList *categories) {
    for (size_t i = 0; i < categories->count; i++) {
        const Category *category = &categories->items[i];
        add_heading(draft, 2, "list", category->title, NULL);
        for (size_t j = 0; j < category->docs.count; j++) {
            const Doc *doc = category->docs.items[j];
            if (doc->brief)
                add_block(draft, (Block){BLOCK_PROSE, .doc = doc->brief});
            if (doc->body)
                add_block(draft, (Block){BLOCK_PROSE, .doc = doc->body});
        }
        add_summary(draft, scope, &category->symbols);
    }
}

static void add_hosted_details(PageDraft *draft, const Page *page, const CategoryList *categories) {
    for (size_t i = 0; i < categories->count; i++) {
        const Category *category = &categories->items[i];
        SymbolList hosted = {0};
        for (size_t j = 0; j < category->symbols.count; j++)
            if (category->symbols.items[j]->anchor && strcmp(category->symbols.items[j]->page, page->path) == 0)
                LIST_PUSH(draft->arena, hosted, category->symbols.items[j]);
        if (hosted.count == 0)
            continue;
        const char *comma = strstr(category->title, " that ") ? "," : "";
        add_heading(draft, 2, "of", arena_printf(draft->arena, "%s%s in detail", category->title, comma), NULL);
        add_details(draft, page->symbol, &hosted, 3, false);
    }
}

static void add_headers(PageDraft *draft, const Symbol *scope) {
    SymbolList headers = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i <= scope->members.count; i++) {
        const SourceFile *file = (i == 0 ? scope : scope->members.items[i - 1])->location.file;
        if (file && own_page(draft->site, file->symbol) && g_hash_table_add(seen, file->symbol))
            LIST_PUSH(draft->arena, headers, file->symbol);
    }
    LIST_SORT(headers, compare_titles);
    if (headers.count <= MOST_HEADERS_NAMED)
        add_links(draft, "Declared in", &headers);
    else
        add_block(draft,
                  (Block){BLOCK_TEXT, .text = arena_printf(draft->arena, "Declared in %u headers.", headers.count)});
}

static void add_specialisations(PageDraft *draft, const Symbol *template) {
    if (template->specialisations.count == 0)
        return;
    add_block(draft, (Block){BLOCK_HEADING, .level = 2, .text = "Specialisations", .anchor = SPECIALISATIONS});
    add_summary(draft, template->parent, &template->specialisations);
}

static void compose_scope(PageDraft *draft, const Page *page) {
    const Symbol *scope = page->symbol;
    if (page->kind == PAGE_CLASS || page->kind == PAGE_HEADER)
        add_block(draft, (Block){BLOCK_DECLARATION, .symbol = scope});
    add_block(draft, (Block){BLOCK_COMMENT, .symbol = scope, .level = 1});
    Usage usage = usage_of(draft->site, scope, draft->arena);
    if (usage.rows.count > 0)
        add_block(draft, (Block){BLOCK_USAGE, .usage = usage});
    if ((scope->bases.count > 0 || scope->derived.count > 0) && !(scope->hidden_graphs & GRAPH_INHERITANCE))
        add_block(draft, (Block){BLOCK_FAMILY, .symbol = scope});
    for (size_t i = 0; i < scope->graphs.count; i++)
        if (scope->graphs.items[i]->diagram->picture)
            add_block(draft, (Block){BLOCK_PROSE, .doc = scope->graphs.items[i]});

    SymbolList listed = listed_on(draft, page);
    CategoryList categories = categorise(draft->arena, scope, &listed);
    add_other_makers(draft->arena, scope, &categories);
    add_tables(draft, scope, &categories);
    add_inherited(draft, scope);
    add_specialisations(draft, scope);
    add_hosted_details(draft, page, &categories);
    number_overloads(draft);
    keep_former_anchors(draft, page);

    if (page->kind != PAGE_HEADER)
        add_headers(draft, scope);
}

static void compose_chapter(PageDraft *draft, const Symbol *chapter) {
    add_block(draft, (Block){BLOCK_COMMENT, .symbol = chapter, .level = 1});
    add_links(draft, "In this chapter:", &chapter->members);
}

BlockList layout_page(const Site *site, const Page *page, Arena *arena) {
    if (page->blocks.count > 0)
        return page->blocks;
    PageDraft draft = {site, arena, {0}};
    switch (page->kind) {
    case PAGE_HOME:
    case PAGE_MANUAL:
        if (page->symbol)
            compose_chapter(&draft, page->symbol);
        else
            compose_overview(&draft);
        break;
    case PAGE_CLASS:
    case PAGE_NAMESPACE:
    case PAGE_GROUP:
    case PAGE_HEADER:
        compose_scope(&draft, page);
        break;
    case PAGE_FOLDER:
        compose_folder(&draft, page);
        break;
    case PAGE_USES:
        compose_uses(&draft, page->symbol);
        break;
    case PAGE_SOURCE:
        compose_source(&draft, page);
        break;
    case PAGE_LIST:
        break;
    }
    return draft.blocks;
}

static void embed(PageDraft *draft, const Symbol *symbol, const Symbol *scope, int level, GHashTable *shown) {
    if (!g_hash_table_add(shown, (void *)symbol))
        return;
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_FILE || symbol->kind == KIND_PAGE) {
        if (scope)
            add_heading(draft, level++, "list", layout_title(symbol), symbol->url);
        if (scope && symbol->last_title)
            keep_anchor_of_title(draft, "list", symbol->last_title);
        add_block(draft, (Block){BLOCK_COMMENT, .symbol = symbol, .level = level - 1});
    } else {
        add_details(draft, scope, &(SymbolList){(Symbol **)&symbol, 1, 1}, level++, true);
    }

    CategoryList categories = categorise(draft->arena, symbol, &symbol->members);
    for (size_t i = 0; i < categories.count; i++) {
        SymbolList plain = {0};
        for (size_t j = 0; j < categories.items[i].symbols.count; j++) {
            Symbol *member = categories.items[i].symbols.items[j];
            /* A header opens a namespace, but doesn't hold all that is in it. */
            if (member->kind == KIND_NAMESPACE && symbol->kind == KIND_FILE)
                continue;
            if (!member->anchor)
                embed(draft, member, symbol, level, shown);
            else if (g_hash_table_add(shown, member))
                LIST_PUSH(draft->arena, plain, member);
        }
        add_details(draft, symbol, &plain, level, true);
    }
}

BlockList layout_embed(const Site *site, const Symbol *symbol, int level, Arena *arena) {
    PageDraft draft = {site, arena, {0}};
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    const SymbolList *overloads = model_find(site->model, symbol->qualified_name);
    if (symbol->anchor && symbol->is_callable && overloads->count > 1)
        add_details(&draft, NULL, overloads, level + 1, true);
    else
        embed(&draft, symbol, NULL, level + 1, shown);
    return draft.blocks;
}
