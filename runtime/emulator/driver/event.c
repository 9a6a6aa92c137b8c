/* Events, each of which holds the mark that its latest record left in a stream. */
#include "capture.h"

#include <stdlib.h>

struct CUevent_st {
    CUcontext context;
    bool timed, interprocess;
    EmuMark *mark; /* NULL until it is recorded */
};

void gt_emu_mark_release(EmuMark *mark) {
    if (!mark || --mark->references)
        return;
    gt_emu_clock_release(mark->clock);
    free(mark);
}

static void reach(CUstream stream, void *data) {
    EmuMark *mark = data;
    mark->stream = NULL;
    mark->clock = gt_emu_clock_retain(stream->clock);
    mark->nanoseconds = gt_emu_nanoseconds();
    gt_emu_mark_release(mark);
}

EmuMark *gt_emu_mark_new(CUstream stream) {
    EmuMark *mark = malloc(sizeof *mark);
    if (!mark)
        return NULL;
    *mark = (EmuMark){.references = 2, .stream = stream, .step = stream->enqueued + 1};
    gt_emu_enqueue(stream, EMU_STEP_OTHER, reach, mark);
    return mark;
}

void gt_emu_event_reach(CUevent event) {
    gt_emu_mark_release(event->mark);
    event->mark = malloc(sizeof *event->mark);
    if (event->mark)
        *event->mark = (EmuMark){.references = 1, .nanoseconds = gt_emu_nanoseconds()};
}

static bool is_pending(const EmuMark *mark) {
    return mark && mark->stream;
}

static void run_to(const EmuMark *mark) {
    if (is_pending(mark))
        gt_emu_run_stream(mark->stream, mark->step);
}

/* The lock may be given up meanwhile, and the event recorded again. */
static void wait_on_host(EmuMark *mark) {
    if (!mark)
        return;
    mark->references++;
    run_to(mark);
    gt_emu_host_saw(mark->clock);
    gt_emu_mark_release(mark);
}

static void wait_in_turn(CUstream stream, void *data) {
    EmuMark *mark = data;
    run_to(mark);
    gt_emu_clock_join(&stream->clock, mark->clock);
    gt_emu_mark_release(mark);
}

/* A mark that has been reached holds nothing up, but may still have order to pass on. */
void gt_emu_await_mark(CUstream stream, EmuMark *mark) {
    if (!mark || mark->stream == stream || (!mark->stream && !mark->clock))
        return;
    mark->references++;
    gt_emu_enqueue(stream, EMU_STEP_WAIT, wait_in_turn, mark);
}

CUresult gt_emu_EventCreate(CUevent *event, unsigned flags) {
    EMU_ENTER();
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    if (!(*event = gt_emu_object_new(sizeof **event)))
        return gt_emu_out_of_memory();
    **event = (struct CUevent_st){.context = gt_emu_current_context(), .timed = !(flags & CU_EVENT_DISABLE_TIMING)};
    (*event)->interprocess = flags & CU_EVENT_INTERPROCESS;
    return CUDA_SUCCESS;
}

CUresult gt_emu_EventDestroy(CUevent event) {
    EMU_ENTER_ALWAYS();
    if (!event)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE, "the event is NULL");
    gt_emu_mark_release(event->mark);
    gt_emu_object_free(event);
    return entered;
}

CUresult gt_emu_EventRecord(CUevent event, CUstream stream) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_check_context(stream->context));
    if (stream->capture)
        return gt_emu_unsupported("capturing an event");
    if (event->context != stream->context)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE, "the event and the stream are on different devices");
    EmuMark *mark = gt_emu_mark_new(stream);
    if (!mark)
        return gt_emu_out_of_memory();
    gt_emu_mark_release(event->mark);
    event->mark = mark;
    if (event->interprocess) /* see ipc.c */
        wait_on_host(mark);
    return CUDA_SUCCESS;
}

CUresult gt_emu_StreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    EMU_ENTER();
    (void)flags;
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_check_context(stream->context));
    if (stream->capture)
        return gt_emu_unsupported("capturing a wait for an event");
    gt_emu_await_mark(stream, event->mark);
    return CUDA_SUCCESS;
}

CUresult gt_emu_EventQuery(CUevent event) {
    EMU_ENTER();
    EMU_TRY(gt_emu_check_no_capture("asking whether an event is done"));
    CUcontext context = event->context;
    if (is_pending(event->mark) && !context->fault && !gt_emu_poll(&event->mark->polls))
        return CUDA_ERROR_NOT_READY;
    wait_on_host(event->mark);
    return gt_emu_check_context(context);
}

CUresult gt_emu_EventSynchronize(CUevent event) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_check_no_capture("waiting for an event"));
    CUcontext context = event->context;
    wait_on_host(event->mark);
    return entered ? entered : gt_emu_check_context(context);
}

CUresult gt_emu_EventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    EMU_ENTER();
    if (!start->mark || !end->mark || !start->timed || !end->timed || start->context != end->context)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE, "both events must be timed, recorded, and on one device");
    EMU_TRY(gt_emu_check_context(start->context));
    if (is_pending(start->mark) || is_pending(end->mark))
        return EMU_FAIL(CUDA_ERROR_NOT_READY, "nothing has waited for one of the events");
    *milliseconds = (float)(int64_t)(end->mark->nanoseconds - start->mark->nanoseconds) / 1e6f;
    return CUDA_SUCCESS;
}
