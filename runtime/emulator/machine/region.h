/* The memory that the emulator has handed out, which it poisons, guards and names. */
#ifndef GANTRY_EMULATOR_REGION_H
#define GANTRY_EMULATOR_REGION_H

#include "work.h"

enum {
    EMU_GUARD_BYTES = 1 << 20,
    EMU_FRONT_CANARY = 256,
    EMU_POISON_LIMIT = 256 << 20, /* past this a buffer is left untouched, so that it costs nothing until it is used */
};

typedef enum EmuMemoryKind {
    EMU_DEVICE,
    EMU_MANAGED,
    EMU_PINNED,
    EMU_GLOBAL, /* memory that is another's, such as a module's variable */
    EMU_HEAP,   /* from a checked kernel's malloc() */
} EmuMemoryKind;

typedef struct EmuRegion {
    char *start;
    size_t size;
    size_t element_size; /* 0 until a launch has said */
    EmuMemoryKind kind;
    CUcontext context;
    CUmemoryPool pool;
    bool released; /* its free is at least queued */
    bool freed;    /* any access faults */
    char name[EMU_NAME_SIZE];
    char parameter_name[EMU_NAME_SIZE]; /* what the first launch that was given all of it called it */
    char *mapping;                      /* with a guard on each side */
    size_t mapping_size, guard_bytes;
    uint64_t canary; /* 0 if it has none */
    bool is_exported;
    int exported_file; /* what other processes map; see driver/ipc.c */

    /* The checker's. An alias is the same memory at another address, and is freed with its original. */
    struct EmuRegion *original, *next_alias;
    struct EmuShadow *shadow;
    uint64_t last_use; /* a tick */
} EmuRegion;

/* Poisoned memory between guards. These give NULL when the host has no memory. */
EmuRegion *gt_emu_region_new(CUcontext context, EmuMemoryKind kind, size_t size);
EmuRegion *gt_emu_region_on_heap(CUcontext context, size_t size);
/* A module's variable, which has no guards. */
EmuRegion *gt_emu_region_adopt(CUcontext context, void *start, size_t size, const char *name);
/* The next alias of a region or of an alias, which is made if need be. Only memory whose bounds are checked has any. */
EmuRegion *gt_emu_region_next_alias(EmuRegion *region);
/* Faults the context if the region's canaries were written. Its addresses then stay off limits for a while. */
void gt_emu_region_free(EmuRegion *region);

static inline EmuRegion *gt_emu_region_original(EmuRegion *region) {
    return region->original ? region->original : region;
}

/* The region whose bytes or guards hold the address, freed or not; NULL for the program's own memory. */
EmuRegion *gt_emu_region_at(const void *address);
/* All of them, or NULL if more than `most` are in use. */
EmuRegion *const *gt_emu_regions(size_t most, size_t *count);

/* Says where an address is, to follow a verb: "at byte 400 of "y", which has 400 bytes". */
void gt_emu_describe_address(const void *address, char *text, size_t size);

/* poison.c */
void gt_emu_poison(char *start, size_t size);
/* The first byte that is not poison, or NULL. */
const char *gt_emu_find_unpoisoned(const char *start, size_t size);
/* Whether bytes that the checker saw nothing write still hold what they started with. The host may have written them. */
bool gt_emu_looks_unwritten(const char *start, size_t size);

void gt_emu_set_canaries(EmuRegion *region);
/* Notes what a launch says of its buffers, and gives them the canaries that suit their elements. */
void gt_emu_note_elements(const EmuLaunch *launch);
/* Each faults the context if something wrote next to a buffer, where no guard page could stop it. */
void gt_emu_check_region_canaries(CUcontext context, EmuRegion *region, const char *writer);
void gt_emu_check_canaries(CUcontext context, const EmuLaunch *launch);

#endif
