/* The flags that examples are compiled and linked with. */

#pragma once

#include "model/model.h"
#include "runner/plan.h"
#include "settings/settings.h"

typedef struct {
    Arena *arena;
    StringList compile[PROGRAM_LANGUAGES], link;
    StringList host_compile, host_link; /* For the library's CPU back end. */
    const char *cuda_standard;          /* The last that was named, since nvcc objects to two. It is in its list. */
} ExampleFlags;

/* Gathers them from the flags for parsing, those for examples, and the include folders that were found. */
ExampleFlags example_flags(const Model *model, const Settings *settings);
