/* Takes hidden symbols out of the model, so that no later pass or output has to step around them. */
#include "model/model.h"

static bool is_hidden(const Symbol *symbol) {
    for (; symbol; symbol = symbol->parent)
        if (symbol->hidden)
            return true;
    return false;
}

static Symbol *unless_hidden(Symbol *symbol) {
    return symbol && symbol->hidden ? NULL : symbol;
}

static void drop_from(SymbolList *list) {
    unsigned kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i]->hidden)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void drop_from_types(Symbol *symbol) {
    symbol->type.symbol = unless_hidden(symbol->type.symbol);
    symbol->result.symbol = unless_hidden(symbol->result.symbol);
    for (size_t i = 0; i < symbol->params.count; i++)
        symbol->params.items[i].type.symbol = unless_hidden(symbol->params.items[i].type.symbol);
    for (size_t i = 0; i < symbol->template_params.count; i++)
        symbol->template_params.items[i].type.symbol = unless_hidden(symbol->template_params.items[i].type.symbol);
    for (size_t i = 0; i < symbol->bases.count; i++) {
        Base *base = &symbol->bases.items[i];
        base->symbol = unless_hidden(base->symbol);
        base->type.symbol = unless_hidden(base->type.symbol);
    }
}

/* What a class has from a detail namespace has been copied into it. What it has from another base goes unlisted. */
static void drop_ancestors(Arena *arena, Symbol *class) {
    unsigned kept = 0;
    for (size_t i = 0; i < class->ancestors.count; i++) {
        Ancestor ancestor = class->ancestors.items[i];
        if (!ancestor.symbol->hidden)
            class->ancestors.items[kept++] = ancestor;
        else if (!ancestor.symbol->is_detail && ancestor.access != ACCESS_PRIVATE && ancestor.symbol->members.count > 0)
            LIST_PUSH(arena, class->unknown_bases, ancestor.symbol->qualified_name);
    }
    class->ancestors.count = kept;
}

static void drop_references(Arena *arena, Symbol *symbol) {
    drop_from(&symbol->members);
    drop_from(&symbol->derived);
    drop_from(&symbol->makers);
    drop_from(&symbol->specialisations);
    drop_from(&symbol->groups);
    drop_from(&symbol->mentioned_in);
    drop_from(&symbol->imports);
    symbol->overrides = unless_hidden(symbol->overrides);
    symbol->primary = unless_hidden(symbol->primary);
    drop_from_types(symbol);
    drop_ancestors(arena, symbol);

    unsigned kept = 0;
    for (size_t i = 0; i < symbol->uses.count; i++)
        if (!symbol->uses.items[i].by->hidden)
            symbol->uses.items[kept++] = symbol->uses.items[i];
    symbol->uses.count = kept;

    kept = 0;
    for (size_t i = 0; i < symbol->signature_links.count; i++)
        if (unless_hidden(symbol->signature_links.items[i].target))
            symbol->signature_links.items[kept++] = symbol->signature_links.items[i];
    symbol->signature_links.count = kept;
}

static void drop_named(void *name, void *list, void *unused) {
    (void)name, (void)unused;
    drop_from(list);
}

void model_drop_hidden(Model *model) {
    for (size_t i = 0; i < model->symbols.count; i++)
        model->symbols.items[i]->hidden = is_hidden(model->symbols.items[i]);
    drop_from(&model->symbols);
    drop_from(&model->pages);
    g_hash_table_foreach(model->by_name, drop_named, NULL);
    for (size_t i = 0; i < model->symbols.count; i++)
        drop_references(model->arena, model->symbols.items[i]);
}
