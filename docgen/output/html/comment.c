/* Draws the parts of a symbol's comment. */

#include "output/html/page.h"

#include <string.h>

enum { LONGEST_VALUE_IN_A_COLUMN = 32 };

void put_part_title(Html *out, const char *title) {
    html_element(out, TAG_P, "part", title);
}

static void put_entries(Sheet *sheet, const DocEntryList *entries) {
    Html *out = sheet->out;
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
    html_open(sheet->out, TAG_DIV, "callout caution");
    html_element(sheet->out, TAG_P, "title", "Deprecated");
    if (symbol->doc && symbol->doc->deprecated && symbol->doc->deprecated->first)
        put_prose(sheet, symbol->doc->deprecated);
    else
        html_element(sheet->out, TAG_P, NULL, *symbol->deprecated ? symbol->deprecated : NO_DEPRECATION_REASON);
    html_close(sheet->out, TAG_DIV);
}

static void put_part(Sheet *sheet, const Symbol *symbol, const CommentPart *part) {
    if (part->title)
        put_part_title(sheet->out, part->title);
    if (part->is_deprecation) {
        put_deprecation(sheet, symbol);
    } else if (!part->prose) {
        put_entries(sheet, &part->entries);
    } else if (part->title) {
        html_open(sheet->out, TAG_DIV, "tight");
        put_prose(sheet, part->prose);
        html_close(sheet->out, TAG_DIV);
    } else {
        put_prose(sheet, part->prose);
    }
}

static void put_doc(Sheet *sheet, const Symbol *symbol, int level) {
    int outer_gain = sheet->level_gain;
    sheet->level_gain = level + 1 - doc_highest_heading(symbol->doc);

    CommentPartList parts = layout_comment(symbol, sheet->arena);
    for (size_t i = 0; i < parts.count; i++)
        put_part(sheet, symbol, &parts.items[i]);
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
    BlockList history = layout_history(value, sheet->arena);
    put_blocks(sheet, &history);
    html_close(out, TAG_DD);
}

static void put_value_list(Sheet *sheet, const SymbolList *values, int level) {
    if (values->count == 0)
        return;
    size_t longest = 0;
    for (size_t i = 0; i < values->count; i++) {
        const Symbol *value = values->items[i];
        longest = MAX(longest, strlen(value->signature ? value->signature : value->name));
    }
    put_part_title(sheet->out, "Values");
    html_open(sheet->out, TAG_DL, longest > LONGEST_VALUE_IN_A_COLUMN ? "terms values long" : "terms values");
    for (size_t i = 0; i < values->count; i++)
        put_value(sheet, values->items[i], level);
    html_close(sheet->out, TAG_DL);
}

void put_values(Sheet *sheet, const Block *block) {
    html_open(sheet->out, TAG_DIV, "prose");
    put_value_list(sheet, &block->symbols, block->level);
    html_close(sheet->out, TAG_DIV);
}

void put_comment(Sheet *sheet, const Block *block) {
    int level = block->kind == BLOCK_DETAIL ? sheet->level : block->level;
    html_open(sheet->out, TAG_DIV, "prose");
    put_doc(sheet, block->symbol, level);
    if (!block->values_follow) {
        SymbolList values = layout_values(block->symbol, sheet->arena);
        put_value_list(sheet, &values, level);
    }
    BlockList related = layout_related(block->symbol, sheet->embedding, sheet->arena);
    put_blocks(sheet, &related);
    html_close(sheet->out, TAG_DIV);
}
