/* A bug that the checker has found. A context keeps the first until a sync takes it. */
#ifndef GANTRY_EMULATOR_FINDING_H
#define GANTRY_EMULATOR_FINDING_H

#include "target.h"

typedef enum EmuBug {
    EMU_BUG_RACE,
    EMU_BUG_SAME_VALUE,
    EMU_BUG_LOCKSTEP,
    EMU_BUG_UNWRITTEN,
    EMU_BUG_STRAY,
    EMU_BUG_CONST,
    EMU_BUG_FREE,
} EmuBug;

typedef struct EmuFinding {
    EmuBug bug;
    EmuTarget target;
    const char *address;
    size_t size;
    EmuRecord later, earlier; /* `earlier` is 0 unless two accesses are to blame */
    bool thread_is_unknown;   /* of `earlier` */
} EmuFinding;

/* Whether a finding of one of these parts of the checker might be kept. */
bool gt_emu_wants(CUcontext context, unsigned checks);
void gt_emu_report(CUcontext context, const EmuFinding *finding);

/* message.c */
void gt_emu_write_finding(const EmuFinding *finding, char *text, size_t size);

/* The checker can't go on being right. The next sync says why, and nothing more is reported. */
void gt_emu_check_give_up(const char *reason);

/* As calloc() and gt_emu_grow(), but the checker gives up if they fail. */
void *gt_emu_check_allocate(size_t size);
bool gt_emu_check_grow(void *items, size_t count, size_t item_size);

#endif
