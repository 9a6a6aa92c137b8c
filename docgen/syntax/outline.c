/* Finds the parts of a declaration, on both sides of its name. */

#include "syntax/outline.h"

/* Nothing marks the end of `requires A<T> && (N > 0)` but an operand that no operator follows. */
static uint32_t skip_constraint(const Phrase *phrase, uint32_t at) {
    while (phrase_is_any(phrase, at, "requires && ||"))
        at = element_at(phrase, at + 1).end;
    return at;
}

/* Macros may stand before the lines. Of several, as on a member template that is defined outside its class, the last
 * is the declaration's own. */
static void read_template_lines(const Phrase *phrase, Outline *outline, uint32_t limit) {
    outline->constraint = outline->specifiers = outline->start;
    uint32_t keyword = phrase_find(phrase, outline->start, limit, "template");
    while (keyword + 1 < limit && phrase_is(phrase, keyword + 1, "<")) {
        outline->template_parameters = keyword + 1;
        outline->constraint = MIN(phrase_skip(phrase, keyword + 1), limit);
        outline->specifiers = MIN(skip_constraint(phrase, outline->constraint), limit);
        keyword = phrase_find(phrase, keyword + 1, limit, "template");
    }
}

/* A name would stand after the star of `void (*)(int)`, before the `[` of `int[3]` and before the `(` of `int(int)`,
 * but not before that of `list_of(int) *`. */
static uint32_t find_place_for_name(const Phrase *phrase, uint32_t at, uint32_t end) {
    for (Element element; at < end; at = element.end) {
        element = element_at(phrase, at);
        if (element.kind == ELEMENT_DECLARATOR)
            return MIN(element.end - 1, end);
        bool ends_type =
            element.end >= end || phrase_is_word(phrase, element.end) || phrase_is_any(phrase, element.end, "& && ->");
        bool is_bound = element.kind == ELEMENT_END && phrase_is(phrase, at, "[");
        if (is_bound || (phrase_is(phrase, at, "(") && ends_type))
            return at;
    }
    return end;
}

/* Steps towards the name, and into any brackets that hold it. */
static void find_opening_and_qualifier(const Phrase *phrase, Outline *outline) {
    uint32_t at = outline->specifiers;
    outline->opening = outline->name;
    while (at < outline->name) {
        Element element = element_at(phrase, at);
        if (element.name == outline->name)
            break;
        bool holds_name = element.end > outline->name;
        if (holds_name && phrase_is(phrase, at, "("))
            outline->opening = MIN(outline->opening, at);
        at = holds_name ? at + 1 : element.end;
    }
    outline->qualifier = MIN(at, outline->name);
    outline->opening = MIN(outline->opening, outline->qualifier);
}

static uint32_t find_parameters(const Phrase *phrase, uint32_t at, uint32_t end) {
    while (at < end && phrase_is_any(phrase, at, ") < ["))
        at = phrase_skip(phrase, at);
    if (!phrase_is_macro_like(phrase, at) || !phrase_is(phrase, at + 1, "("))
        return at < end && phrase_is(phrase, at, "(") ? at : NO_TOKEN;
    /* A macro may wrap the list, as in `name OF((int a))`, or stand before it, as in `min UNEXPANDED()`. What is left
     * is an attribute, as in `name ALIGNED(16)`. */
    if (phrase_is(phrase, at + 2, "("))
        return at + 2;
    return phrase_holds_parameter(phrase, at + 1) || phrase_is(phrase, at + 2, ")") ? at + 1 : NO_TOKEN;
}

Outline outline_read(const Phrase *phrase, TokenRange all, uint32_t name) {
    Outline outline = {.start = all.first, .name = name, .end = all.end, .template_parameters = NO_TOKEN};
    read_template_lines(phrase, &outline, MIN(name, all.end));
    if (name == NO_TOKEN)
        outline.name = outline.name_end = find_place_for_name(phrase, outline.specifiers, all.end);
    else
        outline.name_end = phrase_part_end(phrase, name);
    find_opening_and_qualifier(phrase, &outline);
    outline.initializer = phrase_find(phrase, outline.name_end, all.end, "= {");
    outline.colon = phrase_find(phrase, outline.name_end, outline.initializer, ":");
    outline.trailing_constraint = phrase_find(phrase, outline.name_end, outline.colon, "requires");
    outline.arrow = phrase_find(phrase, outline.name_end, outline.trailing_constraint, "->");
    outline.parameters = find_parameters(phrase, outline.name_end, outline.arrow);
    return outline;
}

bool outline_is_function(const Phrase *phrase, const Outline *outline) {
    bool is_pointer = phrase_is(phrase, outline->name_end, ")") && !phrase_is(phrase, outline->qualifier - 1, "(");
    return outline->parameters != NO_TOKEN && !is_pointer;
}
