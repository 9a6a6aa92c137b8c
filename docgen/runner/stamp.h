/* The cache. A stamp records that a step of a build ran, how it ended, and the state of each file that it touched. */

#pragma once

#include "pool.h"

#include <time.h>

typedef enum { STEP_DUE, STEP_SUCCEEDED, STEP_FAILED } StepState;

/* Says how the step ended, or STEP_DUE if its key or one of its files has changed since. */
StepState stamp_check(const char *path, const char *key);

/* Writes nothing if an input changed after the step `started`, since the step may have read either version. */
void stamp_write(const char *path, const char *key, StepState state, struct timespec started, Words inputs,
                 Words outputs);

/* Reads the prerequisites from the Makefile rule that a compiler's -M writes, in their order. */
Words stamp_read_rule(const char *path);
