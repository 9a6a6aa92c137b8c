/* Draws the tree of a comment or a manual page. */

#include "output/html/page.h"

/* The kinds that are no more than an element round their children. */
static const Tag wrappers[] = {
    [DOC_PARAGRAPH] = TAG_P,   [DOC_QUOTE] = TAG_BLOCKQUOTE, [DOC_LIST] = TAG_UL,
    [DOC_EMPHASIS] = TAG_EM,   [DOC_STRONG] = TAG_STRONG,    [DOC_STRIKE] = TAG_DEL,
    [DOC_SUBSCRIPT] = TAG_SUB, [DOC_SUPERSCRIPT] = TAG_SUP,  [DOC_ROW] = TAG_TR,
};

static void put_children(Sheet *sheet, const DocNode *node) {
    for (const DocNode *child = node->first; child; child = child->next)
        put_prose(sheet, child);
}

void put_phrase(Sheet *sheet, const DocNode *node) {
    if (!node)
        return;
    bool is_lone_paragraph = node->first && node->first == node->last && node->first->kind == DOC_PARAGRAPH;
    put_children(sheet, is_lone_paragraph ? node->first : node);
}

static void put_heading(Sheet *sheet, const DocNode *node) {
    const char *text = arena_take(sheet->arena, doc_plain_text(node));
    if (!*text)
        return;
    int level = node->number + sheet->level_gain;
    Tag tag = open_heading(sheet, level, node->target, text);
    html_open_link(sheet->out, node->target ? arena_printf(sheet->arena, "#%s", node->target) : NULL, "self");
    put_children(sheet, node);
    html_close_link(sheet->out);
    html_close(sheet->out, tag);
}

void put_anchor(Html *out, const char *id) {
    html_open(out, TAG_SPAN, NULL);
    html_id(out, id);
    html_close(out, TAG_SPAN);
}

static void put_aside(Sheet *sheet, const DocNode *node) {
    static const char *const callouts[] = {[ASIDE_NOTE] = "callout info",
                                           [ASIDE_WARNING] = "callout caution",
                                           [ASIDE_TIP] = "callout good",
                                           [ASIDE_DANGER] = "callout bad"};
    Html *out = sheet->out;
    if (node->number == ASIDE_TOPIC) {
        if (node->target)
            put_anchor(out, node->target);
        if (node->text && *node->text)
            put_part_title(out, node->text);
        put_children(sheet, node);
        return;
    }
    html_open(out, TAG_DIV, callouts[node->number]);
    html_id(out, node->target);
    html_element(out, TAG_P, "title", node->text ? node->text : "Note");
    put_children(sheet, node);
    html_close(out, TAG_DIV);
}

static void put_gap(Html *out, const DocNode *node) {
    html_open(out, TAG_SPAN, "gap");
    html_attribute(out, ATTR_TITLE, "Something is missing here: this could not be read");
    html_text(out, node->text);
    html_close(out, TAG_SPAN);
}

static void put_table_cell(Sheet *sheet, const DocNode *node) {
    static const char *const alignments[] = {[ALIGN_CENTER] = "center", [ALIGN_RIGHT] = "right"};
    /* An empty heading would be read out as one. */
    Tag tag = node->kind == DOC_HEADER_CELL && node->first ? TAG_TH : TAG_TD;
    html_open(sheet->out, tag, alignments[node->number]);
    if (node->span.extra_rows > 0)
        html_attribute(sheet->out, ATTR_ROWSPAN, arena_printf(sheet->arena, "%d", node->span.extra_rows + 1));
    if (node->span.extra_columns > 0)
        html_attribute(sheet->out, ATTR_COLSPAN, arena_printf(sheet->arena, "%d", node->span.extra_columns + 1));
    put_phrase(sheet, node);
    html_close(sheet->out, tag);
}

static bool is_header_row(const DocNode *row) {
    for (const DocNode *cell = row->first; cell; cell = cell->next)
        if (cell->kind != DOC_HEADER_CELL || cell->span.extra_rows > 0)
            return false;
    return row->first != NULL;
}

/* A first row of headings is the table's head, which is printed again on each sheet of paper. */
static void put_rows(Sheet *sheet, const DocNode *table) {
    const DocNode *row = table->first;
    if (row && is_header_row(row)) {
        html_open(sheet->out, TAG_THEAD, NULL);
        put_prose(sheet, row);
        html_close(sheet->out, TAG_THEAD);
        row = row->next;
    }
    for (; row; row = row->next)
        put_prose(sheet, row);
}

static void put_link(Sheet *sheet, const DocNode *node) {
    const char *url = node->symbol ? node->symbol->url : node->url;
    if (node->symbol && node->text)
        url = arena_printf(sheet->arena, "%s.html#%s", node->symbol->page, node->text);
    if (url)
        html_open_link(sheet->out, url, NULL);
    put_children(sheet, node);
    if (url)
        html_close_link(sheet->out);
}

/* A page fetches nothing from elsewhere, so a picture that lives there is a link to it. */
static void put_image(Html *out, const DocNode *node) {
    const char *description = node->text ? node->text : "";
    if (!node->url || html_is_remote(node->url)) {
        html_link(out, node->url, *description || !node->url ? description : node->url);
        return;
    }
    html_open(out, TAG_IMG, NULL);
    html_address(out, node->url);
    html_attribute(out, ATTR_ALT, node->number == IMAGE_CAPTIONED ? "" : description);
    if (node->number == IMAGE_CAPTIONED)
        html_element(out, TAG_SPAN, "caption", description);
}

static void put_formula(Sheet *sheet, const DocNode *node) {
    sheet->has_math = true;
    if (node->kind == DOC_MATH) {
        html_element(sheet->out, TAG_CODE, "math", node->text);
        return;
    }
    open_scrolling(sheet->out, TAG_DIV, "math display");
    html_text(sheet->out, node->text);
    html_close(sheet->out, TAG_DIV);
}

static void put_embedded(Sheet *sheet, const Symbol *symbol) {
    if (!symbol || sheet->embedding)
        return;
    int level = sheet->level;
    BlockList blocks = layout_embed(sheet->site, symbol, level, sheet->arena);
    sheet->embedding = true;
    put_blocks(sheet, &blocks);
    sheet->embedding = false;
    sheet->level = level;
}

void put_prose(Sheet *sheet, const DocNode *node) {
    Html *out = sheet->out;
    if (!node)
        return;
    switch (node->kind) {
    case DOC_TEXT:
        html_text(out, node->text);
        break;
    case DOC_CODE:
        html_element(out, TAG_CODE, NULL, node->text);
        break;
    case DOC_BLOCKS:
    case DOC_RAW:
    case DOC_COPY:
        put_children(sheet, node);
        break;
    case DOC_HEADING:
        put_heading(sheet, node);
        break;
    case DOC_CODE_BLOCK:
        put_code_block(sheet, node);
        break;
    case DOC_MATH:
    case DOC_MATH_BLOCK:
        put_formula(sheet, node);
        break;
    case DOC_ASIDE:
        put_aside(sheet, node);
        break;
    case DOC_NUMBERED:
        html_open(out, TAG_OL, NULL);
        if (node->number != 1)
            html_attribute(out, ATTR_START, arena_printf(sheet->arena, "%d", node->number));
        put_children(sheet, node);
        html_close(out, TAG_OL);
        break;
    case DOC_ITEM:
        html_open(out, TAG_LI, NULL);
        put_phrase(sheet, node);
        html_close(out, TAG_LI);
        break;
    case DOC_TABLE:
        open_scrolling(out, TAG_DIV, "scroll");
        html_open(out, TAG_TABLE, NULL);
        put_rows(sheet, node);
        html_close(out, TAG_TABLE);
        html_close(out, TAG_DIV);
        break;
    case DOC_CELL:
    case DOC_HEADER_CELL:
        put_table_cell(sheet, node);
        break;
    case DOC_RULE:
    case DOC_BREAK:
        html_open(out, node->kind == DOC_RULE ? TAG_HR : TAG_BR, NULL);
        break;
    case DOC_EMBED:
        put_embedded(sheet, node->symbol);
        break;
    case DOC_LINK:
        put_link(sheet, node);
        break;
    case DOC_IMAGE:
        put_image(out, node);
        break;
    case DOC_ANCHOR:
        put_anchor(out, node->target);
        break;
    case DOC_DIAGRAM:
        put_diagram(sheet, node);
        break;
    case DOC_CITE:
        html_link(out, node->url, node->text);
        break;
    case DOC_GAP:
        put_gap(out, node);
        break;
    default:
        html_open(out, wrappers[node->kind], NULL);
        put_children(sheet, node);
        html_close(out, wrappers[node->kind]);
    }
}
