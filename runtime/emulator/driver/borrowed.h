/* Lets kernels use memory that the emulator didn't allocate. It has no guards or canaries. */
#ifndef GANTRY_EMULATOR_BORROWED_H
#define GANTRY_EMULATOR_BORROWED_H

#include "../machine/region.h"

CUresult gt_emu_borrow_memory(EmuMemoryKind kind, void *start, size_t bytes);

/* Ends that, once all queued work has run, and gives the memory's size. */
CUresult gt_emu_return_memory(EmuMemoryKind kind, void *start, size_t *bytes);

#endif
