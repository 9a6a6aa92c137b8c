/* The memory that the emulator has handed out, which it poisons, guards and names. */
#ifndef GANTRY_EMULATOR_REGION_H
#define GANTRY_EMULATOR_REGION_H

#include "failure.h"

#include <stdint.h>

typedef enum EmuMemoryKind { EMU_DEVICE, EMU_MANAGED, EMU_PINNED, EMU_GLOBAL } EmuMemoryKind;

typedef struct EmuRegion {
    char *start;
    size_t size;
    EmuMemoryKind kind;
    CUcontext context;
    CUmemoryPool pool;
    bool released; /* its free is at least queued */
    bool freed;    /* any access faults */
    char name[EMU_NAME_SIZE];
    char *mapping; /* with the guard pages on each side */
    size_t mapping_size;
    uint32_t canary;
} EmuRegion;

/* Poisoned memory between guards. NULL when the host has none. */
EmuRegion *gt_emu_region_new(CUcontext context, EmuMemoryKind kind, size_t size);
/* A module's variable, which has no guards. */
EmuRegion *gt_emu_region_adopt(CUcontext context, void *start, size_t size, const char *name);
/* Faults the context if the region's guards were written. Its addresses then stay off limits for a while. */
void gt_emu_region_free(EmuRegion *region);

/* The region whose bytes or guards hold the address, freed or not; NULL for the program's own memory. */
EmuRegion *gt_emu_region_at(const void *address);

/* Says where an address is, to follow a verb: "at byte 400 of "y", which has 400 bytes". */
void gt_emu_describe_address(const void *address, char *text, size_t size);

/* Faults the context if the kernel wrote next to a buffer, where no guard page could stop it. */
void gt_emu_check_guards(CUcontext context, const char *kernel, const void *arguments, size_t argument_bytes);

void gt_emu_poison(char *start, size_t size);
/* The first byte that is not poison, or NULL. */
const char *gt_emu_find_unpoisoned(const char *start, size_t size);

#endif
