/* The course of a stream's work: each step is skipped once one has failed, and a sync reports the first failure. */
#include "stream.h"
#include "timeline.h"

gantry_status gantry_stream_status(const gantry_stream *stream) {
    if (GT_IS_GONE(stream))
        return gt_fail_null(GT_OTHER_HANDLE, "the stream");
    return stream->error.status ? gt_error_restore(&stream->error) : GANTRY_OK;
}

gantry_status gantry_stream_keep_error(gantry_stream *stream) {
    if (!stream || stream->freed || stream->error.status)
        return gantry_stream_status(stream);
    gt_fail_null(GT_NO_HANDLE, "a handle");
    gt_error_note_reported();
    gt_error_save(&stream->error);
    if (stream->on_error) {
        GtError error = stream->error;
        stream->on_error(error.status, error.message, stream->on_error_data);
        return gt_error_restore(&error);
    }
    return stream->error.status;
}

gantry_status gantry_stream_fail(gantry_stream *stream, gantry_status status, const char *format, ...) {
    if (GT_IS_GONE(stream))
        return gt_fail_null(GT_OTHER_HANDLE, "the stream");
    va_list arguments;
    va_start(arguments, format);
    gt_vfail(status, format, arguments);
    va_end(arguments);
    return gantry_stream_keep_error(stream);
}

gantry_status gantry_stream_on_error(gantry_stream *stream, gantry_error_callback callback, void *data) {
    if (GT_IS_GONE(stream))
        return gt_fail_null(GT_OTHER_HANDLE, "the stream");
    stream->on_error = callback;
    stream->on_error_data = data;
    return GANTRY_OK;
}

gantry_status gt_stream_begin(gantry_stream *stream) {
    if (!stream || stream->freed || stream->error.status)
        return gantry_stream_status(stream);
    return gt_device_enter(stream->device) ? gantry_stream_keep_error(stream) : GANTRY_OK;
}

gantry_status gt_stream_end(gantry_stream *stream, gantry_status status) {
    gt_device_leave(stream->device);
    return status ? gantry_stream_keep_error(stream) : GANTRY_OK;
}

gantry_status gt_stream_refuse_recorder(const gantry_stream *stream, const char *what, const char *why) {
    return stream->sink ? gantry_fail(GANTRY_ERROR_STATE, "%s can't be recorded: %s", what, why) : GANTRY_OK;
}

void gt_stream_defer(gantry_stream *stream, void (*function)(void *data), void *data) {
    const GtBackend *backend = stream->device->backend;
    gt_deferred_run(gt_deferred_take_due(&stream->deferred, backend), backend);
    if (gt_deferred_add(&stream->deferred, backend, stream->handle, function, data))
        return;
    gt_drain(backend, stream->handle);
    function(data);
}

gantry_status gt_stream_follow(gantry_stream *stream, gantry_stream *leader) {
    gantry_device *device = leader->device;
    const GtBackend *backend = device->backend;
    CUevent event;
    CUresult result = backend->EventCreate(&event, CU_EVENT_DISABLE_TIMING);
    if (!result) {
        pthread_mutex_lock(&device->lock);
        result = backend->EventRecord(event, leader->retired ? device->cleanup : leader->handle);
        pthread_mutex_unlock(&device->lock);
        result = result ? result : backend->StreamWaitEvent(stream->handle, event, 0);
        backend->EventDestroy(event);
    }
    return gt_device_check(stream->device, result, "ordering two streams");
}

/* Waits, and has the stream keep whatever went wrong. The context is current. */
static void wait_for_work(gantry_stream *stream) {
    gantry_device *device = stream->device;
    gantry_status status =
        gt_device_check(device, device->backend->StreamSynchronize(stream->handle), "running the stream's work");
    if (status) {
        gantry_stream_keep_error(stream);
        gt_drain(device->backend, stream->handle);
    }
    if (gt_watches_check(&stream->watches))
        gantry_stream_keep_error(stream);
    char misuse[GT_MESSAGE_SIZE];
    if (gt_take_handle_misuse(misuse, sizeof misuse))
        gantry_stream_fail(stream, GANTRY_ERROR_STATE, "%s", misuse);
    if (!stream->error.status && gt_device_take_finding(device))
        gantry_stream_keep_error(stream);
    gt_timeline_flush(stream);
    if (device->traced && !stream->error.status && gt_trace_take_failure())
        gantry_stream_keep_error(stream);
    gt_watches_clear(&stream->watches);
    gt_watches_add(&stream->watches, stream->async_error); /* there is room for it still */
    gt_deferred_run(gt_deferred_take_all(&stream->deferred), device->backend);
    gt_cleanup_run_due(device);
}

gantry_status gantry_stream_sync(gantry_stream *stream) {
    if (!stream || stream->freed ||
        gt_stream_refuse_recorder(stream, "a sync", "a recorder's work runs only when its graph is launched"))
        return gantry_stream_keep_error(stream);
    if (gt_device_enter(stream->device)) {
        gantry_stream_keep_error(stream);
        gt_drain(stream->device->backend, stream->handle);
    } else {
        wait_for_work(stream);
        gt_device_leave(stream->device);
    }
    gantry_status status = gantry_stream_status(stream);
    stream->error.status = GANTRY_OK;
    return status;
}

bool gantry_stream_is_done(gantry_stream *stream) {
    if (!stream || stream->freed ||
        gt_stream_refuse_recorder(stream, "asking whether work is done", "a recorder runs nothing") ||
        gt_device_enter(stream->device)) {
        gantry_stream_keep_error(stream);
        return true;
    }
    CUresult result = stream->device->backend->StreamQuery(stream->handle);
    bool done = result != CUDA_ERROR_NOT_READY;
    gt_stream_end(stream, done ? gt_device_check(stream->device, result, "running the stream's work") : GANTRY_OK);
    return done;
}
