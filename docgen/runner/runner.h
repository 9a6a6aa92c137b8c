/* Builds and runs a plan's examples, side by side, and tells how it goes. */

#pragma once

#include "session.h"

/* Looks at the machine and hashes the library. Returns NULL, or why the plan can't be carried out here. */
const char *runner_open(Session *session);

/* Only fills the cache. What doesn't compile is left for a run to report. */
void runner_build(const Session *session);

/* Fills the session's outcomes, with a line of progress for each. */
void runner_run(const Session *session);

/* Prints each failure and the totals. Returns whether there is a failure that the baseline doesn't have. */
bool runner_summarize(const Session *session);

/* Frees the outcomes, and every string that the runner has returned. */
void runner_close(Session *session);
