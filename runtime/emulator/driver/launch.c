/* Holds a launch to the device's limits, and takes a copy of its arguments. */
#include "../machine/gpu.h"
#include "arguments.h"
#include "stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CLUSTER_BLOCKS = 8, ARGUMENT_ALIGNMENT = 256 };

static CUresult check_shape(const char *kernel, const char *what, EmuShape shape, EmuShape most) {
    if (shape.x && shape.y && shape.z && shape.x <= most.x && shape.y <= most.y && shape.z <= most.z)
        return CUDA_SUCCESS;
    return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%s: a %s of %u x %u x %u is empty or past the limit of %u x %u x %u",
                    kernel, what, shape.x, shape.y, shape.z, most.x, most.y, most.z);
}

static CUresult check_limits(const EmuLaunch *launch) {
    CUfunction function = launch->function;
    const char *name = function->name;
    EMU_TRY(check_shape(name, "grid", launch->grid, (EmuShape){EMU_MAX_GRID_X, EMU_MAX_GRID_YZ, EMU_MAX_GRID_YZ}));
    EMU_TRY(check_shape(name, "block", launch->block, (EmuShape){EMU_MAX_THREADS, EMU_MAX_THREADS, EMU_MAX_BLOCK_Z}));
    if (gt_emu_volume(launch->block) > function->max_threads)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%s: a block of %u threads is past the kernel's limit of %u", name,
                        (unsigned)gt_emu_volume(launch->block), function->max_threads);
    if (launch->shared_bytes > function->max_dynamic_shared_bytes)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE,
                        "%s: %u bytes of dynamic shared memory is past the kernel's limit of %zu", name,
                        launch->shared_bytes, function->max_dynamic_shared_bytes);
    return CUDA_SUCCESS;
}

static int resident_blocks(CUfunction function, size_t threads, size_t shared_bytes) {
    if (!threads || threads > function->max_threads || shared_bytes > function->max_dynamic_shared_bytes)
        return 0;
    return gt_emu_blocks_per_multiprocessor(threads, function->static_shared_bytes + shared_bytes);
}

static CUresult check_cooperative(const EmuLaunch *launch) {
    int most =
        EMU_MULTIPROCESSORS * resident_blocks(launch->function, gt_emu_volume(launch->block), launch->shared_bytes);
    if (gt_emu_volume(launch->grid) <= (uint64_t)most)
        return CUDA_SUCCESS;
    return EMU_FAIL(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, "%s: at most %d blocks fit on the device at once",
                    launch->function->name, most);
}

static CUresult check_cluster(const EmuLaunch *launch, EmuShape cluster) {
    EmuShape grid = launch->grid;
    if (!gt_emu_volume(cluster))
        return CUDA_SUCCESS;
    EMU_TRY(gt_emu_require(EMU_CLUSTERS, "clusters"));
    bool divides_grid = grid.x % cluster.x == 0 && grid.y % cluster.y == 0 && grid.z % cluster.z == 0;
    if (gt_emu_volume(cluster) <= MAX_CLUSTER_BLOCKS && divides_grid)
        return CUDA_SUCCESS;
    return EMU_FAIL(CUDA_ERROR_INVALID_CLUSTER_SIZE,
                    "%s: a cluster of %u x %u x %u must have at most %d blocks, and divide the grid of %u x %u x %u",
                    launch->function->name, cluster.x, cluster.y, cluster.z, MAX_CLUSTER_BLOCKS, grid.x, grid.y,
                    grid.z);
}

CUresult gt_emu_set_launch_attribute(EmuLaunch *launch, CUlaunchAttributeID id, const CUlaunchAttributeValue *value) {
    if (id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE) {
        if (value->cooperative)
            EMU_TRY(check_cooperative(launch));
        launch->cooperative = value->cooperative;
    }
    if (id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
        return check_cluster(launch, (EmuShape){value->clusterDim.x, value->clusterDim.y, value->clusterDim.z});
    return CUDA_SUCCESS;
}

static const char *packed_arguments(void **extra) {
    for (; extra && extra[0] != CU_LAUNCH_PARAM_END; extra += 2)
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            return extra[1];
    return NULL;
}

static CUresult copy_arguments(EmuWork *work, void **arguments, const char *packed) {
    EmuLaunch *launch = &work->launch;
    CUfunction function = launch->function;
    unsigned count = function->entry->parameter_count;
    if (count && !arguments && !packed)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%s was given no arguments", function->name);
    size_t words = (function->parameter_bytes + sizeof(void *) - 1) / sizeof(void *);
    if (posix_memalign(&work->storage, ARGUMENT_ALIGNMENT, (words + count + 1) * sizeof(void *)))
        return gt_emu_out_of_memory();
    launch->argument_bytes = memset(work->storage, 0, words * sizeof(void *));
    launch->arguments = (void **)work->storage + words;
    for (unsigned i = 0; i < count; i++) {
        size_t offset = gt_emu_parameter_offset(function->entry, i);
        launch->arguments[i] = memcpy(launch->argument_bytes + offset, arguments ? arguments[i] : packed + offset,
                                      function->entry->parameters[i].size);
    }
    return CUDA_SUCCESS;
}

CUresult gt_emu_work_from_launch(const CUDA_KERNEL_NODE_PARAMS_v3 *parameters, EmuWork **work) {
    if (!parameters->func)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE, "the kernel is NULL");
    EmuWork contents = {.type = CU_GRAPH_NODE_TYPE_KERNEL,
                        .launch = {.function = parameters->func,
                                   .grid = {parameters->gridDimX, parameters->gridDimY, parameters->gridDimZ},
                                   .block = {parameters->blockDimX, parameters->blockDimY, parameters->blockDimZ},
                                   .shared_bytes = parameters->sharedMemBytes}};
    EMU_TRY(check_limits(&contents.launch));
    EMU_TRY(copy_arguments(&contents, parameters->kernelParams, packed_arguments(parameters->extra)));
    snprintf(contents.launch.name, sizeof contents.launch.name, "%s", parameters->func->name);
    if (!gt_emu_take_buffers(&contents.launch)) {
        free(contents.storage);
        return gt_emu_out_of_memory();
    }
    return gt_emu_work_new(contents, work);
}

CUresult gt_emu_LaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **parameters, void **extra) {
    EMU_ENTER();
    CUstream stream = config->hStream;
    EMU_TRY(gt_emu_resolve_stream(&stream));
    if (function && function->module->context != stream->context)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE, "%s and the stream are on different devices", function->name);
    CUDA_KERNEL_NODE_PARAMS_v3 launch = {.func = function,
                                         .gridDimX = config->gridDimX,
                                         .gridDimY = config->gridDimY,
                                         .gridDimZ = config->gridDimZ,
                                         .blockDimX = config->blockDimX,
                                         .blockDimY = config->blockDimY,
                                         .blockDimZ = config->blockDimZ,
                                         .sharedMemBytes = config->sharedMemBytes,
                                         .kernelParams = parameters,
                                         .extra = extra};
    EmuWork *work;
    EMU_TRY(gt_emu_work_from_launch(&launch, &work));
    for (unsigned i = 0; i < config->numAttrs; i++) {
        CUresult result = gt_emu_set_launch_attribute(&work->launch, config->attrs[i].id, &config->attrs[i].value);
        if (result != CUDA_SUCCESS) {
            gt_emu_work_release(work);
            return result;
        }
    }
    return gt_emu_submit(stream, work);
}

CUresult gt_emu_OccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int block_size,
                                                          size_t shared_bytes) {
    EMU_ENTER();
    if (block_size <= 0)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a block can't have %d threads", block_size);
    *blocks = resident_blocks(function, (size_t)block_size, shared_bytes);
    return CUDA_SUCCESS;
}
