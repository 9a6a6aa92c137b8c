/* What an address belongs to: a buffer, a variable, or nothing that a kernel may touch. */
#ifndef GANTRY_EMULATOR_TARGET_H
#define GANTRY_EMULATOR_TARGET_H

#include "../machine/work.h"
#include "shadow.h"

typedef enum EmuTargetKind {
    EMU_TARGET_IGNORED, /* constants, and the emulator's own variables */
    EMU_TARGET_BUFFER,
    EMU_TARGET_VARIABLE,
    EMU_TARGET_HEAP,
    EMU_TARGET_SHARED,
    EMU_TARGET_DYNAMIC_SHARED,
    EMU_TARGET_HOST,
} EmuTargetKind;

/* For an address that is outside everything, the nearest thing. */
typedef struct EmuTarget {
    EmuTargetKind kind;
    const char *name; /* of a variable, as the compiler mangled it; may be empty */
    const char *start;
    size_t size;
    bool is_freed;
    EmuRegion *region;                 /* NULL for shared memory */
    const EmuBufferArgument *argument; /* the part of the region that the launch was given, if that is the limit */
} EmuTarget;

EmuTarget gt_emu_region_target(EmuRegion *region);
EmuTarget gt_emu_find_target(const EmuLaunch *launch, CUcontext context, const char *address, bool writes);

static inline bool gt_emu_is_shared(const EmuTarget *target) {
    return target->kind == EMU_TARGET_SHARED || target->kind == EMU_TARGET_DYNAMIC_SHARED;
}

/* The unbroken bytes of the target around an address: all of it, or a row. Of size 0 if the address is outside. */
typedef struct EmuWindow {
    const char *start;
    size_t size;
} EmuWindow;

EmuWindow gt_emu_window_at(const EmuTarget *target, const char *address);

static inline bool gt_emu_window_holds(EmuWindow window, const char *address, size_t size) {
    size_t offset = (uintptr_t)address - (uintptr_t)window.start;
    return offset < window.size && size <= window.size - offset;
}

#endif
