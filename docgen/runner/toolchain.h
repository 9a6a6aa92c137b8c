/* The commands that compile and link one language on this machine. */

#pragma once

#include "gpu.h"
#include "plan.h"
#include "pool.h"

typedef struct {
    const char *name; /* The compiler that was looked for. */
    bool found;
    bool is_nvcc;
    bool can_precompile; /* Headers. */
    const char *suffix;  /* Of a source file. */
    const char *ending;  /* Follows every source. */
    Words compile;       /* The compiler and its flags, to be followed by the files. */
    Words link;          /* Follows those, and the object file. */
    Words tools;         /* The programs in the command. */
    const char *key;     /* Changes with anything here, or in the environment, that could change an object file. */
} Toolchain;

/* `for_host` adds the flags of the library's CPU back end. */
Toolchain toolchain_find(const Plan *plan, ProgramLanguage language, const Gpu *gpu, bool for_host);

/* The path of a program that is named by its path, or is on the PATH; or NULL. */
const char *toolchain_find_program(const char *name);

const char *toolchain_suffix(ProgramLanguage language);

/* Returns LD_LIBRARY_PATH=..., led by the folders that libraries are linked from. */
const char *toolchain_library_path(const Toolchain *toolchain);
