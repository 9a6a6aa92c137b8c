/* Makes and frees streams. */
#include "stream.h"

#include "base/alloc.h"
#include "base/scope.h"
#include "timeline.h"

static gantry_stream *allocate(gantry_device *device) {
    if (GT_IS_GONE(device)) {
        gt_fail_null(GT_DEVICE, "the device");
        return NULL;
    }
    gantry_stream *stream = gt_alloc(sizeof *stream);
    if (!stream)
        return NULL;
    stream->references = 1;
    stream->device = gt_device_retain(device);
    if ((stream->async_error = gt_async_error_new(device)) && gt_watches_add(&stream->watches, stream->async_error))
        return stream;
    gt_stream_release(stream);
    return NULL;
}

static void free_stream(void *stream) {
    gantry_stream_free(stream);
}

/* Gives a new stream its handle by calling `attach` with the context current, or frees it. */
static gantry_stream *finish(gantry_stream *stream, gantry_status (*attach)(gantry_stream *, void *), void *how) {
    if (!stream)
        return NULL;
    gantry_status status = gt_device_enter(stream->device);
    if (!status) {
        status = attach(stream, how);
        gt_device_leave(stream->device);
    }
    if (status)
        gt_stream_release(stream);
    return status ? NULL : gt_scope_add(stream, free_stream);
}

static gantry_status create_handle(gantry_stream *stream, void *options) {
    const GtBackend *backend = stream->device->backend;
    int least = 0, greatest = 0;
    /* The driver counts the other way: its most urgent is its lowest number. */
    long long wanted = -(long long)((const gantry_stream_options *)options)->priority;
    CUresult result = wanted ? backend->CtxGetStreamPriorityRange(&least, &greatest) : CUDA_SUCCESS;
    if (wanted < greatest)
        wanted = greatest;
    int priority = wanted > least ? least : (int)wanted;
    if (!result)
        result = backend->StreamCreateWithPriority(&stream->handle, CU_STREAM_NON_BLOCKING, priority);
    return gt_device_check(stream->device, result, "making a stream");
}

static gantry_status adopt_handle(gantry_stream *stream, void *native) {
    if (native == CU_STREAM_PER_THREAD)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "cudaStreamPerThread can't be wrapped, since it is another stream on "
                                                  "each thread: wrap one from cudaStreamCreate()");
    CUcontext context;
    stream->handle = native;
    stream->foreign = true;
    gantry_status status =
        gt_device_check(stream->device, stream->device->backend->StreamGetCtx(native, &context), "wrapping a stream");
    if (!status && context != stream->device->context)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the stream doesn't belong to the primary context of device %d",
                           stream->device->info.index);
    return status;
}

gantry_stream *gantry_stream_new(gantry_device *device) {
    return gantry_stream_new_with(device, NULL);
}

gantry_stream *gantry_stream_new_with(gantry_device *device, const gantry_stream_options *options) {
    gantry_stream_options chosen;
    if (gt_read_options(&chosen, sizeof chosen, options, "GANTRY_STREAM_OPTIONS"))
        return gt_not_made(GT_OTHER_HANDLE);
    return gt_made(GT_OTHER_HANDLE, finish(allocate(device), create_handle, &chosen));
}

gantry_stream *gantry_stream_wrap(gantry_device *device, void *native) {
    return gt_made(GT_OTHER_HANDLE, finish(allocate(device), adopt_handle, native));
}

gantry_stream *gt_recorder_new(gantry_device *device, const GtSink *sink, void *sink_data) {
    gantry_stream *stream = allocate(device);
    if (stream) {
        stream->sink = sink;
        stream->sink_data = sink_data;
    }
    return stream;
}

gantry_stream *gt_stream_retain(gantry_stream *stream) {
    atomic_fetch_add(&stream->references, 1);
    return stream;
}

void gt_stream_release(gantry_stream *stream) {
    if (!stream || atomic_fetch_sub(&stream->references, 1) > 1)
        return;
    gt_watches_destroy(&stream->watches);
    gt_async_error_release(stream->async_error);
    gt_device_release(stream->device);
    gt_handle_free(stream, &stream->freed);
}

/* The stream outlasts its work, which may still raise the alarms that it holds. */
static void end_stream(void *data) {
    gantry_stream *stream = data;
    gt_timeline_free(stream);
    gt_deferred_run(gt_deferred_take_all(&stream->deferred), stream->device->backend);
    gt_stream_release(stream);
}

void gantry_stream_free(gantry_stream *stream) {
    gt_scope_forget(stream);
    if (!stream || stream->sink || gt_is_second_free(stream->freed, "a stream"))
        return;
    gt_handle_mark_freed(&stream->freed);
    gantry_device *device = stream->device;
    bool entered = gt_cleanup_enter(device);
    gt_cleanup_run_due(device);
    gt_cleanup_wait_for(device, device, stream->handle);
    if (stream->zeros.block)
        device->backend->MemFreeAsync(stream->zeros.block, device->cleanup);
    pthread_mutex_lock(&device->lock);
    stream->retired = true;
    pthread_mutex_unlock(&device->lock);
    if (!stream->foreign)
        device->backend->StreamDestroy(stream->handle);
    gt_cleanup_leave(device, entered);
    gt_cleanup_defer(device, end_stream, stream);
}

gantry_device *gantry_stream_device(const gantry_stream *stream) {
    if (GT_IS_GONE(stream))
        gt_fail_null(GT_OTHER_HANDLE, "the stream");
    return stream ? stream->device : NULL;
}

void *gantry_stream_native(gantry_stream *stream) {
    if (stream && !stream->freed &&
        (stream->handle || !gt_stream_refuse_recorder(stream, "work on a native stream", "a recorder has none")))
        return stream->handle;
    gantry_stream_keep_error(stream);
    return NULL;
}

bool gantry_stream_is_recorder(const gantry_stream *stream) {
    return stream && stream->sink;
}
