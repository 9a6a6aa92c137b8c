/* Builds examples together, where that can't hide a fault, since most of a C++ build goes on reading headers. */

#pragma once

#include "target.h"

/* Neighbours in an array of programs. */
typedef struct {
    const Program **first;
    size_t count;
} Batch;

typedef struct {
    TargetBuild build;
    const char *selector; /* The argument that picks this example from a shared program; NULL if it was built alone. */
} ProgramBuild;

/* Whether neither the program's own build nor a batch's is up to date. */
bool batch_is_due(const Runner *runner, const Program *program);

/* Builds as many of them as it can in one go. The others are left to be built alone. It reorders them. */
void batch_build(const Runner *runner, Batch batch);

/* Returns the build of a batch that holds the program, or else builds it alone. */
ProgramBuild batch_build_one(const Runner *runner, const Program *program);

ProgramBuild batch_build_alone(const Runner *runner, const Program *program);
