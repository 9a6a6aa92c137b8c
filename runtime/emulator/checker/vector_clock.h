/* A vector clock says, for each thread, warp or block of a launch, up to which tick its accesses are known to have
 * happened. A launch may have millions of threads that pass nearly the same clock along, so a clock is a tree whose
 * nodes are shared, and a change copies only one path. NULL is the empty one. */
#ifndef GANTRY_EMULATOR_VECTOR_CLOCK_H
#define GANTRY_EMULATOR_VECTOR_CLOCK_H

#include "clock.h"

typedef struct EmuVectorClock EmuVectorClock;

/* Releases it, and leaves NULL. */
void gt_emu_vector_clear(EmuVectorClock **clock);

/* Each replaces `*clock` with a larger one. All of a launch's keys must be below the same `key_limit`. */
void gt_emu_vector_join(EmuVectorClock **clock, EmuVectorClock *other);
void gt_emu_vector_raise(EmuVectorClock **clock, uint64_t key, uint64_t key_limit, EmuTick tick);

EmuTick gt_emu_vector_get(const EmuVectorClock *clock, uint64_t key);

#endif
