/* Keeps each stream's spans until their work is done, and puts them on the host's clock. */
#include "timeline.h"

#include "base/alloc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A stream's work is on its first row. A graph's nodes go on the rest, since those that overlap can't share one. */
enum { ROWS_PER_STREAM = 100, FIRST_DEVICE_GROUP = 2 };

typedef struct GtTimeline {
    gantry_device *device;
    size_t number;
    pthread_mutex_t lock; /* a stream has one thread at a time, but another may end the process */
    GtTraceSpan *first, *last;
    size_t count;
    CUevent base; /* an event whose time is known; a recent one, since the driver measures from it in a float */
    double base_time;
    bool last_was_timed; /* if a graph's launch wasn't, its nodes' events may hold the times of older work */
    size_t row_count;
    double row_ends[ROWS_PER_STREAM];
    struct GtTimeline *next;
} GtTimeline;

static pthread_mutex_t timelines_lock = PTHREAD_MUTEX_INITIALIZER;
static GtTimeline *timelines;
static size_t timelines_made;
static pid_t tracing_process;

GtNodeTimes *gt_node_times_new(size_t count) {
    GtNodeTimes *times = gt_alloc(sizeof *times + count * sizeof *times->microseconds);
    if (!times)
        return NULL;
    times->references = 1;
    for (size_t i = 0; i < count; i++)
        times->microseconds[i] = -1;
    return times;
}

void gt_node_times_release(GtNodeTimes *times) {
    if (times && atomic_fetch_sub(&times->references, 1) == 1)
        gt_free(times);
}

static void free_span(gantry_device *device, GtTraceSpan *span) {
    gt_spare_event_return(device, span->start);
    gt_spare_event_return(device, span->end);
    gt_node_times_release(span->times);
    gt_free(span->description);
    gt_free(span);
}

static GtTraceSpan *new_span(gantry_device *device, const GtTraceLabel *label) {
    GtTraceSpan *span = gt_alloc(sizeof *span);
    if (!span)
        return NULL;
    span->queued_at = gt_trace_now();
    span->description = gt_trace_describe(label);
    span->start = gt_spare_event_take(device);
    span->end = gt_spare_event_take(device);
    if (span->description && span->start && span->end)
        return span;
    free_span(device, span);
    return NULL;
}

/* The first row after the stream's own that is free from `start` on. */
static size_t row_for_node(GtTimeline *timeline, double start, double end) {
    size_t row = 1;
    while (row < ROWS_PER_STREAM - 1 && timeline->row_ends[row] > start)
        row++;
    timeline->row_ends[row] = end;
    return row;
}

/* Names each row as it comes into use. */
static GtTraceRow use_row(GtTimeline *timeline, size_t row) {
    const gantry_device *device = timeline->device;
    GtTraceRow place = {FIRST_DEVICE_GROUP + device->info.index, timeline->number * ROWS_PER_STREAM + row};
    if (row == timeline->row_count) {
        char group_name[sizeof device->name + 32], row_name[64];
        snprintf(group_name, sizeof group_name, "Device %d: %s", device->info.index, device->name);
        snprintf(row_name, sizeof row_name, "Stream %zu%s", timeline->number, row ? ": nodes" : "");
        gt_trace_name_row(place, group_name, row_name);
        timeline->row_count++;
    }
    return place;
}

/* Work with no times, as after a fault, is marked where it was queued. */
static void write_first(GtTimeline *timeline) {
    GtTraceSpan *span = timeline->first;
    const GtBackend *backend = timeline->device->backend;
    float since_base = 0, elapsed = 0; /* milliseconds */
    bool may_have_run = !span->times || timeline->last_was_timed;
    timeline->last_was_timed = may_have_run && timeline->base &&
                               !backend->EventElapsedTime(&since_base, timeline->base, span->start) &&
                               !backend->EventElapsedTime(&elapsed, span->start, span->end);
    if (!timeline->last_was_timed) {
        gt_trace_write(span->description, use_row(timeline, 0), span->queued_at, -1);
    } else {
        double start = timeline->base_time + since_base * 1e3, duration = elapsed * 1e3;
        size_t row = span->times ? row_for_node(timeline, start, start + duration) : 0;
        gt_trace_write(span->description, use_row(timeline, row), start, duration);
        if (span->times) {
            span->times->microseconds[span->node] = duration;
        } else {
            gt_spare_event_return(timeline->device, timeline->base);
            timeline->base = span->start;
            timeline->base_time = start;
            span->start = NULL;
        }
    }
    timeline->first = span->next;
    timeline->count--;
    free_span(timeline->device, span);
}

static void write_all(GtTimeline *timeline) {
    bool entered = gt_cleanup_enter(timeline->device);
    while (timeline->first)
        write_first(timeline);
    gt_cleanup_leave(timeline->device, entered);
}

/* For streams that were neither synced nor freed. It waits for nothing, so that the process does end. */
static void write_at_exit(void) {
    if (getpid() != tracing_process)
        return;
    pthread_mutex_lock(&timelines_lock);
    for (GtTimeline *timeline = timelines; timeline; timeline = timeline->next) {
        if (pthread_mutex_trylock(&timeline->lock) == 0) {
            write_all(timeline);
            pthread_mutex_unlock(&timeline->lock);
        }
    }
    pthread_mutex_unlock(&timelines_lock);
    if (gt_trace_take_failure())
        fprintf(stderr, "%s\n", gantry_last_error());
}

static GtTimeline *timeline_of(gantry_stream *stream) {
    if (stream->timeline)
        return stream->timeline;
    GtTimeline *timeline = gt_alloc(sizeof *timeline);
    if (!timeline)
        return NULL;
    timeline->device = stream->device;
    pthread_mutex_init(&timeline->lock, NULL);
    pthread_mutex_lock(&timelines_lock);
    if (!timelines_made) {
        tracing_process = getpid();
        atexit(write_at_exit);
    }
    timeline->number = ++timelines_made;
    timeline->next = timelines;
    timelines = timeline;
    pthread_mutex_unlock(&timelines_lock);
    return stream->timeline = timeline;
}

/* Ties the device's clock to the host's, with an event on a stream that never waits. */
static void set_base(GtTimeline *timeline) {
    gantry_device *device = timeline->device;
    if (!timeline->base)
        timeline->base = gt_spare_event_take(device);
    if (timeline->base && !device->backend->EventRecord(timeline->base, device->setup) &&
        !device->backend->EventSynchronize(timeline->base))
        timeline->base_time = gt_trace_now();
}

static void write_older_half(GtTimeline *timeline) {
    while (timeline->count > GT_MAX_WAITING_SPANS / 2) {
        timeline->device->backend->EventSynchronize(timeline->first->end);
        write_first(timeline);
    }
}

/* Both steps wait, which would otherwise spoil a capture of some other stream. */
static void prepare(GtTimeline *timeline) {
    const GtBackend *backend = timeline->device->backend;
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    backend->ThreadExchangeStreamCaptureMode(&mode);
    pthread_mutex_lock(&timeline->lock);
    if (!timeline->count)
        set_base(timeline);
    else if (timeline->count >= GT_MAX_WAITING_SPANS)
        write_older_half(timeline);
    pthread_mutex_unlock(&timeline->lock);
    backend->ThreadExchangeStreamCaptureMode(&mode);
}

/* Work on a stream that the program is capturing doesn't run now. */
static bool runs_its_work(const gantry_stream *stream) {
    CUstreamCaptureStatus capture;
    return !stream->device->backend->StreamIsCapturing(stream->handle, &capture) &&
           capture == CU_STREAM_CAPTURE_STATUS_NONE;
}

static GtTraceSpan *begin(gantry_stream *stream, const GtTraceLabel *label) {
    GtTimeline *timeline = timeline_of(stream);
    if (timeline)
        prepare(timeline);
    GtTraceSpan *span = timeline ? new_span(stream->device, label) : NULL;
    if (span)
        stream->device->backend->EventRecord(span->start, stream->handle);
    else if (gantry_last_status() == GANTRY_ERROR_MEMORY)
        gt_trace_abandon(ENOMEM);
    return span;
}

GtTraceSpan *gt_span_begin(gantry_stream *stream, const GtTraceLabel *label) {
    bool entered = gt_cleanup_enter(stream->device);
    GtTraceSpan *span = runs_its_work(stream) ? begin(stream, label) : NULL;
    gt_cleanup_leave(stream->device, entered);
    return span;
}

GtTraceSpan *gt_span_add_node(GtTraceSpan *previous, gantry_device *device, const GtTraceLabel *label,
                              GtNodeTimes *times, size_t node) {
    GtTraceSpan *span = new_span(device, label);
    if (!span)
        return NULL;
    atomic_fetch_add(&times->references, 1);
    span->times = times;
    span->node = node;
    return previous->next = span;
}

static void append(GtTimeline *timeline, GtTraceSpan *spans) {
    pthread_mutex_lock(&timeline->lock);
    *(timeline->first ? &timeline->last->next : &timeline->first) = spans;
    for (GtTraceSpan *span = spans; span; span = span->next) {
        timeline->last = span;
        timeline->count++;
    }
    pthread_mutex_unlock(&timeline->lock);
}

void gt_span_end(gantry_stream *stream, GtTraceSpan *span, bool was_queued) {
    if (!span)
        return;
    bool entered = gt_cleanup_enter(stream->device);
    if (was_queued) {
        stream->device->backend->EventRecord(span->end, stream->handle);
        append(stream->timeline, span);
    } else {
        for (GtTraceSpan *next; span; span = next) {
            next = span->next;
            free_span(stream->device, span);
        }
    }
    gt_cleanup_leave(stream->device, entered);
}

void gt_timeline_flush(gantry_stream *stream) {
    GtTimeline *timeline = stream->timeline;
    if (!timeline)
        return;
    pthread_mutex_lock(&timeline->lock);
    write_all(timeline);
    pthread_mutex_unlock(&timeline->lock);
}

void gt_timeline_free(gantry_stream *stream) {
    GtTimeline *timeline = stream->timeline;
    if (!timeline)
        return;
    pthread_mutex_lock(&timelines_lock);
    GtTimeline **link = &timelines;
    while (*link != timeline)
        link = &(*link)->next;
    *link = timeline->next;
    pthread_mutex_unlock(&timelines_lock);
    write_all(timeline);
    gt_spare_event_return(timeline->device, timeline->base);
    pthread_mutex_destroy(&timeline->lock);
    gt_free(timeline);
    stream->timeline = NULL;
}
