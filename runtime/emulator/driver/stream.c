/* A stream's steps run on whichever thread waits for them, and no sooner, so that a missing wait gives wrong values. */
#include "stream.h"

#include "capture.h"

#include <stdlib.h>

enum {
    MAX_QUEUED_STEPS = 1 << 16, /* past this an enqueue waits, as the driver's does when its queue is full */
    POLLS_BEFORE_RUNNING = 16,
};

typedef struct EmuStep {
    EmuStepFunction *function;
    void *data;
    struct EmuStep *next;
} EmuStep;

static CUstream streams;

static CUresult create(CUcontext context, CUstream *created) {
    CUstream stream = *created = calloc(1, sizeof *stream);
    if (!stream)
        return gt_emu_out_of_memory();
    *stream = (struct CUstream_st){.context = context, .holders = 1, .next = streams};
    if (streams)
        streams->previous = stream;
    streams = stream;
    return CUDA_SUCCESS;
}

/* A destroyed stream lives on until its work has run. */
static void let_go(CUstream stream) {
    if (--stream->holders || stream->first)
        return;
    *(stream->previous ? &stream->previous->next : &streams) = stream->next;
    if (stream->next)
        stream->next->previous = stream->previous;
    free(stream);
}

CUresult gt_emu_resolve_stream(CUstream *stream) {
    if (*stream && *stream != CU_STREAM_LEGACY && *stream != CU_STREAM_PER_THREAD)
        return CUDA_SUCCESS;
    CUcontext context = gt_emu_current_context();
    if (!context || !context->references)
        return EMU_FAIL(CUDA_ERROR_INVALID_CONTEXT, "the default stream needs a current context");
    if (!context->default_stream)
        EMU_TRY(create(context, &context->default_stream));
    *stream = context->default_stream;
    return CUDA_SUCCESS;
}

void gt_emu_close_default_stream(CUcontext context) {
    if (context->default_stream)
        let_go(context->default_stream);
    context->default_stream = NULL;
}

static void run_first_step(CUstream stream) {
    EmuStep *step = stream->first;
    stream->running = true;
    step->function(stream->context, step->data);
    stream->running = false;
    stream->first = step->next;
    stream->finished++;
    free(step);
    gt_emu_announce_progress();
}

void gt_emu_run_stream(CUstream stream, uint64_t steps) {
    stream->holders++;
    while (stream->first && stream->finished < steps) {
        if (stream->running)
            gt_emu_await_progress();
        else
            run_first_step(stream);
    }
    stream->polls = 0;
    let_go(stream);
}

void gt_emu_finish_context(CUcontext context) {
    for (CUstream stream = streams, next; stream; stream = next) {
        stream->holders++;
        if (!context || stream->context == context)
            gt_emu_run_stream(stream, stream->enqueued);
        next = stream->next;
        let_go(stream);
    }
}

void gt_emu_enqueue(CUstream stream, EmuStepFunction *function, void *data) {
    EmuStep *step = malloc(sizeof *step);
    if (!step) {
        gt_emu_run_stream(stream, stream->enqueued);
        function(stream->context, data);
        return;
    }
    *step = (EmuStep){function, data, NULL};
    *(stream->first ? &stream->last->next : &stream->first) = step;
    stream->last = step;
    stream->enqueued++;
}

static void run_work(CUcontext context, void *work) {
    gt_emu_work_run(work, context, NULL);
    gt_emu_work_release(work);
}

CUresult gt_emu_submit(CUstream stream, EmuWork *work) {
    CUresult result = gt_emu_check_context(stream->context);
    if (result != CUDA_SUCCESS) {
        gt_emu_work_release(work);
        return result;
    }
    if (stream->capture)
        return gt_emu_capture_work(stream, work);
    gt_emu_enqueue(stream, run_work, work);
    if (stream->enqueued - stream->finished > MAX_QUEUED_STEPS)
        gt_emu_run_stream(stream, stream->finished + 1);
    return CUDA_SUCCESS;
}

bool gt_emu_poll(unsigned *polls) {
    return ++*polls >= POLLS_BEFORE_RUNNING;
}

CUresult gt_emu_StreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    EMU_ENTER();
    (void)flags, (void)priority;
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    EMU_TRY(create(gt_emu_current_context(), stream));
    gt_emu_count_objects(1);
    return CUDA_SUCCESS;
}

CUresult gt_emu_StreamDestroy(CUstream stream) {
    EMU_ENTER_ALWAYS();
    if (!stream)
        return EMU_FAIL(CUDA_ERROR_INVALID_HANDLE, "the default stream can't be destroyed");
    gt_emu_drop_capture(stream);
    let_go(stream);
    gt_emu_count_objects(-1);
    return entered;
}

CUresult gt_emu_StreamSynchronize(CUstream stream) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_check_waitable(stream));
    CUcontext context = stream->context;
    gt_emu_run_stream(stream, stream->enqueued);
    return entered ? entered : gt_emu_check_context(context);
}

CUresult gt_emu_StreamQuery(CUstream stream) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_check_waitable(stream));
    CUcontext context = stream->context;
    if (stream->first && !context->fault && !gt_emu_poll(&stream->polls))
        return CUDA_ERROR_NOT_READY;
    gt_emu_run_stream(stream, stream->enqueued);
    return gt_emu_check_context(context);
}

CUresult gt_emu_StreamGetCtx(CUstream stream, CUcontext *context) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    *context = stream->context;
    return CUDA_SUCCESS;
}
