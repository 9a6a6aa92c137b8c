/* The block that is running. The emulator's lock lets there be only one. */
#ifndef GANTRY_EMULATOR_BLOCK_H
#define GANTRY_EMULATOR_BLOCK_H

#include "../driver/work.h"
#include "../machine/gpu.h"
#include "fiber.h"

typedef struct EmuThread {
    EmuFiber *fiber;
    EmuShape index;
    emu_site site; /* where it waits */
    emu_warp_op op;
    uint32_t mask, source_lane;
    long long value; /* what it gives to a warp call, and then what it gets */
} EmuThread;

/* Each is a mask of lanes. */
typedef struct EmuWarp {
    uint32_t live, in_call, converging;
} EmuWarp;

typedef struct EmuBlock {
    const EmuLaunch *launch;
    CUcontext context;
    CUgraph graph;
    EmuShape index;
    unsigned thread_count, current;
    EmuThread threads[EMU_MAX_THREADS];
    EmuWarp warps[EMU_MAX_THREADS / EMU_WARP_SIZE];
} EmuBlock;

extern EmuBlock gt_emu_block;

/* Runs every thread of the block, or faults the context. */
void gt_emu_run_block(void);

/* Suspends the current thread until it has been woken and its turn comes. */
void gt_emu_thread_wait(void);
void gt_emu_thread_wake(unsigned rank);

/* Faults the context with "KERNEL: thread T of block B " and the text. */
void gt_emu_thread_fault(CUresult error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* These serve the kernel, as emu_host describes. */
unsigned gt_emu_barrier(int vote, emu_site site);
void gt_emu_yield(void);
long long gt_emu_warp_call(emu_warp_op op, unsigned mask, long long value, unsigned source_lane, emu_site site);
unsigned gt_emu_active_lanes(emu_site site);

/* Completes the warp's calls that were waiting only for lanes that have since exited. */
void gt_emu_warp_recheck(unsigned warp);
/* When no thread can run: wakes some of those that wait in __activemask(), and says whether there were any. */
bool gt_emu_warps_converge(void);
/* When no thread can ever run: faults the context if a warp call is to blame, and says whether one was. */
bool gt_emu_warps_report_stuck(void);

bool gt_emu_same_site(emu_site a, emu_site b);

#endif
