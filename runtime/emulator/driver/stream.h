/* Streams, which keep their work until something waits for it. */
#ifndef GANTRY_EMULATOR_STREAM_H
#define GANTRY_EMULATOR_STREAM_H

#include "work.h"

/* A step of a stream. It owns its data, and runs even after a fault, so that it can free it. */
typedef void EmuStepFunction(CUstream stream, void *data);

/* What a step's data is: an EmuWork, a graph, the EmuMark that it waits for, or something else. */
typedef enum EmuStepKind { EMU_STEP_WORK, EMU_STEP_GRAPH, EMU_STEP_WAIT, EMU_STEP_OTHER } EmuStepKind;

typedef struct EmuStep {
    EmuStepKind kind;
    EmuStepFunction *function;
    void *data;
    EmuClock *host_clock; /* what the program had waited for when it queued the step */
    struct EmuStep *next;
} EmuStep;

struct CUstream_st {
    CUcontext context;
    EmuStep *first, *last;
    size_t queued_work; /* the steps that are work or graphs */
    EmuClock *clock;    /* what happens before its next step */
    uint64_t enqueued, finished;
    bool running;   /* a thread is in its first step */
    size_t holders; /* its handle, and each thread that waits on it */
    unsigned polls;
    struct EmuCapture *capture; /* NULL unless it is capturing */
    CUstream previous, next;
};

/* A point in a stream. */
typedef struct EmuMark {
    size_t references;
    CUstream stream; /* NULL once it has been reached */
    EmuClock *clock; /* its stream's, from then on */
    uint64_t step;
    uint64_t nanoseconds;
    unsigned polls;
} EmuMark;

/* Replaces NULL and the driver's other special handles with the current context's default stream. */
CUresult gt_emu_resolve_stream(CUstream *stream);
void gt_emu_close_default_stream(CUcontext context);

/* This can't fail: with no memory for the step, it runs the stream and then the step at once. */
void gt_emu_enqueue(CUstream stream, EmuStepKind kind, EmuStepFunction *function, void *data);
/* Enqueues or captures the work, and takes over the reference to it. */
CUresult gt_emu_submit(CUstream stream, EmuWork *work);

/* Runs a stream until so many of its steps have finished. The lock may be given up meanwhile. */
void gt_emu_run_stream(CUstream stream, uint64_t steps);
/* Runs all that is queued in a context, or in every context for NULL. */
void gt_emu_finish_context(CUcontext context);

/* Visits the streams of a context, or of every context for NULL. */
void gt_emu_each_stream(CUcontext context, void (*visit)(CUstream stream));
/* Notes that the program has waited for some work, which is then ordered before all that it queues. */
void gt_emu_host_saw(EmuClock *clock);

/* Counts a query of unfinished work. Returns true once the program is clearly waiting for it. */
bool gt_emu_poll(unsigned *polls);

EmuMark *gt_emu_mark_new(CUstream stream);
/* Records an event as reached, for a graph's node. It gives the time, and orders nothing. */
void gt_emu_event_reach(CUevent event);
void gt_emu_mark_release(EmuMark *mark);
/* Holds the stream's later work until the mark is reached. */
void gt_emu_await_mark(CUstream stream, EmuMark *mark);

#endif
