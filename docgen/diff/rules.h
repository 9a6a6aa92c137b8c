/* Which differences between two versions of one declaration break its callers. */
#pragma once

#include "diff/shape.h"

typedef struct {
    GString *reasons; /* every difference, with "; " between them */
    bool breaks;
} Verdict;

/* Adds what differs to the verdict. */
void rules_compare(const Shape *before, const Shape *after, Verdict *verdict);

/* Whether every call of `before` also fits the parameters of `after`. */
bool rules_accepts_calls(const Shape *before, const Shape *after);

bool rules_needs_arguments(const Shape *shape);
