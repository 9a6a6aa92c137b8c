/* The lists at the back of the site: examples, what is deprecated, coverage and the index. */

#include "output/layout/compose.h"

#include "model/coverage.h"

#include <string.h>

/* A longer index has a page for each letter. */
enum { LONGEST_INDEX = 2000 };

Page *plan_examples(Site *site) {
    static const char *const columns[] = {"Result", "Examples", NULL};
    Example *const *examples = site->model->examples.items;
    size_t count = site->model->examples.count;

    Draft lead = {site, site->arena, {0}};
    Block totals = {BLOCK_TABLE, .columns = columns};
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        char *label = (char *)examples[i]->label.text;
        g_hash_table_insert(counts, label, GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, label)) + 1));
    }
    for (size_t i = 0; i < count; i++) {
        void *total;
        if (g_hash_table_steal_extended(counts, examples[i]->label.text, NULL, &total))
            ADD_ROW(site->arena, &totals.rows, 0, layout_example_label(examples[i]),
                    number_cell(site->arena, GPOINTER_TO_SIZE(total)));
    }
    add_block(&lead, totals);
    add_heading(&lead, 2, "list", "Every example", NULL);
    Block list = {BLOCK_TABLE, .columns = example_columns, .rows = example_rows(site->arena, examples, count)};
    return add_list(site, "examples", "Examples", &lead.blocks, list);
}

Page *plan_deprecated(Site *site) {
    static const char *const columns[] = {"Name", "Reason", NULL};
    SymbolList deprecated = {0};
    for (size_t i = 0; i < site->model->symbols.count; i++)
        if (site->model->symbols.items[i]->deprecated)
            LIST_PUSH(site->arena, deprecated, site->model->symbols.items[i]);
    LIST_SORT(deprecated, compare_titles);

    Block list = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < deprecated.count; i++) {
        const Symbol *symbol = deprecated.items[i];
        const DocNode *reason = symbol->doc ? symbol->doc->deprecated : NULL;
        ADD_ROW(site->arena, &list.rows, 0, name_cell(symbol),
                reason && reason->first ? (Cell){.doc = reason} : (Cell){.text = symbol->deprecated});
    }
    return add_list(site, "deprecated", "Deprecated", NULL, list);
}

typedef struct {
    size_t symbols, documented, with_example;
} Tally;

static void count_symbol(Tally *tally, const Symbol *symbol) {
    if (!tally || !coverage_counts(symbol))
        return;
    tally->symbols++;
    tally->documented += coverage_is_documented(symbol);
    tally->with_example += symbol->examples.count > 0;
}

static void add_tally(Arena *arena, RowList *rows, Cell name, Tally tally) {
    Cell share = {CELL_PERCENT, .text = arena_printf(arena, "%zu%%", tally.documented * 100 / tally.symbols)};
    ADD_ROW(arena, rows, 0, name, number_cell(arena, tally.symbols), number_cell(arena, tally.documented),
            number_cell(arena, tally.with_example), share);
}

Page *plan_coverage(Site *site) {
    static const char *const total_columns[] = {"Project",         "Symbols",  "Documented",
                                                "With an example", "Coverage", NULL};
    static const char *const columns[] = {"Header", "Symbols", "Documented", "With an example", "Coverage", NULL};
    SymbolList headers = symbols_of_kind(site, 1U << KIND_FILE);
    LIST_SORT(headers, compare_titles);

    Tally total = {0}, *tallies = arena_alloc(site->arena, headers.count * sizeof *tallies);
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < headers.count; i++)
        g_hash_table_insert(by_file, (void *)headers.items[i]->location.file, &tallies[i]);
    for (size_t i = 0; i < site->model->symbols.count; i++) {
        const Symbol *symbol = site->model->symbols.items[i];
        count_symbol(&total, symbol);
        count_symbol(g_hash_table_lookup(by_file, symbol->location.file), symbol);
    }
    Block list = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < headers.count; i++)
        if (tallies[i].symbols > 0)
            add_tally(site->arena, &list.rows, name_cell(headers.items[i]), tallies[i]);
    if (total.symbols == 0)
        return NULL;

    Draft lead = {site, site->arena, {0}};
    Block whole = {BLOCK_TABLE, .columns = total_columns};
    add_tally(site->arena, &whole.rows, (Cell){.text = site->settings->project.name}, total);
    add_block(&lead, whole);
    add_heading(&lead, 2, "list", "By header", NULL);
    return add_list(site, "coverage", "Coverage", &lead.blocks, list);
}

/* 0 to 25 for the letters, and 26 for anything else. */
static int initial_of(const Symbol *symbol) {
    char first = g_ascii_tolower(symbol->name[0]);
    return first >= 'a' && first <= 'z' ? first - 'a' : 'z' - 'a' + 1;
}

/* A row for each name; overloads share one. */
static RowList index_rows(Arena *arena, SymbolList *symbols) {
    RowList rows = {0};
    LIST_SORT(*symbols, compare_names);
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i], *before = i > 0 ? symbols->items[i - 1] : NULL;
        if (before && before->kind == symbol->kind && strcmp(before->qualified_name, symbol->qualified_name) == 0)
            continue;
        const char *what = symbol_kind_name(symbol->kind);
        if (symbol->parent && strcmp(symbol->name, symbol->qualified_name) != 0)
            what = arena_printf(arena, "%s in %s", what, symbol->parent->qualified_name);
        ADD_ROW(arena, &rows, 0, (Cell){CELL_CODE, .text = symbol->name, .url = symbol->url}, (Cell){.text = what});
    }
    return rows;
}

Page *plan_index(Site *site) {
    SymbolList all = symbols_of_kind(site, ~(1U << KIND_FILE | 1U << KIND_GROUP | 1U << KIND_PAGE));
    SymbolList by_initial['z' - 'a' + 2] = {0};
    for (size_t i = 0; i < all.count; i++)
        LIST_PUSH(site->arena, by_initial[initial_of(all.items[i])], all.items[i]);

    Page *first = add_page(site, PAGE_LIST, "symbols", "Index");
    PageList parts = {0};
    Block pager = {.kind = BLOCK_PAGER};
    for (size_t i = 0; i < G_N_ELEMENTS(by_initial); i++) {
        if (by_initial[i].count == 0)
            continue;
        const char *letter = i <= 'z' - 'a' ? arena_printf(site->arena, "%c", (int)('A' + i)) : "Other";
        bool is_apart = all.count > LONGEST_INDEX;
        if (parts.count == 0 || is_apart) {
            Page *part = parts.count == 0 ? first : add_part(site, first, letter);
            LIST_PUSH(site->arena, parts, part);
            LIST_PUSH(site->arena, part->blocks, pager);
        }
        Page *page = parts.items[parts.count - 1];
        Draft draft = {site, site->arena, page->blocks};
        add_heading(&draft, 2, "letter", letter, NULL);
        const char *anchor = draft.blocks.items[draft.blocks.count - 1].anchor;
        const char *url = is_apart ? page->url : arena_printf(site->arena, "%s#%s", page->url, anchor);
        LIST_PUSH(site->arena, pager.links, (Link){letter, url});
        add_block(&draft, (Block){BLOCK_INDEX, .rows = index_rows(site->arena, &by_initial[i])});
        page->blocks = draft.blocks;
    }
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i]->blocks.items[0] = pager;
    return first;
}
