/* Finds what a method overrides where the compiler couldn't: in skipped code, and under a base that is a template. */
#include "passes/members.h"
#include "passes/passes.h"
#include "signature/meaning.h"

#include <string.h>

enum { MOST_OVERLOADS_COMPARED = 200 };

/* A type that names a template parameter may be any other. */
static bool may_be_same_type(Arena *scratch, const Symbol *a, const Type *of_a, const Symbol *b, const Type *of_b) {
    if (of_a->canonical && of_b->canonical)
        return strcmp(of_a->canonical, of_b->canonical) == 0;
    const char *first = type_meaning(scratch, a, of_a);
    const char *second = type_meaning(scratch, b, of_b);
    return strcmp(first, second) == 0 || strchr(first, '$') || strchr(second, '$');
}

/* `override` promises that some namesake fits, however the types are spelt. */
static bool may_override(Arena *scratch, const Symbol *method, const Symbol *other) {
    unsigned of_object = QUALIFIER_CONST | QUALIFIER_VOLATILE | QUALIFIER_LVALUE | QUALIFIER_RVALUE;
    if (!(other->specifiers & SPECIFIER_VIRTUAL) || other->original || other->params.count != method->params.count ||
        ((other->qualifiers ^ method->qualifiers) & of_object))
        return false;
    bool are_alike = true;
    for (size_t i = 0; i < method->params.count && are_alike; i++)
        are_alike =
            may_be_same_type(scratch, method, &method->params.items[i].type, other, &other->params.items[i].type);
    return are_alike || (method->qualifiers & QUALIFIER_OVERRIDE);
}

/* The virtual function of `class` that is spelt as the method is, or else the only one that may fit. */
static Symbol *find_overridden(const Model *model, Arena *scratch, const Symbol *class, const Symbol *method) {
    const SymbolList *namesakes = members_named(model, class, method->name);
    Symbol *fitting = NULL;
    size_t fitting_count = 0;
    for (size_t i = 0; i < MIN(namesakes->count, MOST_OVERLOADS_COMPARED); i++) {
        Symbol *other = namesakes->items[i];
        if (!may_override(scratch, method, other))
            continue;
        if (g_strcmp0(other->overload_key, method->overload_key) == 0)
            return other;
        fitting = other;
        fitting_count++;
    }
    return fitting_count == 1 ? fitting : NULL;
}

static bool has_template_ancestor(const Symbol *class) {
    for (size_t i = 0; i < class->ancestors.count; i++)
        if (class->ancestors.items[i].symbol->template_span.length > 0)
            return true;
    return false;
}

static void note_override(const Model *model, Arena *scratch, const Symbol *class, Symbol *method) {
    bool is_virtual = method->specifiers & SPECIFIER_VIRTUAL;
    bool compiler_said_no = method->is_parsed && !is_virtual && !has_template_ancestor(class);
    for (size_t i = 0; i < class->ancestors.count && !method->overrides && !compiler_said_no; i++)
        method->overrides = find_overridden(model, scratch, class->ancestors.items[i].symbol, method);
    if (!method->overrides)
        return;
    method->specifiers |= SPECIFIER_VIRTUAL;
    /* A specialisation seldom repeats the comments of its template. */
    const Symbol *primary = method->overrides->scope ? method->overrides->scope->primary : NULL;
    Symbol *general = primary && !method->overrides->doc ? find_overridden(model, scratch, primary, method) : NULL;
    if (general && general->doc)
        method->overrides = general;
}

bool pass_overrides(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *method = model->symbols.items[i];
        if (method->kind == KIND_METHOD && method->scope && !method->original && method->template_span.length == 0)
            note_override(model, scratch, method->scope, method);
    }
    return true;
}
