/* What a block of code is good for: whether it is an example at all, and whether running it would prove anything. */

#pragma once

#include "examples/fragment.h"

/* Whether it only restates declarations. `declared` is the set of the library's names, without their scopes. */
bool worth_is_listing(const Fragment *fragment, GHashTable *declared);

/* Returns why a run would prove nothing, or NULL. Variables that are never set are left for the compiler to find. */
const char *worth_why_not_run(const Fragment *fragment, bool has_constructors);

/* Whether it calls CUDA's runtime or driver by name. */
bool worth_calls_cuda(const Fragment *fragment);

/* Whether its statements are about the threads of a kernel, and so can't stand in `main`. */
bool worth_is_kernel_body(const Fragment *fragment);
