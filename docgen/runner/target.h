/* Builds one source file in a folder of the cache, doing only the steps that are due. */

#pragma once

#include "state.h"

typedef enum { TARGET_PROGRAM, TARGET_OBJECT, TARGET_PRECOMPILED_HEADER } TargetKind;

typedef struct {
    const Runner *runner;
    const Toolchain *toolchain;
    TargetKind kind;
    const char *folder;
    const char *key;    /* Of the source. */
    const char *source; /* NULL when only a build that is already there will do. */
    const char *lead;   /* The source's first includes. If they have been precompiled, that is used. May be NULL. */
} Target;

typedef struct {
    const char *program; /* NULL if the build failed, or the target is no program. */
    bool is_compiled;    /* Then a failure was the linker's. */
    const char *log;     /* The compiler's messages, and the linker's. */
} TargetBuild;

/* The folder is named for what `identity` stands for, so that a new version of it takes the place of the old. */
Target target_new(const Runner *runner, const Toolchain *toolchain, TargetKind kind, const char *identity,
                  const char *source);

/* The target that precompiles a source's first includes. */
Target target_for_lead(const Runner *runner, const Toolchain *toolchain, const char *lead);

/* Whether the compiler has seen this source, and every header is as it was then. */
bool target_is_compiled(const Target *target);

/* A fault of the machine fails the build, and is recorded (fault.h). */
TargetBuild target_build(const Target *target);

/* Has the compiler find the headers that the source includes. */
void target_find_headers(const Target *target);

/* The headers that it found, in their order; none if it failed. */
Words target_headers(const Target *target);
