/* What the runtime says of its next launch, copy or fill, beyond what a real driver is told. */
#ifndef GANTRY_EMULATOR_ARGUMENTS_H
#define GANTRY_EMULATOR_ARGUMENTS_H

#include "../machine/work.h"

/* Each takes what was said on this thread, which then holds for nothing later. */
EmuOrigin gt_emu_take_origin(void);
/* Fills in the origin and the buffers of a launch that has its arguments. False if there is no memory. */
bool gt_emu_take_buffers(EmuLaunch *launch);

#endif
