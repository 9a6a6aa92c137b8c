/* Brackets the library's calls of the driver. */
#include "device.h"

static _Thread_local GtCaptureScope *innermost_capture;

void gt_capture_scope_begin(GtCaptureScope *scope) {
    *scope = (GtCaptureScope){.outer = innermost_capture};
    innermost_capture = scope;
}

void gt_capture_scope_end(const GtCaptureScope *scope) {
    innermost_capture = scope->outer;
}

CUresult gt_context_push(const gantry_device *device) {
    CUresult result = device->backend->CtxPushCurrent(device->context);
    GtCaptureScope *capture = innermost_capture;
    if (!result && capture && capture->depth++ == 0) {
        capture->users_mode = CU_STREAM_CAPTURE_MODE_RELAXED;
        device->backend->ThreadExchangeStreamCaptureMode(&capture->users_mode);
    }
    return result;
}

gantry_status gt_device_enter(const gantry_device *device) {
    CUresult result = gt_context_push(device);
    return result ? gt_check(device->backend, result, "making the device's context current") : GANTRY_OK;
}

void gt_device_leave(const gantry_device *device) {
    GtCaptureScope *capture = innermost_capture;
    if (capture && --capture->depth == 0)
        device->backend->ThreadExchangeStreamCaptureMode(&capture->users_mode);
    CUcontext popped;
    device->backend->CtxPopCurrent(&popped);
}

bool gt_cleanup_enter(const gantry_device *device) {
    /* Giving up would leak, so a failure gets a second try. */
    for (int tries = 0; tries < 2; tries++)
        if (gt_context_push(device) == CUDA_SUCCESS)
            return true;
    return false;
}

void gt_cleanup_leave(const gantry_device *device, bool entered) {
    if (entered)
        gt_device_leave(device);
}
