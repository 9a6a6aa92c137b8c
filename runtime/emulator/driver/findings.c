/* Hands the checker's findings to the runtime, at a sync.
 *
 * Work runs only when something waits for it, so the other half of a race may not have run yet. Before it answers, this
 * runs whatever other streams have queued for the buffers that were just used. */
#include "../checker/checker.h"
#include "graph.h"
#include "stream.h"

static bool was_used_unseen(const void *address, const EmuClock *known) {
    EmuRegion *region = gt_emu_region_at(address);
    return region && !gt_emu_clock_has(known, gt_emu_region_original(region)->last_use);
}

static bool work_may_race(const EmuWork *work, const EmuClock *known) {
    if (work->type == CU_GRAPH_NODE_TYPE_HOST)
        return false;
    if (work->type != CU_GRAPH_NODE_TYPE_KERNEL)
        return was_used_unseen(work->transfer.target.start, known) ||
               was_used_unseen(work->transfer.source.start, known);
    for (size_t i = 0; i < work->launch.buffer_count; i++)
        if (was_used_unseen(work->launch.buffers[i].start, known))
            return true;
    return false;
}

static bool calls_host(const EmuWork *work, const EmuClock *known) {
    (void)known;
    return work->type == CU_GRAPH_NODE_TYPE_HOST;
}

typedef bool WorkTest(const EmuWork *work, const EmuClock *known);

static bool graph_has(CUgraph graph, WorkTest *test, const EmuClock *known) {
    for (size_t i = 0; i < graph->node_count; i++) {
        CUgraphNode node = graph->nodes[i];
        if ((node->work && test(node->work, known)) || (node->inner && graph_has(node->inner, test, known)))
            return true;
    }
    return false;
}

static bool step_has(const EmuStep *step, WorkTest *test) {
    if (step->kind == EMU_STEP_GRAPH)
        return graph_has(step->data, test, step->host_clock);
    return step->kind == EMU_STEP_WORK && test(step->data, step->host_clock);
}

/* A host function may be waiting for what the program does after this sync, so nothing is run that could reach one. */
static bool may_block(const EmuStep *step) {
    return step->kind == EMU_STEP_WAIT ? ((const EmuMark *)step->data)->stream != NULL : step_has(step, calls_host);
}

static void run_ahead(CUstream stream) {
    uint64_t position = stream->finished, last_needed = 0;
    if (stream->running || !stream->queued_work)
        return;
    for (const EmuStep *step = stream->first; step && !may_block(step); step = step->next) {
        position++;
        if (step_has(step, work_may_race))
            last_needed = position;
    }
    if (last_needed)
        gt_emu_run_stream(stream, last_needed);
}

bool gt_emu_take_finding(CUcontext context, char *text, size_t size) {
    if (!(gt_emu_settings.checks & EMU_CHECK_MEMORY))
        return false;
    gt_emu_lock();
    if (gt_emu_settings.checks & EMU_CHECK_ORDER)
        gt_emu_each_stream(context, run_ahead);
    bool found = gt_emu_check_take_finding(context, text, size);
    gt_emu_unlock();
    return found;
}
