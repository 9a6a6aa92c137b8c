/* The state of one use of the runner. */

#pragma once

#include "gpu.h"
#include "plan.h"
#include "toolchain.h"

#include <stdatomic.h>

enum { KEPT_OUTPUT_SIZE = 64 << 10 };

/* What all the workers write to. */
typedef struct {
    atomic_int compilations; /* How often a compiler has made an object file, or failed to. */
    atomic_bool has_fault;
    char fault[512]; /* See fault.h. */
} Tally;

typedef struct {
    /* Set by the caller. */
    const Plan *plan;
    const char *cache; /* An absolute path. */
    int jobs;
    bool compile_only;
    bool require_gpu;
    bool verbose;      /* Tell of each example, and show each failure in full. */
    bool keeps_output; /* Fill `printed`, and tell of nothing. */

    /* Set by runner_open. */
    Gpu gpu;
    bool uses_host_back_end; /* There is no GPU, and the plan has flags for that. */
    Toolchain toolchains[PROGRAM_LANGUAGES];
    Words launcher;
    const char *library_hash;
    Outcome *outcomes;                 /* One for each of the plan's programs. */
    char (*printed)[KEPT_OUTPUT_SIZE]; /* By each that failed for its output. One that fills this is cut short. */
    Tally *tally;
} Runner;

/* Whether the program is built for the library's CPU back end, and so needs no GPU. */
static inline bool runner_builds_for_host(const Runner *runner, const Program *program) {
    return runner->uses_host_back_end && program->fits_host;
}

static inline const Toolchain *runner_toolchain(const Runner *runner, const Program *program) {
    bool becomes_cxx = program->language == PROGRAM_CUDA && runner_builds_for_host(runner, program);
    return &runner->toolchains[becomes_cxx ? PROGRAM_CXX : program->language];
}

static inline bool program_is_built(const Program *program) {
    return program->goal != GOAL_SKIP && program->goal != GOAL_REJECT;
}
