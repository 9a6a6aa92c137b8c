/* Splits a list of parameters or template parameters into names, types and defaults. */

#include "passes/declare/declarer.h"

#include <string.h>

static uint32_t template_parameter_name(const Phrase *phrase, uint32_t first, uint32_t end) {
    uint32_t key = phrase_skip_templates(phrase, first);
    uint32_t name = key + 1 + phrase_is(phrase, key + 1, "...");
    if (phrase_is_any(phrase, key, "typename class") && name + 1 >= end)
        return name < end ? name : NO_TOKEN;
    return phrase_declared_name(phrase, first, end, false);
}

/* The compiler's name is taken if it is written here; a macro may have changed it. */
static uint32_t find_name(const Phrase *phrase, uint32_t first, uint32_t end, const char *known) {
    uint32_t guess = phrase_declared_name(phrase, first, end, false);
    if (!known || phrase_is(phrase, guess, known))
        return guess;
    for (uint32_t i = end; *known && i-- > first;)
        if (phrase_is(phrase, i, known))
            return i;
    return *known ? guess : NO_TOKEN;
}

static const char *text_without(Arena *arena, const Phrase *phrase, uint32_t first, uint32_t end, uint32_t left_out) {
    g_autoptr(GString) text = g_string_new(NULL);
    phrase_write(phrase, first, MIN(left_out, end), text);
    if (left_out < end)
        phrase_write_more(phrase, left_out + 1, end, text);
    return arena_strndup(arena, text->str, text->len);
}

static Parameter read_parameter(Arena *arena, const Phrase *phrase, uint32_t first, uint32_t end, uint32_t name) {
    uint32_t equals = phrase_find(phrase, first, end, "=");
    const Token *last = &phrase->tokens[end - 1];
    bool is_ellipsis = end == first + 1 && phrase_is(phrase, first, "...");
    return (Parameter){
        .name = is_ellipsis        ? "..."
                : name == NO_TOKEN ? ""
                                   : text_without(arena, phrase, name, name + 1, NO_TOKEN),
        .type = is_ellipsis ? "" : text_without(arena, phrase, first, equals, name),
        .default_value = equals < end ? text_without(arena, phrase, equals + 1, end, NO_TOKEN) : NULL,
        .span = {phrase->tokens[first].offset, last->offset + last->length - phrase->tokens[first].offset},
    };
}

static guint count_parameters(const Phrase *phrase, uint32_t first, uint32_t close) {
    guint count = 0;
    for (; first < close && !phrase_is(phrase, first, "..."); first = phrase_find(phrase, first, close, ",") + 1)
        count++;
    return count;
}

ParameterList parameters_read(Arena *arena, const Phrase *phrase, uint32_t open, const char *names) {
    ParameterList list = {0};
    uint32_t close = phrase_skip(phrase, open) - 1;
    if (close == open + 2 && phrase_is(phrase, open + 1, "void"))
        return list;
    g_auto(GStrv) known = names ? g_strsplit(names, ",", -1) : NULL;
    guint count = count_parameters(phrase, open + 1, close);
    bool are_known = known && g_strv_length(known) == count + 1;
    list.capacity = count;
    list.items = arena_alloc(arena, count * sizeof(Parameter));
    for (uint32_t first = open + 1, end; first < close; first = end + 1) {
        end = phrase_find(phrase, first, close, ",");
        uint32_t equals = phrase_find(phrase, first, end, "=");
        uint32_t name =
            phrase_is(phrase, open, "<")
                ? template_parameter_name(phrase, first, equals)
                : find_name(phrase, first, equals, are_known && list.count < count ? known[list.count] : NULL);
        if (end > first)
            LIST_PUSH(arena, list, read_parameter(arena, phrase, first, end, name));
    }
    return list;
}
