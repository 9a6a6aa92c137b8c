/* Writes the parts of a symbol's comment as Markdown. */

#include "output/markdown/writer.h"

#include <string.h>

/* The first paragraph goes on the line of the term. */
static void put_definition(MarkdownPage *sheet, const DocNode *blocks) {
    for (const DocNode *block = blocks ? blocks->first : NULL; block; block = block->next) {
        if (block == blocks->first && block->kind == DOC_PARAGRAPH) {
            md_markup(sheet, ": ");
            sheet->at_block = true;
        }
        md_prose(sheet, block);
    }
}

static void put_entries(MarkdownPage *sheet, const DocEntryList *entries) {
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

static void put_deprecation(MarkdownPage *sheet, const Symbol *symbol) {
    md_block(sheet);
    size_t outer = md_enter(sheet, "> ", "> ");
    md_title(sheet, "Deprecated");
    if (symbol->doc && symbol->doc->deprecated && symbol->doc->deprecated->first) {
        md_prose(sheet, symbol->doc->deprecated);
    } else {
        md_block(sheet);
        md_text(sheet, *symbol->deprecated ? symbol->deprecated : NO_DEPRECATION_REASON);
    }
    md_leave(sheet, outer);
}

static void put_doc(MarkdownPage *sheet, const Symbol *symbol, int level) {
    int outer_gain = sheet->level_gain;
    sheet->level_gain = level + 1 - doc_highest_heading(symbol->doc);
    CommentPartList parts = layout_comment(symbol, sheet->arena);
    for (size_t i = 0; i < parts.count; i++) {
        const CommentPart *part = &parts.items[i];
        if (part->title)
            md_title(sheet, part->title);
        if (part->is_deprecation)
            put_deprecation(sheet, symbol);
        md_prose(sheet, part->prose);
        put_entries(sheet, &part->entries);
    }
    sheet->level_gain = outer_gain;
}

static void put_value_list(MarkdownPage *sheet, const SymbolList *values, int level) {
    if (values->count > 0)
        md_title(sheet, "Values");
    for (size_t i = 0; i < values->count; i++) {
        const Symbol *value = values->items[i];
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
        BlockList history = layout_history(value, sheet->arena);
        md_blocks(sheet, &history);
        md_leave(sheet, outer);
    }
}

void md_values(MarkdownPage *sheet, const Block *block) {
    put_value_list(sheet, &block->symbols, block->level);
}

void md_comment(MarkdownPage *sheet, const Block *block) {
    int level = block->kind == BLOCK_DETAIL ? sheet->level : block->level;
    put_doc(sheet, block->symbol, level);
    if (!block->values_follow) {
        SymbolList values = layout_values(block->symbol, sheet->arena);
        put_value_list(sheet, &values, level);
    }
    BlockList related = layout_related(block->symbol, sheet->embedding, sheet->arena);
    md_blocks(sheet, &related);
}
