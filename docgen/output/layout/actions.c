/* The links that lead from a symbol to its uses, its source and the project's repository. */

#include "output/layout/compose.h"

#include <string.h>

LinkList symbol_links(const Site *site, const Symbol *symbol, Arena *arena) {
    LinkList links = {0};
    const Page *uses = symbol_is_type(symbol) ? side_page(site, symbol) : NULL;
    if (uses)
        LIST_PUSH(arena, links, (Link){"Uses", uses->url});

    Location place = symbol->location;
    const Page *source = place.file && symbol->kind != KIND_NAMESPACE ? side_page(site, place.file->symbol) : NULL;
    if (source && symbol->kind != KIND_FILE && place.line > 0)
        LIST_PUSH(arena, links, (Link){"Source", arena_printf(arena, "%s#L%d", source->url, place.line)});
    else if (source)
        LIST_PUSH(arena, links, (Link){"Source", source->url});
    return links;
}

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

LinkList layout_actions(const Site *site, const Page *page, Arena *arena) {
    LinkList links = {0};
    if (!page->symbol || page->kind == PAGE_USES || page->kind == PAGE_NAMESPACE)
        return links;
    if (page->kind != PAGE_SOURCE)
        links = symbol_links(site, page->symbol, arena);

    const char *repository = site->settings->project.repository;
    if (repository && page->symbol->location.file)
        LIST_PUSH(arena, links, (Link){"Repository", repository_url(repository, page->symbol->location, arena)});
    return links;
}
