/* Changes the text of a signature that has been taken apart, and moves its parts along. */
#include "signature/reader.h"

#include <string.h>

/* The bytes of `replaced` give way to `length` others. */
typedef struct {
    Arena *arena;
    Span replaced;
    unsigned length;
} Edit;

/* A symbol may share its lists with the one that it is a copy of. */
#define OWN(arena, list)                                                                                               \
    ((list).items = duplicate(arena, (list).items, ((list).capacity = (list).count) * sizeof *(list).items))

static void *duplicate(Arena *arena, const void *items, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), items, size) : NULL;
}

static void move_span(const Edit *edit, Span *span) {
    unsigned growth = edit->length - edit->replaced.length; /* which wraps around where the text shrinks */
    if (span->length > 0 && span->start >= span_end(edit->replaced))
        span->start += growth;
    else if (span_holds(*span, edit->replaced.start))
        span->length += growth;
}

static void move_type(const Edit *edit, Type *type) {
    move_span(edit, &type->span);
    OWN(edit->arena, type->before);
    OWN(edit->arena, type->after);
    for (size_t i = 0; i < type->before.count; i++)
        move_span(edit, &type->before.items[i]);
    for (size_t i = 0; i < type->after.count; i++)
        move_span(edit, &type->after.items[i]);
}

static void move_parameters(const Edit *edit, ParameterList *params) {
    OWN(edit->arena, *params);
    for (size_t i = 0; i < params->count; i++) {
        move_span(edit, &params->items[i].span);
        move_span(edit, &params->items[i].name_span);
        move_type(edit, &params->items[i].type);
    }
}

static void replace(Arena *arena, Symbol *symbol, Span replaced, const char *text) {
    const Edit edit = {arena, replaced, (unsigned)strlen(text)};
    symbol->signature = arena_printf(arena, "%.*s%s%s", (int)replaced.start, symbol->signature, text,
                                     symbol->signature + span_end(replaced));
    Span *spans[] = {&symbol->template_span,   &symbol->type_span,        &symbol->name_span,
                     &symbol->params_span,     &symbol->deprecation_span, &symbol->exceptions.span,
                     &symbol->constraint.span, &symbol->initializer.span, &symbol->bit_width.span};
    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++)
        move_span(&edit, spans[i]);
    move_type(&edit, &symbol->type);
    move_type(&edit, &symbol->result);
    move_parameters(&edit, &symbol->template_params);
    move_parameters(&edit, &symbol->params);
    OWN(arena, symbol->bases);
    for (size_t i = 0; i < symbol->bases.count; i++)
        move_type(&edit, &symbol->bases.items[i].type);
    OWN(arena, symbol->signature_links);
    for (size_t i = 0; i < symbol->signature_links.count; i++)
        move_span(&edit, &symbol->signature_links.items[i].span);
    OWN(arena, symbol->references);
    for (size_t i = 0; i < symbol->references.count; i++)
        if (symbol->references.items[i].offset >= span_end(replaced))
            symbol->references.items[i].offset += edit.length - replaced.length;
}

void signature_rename(const Model *model, Symbol *symbol, const char *name) {
    if (symbol->name_span.length > 0)
        replace(model->arena, symbol, symbol->name_span, name);
}

/* The other declaration may call the template's parameters otherwise: `= list<U>` -> `= list<T>`. */
static const char *in_own_names(Arena *arena, const char *value, const ParameterList *theirs,
                                const ParameterList *own) {
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, value);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t at = 0; at < phrase.count; at++) {
        phrase_write_more(&phrase, at, at + 1, text);
        for (size_t i = 0; i < MIN(theirs->count, own->count) && !phrase_is_any(&phrase, at - 1, ":: ."); i++)
            if (*own->items[i].name && phrase_is(&phrase, at, theirs->items[i].name))
                g_string_append(g_string_truncate(text, text->len - phrase.tokens[at].length), own->items[i].name);
    }
    return arena_strdup(arena, text->str);
}

/* The base's arguments as the names of a list of parameters. One that can't simply take a name's place has none. */
static ParameterList arguments_of(Arena *arena, const Base *base) {
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, base->type.text);
    ParameterList arguments = {0};
    uint32_t open = phrase_find(&phrase, 0, phrase.count, "<");
    bool ends_in_them = base->type.symbol == base->symbol && phrase_skip(&phrase, open) == phrase.count;
    for (uint32_t first = open + 1, end; ends_in_them && first + 1 < phrase.count; first = end + 1) {
        end = phrase_find(&phrase, first, phrase.count - 1, ",");
        Span span = span_of_tokens(&phrase, first, end);
        bool is_plain = phrase_find(&phrase, first, end, "* & && ( [ ...") == end;
        LIST_PUSH(arena, arguments,
                  (Parameter){.name = arena_strndup(arena, phrase.text + span.start, is_plain ? span.length : 0)});
    }
    return arguments;
}

void signature_substitute(const Model *model, Symbol *function, const Base *base) {
    Arena *arena = model->arena;
    const ParameterList *theirs = &base->symbol->template_params;
    ParameterList arguments = arguments_of(arena, base);
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, function->signature);
    Span params = function->params_span;
    for (uint32_t at = phrase.count; at-- > 0;) {
        bool may_be_parameter = span_holds(params, phrase.tokens[at].offset) && !phrase_is_any(&phrase, at - 1, ":: .");
        for (size_t i = 0; may_be_parameter && i < MIN(theirs->count, arguments.count); i++)
            if (*arguments.items[i].name && phrase_is(&phrase, at, theirs->items[i].name))
                replace(arena, function, span_of_tokens(&phrase, at, at + 1), arguments.items[i].name);
    }
    OWN(arena, function->params);
    for (size_t i = 0; i < function->params.count; i++) {
        Parameter *param = &function->params.items[i];
        param->type.text = in_own_names(arena, param->type.text, theirs, &arguments);
        if (param->default_value)
            param->default_value = in_own_names(arena, param->default_value, theirs, &arguments);
    }
}

/* Each edit copies the signature, so a list that is longer than any real one is left as it is. */
enum { MOST_DEFAULTS_TAKEN = 64 };

static void take_defaults(Arena *arena, Symbol *symbol, ParameterList *own, const Symbol *again,
                          const ParameterList *theirs) {
    for (size_t i = 0; i < own->count && own->count == theirs->count && own->count <= MOST_DEFAULTS_TAKEN; i++) {
        if (own->items[i].default_value || !theirs->items[i].default_value || own->items[i].span.length == 0)
            continue;
        const char *value =
            in_own_names(arena, theirs->items[i].default_value, &again->template_params, &symbol->template_params);
        const char *text = arena_printf(arena, " = %s", value);
        replace(arena, symbol, (Span){span_end(own->items[i].span), 0}, text);
        own->items[i].span.length += (unsigned)strlen(text);
        own->items[i].default_value = value;
    }
}

void signature_take_defaults(const Model *model, Symbol *symbol, const Symbol *again) {
    take_defaults(model->arena, symbol, &symbol->template_params, again, &again->template_params);
    take_defaults(model->arena, symbol, &symbol->params, again, &again->params);
}
