/* Works out which class a type names when templates compute it, as in `typename base_of<Derived>::type`.
 *
 * The compiler can't say: it has an answer only for each set of template arguments. So this follows aliases and picks
 * specialisations as it would, leaving unknown whatever depends on those arguments or on a constant's value.
 */
#pragma once

#include "model/model.h"

/* A type or a value. NULL stands for one that is unknown, and so does an empty term among alternatives. */
typedef struct Term {
    Symbol *symbol;                /* a class, which for a template is the primary one; or an enumerator */
    const char *literal;           /* else `true`, `3` or `int` */
    size_t parameter;              /* else, in a specialisation's pattern, which of its parameters, from 1 */
    LIST(struct Term *) arguments; /* the template's, with its defaults */
    struct Term *otherwise;        /* what it is for other template arguments */
} Term;

/* One definition of a class, with what is known of its template parameters. */
typedef struct {
    Symbol *class;
    Term **values; /* one for each parameter; or NULL, if none is known */
} Instance;

typedef LIST(Instance) InstanceList;

typedef struct {
    const Model *model;
    Arena *arena;
    GHashTable *patterns; /* a specialisation -> the Term of its name */
    int steps_left;       /* templates may recurse without end */
} Evaluator;

/* What a span of the instance's own signature names. */
Term *term_evaluate(Evaluator *evaluator, Instance instance, Span span);

/* The definitions that a term may stand for: one if its arguments decide, and none if it is no class. */
InstanceList term_definitions(Evaluator *evaluator, const Term *term);
