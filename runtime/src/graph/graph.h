/* A graph is its recording, and three things worked out from it in turn, each kept until it is out of date:
 *
 *   the edges       which nodes wait for which                       inference.c
 *   the plan        which maps are fused, and the edges after that   plan.c
 *   the executable  the driver's graph                               executable.c
 */
#ifndef GANTRY_GRAPH_GRAPH_H
#define GANTRY_GRAPH_GRAPH_H

#include "executable.h"
#include "launch_order.h"
#include "node.h"
#include "overlaps.h"
#include "plan.h"

enum { GT_MAX_NODES = 1 << 20, GT_MAX_NESTING = 16 };

struct gantry_graph {
    gantry_device *device; /* kept alive by the recorder */
    gantry_stream *recorder;
    gantry_graph_options options;
    gantry_graph_info info;
    char *dot;
    GtLaunchOrder launch_order;
    size_t scratch_bytes; /* what its algorithms have allocated */
    gantry_var **vars;
    size_t var_count, var_capacity;

    GtNodes nodes;     /* in the order of recording, so a conditional's bodies follow it */
    gantry_node *open; /* the innermost conditional that hasn't ended */
    gantry_node *last;
    gantry_stream *capturer; /* libraries remember the stream that they were given, so it is kept */
    bool capturing;          /* a foreign call's function is running */

    /* These spare a launch a walk over every node. */
    GtNodes watched;  /* use variables */
    GtNodes outdated; /* have changed since the executable was told of them */
    GtNodes moving;   /* have come to use other memory, at some time */
    GtNodes callers;  /* hold the user's data, which must outlast each launch */

    GtEdges edges;
    bool edges_valid;
    bool moved;          /* a node has, since the overlaps were last compared */
    bool hides_pointers; /* a node may, so the edges depend on which buffers are exposed */
    size_t exposures;    /* the device's count when the edges were worked out */
    GtOverlaps overlaps;

    GtPlan plan;
    bool plan_valid;

    GtExecutable executable;
    gantry_stream *noted_stream; /* every buffer knows that this stream uses it */
    bool freed;                  /* see handle.h */
};

/* The graph that a stream records into, or NULL if it is no graph's recorder. */
gantry_graph *gt_graph_of(const gantry_stream *stream);

/* A change to a graph goes between these, which work as gt_stream_begin() and gt_stream_end() on its recorder. */
gantry_status gt_graph_begin(gantry_graph *graph);
gantry_status gt_graph_end(gantry_graph *graph, gantry_status status);

/* Fails for a recording that is spoiled or unfinished. */
gantry_status gt_graph_check_whole(const gantry_graph *graph);

/* Runs a step that needs a whole recording, with the context current. Its failure spoils nothing. */
gantry_status gt_graph_examine(gantry_graph *graph, gantry_status (*step)(gantry_graph *graph));

/* record.c. Appending takes over the node, which may be NULL after a failure. */
extern const GtSink gt_graph_sink;
gantry_status gt_graph_append(gantry_graph *graph, gantry_node *node);
gantry_status gt_graph_append_child(gantry_graph *graph, gantry_graph *child);

/* launch.c. Only tells the driver to launch the instance. */
CUresult gt_graph_submit(const gantry_graph *graph, gantry_stream *stream);

/* shared_scratch.c. The sink's find_scratch. */
GtStorage *gt_graph_find_scratch(void *data, const struct GtScratchRequest *request);

/* conditional.c */
void gt_graph_start_else(gantry_graph *graph);
void gt_graph_close(gantry_graph *graph);

/* Each brings its own part up to date, and those before it. */
gantry_status gt_graph_infer(gantry_graph *graph);
gantry_status gt_graph_plan(gantry_graph *graph);

/* Whether gt_graph_infer() would find nothing to do. */
bool gt_graph_edges_are_current(const gantry_graph *graph);

#endif
