/* Writes the tree of a comment with the man macros. */

#include "output/layout/layout.h"
#include "output/man/roff.h"

static void put_children(Roff *roff, const DocNode *node) {
    for (const DocNode *child = node->first; child; child = child->next)
        roff_prose(roff, child);
}

static bool is_blank(const DocNode *node) {
    g_autofree char *text = doc_plain_text(node);
    return !*text && !(node->kind == DOC_DIAGRAM && *node->text);
}

/* A new paragraph would return to the margin, so all blocks but a first paragraph go into an indented region. */
void roff_indented(Roff *roff, const DocNode *blocks, const char *indent) {
    bool is_open = false;
    for (const DocNode *block = blocks->first; block; block = block->next) {
        if (is_blank(block))
            continue;
        if (!is_open && (roff->has_text || block->kind != DOC_PARAGRAPH)) {
            roff_macro(roff, indent);
            is_open = true;
        }
        roff_prose(roff, block);
    }
    if (is_open)
        roff_macro(roff, ".RE");
    roff->has_text = true;
}

static void put_list(Roff *roff, const DocNode *node) {
    int number = node->number;
    for (const DocNode *item = node->first; item; item = item->next) {
        if (is_blank(item))
            continue;
        g_autofree char *macro =
            node->kind == DOC_LIST ? g_strdup(".IP \\(bu 4") : g_strdup_printf(".IP %d. 4", number++);
        roff_opening(roff, macro, NULL);
        roff_indented(roff, item, ".RS 4");
    }
}

/* A terminal is too narrow for most tables, so each row is an entry under its first cell. */
static void put_row(Roff *roff, const DocNode *row) {
    g_autofree char *term = doc_plain_text(row->first);
    roff_term(roff, *term ? term : "-");
    for (const DocNode *cell = row->first ? row->first->next : NULL; cell; cell = cell->next) {
        if (!is_blank(cell)) {
            roff_macro(roff, ".RS");
            roff->has_text = false;
            put_children(roff, cell);
            roff_macro(roff, ".RE");
        }
    }
    roff->has_text = true;
}

static void put_code_block(Roff *roff, const DocNode *node) {
    const Example *example = node->kind == DOC_CODE_BLOCK ? node->code->example : NULL;
    g_autoptr(GString) text = g_string_new(example ? NULL : node->text);
    for (size_t i = 0; example && i < example->lines.count; i++)
        if (!example->lines.items[i].hidden)
            g_string_append_c(g_string_append(text, example->lines.items[i].text), '\n');
    if (is_blank(node) || text->len == 0)
        return;
    roff_macro(roff, ".RS 4");
    roff_listing(roff, text->str);
    if (example && example->label.text) {
        g_autofree char *label = g_strdup_printf("[%s]", layout_example_label(example).text);
        roff_paragraph(roff);
        roff_text(roff, label);
    }
    roff_macro(roff, ".RE");
}

static void put_diagram(Roff *roff, const DocNode *node) {
    put_code_block(roff, node);
    if (*node->diagram->caption) {
        roff_paragraph(roff);
        roff_text(roff, node->diagram->caption);
    }
}

static void put_in_font(Roff *roff, const DocNode *node, Font font) {
    Font outer = roff->font;
    roff->font = font;
    put_children(roff, node);
    roff->font = outer;
}

static void put_link(Roff *roff, const DocNode *node) {
    put_in_font(roff, node, node->symbol ? FONT_BOLD : roff->font);
    if (node->url && !(node->first && g_strcmp0(node->first->text, node->url) == 0)) {
        roff_text(roff, " <");
        roff_text(roff, node->url);
        roff_text(roff, ">");
    }
}

static void put_inline(Roff *roff, const DocNode *node) {
    if (node->kind == DOC_CODE) {
        roff_styled(roff, FONT_BOLD, node->text);
    } else if (node->kind == DOC_GAP) {
        roff_text(roff, "[missing: ");
        roff_text(roff, node->text);
        roff_text(roff, "]");
    } else if (node->kind == DOC_EMPHASIS || node->kind == DOC_STRONG) {
        put_in_font(roff, node, node->kind == DOC_STRONG ? FONT_BOLD : FONT_ITALIC);
    } else if (node->kind == DOC_BREAK) {
        roff_break(roff);
    } else if (node->kind == DOC_LINK) {
        put_link(roff, node);
    } else {
        if (node->kind == DOC_SUBSCRIPT || node->kind == DOC_SUPERSCRIPT)
            roff_text(roff, node->kind == DOC_SUBSCRIPT ? "_" : "^");
        roff_text(roff, node->text ? node->text : "");
        put_children(roff, node);
    }
}

void roff_prose(Roff *roff, const DocNode *node) {
    if (!node || node->kind == DOC_RAW)
        return;
    if (doc_is_inline(node->kind)) {
        put_inline(roff, node);
    } else if (node->kind == DOC_CODE_BLOCK || node->kind == DOC_MATH_BLOCK) {
        put_code_block(roff, node);
    } else if (node->kind == DOC_DIAGRAM) {
        put_diagram(roff, node);
    } else if (node->kind == DOC_LIST || node->kind == DOC_NUMBERED) {
        put_list(roff, node);
    } else if (node->kind == DOC_ROW) {
        put_row(roff, node);
    } else if (node->kind == DOC_ASIDE) {
        roff_term(roff, node->text);
        roff_indented(roff, node, ".RS");
    } else {
        roff_paragraph(roff);
        put_in_font(roff, node, node->kind == DOC_HEADING ? FONT_BOLD : FONT_ROMAN);
    }
}
