/* The names that an example uses and doesn't declare, as far as its tokens tell. */

#pragma once

#include "examples/fragment.h"

/* Whether the name is being declared here, as a parameter, a local or a member. */
bool names_is_declared_at(const Phrase *code, uint32_t at);

/* Adds to a set the names that the construct uses and doesn't declare for itself. */
void names_add_free(Arena *arena, const Phrase *code, const Construct *construct, GHashTable *names);

/* The set of those that these parts of the example use, and that it declares nowhere. It lies in the arena. */
GHashTable *names_undeclared(Arena *arena, const Fragment *fragment, unsigned parts);
