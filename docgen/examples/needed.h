/* The declarations that a set-up gives only to the examples that need them. */

#pragma once

#include "examples/setup.h"

typedef struct {
    const Construct *construct; /* In the set-up's `optional`. */
    bool at_file_scope;         /* Otherwise it goes before the statements. */
} NeededDeclaration;

typedef LIST(NeededDeclaration) NeededList;

/* Those whose name the example uses and doesn't declare, and those that they use in turn, in the set-up's order. */
NeededList needed_find(Arena *arena, const Setup *setup, const Fragment *fragment);

/* Whether it is a function with no body, or is `extern`. */
bool needed_is_undefined(const Construct *construct, const Setup *setup);

/* The name of the first such among them, or NULL. */
const char *needed_undefined_name(const NeededList *needed, const Setup *setup);

/* The name of the first variable among them that has no initializer, or NULL. */
const char *needed_unset_variable(const NeededList *needed, const Setup *setup);
