/* The examples and chapters that use a symbol, each with the line that does. */

#include "output/layout/compose.h"

#include <string.h>

/* Under a symbol's comment. Its page of uses has the rest. */
enum { MOST_SHOWN = 3 };

#define EXAMPLES_THAT_USE "list-examples-that-use-it"

const char *layout_line_anchor(const Example *example, size_t line, Arena *arena) {
    for (size_t i = 0; i < example->mentions.count; i++)
        if (example->mentions.items[i].line == line)
            return arena_printf(arena, "%s-L%zu", layout_example_anchor(example, arena), line);
    return NULL;
}

static size_t line_of_mention(const Example *example, const Symbol *symbol) {
    for (size_t i = 0; i < example->mentions.count; i++)
        if (example->mentions.items[i].symbol == symbol)
            return example->mentions.items[i].line;
    return 1;
}

static void add_usage_row(Arena *arena, RowList *rows, const Example *example, const Symbol *symbol) {
    size_t line = line_of_mention(example, symbol);
    Cell where = {
        .text = arena_printf(arena, "%s, line %zu", example_title(example, arena), line),
        .url = arena_printf(arena, "%s.html#%s", example->symbol->page, layout_line_anchor(example, line, arena))};
    Cell code = {CELL_CODE, .text = g_strstrip(arena_strdup(arena, example->lines.items[line - 1].text))};
    ADD_ROW(arena, rows, 0, where, code, layout_example_label(example));
}

/* Chapters first, since they explain; then the shortest examples. */
static int compare_examples(const void *first, const void *second) {
    const Example *one = *(Example *const *)first, *other = *(Example *const *)second;
    int order = (other->symbol->kind == KIND_PAGE) - (one->symbol->kind == KIND_PAGE);
    return order ? order : (int)one->lines.count - (int)other->lines.count;
}

/* The symbol's own examples, and its overloads', are on its page already. */
static bool is_own(const Example *example, const Symbol *symbol) {
    return strcmp(example->symbol->qualified_name, symbol->qualified_name) == 0;
}

static ExampleList sorted_uses(const Symbol *symbol, bool with_own, Arena *arena) {
    ExampleList examples = {0};
    for (size_t i = 0; i < symbol->example_uses.count; i++)
        if (with_own || !is_own(symbol->example_uses.items[i], symbol))
            LIST_PUSH(arena, examples, symbol->example_uses.items[i]);
    LIST_SORT(examples, compare_examples);
    return examples;
}

bool is_used_elsewhere(const Symbol *symbol) {
    for (size_t i = 0; i < symbol->example_uses.count; i++)
        if (!is_own(symbol->example_uses.items[i], symbol))
            return true;
    return false;
}

Usage usage_of(const Site *site, const Symbol *symbol, Arena *arena) {
    ExampleList examples = sorted_uses(symbol, false, arena);
    Usage usage = {0};
    for (size_t i = 0; i < MIN(examples.count, MOST_SHOWN); i++)
        add_usage_row(arena, &usage.rows, examples.items[i], symbol);
    const Page *uses = side_page(site, symbol);
    if (uses && examples.count > MOST_SHOWN)
        usage.more = (Link){arena_printf(arena, "%u more", examples.count - MOST_SHOWN),
                            arena_printf(arena, "%s#" EXAMPLES_THAT_USE, uses->url)};
    return usage;
}

void add_all_usage(PageDraft *draft, const Symbol *symbol) {
    static const char *const columns[] = {"Where", "Code", "Result", NULL};
    ExampleList examples = sorted_uses(symbol, true, draft->arena);
    Block table = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < examples.count; i++)
        add_usage_row(draft->arena, &table.rows, examples.items[i], symbol);
    if (examples.count == 0)
        return;
    add_block(draft, (Block){BLOCK_HEADING, .level = 2, .text = "Examples that use it", .anchor = EXAMPLES_THAT_USE});
    add_block(draft, table);
}
