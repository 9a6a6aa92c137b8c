/* Draws the blocks that show symbols: a declaration, a summary table, a member in detail and a class diagram. */

#include "output/html/page.h"

#include <string.h>

/* A diagram shows this many classes in a row, and this many rows of bases. The class tree has the rest. */
enum { MOST_IN_A_ROW = 24, MOST_GENERATIONS = 6 };

void put_labels(Sheet *sheet, const Symbol *symbol) {
    CellList labels = layout_labels(symbol, sheet->arena);
    for (size_t i = 0; i < labels.count; i++) {
        html_text(sheet->out, " ");
        put_cell(sheet, labels.items[i]);
    }
}

static void put_signature(Sheet *sheet, const Symbol *symbol) {
    if (!symbol->signature)
        return;
    PieceList pieces = layout_signature(symbol, sheet->arena);
    html_open(sheet->out, TAG_PRE, "signature");
    put_code(sheet->out, NULL, &pieces);
    html_close(sheet->out, TAG_PRE);
}

static void put_include(Html *out, IncludeLine line) {
    if (!line.name.text)
        return;
    html_open(out, TAG_CODE, "include");
    html_text(out, line.before);
    html_link(out, line.name.url, line.name.text);
    html_text(out, line.after);
    html_close(out, TAG_CODE);
}

void put_declaration(Sheet *sheet, const Block *block) {
    put_signature(sheet, block->symbol);
    html_open(sheet->out, TAG_DIV, "tags");
    put_include(sheet->out, layout_include(sheet->site, block->symbol));
    put_labels(sheet, block->symbol);
    html_close(sheet->out, TAG_DIV);
}

static void put_summary_row(Sheet *sheet, const Symbol *symbol, const Symbol *scope) {
    Html *out = sheet->out;
    SummaryRow row = layout_summary(symbol, scope, sheet->arena);
    bool name_only = layout_is_name_only(symbol);
    html_open(out, TAG_TR, NULL);
    if (!name_only) {
        html_open(out, TAG_TD, "type");
        put_code(out, NULL, &row.type);
        html_close(out, TAG_TD);
    }
    html_open(out, TAG_TD, NULL);
    put_code(out, "template", &row.template_line);
    if (symbol->kind == KIND_GROUP || symbol->kind == KIND_PAGE)
        html_link(out, symbol->url, layout_title(symbol));
    else
        put_code(out, NULL, &row.name);
    put_labels(sheet, symbol);
    if (name_only)
        html_close(out, TAG_TD);

    const DocNode *brief = symbol->doc ? symbol->doc->brief : NULL;
    if (brief || name_only) {
        html_open(out, name_only ? TAG_TD : TAG_DIV, "brief");
        put_phrase(sheet, brief);
        html_close(out, name_only ? TAG_TD : TAG_DIV);
    }
    if (!name_only)
        html_close(out, TAG_TD);
    html_close(out, TAG_TR);
}

void put_summary(Sheet *sheet, const Block *block) {
    Html *out = sheet->out;
    bool name_only = layout_is_name_only(block->symbols.items[0]);
    html_open(out, TAG_TABLE, name_only ? "members names stack" : "members stack");
    html_open(out, TAG_THEAD, NULL);
    html_open(out, TAG_TR, NULL);
    html_element(out, TAG_TH, name_only ? NULL : "type", name_only ? "Name" : "Type");
    html_element(out, TAG_TH, NULL, name_only ? "Brief" : "Name");
    html_close(out, TAG_TR);
    html_close(out, TAG_THEAD);
    html_open(out, TAG_TBODY, NULL);
    for (size_t i = 0; i < block->symbols.count; i++)
        put_summary_row(sheet, block->symbols.items[i], block->symbol);
    html_close(out, TAG_TBODY);
    html_close(out, TAG_TABLE);
}

/* Overloads that stand together have one entry in the contents. */
static bool follows_own_overload(const Sheet *sheet, const Block *block) {
    size_t count = sheet->contents.count;
    return block->ordinal > 1 && count > 0 && strcmp(sheet->contents.items[count - 1].text, block->text) == 0;
}

void put_detail(Sheet *sheet, const Block *block) {
    Html *out = sheet->out;
    html_open(out, TAG_SECTION, "member");
    html_id(out, block->anchor);
    if (block->name_anchor)
        put_anchor(out, block->name_anchor);
    put_former_anchors(out, block);
    html_open(out, TAG_HEADER, NULL);
    Tag tag = open_heading(sheet, block->level, NULL, NULL);
    if (!follows_own_overload(sheet, block))
        add_to_contents(sheet, block->anchor, block->text);
    html_open_link(out, block->url ? block->url : arena_concat(sheet->arena, "#", block->anchor, NULL), "self");
    html_text(out, block->text);
    if (block->overloads > 1)
        html_element(out, TAG_SPAN, "muted", arena_printf(sheet->arena, " [%d/%d]", block->ordinal, block->overloads));
    html_close_link(out);
    html_close(out, tag);
    put_labels(sheet, block->symbol);
    html_open(out, TAG_SPAN, "links");
    put_include(out, block->header);
    for (size_t i = 0; i < block->links.count; i++) {
        html_text(out, " ");
        html_link(out, block->links.items[i].url, block->links.items[i].text);
    }
    html_close(out, TAG_SPAN);
    html_close(out, TAG_HEADER);

    put_signature(sheet, block->symbol);
    put_comment(sheet, block);
    if (block->usage.rows.count > 0)
        put_usage(sheet, block);
    html_close(out, TAG_SECTION);
}

static void put_box(Sheet *sheet, const char *class, const char *text, const Symbol *symbol) {
    html_open(sheet->out, TAG_LI, class);
    put_cell(sheet, (Cell){CELL_CODE, .text = text, .url = symbol ? symbol->url : NULL});
    html_close(sheet->out, TAG_LI);
}

static void put_arrow(Html *out) {
    html_element(out, TAG_DIV, "arrow", "");
}

/* A line of descent is followed up for as long as each class has one base, so that every arrow is true. */
static void put_bases(Sheet *sheet, const Symbol *class, int generation) {
    static const char *const access_words[] = {"", "protected ", "private "};
    if (class->bases.count == 0)
        return;
    const Symbol *only = class->bases.count == 1 ? class->bases.items[0].symbol : NULL;
    if (only && only != class && generation < MOST_GENERATIONS)
        put_bases(sheet, only, generation + 1);
    html_open(sheet->out, TAG_UL, NULL);
    html_attribute(sheet->out, ATTR_ARIA_LABEL, arena_printf(sheet->arena, "Bases of %s", class->name));
    for (const Base *base = class->bases.items; base < class->bases.items + class->bases.count; base++)
        put_box(sheet, NULL, arena_printf(sheet->arena, "%s%s", access_words[base->access], base->type.text),
                base->symbol);
    html_close(sheet->out, TAG_UL);
    put_arrow(sheet->out);
}

void put_family(Sheet *sheet, const Block *block) {
    Html *out = sheet->out;
    const Symbol *class = block->symbol;
    html_open(out, TAG_FIGURE, "diagram");
    html_element(out, TAG_FIGCAPTION, "part", "Inheritance");
    put_bases(sheet, class, 1);
    html_open(out, TAG_UL, NULL);
    put_box(sheet, "here", class->name, NULL);
    html_close(out, TAG_UL);
    if (class->derived.count > 0) {
        put_arrow(out);
        html_open(out, TAG_UL, NULL);
        html_attribute(out, ATTR_ARIA_LABEL, "Derived classes");
        for (size_t i = 0; i < MIN(class->derived.count, MOST_IN_A_ROW); i++)
            put_box(sheet, NULL, class->derived.items[i]->qualified_name, class->derived.items[i]);
        if (class->derived.count > MOST_IN_A_ROW) {
            html_open(out, TAG_LI, NULL);
            html_link(out, CLASS_TREE ".html",
                      arena_printf(sheet->arena, "%u more", class->derived.count - MOST_IN_A_ROW));
            html_close(out, TAG_LI);
        }
        html_close(out, TAG_UL);
    }
    html_close(out, TAG_FIGURE);
}
