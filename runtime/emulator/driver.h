/* What every entry point of the emulator shares: one lock, its contexts, its settings and the way it fails. */
#ifndef GANTRY_EMULATOR_DRIVER_H
#define GANTRY_EMULATOR_DRIVER_H

#include "base/backend.h"

#include <stdint.h>

#define EMU_DECLARE_ENTRY(name, version, ...) CUresult gt_emu_##name(__VA_ARGS__);
GT_DRIVER_ENTRIES(EMU_DECLARE_ENTRY)
#undef EMU_DECLARE_ENTRY

enum { EMU_MAX_DEVICES = 16, EMU_MESSAGE_SIZE = 512, EMU_NAME_SIZE = 96 };

typedef struct EmuSettings {
    int device_count;
    const char *compiler;
    const char *flags; /* more for the compiler, with spaces between */
    bool debug;
    bool early_return; /* threads that have returned count as having reached a barrier, as they do on a GPU */
} EmuSettings;

extern EmuSettings gt_emu_settings;

/* A device's primary context. */
struct CUctx_st {
    unsigned references;
    CUresult fault; /* once set, work is skipped and calls fail, until the last reference is released */
    char fault_detail[EMU_MESSAGE_SIZE];
    CUstream default_stream;
    size_t bytes_used;
};

CUcontext gt_emu_current_context(void);
int gt_emu_ordinal(CUcontext context);

/* Fails if the context is missing or has faulted. */
CUresult gt_emu_check_context(CUcontext context);

void gt_emu_set_detail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Sets this thread's failure detail, and gives the error. */
#define EMU_FAIL(error, ...) (gt_emu_set_detail(__VA_ARGS__), (error))

static inline CUresult gt_emu_unsupported(const char *what) {
    return EMU_FAIL(CUDA_ERROR_NOT_SUPPORTED, "%s is not supported by the emulator", what);
}

static inline CUresult gt_emu_out_of_memory(void) {
    return EMU_FAIL(CUDA_ERROR_OUT_OF_MEMORY, "the emulator is out of host memory");
}

/* Records a failure of work as it runs. The first one stays with the context. */
void gt_emu_fault(CUcontext context, CUresult error, const char *format, ...) __attribute__((format(printf, 3, 4)));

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

#define EMU_TRY(call)                                                                                                  \
    do {                                                                                                               \
        CUresult tried = (call);                                                                                       \
        if (tried != CUDA_SUCCESS)                                                                                     \
            return tried;                                                                                              \
    } while (0)

/* Zeroed memory for an object that the caller of the driver must release, and which tests count. */
void *gt_emu_object_new(size_t size);
void gt_emu_object_free(void *object);
void gt_emu_count_objects(int change);

/* Makes room for one more item in the array that `items` points to the pointer of. */
bool gt_emu_grow(void *items, size_t count, size_t item_size);

uint64_t gt_emu_random(void);
uint64_t gt_emu_nanoseconds(void);

#endif
