/* Lists what a using-declaration brings into a scope as that scope's own, since callers name it so. */
#include "passes/members.h"
#include "passes/passes.h"
#include "signature/signature.h"

#include <string.h>

enum { MOST_OVERLOADS_IMPORTED = 200 };

/* The base that `using Base::Base;` names; NULL for any other declaration. Where no lookup could follow the qualifier,
 * the class's only base is meant. */
static const Base *base_of_constructors(const Symbol *declaration) {
    const Symbol *class = declaration->parent;
    Symbol *named = declaration->aliased ? symbol_unaliased(declaration->aliased) : NULL;
    for (size_t i = 0; named && i < class->bases.count; i++)
        if (class->bases.items[i].symbol == named)
            return &class->bases.items[i];
    g_autofree char *repeated = g_strdup_printf("%s::%s", declaration->name, declaration->name);
    bool has_only_base = class->bases.count == 1 && class->bases.items[0].symbol;
    return has_only_base && g_str_has_suffix(declaration->signature, repeated) ? &class->bases.items[0] : NULL;
}

static bool is_declared_in(const Model *model, const Symbol *declaration, const Symbol *like) {
    const SymbolList *own = model_find(model, declaration->qualified_name);
    for (size_t i = 0; i < MIN(own->count, MOST_OVERLOADS_IMPORTED); i++)
        if (!own->items[i]->is_using && g_strcmp0(own->items[i]->overload_key, like->overload_key) == 0)
            return true;
    return false;
}

static void copy_namesakes(Model *model, const Symbol *declaration, const Symbol *target) {
    const SymbolList *namesakes = model_find(model, target->qualified_name);
    for (size_t i = 0, count = MIN(namesakes->count, MOST_OVERLOADS_IMPORTED); i < count; i++) {
        Symbol *namesake = namesakes->items[i];
        bool is_withheld =
            namesake->access == ACCESS_PRIVATE || (namesake->hidden && !(namesake->parent && namesake->parent->hidden));
        if (namesake->is_using || is_withheld || is_declared_in(model, declaration, namesake))
            continue;
        Symbol *copy = model_copy_member(model, namesake, declaration->parent);
        copy->hidden = false;
        copy->yields_address |= !declaration->aliased || g_str_has_prefix(copy->name, "operator");
        copy->access = declaration->access;
        copy->section = declaration->section;
        copy->section_doc = declaration->section_doc;
    }
}

/* A class's default, copy and move constructors are never inherited. */
static bool can_be_inherited(const Symbol *constructor) {
    const ParameterList *params = &constructor->params;
    Symbol *first = params->count == 1 ? params->items[0].type.symbol : NULL;
    bool copies = first && symbol_unaliased(first) == constructor->parent && params->items[0].type.is_reference &&
                  constructor->template_span.length == 0;
    bool is_withheld = constructor->access == ACCESS_PRIVATE || (constructor->hidden && !constructor->parent->hidden);
    return constructor->kind == KIND_CONSTRUCTOR && params->count > 0 && !copies && !is_withheld;
}

static bool has_constructor_like(const Symbol *class, const Symbol *like) {
    for (size_t i = 0; i < class->members.count; i++)
        if (class->members.items[i]->kind == KIND_CONSTRUCTOR &&
            g_strcmp0(class->members.items[i]->overload_key, like->overload_key) == 0)
            return true;
    return false;
}

/* `Loaf(int grams)` becomes `SeededLoaf(int grams)`, with the comment and the access that it has in the base. */
static Symbol *inherit_constructor(Model *model, Symbol *class, const Base *base, Symbol *constructor) {
    Symbol renamed = *constructor;
    renamed.name = arena_strndup(model->arena, class->name, strcspn(class->name, "<"));
    renamed.original = constructor->original ? constructor->original : constructor;
    renamed.hidden = false;
    renamed.yields_address = true;
    renamed.using_name = NULL;
    renamed.section = NULL;
    renamed.section_doc = NULL;
    signature_rename(model, &renamed, renamed.name);
    signature_substitute(model, &renamed, class, base);
    return model_copy_member(model, &renamed, class);
}

/* The first constructor takes the declaration's place. If there is none to list, the declaration is shown as it stands. */
static void inherit_constructors(Model *model, Symbol *declaration, const Base *base) {
    Symbol *class = declaration->parent;
    Symbol *first = NULL;
    size_t copied = 0;
    for (size_t i = 0, count = base->symbol->members.count; i < count && copied < MOST_OVERLOADS_IMPORTED; i++) {
        Symbol *member = base->symbol->members.items[i];
        if (!can_be_inherited(member) || has_constructor_like(class, member))
            continue;
        Symbol *copy = inherit_constructor(model, class, base, member);
        if (copied++ == 0)
            first = copy;
    }
    if (declaration->doc || declaration->access == ACCESS_PRIVATE)
        return;
    if (first) {
        first->using_name = declaration->name;
        first->yields_address = false;
        if (declaration->condition)
            first->condition = declaration->condition;
    } else {
        declaration->kind = KIND_CONSTRUCTOR;
        declaration->hidden = false;
    }
}

/* ---- From a base that only the template's arguments name ---- */

static Symbol *find_member_of(const Model *model, const Symbol *class, const char *name) {
    const SymbolList *named = members_named(model, class, name);
    for (size_t i = 0; i < named->count; i++)
        if (!named->items[i]->is_using)
            return named->items[i];
    return NULL;
}

/* Whether a class has a using-declaration of this name, so that its own members don't hide those of its bases. */
static bool passes_on(const Model *model, const Symbol *class, const char *name) {
    const SymbolList *named = members_named(model, class, name);
    for (size_t i = 0; i < named->count; i++)
        if (named->items[i]->is_using)
            return true;
    return false;
}

/* No lookup could follow the qualifier of `using Base::rows;`, so the class's ancestors are tried in turn. A member is
 * copied only if the list of what the class inherits wouldn't show it. One from outside the project is shown as it
 * stands. */
static void import_from_ancestors(Model *model, Symbol *declaration) {
    Symbol *class = declaration->parent;
    bool is_found = false;
    bool is_hidden_by_own = find_member_of(model, class, declaration->name);
    for (size_t i = 0; i < class->ancestors.count; i++) {
        Ancestor ancestor = class->ancestors.items[i];
        const Symbol *member = find_member_of(model, ancestor.symbol, declaration->name);
        if (member && (is_hidden_by_own || MAX(ancestor.access, member->access) > declaration->access))
            copy_namesakes(model, declaration, member);
        is_found |= member != NULL;
        if (member && !passes_on(model, ancestor.symbol, declaration->name))
            break;
    }
    if (!is_found && declaration->access == ACCESS_PUBLIC &&
        (class->ancestors.count == 0 || class->unknown_bases.count > 0)) {
        declaration->yields_address = declaration->hidden;
        declaration->hidden = false;
    }
}

/* `using enum Color;` */
static void import_enumerators(Model *model, const Symbol *declaration, const Symbol *type) {
    for (size_t i = 0; i < type->members.count && (type->specifiers & SPECIFIER_SCOPED); i++) {
        Symbol *copy = model_copy_member(model, type->members.items[i], declaration->parent);
        copy->access = declaration->access;
        copy->yields_address = true;
    }
}

static void import(Model *model, Symbol *declaration) {
    Symbol *target = declaration->aliased;
    for (int i = 0; target && target->is_using && i < LONGEST_ALIAS_CHAIN; i++)
        target = target->aliased;
    if (!declaration->aliased && declaration->parent->bases.count > 0)
        import_from_ancestors(model, declaration);
    if (!target || target->is_using || target->kind == KIND_NAMESPACE || target->kind == KIND_MACRO)
        return;
    if (g_str_has_prefix(declaration->signature, "using enum ")) {
        import_enumerators(model, declaration, symbol_unaliased(target));
    } else if (symbol_is_record(target) && !target->is_detail) {
        /* It has a page already, which the declaration links to. */
        declaration->original = target;
        declaration->doc = target->doc;
        declaration->hidden = target->hidden;
    } else {
        copy_namesakes(model, declaration, target);
    }
}

/* One that has a comment of its own is shown as it stands. At file scope, one is a convenience and no interface. */
bool pass_imports(Model *model, const Settings *settings, GError **error) {
    (void)error;
    for (size_t i = 0, count = model->symbols.count; i < count; i++) {
        Symbol *symbol = model->symbols.items[i];
        Symbol *scope = symbol->parent;
        if (!symbol->is_using || !scope || scope->hidden || scope->is_detail ||
            symbol_is_excluded(symbol, &settings->input.exclude_symbols))
            continue;
        /* Constructors keep the access that they have in the base, wherever the declaration stands. */
        const Base *base = base_of_constructors(symbol);
        if (base)
            inherit_constructors(model, symbol, base);
        else if (!symbol->doc && symbol->access != ACCESS_PRIVATE)
            import(model, symbol);
        if (scope->bases.count > 0 && !symbol->section && !symbol->original && symbol->kind != KIND_CONSTRUCTOR)
            symbol->section = "Brought in from a base";
    }
    return true;
}
