/* The back end's compiler, as GtBackend describes it. Any thread may call these, without the driver's lock. */
#ifndef GANTRY_EMULATOR_COMPILER_H
#define GANTRY_EMULATOR_COMPILER_H

#include "base/backend.h"

CUresult gt_emu_compile(const GtCompileRequest *request, GtCompiled *result);
CUresult gt_emu_link(const GtImage *images, size_t count, GtCompiled *result);
const char *gt_emu_compiler_identity(void);

#endif
