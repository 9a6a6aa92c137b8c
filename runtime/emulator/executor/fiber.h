/* Stacks for a block's threads, and a switch between them that costs a few instructions. */
#ifndef GANTRY_EMULATOR_FIBER_H
#define GANTRY_EMULATOR_FIBER_H

#include <stdbool.h>

typedef struct EmuFiber EmuFiber;

/* Runs a function on a fiber until it suspends or returns. False if there is no memory for a stack. */
bool gt_emu_fiber_start(void (*function)(void));
void gt_emu_fiber_resume(EmuFiber *fiber);

/* From a fiber: stores it for gt_emu_fiber_resume(), and goes back to whoever started or resumed it. */
void gt_emu_fiber_suspend(EmuFiber **stored);

/* Takes back every fiber, whether it is suspended or was jumped out of. */
void gt_emu_fibers_abandon(void);

/* Whether the address is just below the running fiber's stack. */
bool gt_emu_fiber_overflowed(const void *address);

#endif
