/* The life of a piece of work, whatever its kind. */
#include "work.h"

#include "stream.h"

#include <stdlib.h>

CUresult gt_emu_work_new(EmuWork contents, EmuWork **work) {
    if (!(*work = malloc(sizeof **work))) {
        if (contents.type == CU_GRAPH_NODE_TYPE_KERNEL)
            free(contents.launch.buffers);
        free(contents.storage);
        return gt_emu_out_of_memory();
    }
    **work = contents;
    (*work)->references = 1;
    if (contents.type == CU_GRAPH_NODE_TYPE_KERNEL)
        contents.launch.function->module->references++;
    return CUDA_SUCCESS;
}

void gt_emu_work_release(EmuWork *work) {
    if (!work || --work->references)
        return;
    if (work->type == CU_GRAPH_NODE_TYPE_KERNEL) {
        gt_emu_module_release(work->launch.function->module);
        free(work->launch.buffers);
    }
    free(work->storage);
    free(work);
}

void gt_emu_work_run(const EmuWork *work, const EmuPlace *place) {
    if (place->context->fault)
        return;
    if (work->type == CU_GRAPH_NODE_TYPE_KERNEL)
        gt_emu_run_grid(&work->launch, place);
    else if (work->type == CU_GRAPH_NODE_TYPE_HOST)
        gt_emu_call_user(work->host.fn, work->host.userData);
    else
        gt_emu_run_transfer(&work->transfer, place);
}

CUresult gt_emu_work_from_host_call(const CUDA_HOST_NODE_PARAMS_v2 *host, EmuWork **work) {
    if (!host->fn)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the host function is NULL");
    return gt_emu_work_new((EmuWork){.type = CU_GRAPH_NODE_TYPE_HOST, .host = *host}, work);
}

CUresult gt_emu_LaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EmuWork *work;
    EMU_TRY(gt_emu_work_from_host_call(&(CUDA_HOST_NODE_PARAMS_v2){.fn = function, .userData = data}, &work));
    return gt_emu_submit(stream, work);
}
