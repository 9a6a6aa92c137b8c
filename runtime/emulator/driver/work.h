/* One launch, copy, fill or host call, checked and ready to run. It never changes, so streams and graphs share it. */
#ifndef GANTRY_EMULATOR_WORK_H
#define GANTRY_EMULATOR_WORK_H

#include "driver.h"

typedef struct EmuShape {
    unsigned x, y, z;
} EmuShape;

typedef struct EmuLaunch {
    CUfunction function;
    EmuShape grid, block;
    unsigned shared_bytes;
    char *argument_bytes; /* laid out as the function's parameters are */
    void **arguments;     /* where each one starts */
} EmuLaunch;

/* Rows of bytes, in layers. */
typedef struct EmuRows {
    char *start;
    size_t pitch, layer_pitch;
} EmuRows;

/* A copy, or a fill, which has no source. */
typedef struct EmuTransfer {
    EmuRows target, source;
    size_t width, height, depth; /* the width is in bytes */
    unsigned value, value_size;
} EmuTransfer;

typedef struct EmuWork {
    size_t references;
    CUgraphNodeType type;
    void *storage; /* a launch's arguments, or what a copy took from pageable memory */
    union {
        EmuLaunch launch;
        EmuTransfer transfer;
        CUDA_HOST_NODE_PARAMS_v2 host;
    };
} EmuWork;

/* Each checks its parameters as the driver does. */
CUresult gt_emu_work_from_launch(const CUDA_KERNEL_NODE_PARAMS_v3 *parameters, EmuWork **work);
CUresult gt_emu_work_from_copy(const CUDA_MEMCPY3D *copy, EmuWork **work);
CUresult gt_emu_work_from_fill(const CUDA_MEMSET_NODE_PARAMS_v2 *fill, EmuWork **work);
CUresult gt_emu_work_from_host_call(const CUDA_HOST_NODE_PARAMS_v2 *host, EmuWork **work);

/* Checks what a launch's attribute, or a kernel node's, asks of it. */
CUresult gt_emu_check_launch_attribute(const EmuLaunch *launch, CUlaunchAttributeID id,
                                       const CUlaunchAttributeValue *value);

CUresult gt_emu_work_new(EmuWork contents, EmuWork **work);
void gt_emu_work_release(EmuWork *work);

/* Does nothing if the context has faulted. `graph` is the launched graph that the work is part of, or NULL. */
void gt_emu_work_run(const EmuWork *work, CUcontext context, CUgraph graph);
void gt_emu_run_transfer(const EmuTransfer *transfer, CUcontext context);
void gt_emu_run_grid(const EmuLaunch *launch, CUcontext context, CUgraph graph);

#endif
