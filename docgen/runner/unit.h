/* Builds one source file into a program, in a folder of the cache, doing only the steps that are due. */

#pragma once

#include "session.h"

typedef struct {
    const Session *session;
    const Toolchain *toolchain;
    const char *folder;
    const char *key;    /* Of the source. */
    const char *source; /* NULL when only a build that is already there will do. */
} Unit;

typedef struct {
    const char *program; /* NULL if the build failed. */
    bool is_compiled;    /* Then a failure was the linker's. */
    const char *log;     /* The compiler's messages, and the linker's. */
} UnitBuild;

/* Names the folder for what `identity` stands for, so that a new version of it takes the place of the old. */
const char *unit_folder(const Session *session, const Toolchain *toolchain, const char *identity);

Unit unit_new(const Session *session, const Toolchain *toolchain, const char *identity, const char *source);

/* Whether the compiler has seen this source, and every header is as it was then. */
bool unit_is_compiled(const Unit *unit);

UnitBuild unit_build(const Unit *unit);

/* Returns a digest of the headers that the source includes, directly or not, in order; NULL if they can't be found. */
const char *unit_headers(const Unit *unit);
