/* Guesses which name a declaration declares, where the compiler hasn't said.
 *
 * Macros are not expanded. One is told from the declared name by its style, and only where both would fit.
 */

#include "syntax/outline.h"

/* Whether the element is an operator's or a destructor's name, or a name that parameters follow. */
static bool names_function(const Phrase *phrase, Element element, uint32_t end) {
    bool is_called = element.end < end && phrase_is(phrase, element.end, "(") &&
                     element_at(phrase, element.end).kind != ELEMENT_DECLARATOR;
    return element.kind == ELEMENT_NAME && (is_called || !phrase_is_name(phrase, element.name));
}

/* What has been passed in the search for a name. */
typedef struct {
    uint32_t name; /* the best so far, or NO_TOKEN */
    bool is_sure;  /* that `name` is no type, since it is plain and follows one */
    bool has_word; /* a type, a name or a macro */
    bool has_type; /* a word that is no macro, or a star after any word */
} NameSearch;

static const NameSearch before_type = {.name = NO_TOKEN};
static const NameSearch after_type = {.name = NO_TOKEN, .has_word = true, .has_type = true};

/* A macro is the name only where no plain name follows a type: it is in `API size_t MAX_SIZE`, and it isn't in
 * `FILE *file UNUSED` or `API point origin ALIGNED(8)`. */
static bool is_attribute(const Phrase *phrase, const NameSearch *search, Element macro) {
    bool follows_plain_name = search->name != NO_TOKEN && !phrase_is_macro_like(phrase, search->name);
    bool has_arguments = macro.kind == ELEMENT_MACRO_CALL && !phrase_holds_parameter(phrase, macro.first + 1);
    return search->is_sure || (follows_plain_name && has_arguments);
}

/* The name is the last word that has another before it: `const size_t` and `REGISTER(a)` have none. */
static void pass_element(const Phrase *phrase, NameSearch *search, Element element) {
    search->has_type |= search->has_word && phrase_is_any(phrase, element.first, "* & &&");
    bool is_word = element.kind == ELEMENT_BUILT_IN || element_is_name_or_macro(element);
    if (!is_word || (element_is_macro(element) && is_attribute(phrase, search, element)))
        return;
    search->name = search->has_word && element.kind != ELEMENT_BUILT_IN ? element.name : NO_TOKEN;
    bool is_alias = phrase_is(phrase, element.first - 1, "using");
    search->is_sure = is_alias || (search->has_type && element.kind == ELEMENT_NAME);
    search->has_type |= !element_is_macro(element);
    search->has_word = true;
}

/* `using`, `concept` and `namespace` stand in a type's place. Within a declarator's parentheses, what stands before a
 * star is no name: `(CALLBACK *done)` -> `done`, and `(Grid::*)` -> none. */
static bool ends_type(const Phrase *phrase, Element element, bool is_nested) {
    return phrase_is_any(phrase, element.first, is_nested ? "( * &" : "using concept namespace");
}

/* A call with no plain type before it may be a macro's, so it yields to one that has: `_Acquires_(m) lock take()`. */
uint32_t phrase_declared_name(const Phrase *phrase, uint32_t first, uint32_t end, bool has_type) {
    NameSearch search = has_type ? after_type : before_type;
    uint32_t untyped_call = NO_TOKEN;
    bool is_nested = false;
    for (uint32_t at = first; at < end;) {
        Element element = element_at(phrase, at);
        if (element.kind == ELEMENT_END)
            break;
        is_nested |= element.kind == ELEMENT_DECLARATOR;
        at = element.kind == ELEMENT_DECLARATOR ? at + 1 : element.end;
        if (names_function(phrase, element, end)) {
            if (search.has_type)
                return element.name;
            untyped_call = MIN(untyped_call, element.name);
            search = before_type;
        } else if (ends_type(phrase, element, is_nested)) {
            search = after_type;
        } else {
            pass_element(phrase, &search, element);
        }
    }
    return untyped_call != NO_TOKEN ? untyped_call : search.name;
}

/* `struct API Grid PACKED : Base` -> `Grid`, and `struct grid *make()` -> none. */
uint32_t phrase_class_key(const Phrase *phrase, uint32_t *name) {
    uint32_t key = phrase_find(phrase, 0, phrase->count, "class struct union enum");
    uint32_t end = phrase_find(phrase, key, phrase->count, ": final");
    bool has_plain_name = false;
    *name = NO_TOKEN;
    for (Element element = element_at(phrase, key); element.first < end; element = element_at(phrase, element.end)) {
        if (phrase_is_any(phrase, element.first, "= * &") || names_function(phrase, element, end))
            return NO_TOKEN;
        if (element.kind == ELEMENT_NAME || (element.kind == ELEMENT_MACRO && !has_plain_name))
            *name = element.name;
        has_plain_name |= element.kind == ELEMENT_NAME;
    }
    return key < phrase->count ? key : NO_TOKEN;
}
