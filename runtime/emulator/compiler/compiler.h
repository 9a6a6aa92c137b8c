/* The back end's compiler, as GtBackend describes it. Any thread may call these, without the driver's lock. */
#ifndef GANTRY_EMULATOR_COMPILER_H
#define GANTRY_EMULATOR_COMPILER_H

#include "base/backend.h"

CUresult gt_emu_compile(const GtCompileRequest *request, GtCompiled *result);
CUresult gt_emu_link(const GtImage *images, size_t count, GtCompiled *result);
const char *gt_emu_compiler_identity(void);

/* Writes "FILE:LINE" for the call that returns to an offset in the module which is open as `file`. */
void gt_emu_find_source_line(int file, size_t return_offset, char *text, size_t size);

#endif
