/* The pages that show headers as they are written. */

#include "output/layout/compose.h"

#include "lex/lex.h"

#include <string.h>

/* What highlighting and a line's anchor add, in bytes of HTML. */
enum { BYTES_PER_BYTE = 2, BYTES_PER_LINE = 40 };

static int compare_lines(const void *first, const void *second) {
    return (*(Symbol *const *)first)->location.line - (*(Symbol *const *)second)->location.line;
}

void plan_sources(Site *site) {
    const SymbolList *symbols = &site->model->symbols;
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *header = symbols->items[i];
        if (header->kind != KIND_FILE || !header->location.file)
            continue;
        const char *path = arena_printf(site->arena, "source%s", strchr(header->page, '/'));
        Page *page = add_page(site, PAGE_SOURCE, path, layout_title(header));
        page->genre = "Source of";
        page->name = "Source";
        page->symbol = header;
        page->parent = own_page(site, header);
        g_hash_table_insert(site->side_pages, (void *)header, page);
    }
    for (size_t i = 0; i < symbols->count; i++) {
        Symbol *symbol = symbols->items[i];
        Page *page = symbol->location.file ? side_page(site, symbol->location.file->symbol) : NULL;
        if (page && symbol->kind != KIND_FILE && symbol->kind != KIND_GROUP && symbol->kind != KIND_PAGE)
            LIST_PUSH(site->arena, page->hosted, symbol);
        page = symbol->definition.file ? side_page(site, symbol->definition.file->symbol) : NULL;
        if (page)
            LIST_PUSH(site->arena, page->definitions, symbol->definition.line);
    }
}

static SourceLines whole_text(const SourceFile *file) {
    SourceLines lines = {file->text, file->size, .first = 1};
    for (const char *at = file->text; *at; at += *at == '\n') {
        at = strchrnul(at, '\n');
        lines.last++;
    }
    return lines;
}

static SymbolList declared_by_line(const Page *page, Arena *arena) {
    SymbolList declared = {0};
    for (size_t i = 0; i < page->hosted.count; i++)
        LIST_PUSH(arena, declared, page->hosted.items[i]);
    LIST_SORT(declared, compare_lines);
    return declared;
}

void compose_source(PageDraft *draft, const Page *page) {
    add_block(draft, (Block){BLOCK_SOURCE, .symbol = page->symbol, .lines = whole_text(page->symbol->location.file),
                             .symbols = declared_by_line(page, draft->arena), .definitions = page->definitions});
}

static size_t weight_of(SourceLines lines) {
    return lines.size * BYTES_PER_BYTE + (size_t)(lines.last - lines.first + 1) * BYTES_PER_LINE;
}

/* Takes a part's worth from the start of `rest`, up to a line end that lies between two tokens. */
static SourceLines take_lines(SourceLines *rest) {
    Lexer lexer = lex_start(rest->text, rest->size);
    SourceLines taken = *rest;
    size_t end_of_last = 0;
    for (Token token; lex_next(&lexer, &token); end_of_last = token.offset + token.length) {
        const char *newline = memrchr(rest->text + end_of_last, '\n', token.offset - end_of_last);
        if (!newline)
            continue;
        SourceLines before = {rest->text, newline + 1 - rest->text, rest->first, rest->first + (int)token.line - 2};
        if (weight_of(before) >= PART_SIZE) {
            taken = before;
            break;
        }
    }
    *rest = (SourceLines){rest->text + taken.size, rest->size - taken.size, taken.last + 1, rest->last};
    return taken;
}

/* Takes from the start of `rest` those that are declared up to this line. */
static SymbolList take_declared(SymbolList *rest, int last_line) {
    SymbolList taken = {rest->items, 0, 0};
    for (; rest->count > 0 && rest->items[0]->location.line <= last_line; rest->items++, rest->count--)
        taken.capacity = ++taken.count;
    return taken;
}

void split_source(Site *site, Page *page) {
    SourceLines rest = whole_text(page->symbol->location.file);
    if (weight_of(rest) <= LARGEST_PAGE)
        return;
    SymbolList declared = declared_by_line(page, site->arena);
    PageList *parts = ARENA_NEW(site->arena, PageList);
    while (rest.size > 0) {
        Page *part = start_part(site, page, parts);
        part->lines = take_lines(&rest);
        part->part_title = arena_printf(site->arena, "Lines %d to %d", part->lines.first, part->lines.last);
        SymbolList here = take_declared(&declared, part->lines.last);
        for (size_t i = 0; i < here.count; i++)
            if (i == 0 || here.items[i]->location.line != here.items[i - 1]->location.line)
                LIST_PUSH(site->arena, part->anchors, arena_printf(site->arena, "L%d", here.items[i]->location.line));
        LIST_PUSH(site->arena, part->blocks,
                  (Block){BLOCK_SOURCE, .symbol = page->symbol, .lines = part->lines, .symbols = here,
                          .definitions = page->definitions});
    }
    link_parts(site, parts, 0);
}

const char *source_url(const Site *site, Location place, Arena *arena) {
    const Page *page = place.file ? side_page(site, place.file->symbol) : NULL;
    if (!page)
        return NULL;
    const PageList *parts = page->parts;
    for (size_t i = 0; parts && i < parts->count && parts->items[i]->lines.first <= place.line; i++)
        page = parts->items[i];
    return place.line > 0 ? arena_printf(arena, "%s#L%d", page->url, place.line) : page->url;
}
