/* Finds data races, reads of unwritten memory and stray accesses, as the driver and the executor tell it what runs.
 *
 * Work runs one piece at a time, and a counter ticks at each launch, copy, block, barrier and fence. Shadow memory holds
 * the latest accesses to every byte, each with its tick and its thread. Two accesses race unless CUDA's memory model
 * puts one before the other, which clocks (between launches) and vector clocks (within one) keep track of. */
#ifndef GANTRY_EMULATOR_CHECKER_H
#define GANTRY_EMULATOR_CHECKER_H

#include "../machine/region.h"
#include "../machine/work.h"
#include "clock.h"

typedef struct EmuKernelCheck EmuKernelCheck;
typedef struct EmuBlockCheck EmuBlockCheck;

/* Each piece of work is given the clock of what happens before it, and adds itself. */
void gt_emu_check_transfer(const EmuTransfer *work, CUcontext context, EmuClock **clock);

/* `stop` ends the calling thread's block, and doesn't return. NULL if there is no memory. */
EmuKernelCheck *gt_emu_check_start_kernel(const EmuLaunch *launch, CUcontext context, EmuClock **clock,
                                          void (*stop)(void));
void gt_emu_check_end_kernel(EmuKernelCheck *check);

/* `block` starts as NULL, and may be used again for a block that starts after this one has finished. */
bool gt_emu_check_start_block(EmuKernelCheck *check, EmuBlockCheck **block, uint64_t rank);
bool gt_emu_check_resume_block(EmuKernelCheck *check, EmuBlockCheck *block);
void gt_emu_check_enter_thread(EmuKernelCheck *check, unsigned rank, const char *stack, size_t stack_bytes);
void gt_emu_check_leave_thread(EmuKernelCheck *check);

/* Each is called as the waiting threads are let go. Of the warp calls only __syncwarp() orders memory. */
void gt_emu_check_barrier(EmuKernelCheck *check);
void gt_emu_check_grid_barrier(EmuKernelCheck *check);
void gt_emu_check_warp_call(EmuKernelCheck *check, unsigned warp, uint32_t lanes, bool orders_memory);

void gt_emu_check_start_copy(EmuKernelCheck *check, const emu_async_copy *copy);
void gt_emu_check_finish_copy(EmuKernelCheck *check, const emu_async_copy *copy);

/* Before each is freed. */
void gt_emu_check_forget_region(EmuRegion *region);
void gt_emu_check_forget_module(CUmodule module);

/* Copies out the first bug found since the last call, and says whether there was one. */
bool gt_emu_check_take_finding(CUcontext context, char *text, size_t size);

#endif
