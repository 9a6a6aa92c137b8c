/* The commands that compile and link one language on this machine. */

#pragma once

#include "gpu.h"
#include "plan.h"
#include "pool.h"

typedef struct {
    const char *name; /* The compiler that was looked for. */
    bool found;
    const char *suffix; /* Of a source file. */
    const char *ending; /* Follows every source. */
    Words compile;      /* The compiler and its flags, to be followed by the files. */
    Words link;         /* Follows those, and the object file. */
    Words tools;        /* The programs in the command. */
    const char *key;    /* Changes with anything here, or in the environment, that could change an object file. */
} Toolchain;

Toolchain toolchain_find(const Plan *plan, ProgramLanguage language, const Gpu *gpu);

const char *toolchain_suffix(ProgramLanguage language);

/* Returns LD_LIBRARY_PATH=..., led by the folders that the plan links libraries from. */
const char *toolchain_library_path(const Plan *plan);
