/* Builds examples together, where that can't hide a fault, since most of a C++ build goes on reading headers. */

#pragma once

#include "target.h"

typedef struct {
    TargetBuild build;
    const char *selector; /* The argument that picks this example from a shared program; NULL if it was built alone. */
} ProgramBuild;

/* Builds in batches those of the plan's programs that are due and can share one. */
void batch_build_all(const Runner *runner);

/* Returns the build of a batch that holds the program, or else builds it alone. */
ProgramBuild batch_build_one(const Runner *runner, const Program *program);

ProgramBuild batch_build_alone(const Runner *runner, const Program *program);
