/* The steps of a compilation that don't run the compiler. compile.c has those that do. */
#ifndef GANTRY_EMULATOR_STEPS_H
#define GANTRY_EMULATOR_STEPS_H

#include "build.h"

/* What the compiler's messages call the lines that describe the kernels. */
#define EMU_DESCRIPTIONS "the kernels asked for"

/* Fills the build's folders prelude/, include/ and source/, where the source is kernel.cu. */
void gt_emu_write_sources(EmuBuild *build, const GtCompileRequest *request);

/* Rewrites an object file of the build's. */
void gt_emu_add_gaps(EmuBuild *build, const char *object);

/* Fills in the rest of a result that has its image, in which so many kernels were asked for. */
void gt_emu_describe_image(EmuBuild *build, size_t count, GtCompiled *result);

#endif
