/* Builds and runs a plan's examples, side by side, and tells how it goes. */

#pragma once

#include "state.h"

/* Looks at the machine and hashes the library. Returns NULL, or why the plan can't be carried out here. */
const char *runner_open(Runner *runner);

/* Only fills the cache. What doesn't compile is left for a run to report. Returns NULL, or a fault of the machine. */
const char *runner_build(const Runner *runner);

/* Fills the runner's outcomes. Returns NULL; or a fault of the machine, and then they mean nothing. */
const char *runner_run(const Runner *runner);

/* Frees the outcomes, and every string that the runner has returned. */
void runner_close(Runner *runner);
