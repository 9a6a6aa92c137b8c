/* Reads the parts that only some kinds of declaration have, such as bases, a type or a value. */
#include "signature/reader.h"

#include <string.h>

static void read_class(const SignatureReader *reader) {
    const Phrase *phrase = reader->phrase;
    const Outline *head = &reader->outline;
    Symbol *class = reader->symbol;
    if (phrase_find(phrase, head->name_end, head->colon, "final") < head->colon)
        class->qualifiers |= QUALIFIER_FINAL;
    for (TokenRange list = {head->colon + 1, head->initializer}, item; phrase_take_item(phrase, &list, &item);) {
        Base base = {.access = class->kind == KIND_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC};
        for (; phrase_is_any(phrase, item.first, "public protected private virtual"); item.first++) {
            base.is_virtual |= phrase_is(phrase, item.first, "virtual");
            for (Access access = ACCESS_PUBLIC; access <= ACCESS_PRIVATE; access++)
                if (phrase_is(phrase, item.first, access_name(access)))
                    base.access = access;
        }
        base.type = type_read_alone(reader, item);
        if (base.type.text)
            LIST_PUSH(reader->arena, class->bases, base);
    }
}

static void read_enum(const SignatureReader *reader) {
    uint32_t name = reader->outline.name;
    if (phrase_find(reader->phrase, 0, name, "class struct") < name)
        reader->symbol->specifiers |= SPECIFIER_SCOPED;
    reader->symbol->type =
        type_read_alone(reader, (TokenRange){reader->outline.colon + 1, reader->outline.initializer});
}

/* `= value`, `{a, b}` or `(a, b)`, from this token to the end. */
static Clause read_initializer(const SignatureReader *reader, uint32_t first) {
    return clause_read(reader, first + phrase_is(reader->phrase, first, "="), reader->phrase->count);
}

static void read_variable(const SignatureReader *reader) {
    const Outline *outline = &reader->outline;
    reader->symbol->type = type_read(reader, outline);
    reader->symbol->bit_width = clause_read(reader, outline->colon + 1, outline->initializer);
    reader->symbol->initializer = read_initializer(reader, outline->initializer);
}

static void read_alias(const SignatureReader *reader) {
    const Outline *outline = &reader->outline;
    Symbol *alias = reader->symbol;
    if (outline->initializer < reader->phrase->count)
        alias->type = type_read_alone(reader, (TokenRange){outline->initializer + 1, reader->phrase->count});
    else
        alias->type = type_read(reader, outline);
    alias->is_pointer = alias->type.pointers > 0 && !alias->type.is_function;
}

/* `typedef struct tag name` and `typedef struct tag *name` -> `tag`. */
static void read_tag(const SignatureReader *reader, SignatureNames *names) {
    const Phrase *phrase = reader->phrase;
    uint32_t name = reader->outline.name;
    uint32_t tag = name - 1 - phrase_is(phrase, name - 1, "*");
    bool is_tag = phrase_is_name(phrase, tag) && phrase_is_any(phrase, tag - 1, "struct union enum class");
    if (!is_tag || phrase_is_any(phrase, name + 1, "[ ("))
        return;
    names->tag = clause_read(reader, tag, tag + 1).text;
    names->tag_kind = phrase_is(phrase, tag - 1, "union") ? KIND_UNION : KIND_STRUCT;
    if (phrase_is(phrase, tag - 1, "enum"))
        names->tag_kind = KIND_ENUM;
}

/* `#define NAME(a, ...)` or `#define NAME value`. */
void macro_read(const SignatureReader *reader, uint32_t name) {
    const Phrase *phrase = reader->phrase;
    Symbol *macro = reader->symbol;
    macro->type_span = phrase_span(phrase, 0, name);
    macro->name_span = phrase_span(phrase, name, name + 1);
    macro->is_callable = phrase_is(phrase, name + 1, "(") && !phrase->tokens[name + 1].after_space;
    if (!macro->is_callable) {
        macro->initializer = clause_read(reader, name + 1, phrase->count);
        macro->mentions = mentions_read(reader->arena, phrase, name + 1);
        return;
    }
    macro->params_span = phrase_span(phrase, name + 1, phrase_skip(phrase, name + 1));
    for (TokenRange list = phrase_inside(phrase, name + 1), item; phrase_take_item(phrase, &list, &item);) {
        Clause word = clause_read(reader, item.first, item.first + 1);
        Span span = phrase_span(phrase, item.first, item.end);
        LIST_PUSH(reader->arena, macro->params, (Parameter){word.text, {.text = ""}, NULL, span, word.span, false});
    }
}

static bool is_variable(const Symbol *symbol) {
    return symbol->kind == KIND_VARIABLE || symbol->kind == KIND_FIELD;
}

/* The parentheses of `point origin(0, 0)` are an initializer. A variable has parameters only as `(*done)(int)` does. */
Outline signature_outline(const Phrase *signature, const Symbol *symbol, uint32_t name) {
    Outline outline = outline_read(signature, (TokenRange){0, signature->count}, name);
    if (!is_variable(symbol) || phrase_is(signature, outline.parameters - 1, ")"))
        return outline;
    if (outline.parameters == outline.name_end)
        outline.colon = outline.initializer = outline.parameters;
    outline.parameters = NO_TOKEN;
    return outline;
}

void kind_read(const SignatureReader *reader, SignatureHints hints, SignatureNames *names) {
    Symbol *symbol = reader->symbol;
    if (symbol_is_function(symbol) || is_variable(symbol) || symbol->kind == KIND_ALIAS)
        callable_read(reader, hints.parameter_names);

    if (symbol_is_record(symbol)) {
        read_class(reader);
    } else if (symbol->kind == KIND_ENUM) {
        read_enum(reader);
    } else if (is_variable(symbol)) {
        read_variable(reader);
    } else if (symbol->kind == KIND_ALIAS) {
        read_alias(reader);
        read_tag(reader, names);
    } else if (symbol->kind == KIND_ENUMERATOR || symbol->kind == KIND_CONCEPT) {
        symbol->initializer = read_initializer(reader, reader->outline.initializer);
    }
    if (symbol_is_function(symbol) || (symbol_is_record(symbol) && strchr(symbol->name, '<')))
        symbol->overload_key = overload_key_make(reader);
    /* The macro of `GEO_API Grid()` looks like a result, and released ids count it as one. */
    if (symbol->kind == KIND_CONSTRUCTOR || symbol->kind == KIND_DESTRUCTOR)
        symbol->result = (Type){0};
    specifiers_read(reader, hints.deprecation);
}
