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
    HEAP_GUARD = 256,
    QUARANTINE = 256,
    MOST_GUARDED = 16384, /* guards split a mapping, and a process may have only some 65,000 pieces */
};

static EmuRegion **regions; /* in descending order of address, which is the order that mmap gives them in */
static size_t region_count;
static EmuRegion *quarantine[QUARANTINE];
static size_t freed_count;

static size_t round_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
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
    if (region->kind == EMU_HEAP)
        free(region->mapping);
    else if (region->kind != EMU_GLOBAL)
        munmap(region->mapping, region->mapping_size);
    free(region);
}

EmuRegion *const *gt_emu_regions(size_t most, size_t *count) {
    size_t quarantined = freed_count < QUARANTINE ? freed_count : QUARANTINE;
    *count = region_count;
    return region_count - quarantined <= most ? regions : NULL;
}

/* Addresses with no memory behind them, at `place` unless that is NULL. */
static char *reserve(char *place, size_t size) {
    char *mapping =
        mmap(place, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (place ? MAP_FIXED : 0), -1, 0);
    return mapping == MAP_FAILED ? NULL : mapping;
}

/* Only a shared mapping can have an alias. */
static bool may_have_aliases(const EmuRegion *region) {
    return gt_emu_settings.checks & EMU_CHECK_BOUNDS && region->guard_bytes && region->kind < EMU_GLOBAL;
}

static EmuRegion *remember_mapped(EmuRegion contents, const void *usable) {
    EmuRegion *region = usable == MAP_FAILED ? NULL : remember(contents);
    if (!region)
        munmap(contents.mapping, contents.mapping_size);
    return region;
}

EmuRegion *gt_emu_region_new(CUcontext context, EmuMemoryKind kind, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t padded = round_up(size, gt_emu_settings.debug ? DEBUG_ALIGNMENT : ALIGNMENT);
    size_t usable = round_up(EMU_FRONT_CANARY + padded, (size_t)getpagesize());
    EmuRegion fresh = {.size = size, .kind = kind, .context = context};
    fresh.guard_bytes = region_count < MOST_GUARDED ? EMU_GUARD_BYTES : 0;
    fresh.mapping_size = usable + 2 * fresh.guard_bytes;
    if (!(fresh.mapping = reserve(NULL, fresh.mapping_size)))
        return NULL;
    fresh.start = fresh.mapping + fresh.guard_bytes + usable - padded;
    int flags = (may_have_aliases(&fresh) ? MAP_SHARED : MAP_PRIVATE) | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED;
    EmuRegion *region =
        remember_mapped(fresh, mmap(fresh.mapping + fresh.guard_bytes, usable, PROT_READ | PROT_WRITE, flags, -1, 0));
    if (region) {
        gt_emu_set_canaries(region);
        gt_emu_poison(region->start, size < EMU_POISON_LIMIT ? size : EMU_POISON_LIMIT);
    }
    return region;
}

EmuRegion *gt_emu_region_next_alias(EmuRegion *region) {
    if (region->next_alias || region->freed || !may_have_aliases(region))
        return region->next_alias;
    EmuRegion alias = *region;
    if (!(alias.mapping = reserve(NULL, region->mapping_size)))
        return NULL;
    alias.start = alias.mapping + (region->start - region->mapping);
    alias.original = gt_emu_region_original(region);
    alias.shadow = NULL;
    alias.canary = 0;
    size_t guard = region->guard_bytes;
    return region->next_alias =
               remember_mapped(alias, mremap(region->mapping + guard, 0, region->mapping_size - 2 * guard,
                                             MREMAP_MAYMOVE | MREMAP_FIXED, alias.mapping + guard));
}

EmuRegion *gt_emu_region_on_heap(CUcontext context, size_t size) {
    EmuRegion fresh = {.size = size, .kind = EMU_HEAP, .context = context, .mapping_size = size + 2 * HEAP_GUARD};
    if (size > EMU_POISON_LIMIT || !(fresh.mapping = malloc(fresh.mapping_size)))
        return NULL;
    fresh.start = fresh.mapping + HEAP_GUARD;
    gt_emu_poison(fresh.mapping, fresh.mapping_size);
    EmuRegion *region = remember(fresh);
    if (!region)
        free(fresh.mapping);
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
        if ((uintptr_t)address < EMU_GUARD_BYTES)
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

void gt_emu_region_free(EmuRegion *region) {
    if (region->kind == EMU_GLOBAL) {
        forget(region);
        return;
    }
    gt_emu_check_region_canaries(region->context, region, "something");
    if (region->next_alias)
        gt_emu_region_free(region->next_alias);
    if (region->is_exported && !region->original)
        close(region->exported_file);
    region->freed = true;
    region->original = region->next_alias = NULL;
    if (region->kind != EMU_HEAP)
        reserve(region->mapping, region->mapping_size);
    EmuRegion **slot = &quarantine[freed_count++ % QUARANTINE];
    if (*slot)
        forget(*slot);
    *slot = region;
}
