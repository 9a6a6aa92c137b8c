/* Stacks for a block's threads, and a switch between them that costs a few instructions. */
#ifndef GANTRY_EMULATOR_FIBER_H
#define GANTRY_EMULATOR_FIBER_H

#include "../machine/gpu.h"

enum { EMU_STACK_BYTES = EMU_LOCAL_BYTES + (128 << 10) }; /* with room for the C library's printf */

typedef struct EmuFiber EmuFiber;

/* One host thread's fibers. All zeros is none. */
typedef struct EmuFibers {
    EmuFiber *all, *idle, *running;
    size_t count;

    /* Where they go back to. */
    void *stack_pointer, *sanitizer_state;
    const void *stack;
    size_t stack_bytes;
} EmuFibers;

/* Runs a function on a fiber until it suspends or returns. False if there is no memory for a stack. */
bool gt_emu_fiber_start(EmuFibers *fibers, void (*function)(void *data), void *data);
void gt_emu_fiber_resume(EmuFibers *fibers, EmuFiber *fiber);

/* From a fiber: stores it for gt_emu_fiber_resume(), and goes back to whoever started or resumed it. */
void gt_emu_fiber_suspend(EmuFibers *fibers, EmuFiber **stored);

/* Keeps every stack for later launches, whether its fiber is idle, suspended or was jumped out of. */
void gt_emu_fibers_release(EmuFibers *fibers);

/* The lowest address of a fiber's stack. */
const char *gt_emu_fiber_stack(const EmuFiber *fiber);

/* Whether the address is just below the running fiber's stack. */
bool gt_emu_fiber_overflowed(const EmuFibers *fibers, const void *address);

#endif
