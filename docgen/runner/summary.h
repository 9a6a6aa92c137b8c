/* What a run prints at its end. */

#pragma once

#include "state.h"

/* Prints the failures, their causes and the totals. Returns whether there is a failure that the baseline doesn't have. */
bool summary_print(const Runner *runner);
