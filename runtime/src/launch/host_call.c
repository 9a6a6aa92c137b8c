/* Calls of the user's functions, in order with a stream's work. */
#include "base/alloc.h"
#include "operation.h"

GtHostCall *gt_host_call_new(gantry_stream *stream, gantry_host_function function, void *data,
                             gantry_destructor destroy) {
    GtHostCall *call = NULL;
    if (!gantry_stream_status(stream)) {
        if (function)
            call = gt_alloc(sizeof *call);
        else
            gantry_fail(GANTRY_ERROR_ARGUMENT, "the function to call is NULL");
    }
    if (call) {
        *call = (GtHostCall){1, function, data, destroy, gt_async_error_for_host_call(stream->async_error)};
    } else if (destroy) {
        GtError error;
        gt_error_save(&error);
        destroy(data);
        gt_error_restore(&error);
    }
    return call;
}

GtHostCall *gt_host_call_retain(GtHostCall *call) {
    atomic_fetch_add(&call->references, 1);
    return call;
}

void gt_host_call_release(GtHostCall *call) {
    if (!call || atomic_fetch_sub(&call->references, 1) > 1)
        return;
    if (call->destroy)
        call->destroy(call->data);
    gt_async_error_release(call->async_error);
    gt_free(call);
}

/* The back end may run this on a user's thread, whose last error must survive it. */
static void CUDA_CB run(void *data) {
    const GtHostCall *call = data;
    GtError before;
    gt_error_save(&before);
    gt_error_forget_last();
    gantry_status status = call->function(call->data);
    if (status) {
        gantry_fail(status, "%s", gantry_last_status() ? gantry_last_error() : "a host call failed");
        gt_async_error_raise(call->async_error);
    }
    gt_error_restore(&before);
}

void gt_host_call_resolve(GtHostCall *call, GtWork *work) {
    work->call = (CUDA_HOST_NODE_PARAMS){run, call};
}

gantry_status gantry_stream_call(gantry_stream *stream, gantry_host_function function, void *data,
                                 gantry_destructor destroy) {
    GtOperation operation = {.kind = GT_HOST_CALL, .call = gt_host_call_new(stream, function, data, destroy)};
    if (!operation.call)
        return gantry_stream_keep_error(stream);
    if (!gt_stream_begin(stream))
        gt_stream_end(stream, gt_operation_perform(&operation, stream));
    gt_host_call_release(operation.call);
    return gantry_stream_status(stream);
}
