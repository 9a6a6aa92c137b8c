/* What gantrydoc takes a name to mean where no compiler can say. The settings' [conventions] add to each list. */
#pragma once

#include "base/arena.h"

typedef enum {
    CONVENTION_DETAIL_NAMESPACE,    /* holds implementation details */
    CONVENTION_DEPRECATION_MACRO,   /* deprecates what it decorates, even if it expands to nothing here */
    CONVENTION_STATEMENT_MACRO,     /* stands alone, and is no part of the declaration below it */
    CONVENTION_CONSTRAINT_MACRO,    /* spells a template line or a constraint, and so tells overloads apart */
    CONVENTION_PRIVATE_CONDITION,   /* in an #if, guards what no user is meant to turn on */
    CONVENTION_DOCUMENTATION_MACRO, /* says that a documentation tool is running; never passed to the compiler */
    CONVENTION_FUNCTION_WRAPPER,    /* a template such as std::function, which is called as its argument is */
    CONVENTION_COUNT,
} Convention;

/* Patterns with * and ?. One that starts with ! names exceptions. */
typedef struct {
    StringList added[CONVENTION_COUNT];
} Conventions;

/* Whether a built-in or added pattern matches the name, and no exception does. `conventions` may be NULL. */
bool convention_holds(const Conventions *conventions, Convention convention, const char *name, size_t length);
