/* One side of a comparison. */
#pragma once

#include "diff/shape.h"

typedef LIST(Shape *) ShapeList;

typedef struct {
    Arena *arena;
    GHashTable *by_name; /* name -> ShapeList, of what is promised */
    GHashTable *fields;  /* a record's name -> StringList of its fields' names, in order */
    GHashTable *tags;    /* `tag` -> `name`, for each `typedef struct tag name` */
    StringList names;
} Api;

/* See api_load() for `with_answers`. */
Api api_index(Arena *arena, const json_t *document, bool with_answers);

/* A header goes by its id, which unlike its path doesn't depend on where the checkout was. */
const char *api_name(const Symbol *symbol);

/* The name of the class or struct that it is a true member of, or NULL. A C function's parent isn't one. */
const char *api_scope(const Symbol *symbol);

/* The first with this name, or NULL. */
const Shape *api_find(const Api *api, const char *name);

/* The same for the meaning of a type, whatever its template arguments. */
const Shape *api_find_class(const Api *api, const char *meaning);

/* The meanings of its public bases, and of theirs. */
StringList api_ancestors(const Api *api, const Shape *shape);

/* The type that `name` stands for, if it is an alias or the tag of a typedef; else NULL. */
const char *api_successor(const Api *api, const char *name);
