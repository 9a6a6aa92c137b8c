/* Splits a list of parameters or template parameters into names, types and defaults. */
#include "signature/reader.h"

enum { DEEPEST_CALLBACK = 8 };

/* `class... Ts` and `template <class> class Box` have a keyword for a type. */
static uint32_t guess_name(const Phrase *phrase, uint32_t first, uint32_t end, bool is_of_template) {
    bool has_type = is_of_template && phrase_is_any(phrase, first, "typename class template");
    bool names_member_type = phrase_find(phrase, first, end, "::") < end; /* `typename T::size n` */
    return phrase_declared_name(phrase, first, end, has_type && !names_member_type);
}

/* Where the compiler's name for a parameter is written; NO_TOKEN if a macro has changed it. */
static uint32_t find_known_name(const Phrase *phrase, uint32_t first, uint32_t end, const char *known) {
    if (phrase_is(phrase, end - 1, known))
        return end - 1;
    for (uint32_t i = first; i < end; i++)
        if (phrase_is(phrase, i, known) && !phrase_is_any(phrase, i + 1, "* & ::") && !phrase_is(phrase, i + 1, known))
            return i;
    return NO_TOKEN;
}

/* Its type's text keeps attributes and macros, which often say how it is passed: `_Out_ int *`. */
static Parameter read_parameter(const SignatureReader *reader, TokenRange all, uint32_t equals, uint32_t name) {
    const Phrase *phrase = reader->phrase;
    Parameter parameter = {.name = "", .type.text = "", .span = phrase_span(phrase, all.first, all.end)};
    if (all.end == all.first + 1 && phrase_is(phrase, all.first, "...")) {
        parameter.name = "...";
        return parameter;
    }
    parameter.is_object = phrase_is(phrase, all.first, "this");
    parameter.default_value = clause_read(reader, equals + 1, all.end).text;
    Outline outline = outline_read(phrase, (TokenRange){all.first, equals}, name);
    outline.specifiers = all.first; /* a template line is a part of a parameter's type */
    parameter.type = type_read(reader, &outline);
    g_autoptr(GString) text = g_string_new(NULL);
    phrase_write(phrase, all.first, MIN(name, equals), text);
    if (name != NO_TOKEN) {
        phrase_write_more(phrase, name + 1, equals, text);
        parameter.name = clause_read(reader, name, name + 1).text;
        parameter.name_span = phrase_span(phrase, name, name + 1);
        phrase->tokens[name].sense = SENSE_DECLARED;
    }
    parameter.type.text = arena_strndup(reader->arena, text->str, text->len);
    return parameter;
}

ParameterList parameters_read(const SignatureReader *reader, uint32_t open, const char *known_names) {
    const Phrase *phrase = reader->phrase;
    TokenRange all = phrase_inside(phrase, open);
    ParameterList params = {0};
    if (all.end == all.first + 1 && phrase_is(phrase, all.first, "void"))
        return params;
    for (TokenRange list = all, item; phrase_take_item(phrase, &list, &item);)
        params.capacity += !phrase_is(phrase, item.first, "...");
    params.items = arena_alloc(reader->arena, params.capacity * sizeof(Parameter));

    /* A macro may stand for several parameters, and then the compiler's names don't line up with what is written. */
    g_auto(GStrv) known = known_names ? g_strsplit(known_names, ",", -1) : NULL;
    size_t known_count = known && g_strv_length(known) == params.capacity + 1 ? params.capacity : 0;
    for (TokenRange list = all, item; phrase_take_item(phrase, &list, &item);) {
        if (item.first == item.end)
            continue;
        uint32_t equals = phrase_find(phrase, item.first, item.end, "=");
        const char *known_name = params.count < known_count ? known[params.count] : NULL;
        uint32_t name = known_name ? find_known_name(phrase, item.first, equals, known_name) : NO_TOKEN;
        if (name == NO_TOKEN && !(known_name && !*known_name))
            name = guess_name(phrase, item.first, equals, phrase_is(phrase, open, "<"));
        LIST_PUSH(reader->arena, params, read_parameter(reader, item, equals, name));
    }
    return params;
}

/* The `b` of `(A *b)` does, and that of `(a | b)` or `(a&b)` doesn't. */
static bool looks_like_parameter_name(const Phrase *phrase, uint32_t at) {
    bool is_squeezed =
        phrase_is(phrase, at - 1, "&") && !phrase->tokens[at].after_space && !phrase->tokens[at - 1].after_space;
    bool follows_type = phrase_is_word(phrase, at - 1) || phrase_is_any(phrase, at - 1, "* & && > ...");
    return follows_type && !is_squeezed && phrase_is_any(phrase, at + 1, ", ) [");
}

void parameters_mark_inner(const SignatureReader *reader, uint32_t first, uint32_t end, int depth) {
    const Phrase *phrase = reader->phrase;
    for (uint32_t at = first; at < end && depth < DEEPEST_CALLBACK; at++) {
        bool opens_list = phrase_is(phrase, at, "(") && !phrase_is_any(phrase, at + 1, "* &") &&
                          !phrase_is_any(phrase, at - 1, "decltype sizeof noexcept < , && || !");
        if (!opens_list || phrase_skip(phrase, at) > end)
            continue;
        for (TokenRange list = phrase_inside(phrase, at), item; phrase_take_item(phrase, &list, &item); at = item.end) {
            uint32_t name = phrase_declared_name(phrase, item.first, item.end, false);
            parameters_mark_inner(reader, item.first, MIN(name, item.end), depth + 1);
            if (name == NO_TOKEN)
                continue;
            if (phrase->tokens[name].sense != SENSE_DECLARED)
                phrase->tokens[name].sense = looks_like_parameter_name(phrase, name) ? SENSE_DECLARED : SENSE_OPERAND;
            parameters_mark_inner(reader, name + 1, item.end, depth + 1);
        }
    }
}
