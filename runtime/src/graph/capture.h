/* A foreign call in a graph: the user's function, and the work that it queued when it last ran. */
#ifndef GANTRY_GRAPH_CAPTURE_H
#define GANTRY_GRAPH_CAPTURE_H

#include "launch/operation.h"
#include "versions.h"

#include <gantry/foreign.h>
#include <gantry/node.h>

/* Its data is destroyed with the last reference. */
typedef struct GtForeign {
    atomic_size_t references;
    gantry_foreign_function function;
    void *data;
    gantry_destructor destroy;
} GtForeign;

GtForeign *gt_foreign_retain(GtForeign *foreign);
void gt_foreign_release(GtForeign *foreign);

/* Calls the function. The stream keeps its failure. */
void gt_foreign_run(gantry_foreign_function function, gantry_stream *stream, void *data);

/* Keeps the data until the work that the stream has now is done. */
void gt_foreign_outlast(GtForeign *foreign, gantry_stream *stream);

typedef struct GtCapture {
    gantry_device *device;
    gantry_stream *stream; /* what the function is lent, while it runs */
    CUgraph graph;         /* NULL once an executable has taken it over */
    GtVersions versions;   /* of the variables that the function read */
    GtStorage **storages;
    size_t storage_count, storage_capacity;
    gantry_kernel **kernels;
    size_t kernel_count, kernel_capacity;
} GtCapture;

/* Runs the node's function, and replaces its capture if that succeeds. */
gantry_status gt_node_capture(gantry_node *node);
void gt_capture_free(GtCapture *capture);

#endif
