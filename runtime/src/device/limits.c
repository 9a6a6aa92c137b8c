/* The limits of a device's context that a program can change. */
#include "device.h"

#include <gantry/tuning.h>

static const struct {
    CUlimit drivers;
    const char *name, *rule;
} limits[] = {
    [GANTRY_LIMIT_STACK_BYTES] = {CU_LIMIT_STACK_SIZE, "each thread's stack",
                                  "it must be under 512 KiB, and fit in memory for all threads at once"},
    [GANTRY_LIMIT_PRINTF_BYTES] = {CU_LIMIT_PRINTF_FIFO_SIZE, "the room for printf()",
                                   "it must fit in memory, and be set before any kernel prints"},
    [GANTRY_LIMIT_HEAP_BYTES] = {CU_LIMIT_MALLOC_HEAP_SIZE, "the heap",
                                 "it must fit in memory, and be set before any kernel calls malloc()"},
};

static gantry_status enter(const gantry_device *device, gantry_limit limit) {
    if (GT_IS_GONE(device))
        return gt_fail_null(GT_DEVICE, "the device");
    if ((unsigned)limit >= sizeof limits / sizeof *limits)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%d is no gantry_limit", (int)limit);
    return gt_device_enter(device);
}

gantry_status gantry_device_get_limit(gantry_device *device, gantry_limit limit, size_t *bytes) {
    if (!bytes)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for the limit is NULL");
    gantry_status status = enter(device, limit);
    if (status)
        return status;
    CUresult result = device->backend->CtxGetLimit(bytes, limits[limit].drivers);
    gt_device_leave(device);
    return gt_device_check(device, result, "reading a limit of the device");
}

gantry_status gantry_device_set_limit(gantry_device *device, gantry_limit limit, size_t bytes) {
    gantry_status status = enter(device, limit);
    if (status)
        return status;
    CUresult result = device->backend->CtxSetLimit(limits[limit].drivers, bytes);
    gt_device_leave(device);
    if (result == CUDA_ERROR_INVALID_VALUE || result == CUDA_ERROR_OUT_OF_MEMORY)
        return gantry_fail(GANTRY_ERROR_LIMIT, "%s can't be set to %zu bytes: %s", limits[limit].name, bytes,
                           limits[limit].rule);
    return gt_device_check(device, result, "setting a limit of the device");
}
