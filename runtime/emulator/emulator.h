/* What tests can ask of the emulator, beyond the back end's table. */
#ifndef GANTRY_EMULATOR_H
#define GANTRY_EMULATOR_H

#include <stddef.h>
#include <stdint.h>

/* Makes the n-th driver call from now fail, counting from 1; 0 turns that off. A call that releases something or
 * waits still does so, as it does when the driver uses it to report an earlier error. Returns how many calls the
 * previous setting still had to go, which is 0 if it fired. */
size_t gt_emulator_fail_at(size_t n);

/* Restarts the random order in which a graph's ready nodes run. */
void gt_emulator_seed(uint64_t seed);

/* How many contexts, streams, events, pools, allocations, modules and graphs have yet to be released. */
size_t gt_emulator_live_objects(void);

#endif
