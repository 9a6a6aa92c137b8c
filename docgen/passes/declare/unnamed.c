/* Finds a place for the comment on an enum, struct or union that has no name, and so no symbol. */

#include "passes/declare/declarer.h"

/* An enum is listed after all, under the name of its first enumerator. Callers still name those without it. */
static Symbol *list_enum(Declarer *declarer, Placement *placement, const SymbolList *enumerators) {
    Model *model = declarer->model;
    const Symbol *first = enumerators->items[0];
    Symbol *scope = first->parent;
    const char *name = arena_printf(model->arena, "(unnamed enum of %s)", first->name);
    Symbol *symbol =
        model_add(model, KIND_ENUM, scope, name, arena_printf(model->arena, "%s%s", placement->prefix, name));
    symbol->signature = "enum";
    symbol->location = header_location(placement->header, placement->name);
    symbol->access = first->access;
    symbol->is_detail = first->is_detail;
    symbol->is_parsed = first->is_parsed;
    symbol->members = *enumerators;
    LIST_PUSH(model->arena, symbol->declarations, symbol->location);
    for (size_t i = 0; i < enumerators->count; i++)
        enumerators->items[i]->parent = symbol;
    unsigned kept = 0;
    for (size_t i = 0; scope && i < scope->members.count; i++)
        if (scope->members.items[i]->parent == scope)
            scope->members.items[kept++] = scope->members.items[i];
    if (scope)
        scope->members.count = kept;
    return placement->symbol = symbol;
}

void unnamed_give_comment(Declarer *declarer, RawComment *comment, Placement *unnamed, const SymbolList *members) {
    size_t bare = 0;
    for (size_t i = 0; i < members->count; i++)
        bare += members->items[i]->comments.count == 0;
    if (unnamed->record->kind == RECORD_ENUM && bare == 0 && members->count > 0 && !unnamed->symbol)
        list_enum(declarer, unnamed, members);

    if (unnamed->symbol) {
        comment_give(declarer, comment, unnamed->symbol);
    } else if (bare == 0 && members->count > 0) {
        comment->is_continuation = true;
        comment_give(declarer, comment, members->items[0]);
    } else {
        for (size_t i = 0; i < members->count; i++)
            if (members->items[i]->comments.count == 0)
                comment_give(declarer, comment, members->items[i]);
    }
}
