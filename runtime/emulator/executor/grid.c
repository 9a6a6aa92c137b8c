/* Runs a launch: its blocks in ascending order, each with freshly poisoned shared memory, and then looks for damage. */
#include "../driver/graph.h"
#include "../driver/module.h"
#include "../machine/region.h"
#include "block.h"
#include "signals.h"

#include <fenv.h>
#include <stdatomic.h>

static void stop(emu_stop why, const char *text, emu_site site) {
    if (why == EMU_STOP_ASSERT)
        gt_emu_thread_fault(CUDA_ERROR_ASSERT, "failed assert(%s) at %s:%d", text, site.file, site.line);
    else if (why == EMU_STOP_TRAP)
        gt_emu_thread_fault(CUDA_ERROR_LAUNCH_FAILED, "trapped at %s:%d", site.file, site.line);
    else
        gt_emu_thread_fault(CUDA_ERROR_NOT_SUPPORTED, "reached %s at %s:%d, which is not supported by the emulator",
                            text, site.file, site.line);
    gt_emu_thread_wait();
}

static void set_conditional(unsigned long long handle, unsigned value) {
    EmuCondition *condition = gt_emu_block.graph ? gt_emu_find_condition(gt_emu_block.graph, handle) : NULL;
    if (!condition) {
        gt_emu_thread_fault(CUDA_ERROR_LAUNCH_FAILED, "set a condition that is not one of its graph's");
        gt_emu_thread_wait();
        return;
    }
    condition->is_set = true;
    condition->value = value;
}

/* A read-modify-write, since ThreadSanitizer refuses a plain fence. */
static void fence(void) {
    static atomic_uint fences;
    atomic_fetch_add(&fences, 1);
}

static void set_rounding(emu_rounding mode) {
    static const int modes[] = {[EMU_ROUND_NEAREST] = FE_TONEAREST,
                                [EMU_ROUND_ZERO] = FE_TOWARDZERO,
                                [EMU_ROUND_UP] = FE_UPWARD,
                                [EMU_ROUND_DOWN] = FE_DOWNWARD};
    fesetround(modes[mode]);
}

static unsigned long long read_clock(void) {
    return gt_emu_nanoseconds();
}

const emu_host gt_emu_services = {
    .barrier = gt_emu_barrier,
    .warp = gt_emu_warp_call,
    .active_lanes = gt_emu_active_lanes,
    .yield = gt_emu_yield,
    .stop = stop,
    .set_conditional = set_conditional,
    .fence = fence,
    .set_rounding = set_rounding,
    .clock = read_clock,
};

/* Steps to the next index, x first. Returns false after the last. */
static bool advance(EmuShape *index, EmuShape shape) {
    if (++index->x < shape.x)
        return true;
    index->x = 0;
    if (++index->y < shape.y)
        return true;
    index->y = 0;
    return ++index->z < shape.z;
}

static void poison_shared_memory(const EmuLaunch *launch) {
    CUmodule module = launch->function->module;
    char *storage = gt_emu_static_shared(module);
    for (size_t i = 0; i < module->shared_count; i++)
        if (!module->shared[i].owner || module->shared[i].owner == launch->function->entry->function)
            gt_emu_poison(storage + module->shared[i].offset, module->shared[i].size);
    gt_emu_poison(module->dynamic_shared, launch->shared_bytes);
}

static void run_blocks(void) {
    const EmuLaunch *launch = gt_emu_block.launch;
    do {
        *launch->function->module->block_index = gt_emu_block.index;
        poison_shared_memory(launch);
        gt_emu_run_block();
    } while (!gt_emu_block.context->fault && advance(&gt_emu_block.index, launch->grid));
}

static void report_crash(EmuCrash crash) {
    char place[EMU_MESSAGE_SIZE];
    switch (crash.kind) {
    case EMU_CRASH_ADDRESS:
        gt_emu_describe_address(crash.address, place, sizeof place);
        if (gt_emu_fiber_overflowed(crash.address))
            gt_emu_thread_fault(CUDA_ERROR_ILLEGAL_ADDRESS, "overflowed its stack");
        else
            gt_emu_thread_fault(CUDA_ERROR_ILLEGAL_ADDRESS, "%s %s", crash.verb, place);
        break;
    case EMU_CRASH_WILD_ADDRESS:
        gt_emu_thread_fault(CUDA_ERROR_ILLEGAL_ADDRESS,
                            "used a wild or misaligned pointer, such as one that was never set");
        break;
    case EMU_CRASH_DIVISION:
        gt_emu_thread_fault(CUDA_ERROR_LAUNCH_FAILED, "divided an integer by zero");
        break;
    case EMU_CRASH_CHECK:
        gt_emu_thread_fault(CUDA_ERROR_MISALIGNED_ADDRESS,
                            "used a misaligned address, or left a function without returning its value");
        break;
    case EMU_CRASH_NONE:
        break;
    }
}

/* All the poison around the kernel's shared memory must still be there. */
static void check_shared_memory(const EmuLaunch *launch, CUcontext context) {
    CUmodule module = launch->function->module;
    poison_shared_memory(launch);
    const char *stray =
        gt_emu_find_unpoisoned(module->dynamic_shared - EMU_SHARED_GUARD, launch->shared_bytes + 2 * EMU_SHARED_GUARD);
    if (stray)
        gt_emu_fault(context, CUDA_ERROR_ILLEGAL_ADDRESS,
                     "%s wrote outside its dynamic shared memory (at byte %td; the launch gave it %u)",
                     launch->function->name, stray - module->dynamic_shared, launch->shared_bytes);
    if (gt_emu_find_unpoisoned(gt_emu_static_shared(module), module->static_shared_bytes))
        gt_emu_fault(context, CUDA_ERROR_ILLEGAL_ADDRESS, "%s wrote outside its __shared__ variables",
                     launch->function->name);
}

static void prepare(const EmuLaunch *launch, CUcontext context, CUgraph graph) {
    gt_emu_block.launch = launch;
    gt_emu_block.context = context;
    gt_emu_block.graph = graph;
    gt_emu_block.index = (EmuShape){0};
    gt_emu_block.thread_count = 0;
    EmuShape index = {0};
    do
        gt_emu_block.threads[gt_emu_block.thread_count++].index = index;
    while (advance(&index, launch->block));

    CUmodule module = launch->function->module;
    *module->grid_shape = launch->grid;
    *module->block_shape = launch->block;
    gt_emu_poison(gt_emu_static_shared(module), module->static_shared_bytes);
    gt_emu_poison(module->dynamic_shared - EMU_SHARED_GUARD, launch->shared_bytes + 2 * EMU_SHARED_GUARD);
}

void gt_emu_run_grid(const EmuLaunch *launch, CUcontext context, CUgraph graph) {
    CUfunction function = launch->function;
    if (function->module->unloaded) {
        gt_emu_fault(context, CUDA_ERROR_LAUNCH_FAILED, "%s ran after its module was unloaded", function->name);
        return;
    }
    prepare(launch, context, graph);
    report_crash(gt_emu_catch_crash(run_blocks));
    if (context->fault)
        gt_emu_fibers_abandon();
    check_shared_memory(launch, context);
    gt_emu_check_guards(context, function->name, launch->argument_bytes, function->parameter_bytes);
}
