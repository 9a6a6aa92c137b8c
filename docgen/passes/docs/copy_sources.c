/* Finds what each @copydoc names, while hidden symbols are still there to be found. */

#include "comment/comment.h"
#include "passes/docs/lookup.h"
#include "passes/passes.h"

#include <string.h>

typedef struct {
    Model *model;
    Symbol *symbol;
} Copying;

static void find_source(DocNode *node, void *context) {
    const Copying *copying = context;
    if (node->kind != DOC_COPY)
        return;
    if (!*node->target) {
        node->symbol = copying->symbol->overrides;
        return;
    }
    node->symbol = lookup_symbol(copying->model, node->target, copying->symbol, copying->symbol);
    if (node->symbol && node->symbol->is_using && !node->symbol->doc && node->symbol->aliased)
        node->symbol = node->symbol->aliased;
    if (!node->symbol)
        node->symbol = lookup_label(copying->model, node->target);
    if (!node->symbol && strchr(node->target, '.'))
        node->symbol = lookup_file(copying->model, node->target);
    if (!node->symbol && lookup_symbol(copying->model, node->target, copying->symbol, NULL))
        node->symbol = copying->symbol;
}

/* The link to a private function goes when that is dropped, so the comment keeps it. */
static void remember_private_base(Model *model, Symbol *symbol) {
    Symbol *base = symbol->overrides;
    while (base && !base->doc && base->hidden)
        base = base->overrides;
    if (!base || !base->doc || !symbol->overrides->hidden || base->is_withheld || symbol->original)
        return;
    Doc *copy = comment_from_blocks(model->arena, doc_node_new(model->arena, DOC_BLOCKS, symbol->location));
    copy->closing = doc_node_new(model->arena, DOC_BLOCKS, symbol->location);
    copy->has_copies = true;
    DocNode *node = doc_append(copy->closing, doc_node_new(model->arena, DOC_COPY, symbol->location));
    node->number = COPY_MISSING;
    node->target = base->qualified_name;
    node->symbol = base;
    if (symbol->doc)
        comment_merge(model->arena, symbol->doc, copy);
    else
        symbol->doc = copy;
}

static void find_sources(Doc *doc, Copying *copying) {
    if (doc && doc->has_copies)
        doc_walk(doc, find_source, copying);
}

bool pass_copy_sources(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    for (size_t i = 0; i < model->symbols.count; i++) {
        Copying copying = {model, model->symbols.items[i]};
        if (copying.symbol->original)
            continue;
        find_sources(copying.symbol->doc, &copying);
        find_sources(copying.symbol->section_doc, &copying);
        if (!copying.symbol->hidden)
            remember_private_base(model, copying.symbol);
    }
    return true;
}
