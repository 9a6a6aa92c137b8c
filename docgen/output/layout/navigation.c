/* The links that lead away from a page: up the menu, along the manual, and to uses, source and the repository. */

#include "output/layout/compose.h"

#include <stdint.h>
#include <string.h>

static const char *repository_url(const char *repository, Location place, Arena *arena) {
    g_autofree char *path = g_uri_escape_string(place.file->path, "/", FALSE);
    g_autoptr(GString) url = g_string_new(repository);
    if (!strstr(repository, "{path}")) {
        g_string_append(url, g_str_has_suffix(repository, "/") ? "{path}" : "/{path}");
        g_string_append(url, place.line > 1 ? "#L{line}" : "");
    }
    g_string_replace(url, "{line}", arena_printf(arena, "%d", MAX(place.line, 1)), 0);
    g_string_replace(url, "{path}", path, 0);
    return arena_strdup(arena, url->str);
}

/* The line on its source page or, in a site that has none, in the repository. */
static void add_place(const Site *site, LinkList *links, const char *text, Location place, Arena *arena) {
    const char *url = source_url(site, place, arena), *repository = site->settings->project.repository;
    if (place.file && repository && !site->settings->output.source_pages)
        url = repository_url(repository, place, arena);
    if (url)
        LIST_PUSH(arena, *links, (Link){text, url});
}

LinkList symbol_links(const Site *site, const Symbol *symbol, Arena *arena) {
    LinkList links = {0};
    const Page *uses = symbol->kind == KIND_FILE ? NULL : side_page(site, symbol);
    if (uses)
        LIST_PUSH(arena, links, (Link){"Uses", uses->url});

    Location place = symbol->location, definition = symbol->definition;
    if (symbol->kind != KIND_NAMESPACE)
        add_place(site, &links, "Source", symbol->kind == KIND_FILE ? (Location){.file = place.file} : place, arena);
    if (definition.file != place.file || definition.line != place.line)
        add_place(site, &links, "Definition", definition, arena);
    return links;
}

LinkList layout_actions(const Site *site, const Page *page, Arena *arena) {
    LinkList links = {0};
    if (page->parts)
        page = page->parts->items[0];
    if (!page->symbol || page->kind == PAGE_USES || page->kind == PAGE_NAMESPACE)
        return links;
    if (page->kind != PAGE_SOURCE)
        links = symbol_links(site, page->symbol, arena);

    const char *repository = site->settings->project.repository;
    if (repository && site->settings->output.source_pages && page->symbol->location.file)
        LIST_PUSH(arena, links, (Link){"Repository", repository_url(repository, page->symbol->location, arena)});
    return links;
}

PageList layout_trail(const Site *site, const Page *page, Arena *arena) {
    PageList upward = {0}, trail = {0};
    const Page *subject = page->kind == PAGE_USES ? page->parent : page;
    for (const Page *step = page; step; step = step->parent) {
        /* The outermost namespaces hang under both lists, and a class is reached through its own. */
        bool is_other_list = step->kind == PAGE_LIST && subject && subject->kind == PAGE_CLASS;
        LIST_PUSH(arena, upward, is_other_list ? site->classes : (Page *)step);
    }
    while (upward.count > 0)
        LIST_PUSH(arena, trail, upward.items[--upward.count]);
    return trail;
}

static const Page *sibling(const Site *site, const Page *page, int step) {
    const PageList *siblings = page->parent ? &page->parent->children : &site->manual;
    size_t position = page->position + step;
    return position < siblings->count ? siblings->items[position] : NULL;
}

static Link link_to(const Page *page) {
    return page ? (Link){page->title, page->url} : (Link){0};
}

static const Page *page_before(const Site *site, const Page *page) {
    const Page *previous = sibling(site, page, -1);
    while (previous && previous->children.count > 0)
        previous = previous->children.items[previous->children.count - 1];
    return previous ? previous : page->parent;
}

static const Page *page_after(const Site *site, const Page *page) {
    const Page *next = page->children.count > 0 ? page->children.items[0] : NULL;
    for (const Page *scope = page; scope && !next; scope = scope->parent)
        next = sibling(site, scope, 1);
    return next;
}

/* Its page only lists its chapters, so a reader who turns the pages is spared it. */
static bool is_part_of_manual(const Page *page) {
    return page && page->kind == PAGE_MANUAL && !page->symbol;
}

static Neighbours neighbouring_parts(const Page *page) {
    Neighbours neighbours = {0};
    for (size_t i = 0; i + 1 < page->parts->count; i++) {
        const Page *one = page->parts->items[i], *next = page->parts->items[i + 1];
        if (next == page)
            neighbours.previous = (Link){one->part_title, one->url};
        if (one == page)
            neighbours.next = (Link){next->part_title, next->url};
    }
    return neighbours;
}

Neighbours layout_neighbours(const Site *site, const Page *page) {
    if (page->parts)
        return neighbouring_parts(page);
    if ((page->kind != PAGE_MANUAL && page->kind != PAGE_HOME) || !page->symbol || page->position == SIZE_MAX)
        return (Neighbours){0};
    const Page *previous = page_before(site, page), *next = page_after(site, page);
    if (is_part_of_manual(previous))
        previous = page_before(site, previous);
    if (is_part_of_manual(next))
        next = page_after(site, next);
    return (Neighbours){link_to(previous), link_to(next)};
}
