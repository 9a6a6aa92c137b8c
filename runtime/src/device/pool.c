/* A device's memory as a whole: how much there is, what its pool holds, and who else may use it. */
#include "device.h"

gantry_status gantry_device_available_memory(gantry_device *device, size_t *bytes) {
    if (GT_IS_GONE(device))
        return gt_fail_null(GT_DEVICE, "the device");
    if (!bytes)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for the number of bytes is NULL");
    gantry_status status = gt_device_enter(device);
    if (status)
        return status;
    size_t total;
    status = gt_device_check(device, device->backend->MemGetInfo(bytes, &total), "measuring the device's memory");
    gt_device_leave(device);
    return status;
}

size_t gantry_device_pool_bytes(gantry_device *device) {
    gantry_status status = GT_IS_GONE(device) ? gt_fail_null(GT_DEVICE, "the device") : gt_device_enter(device);
    if (status)
        return 0;
    cuuint64_t bytes = 0;
    if (device->pool) {
        CUresult result =
            device->backend->MemPoolGetAttribute(device->pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &bytes);
        gt_device_check(device, result, "measuring the device's pool");
    }
    gt_device_leave(device);
    return bytes;
}

gantry_status gantry_device_trim(gantry_device *device) {
    gantry_status status = GT_IS_GONE(device) ? gt_fail_null(GT_DEVICE, "the device") : gt_device_enter(device);
    if (status)
        return status;
    CUresult result = device->backend->StreamSynchronize(device->cleanup);
    gt_cleanup_run_due(device);
    if (!result && device->pool)
        result = device->backend->MemPoolTrimTo(device->pool, 0);
    status = gt_device_check(device, result, "trimming the device's pool");
    gt_device_leave(device);
    return status;
}

gantry_status gantry_device_enable_peer(gantry_device *device, gantry_device *owner) {
    if (GT_IS_GONE(device) || GT_IS_GONE(owner))
        return gt_fail_null(GT_DEVICE, "the device");
    if (device->context == owner->context)
        return GANTRY_OK;
    const GtBackend *backend = device->backend;
    int possible = 0;
    CUresult result = CUDA_SUCCESS;
    if (backend == owner->backend && owner->pool && device->info.index < 64)
        result = backend->DeviceCanAccessPeer(&possible, device->handle, owner->handle);
    if (!result && !possible)
        return gantry_fail(GANTRY_ERROR_UNSUPPORTED, "device %d can't reach the memory of device %d: use gantry_copy()",
                           device->info.index, owner->info.index);
    CUmemAccessDesc access = {{CU_MEM_LOCATION_TYPE_DEVICE, device->handle}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    if (!result && !(result = backend->MemPoolSetAccess(owner->pool, &access, 1)))
        atomic_fetch_or(&owner->peers, UINT64_C(1) << device->info.index);
    return gt_check(backend, result, "enabling access between devices");
}
