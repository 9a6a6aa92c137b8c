/* Runs a launch's threads on the host's cores. */
#ifndef GANTRY_EMULATOR_EXECUTOR_H
#define GANTRY_EMULATOR_EXECUTOR_H

#include "../checker/checker.h"
#include "../machine/work.h"

/* Where a piece of work runs. */
typedef struct EmuPlace {
    CUcontext context;
    EmuCondition *conditions; /* those of the graph that it is part of */
    size_t condition_count;
    EmuClock **clock; /* what happens before it, to which it is added */
} EmuPlace;

/* Runs every thread, or faults the context. Only one launch may run at a time. */
void gt_emu_run_grid(const EmuLaunch *launch, const EmuPlace *place);

uint64_t gt_emu_nanoseconds(void);

#endif
