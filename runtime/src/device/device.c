/* Opens and closes devices, and keeps what their handles share. */
#include "device.h"

#include "async_error.h"
#include "base/alloc.h"
#include "base/scope.h"
#include "properties.h"
#include "timeline.h"

#include <string.h>

int gantry_device_count(void) {
    const GtBackend *backend = gt_backend_select();
    int count = 0;
    return backend && !gt_check(backend, backend->DeviceGetCount(&count), "counting the GPUs") ? count : 0;
}

static CUresult make_pool(gantry_device *device) {
    if (!device->has_pools)
        return CUDA_SUCCESS;
    CUmemPoolProps properties = {.allocType = CU_MEM_ALLOCATION_TYPE_PINNED,
                                 .location = {CU_MEM_LOCATION_TYPE_DEVICE, device->handle}};
    /* By default a pool hands its memory back at every sync. */
    cuuint64_t threshold = UINT64_MAX;
    CUresult result = device->backend->MemPoolCreate(&device->pool, &properties);
    return result ? result
                  : device->backend->MemPoolSetAttribute(device->pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &threshold);
}

static CUresult start(gantry_device *device, int index) {
    const GtBackend *backend = device->backend;
    CUresult result;
    if ((result = backend->DeviceGet(&device->handle, index)) || (result = gt_read_properties(device, index)) ||
        (result = backend->DevicePrimaryCtxRetain(&device->context, device->handle)) ||
        (result = gt_context_push(device)))
        return result;
    if (!(result = backend->StreamCreateWithPriority(&device->setup, CU_STREAM_NON_BLOCKING, 0)) &&
        !(result = backend->StreamCreateWithPriority(&device->cleanup, CU_STREAM_NON_BLOCKING, 0)))
        result = make_pool(device);
    gt_device_leave(device);
    return result;
}

static void free_device(void *device) {
    gantry_device_close(device);
}

gantry_device *gantry_device_open(int index) {
    const GtBackend *backend = gt_backend_select();
    int count = 0;
    if (!backend || gt_check(backend, backend->DeviceGetCount(&count), "counting the GPUs"))
        return gt_not_made(GT_DEVICE);
    if (index < 0 || index >= count) {
        gantry_fail(GANTRY_ERROR_NO_DEVICE, "there is no device %d: this machine has %d", index, count);
        return gt_not_made(GT_DEVICE);
    }
    gantry_device *device = gt_alloc(sizeof *device);
    if (!device)
        return gt_not_made(GT_DEVICE);
    device->references = 1;
    device->backend = backend;
    pthread_mutex_init(&device->lock, NULL);
    if (gt_trace_open(&device->traced) || gt_check(backend, start(device, index), "opening the device")) {
        gt_device_release(device);
        return gt_not_made(GT_DEVICE);
    }
    return gt_made(GT_DEVICE, gt_scope_add(device, free_device));
}

void gantry_device_close(gantry_device *device) {
    gt_scope_forget(device);
    if (!device || gt_is_second_free(device->closed, "a device"))
        return;
    pthread_mutex_lock(&device->lock);
    device->closed = true;
    GtHandleCache kernels = device->kernels, modules = device->modules;
    device->kernels = device->modules = (GtHandleCache){0};
    GtDeferredList pending_cleanups = gt_deferred_take_all(&device->pending_cleanups);
    pthread_mutex_unlock(&device->lock);

    bool entered = gt_cleanup_enter(device);
    gt_drain(device->backend, device->cleanup);
    gt_deferred_run(pending_cleanups, device->backend);
    gt_table_clear(&kernels.table, kernels.release);
    gt_table_clear(&modules.table, modules.release);
    gt_cleanup_leave(device, entered);
    gt_device_release(device);
}

gantry_device *gt_device_retain(gantry_device *device) {
    atomic_fetch_add(&device->references, 1);
    return device;
}

static void destroy_stream(const GtBackend *backend, CUstream stream) {
    if (!stream)
        return;
    gt_drain(backend, stream);
    backend->StreamDestroy(stream);
}

static void stop(gantry_device *device) {
    bool entered = gt_cleanup_enter(device);
    destroy_stream(device->backend, device->setup);
    destroy_stream(device->backend, device->cleanup);
    if (device->pool)
        device->backend->MemPoolDestroy(device->pool);
    gt_async_error_free_pages(device);
    gt_spare_events_destroy(device);
    gt_cleanup_leave(device, entered);
    device->backend->DevicePrimaryCtxRelease(device->handle);
}

void gt_device_release(gantry_device *device) {
    if (!device || atomic_fetch_sub(&device->references, 1) > 1)
        return;
    if (device->context)
        stop(device);
    gt_table_clear(&device->names, NULL);
    gt_free(device->prelude);
    pthread_mutex_destroy(&device->lock);
    gt_handle_free(device, &device->freed);
}

gantry_status gt_device_check(gantry_device *device, CUresult result, const char *what) {
    gantry_status status = gt_check(device->backend, result, what);
    if (status == GANTRY_ERROR_FAULT) {
        gt_history_append_to_error(&device->history);
        gt_error_append("\nAfter a fault, a GPU can't be used again until the process ends.");
    }
    return status;
}

gantry_status gt_device_take_finding(gantry_device *device) {
    char finding[GT_MESSAGE_SIZE];
    if (gt_take_handle_misuse(finding, sizeof finding))
        return gantry_fail(GANTRY_ERROR_STATE, "%s", finding);
    if (!device->backend->take_finding || !device->backend->take_finding(device->context, finding, sizeof finding))
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_FAULT, "%s", finding);
}

const char *gt_device_intern(gantry_device *device, const char *text) {
    pthread_mutex_lock(&device->lock);
    const GtEntry *entry = gt_table_entry(&device->names, text);
    const char *copy = entry ? entry->key : NULL;
    pthread_mutex_unlock(&device->lock);
    return copy;
}

void *gantry_device_native(const gantry_device *device) {
    if (GT_IS_GONE(device))
        gt_fail_null(GT_DEVICE, "the device");
    return device ? device->context : NULL;
}
