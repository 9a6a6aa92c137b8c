/* Compiles once the heavy headers that several sources start with. nvcc can't do that. */

#pragma once

#include "state.h"

/* Each of `sources` stands for one compilation that is to come. */
void precompile_leads(const Runner *runner, const Program **sources, size_t count);
