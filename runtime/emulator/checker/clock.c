/* Sets of ticks, as sorted ranges with gaps between them. */
#include "clock.h"

#include "finding.h"

#include <stdlib.h>

typedef struct Range {
    EmuTick first, end;
} Range;

struct EmuClock {
    size_t references, count;
    Range ranges[];
};

EmuClock *gt_emu_clock_retain(EmuClock *clock) {
    if (clock)
        clock->references++;
    return clock;
}

void gt_emu_clock_release(EmuClock *clock) {
    if (clock && --clock->references == 0)
        free(clock);
}

/* Ranges must come in the order of their starts. */
static void append(EmuClock *clock, Range range) {
    Range *last = clock->count ? &clock->ranges[clock->count - 1] : NULL;
    if (!last || range.first > last->end)
        clock->ranges[clock->count++] = range;
    else if (range.end > last->end)
        last->end = range.end;
}

static void merge(EmuClock **clock, const Range *added, size_t added_count) {
    EmuClock *old = *clock;
    size_t old_count = old ? old->count : 0;
    EmuClock *merged = gt_emu_check_allocate(sizeof *merged + (old_count + added_count) * sizeof(Range));
    if (!merged)
        return;
    merged->references = 1;
    for (size_t i = 0, j = 0; i < old_count || j < added_count;) {
        bool old_is_next = j == added_count || (i < old_count && old->ranges[i].first < added[j].first);
        append(merged, old_is_next ? old->ranges[i++] : added[j++]);
    }
    gt_emu_clock_release(old);
    *clock = merged;
}

void gt_emu_clock_join(EmuClock **clock, EmuClock *other) {
    if (!*clock)
        *clock = gt_emu_clock_retain(other);
    else if (other && other != *clock && other->ranges[other->count - 1].end > gt_emu_clock_horizon(*clock))
        merge(clock, other->ranges, other->count);
}

void gt_emu_clock_add(EmuClock **clock, EmuTick first, EmuTick end) {
    merge(clock, &(Range){first, end}, 1);
}

bool gt_emu_clock_has(const EmuClock *clock, EmuTick tick) {
    for (size_t low = 0, high = clock ? clock->count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        if (tick < clock->ranges[middle].first)
            high = middle;
        else if (tick >= clock->ranges[middle].end)
            low = middle + 1;
        else
            return true;
    }
    return tick == 0;
}

EmuTick gt_emu_clock_horizon(const EmuClock *clock) {
    return clock && clock->ranges[0].first == 1 ? clock->ranges[0].end : 1;
}
