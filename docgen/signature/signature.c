/* Takes a signature apart. The parts that any declaration may have are read here, and the rest in kinds.c. */
#include "signature/reader.h"

#include <string.h>

Clause clause_read(const SignatureReader *reader, uint32_t first, uint32_t end) {
    Span span = phrase_span(reader->phrase, first, end);
    if (span.length == 0)
        return (Clause){0};
    return (Clause){arena_strndup(reader->arena, reader->phrase->text + span.start, span.length), span};
}

bool follows_convention(const SignatureReader *reader, uint32_t at, Convention convention) {
    const Phrase *phrase = reader->phrase;
    return phrase_is_name(phrase, at) &&
           convention_holds(reader->model->conventions, convention, phrase->text + phrase->tokens[at].offset,
                            phrase->tokens[at].length);
}

static void read_template_line(const SignatureReader *reader, const char *known_names) {
    const Outline *outline = &reader->outline;
    if (outline->template_parameters == NO_TOKEN)
        return;
    reader->symbol->template_span = phrase_span(reader->phrase, 0, outline->specifiers);
    reader->symbol->template_params = parameters_read(reader, outline->template_parameters, known_names);
}

/* One may follow the template line, and one a function's parameters. */
static void read_constraints(const SignatureReader *reader) {
    const Outline *outline = &reader->outline;
    Clause leading = clause_read(reader, outline->constraint + 1, outline->specifiers);
    Clause trailing = clause_read(reader, outline->trailing_constraint + 1, outline->colon);
    if (leading.text && trailing.text)
        trailing.text = arena_printf(reader->arena, "%s && %s", leading.text, trailing.text);
    reader->symbol->constraint = trailing.text ? trailing : leading;
}

/* A specialisation has its arguments in its name: `Grid< T,1 >` -> `Grid<T, 1>`. */
static void read_name(const SignatureReader *reader, bool drops_arguments) {
    const Phrase *phrase = reader->phrase;
    uint32_t name = reader->outline.name;
    uint32_t arguments = phrase_name_end(phrase, name);
    uint32_t end = drops_arguments ? arguments : reader->outline.name_end;
    g_autoptr(GString) text = g_string_new(NULL);
    phrase_write_name(phrase, name, text);
    phrase_write_arguments(phrase, arguments, end, text);
    reader->symbol->name = arena_strndup(reader->arena, text->str, text->len);
    reader->symbol->name_span = phrase_span(phrase, name, end);
    bool is_destructor = phrase_is(phrase, name, "~") && arguments > name + 1;
    if (!reader->symbol->is_using)
        phrase->tokens[is_destructor ? name + 1 : name].sense = SENSE_DECLARED;
}

/* `a::b<T>::name` -> `a::b`, and `a::b<T>`. */
static void read_qualifier(const SignatureReader *reader, SignatureNames *names) {
    const Outline *outline = &reader->outline;
    const NameMentionList *mentions = &reader->symbol->mentions;
    Span span = phrase_span(reader->phrase, outline->qualifier, outline->name);
    size_t first = mentions_search(mentions, span.start);
    const NameMention *part = first < mentions->count ? mentions->items[first] : NULL;
    names->qualifier = names->specialised = "";
    for (; part && span_holds(span, part->link.span.start); part = part->member) {
        const char *outer = *names->qualifier ? arena_printf(reader->arena, "%s::", names->qualifier) : "";
        const char *written = part->arguments ? part->arguments->specialisation : part->name;
        names->qualifier = arena_printf(reader->arena, "%s%s", outer, part->name);
        names->specialised = arena_printf(reader->arena, "%s%s", outer, written);
    }
}

/* A function template is left unmarked: its id is made from its result, and mustn't depend on whether it parsed. */
static void mark_known_types(const SignatureReader *reader, const SignatureHints *hints) {
    const Phrase *phrase = reader->phrase;
    bool is_template = reader->outline.template_parameters != NO_TOKEN || hints->template_parameter_names;
    if (is_template && symbol_is_function(reader->symbol))
        return;
    for (size_t i = 0; i < hints->types.count; i++) {
        NameAnswer answer = hints->types.items[i];
        uint32_t at = MIN(phrase_token_at(phrase, answer.offset), phrase->count - 1);
        phrase->tokens[at].sense = answer.target == TARGET_IN_MACRO ? SENSE_TYPE_MACRO : SENSE_TYPE;
    }
}

SignatureNames signature_read(const Model *model, Arena *arena, Symbol *symbol, SignatureHints hints) {
    SignatureNames names = {0};
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, symbol->signature);
    if (phrase.count == 0)
        return names;
    uint32_t name = MIN(phrase_token_at(&phrase, hints.name_offset), phrase.count - 1);
    SignatureReader reader = {model, arena, &phrase, .symbol = symbol};
    if (symbol->kind == KIND_MACRO) {
        macro_read(&reader, name);
        return names;
    }
    reader.outline = signature_outline(&phrase, symbol, name);
    const Outline *outline = &reader.outline;
    mark_known_types(&reader, &hints);
    symbol->type_span = phrase_span(&phrase, outline->specifiers, outline->qualifier);
    read_constraints(&reader);
    read_template_line(&reader, hints.template_parameter_names);
    read_name(&reader, hints.drops_arguments);
    if (!symbol->is_using)
        kind_read(&reader, hints, &names);
    symbol->mentions = mentions_read(arena, &phrase, 0);
    if (!symbol->is_using && outline->qualifier < name)
        read_qualifier(&reader, &names);
    return names;
}

Symbol *signature_read_call(const Model *model, Arena *arena, const char *after_name) {
    Symbol *call = ARENA_NEW(arena, Symbol);
    call->kind = KIND_FUNCTION;
    call->name = "call";
    call->signature = arena_printf(arena, "%s%s", call->name, after_name);
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, call->signature);
    callable_read(&(SignatureReader){model, arena, &phrase, call, signature_outline(&phrase, call, 0)}, NULL);
    return call;
}

/* The name's first token is enough: `operator` for an operator, and `Grid` for `Grid<T, 1>`. */
size_t signature_find_name(const char *signature, const char *name) {
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, name);
    if (phrase.count == 0)
        return SIZE_MAX;
    g_autofree char *word = g_strndup(name + phrase.tokens[0].offset, phrase.tokens[0].length);
    phrase_lex(&phrase, signature);
    uint32_t first = outline_read(&phrase, (TokenRange){0, phrase.count}, NO_TOKEN).specifiers;
    uint32_t at = phrase_declared_name(&phrase, first, phrase.count, false);
    if (!phrase_is(&phrase, at, word))
        at = phrase_find(&phrase, first, phrase.count, word);
    for (uint32_t i = first; i < phrase.count && at == phrase.count; i++)
        if (phrase_is(&phrase, i, word))
            at = i;
    return at < phrase.count ? phrase.tokens[at].offset : SIZE_MAX;
}
