/* Builds one source file into a program, in a folder of the cache, doing only the steps that are due. */

#pragma once

#include "state.h"

typedef struct {
    const Runner *runner;
    const Toolchain *toolchain;
    const char *folder;
    const char *key;    /* Of the source. */
    const char *source; /* NULL when only a build that is already there will do. */
} Target;

typedef struct {
    const char *program; /* NULL if the build failed. */
    bool is_compiled;    /* Then a failure was the linker's. */
    const char *log;     /* The compiler's messages, and the linker's. */
} TargetBuild;

/* Names the folder for what `identity` stands for, so that a new version of it takes the place of the old. */
const char *target_folder(const Runner *runner, const Toolchain *toolchain, const char *identity);

Target target_new(const Runner *runner, const Toolchain *toolchain, const char *identity, const char *source);

/* Whether the compiler has seen this source, and every header is as it was then. */
bool target_is_compiled(const Target *target);

TargetBuild target_build(const Target *target);

/* Returns a digest of the headers that the source includes, directly or not, in order; NULL if they can't be found. */
const char *target_headers(const Target *target);
