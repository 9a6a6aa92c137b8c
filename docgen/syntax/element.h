/* The pieces that a declaration is a row of. Each reader of declarations steps through these, so it is settled here
 * alone where a name ends and what counts as a macro.
 *
 *   [[nodiscard]]   GEO_API   static    unsigned   geo::Grid<T>::rows   (int a)   ALIGNED(8)
 *   attribute       macro     keyword   built-in   name                 other     macro call
 */
#pragma once

#include "lex/phrase.h"

typedef enum {
    ELEMENT_OTHER,      /* a sign, a literal, or brackets with all that they hold */
    ELEMENT_END,        /* such a one as no declared name can follow: `=`, `,` or an array's bound */
    ELEMENT_DECLARATOR, /* parentheses around a name, as in `(*name)(int)` and `(name)[3]` */
    ELEMENT_KEYWORD,    /* with any parentheses of its own: `noexcept(N > 0)` */
    ELEMENT_ATTRIBUTE,  /* `[[...]]`, `__attribute__((...))` or `__declspec(...)` */
    ELEMENT_BUILT_IN,   /* a type's keyword, or `decltype(x)` */
    ELEMENT_NAME,       /* with its qualifier and template arguments; an operator's or a destructor's too */
    ELEMENT_MACRO,      /* by its style, so it may yet be a name in capitals, as FILE is */
    ELEMENT_MACRO_CALL,
} ElementKind;

typedef struct {
    ElementKind kind;
    uint32_t first, end;
    uint32_t name; /* the last part of a qualified name; else the same as `first` */
} Element;

/* The element that starts here. Past the end of the phrase it is one token of no particular kind. */
Element element_at(const Phrase *phrase, uint32_t at);

static inline bool element_is_macro(Element element) {
    return element.kind == ELEMENT_MACRO || element.kind == ELEMENT_MACRO_CALL;
}

/* Whether it starts with a word that the language doesn't reserve, or is an operator's or a destructor's name. */
static inline bool element_is_name_or_macro(Element element) {
    return element.kind == ELEMENT_NAME || element_is_macro(element);
}

/* Whether the parentheses here start with a type and a name, as in `(int a)`, and not as `(8)` and `(mutex)` do. */
bool phrase_holds_parameter(const Phrase *phrase, uint32_t open);

/* The index after one part of a name, which takes several tokens for an operator or a destructor. Any template
 * arguments start there. */
uint32_t phrase_name_end(const Phrase *phrase, uint32_t name);

/* The index after that part and its template arguments. */
uint32_t phrase_part_end(const Phrase *phrase, uint32_t name);

/* Appends that part in its usual spelling: `operator()`, `operator bool`, `~Grid`. */
void phrase_write_name(const Phrase *phrase, uint32_t name, GString *out);
