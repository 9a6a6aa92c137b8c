/* Takes one example as far as it can go on this machine, and says what came of it. */

#pragma once

#include "state.h"

/* The exit status by which a program says that it can't run here, as it would to CTest. */
enum { EXIT_CANNOT_RUN = 77 };

void judge_program(const Runner *runner, const Program *program, Outcome *outcome);
