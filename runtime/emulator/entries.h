/* The rest of the back end's table, and what driver.c needs from the files that it serves. */
#ifndef GANTRY_EMULATOR_ENTRIES_H
#define GANTRY_EMULATOR_ENTRIES_H

#include "driver.h"

CUresult gt_emu_compile(const GtCompileRequest *request, GtCompiled *result);
CUresult gt_emu_link(const GtImage *images, size_t count, GtCompiled *result);
const char *gt_emu_compiler_identity(void);
void gt_emu_name_buffer(CUdeviceptr address, const char *name);
void gt_emu_name_kernel(CUfunction function, const char *name);
const char *gt_emu_failure_detail(void);

size_t gt_emu_live_contexts(void);

#endif
