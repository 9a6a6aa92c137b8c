/* What a C function does with a type, as far as its signature, its name and its comment tell. */
#pragma once

#include "model/model.h"

typedef struct {
    Symbol *type; /* seen through aliases; NULL if it is not the project's */
    bool is_out;  /* whether the function could hand a value back through it */
} Passing;

Passing passing_of(const Symbol *function, const Parameter *parameter);

/* Notes on each C type what makes one, and gives each function that belongs to a type its role. */
void roles_assign(Model *model);

/* Whether a word ends before this byte of a name in snake_case or camelCase. */
bool name_breaks_at(const char *name, size_t at);
