/* An argument that is kept, with its own copy of a struct's bytes, and its buffer or variable kept alive. */
#ifndef GANTRY_KEPT_ARG_H
#define GANTRY_KEPT_ARG_H

#include <gantry/arg.h>

bool gt_arg_copy(gantry_arg *copy, const gantry_arg *arg); /* leaves `copy` unset on failure */
void gt_arg_clear(gantry_arg *arg);

#endif
