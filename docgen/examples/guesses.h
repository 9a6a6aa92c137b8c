/* Guesses declarations for the names that examples use and don't declare. */

#pragma once

#include "examples/fragment.h"
#include "model/model.h"

typedef struct {
    const char *type; /* Of the variable, or of the function's result. */
    int weight;
    bool is_function;
    bool is_made_empty; /* An example makes an object of this class without arguments. */
} TypeGuess;

typedef struct {
    const char *name;
    size_t uses;             /* How many examples leave it undeclared. */
    LIST(TypeGuess) guesses; /* The likeliest first. */
} UndeclaredName;

typedef LIST(UndeclaredName *) UndeclaredList;

/* The commonest first. Names that look like the library's own are left out, so that a renamed function still fails. */
UndeclaredList guesses_make(Arena *arena, const Model *model, const Fragment *fragments, size_t count);
