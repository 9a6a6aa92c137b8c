/* Where the parts of a declaration are among its tokens. Headers, comments and api.json files are all read by this. */
#pragma once

#include "syntax/element.h"

/* Each field is the token at which a part starts. The part runs up to the next, so one that isn't there is empty.
 *
 *   template <class T>  requires Small<T>  static auto  (*        Grid::      visit  )(int cell) const
 *   ^start              ^constraint        ^specifiers  ^opening  ^qualifier  ^name  ^name_end
 *
 *   -> int   requires Flat<T>        : 4      = 0
 *   ^arrow   ^trailing_constraint    ^colon   ^initializer   ^end
 */
typedef struct {
    uint32_t start, constraint, specifiers;
    uint32_t opening;         /* the outermost parenthesis that holds the name */
    uint32_t qualifier, name; /* for an operator the word `operator`, and for a destructor the `~` */
    uint32_t name_end;        /* after any template arguments */
    uint32_t arrow, trailing_constraint;
    uint32_t colon;       /* before a class's bases, an enum's type or a field's width */
    uint32_t initializer; /* its `=`, or a variable's `{` */
    uint32_t end;

    /* The brackets that open these lists; NO_TOKEN if there are none. */
    uint32_t template_parameters; /* of the last template line */
    uint32_t parameters;          /* of a function or a pointer to one */
} Outline;

/* `name` is NO_TOKEN if the range holds only a type. The outline then has an empty name, where one would stand. */
Outline outline_read(const Phrase *phrase, TokenRange all, uint32_t name);

/* Whether the parameters go with the name itself, as in `(name)(int)`, and not with a pointer, as in `(*name)(int)`. */
bool outline_is_function(const Phrase *phrase, const Outline *outline);

/* ---- Where the compiler hasn't named what is declared ---- */

/* The name that a declaration or parameter in [first, end) seems to declare, or NO_TOKEN. `has_type` says that the type
 * stood before `first`. */
uint32_t phrase_declared_name(const Phrase *phrase, uint32_t first, uint32_t end, bool has_type);

/* The `class`, `struct`, `union` or `enum` of a phrase that is all of a type's head, up to its `{`. NO_TOKEN if the
 * braces would be a function's body or an initializer. `name` gets the type's name, or NO_TOKEN. */
uint32_t phrase_class_key(const Phrase *phrase, uint32_t *name);
