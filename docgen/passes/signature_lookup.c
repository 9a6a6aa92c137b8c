/* Finds the symbol that a name in a signature means, by C++'s rules of scope. */
#include "passes/signature_lookup.h"

#include <string.h>

static int rank(const Linker *linker, const Symbol *candidate) {
    if (candidate->kind == KIND_CONSTRUCTOR || (candidate == linker->symbol && !symbol_is_record(candidate)))
        return 0;
    if (candidate->is_using)
        return candidate->aliased && candidate->aliased->kind != KIND_NAMESPACE;
    if (symbol_is_type(candidate) || candidate->kind == KIND_NAMESPACE || candidate->kind == KIND_CONCEPT)
        return 3;
    if (candidate->kind == KIND_VARIABLE || candidate->kind == KIND_ENUMERATOR)
        return 2;
    return candidate->kind == KIND_MACRO || linker->symbol->is_using;
}

static Symbol *find_directly(Linker *linker, const Symbol *scope) {
    g_string_assign(linker->qualified, scope ? scope->qualified_name : "");
    g_string_append(g_string_append(linker->qualified, scope ? "::" : ""), linker->name->str);
    const SymbolList *named = model_find(linker->model, linker->qualified->str);
    Symbol *best = NULL;
    for (size_t i = 0; i < MIN(named->count, MOST_SCOPES_VISITED); i++)
        if (rank(linker, named->items[i]) > (best ? rank(linker, best) : 0))
            best = named->items[i];
    return best;
}

static Symbol *find_member(Linker *linker, const Symbol *scope) {
    if (linker->budget-- <= 0)
        return NULL;
    Symbol *found = find_directly(linker, scope);
    const SymbolList *imports = &(scope ? scope : linker->symbol->location.file->symbol)->imports;
    for (size_t i = 0; !found && i < imports->count; i++)
        found = find_member(linker, imports->items[i]);
    for (size_t i = 0; !found && scope && i < scope->bases.count; i++)
        found = scope->bases.items[i].symbol ? find_member(linker, scope->bases.items[i].symbol) : NULL;
    return found || !scope || !scope->aliased ? found : find_member(linker, scope->aliased);
}

bool parameters_include(const ParameterList *list, const char *name) {
    for (size_t i = 0; i < MIN(list->count, MOST_SCOPES_VISITED); i++)
        if (strcmp(list->items[i].name, name) == 0)
            return true;
    return false;
}

static Symbol *find_unqualified(Linker *linker) {
    if (parameters_include(&linker->symbol->template_params, linker->name->str))
        return NULL;
    for (const Symbol *scope = linker->symbol->parent; scope; scope = scope->parent) {
        if (parameters_include(&scope->template_params, linker->name->str))
            return NULL;
        Symbol *found = find_member(linker, scope);
        if (found)
            return found;
    }
    return find_member(linker, NULL);
}

Symbol *linker_find(Linker *linker, const Symbol *scope, uint32_t at) {
    const Phrase *phrase = &linker->phrase;
    linker->budget = MOST_SCOPES_VISITED;
    phrase_write_name(phrase, at, g_string_truncate(linker->name, 0));
    if (scope && linker->symbol->is_using && scope->kind != KIND_NAMESPACE &&
        strcmp(scope->name, linker->name->str) == 0)
        return (Symbol *)scope; /* `using Base::Base;` */
    bool is_global = !scope && phrase_is(phrase, at - 1, "::") && !phrase_is_macro_like(phrase, at - 2);
    Symbol *found = scope || is_global ? find_member(linker, scope) : find_unqualified(linker);

    if (!found || !symbol_is_record(found) || !phrase_is(phrase, at + 1, "<"))
        return found;
    phrase_write_arguments(phrase, at + 1, phrase_skip(phrase, at + 1), linker->name);
    Symbol *specialisation = find_directly(linker, found->parent);
    return specialisation && specialisation != linker->symbol ? specialisation : found;
}
