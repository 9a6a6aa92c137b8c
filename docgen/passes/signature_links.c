/* Links the names in signatures to the symbols that they mean, and so finds bases and what aliases stand for.
 *
 * Names are looked up by C++'s rules of scope and not taken from the compiler, so that they link in inactive branches,
 * in templates, and where an include was missing.
 */

#include "passes/docs/lookup.h"
#include "passes/passes.h"
#include "passes/signature_lookup.h"

#include <string.h>

static bool holds(Span span, unsigned offset) {
    return offset >= span.start && offset < span.start + span.length;
}

/* A private alias or a using-declaration has no page, but what it names may have. */
static Symbol *visible_target(Symbol *target) {
    for (int i = 0; target->hidden && target->aliased && i < MOST_SCOPES_VISITED; i++)
        target = target->aliased;
    return target;
}

typedef struct {
    int depth;     /* in template arguments */
    bool in_value; /* in a default, an initialiser or the like, where a type is not what is declared */
} Context;

static UseKind use_at(const Linker *linker, unsigned offset, Context context) {
    const Symbol *symbol = linker->symbol;
    if (context.depth > 0 || holds(symbol->template_span, offset))
        return USE_TEMPLATE_ARGUMENT;
    if (symbol->params.count > 0 && offset >= symbol->params.items[0].span.start) {
        Span last = symbol->params.items[symbol->params.count - 1].span;
        if (offset < last.start + last.length)
            return USE_PARAMETER;
    }
    if (symbol_is_record(symbol))
        return USE_BASE;
    if (symbol->is_callable)
        return USE_RESULT;
    return symbol->kind == KIND_FIELD ? USE_FIELD : symbol->kind == KIND_VARIABLE ? USE_VARIABLE : USE_ALIAS;
}

static void note_meaning(Linker *linker, Symbol *target, unsigned offset, UseKind as) {
    Symbol *symbol = linker->symbol;
    for (size_t i = 0; as == USE_BASE && i < symbol->bases.count; i++)
        if (holds(symbol->bases.items[i].span, offset) && symbol_is_record(symbol_unaliased(target)) &&
            symbol_unaliased(target) != symbol)
            symbol->bases.items[i].symbol = symbol_unaliased(target);
    if (as == USE_ALIAS && (symbol->kind == KIND_ALIAS || symbol->kind == KIND_MACRO) && !symbol->aliased)
        symbol->aliased = target;
}

static void add_link(Linker *linker, uint32_t at, Symbol *target, bool is_last, Context context) {
    const Token *token = &linker->phrase.tokens[at];
    Symbol *symbol = linker->symbol;
    SignatureLink link = {.span = {token->offset, token->length},
                          .target = visible_target(target),
                          .as = use_at(linker, token->offset, context)};
    bool is_type = symbol_is_type(target) || (target->kind == KIND_MACRO && target->aliased);
    link.is_use = is_last && is_type && !context.in_value && target != symbol;
    if (link.is_use || (is_last && symbol->is_using && context.depth == 0))
        note_meaning(linker, target, token->offset, link.as);
    link.is_use &= symbol->kind != KIND_MACRO && !symbol->is_using;
    if (link.target != symbol && link.target->kind != KIND_NAMESPACE)
        LIST_PUSH(linker->model->arena, symbol->signature_links, link);
}

/* Links the name that ends at `last` to another project's site, if an inventory has it. */
static void link_outside(Linker *linker, uint32_t first, uint32_t last) {
    Model *model = linker->model;
    if (g_hash_table_size(model->outside) == 0)
        return;
    phrase_write(&linker->phrase, first, last + 1, g_string_truncate(linker->name, 0));
    const char *name = linker->name->str;
    const char *url = lookup_outside(model, name, linker->symbol->parent);
    for (const Symbol *scope = linker->symbol; url && scope; scope = scope->parent)
        if (parameters_include(&scope->template_params, name))
            return;
    if (!url)
        return;
    Symbol *stand_in = ARENA_NEW(model->arena, Symbol);
    stand_in->name = stand_in->qualified_name = arena_strdup(model->arena, name);
    stand_in->url = url;
    const Token *token = &linker->phrase.tokens[last];
    LIST_PUSH(model->arena, linker->symbol->signature_links,
              (SignatureLink){.span = {token->offset, token->length}, .target = stand_in});
}

static void link_range(Linker *linker, uint32_t first, uint32_t end, Context context);

/* Links each part of `a::b<T>::c`, and returns the token after it. */
static uint32_t link_name(Linker *linker, uint32_t at, Context context) {
    const Phrase *phrase = &linker->phrase;
    uint32_t first = at;
    Symbol *scope = NULL;
    for (bool is_known = true;;) {
        Symbol *target = is_known ? linker_find(linker, scope, at) : NULL;
        uint32_t end = phrase_is(phrase, at + 1, "<") ? phrase_skip(phrase, at + 1) : at + 1;
        uint32_t next = end + 1 + phrase_is(phrase, end + 1, "template");
        bool is_last =
            !phrase_is(phrase, end, "::") || !(phrase_is_name(phrase, next) || phrase_is(phrase, next, "operator"));
        if (target)
            add_link(linker, at, target, is_last, context);
        else if (is_last)
            link_outside(linker, first, at);
        if (end > at + 2 && context.depth < MOST_SCOPES_VISITED)
            link_range(linker, at + 2, end - 1, (Context){context.depth + 1, context.in_value});
        if (is_last)
            return end;
        /* A macro may stand for the library's namespace. */
        bool is_macro = !scope && (target ? target->kind == KIND_MACRO
                                          : phrase_is_macro_like(phrase, at) && phrase_contains(phrase, at, "_"));
        scope = is_macro ? NULL : target;
        is_known = target || is_macro;
        at = next;
    }
}

static bool is_declared_here(const Linker *linker, uint32_t at) {
    const Phrase *phrase = &linker->phrase;
    const Symbol *symbol = linker->symbol;
    bool is_own_name = phrase->tokens[at].offset == symbol->name_span.start && !symbol->is_using;
    bool ends_declarator = phrase_is_any(phrase, at + 1, ", ) = [") &&
                           !phrase_is_any(phrase, at - 1, "( , = < [ :: const struct enum union");
    phrase_write(phrase, at, at + 1, g_string_truncate(linker->name, 0));
    return is_own_name || phrase_is(phrase, at - 1, ".") ||
           (ends_declarator && parameters_include(&symbol->params, linker->name->str));
}

static void link_range(Linker *linker, uint32_t first, uint32_t end, Context context) {
    const Phrase *phrase = &linker->phrase;
    bool names_type = linker->symbol->kind == KIND_ALIAS;
    uint32_t value_end = first;
    for (uint32_t at = first; at < end;) {
        if (at >= value_end &&
            (phrase_is_any(phrase, at, "[ { requires") || (phrase_is(phrase, at, "=") && !names_type)))
            value_end = phrase_is_any(phrase, at, "[ {") ? phrase_skip(phrase, at)
                                                         : phrase_find(phrase, at, end, ", ) > typename class");
        if (at >= value_end && phrase_is_any(phrase, at, "noexcept sizeof decltype") && phrase_is(phrase, at + 1, "("))
            value_end = phrase_skip(phrase, at + 1);
        if (phrase->tokens[at].offset == linker->symbol->name_span.start && phrase_is(phrase, at + 1, "<")) {
            link_range(linker, at + 2, phrase_skip(phrase, at + 1) - 1, (Context){.depth = 1});
            at = phrase_skip(phrase, at + 1);
            continue;
        }
        bool is_name = phrase_is_name(phrase, at) && !is_declared_here(linker, at);
        at = is_name ? link_name(linker, at, (Context){context.depth, context.in_value || at < value_end}) : at + 1;
    }
}

static void import_namespace(Model *model, Symbol *directive) {
    Symbol *scope = directive->parent ? directive->parent : directive->location.file->symbol;
    if (directive->aliased && directive->aliased->kind == KIND_NAMESPACE)
        LIST_PUSH(model->arena, scope->imports, directive->aliased);
}

static void link_signature(Linker *linker, Symbol *symbol) {
    if (!symbol->signature || symbol->kind == KIND_NAMESPACE || (symbol->kind == KIND_MACRO && symbol->is_callable))
        return;
    bool was_known = symbol->aliased;
    linker->symbol = symbol;
    phrase_lex(&linker->phrase, symbol->signature);

    link_range(linker, symbol->kind == KIND_MACRO ? 3 : 0, linker->phrase.count, (Context){0});

    if (symbol->kind == KIND_MACRO && linker->phrase.count != 4)
        symbol->aliased = NULL;
    if (symbol->is_using && !was_known)
        import_namespace(linker->model, symbol);
}

/* A variable whose type has a call operator is called as a function is. */
static void adopt_call_operator(Model *model, Symbol *variable) {
    const Symbol *type = variable;
    for (size_t i = 0; i < variable->signature_links.count; i++)
        if (variable->signature_links.items[i].is_use && variable->signature_links.items[i].as == USE_VARIABLE)
            type = symbol_unaliased(variable->signature_links.items[i].target);
    g_autofree char *name = g_strconcat(type->qualified_name, "::operator()", NULL);
    const SymbolList *operators = model_find(model, name);
    const Symbol *fullest = NULL;
    for (size_t i = 0; i < operators->count; i++)
        if (!fullest || operators->items[i]->params.count > fullest->params.count)
            fullest = operators->items[i];
    if (!fullest || strchr(variable->signature, '*'))
        return;
    variable->is_callable = true;
    variable->result_type = fullest->result_type;
    variable->spaces = fullest->spaces;
    for (size_t i = 0; i < fullest->params.count; i++) {
        Parameter parameter = fullest->params.items[i];
        parameter.span = (Span){0};
        LIST_PUSH(model->arena, variable->params, parameter);
    }
}

/* Types go first, and twice, since each name may be looked up through bases and aliases from any other header. */
bool pass_signature_links(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) qualified = g_string_new(NULL);
    Linker linker = {.model = model, .name = name, .qualified = qualified};
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < model->symbols.count; i++) {
            Symbol *symbol = model->symbols.items[i];
            if ((symbol_is_type(symbol) || symbol->kind == KIND_MACRO) != (round < 2))
                continue;
            symbol->signature_links.count = 0;
            link_signature(&linker, symbol);
            if (symbol->kind == KIND_VARIABLE && !symbol->is_callable)
                adopt_call_operator(model, symbol);
        }
    }
    phrase_clear(&linker.phrase);
    return true;
}
