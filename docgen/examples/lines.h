/* What an example's comments ask for: lines to hide, and the output to expect. */

#pragma once

#include "model/example.h"

/* A line that says `// Output:`, and the comment lines below it. */
typedef struct {
    size_t heading, end; /* Indexes of lines. */
    const char *rest;    /* What follows on the heading's own line; may be "". */
} OutputBlock;

typedef struct {
    LIST(OutputBlock) blocks;
    const char *text; /* NULL if the example expects nothing in particular. */
    size_t index;     /* Of the line that says `// Output:`. */
    bool unordered;
} ExpectedOutput;

ExampleLineList lines_split(Arena *arena, const char *text);

/* The code, hidden lines included. */
const char *lines_join(Arena *arena, const ExampleLineList *lines);

ExpectedOutput lines_expected_output(Arena *arena, const ExampleLineList *lines);
