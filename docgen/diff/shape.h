/* A declaration without what callers can't notice: layout, parameters' names, attributes and export macros. */
#pragma once

#include "diff/meaning.h"

typedef enum {
    TRAIT_CONST = 1 << 0,
    TRAIT_LVALUE = 1 << 1,
    TRAIT_RVALUE = 1 << 2,
    TRAIT_NOEXCEPT = 1 << 3,
    TRAIT_CONSTEXPR = 1 << 4,
    TRAIT_STATIC = 1 << 5,
    TRAIT_VIRTUAL = 1 << 6,
    TRAIT_EXPLICIT = 1 << 7,
    TRAIT_FINAL = 1 << 8,
    TRAIT_PURE = 1 << 9,
    TRAIT_DELETED = 1 << 10,
    TRAIT_DEFAULTED = 1 << 11,
} Trait;

typedef struct {
    const char *name, *type;
    const char *meaning;  /* of its type */
    const char *fallback; /* its default, or NULL */
} ShapeParameter;

typedef LIST(ShapeParameter) ShapeParameters;

/* Each text is tokens with one space between them. */
typedef struct {
    const json_t *symbol;
    const char *type;       /* a function's result; a variable's type; what an alias names */
    const char *value;      /* an initialiser, or a macro's body */
    const char *constraint; /* a requires clause, or a concept's definition */
    const char *type_meaning, *constraint_meaning;
    StringList bases;     /* the meanings of the public ones */
    StringList ancestors; /* the same, and theirs; set before a comparison */
    ShapeParameters params, template_params;
    unsigned traits;
    bool matched;
} Shape;

Shape *shape_of(const Declarations *all, const json_t *symbol);

/* The type that an alias names, as it is written. */
const char *shape_alias_target(Arena *arena, const json_t *alias);

/* `text` as tokens with one space between them. */
const char *shape_tokens(Arena *arena, const char *text);
