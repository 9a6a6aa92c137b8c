/* The state of one use of the runner. */

#pragma once

#include "gpu.h"
#include "plan.h"
#include "toolchain.h"

#include <stdatomic.h>

typedef struct {
    /* Set by the caller. */
    const Plan *plan;
    const char *cache; /* An absolute path. */
    int jobs;
    bool compile_only;
    bool require_gpu;

    /* Set by runner_open. */
    Gpu gpu;
    Toolchain toolchains[PROGRAM_LANGUAGES];
    const char *library_hash;
    Outcome *outcomes;        /* One for each of the plan's programs. */
    atomic_int *compilations; /* How often a compiler has made an object file, or failed to. */
} Runner;
