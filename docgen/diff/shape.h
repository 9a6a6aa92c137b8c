/* A declaration without what callers can't notice: layout, parameters' names, attributes and export macros. */
#pragma once

#include "base/json.h"
#include "model/symbol.h"

/* Three spellings of a type. */
typedef struct {
    const char *plain, *meaning; /* see signature/meaning.h; "" if there is no type */
    const char *canonical;       /* the compiler's, or NULL */
} ShapeType;

typedef struct {
    const char *name;
    ShapeType type;
    const char *fallback; /* its default, or NULL */
} ShapeParameter;

typedef LIST(ShapeParameter) ShapeParameters;

/* Each text is tokens with one space between them. */
typedef struct {
    const json_t *object; /* in the api.json */
    const Symbol *symbol;
    ShapeType type;       /* a function's result; a variable's type; what an alias names */
    ShapeType constraint; /* a requires clause, or a concept's definition */
    const char *value;    /* an initializer, or a macro's body */
    StringList bases;     /* the meanings of the public ones */
    StringList ancestors; /* the same, and theirs; set before a comparison */
    ShapeParameters params, template_params;
    bool matched;
} Shape;

Shape *shape_of(Arena *arena, const json_t *object, const Symbol *symbol);

/* Whether they are the same on any platform, as far as their spelling tells. */
bool shape_types_match(const ShapeType *before, const ShapeType *after);

/* Whether the compiler found them the same, as it does `int64_t` and `long` on some platforms. */
bool shape_types_coincide(const ShapeType *before, const ShapeType *after);
