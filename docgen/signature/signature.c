/* Finds the outline of a signature: its template line, its name, and what its kind has after the name. */
#include "signature/reader.h"

#include <string.h>

Span span_of_tokens(const Phrase *phrase, uint32_t first, uint32_t end) {
    end = MIN(end, phrase->count);
    if (first >= end)
        return (Span){first < phrase->count ? phrase->tokens[first].offset : 0, 0};
    const Token *last = &phrase->tokens[end - 1];
    return (Span){phrase->tokens[first].offset, last->offset + last->length - phrase->tokens[first].offset};
}

Clause clause_read(const SignatureReader *reader, uint32_t first, uint32_t end) {
    Span span = span_of_tokens(reader->phrase, first, end);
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

/* ---- Up to the name ---- */

/* One operand of a requires-clause: `(...)`, `requires (...) {...}` or `a::b<T>`. */
static uint32_t skip_constraint(const Phrase *phrase, uint32_t at) {
    if (phrase_is(phrase, at, "requires"))
        return phrase_skip(phrase, phrase_find(phrase, at, phrase->count, "{"));
    if (phrase_is(phrase, at, "("))
        return phrase_skip(phrase, at);
    do {
        at = phrase_skip(phrase, at + phrase_is(phrase, at, "::"));
        if (phrase_is(phrase, at, "<"))
            at = phrase_skip(phrase, at);
    } while (phrase_is(phrase, at, "::"));
    return at;
}

/* Of several lines, as on a member template that is defined outside its class, the last is the symbol's own. */
static void read_template_line(SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    uint32_t first = phrase_find(phrase, 0, reader->qualifier, "template");
    uint32_t end = first;
    while (end < reader->qualifier && phrase_is(phrase, end, "template") && phrase_is(phrase, end + 1, "<")) {
        reader->symbol->template_params = parameters_read(reader, end + 1, NULL);
        end = phrase_skip(phrase, end + 1);
    }
    if (end == first)
        return;
    if (phrase_is(phrase, end, "requires")) {
        uint32_t keyword = end;
        do
            end = skip_constraint(phrase, end + 1);
        while (phrase_is_any(phrase, end, "&& ||"));
        reader->symbol->constraint = clause_read(reader, keyword + 1, MIN(end, reader->qualifier));
    }
    reader->type = MIN(end, reader->qualifier);
    reader->symbol->template_span = span_of_tokens(phrase, 0, reader->type);
}

/* A specialisation has its arguments in its name: `Grid< T,1 >` -> `Grid<T, 1>`. */
static void read_name(SignatureReader *reader, bool drops_arguments) {
    const Phrase *phrase = reader->phrase;
    g_autoptr(GString) text = g_string_new(NULL);
    phrase_write_name(phrase, reader->name, text);
    uint32_t open = reader->name_end;
    if (phrase_is(phrase, open, "<") && phrase_is_name(phrase, reader->name) && !drops_arguments) {
        reader->name_end = phrase_skip(phrase, open);
        phrase_write_arguments(phrase, open, reader->name_end, text);
    }
    reader->symbol->name = arena_strdup(reader->arena, text->str);
    reader->symbol->name_span = span_of_tokens(phrase, reader->name, reader->name_end);
}

static void read_qualifier(const SignatureReader *reader, SignatureNames *names) {
    const Phrase *phrase = reader->phrase;
    g_autoptr(GString) qualifier = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    for (uint32_t i = reader->qualifier; i < reader->name; i = phrase_skip(phrase, i)) {
        if (phrase_is_name(phrase, i))
            phrase_write(phrase, i, i + 1, g_string_append(qualifier, qualifier->len ? "::" : ""));
        else if (phrase_is(phrase, i, "<") && phrase_skip(phrase, i) == reader->name - 1)
            phrase_write_arguments(phrase, i, reader->name - 1, arguments);
    }
    names->qualifier = arena_strdup(reader->arena, qualifier->str);
    names->arguments = arena_strdup(reader->arena, arguments->str);
}

/* ---- After the name ---- */

static void read_class(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    Symbol *class = reader->symbol;
    uint32_t colon = phrase_find(phrase, reader->name_end, phrase->count, ":");
    if (phrase_find(phrase, reader->name_end, colon, "final") < colon)
        class->qualifiers |= QUALIFIER_FINAL;
    for (uint32_t first = colon + 1, end; first < phrase->count; first = end + 1) {
        Base base = {.access = class->kind == KIND_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC};
        for (; phrase_is_any(phrase, first, "public protected private virtual"); first++) {
            if (phrase_is(phrase, first, "virtual"))
                base.is_virtual = true;
            else if (phrase_is(phrase, first, "public"))
                base.access = ACCESS_PUBLIC;
            else
                base.access = phrase_is(phrase, first, "private") ? ACCESS_PRIVATE : ACCESS_PROTECTED;
        }
        end = phrase_find(phrase, first, phrase->count, ",");
        base.type = type_read_abstract(reader, first, end);
        if (base.type.text)
            LIST_PUSH(reader->arena, class->bases, base);
    }
}

static void read_enum(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    if (phrase_is_any(phrase, phrase_find(phrase, 0, reader->name, "enum") + 1, "class struct"))
        reader->symbol->specifiers |= SPECIFIER_SCOPED;
    uint32_t colon = phrase_find(phrase, reader->name_end, phrase->count, ":");
    reader->symbol->type = type_read_abstract(reader, colon + 1, phrase->count);
}

/* `= value`, `{a, b}` or `(a, b)`, from this token to the end. */
static Clause read_initializer(const SignatureReader *reader, uint32_t first) {
    return clause_read(reader, first + phrase_is(reader->phrase, first, "="), reader->phrase->count);
}

static void read_variable(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    uint32_t value = phrase_find(phrase, reader->name_end, phrase->count, "= {");
    if (phrase_is(phrase, reader->name_end, "(") && !reader->symbol->is_callable)
        value = reader->name_end;
    uint32_t colon = phrase_find(phrase, reader->name_end, value, ":");
    reader->symbol->type =
        type_read(reader, (TokenRange){reader->type, colon}, (TokenRange){reader->qualifier, reader->name_end});
    reader->symbol->bit_width = clause_read(reader, colon + 1, value);
    reader->symbol->initializer = read_initializer(reader, value);
}

/* `typedef struct tag name` and `typedef struct tag *name` -> `tag`. */
static const char *read_tag(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    uint32_t key = phrase_find(phrase, 0, reader->name, "struct union enum class");
    bool is_before_name = reader->name == key + 2 + phrase_is(phrase, key + 2, "*");
    if (!is_before_name || !phrase_is_name(phrase, key + 1) || phrase_is_any(phrase, reader->name + 1, "[ ("))
        return NULL;
    return clause_read(reader, key + 1, key + 2).text;
}

static void read_alias(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    Symbol *alias = reader->symbol;
    uint32_t equals = phrase_find(phrase, reader->name_end, phrase->count, "=");
    if (equals < phrase->count)
        alias->type = type_read_abstract(reader, equals + 1, phrase->count);
    else
        alias->type =
            type_read(reader, (TokenRange){reader->type, equals}, (TokenRange){reader->name, reader->name_end});
    alias->is_pointer = alias->type.pointers > 0 && !alias->type.is_function;
}

/* `#define NAME(a, ...)` or `#define NAME value`. */
static void read_macro(SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    Symbol *macro = reader->symbol;
    uint32_t after = reader->name_end;
    macro->is_callable = phrase_is(phrase, after, "(") && !phrase->tokens[after].after_space;
    if (!macro->is_callable) {
        macro->initializer = clause_read(reader, after, phrase->count);
        return;
    }
    uint32_t close = phrase_skip(phrase, after) - 1;
    macro->params_span = span_of_tokens(phrase, after, close + 1);
    for (uint32_t first = after + 1, end; first < close; first = end + 1) {
        end = phrase_find(phrase, first, close, ",");
        Clause name = clause_read(reader, first, first + 1);
        LIST_PUSH(
            reader->arena, macro->params,
            (Parameter){name.text, {.text = ""}, .span = span_of_tokens(phrase, first, end), .name_span = name.span});
    }
}

static void read_rest(SignatureReader *reader, SignatureHints hints, SignatureNames *names) {
    const Phrase *phrase = reader->phrase;
    Symbol *symbol = reader->symbol;
    bool is_variable = symbol->kind == KIND_VARIABLE || symbol->kind == KIND_FIELD;
    if (symbol_is_function(symbol) || is_variable || symbol->kind == KIND_ALIAS)
        callable_read(reader, hints.parameter_names);

    if (symbol_is_record(symbol)) {
        read_class(reader);
    } else if (symbol->kind == KIND_ENUM) {
        read_enum(reader);
    } else if (is_variable) {
        read_variable(reader);
    } else if (symbol->kind == KIND_ALIAS) {
        read_alias(reader);
        names->tag = read_tag(reader);
    } else if (symbol->kind == KIND_ENUMERATOR || symbol->kind == KIND_CONCEPT) {
        symbol->initializer = read_initializer(reader, phrase_find(phrase, reader->name_end, phrase->count, "="));
    }
    specifiers_read(reader, hints.deprecation);
    if (symbol_is_function(symbol) || (symbol_is_record(symbol) && strchr(symbol->name, '<')))
        symbol->overload_key = overload_key_make(reader);
}

SignatureNames signature_read(const Model *model, Symbol *symbol, SignatureHints hints) {
    SignatureNames names = {0};
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, symbol->signature);
    if (phrase.count == 0)
        return names;
    SignatureReader reader = {model, model->arena, &phrase, symbol, &hints.known_types, .open = NO_TOKEN};
    reader.name = MIN(phrase_token_at(&phrase, hints.name_offset), phrase.count - 1);
    bool is_macro = symbol->kind == KIND_MACRO;
    reader.name_end = is_macro ? reader.name + 1 : phrase_name_end(&phrase, reader.name);
    reader.qualifier = phrase_qualifier_start(&phrase, reader.name);
    read_template_line(&reader);
    symbol->type_span = span_of_tokens(&phrase, reader.type, reader.qualifier);
    if (is_macro) {
        symbol->name_span = span_of_tokens(&phrase, reader.name, reader.name_end);
        read_macro(&reader);
        return names;
    }
    read_name(&reader, hints.drops_arguments);
    if (symbol->is_using)
        return names;
    if (reader.qualifier < reader.name)
        read_qualifier(&reader, &names);
    read_rest(&reader, hints, &names);
    return names;
}

/* The name's first token is enough: `operator` for an operator, and `Grid` for `Grid<T, 1>`. */
size_t signature_find_name(const char *signature, const char *name) {
    g_auto(Phrase) phrase = {0};
    phrase_lex(&phrase, name);
    if (phrase.count == 0)
        return SIZE_MAX;
    g_autofree char *word = g_strndup(name + phrase.tokens[0].offset, phrase.tokens[0].length);
    phrase_lex(&phrase, signature);
    uint32_t first = phrase_skip_templates(&phrase, 0);
    uint32_t at = phrase_declared_name(&phrase, first, phrase.count, false);
    if (!phrase_is(&phrase, at, word))
        at = phrase_find(&phrase, first, phrase.count, word);
    for (uint32_t i = first; i < phrase.count && at == phrase.count; i++)
        if (phrase_is(&phrase, i, word))
            at = i;
    return at < phrase.count ? phrase.tokens[at].offset : SIZE_MAX;
}
