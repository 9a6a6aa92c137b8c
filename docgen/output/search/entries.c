/* Lists what a search can find. */

#include "output/search/index.h"

#include <string.h>

static SearchEntry symbol_entry(const Symbol *symbol, Arena *arena) {
    const char *title = layout_title(symbol);
    bool has_scope = !symbol->title && g_str_has_suffix(title, symbol->name);
    const char *name = has_scope ? symbol->name : title;
    SearchEntry entry = {
        .name = name,
        .scope = arena_strndup(arena, title, strlen(title) - strlen(name)),
        .kind = symbol_kind_name(symbol->kind),
        .url = symbol->url,
        .symbol = symbol,
    };
    if (symbol->kind == KIND_PAGE && symbol->doc && symbol->doc->body)
        entry.first_block = symbol->doc->body->first;
    return entry;
}

static void add_sections(SearchEntryList *entries, SearchEntry chapter, Arena *arena) {
    const char *scope = arena_printf(arena, "%s › ", layout_title(chapter.symbol));
    for (const DocNode *node = chapter.first_block; node; node = node->next) {
        if (node->kind != DOC_HEADING)
            continue;
        SearchEntry section = {
            .name = arena_take(arena, doc_plain_text(node)),
            .scope = scope,
            .kind = "section",
            .url = node->target ? arena_printf(arena, "%s#%s", chapter.url, node->target) : chapter.url,
            .first_block = node->next,
        };
        LIST_PUSH(arena, *entries, section);
    }
}

static void add_lists(SearchEntryList *entries, const PageList *pages, Arena *arena) {
    for (size_t i = 0; i < pages->count; i++) {
        const Page *page = pages->items[i];
        if (!page->symbol)
            LIST_PUSH(arena, *entries, (SearchEntry){page->title, .scope = "", .kind = "list", .url = page->url});
    }
}

SearchEntryList list_search_entries(const Site *site, Arena *arena) {
    SearchEntryList entries = {0};
    LIST_RESERVE(arena, entries, site->model->symbols.count + site->reference.count + site->appendix.count);
    for (size_t i = 0; i < site->model->symbols.count; i++) {
        SearchEntry entry = symbol_entry(site->model->symbols.items[i], arena);
        LIST_PUSH(arena, entries, entry);
        if (entry.first_block)
            add_sections(&entries, entry, arena);
    }
    for (size_t i = 0; i < entries.count; i++)
        entries.items[i].url = site_locate(site, entries.items[i].url);
    add_lists(&entries, &site->reference, arena);
    add_lists(&entries, &site->appendix, arena);
    return entries;
}
