/* A declaration without what callers can't notice: layout, parameters' names, attributes and export macros. */
#pragma once

#include "model/arena.h"
#include "model/json.h"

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
} Trait;

typedef struct {
    const char *name, *type;
    const char *fallback; /* its default, or NULL */
} ShapeParameter;

typedef LIST(ShapeParameter) ShapeParameters;

/* Each text is tokens with one space between them. */
typedef struct {
    const json_t *symbol;
    const char *type;       /* a function's result; a variable's type; what an alias names */
    const char *value;      /* an initialiser, or a macro's body */
    const char *constraint; /* a requires clause, or a concept's definition */
    ShapeParameters params, template_params;
    unsigned traits;
    bool matched;
} Shape;

Shape *shape_of(Arena *arena, const json_t *symbol);

/* `text` as tokens with one space between them. */
const char *shape_tokens(Arena *arena, const char *text);
