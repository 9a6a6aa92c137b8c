/* Runs a block's threads in turn, in ascending order. They are plain calls on one fiber until one of them has to wait.
 * That one keeps the fiber, and another fiber goes on with the rest, so a kernel pays only for the waits that it makes. */
#include "block.h"

#include "../driver/module.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* How much CPU time a block may spend with all its threads spinning, before it is taken to be stuck. */
enum { SPIN_SECONDS = 10, ROUNDS_BETWEEN_CLOCKS = 1024 };

typedef struct Queue {
    unsigned first, end;
    uint16_t ranks[EMU_MAX_THREADS];
} Queue;

EmuBlock gt_emu_block;

static Queue ready, yielded;
static unsigned started, exited;

static struct {
    unsigned arrived, votes, result;
    unsigned first_rank;
} barrier;

static struct {
    unsigned rounds;
    time_t deadline;
} spin;

static bool is_empty(const Queue *queue) {
    return queue->first == queue->end;
}

static void push(Queue *queue, unsigned rank) {
    queue->ranks[queue->end++ % EMU_MAX_THREADS] = (uint16_t)rank;
}

static unsigned pop(Queue *queue) {
    return queue->ranks[queue->first++ % EMU_MAX_THREADS];
}

bool gt_emu_same_site(emu_site a, emu_site b) {
    return a.line == b.line && (a.file == b.file || strcmp(a.file, b.file) == 0);
}

void gt_emu_thread_fault(CUresult error, const char *format, ...) {
    char what[EMU_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    EmuShape thread = gt_emu_block.threads[gt_emu_block.current].index, block = gt_emu_block.index;
    gt_emu_fault(gt_emu_block.context, error, "%s: thread (%u, %u, %u) of block (%u, %u, %u) %s",
                 gt_emu_block.launch->function->name, thread.x, thread.y, thread.z, block.x, block.y, block.z, what);
}

void gt_emu_thread_wait(void) {
    gt_emu_fiber_suspend(&gt_emu_block.threads[gt_emu_block.current].fiber);
}

void gt_emu_thread_wake(unsigned rank) {
    push(&ready, rank);
}

void gt_emu_yield(void) {
    push(&yielded, gt_emu_block.current);
    gt_emu_thread_wait();
}

static void open_barrier(void) {
    barrier.result = barrier.votes;
    barrier.arrived = barrier.votes = spin.rounds = 0;
    for (unsigned rank = 0; rank < gt_emu_block.thread_count; rank++)
        if (gt_emu_block.warps[rank / EMU_WARP_SIZE].live >> rank % EMU_WARP_SIZE & 1)
            push(&ready, rank);
}

unsigned gt_emu_barrier(int vote, emu_site site) {
    if (barrier.arrived++ == 0)
        barrier.first_rank = gt_emu_block.current;
    gt_emu_block.threads[gt_emu_block.current].site = site;
    emu_site expected = gt_emu_block.threads[barrier.first_rank].site;
    if (!gt_emu_same_site(site, expected))
        gt_emu_thread_fault(CUDA_ERROR_LAUNCH_FAILED,
                            "reached the barrier at %s:%d while others wait at the barrier at %s:%d", site.file,
                            site.line, expected.file, expected.line);
    barrier.votes += vote != 0;
    if (barrier.arrived == gt_emu_block.thread_count)
        open_barrier();
    gt_emu_thread_wait();
    return barrier.result;
}

static void run_unstarted_threads(void) {
    const EmuLaunch *launch = gt_emu_block.launch;
    const emu_entry *entry = launch->function->entry;
    EmuShape *thread_index = launch->function->module->thread_index;
    while (started < gt_emu_block.thread_count && ready.first == ready.end) {
        unsigned rank = gt_emu_block.current = started++;
        *thread_index = gt_emu_block.threads[rank].index;
        entry->call(entry->function, launch->arguments);
        exited++;
        spin.rounds = 0;
        EmuWarp *warp = &gt_emu_block.warps[rank / EMU_WARP_SIZE];
        warp->live &= ~(1u << rank % EMU_WARP_SIZE);
        if (warp->in_call)
            gt_emu_warp_recheck(rank / EMU_WARP_SIZE);
    }
}

static void resume(unsigned rank) {
    gt_emu_block.current = rank;
    *gt_emu_block.launch->function->module->thread_index = gt_emu_block.threads[rank].index;
    gt_emu_fiber_resume(gt_emu_block.threads[rank].fiber);
}

static bool has_spun_too_long(void) {
    if (++spin.rounds % ROUNDS_BETWEEN_CLOCKS)
        return false;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    if (spin.rounds == ROUNDS_BETWEEN_CLOCKS)
        spin.deadline = now.tv_sec + SPIN_SECONDS;
    return now.tv_sec > spin.deadline;
}

static void wake_yielded(void) {
    if (has_spun_too_long())
        gt_emu_thread_fault(
            CUDA_ERROR_LAUNCH_TIMEOUT,
            "has spun for %d seconds. Blocks and kernels run one at a time, so waiting for a later one is "
            "not supported by the emulator",
            SPIN_SECONDS);
    while (!is_empty(&yielded))
        gt_emu_thread_wake(pop(&yielded));
}

/* Every thread that is left waits for one that will never come. */
static void end_deadlock(void) {
    if (gt_emu_warps_report_stuck())
        return;
    if (gt_emu_settings.early_return) {
        open_barrier();
        return;
    }
    gt_emu_block.current = barrier.first_rank;
    emu_site site = gt_emu_block.threads[barrier.first_rank].site;
    gt_emu_thread_fault(
        CUDA_ERROR_LAUNCH_FAILED,
        "waits at the barrier at %s:%d, which only %u of the block's %u threads reach; the others returned "
        "(GANTRY_EMULATOR_EARLY_RETURN=1 allows that)",
        site.file, site.line, barrier.arrived, gt_emu_block.thread_count);
}

static void reset(void) {
    started = exited = barrier.arrived = barrier.votes = spin.rounds = 0;
    ready.first = ready.end;
    yielded.first = yielded.end;
    for (unsigned first = 0; first < gt_emu_block.thread_count; first += EMU_WARP_SIZE) {
        unsigned lanes = gt_emu_block.thread_count - first;
        gt_emu_block.warps[first / EMU_WARP_SIZE] = (EmuWarp){.live = lanes < EMU_WARP_SIZE ? (1u << lanes) - 1 : ~0u};
    }
}

void gt_emu_run_block(void) {
    reset();
    while (exited < gt_emu_block.thread_count && !gt_emu_block.context->fault) {
        if (!is_empty(&ready)) {
            resume(pop(&ready));
        } else if (started < gt_emu_block.thread_count) {
            if (!gt_emu_fiber_start(run_unstarted_threads))
                gt_emu_thread_fault(CUDA_ERROR_OUT_OF_MEMORY, "could not be given a stack");
        } else if (!gt_emu_warps_converge()) {
            if (is_empty(&yielded))
                end_deadlock();
            else
                wake_yielded();
        }
    }
}
