/* Decides whether an example can be built together with others. */

#pragma once

#include "examples/wrap.h"

/* The parts for a batch; with no body, if the example would mean something else there. */
BatchParts join_parts(Arena *arena, const Wrapping *wrapping, const Program *program);
