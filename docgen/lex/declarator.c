/* Finds the name and the parameters in a declaration by its shape alone.
 *
 * Macros are not expanded. One is told from the declared name by its style, and only where both would fit.
 */

#include "lex/phrase.h"

/* Keywords whose parentheses are their own. */
static const char *const keywords_with_arguments =
    "__attribute__ __declspec __launch_bounds__ __asm__ asm alignas _Alignas explicit noexcept throw requires";
static const char *const type_operators = "decltype typeof __typeof__ _Atomic";

/* The types and names met so far: `const ns::list<T> *items` has two. */
typedef struct {
    uint32_t last, before_last; /* NO_TOKEN for a built-in type. */
    uint32_t count;
    bool is_typed_before;  /* Whether a type that is surely no macro stands before `before_last`. */
    uint32_t macro_call;   /* The last `NAME(...)`, which is a function if nothing else is declared. */
    bool macro_call_typed; /* Whether a type stood before it. */
} Items;

static void add_item(Items *items, const Phrase *phrase, uint32_t name) {
    items->is_typed_before |= items->count >= 2 && !phrase_is_macro_like(phrase, items->before_last);
    items->before_last = items->last;
    items->last = name;
    items->count++;
}

static uint32_t choose_name(const Items *items, const Phrase *phrase) {
    bool follows_pointer = phrase_is_any(phrase, items->before_last - 1, "* & &&");
    bool ends_in_macro = phrase_is_macro_like(phrase, items->last) && items->before_last != NO_TOKEN &&
                         !phrase_is_macro_like(phrase, items->before_last);
    if (ends_in_macro && (items->is_typed_before || follows_pointer))
        return items->before_last;
    bool call_is_last = items->macro_call != NO_TOKEN && (items->last == NO_TOKEN || items->last < items->macro_call);
    if (call_is_last && (items->count < 2 || items->last == NO_TOKEN || phrase_is_macro_like(phrase, items->last)))
        return items->macro_call_typed ? items->macro_call : NO_TOKEN;
    bool follows_call = items->macro_call != NO_TOKEN && !call_is_last;
    return items->count >= 2 || follows_call ? items->last : NO_TOKEN;
}

/* Whether the parentheses here hold a declarator, as in `(*name)(int)` and `(name)[3]`, and not parameters. */
static bool holds_declarator(const Phrase *phrase, uint32_t open) {
    uint32_t after = phrase_skip(phrase, open);
    if (phrase_is(phrase, after, "[") && !phrase_is(phrase, after + 1, "["))
        return true;
    if (!phrase_is(phrase, after, "("))
        return phrase_is_any(phrase, open + 1, "* &");
    return !phrase_is(phrase, phrase_skip(phrase, after), "(");
}

static uint32_t last_name_within(const Phrase *phrase, uint32_t open) {
    uint32_t name = NO_TOKEN;
    for (uint32_t i = open + 1; i < phrase->count && !phrase_is_any(phrase, i, ") [");) {
        if (phrase_is(phrase, i, "(") && name != NO_TOKEN)
            break;
        if (phrase_is_name(phrase, i) || phrase_is_any(phrase, i, "* &"))
            name = phrase_is_name(phrase, i) ? i : NO_TOKEN;
        i = phrase_is(phrase, i, "(") ? i + 1 : phrase_skip(phrase, i);
    }
    return name;
}

static bool is_type_keyword(const Phrase *phrase, uint32_t at) {
    return lex_is_type_keyword(phrase->text + phrase->tokens[at].offset, phrase->tokens[at].length);
}

static bool ends_declarator(const Phrase *phrase, uint32_t at) {
    return phrase_is_any(phrase, at, "= : , ; {") || (phrase_is(phrase, at, "[") && !phrase_is(phrase, at + 1, "["));
}

static void note_name(Items *items, const Phrase *phrase, uint32_t at) {
    bool is_qualified =
        phrase_is(phrase, at - 1, "::") || (phrase_is(phrase, at - 1, "template") && phrase_is(phrase, at - 2, "::"));
    if (is_qualified && items->count > 0 && items->last != NO_TOKEN)
        items->last = at;
    else
        add_item(items, phrase, at);
}

uint32_t phrase_declared_name(const Phrase *phrase, uint32_t first, uint32_t end, bool has_type) {
    Items items = {.last = NO_TOKEN, .before_last = NO_TOKEN, .count = has_type, .macro_call = NO_TOKEN};
    for (uint32_t i = phrase_skip_templates(phrase, first); i < end && !ends_declarator(phrase, i);
         i = phrase_skip(phrase, i)) {
        uint32_t next = phrase_is(phrase, i + 1, "<") ? phrase_skip(phrase, i + 1) : i + 1;
        bool is_call = next < end && phrase_is(phrase, next, "(");
        if (phrase_is(phrase, i, "operator") || (phrase_is(phrase, i, "~") && phrase_is_name(phrase, i + 1)))
            return i;
        if (phrase_is(phrase, i, "(") && holds_declarator(phrase, i))
            return last_name_within(phrase, i);
        if (phrase_is(phrase, i, "requires") && phrase_is(phrase, is_call ? phrase_skip(phrase, next) : next, "{")) {
            i = is_call ? phrase_skip(phrase, next) : next;
        } else if (is_call && phrase_is_any(phrase, i, keywords_with_arguments)) {
            i = next;
        } else if (is_type_keyword(phrase, i) || (is_call && phrase_is_any(phrase, i, type_operators))) {
            add_item(&items, phrase, NO_TOKEN);
            i = phrase_is_any(phrase, i, type_operators) ? next : i;
        } else if (phrase_is_name(phrase, i) && (!is_call || holds_declarator(phrase, next))) {
            note_name(&items, phrase, i);
        } else if (phrase_is_macro_like(phrase, i) && !phrase_is(phrase, i - 1, "::")) {
            items.macro_call_typed = items.count > 0 || items.macro_call != NO_TOKEN;
            items.macro_call = i;
            i = next;
        } else if (phrase_is_name(phrase, i)) {
            return i;
        }
    }
    return choose_name(&items, phrase);
}

uint32_t phrase_name_end(const Phrase *phrase, uint32_t name) {
    if (phrase_is(phrase, name, "~"))
        return MIN(name + 2, phrase->count);
    if (!phrase_is(phrase, name, "operator"))
        return name + 1;
    uint32_t end = name + 2;
    if (name + 1 < phrase->count && phrase->tokens[name + 1].kind == TOKEN_IDENTIFIER)
        return phrase_find(phrase, end, phrase->count, "( ;");
    while (end < phrase->count && !phrase_is_any(phrase, end, "( < ; ..."))
        end++;
    return MIN(end, phrase->count);
}

void phrase_write_arguments(const Phrase *phrase, uint32_t first, uint32_t end, GString *out) {
    for (uint32_t i = first; i < end; i++) {
        bool is_tight = phrase_is_any(phrase, i, "< > ,") || phrase_is(phrase, i - 1, "<");
        if (i > first && (phrase_is(phrase, i - 1, ",") || (phrase->tokens[i].after_space && !is_tight)))
            g_string_append_c(out, ' ');
        phrase_write(phrase, i, i + 1, out);
    }
}

void phrase_write_name(const Phrase *phrase, uint32_t name, GString *out) {
    uint32_t end = phrase_name_end(phrase, name);
    bool has_type =
        end > name + 1 && phrase_is(phrase, name, "operator") && phrase->tokens[name + 1].kind == TOKEN_IDENTIFIER;
    phrase_write(phrase, name, name + 1, out);
    if (has_type)
        phrase_write_arguments(phrase, name + 1, end, g_string_append_c(out, ' '));
    for (uint32_t i = name + 1; i < end && !has_type; i++)
        phrase_write(phrase, i, i + 1, out);
}

/* The `<` that the `>` here closes, or NO_TOKEN. */
static uint32_t arguments_start(const Phrase *phrase, uint32_t close) {
    int depth = 0;
    int parentheses = 0;
    for (uint32_t i = close + 1; i-- > 0;) {
        parentheses += phrase_is(phrase, i, ")") - phrase_is(phrase, i, "(");
        if (parentheses == 0 && (depth += phrase_is(phrase, i, ">") - phrase_is(phrase, i, "<")) == 0)
            return i;
    }
    return NO_TOKEN;
}

uint32_t phrase_qualifier_start(const Phrase *phrase, uint32_t name) {
    uint32_t start = name;
    while (start >= 2 && phrase_is(phrase, start - 1, "::")) {
        uint32_t scope = phrase_is(phrase, start - 2, ">") ? arguments_start(phrase, start - 2) - 1 : start - 2;
        if (!phrase_is_name(phrase, scope))
            return start - 1;
        start = scope;
    }
    return start;
}

uint32_t phrase_parameters(const Phrase *phrase, uint32_t name) {
    uint32_t at = phrase_name_end(phrase, name);
    while (phrase_is_any(phrase, at, ") < ["))
        at = phrase_is(phrase, at, ")") ? at + 1 : phrase_skip(phrase, at);
    if (!phrase_is_macro_like(phrase, at) || !phrase_is(phrase, at + 1, "("))
        return phrase_is(phrase, at, "(") ? at : NO_TOKEN;
    /* A macro may wrap the list, as in `name OF((int a))`, or stand before it, as in `min UNEXPANDED()`. What is left
     * is an attribute, as in `name ALIGNED(16)`. */
    if (phrase_is(phrase, at + 2, "("))
        return at + 2;
    bool has_types = at + 2 < phrase->count && phrase->tokens[at + 2].kind == TOKEN_IDENTIFIER &&
                     !phrase_is_any(phrase, at + 3, ") , (");
    return has_types || phrase_is_any(phrase, at + 2, ") void") ? at + 1 : NO_TOKEN;
}
