/* Clean-up that doesn't wait. A device has a clean-up stream that follows the work of whatever has been freed, and
 * what would stall the caller is put off until that stream has caught up. */
#include "device.h"

void gt_cleanup_wait_for(gantry_device *device, gantry_device *owner, CUstream stream) {
    const GtBackend *backend = device->backend;
    bool entered = gt_cleanup_enter(owner);
    CUevent event = NULL;
    if (backend->EventCreate(&event, CU_EVENT_DISABLE_TIMING) || backend->EventRecord(event, stream) ||
        backend->StreamWaitEvent(device->cleanup, event, 0))
        gt_drain(backend, stream);
    if (event)
        backend->EventDestroy(event);
    gt_cleanup_leave(owner, entered);
}

void gt_cleanup_defer(gantry_device *device, void (*function)(void *data), void *data) {
    gt_device_retain(device);
    bool entered = gt_cleanup_enter(device);
    pthread_mutex_lock(&device->lock);
    bool deferred =
        !device->closed && gt_deferred_add(&device->pending_cleanups, device->backend, device->cleanup, function, data);
    pthread_mutex_unlock(&device->lock);
    if (!deferred) {
        gt_drain(device->backend, device->cleanup);
        function(data);
    }
    gt_cleanup_leave(device, entered);
    gt_device_release(device);
}

void gt_cleanup_run_due(gantry_device *device) {
    pthread_mutex_lock(&device->lock);
    GtDeferredList due = gt_deferred_take_due(&device->pending_cleanups, device->backend);
    pthread_mutex_unlock(&device->lock);
    gt_deferred_run(due, device->backend);
}
