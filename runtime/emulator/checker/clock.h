/* A clock is the set of ticks that happen before some point of a stream, a graph or the host. Work runs a piece at a
 * time, so the set is a few ranges. Clocks are shared, and never change. NULL is the empty one. */
#ifndef GANTRY_EMULATOR_CLOCK_H
#define GANTRY_EMULATOR_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t EmuTick; /* 0 is before all work */
typedef struct EmuClock EmuClock;

EmuClock *gt_emu_clock_retain(EmuClock *clock);
void gt_emu_clock_release(EmuClock *clock);

/* Each replaces `*clock` with a larger one. */
void gt_emu_clock_join(EmuClock **clock, EmuClock *other);
void gt_emu_clock_add(EmuClock **clock, EmuTick first, EmuTick end);

bool gt_emu_clock_has(const EmuClock *clock, EmuTick tick);
/* The first tick that it lacks. */
EmuTick gt_emu_clock_horizon(const EmuClock *clock);

#endif
