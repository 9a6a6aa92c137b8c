/* The work that has run, so that a record can be traced back to its launch, its block and its line. */
#ifndef GANTRY_EMULATOR_HISTORY_H
#define GANTRY_EMULATOR_HISTORY_H

#include "../machine/work.h"
#include "record.h"

/* Blocks with consecutive ranks that ran one after another, and took the same number of ticks each. */
typedef struct EmuBlockRun {
    EmuTick first_tick, ticks_each;
    uint64_t first_block, count;
} EmuBlockRun;

/* A launch, a copy or a fill. */
typedef struct EmuOperation {
    EmuTick first_tick;
    char name[EMU_NAME_SIZE];
    EmuOrigin origin;
    bool is_kernel;
    CUmodule module; /* NULL once it has been unloaded */
    EmuShape grid, block;
    EmuBlockRun *runs;
    size_t run_count;
    EmuClock *released; /* of a kernel that published its writes with a fence and an atomic: its clock at its end */
} EmuOperation;

/* Advances the counter, and returns the new tick. */
EmuTick gt_emu_tick(void);
EmuTick gt_emu_now(void);

/* Starts an operation at a new tick. It stays where it is until the next one starts. NULL if there is no memory. */
EmuOperation *gt_emu_history_add(const char *name, EmuOrigin origin);
/* Notes that a block of the latest operation starts or resumes at this tick. */
void gt_emu_history_add_block(EmuOperation *operation, uint64_t rank, EmuTick tick);

/* NULL if it ran so long ago that it was forgotten. */
const EmuOperation *gt_emu_operation_at(EmuTick tick);
uint64_t gt_emu_block_at(const EmuOperation *operation, EmuTick tick);

/* Numbers a place in a module's code, and finds the place's offset again. Site 0 is unknown. */
unsigned gt_emu_site_number(CUmodule module, const void *code);
size_t gt_emu_site_offset(CUmodule module, unsigned site);

/* Whether a plain read is from a site whose value has been seen to go on to a compare-and-swap of the same bytes. Such a
 * read is only a guess, and doesn't race with atomics:
 *
 *   old = *address;  do { guess = old; old = atomicCAS(address, guess, f(guess)); } while (old != guess);
 */
bool gt_emu_is_guess(EmuRecord read);
void gt_emu_note_guess(CUmodule module, EmuRecord read);

#endif
