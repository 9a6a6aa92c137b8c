/* The lists at the back of the site: examples, what is deprecated, and coverage. */

#include "output/layout/compose.h"

#include "model/coverage.h"

#include <string.h>

/* What needs attention comes first. */
static int compare_results(const void *first, const void *second) {
    static const int order[] = {
        [LABEL_FAILING] = 0,        [LABEL_NOT_TESTED] = 1,
        [LABEL_COMPILED] = 2,       [LABEL_PASSED_BEFORE_CHANGE] = 3,
        [LABEL_PASSED_ON_HOST] = 4, [LABEL_PASSED_ON_EMULATOR] = 4,
        [LABEL_PASSED_ON_GPU] = 4,
    };
    return order[(*(Example *const *)first)->label.kind] - order[(*(Example *const *)second)->label.kind];
}

/* The label, and then why the example has it. */
static Cell result_cell(Arena *arena, const Example *example) {
    const char *reason = example->label.reason;
    if (!reason && example->label.kind == LABEL_NOT_TESTED)
        reason = "no report has it as it now stands";
    Cell cell = layout_example_label(example);
    if (reason) {
        DocNode *paragraph = doc_node_new(arena, DOC_PARAGRAPH, example->location);
        doc_append(paragraph, doc_node_new(arena, DOC_TEXT, example->location))->text =
            arena_printf(arena, " %s", reason);
        cell.doc = paragraph;
    }
    return cell;
}

static Block list_examples(Arena *arena, const ExampleList *examples) {
    static const char *const columns[] = {"Example of", "Brief", "Result", NULL};
    Block list = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < examples->count; i++) {
        const Example *example = examples->items[i];
        Cell name = name_cell(example->symbol);
        name.text = example_title(example, arena);
        name.url = arena_printf(arena, "%s.html#%s", example->symbol->page, layout_example_anchor(example, arena));
        ADD_ROW(arena, &list.rows, 0, name, brief_cell(example->symbol), result_cell(arena, example));
    }
    return list;
}

Page *plan_examples(Site *site) {
    static const char *const columns[] = {"Result", "Examples", NULL};
    ExampleList sorted = {0};
    for (size_t i = 0; i < site->model->examples.count; i++)
        LIST_PUSH(site->arena, sorted, site->model->examples.items[i]);
    LIST_SORT(sorted, compare_results);
    Example *const *examples = sorted.items;
    size_t count = sorted.count;

    PageDraft lead = {site, site->arena, {0}};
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
    return add_list(site, "examples", "Examples", &lead.blocks, list_examples(site->arena, &sorted));
}

static Cell deprecation_cell(const Symbol *symbol) {
    const DocNode *reason = symbol->doc ? symbol->doc->deprecated : NULL;
    if (reason && reason->first)
        return (Cell){.doc = reason};
    return (Cell){.text = *symbol->deprecated ? symbol->deprecated : NO_DEPRECATION_REASON};
}

Page *plan_deprecated(Site *site) {
    static const char *const columns[] = {"Name", "Reason", NULL};
    SymbolList deprecated = {0};
    for (size_t i = 0; i < site->model->symbols.count; i++)
        if (site->model->symbols.items[i]->deprecated)
            LIST_PUSH(site->arena, deprecated, site->model->symbols.items[i]);
    LIST_SORT(deprecated, compare_titles);

    Block list = {BLOCK_TABLE, .columns = columns};
    for (size_t i = 0; i < deprecated.count; i++)
        ADD_ROW(site->arena, &list.rows, 0, name_cell(deprecated.items[i]), deprecation_cell(deprecated.items[i]));

    PageDraft lead = {site, site->arena, {0}};
    add_block(&lead, (Block){BLOCK_TEXT, .text = "Every declaration and group in this reference that an attribute or a "
                                                 "comment marks as deprecated. New code should do without them."});
    return add_list(site, "deprecated", "Deprecated", &lead.blocks, list);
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

    PageDraft lead = {site, site->arena, {0}};
    Block whole = {BLOCK_TABLE, .columns = total_columns};
    add_tally(site->arena, &whole.rows, (Cell){.text = site->settings->project.name}, total);
    add_block(&lead, whole);
    add_heading(&lead, 2, "list", "By header", NULL);
    return add_list(site, "coverage", "Coverage", &lead.blocks, list);
}
