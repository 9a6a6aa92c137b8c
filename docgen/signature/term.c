/* Evaluates the names in a signature to terms, and matches terms with specialisations. */
#include "signature/term.h"

#include "model/scope.h"
#include "signature/reader.h"

#include <string.h>

/* A trait that more specialisations than this may decide is as good as unknown. So is one that has more than can be
 * tried for each class. */
enum { MOST_ALTERNATIVES = 8, MOST_SPECIALISATIONS = 1000 };

/* The text that is being evaluated, and the class or alias template whose parameters it may name. */
typedef struct {
    Evaluator *evaluator;
    const Symbol *owner;
    Instance instance;
    const Phrase *phrase;
} Expression;

static Term *evaluate(const Expression *expression, uint32_t first, uint32_t end);

static Term *term_new(Evaluator *evaluator, Term term) {
    Term *made = ARENA_NEW(evaluator->arena, Term);
    *made = term;
    return made;
}

static Term *evaluate_text(Evaluator *evaluator, const Symbol *owner, Instance instance, const char *text, Span span) {
    if (evaluator->steps_left-- <= 0)
        return NULL;
    g_autofree char *copy = g_strndup(text + span.start, span.length);
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, copy);
    return evaluate(&(Expression){evaluator, owner, instance, &phrase}, 0, phrase.count);
}

Term *term_evaluate(Evaluator *evaluator, Instance instance, Span span) {
    return evaluate_text(evaluator, instance.class, instance, instance.class->signature, span);
}

/* ---- Choosing a specialisation ---- */

typedef enum { MATCH_NO, MATCH_MAYBE, MATCH_YES } Match;

static Term **values_for(Evaluator *evaluator, const Symbol *template) {
    return arena_alloc(evaluator->arena, (template->template_params.count + 1) * sizeof(Term *));
}

/* `Grid<T, 1>` as a term, in which T is a parameter. */
static const Term *pattern_of(Evaluator *evaluator, Symbol *specialisation) {
    gpointer pattern = NULL;
    if (g_hash_table_lookup_extended(evaluator->patterns, specialisation, NULL, &pattern))
        return pattern;
    g_hash_table_insert(evaluator->patterns, specialisation, NULL);
    Instance instance = {specialisation, values_for(evaluator, specialisation)};
    for (size_t i = 0; i < specialisation->template_params.count; i++)
        instance.values[i] = term_new(evaluator, (Term){.parameter = i + 1});
    /* It is worked out once for all, so it takes no steps from the class that happens to need it first. */
    enum { STEPS_FOR_A_PATTERN = 40 };
    int steps_left = evaluator->steps_left;
    evaluator->steps_left = MIN(steps_left, STEPS_FOR_A_PATTERN);
    pattern = term_evaluate(evaluator, instance, specialisation->name_span);
    evaluator->steps_left = steps_left;
    g_hash_table_insert(evaluator->patterns, specialisation, pattern);
    return pattern;
}

/* Binds the pattern's parameters in `values`. A pattern that is unknown, such as `const T` or `T *`, is no plain class. */
static Match match(const Term *pattern, Term *term, Term **values) {
    if (pattern && pattern->parameter) {
        bool is_repeated = values[pattern->parameter - 1];
        values[pattern->parameter - 1] = term;
        return is_repeated ? MATCH_MAYBE : MATCH_YES;
    }
    if (!term || term->otherwise || (!term->symbol && !term->literal))
        return MATCH_MAYBE;
    if (!pattern)
        return term->symbol && symbol_is_record(term->symbol) ? MATCH_NO : MATCH_MAYBE;
    if (pattern->literal && term->literal)
        return strcmp(pattern->literal, term->literal) == 0 ? MATCH_YES : MATCH_NO;
    if (pattern->symbol != term->symbol) {
        const Symbol *named = pattern->symbol ? pattern->symbol : term->symbol;
        bool is_number_and_name = (pattern->literal || term->literal) && named && named->kind == KIND_ENUMERATOR;
        return is_number_and_name ? MATCH_MAYBE : MATCH_NO;
    }
    Match result = MATCH_YES;
    for (size_t i = 0; i < MIN(pattern->arguments.count, term->arguments.count) && result != MATCH_NO; i++) {
        Match argument = match(pattern->arguments.items[i], term->arguments.items[i], values);
        result = MIN(result, argument);
    }
    return result;
}

/* A specialisation that surely fits rules out the primary template, which otherwise comes first. */
InstanceList term_definitions(Evaluator *evaluator, const Term *term) {
    InstanceList found = {0};
    Symbol *primary = term->symbol;
    if (!primary || !symbol_is_record(primary) || primary->specialisations.count > MOST_SPECIALISATIONS)
        return found;
    Instance general = {primary, values_for(evaluator, primary)};
    for (size_t i = 0; i < MIN(term->arguments.count, primary->template_params.count); i++)
        general.values[i] = term->arguments.items[i];
    if (!primary->is_opaque)
        LIST_PUSH(evaluator->arena, found, general);
    for (size_t i = 0; i < primary->specialisations.count; i++) {
        Symbol *special = primary->specialisations.items[i];
        const Term *pattern = special->is_opaque ? NULL : pattern_of(evaluator, special);
        g_autofree Term **trial = g_new0(Term *, special->template_params.count + 1);
        Match fit = pattern && pattern->symbol == primary ? match(pattern, (Term *)term, trial) : MATCH_NO;
        if (fit == MATCH_NO)
            continue;
        Instance instance = {special, values_for(evaluator, special)};
        memcpy((void *)instance.values, (const void *)trial, special->template_params.count * sizeof(Term *));
        if (fit == MATCH_YES)
            found.count = 0;
        LIST_PUSH(evaluator->arena, found, instance);
        if (fit == MATCH_YES)
            break;
    }
    return found;
}

/* ---- Names ---- */

static int rank(const Symbol *candidate, G_GNUC_UNUSED const void *context) {
    if (candidate->is_using)
        return candidate->aliased != NULL;
    return symbol_is_type(candidate) || candidate->kind == KIND_NAMESPACE || candidate->kind == KIND_ENUMERATOR ? 2 : 0;
}

/* The arguments that follow a template's name at `open`, and then its defaults. */
static Term **bind_arguments(const Expression *expression, Symbol *template, uint32_t open) {
    const Phrase *phrase = expression->phrase;
    Instance instance = {template, values_for(expression->evaluator, template)};
    uint32_t close = phrase_is(phrase, open, "<") ? phrase_skip(phrase, open) - 1 : open;
    uint32_t first = open + 1;
    for (size_t i = 0; i < template->template_params.count && close > open; i++) {
        const char *fallback = template->template_params.items[i].default_value;
        uint32_t end = phrase_find(phrase, first, close, ",");
        if (first < close)
            instance.values[i] = evaluate(expression, first, end);
        else if (fallback)
            instance.values[i] = evaluate_text(expression->evaluator, template, instance, fallback,
                                               (Span){0, (unsigned)strlen(fallback)});
        first = end + 1;
    }
    return instance.values;
}

static bool is_in_template(const Symbol *symbol) {
    for (; symbol; symbol = symbol->scope)
        if (symbol->template_span.length > 0)
            return true;
    return false;
}

/* What a symbol stands for, given the arguments at `open`. `around` is the class in which it was found. */
static Term *evaluate_symbol(const Expression *expression, Symbol *symbol, uint32_t open, Instance around) {
    Evaluator *evaluator = expression->evaluator;
    for (int i = 0; symbol && symbol->is_using && i < LONGEST_ALIAS_CHAIN; i++)
        symbol = symbol->aliased;
    if (!symbol || (symbol->kind == KIND_ENUMERATOR && is_in_template(symbol)))
        return NULL;
    if (symbol->kind == KIND_ALIAS) {
        Instance instance = symbol->scope == around.class ? around : (Instance){0};
        if (symbol->template_params.count > 0)
            instance = (Instance){symbol, bind_arguments(expression, symbol, open)};
        bool is_named_last = symbol->type.span.start < symbol->name_span.start; /* `typedef type name` */
        Span type = symbol->type.span;
        if (is_named_last)
            type.length = symbol->name_span.start - type.start;
        return evaluate_text(evaluator, symbol, instance, symbol->signature, type);
    }
    Term *term = term_new(evaluator, (Term){.symbol = symbol});
    term->arguments.items = bind_arguments(expression, symbol, open);
    term->arguments.count = term->arguments.capacity = symbol->template_params.count;
    return term;
}

static Term *evaluate_member(const Expression *expression, const Term *scope, const char *name, uint32_t open);

/* NULL if the class has no such member, and an empty term if its value is unknown. */
static Term *evaluate_in_class(const Expression *expression, Instance instance, const char *name, uint32_t open) {
    Evaluator *evaluator = expression->evaluator;
    ScopeQuery query = {evaluator->model, rank, NULL, NULL};
    Symbol *member = scope_find_member(&query, instance.class, name);
    if (member && member->scope == instance.class) {
        Term *value = evaluate_symbol(expression, member, open, instance);
        return value ? value : term_new(evaluator, (Term){0});
    }
    Term *inherited = NULL;
    for (size_t i = 0; i < instance.class->bases.count && !inherited; i++) {
        const Term *base = term_evaluate(evaluator, instance, instance.class->bases.items[i].type.span);
        inherited = evaluate_member(expression, base, name, open);
    }
    return inherited;
}

/* `scope::name`, for each class that the scope may be. */
static Term *evaluate_member(const Expression *expression, const Term *scope, const char *name, uint32_t open) {
    Evaluator *evaluator = expression->evaluator;
    ScopeQuery query = {evaluator->model, rank, NULL, NULL};
    if (scope && scope->symbol && !symbol_is_record(scope->symbol))
        return evaluate_symbol(expression, scope_find_member(&query, scope->symbol, name), open, (Instance){0});
    Term *results = NULL;
    Term **next = &results;
    for (; scope; scope = scope->otherwise) {
        InstanceList definitions = term_definitions(evaluator, scope);
        if (definitions.count == 0 || definitions.count > MOST_ALTERNATIVES)
            return NULL;
        for (size_t i = 0; i < definitions.count; i++) {
            const Term *result = evaluate_in_class(expression, definitions.items[i], name, open);
            for (; result && evaluator->steps_left-- > 0; result = result->otherwise, next = &(*next)->otherwise) {
                *next = term_new(evaluator, *result);
                (*next)->otherwise = NULL;
            }
        }
    }
    bool is_unknown = results && !results->otherwise && !results->symbol && !results->literal;
    return is_unknown || evaluator->steps_left <= 0 ? NULL : results;
}

static Term *evaluate_first_name(const Expression *expression, const char *name, uint32_t open) {
    const Instance *instance = &expression->instance;
    const Parameter *parameter = instance->class ? parameter_find(&instance->class->template_params, name) : NULL;
    if (parameter)
        return instance->values ? instance->values[parameter - instance->class->template_params.items] : NULL;
    const Symbol *owner = expression->owner;
    ScopeQuery query = {expression->evaluator->model, rank, NULL, owner->location.file};
    return evaluate_symbol(expression, scope_find_unqualified(&query, owner->scope, name), open, *instance);
}

/* Only a literal, and a name such as `a::b<T>::c`, have a value. */
static Term *evaluate(const Expression *expression, uint32_t first, uint32_t end) {
    const Phrase *phrase = expression->phrase;
    while (phrase_is_any(phrase, first, "typedef typename struct class ::"))
        first++;
    if (first + 1 == end && !phrase_is_name(phrase, first)) {
        Span span = span_of_tokens(phrase, first, end);
        const char *literal = arena_strndup(expression->evaluator->arena, phrase->text + span.start, span.length);
        return term_new(expression->evaluator, (Term){.literal = literal});
    }
    Term *term = NULL;
    for (uint32_t at = first; at < end && phrase_is_name(phrase, at) && expression->evaluator->steps_left-- > 0;) {
        g_autofree char *name = g_strndup(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length);
        term = at == first ? evaluate_first_name(expression, name, at + 1)
                           : evaluate_member(expression, term, name, at + 1);
        at = phrase_is(phrase, at + 1, "<") ? phrase_skip(phrase, at + 1) : at + 1;
        if (at == end)
            return term;
        if (!term || !phrase_is(phrase, at, "::"))
            break;
        at += 1 + phrase_is(phrase, at + 1, "template");
    }
    return NULL;
}
