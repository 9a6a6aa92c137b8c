/* Finds the symbol that a name means, by C++'s rules of scope. Signatures, comments and `diff` all ask here.
 *
 * A name may end in template arguments, spelt as a specialisation's name is: `Grid<T, 1>` finds that specialisation if
 * there is one, and else the template.
 */
#pragma once

#include "model/model.h"

/* How well a symbol fits what is looked for. Of namesakes in one scope the highest wins, and of equals the first.
 * 0 passes it over, so that the search goes on outwards. */
typedef int ScopeRank(const Symbol *candidate, const void *context);

typedef struct {
    const Model *model;
    ScopeRank *rank;
    const void *context;    /* for `rank` */
    const SourceFile *file; /* whose `using namespace` lines at file scope count; may be NULL */
} ScopeQuery;

/* Looks in a scope, and in those that it inherits from, stands for or imports. NULL is the global scope. */
Symbol *scope_find_member(const ScopeQuery *query, const Symbol *scope, const char *name);

/* Looks in `from`, which may be NULL, and then in each scope around it. A template parameter hides what is outside. */
Symbol *scope_find_unqualified(const ScopeQuery *query, const Symbol *from, const char *name);

/* The same for a name of several parts: `a`, `Grid<T>` and `resize`. A first part of "" stands for a leading `::`. */
Symbol *scope_find(const ScopeQuery *query, const Symbol *from, const StringList *parts);

/* The URL that another project's inventory has for a name such as `std::vector`, as seen from `from`; or NULL. */
const char *scope_find_outside(const Model *model, const Symbol *from, const char *name);

/* A rank that takes only what can stand before `::`. */
ScopeRank scope_rank_qualifier;
