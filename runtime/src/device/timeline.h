/* Times a stream's work for the trace. A span is a piece of work between two of the driver's events. It waits on its
 * stream's timeline until the work is known to be done, and is then written. Only a traced device has any of this. */
#ifndef GANTRY_SRC_TIMELINE_H
#define GANTRY_SRC_TIMELINE_H

#include "stream.h"
#include "trace_file.h"

/* Past this many unwritten spans, queueing more on a stream first waits for the older half. */
enum { GT_MAX_WAITING_SPANS = 4096 };

/* How long a graph's nodes took when last measured. Spans share it, since they may outlast the graph. */
typedef struct GtNodeTimes {
    atomic_size_t references;
    _Atomic double microseconds[]; /* by node; negative until it is known */
} GtNodeTimes;

GtNodeTimes *gt_node_times_new(size_t count);
void gt_node_times_release(GtNodeTimes *times);

typedef struct GtTraceSpan {
    char *description;
    CUevent start, end;
    double queued_at;
    GtNodeTimes *times; /* set for a graph's node, with its index */
    size_t node;
    struct GtTraceSpan *next; /* a graph's launch is followed by its nodes */
} GtTraceSpan;

/* These go round the queueing of work. The first gives NULL for work that can't be timed, which the second accepts. */
GtTraceSpan *gt_span_begin(gantry_stream *stream, const GtTraceLabel *label);
void gt_span_end(gantry_stream *stream, GtTraceSpan *span, bool was_queued);

/* Adds a node's span after `previous`, which is its launch's or the last node's. The graph is to record its events. The
 * context must be current. NULL on failure. */
GtTraceSpan *gt_span_add_node(GtTraceSpan *previous, gantry_device *device, const GtTraceLabel *label,
                              GtNodeTimes *times, size_t node);

/* Each writes all the stream's spans, once its work is done. */
void gt_timeline_flush(gantry_stream *stream);
void gt_timeline_free(gantry_stream *stream);

/* spare_events.c. A graph goes on naming the events that it last recorded, so they are reused, and destroyed only with
 * the device. The context must be current. Taking gives NULL on failure. */
CUevent gt_spare_event_take(gantry_device *device);
void gt_spare_event_return(gantry_device *device, CUevent event);
void gt_spare_events_destroy(gantry_device *device);

#endif
