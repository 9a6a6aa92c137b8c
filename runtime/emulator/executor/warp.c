/* Warp calls. Each lane leaves its value and waits. The last to arrive works out what every lane gets. */
#include "block.h"

/* Runs a statement with `lane` set to each lane of the mask, in ascending order. */
#define FOR_EACH_LANE(mask)                                                                                            \
    for (uint32_t left = (mask), lane; left && (lane = (uint32_t)__builtin_ctz(left), true); left &= left - 1)

static EmuThread *lanes_of(unsigned warp) {
    return &gt_emu_block.threads[warp * EMU_WARP_SIZE];
}

static long long combine(emu_warp_op op, long long total, long long value) {
    switch (op) {
    case EMU_WARP_ADD:
        return total + value;
    case EMU_WARP_MIN:
        return value < total ? value : total;
    case EMU_WARP_MAX:
        return value > total ? value : total;
    case EMU_WARP_AND:
        return total & value;
    case EMU_WARP_XOR:
        return total ^ value;
    default:
        return total | value;
    }
}

static long long reduce(emu_warp_op op, const long long *values, uint32_t group) {
    long long total = values[__builtin_ctz(group)];
    FOR_EACH_LANE (group &(group - 1))
        total = combine(op, total, values[lane]);
    return total;
}

static uint32_t matching(const long long *values, uint32_t group, long long value) {
    uint32_t matches = 0;
    FOR_EACH_LANE (group)
        matches |= (uint32_t)(values[lane] == value) << lane;
    return matches;
}

static void complete(unsigned warp, uint32_t group, emu_warp_op op) {
    const long long poison = (long long)EMU_POISON << 32 | EMU_POISON;
    EmuThread *lanes = lanes_of(warp);
    long long values[EMU_WARP_SIZE] = {0};
    FOR_EACH_LANE (group)
        values[lane] = lanes[lane].value;
    long long total = op == EMU_WARP_BALLOT ? group & ~matching(values, group, 0) : reduce(op, values, group);
    FOR_EACH_LANE (group) {
        uint32_t source = lanes[lane].source_lane % EMU_WARP_SIZE;
        if (op == EMU_WARP_SHUFFLE)
            lanes[lane].value = group >> source & 1 ? values[source] : poison;
        else
            lanes[lane].value = op == EMU_WARP_MATCH ? matching(values, group, values[lane]) : total;
        gt_emu_thread_wake(warp * EMU_WARP_SIZE + lane);
    }
    gt_emu_block.warps[warp].in_call &= ~group;
}

/* As on a GPU, lanes that have exited count as having arrived. */
static void complete_if_all_arrived(unsigned warp, const EmuThread *caller) {
    const EmuWarp *state = &gt_emu_block.warps[warp];
    uint32_t group = caller->mask & state->live;
    if ((state->in_call & group) != group)
        return;
    const EmuThread *lanes = lanes_of(warp);
    FOR_EACH_LANE (group)
        if (lanes[lane].op != caller->op || (lanes[lane].mask & state->live) != group)
            return;
    complete(warp, group, caller->op);
}

long long gt_emu_warp_call(emu_warp_op op, unsigned mask, long long value, unsigned source_lane, emu_site site) {
    unsigned warp = gt_emu_block.current / EMU_WARP_SIZE, lane = gt_emu_block.current % EMU_WARP_SIZE;
    EmuThread *thread = &gt_emu_block.threads[gt_emu_block.current];
    thread->site = site;
    thread->op = op;
    thread->mask = mask;
    thread->source_lane = source_lane;
    thread->value = value;
    gt_emu_block.warps[warp].in_call |= 1u << lane;
    if (mask >> lane & 1)
        complete_if_all_arrived(warp, thread);
    else
        gt_emu_thread_fault(CUDA_ERROR_LAUNCH_FAILED,
                            "made the warp call at %s:%d with a mask, %#010x, that leaves it out", site.file, site.line,
                            mask);
    gt_emu_thread_wait();
    return thread->value;
}

void gt_emu_warp_recheck(unsigned warp) {
    FOR_EACH_LANE (gt_emu_block.warps[warp].in_call)
        if (gt_emu_block.warps[warp].in_call >> lane & 1)
            complete_if_all_arrived(warp, &lanes_of(warp)[lane]);
}

unsigned gt_emu_active_lanes(emu_site site) {
    EmuThread *thread = &gt_emu_block.threads[gt_emu_block.current];
    thread->site = site;
    gt_emu_block.warps[gt_emu_block.current / EMU_WARP_SIZE].converging |= 1u << gt_emu_block.current % EMU_WARP_SIZE;
    gt_emu_thread_wait();
    return (unsigned)thread->value;
}

/* The lanes at the earliest line go first, so that those inside a branch can catch up with those past it. */
static void converge(unsigned warp) {
    EmuThread *lanes = lanes_of(warp);
    uint32_t waiting = gt_emu_block.warps[warp].converging, group = 0;
    emu_site earliest = lanes[__builtin_ctz(waiting)].site;
    FOR_EACH_LANE (waiting)
        if (lanes[lane].site.line < earliest.line)
            earliest = lanes[lane].site;
    FOR_EACH_LANE (waiting)
        group |= (uint32_t)gt_emu_same_site(lanes[lane].site, earliest) << lane;
    FOR_EACH_LANE (group) {
        lanes[lane].value = group;
        gt_emu_thread_wake(warp * EMU_WARP_SIZE + lane);
    }
    gt_emu_block.warps[warp].converging &= ~group;
}

bool gt_emu_warps_converge(void) {
    bool any = false;
    for (unsigned warp = 0; warp * EMU_WARP_SIZE < gt_emu_block.thread_count; warp++) {
        if (gt_emu_block.warps[warp].converging) {
            converge(warp);
            any = true;
        }
    }
    return any;
}

bool gt_emu_warps_report_stuck(void) {
    for (unsigned warp = 0; warp * EMU_WARP_SIZE < gt_emu_block.thread_count; warp++) {
        uint32_t waiting = gt_emu_block.warps[warp].in_call;
        if (!waiting)
            continue;
        gt_emu_block.current = warp * EMU_WARP_SIZE + (unsigned)__builtin_ctz(waiting);
        const EmuThread *thread = &gt_emu_block.threads[gt_emu_block.current];
        gt_emu_thread_fault(CUDA_ERROR_LAUNCH_FAILED,
                            "waits in the warp call at %s:%d for the lanes %#010x, and not all of them make that call",
                            thread->site.file, thread->site.line, thread->mask);
        return true;
    }
    return false;
}
