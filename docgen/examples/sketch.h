/* A sketch is an example that leaves out something which it needs in order to run. This makes code of one, so that a
 * compiler can check the rest. */

#pragma once

#include "base/arena.h"

typedef struct {
    const char *text;    /* The code, with each line where it was. */
    const char *omitted; /* What it leaves out first, such as "a value"; NULL if it is no sketch. */
    StringList names;    /* Those that may be undeclared for that reason. */
    bool *lenient;       /* For each line, from 0: whether an error there, other than a wrong name, may be due to it. */
    size_t line_count;
} Sketch;

/* Also drops what is no code and takes nothing away: a `...` between statements, and the numbers of numbered lines. */
Sketch sketch_read(Arena *arena, const char *text);
