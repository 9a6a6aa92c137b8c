/* Turns a stream's work into a chain of graph nodes, under the driver's rules for what may be called meanwhile. */
#include "capture.h"

#include "graph.h"

#include <pthread.h>

typedef struct EmuCapture {
    CUgraph graph;
    CUgraphNode last;
    CUstreamCaptureMode mode;
    pthread_t thread;
    bool spoiled;
    struct EmuCapture *next;
} EmuCapture;

static EmuCapture *captures;
static _Thread_local CUstreamCaptureMode thread_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

static CUresult fail_as_spoiled(void) {
    return EMU_FAIL(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, "a call failed during the capture");
}

CUresult gt_emu_capture_work(CUstream stream, EmuWork *work) {
    EmuCapture *capture = stream->capture;
    if (capture->spoiled) {
        gt_emu_work_release(work);
        return fail_as_spoiled();
    }
    CUgraphNode before = capture->last;
    CUresult result = gt_emu_graph_add_work(capture->graph, work, &capture->last);
    if (result == CUDA_SUCCESS && before)
        result = gt_emu_graph_add_edge(capture->graph, before, capture->last);
    capture->spoiled = result != CUDA_SUCCESS;
    return result;
}

static bool restricts_this_thread(const EmuCapture *capture) {
    if (thread_mode == CU_STREAM_CAPTURE_MODE_RELAXED || capture->mode == CU_STREAM_CAPTURE_MODE_RELAXED)
        return false;
    bool both_global = thread_mode == CU_STREAM_CAPTURE_MODE_GLOBAL && capture->mode == CU_STREAM_CAPTURE_MODE_GLOBAL;
    return both_global || pthread_equal(capture->thread, pthread_self());
}

CUresult gt_emu_check_no_capture(const char *call) {
    CUresult result = CUDA_SUCCESS;
    for (EmuCapture *capture = captures; capture; capture = capture->next) {
        if (restricts_this_thread(capture)) {
            capture->spoiled = true;
            result =
                EMU_FAIL(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "%s isn't permitted while a stream is capturing", call);
        }
    }
    return result;
}

CUresult gt_emu_check_waitable(CUstream stream) {
    if (!stream->capture)
        return gt_emu_check_no_capture("waiting for a stream");
    stream->capture->spoiled = true;
    return EMU_FAIL(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "a stream can't be waited for while it is capturing");
}

void gt_emu_drop_capture(CUstream stream) {
    EmuCapture *capture = stream->capture, **link = &captures;
    if (!capture)
        return;
    while (*link != capture)
        link = &(*link)->next;
    *link = capture->next;
    gt_emu_graph_release(capture->graph);
    free(capture);
    stream->capture = NULL;
}

CUresult gt_emu_StreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    EMU_ENTER();
    if (!stream || stream == CU_STREAM_LEGACY)
        return EMU_FAIL(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "the default stream can't be captured");
    EMU_TRY(gt_emu_resolve_stream(&stream));
    if (stream->capture)
        return EMU_FAIL(CUDA_ERROR_ILLEGAL_STATE, "the stream is capturing already");
    EmuCapture *capture = malloc(sizeof *capture);
    CUgraph graph = capture ? gt_emu_graph_new() : NULL;
    if (!graph) {
        free(capture);
        return gt_emu_out_of_memory();
    }
    *capture = (EmuCapture){.graph = graph, .mode = mode, .thread = pthread_self(), .next = captures};
    stream->capture = captures = capture;
    return CUDA_SUCCESS;
}

CUresult gt_emu_StreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    *status = stream->capture ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return CUDA_SUCCESS;
}

CUresult gt_emu_StreamEndCapture(CUstream stream, CUgraph *graph) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EmuCapture *capture = stream->capture;
    if (!capture)
        return EMU_FAIL(CUDA_ERROR_ILLEGAL_STATE, "the stream is not capturing");
    if (capture->mode != CU_STREAM_CAPTURE_MODE_RELAXED && !pthread_equal(capture->thread, pthread_self()))
        return EMU_FAIL(CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, "a capture must end on the thread that began it");
    CUresult result = entered;
    if (result == CUDA_SUCCESS && capture->spoiled)
        result = fail_as_spoiled();
    *graph = NULL;
    if (result == CUDA_SUCCESS) {
        *graph = capture->graph;
        capture->graph = NULL;
    }
    gt_emu_drop_capture(stream);
    return result;
}

/* It only swaps a variable of the thread's, so it is never made to fail. */
CUresult gt_emu_ThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    CUstreamCaptureMode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return CUDA_SUCCESS;
}
