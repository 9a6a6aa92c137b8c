/* Launches a graph. With nothing changed, that costs a look at its variables and one call of the driver. */
#include "graph.h"
#include "timing.h"

static gantry_status note_uses(const GtNodes *nodes, gantry_stream *stream) {
    for (size_t i = 0; i < nodes->count; i++) {
        const gantry_node *node = nodes->items[i];
        for (size_t k = 0; k < node->access_count; k++)
            if (gt_storage_note_use(node->accesses[k].storage, stream))
                return gantry_last_status();
        for (size_t k = 0; node->capture && k < node->capture->storage_count; k++)
            if (gt_storage_note_use(node->capture->storages[k], stream))
                return gantry_last_status();
    }
    return GANTRY_OK;
}

static void set_noted_stream(gantry_graph *graph, gantry_stream *stream) {
    gt_stream_release(graph->noted_stream);
    graph->noted_stream = stream ? gt_stream_retain(stream) : NULL;
}

/* `stream` is the one about to launch it, or NULL. */
static gantry_status bring_up_to_date(gantry_graph *graph, gantry_stream *stream) {
    if (gt_graph_plan(graph) || (graph->executable.instance ? gt_executable_update : gt_executable_build)(graph))
        return gantry_last_status();
    bool known = stream && stream == graph->noted_stream;
    if (stream && note_uses(known ? &graph->outdated : &graph->nodes, stream))
        return gantry_last_status();
    if (!known)
        set_noted_stream(graph, stream);
    while (graph->outdated.count)
        graph->outdated.items[--graph->outdated.count]->outdated = false;
    return GANTRY_OK;
}

static gantry_status instantiate(gantry_graph *graph) {
    return bring_up_to_date(graph, NULL);
}

gantry_status gantry_graph_instantiate(gantry_graph *graph) {
    return gt_graph_examine(graph, instantiate);
}

static void release_call(void *call) {
    gt_host_call_release(call);
}

/* Each launch holds the data that it was made with, which may be replaced or freed while it runs. */
static void keep_data(const GtNodes *callers, gantry_stream *stream) {
    for (size_t i = 0; i < callers->count; i++) {
        const gantry_node *node = callers->items[i];
        if (node->foreign)
            gt_foreign_outlast(node->foreign, stream);
        else
            gt_stream_defer(stream, release_call, gt_host_call_retain(node->operation->call));
    }
}

/* A child's host call reports its failure to the graph that it was first recorded in. */
static bool watch_async_errors(const gantry_graph *graph, gantry_stream *stream) {
    for (size_t i = 0; i < graph->callers.count; i++) {
        const gantry_node *node = graph->callers.items[i];
        if (!node->foreign && !gt_watches_add(&stream->watches, node->operation->call->async_error))
            return false;
    }
    return gt_watches_add(&stream->watches, graph->recorder->async_error);
}

CUresult gt_graph_submit(const gantry_graph *graph, gantry_stream *stream) {
    CUresult result = graph->device->backend->GraphLaunch(graph->executable.instance, stream->handle);
    if (!result)
        gt_history_note(&stream->device->history, "a graph", NULL);
    return result;
}

static gantry_status submit(const gantry_graph *graph, gantry_stream *stream) {
    if (graph->device->traced)
        return gt_graph_submit_traced(graph, stream);
    return gt_device_check(stream->device, gt_graph_submit(graph, stream), "launching a graph");
}

static gantry_status run(gantry_graph *graph, gantry_stream *stream) {
    if (gt_graph_check_whole(graph) || bring_up_to_date(graph, stream) ||
        gt_launch_order_move_to(&graph->launch_order, stream) || !watch_async_errors(graph, stream) ||
        submit(graph, stream))
        return gantry_last_status();
    keep_data(&graph->callers, stream);
    return GANTRY_OK;
}

/* Whether this launch is the last one over again, with nothing to do but submit it. */
static bool is_replay(const gantry_graph *graph, gantry_stream *stream) {
    return stream == graph->noted_stream && !stream->error.status && !stream->foreign && !graph->device->traced &&
           !graph->recorder->error.status && !graph->capturing && !graph->callers.count && !graph->outdated.count &&
           graph->plan_valid && gt_graph_edges_are_current(graph) &&
           gt_launch_order_is_on(&graph->launch_order, stream);
}

static gantry_status launch(gantry_graph *graph, gantry_stream *stream) {
    if (GT_IS_GONE(graph))
        return gt_fail_null(GT_OTHER_HANDLE, "the graph");
    if (graph->device->context != stream->device->context)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the graph is for device %d, but the stream is on device %d",
                           graph->device->info.index, stream->device->info.index);
    if (!stream->sink)
        return run(graph, stream);
    gantry_graph *parent = gt_graph_of(stream);
    return parent
               ? gt_graph_append_child(parent, graph)
               : gantry_fail(GANTRY_ERROR_STATE, "a graph can't be recorded in a foreign call: record it after that");
}

gantry_status gantry_graph_launch(gantry_stream *stream, gantry_graph *graph) {
    if (GT_IS_GONE(stream))
        return gt_fail_null(GT_OTHER_HANDLE, "the stream");
    /* Making the context current would add a tenth to the smallest launch, and the driver finds it from the stream. If
     * it declines to, or fails otherwise, the long way round either works or reports why. */
    if (graph && is_replay(graph, stream) && watch_async_errors(graph, stream) && !gt_graph_submit(graph, stream))
        return GANTRY_OK;
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, launch(graph, stream));
}
