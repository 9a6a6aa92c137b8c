/* The table of what a kernel can ask of the executor, and the services that need no waiting. */
#include "state.h"

#include <fenv.h>

static void stop(emu_stop why, const char *text, emu_site site) {
    EmuWorker *worker = gt_emu_worker;
    if (why == EMU_STOP_ASSERT)
        gt_emu_thread_fault(worker, CUDA_ERROR_ASSERT, "failed assert(%s) at %s:%d", text, site.file, site.line);
    else if (why == EMU_STOP_TRAP)
        gt_emu_thread_fault(worker, CUDA_ERROR_LAUNCH_FAILED, "trapped at %s:%d", site.file, site.line);
    else
        gt_emu_thread_fault(worker, CUDA_ERROR_NOT_SUPPORTED,
                            "reached %s at %s:%d, which is not supported by the emulator", text, site.file, site.line);
    gt_emu_thread_wait(worker);
}

static void set_conditional(unsigned long long handle, unsigned value) {
    EmuWorker *worker = gt_emu_worker;
    const EmuPlace *place = worker->grid->place;
    gt_emu_await_turn();
    for (size_t i = 0; i < place->condition_count; i++) {
        if (place->conditions[i].handle == handle) {
            place->conditions[i].is_set = true;
            place->conditions[i].value = value;
            return;
        }
    }
    gt_emu_thread_fault(worker, CUDA_ERROR_LAUNCH_FAILED, "set a condition that is not one of its graph's");
    gt_emu_thread_wait(worker);
}

/* A read-modify-write, since ThreadSanitizer refuses a plain fence. */
static void system_fence(void) {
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
    .grid_barrier = gt_emu_grid_barrier,
    .warp = gt_emu_warp_call,
    .active_lanes = gt_emu_active_lanes,
    .yield = gt_emu_yield,
    .await_turn = gt_emu_await_turn,
    .start_copy = gt_emu_start_copy,
    .commit_copies = gt_emu_commit_copies,
    .await_copies = gt_emu_await_copies,
    .stop = stop,
    .set_conditional = set_conditional,
    .system_fence = system_fence,
    .set_rounding = set_rounding,
    .clock = read_clock,
};
