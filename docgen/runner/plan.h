/* What the runner is asked to do, and what comes of it.
 *
 * This folder is the runner, which builds and runs examples. gantrydoc has it built in, and an exported project has a
 * copy, so an example is judged alike in both. That is why it uses nothing but the C library. */

#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { PROGRAM_C, PROGRAM_CXX, PROGRAM_CUDA, PROGRAM_LANGUAGES } ProgramLanguage;

typedef enum {
    GOAL_RUN,
    GOAL_COMPILE,      /* And link. */
    GOAL_COMPILE_FAIL, /* With the program's `reason` in the compiler's message. */
    GOAL_SKIP,
    GOAL_REJECT, /* Its marks or its set-up are at fault, so it fails without being built. */
} Goal;

typedef enum {
    NEEDS_HOST,
    NEEDS_GPU_OR_STAND_IN,
    NEEDS_GPU,
    NEEDS_STAND_IN,
} Needs;

/* One example, ready for the compiler. */
typedef struct Program {
    const char *id;
    const char *symbol;
    const char *hash;
    const char *file; /* As the program's `#line` directives name it. */
    int line, last_line, column;

    ProgramLanguage language;
    Goal goal;
    const char *reason; /* Why the goal is not to run. */
    Needs needs;
    bool known_failure; /* It failed in the baseline. */

    const char *head; /* The includes. The source is this, then the body. */
    const char *body; /* The definitions and `main`. */
    bool is_quoted;   /* The example is a string in the source, so only a run compiles it. */

    /* Set only if the body means the same inside a namespace, and so may be built with others. */
    const char *includes;    /* The head without `#line`. */
    const char *name_checks; /* Compiles only if the headers use none of the names that the body defines. */

    const char *output; /* What it must print, or NULL. */
    int output_line;
    bool output_unordered;
} Program;

/* Each list of strings ends with a NULL. A list that is itself NULL is empty. */
typedef struct {
    const Program *programs;
    size_t count;
    const char *const *compilers[PROGRAM_LANGUAGES]; /* Commands; an empty one stands for the machine's usual. */
    const char *const *compile_flags[PROGRAM_LANGUAGES];
    const char *const *link_flags;
    const char *const *stand_in; /* NAME=VALUE, to run without a GPU. */
    const char *const *sources;  /* The library's files and folders. */
    double timeout;              /* Seconds for one run. */
} Plan;

typedef enum { RESULT_FAILED, RESULT_PASSED, RESULT_COMPILED, RESULT_SKIPPED, RESULT_KINDS } Result;
typedef enum { PLACE_HOST, PLACE_EMULATOR, PLACE_GPU, PLACE_KINDS } Place;

/* It holds no pointer, because worker processes hand it back through shared memory. */
typedef struct {
    Result result;
    Place place;
    int line, column; /* Where in the example's file it failed. */
    double seconds;
    char reason[512];  /* One line of valid UTF-8. */
    char detail[3584]; /* The compiler's messages, or what was printed. */
} Outcome;
