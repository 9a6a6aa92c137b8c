/* Events that processes share. */
#include "ipc_handle.h"

#include "device/event.h"

static gantry_status create(gantry_event *event, const void *unused) {
    (void)unused;
    event->sharing = GT_EVENT_SHAREABLE;
    CUresult result =
        event->device->backend->EventCreate(&event->handle, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING);
    return gt_device_check(event->device, result, "making an event for other processes");
}

gantry_event *gantry_event_new_shareable(gantry_device *device) {
    return gt_event_new(device, create, NULL);
}

gantry_status gantry_event_export(const gantry_event *event, gantry_ipc_handle *handle) {
    if (gt_ipc_clear(handle))
        return gantry_last_status();
    if (GT_IS_GONE(event))
        return gt_fail_null(GT_OTHER_HANDLE, "the event");
    if (event->sharing != GT_EVENT_SHAREABLE)
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "the event can't be exported: make it with gantry_event_new_shareable()");
    if (gt_device_enter(event->device))
        return gantry_last_status();
    GtIpcContents contents = {0};
    CUresult result = event->device->backend->IpcGetEventHandle(&contents.event, event->handle);
    gt_device_leave(event->device);
    if (!result)
        gt_ipc_write(contents, GT_IPC_EVENT, event->device, handle);
    return gt_device_check(event->device, result, "exporting an event");
}

static gantry_status open_handle(gantry_event *event, const void *handle) {
    GtIpcContents contents = {0};
    if (gt_ipc_read(handle, GT_IPC_EVENT, event->device, &contents))
        return gantry_last_status();
    event->sharing = GT_EVENT_IMPORTED;
    CUresult result = event->device->backend->IpcOpenEventHandle(&event->handle, contents.event);
    return gt_ipc_check_opened(event->device, result, &contents);
}

gantry_event *gantry_event_import(gantry_device *device, const gantry_ipc_handle *handle) {
    return gt_event_new(device, open_handle, handle);
}
