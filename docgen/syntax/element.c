/* Cuts a declaration into elements. */

#include "syntax/element.h"

static const struct {
    const char *words;
    ElementKind kind;
} keywords_with_parentheses[] = {
    {"decltype typeof __typeof__ _Atomic", ELEMENT_BUILT_IN},
    {"__attribute__ __declspec", ELEMENT_ATTRIBUTE},
    {"__launch_bounds__ __asm__ asm alignas _Alignas explicit noexcept throw requires", ELEMENT_KEYWORD},
    {"static_assert _Static_assert", ELEMENT_KEYWORD},
};

static bool holds_declarator(const Phrase *phrase, uint32_t open) {
    uint32_t after = phrase_skip(phrase, open);
    if (phrase_is(phrase, after, "("))
        return !phrase_is(phrase, phrase_skip(phrase, after), "("); /* not the first of `API(int) (*name)(void)` */
    bool precedes_bound = phrase_is(phrase, after, "[") && !phrase_opens_attribute(phrase, after);
    return precedes_bound || phrase_is_any(phrase, open + 1, "* &");
}

bool phrase_holds_parameter(const Phrase *phrase, uint32_t open) {
    return phrase_is_word(phrase, open + 1) &&
           (phrase_is(phrase, open + 1, "void") || !phrase_is_any(phrase, open + 2, ") , ("));
}

uint32_t phrase_name_end(const Phrase *phrase, uint32_t name) {
    if (phrase_is(phrase, name, "~"))
        return MIN(name + 2, phrase->count);
    if (!phrase_is(phrase, name, "operator"))
        return name + 1;
    if (phrase_is_word(phrase, name + 1))
        return phrase_find(phrase, name + 2, phrase->count, "( ) ;");
    uint32_t end = phrase_is(phrase, name + 1, "(") ? name + 3 : name + 2;
    while (end < phrase->count && !phrase_is_any(phrase, end, "( ) < ; ..."))
        end++;
    return MIN(end, phrase->count);
}

uint32_t phrase_part_end(const Phrase *phrase, uint32_t name) {
    return phrase_is_name(phrase, name) ? phrase_skip_with(phrase, name, "<") : phrase_name_end(phrase, name);
}

void phrase_write_name(const Phrase *phrase, uint32_t name, GString *out) {
    uint32_t end = phrase_name_end(phrase, name);
    if (phrase_is(phrase, name, "operator") && phrase_is_word(phrase, name + 1))
        phrase_write_arguments(phrase, name, end, out);
    else
        for (uint32_t i = name; i < end; i++)
            phrase_write(phrase, i, i + 1, out);
}

static bool starts_name(const Phrase *phrase, uint32_t at) {
    return phrase_is(phrase, at, "operator") || phrase_is_name(phrase, at + phrase_is(phrase, at, "~"));
}

static Element read_name(const Phrase *phrase, uint32_t first, uint32_t part) {
    for (;;) {
        uint32_t end = phrase_part_end(phrase, part);
        uint32_t next = phrase_is(phrase, end + 1, "template") ? end + 2 : end + 1;
        if (!phrase_is(phrase, end, "::") || !starts_name(phrase, next))
            return (Element){ELEMENT_NAME, first, end, part};
        part = next;
    }
}

/* `GEO_NS::Grid` is one name, and `GEO_API ::geo::Grid` is a macro and a name. */
static bool is_macro(const Phrase *phrase, uint32_t at) {
    bool qualifies = phrase_is(phrase, at + 1, "::") && !phrase->tokens[at + 1].after_space;
    return phrase_is_macro_like(phrase, at) && !qualifies && !phrase_is(phrase, at + 1, "<");
}

/* The keyword of `requires (T t) { t.x; }` is one with its braces. */
static Element read_keyword(const Phrase *phrase, uint32_t at) {
    uint32_t end = phrase_skip(phrase, at);
    for (size_t i = 0; i < G_N_ELEMENTS(keywords_with_parentheses) && phrase_is(phrase, end, "("); i++)
        if (phrase_is_any(phrase, at, keywords_with_parentheses[i].words))
            return (Element){keywords_with_parentheses[i].kind, at, phrase_skip(phrase, end), at};
    return (Element){phrase_is_type_keyword(phrase, at) ? ELEMENT_BUILT_IN : ELEMENT_KEYWORD, at, end, at};
}

static ElementKind kind_of_sign(const Phrase *phrase, uint32_t at) {
    if (phrase_is(phrase, at, "("))
        return holds_declarator(phrase, at) ? ELEMENT_DECLARATOR : ELEMENT_OTHER;
    if (phrase_opens_attribute(phrase, at))
        return ELEMENT_ATTRIBUTE;
    return phrase_is_any(phrase, at, "= : , ; { [ )") ? ELEMENT_END : ELEMENT_OTHER;
}

Element element_at(const Phrase *phrase, uint32_t at) {
    if (is_macro(phrase, at) && phrase_is(phrase, at + 1, "(") && !holds_declarator(phrase, at + 1))
        return (Element){ELEMENT_MACRO_CALL, at, phrase_skip(phrase, at + 1), at};
    if (is_macro(phrase, at))
        return (Element){ELEMENT_MACRO, at, at + 1, at};
    uint32_t part = phrase_is(phrase, at, "::") ? at + 1 : at;
    if (starts_name(phrase, part))
        return read_name(phrase, at, part);
    if (phrase_is_word(phrase, at))
        return read_keyword(phrase, at);
    return (Element){kind_of_sign(phrase, at), at, MAX(phrase_skip(phrase, at), at + 1), at};
}
