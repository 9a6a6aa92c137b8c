/* Each allocation is a mapping of its own:
 *
 *     | no access | ... canary | the buffer | canary | no access |
 *
 * The buffer ends as near the second guard as its alignment allows. A far stray access faults at once, and a near
 * write shows in the canary when the kernel ends. */
#include "region.h"

#include "array.h"
#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 256,      /* as the driver's */
    DEBUG_ALIGNMENT = 16, /* enough for any vector, and lets a debugger stop at almost any overrun */
    FRONT_CANARY = 256,
    GUARD_BYTES = 1 << 20,
    POISON_LIMIT = 256 << 20, /* past this a buffer is left untouched, so that it costs nothing until it is used */
    QUARANTINE = 256,
    FEW_REGIONS = 64,
};

static EmuRegion **regions; /* in descending order of address, which is the order that mmap gives them in */
static size_t region_count;
static EmuRegion *quarantine[QUARANTINE];
static size_t freed_count;

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

static char pattern_byte(uint32_t pattern, const char *address) {
    return (char)(pattern >> (uintptr_t)address % 4 * 8);
}

static void fill(char *start, size_t size, uint32_t pattern) {
    size_t done = 0;
    for (; done < size && done < sizeof pattern; done++)
        start[done] = pattern_byte(pattern, start + done);
    for (; done < size; done *= 2)
        memcpy(start + done, start, done < size - done ? done : size - done);
}

/* How many bytes still hold the pattern, before the first that does not. */
static size_t unchanged(const char *start, size_t size, uint32_t pattern) {
    size_t period = sizeof pattern;
    bool repeats = size > period && memcmp(start, start + period, size - period) == 0;
    for (size_t i = 0; i < (repeats ? period : size); i++)
        if (start[i] != pattern_byte(pattern, start + i))
            return i;
    return size;
}

void gt_emu_poison(char *start, size_t size) {
    fill(start, size, EMU_POISON);
}

const char *gt_emu_find_unpoisoned(const char *start, size_t size) {
    size_t poisoned = unchanged(start, size, EMU_POISON);
    return poisoned < size ? start + poisoned : NULL;
}

/* The index of the first region that starts at or below the address. */
static size_t position(const void *address) {
    size_t low = 0, high = region_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)regions[middle]->mapping > (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

EmuRegion *gt_emu_region_at(const void *address) {
    size_t i = position(address);
    bool inside = i < region_count && (uintptr_t)address - (uintptr_t)regions[i]->mapping < regions[i]->mapping_size;
    return inside ? regions[i] : NULL;
}

static EmuRegion *remember(EmuRegion contents) {
    EmuRegion *region = gt_emu_grow(&regions, region_count, sizeof *regions) ? malloc(sizeof *region) : NULL;
    if (!region)
        return NULL;
    *region = contents;
    size_t i = position(region->mapping);
    memmove(regions + i + 1, regions + i, (region_count++ - i) * sizeof *regions);
    return regions[i] = region;
}

static void forget(EmuRegion *region) {
    size_t i = position(region->mapping);
    memmove(regions + i, regions + i + 1, (--region_count - i) * sizeof *regions);
    if (region->kind != EMU_GLOBAL)
        munmap(region->mapping, region->mapping_size);
    free(region);
}

static size_t back_canary(const EmuRegion *region) {
    return (size_t)(region->mapping + region->mapping_size - GUARD_BYTES - (region->start + region->size));
}

/* A canary reads as an ordinary float, so that arithmetic on it changes it, and differs from its neighbours', so that
 * a copy from past the end of one buffer to past the end of another shows. */
static uint32_t next_canary(void) {
    static uint32_t count;
    return 0x41808080 | (++count * 0x9e3779b1 >> 9 & 0x7e7e7e);
}

EmuRegion *gt_emu_region_new(CUcontext context, EmuMemoryKind kind, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t padded = round_up(size, gt_emu_settings.debug ? DEBUG_ALIGNMENT : ALIGNMENT);
    size_t usable = round_up(FRONT_CANARY + padded, (size_t)getpagesize());
    EmuRegion fresh = {.size = size, .kind = kind, .context = context, .canary = next_canary()};
    fresh.mapping_size = usable + 2 * GUARD_BYTES;
    fresh.mapping = mmap(NULL, fresh.mapping_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (fresh.mapping == MAP_FAILED)
        return NULL;
    fresh.start = fresh.mapping + GUARD_BYTES + usable - padded;
    EmuRegion *region = mprotect(fresh.mapping + GUARD_BYTES, usable, PROT_READ | PROT_WRITE) ? NULL : remember(fresh);
    if (!region) {
        munmap(fresh.mapping, fresh.mapping_size);
        return NULL;
    }
    fill(region->start - FRONT_CANARY, FRONT_CANARY, region->canary);
    gt_emu_poison(region->start, size < POISON_LIMIT ? size : POISON_LIMIT);
    fill(region->start + size, back_canary(region), region->canary);
    return region;
}

EmuRegion *gt_emu_region_adopt(CUcontext context, void *start, size_t size, const char *name) {
    EmuRegion global = {.start = start, .size = size, .kind = EMU_GLOBAL, .context = context};
    global.mapping = start;
    global.mapping_size = size;
    snprintf(global.name, sizeof global.name, "%s", name);
    return remember(global);
}

void gt_emu_describe_address(const void *address, char *text, size_t size) {
    const EmuRegion *region = gt_emu_region_at(address);
    if (!region) {
        if ((uintptr_t)address < GUARD_BYTES)
            snprintf(text, size, "through a null pointer, at address %#jx", (uintmax_t)(uintptr_t)address);
        else
            snprintf(text, size, "at %p, which is in no buffer", address);
        return;
    }
    ptrdiff_t offset = (const char *)address - region->start;
    const char *place = offset < 0 ? "before the start of" : (size_t)offset < region->size ? "in" : "past the end of";
    const char *state = region->freed ? "freed " : "";
    if (region->name[0])
        snprintf(text, size, "%s the %sbuffer \"%s\" (at byte %td; it has %zu)", place, state, region->name, offset,
                 region->size);
    else
        snprintf(text, size, "%s a %sbuffer of %zu bytes (at byte %td)", place, state, region->size, offset);
}

static void check_canaries(CUcontext context, const EmuRegion *region, const char *writer) {
    if (!region || region->freed || region->kind == EMU_GLOBAL)
        return;
    char *front = region->start - FRONT_CANARY, *back = region->start + region->size;
    size_t sound_front = unchanged(front, FRONT_CANARY, region->canary);
    size_t sound_back = unchanged(back, back_canary(region), region->canary);
    if (sound_front == FRONT_CANARY && sound_back == back_canary(region))
        return;
    const char *change = sound_front < FRONT_CANARY ? front + sound_front : back + sound_back;
    char place[EMU_MESSAGE_SIZE];
    gt_emu_describe_address(change, place, sizeof place);
    gt_emu_fault(context, CUDA_ERROR_ILLEGAL_ADDRESS, "%s wrote %s", writer, place);
    fill(front, FRONT_CANARY, region->canary);
    fill(back, back_canary(region), region->canary);
}

/* With many buffers, only those that the arguments point into are looked at. The rest are checked when freed. */
void gt_emu_check_guards(CUcontext context, const char *kernel, const void *arguments, size_t argument_bytes) {
    size_t quarantined = freed_count < QUARANTINE ? freed_count : QUARANTINE;
    if (region_count - quarantined <= FEW_REGIONS) {
        for (size_t i = 0; i < region_count; i++)
            check_canaries(context, regions[i], kernel);
        return;
    }
    for (size_t i = 0; i < argument_bytes / sizeof(void *); i++) {
        const void *pointer;
        memcpy(&pointer, (const char *)arguments + i * sizeof pointer, sizeof pointer);
        check_canaries(context, gt_emu_region_at(pointer), kernel);
    }
}

void gt_emu_region_free(EmuRegion *region) {
    if (region->kind == EMU_GLOBAL) {
        forget(region);
        return;
    }
    check_canaries(region->context, region, "something");
    region->freed = true;
    madvise(region->mapping, region->mapping_size, MADV_DONTNEED);
    mprotect(region->mapping, region->mapping_size, PROT_NONE);
    EmuRegion **slot = &quarantine[freed_count++ % QUARANTINE];
    if (*slot)
        forget(*slot);
    *slot = region;
}
