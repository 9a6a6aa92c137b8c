/* Calls into other libraries: at once on a stream, or as a node on a recorder. */
#include "base/alloc.h"
#include "device/timeline.h"
#include "graph.h"

GtForeign *gt_foreign_retain(GtForeign *foreign) {
    atomic_fetch_add(&foreign->references, 1);
    return foreign;
}

void gt_foreign_release(GtForeign *foreign) {
    if (!foreign || atomic_fetch_sub(&foreign->references, 1) > 1)
        return;
    if (foreign->destroy)
        foreign->destroy(foreign->data);
    gt_free(foreign);
}

void gt_foreign_run(gantry_foreign_function function, gantry_stream *stream, void *data) {
    GtError before;
    gt_error_save(&before);
    gt_error_forget_last();
    gantry_status status = function(stream, data);
    if (status)
        gantry_stream_fail(stream, status, "%s", gantry_last_status() ? gantry_last_error() : "a foreign call failed");
    gt_error_restore(&before);
}

static void release(void *foreign) {
    gt_foreign_release(foreign);
}

void gt_foreign_outlast(GtForeign *foreign, gantry_stream *stream) {
    if (foreign->destroy)
        gt_stream_defer(stream, release, gt_foreign_retain(foreign));
}

static gantry_status perform(GtForeign *foreign, gantry_stream *stream) {
    gantry_graph *graph = gt_graph_of(stream);
    if (graph) {
        gantry_node *node = gt_node_new(graph, GANTRY_NODE_FOREIGN_CALL, NULL);
        if (node)
            node->foreign = gt_foreign_retain(foreign);
        return gt_graph_append(graph, node);
    }
    if (stream->sink)
        return gantry_fail(GANTRY_ERROR_STATE,
                           "a foreign call can't be recorded in another: call its function directly");
    GtTraceLabel label = {.category = "foreign call", .name = "foreign call"};
    GtTraceSpan *span = stream->device->traced ? gt_span_begin(stream, &label) : NULL;
    gt_foreign_run(foreign->function, stream, foreign->data);
    gt_span_end(stream, span, true);
    gt_foreign_outlast(foreign, stream);
    return gantry_stream_status(stream);
}

gantry_status gantry_foreign_call(gantry_stream *stream, gantry_foreign_function function, void *data,
                                  gantry_destructor destroy) {
    if (!function)
        gantry_stream_fail(stream, GANTRY_ERROR_ARGUMENT, "the foreign function is NULL");
    GtForeign *foreign = gantry_stream_status(stream) || !function ? NULL : gt_alloc(sizeof *foreign);
    if (!foreign) {
        gantry_stream_keep_error(stream);
        if (destroy)
            destroy(data);
        return gantry_stream_status(stream);
    }
    *foreign = (GtForeign){1, function, data, destroy};
    if (!gt_stream_begin(stream))
        gt_stream_end(stream, perform(foreign, stream));
    gt_foreign_release(foreign);
    return gantry_stream_status(stream);
}
