/* Keeps the runtime's notes until the work that they describe is made. */
#include "arguments.h"

#include "../machine/region.h"
#include "driver.h"

#include <stdio.h>

enum { MOST_BUFFERS = 64 }; /* a launch with more has each of their allocations as its bounds */

static _Thread_local EmuOrigin origin;
static _Thread_local GtBufferNote notes[MOST_BUFFERS];
static _Thread_local size_t note_count;

void gt_emu_note_operation(const char *file, int line) {
    origin = (EmuOrigin){file, line};
    note_count = 0;
}

void gt_emu_note_buffer(const GtBufferNote *note) {
    if (note_count < MOST_BUFFERS)
        notes[note_count] = *note;
    note_count++;
}

EmuOrigin gt_emu_take_origin(void) {
    EmuOrigin taken = origin;
    gt_emu_note_operation(NULL, 0);
    return taken;
}

/* The runtime also works out launches that it doesn't make, so the notes may be of another. */
static bool describes(const EmuLaunch *launch, const GtBufferNote *note) {
    const emu_entry *entry = launch->function->entry;
    return note->function == launch->function && note->parameter < entry->parameter_count &&
           entry->parameters[note->parameter].size >= sizeof note->start &&
           memcmp(launch->arguments[note->parameter], &note->start, sizeof note->start) == 0;
}

static bool are_disjoint(const EmuBufferArgument *a, const EmuBufferArgument *b) {
    if (a->start > b->start)
        return are_disjoint(b, a);
    size_t distance = (size_t)(b->start - a->start);
    if (distance >= gt_emu_buffer_span(a))
        return true;
    if (a->plane_bytes || b->plane_bytes)
        return false;
    size_t column = distance % a->pitch_bytes;
    return a->pitch_bytes == b->pitch_bytes && column >= a->row_bytes && column + b->row_bytes <= a->pitch_bytes;
}

/* Whether other arguments are parts of the same allocation, and none overlaps this one. */
static bool has_only_neighbours(const EmuLaunch *launch, const EmuBufferArgument *buffer, const EmuRegion *region) {
    bool has_neighbour = false;
    for (const EmuBufferArgument *other = launch->buffers; other < launch->buffers + launch->buffer_count; other++) {
        if (other == buffer || gt_emu_region_at(other->start) != region || !gt_emu_buffer_span(other))
            continue;
        if (!are_disjoint(buffer, other))
            return false;
        has_neighbour = true;
    }
    return has_neighbour;
}

/* An overrun from one slice into the next looks like a use of the next, unless each has addresses of its own. */
static void separate_neighbours(EmuLaunch *launch) {
    for (EmuBufferArgument *buffer = launch->buffers; buffer < launch->buffers + launch->buffer_count; buffer++) {
        EmuRegion *region = gt_emu_region_at(buffer->start);
        if (!region || buffer->address_escaped || !gt_emu_buffer_span(buffer) ||
            !has_only_neighbours(launch, buffer, region))
            continue;
        EmuRegion *alias = gt_emu_region_next_alias(region);
        for (const EmuBufferArgument *earlier = launch->buffers; alias && earlier < buffer; earlier++)
            if (gt_emu_region_at(earlier->start) == alias)
                alias = gt_emu_region_next_alias(alias);
        if (alias) {
            buffer->start = alias->start + (buffer->start - region->start);
            memcpy(launch->arguments[buffer->parameter], &buffer->start, sizeof buffer->start);
        }
    }
}

bool gt_emu_take_buffers(EmuLaunch *launch) {
    size_t count = note_count <= MOST_BUFFERS ? note_count : 0;
    launch->origin = gt_emu_take_origin();
    for (size_t i = 0; i < count; i++)
        if (!describes(launch, &notes[i]))
            count = 0;
    if (count && !(launch->buffers = calloc(count, sizeof *launch->buffers)))
        return false;
    for (const GtBufferNote *note = notes; note < notes + count; note++) {
        EmuBufferArgument *buffer = &launch->buffers[launch->buffer_count++];
        *buffer = (EmuBufferArgument){.start = (char *)note->start,
                                      .element_size = note->element_size,
                                      .row_bytes = note->width * note->element_size,
                                      .pitch_bytes = note->pitch * note->element_size,
                                      .rows = note->rows,
                                      .planes = note->planes,
                                      .plane_bytes = note->plane_pitch * note->element_size,
                                      .writable = note->writable,
                                      .address_escaped = note->exposed,
                                      .parameter = note->parameter};
        snprintf(buffer->name, sizeof buffer->name, "%s", note->name ? note->name : "");
    }
    if (gt_emu_settings.checks & EMU_CHECK_BOUNDS)
        separate_neighbours(launch);
    return true;
}
