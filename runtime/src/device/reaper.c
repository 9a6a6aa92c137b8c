/* Clean-up that doesn't wait. A device's reaper is a stream that follows the work of whatever has been freed, and
 * what would stall the caller is put off until the reaper has caught up. */
#include "device.h"

bool gt_cleanup_enter(const gantry_device *device) {
    /* Giving up would leak, so a failure gets a second try. */
    for (int tries = 0; tries < 2; tries++)
        if (device->backend->CtxPushCurrent(device->context) == CUDA_SUCCESS)
            return true;
    return false;
}

void gt_cleanup_leave(const gantry_device *device, bool entered) {
    if (entered)
        gt_device_leave(device);
}

void gt_device_reap_after(gantry_device *device, gantry_device *owner, CUstream stream) {
    const GtBackend *backend = device->backend;
    bool entered = gt_cleanup_enter(owner);
    CUevent event = NULL;
    if (backend->EventCreate(&event, CU_EVENT_DISABLE_TIMING) || backend->EventRecord(event, stream) ||
        backend->StreamWaitEvent(device->reaper, event, 0))
        gt_drain(backend, stream);
    if (event)
        backend->EventDestroy(event);
    gt_cleanup_leave(owner, entered);
}

void gt_device_bury(gantry_device *device, void (*function)(void *data), void *data) {
    gt_device_retain(device);
    bool entered = gt_cleanup_enter(device);
    pthread_mutex_lock(&device->lock);
    bool buried = !device->closed && gt_deferred_add(&device->remains, device->backend, device->reaper, function, data);
    pthread_mutex_unlock(&device->lock);
    if (!buried) {
        gt_drain(device->backend, device->reaper);
        function(data);
    }
    gt_cleanup_leave(device, entered);
    gt_device_release(device);
}

void gt_device_collect(gantry_device *device) {
    pthread_mutex_lock(&device->lock);
    GtDeferredList due = gt_deferred_take_due(&device->remains, device->backend);
    pthread_mutex_unlock(&device->lock);
    gt_deferred_run(due, device->backend);
}
