/* Holds an access against those in shadow memory, and then records it there. */
#ifndef GANTRY_EMULATOR_RACE_H
#define GANTRY_EMULATOR_RACE_H

#include "shadow.h"

typedef struct EmuAccess {
    EmuShadow *shadow;
    size_t offset, size;
    EmuRecord record;
    EmuRecord horizon;         /* all records before this happen before every thread that can reach the memory */
    EmuRecord operation_start; /* the first record of the launch or the copy that makes the access */
    const EmuClock *clock;
    struct EmuKernelCheck *check; /* NULL for a copy or a fill */
    bool has_fenced;              /* it is an atomic that follows a fence of its thread's */
    bool ends_pending_write;
    bool compares; /* it is a compare-and-swap */
} EmuAccess;

/* What was in shadow memory. */
typedef struct EmuConflict {
    EmuRecord earlier; /* an access that races with the new one; 0 if there is none */
    size_t offset;
    bool thread_is_unknown;
    bool was_written;     /* some of the bytes held a value */
    EmuRecord last_write; /* to the first byte */
} EmuConflict;

EmuConflict gt_emu_check_access(const EmuAccess *access);

#endif
