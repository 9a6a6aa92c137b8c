/* Writes the blocks of a page's layout as Markdown. */

#include "output/markdown/writer.h"

#include <string.h>

void md_cell(MarkdownPage *sheet, Cell cell) {
    bool opened = md_open_link(sheet, cell.text ? cell.url : NULL);
    md_markup(sheet, cell.text && cell.style == CELL_LABEL ? "<kbd>" : "");
    if (cell.text)
        (cell.style == CELL_CODE ? md_code : md_text)(sheet, cell.text);
    md_markup(sheet, cell.text && cell.style == CELL_LABEL ? "</kbd>" : "");
    md_close_link(sheet, opened, cell.url);
    md_phrase(sheet, cell.doc);
}

void md_labels(MarkdownPage *sheet, const Symbol *symbol) {
    CellList labels = layout_labels(symbol, sheet->arena);
    for (size_t i = 0; i < labels.count; i++) {
        md_text(sheet, " ");
        md_cell(sheet, labels.items[i]);
    }
}

void md_pieces(MarkdownPage *sheet, const PieceList *pieces) {
    if (pieces->count == 0)
        return;
    md_markup(sheet, "<code>");
    for (size_t i = 0; i < pieces->count; i++) {
        Piece piece = pieces->items[i];
        md_link(sheet, piece.target ? piece.target->url : NULL, arena_strndup(sheet->arena, piece.text, piece.length));
    }
    md_markup(sheet, "</code>");
}

void md_links(MarkdownPage *sheet, const LinkList *links, const char *separator) {
    for (size_t i = 0; i < links->count; i++) {
        md_text(sheet, i ? separator : " ");
        md_link(sheet, links->items[i].url, links->items[i].text);
    }
}

static void put_former_anchors(MarkdownPage *sheet, const Block *block) {
    for (size_t i = 0; i < block->former_anchors.count; i++)
        md_anchor(sheet, block->former_anchors.items[i]);
}

static void put_heading(MarkdownPage *sheet, const Block *block) {
    md_heading(sheet, block->level, block->anchor);
    put_former_anchors(sheet, block);
    md_link(sheet, block->url, block->text);
}

static void put_text(MarkdownPage *sheet, const Block *block) {
    md_block(sheet);
    md_text(sheet, block->text ? block->text : "");
    md_links(sheet, &block->links, block->kind == BLOCK_PAGER ? " · " : ", ");
}

static void put_section_prose(MarkdownPage *sheet, const Block *block) {
    md_prose(sheet, block->doc);
}

static void put_signature(MarkdownPage *sheet, const Symbol *symbol) {
    if (!symbol->signature)
        return;
    PieceList pieces = layout_signature(symbol, sheet->arena);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < pieces.count; i++)
        g_string_append_len(text, pieces.items[i].text, (gssize)pieces.items[i].length);
    md_listing(sheet, symbol->location.file && symbol->location.file->language == LANGUAGE_C ? "c" : "cpp", text->str);
}

static void put_include(MarkdownPage *sheet, IncludeLine line) {
    if (!line.name.text)
        return;
    const char *text = arena_printf(sheet->arena, "%s%s%s", line.before, line.name.text, line.after);
    md_cell(sheet, (Cell){CELL_CODE, .text = text, .url = line.name.url});
}

static void put_declaration(MarkdownPage *sheet, const Block *block) {
    put_signature(sheet, block->symbol);
    md_block(sheet);
    put_include(sheet, layout_include(sheet->site, block->symbol));
    md_labels(sheet, block->symbol);
}

static void put_family(MarkdownPage *sheet, const Block *block) {
    const Symbol *class = block->symbol;
    Block bases = {BLOCK_TEXT, .text = "Inherits from"}, derived = {BLOCK_TEXT, .text = "Inherited by"};
    for (size_t i = 0; i < class->bases.count; i++) {
        const Base *base = &class->bases.items[i];
        LIST_PUSH(sheet->arena, bases.links, (Link){base->type.text, base->symbol ? base->symbol->url : NULL});
    }
    for (size_t i = 0; i < class->derived.count; i++)
        LIST_PUSH(sheet->arena, derived.links,
                  (Link){class->derived.items[i]->qualified_name, class->derived.items[i]->url});
    if (bases.links.count > 0)
        put_text(sheet, &bases);
    if (derived.links.count > 0)
        put_text(sheet, &derived);
}

static void put_summary_row(MarkdownPage *sheet, const Symbol *symbol, const Symbol *scope, bool name_only) {
    SummaryRow row = layout_summary(symbol, scope, sheet->arena);
    md_line(sheet);
    md_markup(sheet, "| ");
    if (!name_only) {
        md_pieces(sheet, &row.type);
        md_markup(sheet, " | ");
    }
    md_pieces(sheet, &row.template_line);
    md_markup(sheet, row.template_line.count > 0 ? "<br>" : "");
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE)
        md_link(sheet, symbol->url, layout_title(symbol));
    else
        md_pieces(sheet, &row.name);
    md_labels(sheet, symbol);
    md_markup(sheet, " | ");
    md_phrase(sheet, symbol->doc ? symbol->doc->brief : NULL);
    md_markup(sheet, " |");
}

static void put_summary(MarkdownPage *sheet, const Block *block) {
    static const char *const columns[] = {"Type", "Name", "Brief", NULL};
    bool name_only = layout_is_name_only(block->symbols.items[0]);
    md_table_head(sheet, columns + name_only);
    for (size_t i = 0; i < block->symbols.count; i++)
        put_summary_row(sheet, block->symbols.items[i], block->symbol, name_only);
}

static void put_usage(MarkdownPage *sheet, const Block *block) {
    md_title(sheet, "Used in");
    md_block(sheet);
    for (size_t i = 0; i < block->usage.rows.count; i++) {
        if (i > 0)
            md_line(sheet);
        md_markup(sheet, "- ");
        md_cell(sheet, block->usage.rows.items[i].cells[0]);
        md_markup(sheet, ": ");
        md_cell(sheet, block->usage.rows.items[i].cells[1]);
    }
    if (block->usage.more.url) {
        md_line(sheet);
        md_markup(sheet, "- ");
        md_link(sheet, block->usage.more.url, block->usage.more.text);
    }
}

static void put_detail(MarkdownPage *sheet, const Block *block) {
    md_heading(sheet, block->level, block->anchor);
    md_anchor(sheet, block->name_anchor);
    put_former_anchors(sheet, block);
    md_link(sheet, block->url, block->text);
    if (block->overloads > 1)
        md_text(sheet, arena_printf(sheet->arena, " [%d/%d]", block->ordinal, block->overloads));
    put_signature(sheet, block->symbol);
    md_block(sheet);
    put_include(sheet, block->header);
    md_labels(sheet, block->symbol);
    md_links(sheet, &block->links, " · ");
    md_comment(sheet, block);
    if (block->usage.rows.count > 0)
        put_usage(sheet, block);
}

static void put_table(MarkdownPage *sheet, const Block *block) {
    md_table_head(sheet, block->columns);
    for (size_t i = 0; i < block->rows.count; i++) {
        md_line(sheet);
        md_markup(sheet, "|");
        for (size_t j = 0; block->columns[j]; j++) {
            md_markup(sheet, " ");
            md_cell(sheet, block->rows.items[i].cells[j]);
            md_markup(sheet, " |");
        }
    }
}

static void put_list(MarkdownPage *sheet, const Block *block) {
    md_block(sheet);
    for (size_t i = 0; i < block->rows.count; i++) {
        const Row *row = &block->rows.items[i];
        if (i > 0)
            md_line(sheet);
        md_markup(sheet, arena_printf(sheet->arena, "%*s- ", 4 * row->depth, ""));
        md_cell(sheet, row->cells[0]);
        md_markup(sheet, row->cells[1].text || row->cells[1].doc ? " — " : "");
        md_cell(sheet, row->cells[1]);
    }
}

/* On the first part, the anchors of each other part stand beside the link to it. */
static void put_parts(MarkdownPage *sheet, const Block *block) {
    const Page *first = block->pages.items[0];
    bool is_on_first = strcmp(sheet->page, first->path) == 0;
    md_title(sheet, arena_printf(sheet->arena, "This page is in %u parts", first->parts->count));
    md_block(sheet);
    for (size_t i = 0; i < block->pages.count; i++) {
        const Page *part = block->pages.items[i];
        if (i > 0)
            md_line(sheet);
        md_markup(sheet, "- ");
        for (size_t j = 0; is_on_first && part != first && j < part->anchors.count; j++)
            md_anchor(sheet, part->anchors.items[j]);
        md_link(sheet, part->url, part->part_title);
    }
}

/* A fence can't hold anchors, so this is HTML, with one on each line that a page links to. */
static void put_source(MarkdownPage *sheet, const Block *block) {
    g_autoptr(GHashTable) linked = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < block->symbols.count; i++)
        g_hash_table_add(linked, GINT_TO_POINTER(block->symbols.items[i]->location.line));
    for (size_t i = 0; i < block->definitions.count; i++)
        g_hash_table_add(linked, GINT_TO_POINTER(block->definitions.items[i]));
    md_block(sheet);
    md_markup(sheet, "<pre><code class=\"language-cpp\">");
    const char *line = block->lines.text, *end = line + block->lines.size;
    for (int number = block->lines.first; line < end; number++) {
        if (g_hash_table_contains(linked, GINT_TO_POINTER(number)))
            g_string_append_printf(sheet->out, "<span id=\"L%d\"></span>", number);
        const char *next = MIN(strchrnul(line, '\n') + 1, end);
        for (; line < next; line++) {
            if (*line == '<' || *line == '&')
                g_string_append(sheet->out, *line == '<' ? "&lt;" : "&amp;");
            else
                g_string_append_c(sheet->out, *line);
        }
    }
    md_markup(sheet, "</code></pre>");
}

void md_blocks(MarkdownPage *sheet, const BlockList *blocks) {
    static void (*const writers[])(MarkdownPage *, const Block *) = {
        [BLOCK_HEADING] = put_heading,     [BLOCK_TEXT] = put_text,
        [BLOCK_PROSE] = put_section_prose, [BLOCK_DECLARATION] = put_declaration,
        [BLOCK_COMMENT] = md_comment,      [BLOCK_VALUES] = md_values,
        [BLOCK_FAMILY] = put_family,       [BLOCK_SUMMARY] = put_summary,
        [BLOCK_DETAIL] = put_detail,       [BLOCK_TABLE] = put_table,
        [BLOCK_TREE] = put_list,           [BLOCK_INDEX] = put_list,
        [BLOCK_PAGER] = put_text,          [BLOCK_PARTS] = put_parts,
        [BLOCK_USAGE] = put_usage,         [BLOCK_SOURCE] = put_source,
    };
    for (size_t i = 0; i < blocks->count; i++)
        writers[blocks->items[i].kind](sheet, &blocks->items[i]);
}
