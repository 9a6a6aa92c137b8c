/* Draws the parts of a symbol's comment, in the order that model/doc.h gives them. */

#include "output/html/page.h"

#include <string.h>

enum { LONGEST_VALUE_IN_A_COLUMN = 32 };

void put_part_title(Html *out, const char *title) {
    html_element(out, TAG_P, "part", title);
}

static void put_part(Sheet *sheet, const char *title, const DocNode *node) {
    if (!node || !node->first)
        return;
    put_part_title(sheet->out, title);
    html_open(sheet->out, TAG_DIV, "tight");
    put_prose(sheet, node);
    html_close(sheet->out, TAG_DIV);
}

static void put_entries(Sheet *sheet, const char *title, const DocEntryList *entries) {
    Html *out = sheet->out;
    if (entries->count == 0)
        return;
    put_part_title(out, title);
    html_open(out, TAG_DL, "terms");
    for (const DocEntry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        html_open(out, TAG_DT, NULL);
        put_cell(sheet, (Cell){CELL_CODE, .text = entry->name, .url = entry->symbol ? entry->symbol->url : NULL});
        if (entry->direction) {
            html_text(out, " ");
            put_cell(sheet, (Cell){CELL_LABEL, .text = entry->direction});
        }
        html_close(out, TAG_DT);
        html_open(out, TAG_DD, NULL);
        put_phrase(sheet, entry->text);
        html_close(out, TAG_DD);
    }
    html_close(out, TAG_DL);
}

static void put_deprecation(Sheet *sheet, const Symbol *symbol) {
    if (!symbol->deprecated)
        return;
    html_open(sheet->out, TAG_DIV, "callout caution");
    html_element(sheet->out, TAG_P, "title", "Deprecated");
    if (symbol->doc && symbol->doc->deprecated && symbol->doc->deprecated->first)
        put_prose(sheet, symbol->doc->deprecated);
    else if (*symbol->deprecated)
        html_element(sheet->out, TAG_P, NULL, symbol->deprecated);
    html_close(sheet->out, TAG_DIV);
}

static void put_related(Sheet *sheet, const char *title, Symbol *const *symbols, size_t count) {
    if (count == 0)
        return;
    html_open(sheet->out, TAG_P, "muted");
    html_text(sheet->out, title);
    for (size_t i = 0; i < count; i++) {
        html_text(sheet->out, i ? ", " : " ");
        html_link(sheet->out, symbols[i]->url, layout_title(symbols[i]));
    }
    html_close(sheet->out, TAG_P);
}

static void put_doc(Sheet *sheet, const Symbol *symbol, int level) {
    static const Doc no_comment;
    const Doc *doc = symbol->doc ? symbol->doc : &no_comment;
    int outer_gain = sheet->level_gain;
    sheet->level_gain = level + 1 - doc_highest_heading(doc);

    put_prose(sheet, doc->brief);
    put_deprecation(sheet, symbol);
    put_prose(sheet, doc->body);
    put_entries(sheet, "Template parameters", &doc->template_params);
    put_entries(sheet, "Parameters", &doc->params);
    put_part(sheet, "Returns", doc->returns);
    put_entries(sheet, "Return values", &doc->return_values);
    put_entries(sheet, "Throws", &doc->throws);
    put_prose(sheet, doc->closing);
    put_part(sheet, "See also", doc->see_also);
    sheet->level_gain = outer_gain;
}

static void put_value(Sheet *sheet, const Symbol *value, int level) {
    Html *out = sheet->out;
    html_open(out, TAG_DT, NULL);
    html_id(out, sheet->embedding ? value->id : value->anchor);
    PieceList signature = layout_signature(value, sheet->arena);
    put_code(out, NULL, &signature);
    if (value->value && value->signature && !strchr(value->signature, '='))
        html_element(out, TAG_CODE, "muted", arena_printf(sheet->arena, " = %s", value->value));
    if (g_strcmp0(value->condition, value->parent->condition) != 0)
        put_labels(sheet, value);
    html_close(out, TAG_DT);
    html_open(out, TAG_DD, NULL);
    put_doc(sheet, value, level);
    html_close(out, TAG_DD);
}

/* What a symbol with no page of its own holds: an enum's values, and the functions or fields that belong to it. */
static void put_members(Sheet *sheet, const Symbol *symbol, int level) {
    SymbolList values = {0}, others = {0};
    size_t longest = 0;
    for (size_t i = 0; i < symbol->members.count; i++) {
        Symbol *member = symbol->members.items[i];
        SymbolList *list = member->kind == KIND_ENUMERATOR && symbol->kind == KIND_ENUM ? &values : &others;
        LIST_PUSH(sheet->arena, *list, member);
        if (list == &values && member->signature)
            longest = MAX(longest, strlen(member->signature));
    }
    if (values.count > 0) {
        put_part_title(sheet->out, "Values");
        html_open(sheet->out, TAG_DL, longest > LONGEST_VALUE_IN_A_COLUMN ? "terms values long" : "terms values");
        for (size_t i = 0; i < values.count; i++)
            put_value(sheet, values.items[i], level);
        html_close(sheet->out, TAG_DL);
    }
    put_related(sheet, "Members:", others.items, others.count);
}

void put_comment(Sheet *sheet, const Symbol *symbol, int level) {
    html_open(sheet->out, TAG_DIV, "prose");
    put_doc(sheet, symbol, level);
    if (symbol->anchor)
        put_members(sheet, symbol, level);
    put_related(sheet, "Overrides", &symbol->overrides, symbol->overrides != NULL);
    if (symbol->kind != KIND_PAGE && !sheet->embedding)
        put_related(sheet, "In the manual:", symbol->mentioned_in.items, symbol->mentioned_in.count);
    html_close(sheet->out, TAG_DIV);
}
