/* What every entry point of the emulator shares: one lock, the contexts, and the objects that tests count. */
#ifndef GANTRY_EMULATOR_DRIVER_H
#define GANTRY_EMULATOR_DRIVER_H

#include "../machine/array.h"
#include "../machine/failure.h"
#include "../machine/gpu.h"

#include <stdint.h>

#define EMU_DECLARE_ENTRY(name, version, ...) CUresult gt_emu_##name(__VA_ARGS__);
GT_DRIVER_ENTRIES(EMU_DECLARE_ENTRY)
#undef EMU_DECLARE_ENTRY

/* The rest of the back end's table, but for the compiler's part. */
void gt_emu_name_buffer(CUdeviceptr address, const char *name);
void gt_emu_name_kernel(CUfunction function, const char *name);
void gt_emu_note_operation(const char *file, int line);
void gt_emu_note_buffer(const GtBufferNote *note);
bool gt_emu_take_finding(CUcontext context, char *text, size_t size);

void gt_emu_module_release(CUmodule module);

CUcontext gt_emu_current_context(void);
int gt_emu_ordinal(CUcontext context);

/* Fails if the context is missing or has faulted. */
CUresult gt_emu_check_context(CUcontext context);

size_t gt_emu_live_contexts(void);

/* Fails as a real driver does, if the device lacks the feature. */
CUresult gt_emu_require(EmuFeature feature, const char *what);

void gt_emu_lock(void);
void gt_emu_unlock(void);
/* Gives up the lock until another thread calls gt_emu_announce_progress(). */
void gt_emu_await_progress(void);
void gt_emu_announce_progress(void);

/* Calls a host function with the lock given up. As on a GPU, it may not call the driver. */
void gt_emu_call_user(CUhostFn function, void *data);

CUresult gt_emu_enter(void);
void gt_emu_leave(const CUresult *entered);

/* Opens an entry point that releases or waits: holds the lock until it returns. It should end by returning
 * `entered`, which is the failure that a test asked for, if any. */
#define EMU_ENTER_ALWAYS()                                                                                             \
    __attribute__((cleanup(gt_emu_leave))) const CUresult entered = gt_emu_enter();                                    \
    if (entered == CUDA_ERROR_NOT_PERMITTED)                                                                           \
    return entered

/* Opens any other entry point. */
#define EMU_ENTER()                                                                                                    \
    __attribute__((cleanup(gt_emu_leave))) const CUresult entered = gt_emu_enter();                                    \
    EMU_TRY(entered)

/* Zeroed memory for an object that the caller of the driver must release, and which tests count. */
void *gt_emu_object_new(size_t size);
void gt_emu_object_free(void *object);
void gt_emu_count_objects(int change);

uint64_t gt_emu_random(void);

#endif
