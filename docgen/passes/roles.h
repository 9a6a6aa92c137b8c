/* What a C function does with a type, as far as its signature and its name tell. */
#pragma once

#include "model/symbol.h"

typedef struct {
    Symbol *type; /* seen through aliases; NULL if it is not the project's */
    bool is_out;  /* whether the function hands a value back through it */
} Passing;

Passing passing_of(const Symbol *function, const Parameter *parameter);

Role role_of(const Symbol *function, const Symbol *owner);

/* Whether a word ends before this byte of a name in snake_case or camelCase. */
bool name_breaks_at(const char *name, size_t at);
