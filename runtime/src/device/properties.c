/* Reads a device's properties, once, when it is opened. */
#include "properties.h"

typedef struct Reader {
    const gantry_device *device;
    CUresult result; /* the first failure */
} Reader;

static int read_attribute(Reader *reader, CUdevice_attribute attribute) {
    int value = 0;
    if (!reader->result)
        reader->result = reader->device->backend->DeviceGetAttribute(&value, attribute, reader->device->handle);
    return value;
}

CUresult gt_read_properties(gantry_device *device, int index) {
    const GtBackend *backend = device->backend;
    gantry_device_info *info = &device->info;
    *info = (gantry_device_info){.name = device->name, .index = index, .emulated = backend->emulated};

    Reader reader = {device, CUDA_SUCCESS};
    if ((reader.result = backend->DeviceGetName(device->name, sizeof device->name, device->handle)) ||
        (reader.result = backend->DeviceTotalMem(&info->memory_bytes, device->handle)) ||
        (reader.result = backend->DriverGetVersion(&info->driver_version)))
        return reader.result;

#define READ(name) read_attribute(&reader, CU_DEVICE_ATTRIBUTE_##name)
    info->compute_capability = 10 * READ(COMPUTE_CAPABILITY_MAJOR);
    info->compute_capability += READ(COMPUTE_CAPABILITY_MINOR);
    info->multiprocessors = READ(MULTIPROCESSOR_COUNT);
    info->warp_size = READ(WARP_SIZE);
    info->l2_cache_bytes = READ(L2_CACHE_SIZE);
    info->max_threads_per_block = READ(MAX_THREADS_PER_BLOCK);
    info->max_threads_per_multiprocessor = READ(MAX_THREADS_PER_MULTIPROCESSOR);
    for (int axis = 0; axis < 3; axis++) {
        info->max_block[axis] = READ(MAX_BLOCK_DIM_X + axis);
        info->max_grid[axis] = READ(MAX_GRID_DIM_X + axis);
    }
    info->max_shared_bytes = READ(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    info->cooperative_launch = READ(COOPERATIVE_LAUNCH);
    info->cluster_launch = READ(CLUSTER_LAUNCH);
    device->has_pools = READ(MEMORY_POOLS_SUPPORTED);
    device->reads_pageable_memory = READ(PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES);
#undef READ
    device->programmatic_edges = info->compute_capability >= 90;
    return reader.result;
}

const gantry_device_info *gantry_device_get_info(const gantry_device *device) {
    if (GT_IS_GONE(device))
        gt_fail_null(GT_DEVICE, "the device");
    return device ? &device->info : NULL;
}

gantry_status gantry_device_attribute(const gantry_device *device, int attribute, int *value) {
    if (GT_IS_GONE(device))
        return gt_fail_null(GT_DEVICE, "the device");
    if (!value)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for the attribute's value is NULL");
    CUresult result = device->backend->DeviceGetAttribute(value, (CUdevice_attribute)attribute, device->handle);
    return gt_check(device->backend, result, "reading an attribute of the device");
}
