/* Makes a whole program of an example. */

#pragma once

#include "examples/fragment.h"
#include "examples/setup.h"
#include "runner/plan.h"

typedef struct {
    const Example *example;
    const Fragment *fragment;
    const Setup *setup;    /* NULL for an example with its own `main`. */
    StringList headers;    /* To include besides its own. */
    StringList standard;   /* The standard headers to include after those. */
    StringList namespaces; /* To use. */
} Wrapping;

/* The program as a person would write it. */
const char *wrap_for_reading(Arena *arena, const Wrapping *wrapping);

/* Fills in the program's source, in which `#line` points each message at the header. */
void wrap_for_compiling(Arena *arena, const Wrapping *wrapping, Program *program);
