/* What an example would do if it ran, as far as its tokens tell. */

#pragma once

#include "examples/fragment.h"

/* Returns why a run would prove nothing, or NULL. Variables that are never set are left for the compiler to find. */
const char *fragment_why_not_run(const Fragment *fragment, bool has_constructors);

/* Whether it calls CUDA's runtime or driver by name. */
bool fragment_calls_cuda(const Fragment *fragment);

/* Whether its statements are about the threads of a kernel, and so can't stand in `main`. */
bool fragment_is_kernel_body(const Fragment *fragment);
