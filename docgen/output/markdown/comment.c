/* Writes the parts of a symbol's comment as Markdown, in the order that model/doc.h gives them. */

#include "output/markdown/writer.h"

#include <string.h>

static void put_part(Sheet *sheet, const char *title, const DocNode *node) {
    if (!node || !node->first)
        return;
    md_title(sheet, title);
    md_prose(sheet, node);
}

/* The first paragraph goes on the line of the term. */
static void put_definition(Sheet *sheet, const DocNode *blocks) {
    for (const DocNode *block = blocks ? blocks->first : NULL; block; block = block->next) {
        if (block == blocks->first && block->kind == DOC_PARAGRAPH) {
            md_markup(sheet, ": ");
            sheet->at_block = true;
        }
        md_prose(sheet, block);
    }
}

static void put_entries(Sheet *sheet, const char *title, const DocEntryList *entries) {
    if (entries->count > 0)
        md_title(sheet, title);
    for (size_t i = 0; i < entries->count; i++) {
        const DocEntry *entry = &entries->items[i];
        md_block(sheet);
        size_t outer = md_enter(sheet, "-   ", "    ");
        md_cell(sheet, (Cell){CELL_CODE, .text = entry->name, .url = entry->symbol ? entry->symbol->url : NULL});
        if (entry->direction)
            md_text(sheet, arena_printf(sheet->arena, " (%s)", entry->direction));
        put_definition(sheet, entry->text);
        md_leave(sheet, outer);
    }
}

static void put_deprecation(Sheet *sheet, const Symbol *symbol) {
    if (!symbol->deprecated)
        return;
    md_block(sheet);
    size_t outer = md_enter(sheet, "> ", "> ");
    md_title(sheet, "Deprecated");
    if (symbol->doc && symbol->doc->deprecated && symbol->doc->deprecated->first) {
        md_prose(sheet, symbol->doc->deprecated);
    } else if (*symbol->deprecated) {
        md_block(sheet);
        md_text(sheet, symbol->deprecated);
    }
    md_leave(sheet, outer);
}

static void put_doc(Sheet *sheet, const Symbol *symbol, int level) {
    static const Doc none;
    const Doc *doc = symbol->doc ? symbol->doc : &none;
    int outer_gain = sheet->level_gain;
    sheet->level_gain = level + 1 - doc_highest_heading(doc);
    md_prose(sheet, doc->brief);
    put_deprecation(sheet, symbol);
    md_prose(sheet, doc->body);
    put_entries(sheet, "Template parameters", &doc->template_params);
    put_entries(sheet, "Parameters", &doc->params);
    put_part(sheet, "Returns", doc->returns);
    put_entries(sheet, "Return values", &doc->return_values);
    put_entries(sheet, "Throws", &doc->throws);
    md_prose(sheet, doc->closing);
    put_part(sheet, "See also", doc->see_also);
    sheet->level_gain = outer_gain;
}

static void put_values(Sheet *sheet, const Symbol *enumeration, int level) {
    if (enumeration->members.count > 0)
        md_title(sheet, "Values");
    for (size_t i = 0; i < enumeration->members.count; i++) {
        const Symbol *value = enumeration->members.items[i];
        if (value->kind != KIND_ENUMERATOR)
            continue;
        md_block(sheet);
        size_t outer = md_enter(sheet, "-   ", "    ");
        md_anchor(sheet, sheet->embedding ? value->id : value->anchor);
        const char *written = value->signature ? value->signature : value->name;
        md_code(sheet, value->value && !strchr(written, '=')
                           ? arena_printf(sheet->arena, "%s = %s", written, value->value)
                           : written);
        if (value->doc && value->doc->brief) {
            md_markup(sheet, ": ");
            sheet->at_block = true;
        }
        put_doc(sheet, value, level);
        md_leave(sheet, outer);
    }
}

static void put_related(Sheet *sheet, const char *title, Symbol *const *symbols, size_t count) {
    if (count == 0)
        return;
    md_block(sheet);
    md_text(sheet, title);
    for (size_t i = 0; i < count; i++) {
        md_text(sheet, i ? ", " : " ");
        md_link(sheet, symbols[i]->url, layout_title(symbols[i]));
    }
}

void md_comment(Sheet *sheet, const Symbol *symbol, int level) {
    put_doc(sheet, symbol, level);
    if (symbol->kind == KIND_ENUM)
        put_values(sheet, symbol, level);
    put_related(sheet, "Overrides", &symbol->overrides, symbol->overrides != NULL);
    if (symbol->kind != KIND_PAGE && !sheet->embedding)
        put_related(sheet, "In the manual:", symbol->mentioned_in.items, symbol->mentioned_in.count);
}
