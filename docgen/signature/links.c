/* Links the names in signatures to the symbols that they mean.
 *
 * Where the compiler resolved a name, Symbol.references has its answer. The rest are looked up by C++'s rules of scope:
 * those in inactive branches, those that depend on a template's arguments, and those of an api.json.
 */
#include "model/scope.h"
#include "signature/reader.h"

#include <string.h>

enum { DEEPEST_ARGUMENTS = 100 };

/* A name in the signature that stands for a symbol. */
typedef struct {
    SignatureLink link;
    bool is_last;     /* no `::` follows it */
    bool is_argument; /* of a template */
    bool is_operand;  /* of decltype or sizeof, or an array's bound, where a type is not what is declared */
} Mention;

typedef struct {
    Model *model;
    Symbol *symbol; /* whose signature is being read */
    Phrase phrase;
    GString *name;
    GArray *mentions;
    size_t next_reference, next_param;
} SignatureLinker;

/* ---- What a name means ---- */

static int rank(const Symbol *candidate, const void *context) {
    const Symbol *user = context;
    if (candidate->kind == KIND_CONSTRUCTOR || (candidate == user && !symbol_is_record(candidate)))
        return 0;
    if (candidate->is_using)
        return candidate->aliased && candidate->aliased->kind != KIND_NAMESPACE;
    if (symbol_is_type(candidate) || candidate->kind == KIND_NAMESPACE || candidate->kind == KIND_CONCEPT)
        return 3;
    if (candidate->kind == KIND_VARIABLE || candidate->kind == KIND_ENUMERATOR)
        return 2;
    return candidate->kind == KIND_MACRO || user->is_using;
}

/* Names are asked about from left to right. */
static const Reference *reference_at(SignatureLinker *linker, unsigned offset) {
    const Symbol *symbol = linker->symbol;
    for (; linker->next_reference < symbol->references.count; linker->next_reference++) {
        const Reference *reference = &symbol->references.items[linker->next_reference];
        if (reference->offset >= offset)
            return reference->offset == offset ? reference : NULL;
    }
    return NULL;
}

static Symbol *look_up(SignatureLinker *linker, const ScopeQuery *query, const Symbol *scope, uint32_t at) {
    const Phrase *phrase = &linker->phrase;
    const Symbol *symbol = linker->symbol;
    const char *name = linker->name->str;
    bool names_constructors =
        scope && symbol->is_using && scope->kind != KIND_NAMESPACE && g_str_equal(scope->name, name);
    if (names_constructors)
        return (Symbol *)scope;
    bool is_global = !scope && phrase_is(phrase, at - 1, "::") && !phrase_is_macro_like(phrase, at - 2);
    if (!scope && !is_global && parameter_find(&symbol->template_params, name))
        return NULL;
    Symbol *found =
        scope || is_global ? scope_find_member(query, scope, name) : scope_find_unqualified(query, symbol->scope, name);
    return found;
}

/* `scope` is what the qualifier names, if there is one, and `is_known` whether that was found. */
static Symbol *meaning_at(SignatureLinker *linker, const Symbol *scope, bool is_known, uint32_t at) {
    const Phrase *phrase = &linker->phrase;
    ScopeQuery query = {linker->model, rank, linker->symbol, linker->symbol->location.file};
    phrase_write_name(phrase, at, g_string_truncate(linker->name, 0));
    const Reference *reference = reference_at(linker, phrase->tokens[at].offset);
    Symbol *found = reference ? reference->target : NULL;
    if (!found && is_known)
        found = look_up(linker, &query, scope, at);
    /* What is outside the project may be a typedef or forward declaration of the project's type. It may have a twin
     * that is there to be documented. It isn't a bare substitute for another platform, such as a `size_t`. */
    if (reference && !reference->target && found && !found->is_parsed && found->comments.count == 0)
        return NULL;
    if (!found || !symbol_is_record(found) || !phrase_is(phrase, at + 1, "<"))
        return found;
    /* A specialisation is found where its arguments are spelt alike. */
    phrase_write_arguments(phrase, at + 1, phrase_skip(phrase, at + 1), linker->name);
    Symbol *specialisation = scope_find_member(&query, found->scope, linker->name->str);
    bool is_another = specialisation && specialisation != linker->symbol && symbol_is_record(specialisation);
    return is_another && strchr(specialisation->name, '<') ? specialisation : found;
}

/* A stand-in for the name in [first, last], if another project's inventory has it. */
static Symbol *find_outside(SignatureLinker *linker, uint32_t first, uint32_t last) {
    Model *model = linker->model;
    if (g_hash_table_size(model->outside) == 0)
        return NULL;
    g_string_truncate(linker->name, 0);
    for (uint32_t i = first; i <= last; i = phrase_skip(&linker->phrase, i))
        if (!phrase_is_any(&linker->phrase, i, "< template"))
            phrase_write(&linker->phrase, i, i + 1, linker->name);
    const char *url = scope_find_outside(model, linker->symbol->scope, linker->name->str);
    for (const Symbol *scope = linker->symbol; url && scope; scope = scope->scope)
        if (parameter_find(&scope->template_params, linker->name->str))
            return NULL;
    if (!url)
        return NULL;
    Symbol *stand_in = ARENA_NEW(model->arena, Symbol);
    stand_in->name = stand_in->qualified_name = arena_strdup(model->arena, linker->name->str);
    stand_in->url = url;
    return stand_in;
}

/* ---- Finding the names ---- */

static void note_names(SignatureLinker *linker, uint32_t first, uint32_t end, int depth, bool is_operand);

/* Notes each part of `a::b<T>::c`, and returns the token after it. */
static uint32_t note_name(SignatureLinker *linker, uint32_t first, int depth, bool is_operand) {
    const Phrase *phrase = &linker->phrase;
    Symbol *scope = NULL;
    bool is_known = true;
    for (uint32_t at = first;;) {
        uint32_t end = phrase_is(phrase, at + 1, "<") ? phrase_skip(phrase, at + 1) : at + 1;
        uint32_t next = end + 1 + phrase_is(phrase, end + 1, "template");
        bool goes_on =
            phrase_is(phrase, end, "::") && (phrase_is_name(phrase, next) || phrase_is(phrase, next, "operator"));
        Symbol *target = meaning_at(linker, scope, is_known, at);
        if (!target && !goes_on)
            target = find_outside(linker, first, at);
        Mention mention = {{span_of_tokens(phrase, at, at + 1), target, false, 0}, !goes_on, depth > 0, is_operand};
        if (target)
            g_array_append_val(linker->mentions, mention);
        if (end > at + 2 && depth < DEEPEST_ARGUMENTS)
            note_names(linker, at + 2, end - 1, depth + 1, is_operand);
        if (!goes_on)
            return end;
        /* A macro may stand for the library's namespace, as in `GEO_NS::Grid`. */
        bool looks_like_macro = phrase_is_macro_like(phrase, at) && phrase_contains(phrase, at, "_");
        bool is_macro = !scope && (target ? target->kind == KIND_MACRO : looks_like_macro);
        scope = is_macro ? NULL : target;
        is_known = target || is_macro;
        at = next;
    }
}

static bool is_declared_here(SignatureLinker *linker, uint32_t at) {
    const Symbol *symbol = linker->symbol;
    unsigned offset = linker->phrase.tokens[at].offset;
    const ParameterList *params = &symbol->params;
    while (linker->next_param < params->count && span_end(params->items[linker->next_param].span) <= offset)
        linker->next_param++;
    if (linker->next_param < params->count && span_holds(params->items[linker->next_param].name_span, offset))
        return true;
    bool follows_tilde = symbol->kind == KIND_DESTRUCTOR && span_holds(symbol->name_span, offset);
    return follows_tilde || (offset == symbol->name_span.start && !symbol->is_using);
}

static void note_names(SignatureLinker *linker, uint32_t first, uint32_t end, int depth, bool is_operand) {
    const Phrase *phrase = &linker->phrase;
    uint32_t operand_end = is_operand ? end : first;
    for (uint32_t at = first; at < end;) {
        bool opens_operand = phrase_is_any(phrase, at, "[ {") ||
                             (phrase_is(phrase, at, "(") && phrase_is_any(phrase, at - 1, "noexcept sizeof decltype"));
        if (at >= operand_end && opens_operand)
            operand_end = phrase_skip(phrase, at);
        if (!phrase_is_name(phrase, at) || phrase_is(phrase, at - 1, ".") || is_declared_here(linker, at))
            at++;
        else
            at = note_name(linker, at, depth, at < operand_end);
    }
}

/* ---- What the names are there for ---- */

static guint first_mention_from(const SignatureLinker *linker, unsigned offset) {
    guint low = 0;
    for (guint high = linker->mentions->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(linker->mentions, Mention, middle).link.span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Marks the types that are named within a span as used. Returns the first that is no template's argument. */
static Symbol *note_uses(const SignatureLinker *linker, Span span, UseKind as) {
    Symbol *named = NULL;
    for (guint i = first_mention_from(linker, span.start); i < linker->mentions->len; i++) {
        Mention *mention = &g_array_index(linker->mentions, Mention, i);
        Symbol *target = mention->link.target;
        if (!span_holds(span, mention->link.span.start))
            break;
        bool is_type = symbol_is_type(target) || (target->kind == KIND_MACRO && target->aliased);
        if (!is_type || !mention->is_last || mention->is_operand || target == linker->symbol)
            continue;
        mention->link.is_use = true;
        mention->link.as = mention->is_argument ? USE_TEMPLATE_ARGUMENT : as;
        if (!named && !mention->is_argument)
            named = target;
    }
    return named;
}

static void resolve_type(const SignatureLinker *linker, Type *type, UseKind as) {
    Symbol *named = note_uses(linker, type->span, as);
    type->symbol = type->is_function ? NULL : named;
}

static UseKind use_by_declared_type(const Symbol *symbol) {
    if (symbol->kind == KIND_FIELD)
        return USE_FIELD;
    return symbol->kind == KIND_VARIABLE ? USE_VARIABLE : USE_ALIAS;
}

static void resolve_types(const SignatureLinker *linker) {
    Symbol *symbol = linker->symbol;
    note_uses(linker, symbol->template_span, USE_TEMPLATE_ARGUMENT);
    note_uses(linker, symbol->name_span, USE_TEMPLATE_ARGUMENT);
    resolve_type(linker, &symbol->type, use_by_declared_type(symbol));
    resolve_type(linker, &symbol->result, USE_RESULT);
    for (size_t i = 0; i < symbol->template_params.count; i++)
        resolve_type(linker, &symbol->template_params.items[i].type, USE_TEMPLATE_ARGUMENT);
    for (size_t i = 0; i < symbol->params.count; i++)
        resolve_type(linker, &symbol->params.items[i].type, USE_PARAMETER);
    for (size_t i = 0; i < symbol->bases.count; i++) {
        Base *base = &symbol->bases.items[i];
        resolve_type(linker, &base->type, USE_BASE);
        Symbol *class = base->type.symbol ? symbol_unaliased(base->type.symbol) : NULL;
        if (!base->symbol && class && symbol_is_record(class) && class != symbol)
            base->symbol = class;
    }
    if (symbol->kind == KIND_ALIAS && !symbol->is_callable && !symbol->aliased)
        symbol->aliased = symbol->type.symbol;
}

static bool is_namespace_alias(const Symbol *symbol) {
    return symbol->kind == KIND_ALIAS && g_str_has_prefix(symbol->signature, "namespace ");
}

/* `using a::b;` and `namespace n = a::b;` stand for b, and `using namespace a;` also imports it. */
static void resolve_using(const SignatureLinker *linker) {
    Symbol *symbol = linker->symbol;
    for (guint i = 0; i < linker->mentions->len && !symbol->aliased; i++) {
        const Mention *mention = &g_array_index(linker->mentions, Mention, i);
        if (!mention->is_last || mention->is_argument || mention->link.target->url)
            continue;
        symbol->aliased = mention->link.target;
        Symbol *scope = symbol->scope;
        if (!scope && symbol->location.file)
            scope = symbol->location.file->symbol;
        if (scope && symbol->is_using && symbol->aliased->kind == KIND_NAMESPACE)
            LIST_PUSH(linker->model->arena, scope->imports, symbol->aliased);
    }
}

/* `#define Handle Handle_v2` stands for a type, if its value is that one name. */
static void resolve_macro(const SignatureLinker *linker) {
    Symbol *macro = linker->symbol;
    const Mention *only = linker->mentions->len == 1 ? &g_array_index(linker->mentions, Mention, 0) : NULL;
    if (!only || only->link.span.length != macro->initializer.span.length)
        return;
    Symbol *target = only->link.target;
    if (symbol_is_type(target) || (target->kind == KIND_MACRO && target->aliased))
        macro->aliased = target;
}

/* A private alias or a using-declaration has no page, but what it names may have. */
static Symbol *visible_target(Symbol *target) {
    for (int i = 0; target->hidden && target->aliased && i < LONGEST_ALIAS_CHAIN; i++)
        target = target->aliased;
    return target;
}

static void link_signature(SignatureLinker *linker, Symbol *symbol) {
    linker->symbol = symbol;
    linker->next_reference = linker->next_param = 0;
    g_array_set_size(linker->mentions, 0);
    phrase_lex(&linker->phrase, symbol->signature);
    uint32_t first = symbol->kind == KIND_MACRO ? phrase_token_at(&linker->phrase, span_end(symbol->name_span)) : 0;
    note_names(linker, first, linker->phrase.count, 0, false);
    if (symbol->kind == KIND_MACRO)
        resolve_macro(linker);
    else if (symbol->is_using || is_namespace_alias(symbol))
        resolve_using(linker);
    else
        resolve_types(linker);

    symbol->signature_links.count = 0;
    for (guint i = 0; i < linker->mentions->len; i++) {
        SignatureLink link = g_array_index(linker->mentions, Mention, i).link;
        link.target = visible_target(link.target);
        bool is_outside = link.target->url != NULL;
        if (is_outside || (link.target != symbol && link.target->kind != KIND_NAMESPACE))
            LIST_PUSH(linker->model->arena, symbol->signature_links, link);
    }
}

static bool has_names(const Symbol *symbol) {
    return symbol->signature && symbol->kind != KIND_NAMESPACE && !(symbol->kind == KIND_MACRO && symbol->is_callable);
}

/* Types go first, and twice, since a name may be found through bases and aliases that any other header declares. */
void signatures_link(Model *model) {
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    SignatureLinker linker = {model, .name = name, .mentions = mentions};
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (has_names(symbol))
            g_ptr_array_add(symbol_is_type(symbol) || symbol->kind == KIND_MACRO ? types : others, symbol);
    }
    GPtrArray *rounds[] = {types, types, others};
    for (size_t round = 0; round < G_N_ELEMENTS(rounds); round++)
        for (guint i = 0; i < rounds[round]->len; i++)
            link_signature(&linker, g_ptr_array_index(rounds[round], i));
    phrase_clear(&linker.phrase);
}
