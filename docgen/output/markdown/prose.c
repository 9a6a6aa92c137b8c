/* Writes the tree of a comment or a manual page as Markdown. */

#include "output/markdown/writer.h"

#include <string.h>

static void put_children(MarkdownPage *sheet, const DocNode *node) {
    for (const DocNode *child = node->first; child; child = child->next)
        md_prose(sheet, child);
}

/* On the present line, with breaks between any blocks. */
void md_phrase(MarkdownPage *sheet, const DocNode *node) {
    bool was_in_cell = sheet->in_cell;
    sheet->in_cell = sheet->at_block = true;
    if (node)
        put_children(sheet, node);
    sheet->in_cell = was_in_cell;
    sheet->at_block = false;
}

static void put_paragraph(MarkdownPage *sheet, const DocNode *node) {
    md_block(sheet);
    put_children(sheet, node);
}

static void put_heading(MarkdownPage *sheet, const DocNode *node) {
    md_heading(sheet, MAX(2, node->number + sheet->level_gain), node->target);
    put_children(sheet, node);
}

static void put_example(MarkdownPage *sheet, const Example *example) {
    static const char *const languages[] = {[EXAMPLE_C] = "c", [EXAMPLE_CXX] = "cpp", [EXAMPLE_CUDA] = "cuda"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < example->lines.count; i++)
        if (!example->lines.items[i].hidden)
            g_string_append_c(g_string_append(text, example->lines.items[i].text), '\n');
    md_block(sheet);
    md_anchor(sheet, layout_example_anchor(example, sheet->arena));
    /* A fence can't hold anchors, so those of its lines stand above it. */
    for (size_t line = 1; line <= example->lines.count; line++)
        md_anchor(sheet, layout_line_anchor(example, line, sheet->arena));
    md_markup(sheet, "**Example** ");
    md_cell(sheet, layout_example_label(example));
    if (example->label.reason)
        md_text(sheet, arena_printf(sheet->arena, " (%s)", example->label.reason));
    md_listing(sheet, languages[example->language], text->str);
}

static void put_code_block(MarkdownPage *sheet, const DocNode *node) {
    bool is_in_header = !*node->code->language && node->location.file->language != LANGUAGE_MARKDOWN;
    if (node->code->example)
        put_example(sheet, node->code->example);
    else
        md_listing(sheet, is_in_header ? "cpp" : node->code->language, node->text);
}

/* GitHub and MkDocs both draw a fence whose language is `mermaid`. */
static void put_diagram(MarkdownPage *sheet, const DocNode *node) {
    if (*node->text)
        md_listing(sheet, node->diagram->language, node->text);
    if (*node->diagram->caption) {
        md_block(sheet);
        md_text(sheet, node->diagram->caption);
    }
}

/* As the arithmatex extension would write it, so that a site's own set-up for formulas finds it. */
static void put_formula(MarkdownPage *sheet, const DocNode *node) {
    bool is_block = node->kind == DOC_MATH_BLOCK;
    if (is_block)
        md_block(sheet);
    md_markup(sheet, "<span class=\"arithmatex\">");
    md_text(sheet, arena_printf(sheet->arena, is_block ? "\\[%s\\]" : "\\(%s\\)", node->text));
    md_markup(sheet, "</span>");
}

/* Inside a quotation an example would lose its fence, so only short asides are quoted. */
static bool is_only_text(const DocNode *node) {
    for (const DocNode *child = node->first; child; child = child->next)
        if (child->kind != DOC_PARAGRAPH)
            return false;
    return true;
}

static void put_quoted(MarkdownPage *sheet, const DocNode *node) {
    bool quoted = node->kind == DOC_QUOTE || (node->number != ASIDE_TOPIC && is_only_text(node));
    md_block(sheet);
    size_t outer = md_enter(sheet, quoted ? "> " : "", quoted ? "> " : "");
    if (node->kind == DOC_ASIDE)
        md_title(sheet, node->text);
    md_anchor(sheet, node->target);
    put_children(sheet, node);
    md_leave(sheet, outer);
}

static void put_list(MarkdownPage *sheet, const DocNode *node) {
    int number = node->number;
    for (const DocNode *item = node->first; item; item = item->next) {
        md_block(sheet);
        const char *marker = node->kind == DOC_LIST ? "-   " : arena_printf(sheet->arena, "%d.  ", number++);
        size_t outer = md_enter(sheet, marker, "    ");
        put_children(sheet, item);
        md_leave(sheet, outer);
    }
}

static size_t count_columns(const DocNode *row) {
    size_t count = 0;
    for (const DocNode *cell = row->first; cell; cell = cell->next)
        count += 1 + (size_t)cell->span.extra_columns;
    return count;
}

typedef struct {
    size_t columns;
    size_t row;        /* The number of the one that is being written. */
    size_t *free_from; /* For each column, the first row that no cell above reaches. */
} Grid;

/* Markdown has no spans, so the places that a cell covers are left empty. Returns how many columns were written. */
static size_t put_cells(MarkdownPage *sheet, const DocNode *row, Grid *grid) {
    size_t column = 0;
    for (const DocNode *cell = row->first; cell; cell = cell->next) {
        for (; column < grid->columns && grid->free_from[column] > grid->row; column++)
            md_markup(sheet, "  |");
        md_markup(sheet, " ");
        md_phrase(sheet, cell);
        md_markup(sheet, " |");
        for (size_t i = 0; i <= cell->span.extra_columns && column < grid->columns; i++) {
            grid->free_from[column++] = grid->row + 1 + cell->span.extra_rows;
            md_markup(sheet, i > 0 ? "  |" : "");
        }
    }
    grid->row++;
    return column;
}

/* Enough for every row, with the cells that reach down into it. */
static size_t table_width(const DocNode *table) {
    g_autoptr(GHashTable) ending = g_hash_table_new(NULL, NULL); /* A row's number -> the columns that end above it */
    size_t width = 1, from_above = 0, number = 0;
    for (const DocNode *row = table->first; row; row = row->next, number++) {
        from_above -= GPOINTER_TO_SIZE(g_hash_table_lookup(ending, GSIZE_TO_POINTER(number)));
        from_above += count_columns(row);
        width = MAX(width, from_above);
        for (const DocNode *cell = row->first; cell; cell = cell->next) {
            void *end = GSIZE_TO_POINTER(number + 1 + cell->span.extra_rows);
            size_t columns = GPOINTER_TO_SIZE(g_hash_table_lookup(ending, end)) + 1 + cell->span.extra_columns;
            g_hash_table_insert(ending, end, GSIZE_TO_POINTER(columns));
        }
    }
    return width;
}

static void put_table(MarkdownPage *sheet, const DocNode *node) {
    static const char *const rules[] = {" --- |", " :-- |", " :-: |", " --: |"};
    if (sheet->in_cell || !node->first) {
        put_children(sheet, node);
        return;
    }
    size_t columns = table_width(node);
    Grid grid = {.columns = columns, .free_from = arena_alloc(sheet->arena, columns * sizeof(size_t))};
    const DocNode *cell = node->first->first;
    bool has_header = cell && cell->kind == DOC_HEADER_CELL;
    md_block(sheet);
    md_markup(sheet, "|");
    for (size_t i = has_header ? put_cells(sheet, node->first, &grid) : 0; i < columns; i++)
        md_markup(sheet, "  |");
    md_line(sheet);
    md_markup(sheet, "|");
    for (size_t i = 0; i < columns; i++, cell = cell ? cell->next : NULL)
        md_markup(sheet, rules[cell ? cell->number : ALIGN_DEFAULT]);
    for (const DocNode *row = has_header ? node->first->next : node->first; row; row = row->next) {
        md_line(sheet);
        md_markup(sheet, "|");
        put_cells(sheet, row, &grid);
    }
}

static void put_rule(MarkdownPage *sheet, const DocNode *node) {
    (void)node;
    md_block(sheet);
    md_markup(sheet, sheet->in_cell ? "" : "***");
}

static void put_embedded(MarkdownPage *sheet, const DocNode *node) {
    if (!node->symbol || sheet->embedding || sheet->in_cell)
        return;
    int level = sheet->level;
    BlockList blocks = layout_embed(sheet->site, node->symbol, level, sheet->arena);
    sheet->embedding = true;
    md_blocks(sheet, &blocks);
    sheet->embedding = false;
    sheet->level = level;
}

/* Stars are easier to read, but only work around whole words. */
static bool can_use_stars(const MarkdownPage *sheet, const DocNode *node) {
    const DocNode *text = node->first;
    return text && text == node->last && text->kind == DOC_TEXT && g_ascii_isalnum(*text->text) &&
           g_ascii_isalnum(text->text[strlen(text->text) - 1]) && sheet->out->str[sheet->out->len - 1] != '*';
}

static void put_styled(MarkdownPage *sheet, const DocNode *node) {
    static const struct {
        const char *open, *close, *stars;
    } styles[] = {
        [DOC_EMPHASIS] = {"<em>", "</em>", "*"},       [DOC_STRONG] = {"<strong>", "</strong>", "**"},
        [DOC_STRIKE] = {"<del>", "</del>", NULL},      [DOC_SUBSCRIPT] = {"<sub>", "</sub>", NULL},
        [DOC_SUPERSCRIPT] = {"<sup>", "</sup>", NULL},
    };
    const char *stars = can_use_stars(sheet, node) ? styles[node->kind].stars : NULL;
    md_markup(sheet, stars ? stars : styles[node->kind].open);
    put_children(sheet, node);
    md_markup(sheet, stars ? stars : styles[node->kind].close);
}

static void put_link(MarkdownPage *sheet, const DocNode *node) {
    const char *url = node->symbol ? node->symbol->url : node->url;
    if (node->symbol && node->text)
        url = arena_printf(sheet->arena, "%s.html#%s", node->symbol->page, node->text);
    bool opened = md_open_link(sheet, url);
    put_children(sheet, node);
    md_close_link(sheet, opened, url);
}

static void put_leaf(MarkdownPage *sheet, const DocNode *node) {
    if (node->kind == DOC_CODE) {
        md_code(sheet, node->text);
    } else if (node->kind == DOC_GAP) {
        md_markup(sheet, "<mark>");
        md_code(sheet, node->text);
        md_markup(sheet, "</mark>");
    } else if (node->kind == DOC_CITE) {
        md_link(sheet, node->url, node->text);
    } else if (node->kind == DOC_BREAK) {
        md_markup(sheet, "<br>");
    } else if (node->kind == DOC_ANCHOR) {
        md_anchor(sheet, node->target);
    } else if (node->kind == DOC_IMAGE) {
        md_markup(sheet, "![");
        md_text(sheet, node->text);
        md_markup(sheet, "]");
        md_destination(sheet, node->url);
        if (node->number == IMAGE_CAPTIONED) {
            md_markup(sheet, "<br>");
            md_text(sheet, node->text);
        }
    } else {
        md_text(sheet, node->text);
    }
}

void md_prose(MarkdownPage *sheet, const DocNode *node) {
    static void (*const writers[])(MarkdownPage *, const DocNode *) = {
        [DOC_BLOCKS] = put_children,    [DOC_PARAGRAPH] = put_paragraph,
        [DOC_HEADING] = put_heading,    [DOC_CODE_BLOCK] = put_code_block,
        [DOC_MATH_BLOCK] = put_formula, [DOC_QUOTE] = put_quoted,
        [DOC_ASIDE] = put_quoted,       [DOC_LIST] = put_list,
        [DOC_NUMBERED] = put_list,      [DOC_ITEM] = put_children,
        [DOC_TABLE] = put_table,        [DOC_ROW] = put_children,
        [DOC_CELL] = put_children,      [DOC_HEADER_CELL] = put_children,
        [DOC_RULE] = put_rule,          [DOC_EMBED] = put_embedded,
        [DOC_TEXT] = put_leaf,          [DOC_CODE] = put_leaf,
        [DOC_MATH] = put_formula,       [DOC_BREAK] = put_leaf,
        [DOC_EMPHASIS] = put_styled,    [DOC_STRONG] = put_styled,
        [DOC_STRIKE] = put_styled,      [DOC_SUBSCRIPT] = put_styled,
        [DOC_SUPERSCRIPT] = put_styled, [DOC_LINK] = put_link,
        [DOC_IMAGE] = put_leaf,         [DOC_ANCHOR] = put_leaf,
        [DOC_COPY] = put_children,      [DOC_DIAGRAM] = put_diagram,
        [DOC_CITE] = put_leaf,          [DOC_GAP] = put_leaf,
        [DOC_RAW] = put_children,
    };
    if (node)
        writers[node->kind](sheet, node);
}
