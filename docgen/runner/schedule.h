/* Does the compiling that examples can share, ahead of judging them one by one. */

#pragma once

#include "state.h"

/* Builds in batches those of the plan's programs that are due and can share one, and precompiles heavy headers. */
void schedule_shared_builds(const Runner *runner);
