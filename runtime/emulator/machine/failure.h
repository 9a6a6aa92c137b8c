/* How the emulator fails: a call returns an error and leaves a sentence about it, and work faults its context. */
#ifndef GANTRY_EMULATOR_FAILURE_H
#define GANTRY_EMULATOR_FAILURE_H

#include "base/backend.h"

enum { EMU_MESSAGE_SIZE = 512, EMU_FINDING_SIZE = 2048, EMU_NAME_SIZE = 96 };

/* A device's primary context. */
struct CUctx_st {
    unsigned references;
    CUresult fault; /* once set, work is skipped and calls fail, until the last reference is released */
    char fault_detail[EMU_MESSAGE_SIZE];
    CUstream default_stream;
    size_t bytes_used;

    /* What the checker has found since the last sync. Unlike a fault, it leaves the context usable. */
    struct {
        char text[EMU_FINDING_SIZE];     /* empty if nothing */
        const char *replaceable_address; /* set if a race on these bytes would be the better account */
        size_t size;
    } finding;
    bool kernel_was_stopped;
};

void gt_emu_set_detail(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *gt_emu_failure_detail(void);

/* Sets this thread's failure detail, and gives the error. */
#define EMU_FAIL(error, ...) (gt_emu_set_detail(__VA_ARGS__), (error))

#define EMU_TRY(call)                                                                                                  \
    do {                                                                                                               \
        CUresult tried = (call);                                                                                       \
        if (tried != CUDA_SUCCESS)                                                                                     \
            return tried;                                                                                              \
    } while (0)

static inline CUresult gt_emu_unsupported(const char *what) {
    return EMU_FAIL(CUDA_ERROR_NOT_SUPPORTED, "%s is not supported by the emulator", what);
}

static inline CUresult gt_emu_out_of_memory(void) {
    return EMU_FAIL(CUDA_ERROR_OUT_OF_MEMORY, "the emulator is out of host memory");
}

/* Records a failure of work as it runs. The first one stays with the context. */
void gt_emu_fault(CUcontext context, CUresult error, const char *format, ...) __attribute__((format(printf, 3, 4)));

#endif
