/* The patterns that fill memory which a kernel shouldn't use: poison where nothing has written, and canaries on each
 * side of a buffer. */
#include "region.h"

#include <string.h>

enum { FEW_REGIONS = 64 };

static const uint64_t poison = (uint64_t)EMU_POISON << 32 | EMU_POISON;

static char pattern_byte(uint64_t pattern, const char *address) {
    return (char)(pattern >> (uintptr_t)address % sizeof pattern * 8);
}

static void fill(char *start, size_t size, uint64_t pattern) {
    size_t done = 0;
    for (; done < size && done < sizeof pattern; done++)
        start[done] = pattern_byte(pattern, start + done);
    for (; done < size; done *= 2)
        memcpy(start + done, start, done < size - done ? done : size - done);
}

/* How many bytes still hold the pattern, before the first that does not. */
static size_t unchanged(const char *start, size_t size, uint64_t pattern) {
    size_t period = sizeof pattern;
    bool repeats = size > period && memcmp(start, start + period, size - period) == 0;
    for (size_t i = 0; i < (repeats ? period : size); i++)
        if (start[i] != pattern_byte(pattern, start + i))
            return i;
    return size;
}

void gt_emu_poison(char *start, size_t size) {
    fill(start, size, poison);
}

const char *gt_emu_find_unpoisoned(const char *start, size_t size) {
    size_t poisoned = unchanged(start, size, poison);
    return poisoned < size ? start + poisoned : NULL;
}

bool gt_emu_looks_unwritten(const char *start, size_t size) {
    const EmuRegion *region = gt_emu_region_at(start);
    size_t offset = region ? (size_t)(start - region->start) : 0;
    if (!region || (region->kind != EMU_PINNED && region->kind != EMU_MANAGED))
        return offset + size > EMU_POISON_LIMIT || !gt_emu_find_unpoisoned(start, size);
    /* The host may well have written a byte or two of the pattern, but hardly the 16 around them. */
    size_t first = offset / 16 * 16, end = (offset + size + 15) / 16 * 16;
    return !gt_emu_find_unpoisoned(region->start + first, (end < region->size ? end : region->size) - first);
}

static size_t back_canary(const EmuRegion *region) {
    return (size_t)(region->mapping + region->mapping_size - region->guard_bytes - (region->start + region->size));
}

/* A canary reads as NaN. It is a signalling one, so that arithmetic on it changes it, and it differs from its neighbours',
 * so that a copy from past the end of one buffer to past the end of another shows. No pattern is a signalling NaN both as
 * a float and as a double. */
static uint64_t next_canary(size_t element_size) {
    static uint32_t count;
    uint32_t payload = ++count * 0x9e3779b1 >> 9;
    uint64_t floats = 0x7f817f81 | (payload & 0x3e007e);
    return element_size == sizeof(double) ? (0x7ff17f81 | (floats & 0xffff)) << 32 | floats : floats << 32 | floats;
}

void gt_emu_set_canaries(EmuRegion *region) {
    region->canary = next_canary(region->element_size);
    fill(region->start - EMU_FRONT_CANARY, EMU_FRONT_CANARY, region->canary);
    fill(region->start + region->size, back_canary(region), region->canary);
}

void gt_emu_note_elements(const EmuLaunch *launch) {
    for (const EmuBufferArgument *buffer = launch->buffers; buffer < launch->buffers + launch->buffer_count; buffer++) {
        EmuRegion *region = gt_emu_region_at(buffer->start);
        if (!region || region->element_size)
            continue;
        region->element_size = buffer->element_size;
        if (gt_emu_buffer_span(buffer) == region->size)
            memcpy(region->parameter_name, buffer->name, sizeof buffer->name);
        if (region->canary && !region->freed && region->element_size == sizeof(double)) {
            gt_emu_check_region_canaries(region->context, region, "something");
            gt_emu_set_canaries(region);
        }
    }
}

void gt_emu_check_region_canaries(CUcontext context, EmuRegion *region, const char *writer) {
    if (!region || region->freed || !region->canary)
        return;
    char *front = region->start - EMU_FRONT_CANARY, *back = region->start + region->size;
    size_t sound_front = unchanged(front, EMU_FRONT_CANARY, region->canary);
    size_t sound_back = unchanged(back, back_canary(region), region->canary);
    if (sound_front == EMU_FRONT_CANARY && sound_back == back_canary(region))
        return;
    const char *change = sound_front < EMU_FRONT_CANARY ? front + sound_front : back + sound_back;
    char place[EMU_MESSAGE_SIZE];
    gt_emu_describe_address(change, place, sizeof place);
    gt_emu_fault(context, CUDA_ERROR_ILLEGAL_ADDRESS, "%s wrote %s", writer, place);
    gt_emu_set_canaries(region);
}

/* With many buffers, only those that the arguments point into are looked at. The rest are checked when freed. */
void gt_emu_check_canaries(CUcontext context, const EmuLaunch *launch) {
    size_t count;
    EmuRegion *const *regions = gt_emu_regions(FEW_REGIONS, &count);
    for (size_t i = 0; regions && i < count; i++)
        gt_emu_check_region_canaries(context, regions[i], launch->name);
    for (size_t i = 0; !regions && i < launch->function->parameter_bytes / sizeof(void *); i++) {
        const void *pointer;
        memcpy(&pointer, launch->argument_bytes + i * sizeof pointer, sizeof pointer);
        gt_emu_check_region_canaries(context, gt_emu_region_at(pointer), launch->name);
    }
}
