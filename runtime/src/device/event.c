/* Events: a place in a stream's work, with whatever had gone wrong by then. */
#include "event.h"

#include "base/alloc.h"
#include "base/scope.h"

static void free_event(void *event) {
    gantry_event_free(event);
}

gantry_event *gt_event_new(gantry_device *device, gantry_status (*attach)(gantry_event *event, const void *data),
                           const void *data) {
    if (GT_IS_GONE(device) ? gt_fail_null(GT_DEVICE, "the device") : gt_device_enter(device))
        return gt_not_made(GT_OTHER_HANDLE);
    gantry_event *event = gt_alloc(sizeof *event);
    if (event)
        event->device = device;
    if (event && attach(event, data)) {
        gt_free(event);
        event = NULL;
    }
    if (event)
        gt_device_retain(device);
    gt_device_leave(device);
    return gt_made(GT_OTHER_HANDLE, gt_scope_add(event, free_event));
}

static gantry_status create_timed(gantry_event *event, const void *unused) {
    (void)unused;
    CUresult result = event->device->backend->EventCreate(&event->handle, CU_EVENT_DEFAULT);
    return gt_device_check(event->device, result, "making an event");
}

gantry_event *gantry_event_new(gantry_device *device) {
    return gt_event_new(device, create_timed, NULL);
}

void gantry_event_free(gantry_event *event) {
    gt_scope_forget(event);
    if (!event || gt_is_second_free(event->freed, "an event"))
        return;
    bool entered = gt_cleanup_enter(event->device);
    event->device->backend->EventDestroy(event->handle);
    gt_cleanup_leave(event->device, entered);
    gt_watches_destroy(&event->watches);
    gt_device_release(event->device);
    gt_handle_free(event, &event->freed);
}

static gantry_status record(gantry_event *event, gantry_stream *stream) {
    if (gt_stream_refuse_recorder(stream, "an event", "record it on the stream that launches the graph"))
        return GANTRY_ERROR_STATE;
    if (event->device->context != stream->device->context)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the event is of device %d, but the stream is of device %d",
                           event->device->info.index, stream->device->info.index);
    if (!gt_watches_merge(&event->watches, &stream->watches))
        return GANTRY_ERROR_MEMORY;
    return gt_device_check(stream->device, stream->device->backend->EventRecord(event->handle, stream->handle),
                           "recording an event");
}

gantry_status gantry_event_record(gantry_stream *stream, gantry_event *event) {
    if (GT_IS_GONE(event)) {
        gt_fail_null(GT_OTHER_HANDLE, "the event");
        return gantry_stream_keep_error(stream);
    }
    gt_watches_clear(&event->watches);
    gantry_status status = gt_stream_begin(stream);
    if (!status)
        status = gt_stream_end(stream, record(event, stream));
    event->recorded = !status;
    event->error.status = GANTRY_OK;
    if (status)
        gt_error_save(&event->error);
    return status;
}

static gantry_status status_of(const gantry_event *event) {
    if (GT_IS_GONE(event))
        return gt_fail_null(GT_OTHER_HANDLE, "the event");
    return event->error.status ? gt_error_restore(&event->error) : GANTRY_OK;
}

static gantry_status wait_for(gantry_stream *stream, const gantry_event *event) {
    if (status_of(event) ||
        gt_stream_refuse_recorder(stream, "a wait for an event", "wait on the stream that launches the graph"))
        return gantry_last_status();
    if (event->device->backend != stream->device->backend)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a GPU and the emulator can't wait for each other's events");
    if (!gt_watches_merge(&stream->watches, &event->watches))
        return GANTRY_ERROR_MEMORY;
    return gt_device_check(stream->device, stream->device->backend->StreamWaitEvent(stream->handle, event->handle, 0),
                           "waiting for an event");
}

gantry_status gantry_stream_wait(gantry_stream *stream, gantry_event *event) {
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, wait_for(stream, event));
}

gantry_status gantry_event_sync(gantry_event *event) {
    if (status_of(event) || gt_device_enter(event->device))
        return gantry_last_status();
    gantry_status status = gt_device_check(event->device, event->device->backend->EventSynchronize(event->handle),
                                           "running the work before an event");
    gt_device_leave(event->device);
    if (!status)
        status = gt_watches_check(&event->watches);
    return status ? status : gt_device_take_finding(event->device);
}

bool gantry_event_is_done(gantry_event *event) {
    if (status_of(event) || gt_device_enter(event->device))
        return true;
    CUresult result = event->device->backend->EventQuery(event->handle);
    gt_device_leave(event->device);
    return result != CUDA_ERROR_NOT_READY;
}

gantry_status gantry_event_elapsed(gantry_event *start, gantry_event *end, double *seconds) {
    if (gantry_event_sync(start) || gantry_event_sync(end))
        return gantry_last_status();
    if (!seconds)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for the time is NULL");
    if (start->sharing != GT_EVENT_PRIVATE || end->sharing != GT_EVENT_PRIVATE)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "an event that processes can share has no time");
    if (!start->recorded || !end->recorded)
        return gantry_fail(GANTRY_ERROR_STATE, "the %s event has not been recorded",
                           start->recorded ? "second" : "first");
    if (start->device->context != end->device->context)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "events of different devices have no clock in common");
    gantry_status status = gt_device_enter(end->device);
    if (status)
        return status;
    float milliseconds = 0;
    status =
        gt_device_check(end->device, end->device->backend->EventElapsedTime(&milliseconds, start->handle, end->handle),
                        "timing events");
    gt_device_leave(end->device);
    *seconds = milliseconds / 1000.0;
    return status;
}

void *gantry_event_native(const gantry_event *event) {
    if (GT_IS_GONE(event))
        gt_fail_null(GT_OTHER_HANDLE, "the event");
    return event ? event->handle : NULL;
}
