/* Links the names in signatures to the symbols that they mean, and so finds bases and what aliases stand for.
 *
 * Names are looked up by C++'s rules of scope and not taken from the compiler, so that they link in inactive branches,
 * in templates, and where an include was missing.
 */

#include "lex/phrase.h"
#include "passes/passes.h"

#include <string.h>

/* A lookup visits no more scopes than this, however bases and using-directives loop or multiply. */
enum { MOST_SCOPES_VISITED = 300 };

typedef struct {
    Model *model;
    Symbol *symbol; /* whose signature is being read */
    Phrase phrase;
    GString *name, *qualified;
    int budget;
} Linker;

/* ---- Looking a name up ---- */

static int rank(const Linker *linker, const Symbol *candidate) {
    if (candidate == linker->symbol && !symbol_is_record(candidate))
        return 0;
    if (symbol_is_type(candidate) || candidate->kind == KIND_NAMESPACE || candidate->kind == KIND_CONCEPT)
        return 3;
    if (candidate->kind == KIND_VARIABLE || candidate->kind == KIND_ENUMERATOR)
        return 2;
    return candidate->kind == KIND_MACRO;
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

static bool is_among(const ParameterList *list, const char *name) {
    for (size_t i = 0; i < MIN(list->count, MOST_SCOPES_VISITED); i++)
        if (strcmp(list->items[i].name, name) == 0)
            return true;
    return false;
}

static Symbol *find_unqualified(Linker *linker) {
    for (const Symbol *scope = linker->symbol; scope; scope = scope->parent) {
        if (is_among(&scope->template_params, linker->name->str))
            return NULL;
        Symbol *found = scope == linker->symbol ? NULL : find_member(linker, scope);
        if (found)
            return found;
    }
    return find_member(linker, NULL);
}

/* `scope` is NULL for a name with no qualifier. A specialisation is found where its arguments are spelt alike. */
static Symbol *find(Linker *linker, const Symbol *scope, uint32_t at) {
    const Phrase *phrase = &linker->phrase;
    linker->budget = MOST_SCOPES_VISITED;
    phrase_write(phrase, at, at + 1, g_string_truncate(linker->name, 0));
    bool is_global = !scope && phrase_is(phrase, at - 1, "::") && !phrase_is_macro_like(phrase, at - 2);
    Symbol *found = scope || is_global ? find_member(linker, scope) : find_unqualified(linker);
    if (!found || !symbol_is_record(found) || !phrase_is(phrase, at + 1, "<"))
        return found;
    phrase_write_arguments(phrase, at + 1, phrase_skip(phrase, at + 1), linker->name);
    Symbol *specialisation = find_directly(linker, found->parent);
    return specialisation && specialisation != linker->symbol ? specialisation : found;
}

/* ---- Reading a signature ---- */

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
    if (link.is_use || (is_last && target->kind == KIND_NAMESPACE))
        note_meaning(linker, target, token->offset, link.as);
    link.is_use &= symbol->kind != KIND_MACRO;
    if (link.target != symbol && link.target->kind != KIND_NAMESPACE)
        LIST_PUSH(linker->model->arena, symbol->signature_links, link);
}

static void link_range(Linker *linker, uint32_t first, uint32_t end, Context context);

/* Links each part of `a::b<T>::c`, and returns the token after it. */
static uint32_t link_name(Linker *linker, uint32_t at, Context context) {
    const Phrase *phrase = &linker->phrase;
    Symbol *scope = NULL;
    for (bool is_known = true;;) {
        Symbol *target = is_known ? find(linker, scope, at) : NULL;
        uint32_t end = phrase_is(phrase, at + 1, "<") ? phrase_skip(phrase, at + 1) : at + 1;
        uint32_t next = end + 1 + phrase_is(phrase, end + 1, "template");
        bool is_last = !phrase_is(phrase, end, "::") || !phrase_is_name(phrase, next);
        if (target)
            add_link(linker, at, target, is_last, context);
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
    bool is_own_name = phrase->tokens[at].offset == symbol->name_span.start;
    bool ends_declarator = phrase_is_any(phrase, at + 1, ", ) = [") &&
                           !phrase_is_any(phrase, at - 1, "( , = < [ :: const struct enum union");
    phrase_write(phrase, at, at + 1, g_string_truncate(linker->name, 0));
    return is_own_name || phrase_is(phrase, at - 1, ".") ||
           (ends_declarator && is_among(&symbol->params, linker->name->str));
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
        bool is_name = phrase_is_name(phrase, at) && !is_declared_here(linker, at);
        at = is_name ? link_name(linker, at, (Context){context.depth, context.in_value || at < value_end}) : at + 1;
    }
}

static void import_namespace(Model *model, Symbol *directive) {
    Symbol *scope = directive->parent ? directive->parent : directive->location.file->symbol;
    if (directive->aliased && g_str_has_prefix(directive->signature, "using namespace "))
        LIST_PUSH(model->arena, scope->imports, directive->aliased);
}

static void link_signature(Linker *linker, Symbol *symbol) {
    if (!symbol->signature || symbol->kind == KIND_NAMESPACE || (symbol->kind == KIND_MACRO && symbol->is_callable))
        return;
    linker->symbol = symbol;
    phrase_lex(&linker->phrase, symbol->signature);
    /* `using a::b` and `using namespace a` declare the very name that they refer to. */
    bool refers =
        symbol->kind == KIND_ALIAS && phrase_is(&linker->phrase, 0, "using") && !phrase_is(&linker->phrase, 2, "=");
    Span name_span = symbol->name_span;
    symbol->name_span.start = refers ? 0 : name_span.start;
    link_range(linker, symbol->kind == KIND_MACRO ? 3 : 0, linker->phrase.count, (Context){0});
    symbol->name_span = name_span;
    if (symbol->kind == KIND_MACRO && linker->phrase.count != 4)
        symbol->aliased = NULL;
    if (refers)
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
