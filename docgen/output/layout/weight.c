/* Tells about how many bytes of HTML a block will take, without drawing it. The factors are fitted to Eigen's pages,
 * CUB's and those of cuda.h. */

#include "output/layout/compose.h"

#include <string.h>

enum {
    BYTES_PER_SIGNATURE_BYTE = 3,
    BYTES_PER_LABEL = 35,
    BYTES_PER_LINK = 45,
    BYTES_PER_NODE = 12,
    BYTES_PER_VALUE = 90,
    BYTES_PER_ROW = 135,
    BYTES_PER_USAGE = 250,
    BYTES_PER_DETAIL = 620,
};

static size_t length_of(const char *text) {
    return text ? strlen(text) : 0;
}

static void weigh_node(DocNode *node, void *total) {
    size_t weight = BYTES_PER_NODE + length_of(node->text);
    if (node->kind == DOC_CODE_BLOCK)
        weight *= BYTES_PER_SIGNATURE_BYTE;
    if (node->kind == DOC_LINK && node->symbol)
        weight += BYTES_PER_LINK;
    *(size_t *)total += weight;
}

static size_t prose_weight(const DocNode *node) {
    size_t weight = 0;
    doc_walk_node((DocNode *)node, weigh_node, &weight);
    return weight;
}

static size_t comment_weight(const Symbol *symbol) {
    size_t weight = 0;
    doc_walk(symbol->doc, weigh_node, &weight);
    return weight;
}

static size_t signature_weight(const Symbol *symbol) {
    const char *shown = symbol->signature ? symbol->signature : symbol->name;
    return strlen(shown) * BYTES_PER_SIGNATURE_BYTE + symbol->signature_links.count * BYTES_PER_LINK +
           (symbol->condition ? BYTES_PER_LABEL + strlen(symbol->condition) : 0);
}

static size_t summary_weight(const Symbol *symbol) {
    size_t name = layout_is_name_only(symbol) ? strlen(symbol->name) + strlen(symbol->url) : signature_weight(symbol);
    return BYTES_PER_ROW + name + prose_weight(brief_cell(symbol).doc);
}

static size_t value_weight(const Symbol *value) {
    return BYTES_PER_VALUE + signature_weight(value) + comment_weight(value);
}

static size_t detail_weight(const Block *block) {
    const Symbol *symbol = block->symbol;
    size_t weight = BYTES_PER_DETAIL + signature_weight(symbol) + comment_weight(symbol);
    for (size_t i = 0; symbol->kind == KIND_ENUM && !block->values_follow && i < symbol->members.count; i++)
        weight += value_weight(symbol->members.items[i]);
    return weight + block->usage.rows.count * BYTES_PER_USAGE;
}

size_t count_items(const Block *block) {
    if (block->kind == BLOCK_SUMMARY || block->kind == BLOCK_VALUES)
        return block->symbols.count;
    return block->kind == BLOCK_TABLE || block->kind == BLOCK_INDEX ? block->rows.count : 1;
}

Block slice_items(Block block, unsigned first, unsigned count) {
    if (block.kind == BLOCK_SUMMARY || block.kind == BLOCK_VALUES)
        block.symbols = (SymbolList){block.symbols.items + first, count, count};
    else if (block.kind == BLOCK_TABLE || block.kind == BLOCK_INDEX)
        block.rows = (RowList){block.rows.items + first, count, count};
    return block;
}

size_t item_weight(const Block *block, size_t index) {
    switch (block->kind) {
    case BLOCK_SUMMARY:
        return summary_weight(block->symbols.items[index]);
    case BLOCK_TABLE:
    case BLOCK_INDEX: {
        const Cell *cells = block->rows.items[index].cells;
        return BYTES_PER_ROW + length_of(cells[0].text) + length_of(cells[0].url) + prose_weight(cells[1].doc);
    }
    case BLOCK_DETAIL:
        return detail_weight(block);
    case BLOCK_VALUES:
        return value_weight(block->symbols.items[index]);
    case BLOCK_COMMENT:
        return comment_weight(block->symbol);
    default:
        return BYTES_PER_ROW * (block->links.count + 1) + prose_weight(block->doc);
    }
}
