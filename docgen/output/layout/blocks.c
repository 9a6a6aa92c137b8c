/* The small parts that every kind of page is put together from. */

#include "output/layout/compose.h"

#include <string.h>

void add_block(PageDraft *draft, Block block) {
    LIST_PUSH(draft->arena, draft->blocks, block);
}

const char *make_anchor(Arena *arena, const char *prefix, const char *text, bool fold) {
    char *anchor = arena_printf(arena, "%s-%s", prefix, text), *end = anchor;
    for (const char *at = anchor; *at; at++) {
        if (g_ascii_isalnum(*at) || *at == '_' || *at == '.')
            *end++ = fold ? g_ascii_tolower(*at) : *at;
        else if (end > anchor && end[-1] != '-')
            *end++ = '-';
    }
    *end = '\0';
    return anchor;
}

void add_heading(PageDraft *draft, int level, const char *prefix, const char *text, const char *url) {
    const char *anchor = make_anchor(draft->arena, prefix, text, true);
    add_block(draft, (Block){BLOCK_HEADING, .level = level, .text = text, .url = url, .anchor = anchor});
}

void add_links(PageDraft *draft, const char *text, const SymbolList *symbols) {
    Block block = {BLOCK_TEXT, .text = text};
    for (size_t i = 0; i < symbols->count; i++)
        LIST_PUSH(draft->arena, block.links, (Link){layout_title(symbols->items[i]), symbols->items[i]->url});
    if (symbols->count > 0)
        add_block(draft, block);
}

void add_row(Arena *arena, RowList *rows, int depth, const Cell *cells, size_t count) {
    Cell *kept = memcpy(arena_alloc(arena, count * sizeof *cells), cells, count * sizeof *cells);
    LIST_PUSH(arena, *rows, (Row){kept, depth});
}

const char *layout_title(const Symbol *symbol) {
    if (symbol->title)
        return symbol->title;
    if (symbol->kind == KIND_FILE && symbol->location.file && symbol->location.file->include_name)
        return symbol->location.file->include_name;
    return symbol->qualified_name;
}

static int compare_words(const char *first, const char *second) {
    int order = g_ascii_strcasecmp(first, second);
    return order ? order : strcmp(first, second);
}

int compare_titles(const void *first, const void *second) {
    return compare_words(layout_title(*(Symbol *const *)first), layout_title(*(Symbol *const *)second));
}

int compare_names(const void *first, const void *second) {
    int order = compare_words((*(Symbol *const *)first)->name, (*(Symbol *const *)second)->name);
    return order ? order : compare_titles(first, second);
}

Cell name_cell(const Symbol *symbol) {
    bool is_prose = symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE;
    return (Cell){is_prose ? CELL_TEXT : CELL_CODE, .text = layout_title(symbol), .url = symbol->url};
}

Cell brief_cell(const Symbol *symbol) {
    return (Cell){.doc = symbol && symbol->doc ? symbol->doc->brief : NULL};
}

Cell number_cell(Arena *arena, size_t number) {
    return (Cell){CELL_NUMBER, .text = arena_printf(arena, "%zu", number)};
}

CellList layout_labels(const Symbol *symbol, Arena *arena) {
    static const struct {
        Space space;
        Cell label;
    } spaces[] = {
        {SPACE_KERNEL, {CELL_LABEL, TONE_SPECIAL, .text = "kernel"}},
        {SPACE_HOST, {CELL_LABEL, TONE_INFO, .text = "host"}},
        {SPACE_DEVICE, {CELL_LABEL, TONE_GOOD, .text = "device"}},
    };
    CellList labels = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (symbol->spaces & spaces[i].space)
            LIST_PUSH(arena, labels, spaces[i].label);
    if (is_new(symbol))
        LIST_PUSH(arena, labels, (Cell){CELL_LABEL, TONE_GOOD, .text = "new"});
    if (symbol->deprecated)
        LIST_PUSH(arena, labels, (Cell){CELL_LABEL, TONE_CAUTION, .text = "deprecated"});
    if (symbol->condition)
        LIST_PUSH(arena, labels, (Cell){CELL_LABEL, .text = arena_printf(arena, "#if %s", symbol->condition)});
    return labels;
}

Cell layout_example_label(const Example *example) {
    static const Tone tones[] = {
        [LABEL_NOT_TESTED] = TONE_PLAIN,
        [LABEL_PASSED_ON_GPU] = TONE_GOOD,
        [LABEL_PASSED_BEFORE_CHANGE] = TONE_CAUTION,
        [LABEL_PASSED_ON_EMULATOR] = TONE_INFO,
        [LABEL_PASSED_ON_HOST] = TONE_INFO,
        [LABEL_COMPILED] = TONE_PLAIN,
        [LABEL_FAILING] = TONE_BAD,
    };
    return (Cell){CELL_LABEL, tones[example->label.kind], .text = example->label.text};
}

const char *layout_example_anchor(const Example *example, Arena *arena) {
    return make_anchor(arena, "example", example->id, false);
}

const char *example_title(const Example *example, Arena *arena) {
    const char *title = layout_title(example->symbol), *number = strrchr(example->id, '/') + 1;
    return strcmp(number, "1") == 0 ? title : arena_printf(arena, "%s (%s)", title, number);
}

IncludeLine layout_include(const Site *site, const Symbol *symbol) {
    const SourceFile *file = symbol->location.file;
    if (!file || !file->symbol)
        return (IncludeLine){0};
    const char *url = file->symbol == symbol ? NULL : file->symbol->url;
    if (file->module)
        return (IncludeLine){"import ", {file->module, url}, ";"};
    if (symbol->header)
        return (IncludeLine){
            "#include <", {symbol->header, g_hash_table_lookup(site->header_urls, symbol->header)}, ">"};
    return (IncludeLine){"#include <", {file->include_name, url}, ">"};
}
