/* What each example of a run includes, directly or not, and so which may follow which in a batch. */

#pragma once

#include "state.h"

typedef struct {
    const char *family; /* Differs between examples that can't share a batch, whatever they include. */
    Words headers;      /* In the order in which they are read. */
    Words sorted;       /* The same, by name. */
    bool is_order_free; /* Each header that the example names is known to compile by itself. */
} Inclusion;

typedef struct {
    const Program *program;
    const Inclusion *inclusion; /* Shared by those whose includes are written alike. */
} Candidate;

/* Sets the inclusion of each candidate, and reorders them so that none comes before one that it may follow. */
void inclusion_find(const Runner *runner, Candidate *candidates, size_t count);

/* Whether the later example then still has just the headers that it would have alone. */
bool inclusion_may_follow(const Inclusion *earlier, const Inclusion *later);
