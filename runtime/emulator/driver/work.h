/* One launch, copy, fill or host call, checked and ready to run. It never changes, so streams and graphs share it. */
#ifndef GANTRY_EMULATOR_WORK_H
#define GANTRY_EMULATOR_WORK_H

#include "../executor/executor.h"
#include "driver.h"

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

/* Checks and applies a launch's attribute, or a kernel node's. */
CUresult gt_emu_set_launch_attribute(EmuLaunch *launch, CUlaunchAttributeID id, const CUlaunchAttributeValue *value);

CUresult gt_emu_work_new(EmuWork contents, EmuWork **work);
void gt_emu_work_release(EmuWork *work);

/* Does nothing if the context has faulted. */
void gt_emu_work_run(const EmuWork *work, const EmuPlace *place);
void gt_emu_run_transfer(const EmuTransfer *transfer, const EmuPlace *place);

#endif
