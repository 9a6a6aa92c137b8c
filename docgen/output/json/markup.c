/* A node is a string if it is only text, and otherwise an object with its `kind`. api.schema.json lists the rest. */
#include "output/json/markup.h"

#include "model/symbol.h"
#include "output/json/writer.h"

/* A kind that has no name here stands for its children. */
static const char *const kind_names[] = {
    [DOC_PARAGRAPH] = "paragraph",
    [DOC_HEADING] = "heading",
    [DOC_CODE_BLOCK] = "code_block",
    [DOC_MATH_BLOCK] = "math_block",
    [DOC_DIAGRAM] = "diagram",
    [DOC_QUOTE] = "quote",
    [DOC_ASIDE] = "aside",
    [DOC_LIST] = "list",
    [DOC_NUMBERED] = "numbered_list",
    [DOC_ITEM] = "item",
    [DOC_TABLE] = "table",
    [DOC_ROW] = "row",
    [DOC_CELL] = "cell",
    [DOC_HEADER_CELL] = "header_cell",
    [DOC_RULE] = "rule",
    [DOC_EMBED] = "embed",
    [DOC_CODE] = "code",
    [DOC_MATH] = "math",
    [DOC_BREAK] = "break",
    [DOC_EMPHASIS] = "emphasis",
    [DOC_STRONG] = "strong",
    [DOC_STRIKE] = "strike",
    [DOC_SUBSCRIPT] = "subscript",
    [DOC_SUPERSCRIPT] = "superscript",
    [DOC_LINK] = "link",
    [DOC_IMAGE] = "image",
    [DOC_ANCHOR] = "anchor",
    [DOC_CITE] = "citation",
    [DOC_GAP] = "gap",
    [DOC_COPY] = NULL,
};

/* A link that leads nowhere is only its text. */
static const char *kind_name(const DocNode *node) {
    return node->kind == DOC_LINK && !node->symbol && !node->url ? NULL : kind_names[node->kind];
}

bool markup_matters(const DocNode *part) {
    if (part && part->kind != DOC_PARAGRAPH && kind_name(part))
        return true;
    for (const DocNode *child = part ? part->first : NULL; child; child = child->next)
        if (markup_matters(child))
            return true;
    return false;
}

static void put_cell(GString *out, const DocNode *cell) {
    static const char *const alignments[] = {[ALIGN_LEFT] = "left", [ALIGN_CENTER] = "center", [ALIGN_RIGHT] = "right"};
    json_put_text(out, "align", alignments[cell->number]);
    if (cell->span.extra_rows > 0)
        json_put_number(out, "rows", cell->span.extra_rows + 1);
    if (cell->span.extra_columns > 0)
        json_put_number(out, "columns", cell->span.extra_columns + 1);
}

static void put_attributes(GString *out, const DocNode *node) {
    switch (node->kind) {
    case DOC_HEADING:
        json_put_number(out, "level", node->number);
        json_put_text(out, "anchor", node->target);
        break;
    case DOC_ANCHOR:
        json_put_text(out, "anchor", node->target);
        break;
    case DOC_CODE_BLOCK:
        json_put_text(out, "language", node->code->language);
        json_put_text(out, "example", node->code->example ? node->code->example->id : NULL);
        break;
    case DOC_DIAGRAM:
        json_put_text(out, "language", node->diagram->language);
        json_put_text(out, "title", node->diagram->caption);
        break;
    case DOC_ASIDE:
        json_put_text(out, "command", node->aside->key);
        break;
    case DOC_NUMBERED:
        json_put_number(out, "start", node->number);
        break;
    case DOC_CELL:
    case DOC_HEADER_CELL:
        put_cell(out, node);
        break;
    default:
        break;
    }
    const char *meaning_of_text = node->kind == DOC_ASIDE ? "title" : "text";
    json_put_text(out, node->kind == DOC_LINK ? "anchor" : meaning_of_text, node->text);
    json_put_text(out, "id", node->symbol ? node->symbol->id : NULL);
    json_put_text(out, "url", node->symbol ? NULL : doc_url(node));
}

static void put_children(GString *out, const DocNode *parent) {
    for (const DocNode *node = parent ? parent->first : NULL; node; node = node->next) {
        if (node->kind == DOC_TEXT) {
            json_put_string(out, NULL, node->text);
        } else if (!kind_name(node)) {
            put_children(out, node);
        } else {
            json_put_open(out, NULL, '{');
            json_put_string(out, "kind", kind_name(node));
            put_attributes(out, node);
            markup_put(out, "children", node, NULL);
            json_put_close(out, '}');
        }
    }
}

void markup_put(GString *out, const char *key, const DocNode *part, const DocNode *more) {
    size_t list = json_begin_list(out, key);
    put_children(out, part);
    put_children(out, more);
    json_end_list(out, list);
}
