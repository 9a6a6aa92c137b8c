/* A documented example: what the page shows, the program that it becomes, and what is known of its last run. */

#pragma once

#include "base/arena.h"
#include "model/source.h"

#include <stdbool.h>

typedef enum { EXAMPLE_C, EXAMPLE_CXX, EXAMPLE_CUDA } ExampleLanguage;

/* How far an example is taken. */
typedef enum { EXAMPLE_RUN, EXAMPLE_NO_RUN, EXAMPLE_COMPILE_FAIL, EXAMPLE_IGNORE } ExampleMode;

/* What the words after a fence, and the settings, say about an example. */
typedef struct {
    ExampleMode mode;
    const char *detail; /* The text that `compile_fail` expects, or the reason for the mode; may be NULL. */
    const char *setup;  /* The name given by `setup=`, or NULL. */
    bool gpu;           /* Needs real hardware. */
    bool emulator;      /* Runs on the stand-in even where there is a GPU. */
} ExampleMarks;

typedef struct {
    const char *text; /* Without its newline, and without the `// hide` that hid it. */
    bool hidden;      /* Compiled, but folded away on the page. */
} ExampleLine;

typedef LIST(ExampleLine) ExampleLineList;

/* What the reports say of the example as it stands. */
typedef enum {
    LABEL_NOT_TESTED,
    LABEL_PASSED_ON_GPU,
    LABEL_PASSED_BEFORE_CHANGE, /* On a GPU, and the library has changed since. */
    LABEL_PASSED_ON_EMULATOR,
    LABEL_PASSED_ON_HOST,
    LABEL_COMPILED,
    LABEL_FAILING,
} ExampleLabelKind;

typedef struct {
    ExampleLabelKind kind;
    const char *text;   /* As the page says it: "Passed on NVIDIA H100". Never NULL. */
    const char *reason; /* Why it is ignored, only compiled or failing; may be NULL. */
} ExampleLabel;

/* A symbol that an example calls or names, and the first line that does, from 1. A line in view beats a hidden one. */
typedef struct {
    struct Symbol *symbol;
    size_t line;
} ExampleMention;

typedef struct Example {
    const char *id;        /* The symbol's id, a slash, and its place among that symbol's examples: "geo.Grid/1". */
    struct Symbol *symbol; /* Whose comment or page holds it. */
    Location location;     /* Of its first line; the other lines follow one by one. */
    ExampleLanguage language;
    ExampleMarks marks;
    ExampleLineList lines; /* What the page shows, expected output included. */
    const char *program;   /* The whole program, for "Copy": wrapped and set up, with no `#line`. */
    const char *hash;      /* Covers the text, the marks and the set-up. */
    ExampleLabel label;
    LIST(ExampleMention) mentions;  /* Each of these symbols has the example among its `example_uses`. */
    const struct Program *runnable; /* How to build it and judge its run (runner/plan.h). */
} Example;

typedef LIST(Example *) ExampleList;
