/* Faults of the machine: a full disk, a killed compiler, a lost GPU. They say nothing of an example, so the first one
 * ends the run, and no result is kept. */

#pragma once

#include "process.h"
#include "state.h"

void fault_record(const Runner *runner, const char *text);

/* The first fault that any worker has met, or NULL. */
const char *fault_found(const Runner *runner);

/* Returns what is wrong with the machine, if that is why a compiler failed; otherwise NULL. */
const char *fault_behind_compiler(const Runner *runner, const ProcessResult *result);

/* The same for an example that was to run at this place, and did not succeed. */
const char *fault_behind_example(const Runner *runner, const ProcessResult *result, Place place);
