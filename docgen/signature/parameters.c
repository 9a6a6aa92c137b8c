/* Splits a list of parameters or template parameters into names, types and defaults. */
#include "signature/reader.h"

/* `class... Ts` and `template <class> class Box` have a keyword for a type. */
static uint32_t template_parameter_name(const Phrase *phrase, uint32_t first, uint32_t end) {
    uint32_t key = phrase_skip_templates(phrase, first);
    uint32_t name = key + 1 + phrase_is(phrase, key + 1, "...");
    if (phrase_is_any(phrase, key, "typename class") && name + 1 >= end)
        return name < end ? name : NO_TOKEN;
    return phrase_declared_name(phrase, first, end, false);
}

/* The compiler's name is taken if it is written here; a macro may have changed it. */
static uint32_t parameter_name(const Phrase *phrase, uint32_t first, uint32_t end, const char *known) {
    if (known && !*known)
        return NO_TOKEN;
    uint32_t guess = phrase_declared_name(phrase, first, end, false);
    if (!known || phrase_is(phrase, guess, known))
        return guess;
    for (uint32_t i = end; i-- > first;)
        if (phrase_is(phrase, i, known))
            return i;
    return guess;
}

/* A parameter's text keeps its attributes and macros, which often say how it is passed: `_Out_ int *`. */
static Type read_type(const SignatureReader *reader, uint32_t first, uint32_t end, uint32_t name) {
    const Phrase *phrase = reader->phrase;
    Type type = name < end ? type_read(reader, (TokenRange){first, end}, (TokenRange){name, name + 1})
                           : type_read_abstract(reader, first, end);
    g_autoptr(GString) text = g_string_new(NULL);
    phrase_write(phrase, first, MIN(name, end), text);
    if (name < end)
        phrase_write_more(phrase, name + 1, end, text);
    type.text = arena_strndup(reader->arena, text->str, text->len);
    return type;
}

static Parameter read_parameter(const SignatureReader *reader, TokenRange all, uint32_t equals, uint32_t name) {
    Parameter parameter = {.name = "", .type.text = "", .span = span_of_tokens(reader->phrase, all.first, all.end)};
    if (all.end == all.first + 1 && phrase_is(reader->phrase, all.first, "...")) {
        parameter.name = "...";
        return parameter;
    }
    if (name < reader->phrase->count) {
        Clause written = clause_read(reader, name, name + 1);
        parameter.name = written.text;
        parameter.name_span = written.span;
    }
    parameter.is_object = phrase_is(reader->phrase, all.first, "this");
    parameter.type = read_type(reader, all.first, equals, name);
    parameter.default_value = clause_read(reader, equals + 1, all.end).text;
    return parameter;
}

static guint count_parameters(const Phrase *phrase, uint32_t first, uint32_t close) {
    guint count = 0;
    for (; first < close && !phrase_is(phrase, first, "..."); first = phrase_find(phrase, first, close, ",") + 1)
        count++;
    return count;
}

ParameterList parameters_read(const SignatureReader *reader, uint32_t open, const char *known_names) {
    const Phrase *phrase = reader->phrase;
    ParameterList list = {0};
    uint32_t close = phrase_skip(phrase, open) - 1;
    if (close == open + 2 && phrase_is(phrase, open + 1, "void"))
        return list;
    guint count = count_parameters(phrase, open + 1, close);
    list.capacity = count;
    list.items = arena_alloc(reader->arena, count * sizeof(Parameter));

    /* A macro may stand for several parameters, and then the compiler's names don't line up with what is written. */
    g_auto(GStrv) known = known_names ? g_strsplit(known_names, ",", -1) : NULL;
    guint known_count = known && g_strv_length(known) == count + 1 ? count : 0;
    for (uint32_t first = open + 1, end; first < close; first = end + 1) {
        end = phrase_find(phrase, first, close, ",");
        if (end == first)
            continue;
        uint32_t equals = phrase_find(phrase, first, end, "=");
        const char *known_name = list.count < known_count ? known[list.count] : NULL;
        uint32_t name = phrase_is(phrase, open, "<") ? template_parameter_name(phrase, first, equals)
                                                     : parameter_name(phrase, first, equals, known_name);
        LIST_PUSH(reader->arena, list, read_parameter(reader, (TokenRange){first, end}, equals, name));
    }
    return list;
}
