/* Makes a whole program of an example. */

#pragma once

#include "examples/needed.h"
#include "runner/plan.h"

typedef struct {
    Arena *arena; /* Holds what is made for the example. */
    const Example *example;
    const Fragment *fragment;
    const Setup *setup;    /* NULL for an example with its own `main`. */
    StringList headers;    /* To include besides its own. */
    StringList standard;   /* The standard headers to include after those. */
    StringList namespaces; /* To use. */
    NeededList needed;
    const Setup *declaring; /* The set-up that those come from. Device code has it too, though it is not put in it. */
    ProgramLanguage language;
} Wrapping;

/* The program as a person would write it. */
const char *wrap_for_reading(Arena *arena, const Wrapping *wrapping);

/* The program in which `#line` points each message at the header. */
const char *wrap_for_compiling(Arena *arena, const Wrapping *wrapping);

/* The same in parts, for an example that can be built with others. It leaves `name_checks` unset. */
BatchParts wrap_for_batch(Arena *arena, const Wrapping *wrapping);

/* The first includes of the program, as it has them; or NULL if something else comes first. */
const char *wrap_lead(Arena *arena, const Wrapping *wrapping);
