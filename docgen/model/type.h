/* The parts of a signature. Each knows where it stands in Symbol.signature, and so which of the links are its own. */
#pragma once

#include "base/arena.h"

/* A range of bytes in a signature. It is empty for a part that the signature doesn't show. */
typedef struct {
    unsigned start, length;
} Span;

typedef LIST(Span) SpanList;

static inline unsigned span_end(Span span) {
    return span.start + span.length;
}

static inline bool span_holds(Span span, unsigned offset) {
    return offset >= span.start && offset < span_end(span);
}

/* A part that is kept as it is written, such as an initializer. `text` is NULL if the declaration has none. */
typedef struct {
    const char *text;
    Span span;
} Clause;

/* A type, as one declaration writes it. `text` is NULL if there is none, as for a constructor's result. */
typedef struct {
    const char *text;      /* as written, without the declared name */
    const char *canonical; /* the compiler's spelling, with no alias or macro in it; NULL where it didn't parse */
    Span span;             /* all of it, with the declared name and any specifiers */

    /* The type alone, in the two halves that go around a name. A space stands between two spans of a half.
     *
     *   GEO_API static void (CALLBACK *on_exit)(int) ALIGNED(8)  ->  `void (`, `*` and `)(int)`
     */
    SpanList before, after;

    struct Symbol *symbol; /* the project's type that it names, maybe an alias: Grid, in `const Grid<T> *` */
    unsigned pointers;     /* how many stars are written */
    bool is_const;         /* of what the stars finally point at */
    bool is_reference, is_array;
    bool is_function; /* or a pointer to one */
} Type;

/* What is written before a declaration's name. */
typedef enum {
    SPECIFIER_STATIC = 1 << 0,
    SPECIFIER_EXTERN = 1 << 1,
    SPECIFIER_INLINE = 1 << 2,
    SPECIFIER_CONSTEXPR = 1 << 3,
    SPECIFIER_CONSTEVAL = 1 << 4,
    SPECIFIER_CONSTINIT = 1 << 5,
    SPECIFIER_VIRTUAL = 1 << 6, /* also of an override that doesn't say so */
    SPECIFIER_EXPLICIT = 1 << 7,
    SPECIFIER_FRIEND = 1 << 8, /* a function that is declared in a class and is no member of it */
    SPECIFIER_MUTABLE = 1 << 9,
    SPECIFIER_THREAD_LOCAL = 1 << 10,
    SPECIFIER_NODISCARD = 1 << 11,
    SPECIFIER_NORETURN = 1 << 12,
    SPECIFIER_SCOPED = 1 << 13,  /* `enum class` */
    SPECIFIER_TYPEDEF = 1 << 14, /* and not `using` */
} Specifier;

/* What is written after a function's parameters, or after a class's name. */
typedef enum {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_VOLATILE = 1 << 1,
    QUALIFIER_LVALUE = 1 << 2,
    QUALIFIER_RVALUE = 1 << 3,
    QUALIFIER_NOEXCEPT = 1 << 4, /* always or on a condition, but not `noexcept(false)` */
    QUALIFIER_OVERRIDE = 1 << 5,
    QUALIFIER_FINAL = 1 << 6,
    QUALIFIER_PURE = 1 << 7,
    QUALIFIER_DELETED = 1 << 8,
    QUALIFIER_DEFAULTED = 1 << 9,
} Qualifier;

/* The names that api.json uses, from the lowest flag up. Each list ends in NULL. */
extern const char *const specifier_names[];
extern const char *const qualifier_names[];
