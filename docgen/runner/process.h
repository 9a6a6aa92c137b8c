/* Runs one command within limits, and collects what it prints. */

#pragma once

#include "pool.h"

#include <stdbool.h>

enum { PROCESS_OUTPUT_LIMIT_MIB = 4 };

typedef struct {
    Words arguments;
    Words environment; /* NAME=VALUE sets a variable, and NAME alone removes it. */
    double timeout;
    bool is_example; /* It gets a scratch folder, and nothing that it starts outlives it. */
} ProcessCommand;

typedef enum {
    PROCESS_NOT_STARTED, /* `code` is an errno. */
    PROCESS_EXITED,      /* `code` is the status. */
    PROCESS_CRASHED,     /* `code` is the signal. */
    PROCESS_TIMED_OUT,
    PROCESS_FLOODED,
    PROCESS_WANTED_INPUT,
    PROCESS_LEFT_CHILDREN,
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;
    const char *out, *err;
} ProcessResult;

/* For a process with one thread. If it is told to stop meanwhile, it cleans up after the command and then does. */
ProcessResult process_run(const ProcessCommand *command);

bool process_succeeded(const ProcessResult *result);

/* The folder that holds the scratch folders. */
const char *process_scratch_root(void);

/* Seconds on a clock that only goes forward. */
double process_clock(void);
