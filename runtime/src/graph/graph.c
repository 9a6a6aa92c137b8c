/* Makes and frees graphs, and guards the calls that are made on them. */
#include "graph.h"

#include "base/alloc.h"
#include "base/scope.h"
#include "memory/variable.h"

static void free_graph(void *graph) {
    gantry_graph_free(graph);
}

gantry_graph *gantry_graph_new(gantry_device *device) {
    if (GT_IS_GONE(device)) {
        gt_fail_null(GT_DEVICE, "the device");
        return gt_not_made(GT_OTHER_HANDLE);
    }
    gantry_graph *graph = gt_alloc(sizeof *graph);
    if (!graph)
        return gt_not_made(GT_OTHER_HANDLE);
    graph->device = device;
    graph->recorder = gt_recorder_new(device, &gt_graph_sink, graph);
    if (graph->recorder && gt_launch_order_init(&graph->launch_order))
        return gt_made(GT_OTHER_HANDLE, gt_scope_add(graph, free_graph));
    gantry_graph_free(graph);
    return gt_not_made(GT_OTHER_HANDLE);
}

static void free_nodes(gantry_graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        gt_node_free(graph->nodes.items[i]);
    gt_free(graph->nodes.items);
    gt_free(graph->watched.items);
    gt_free(graph->outdated.items);
    gt_free(graph->moving.items);
    gt_free(graph->callers.items);
}

void gantry_graph_free(gantry_graph *graph) {
    gt_scope_forget(graph);
    if (!graph || gt_is_second_free(graph->freed, "a graph"))
        return;
    bool entered = gt_cleanup_enter(graph->device);
    gt_executable_clear(graph);
    gt_plan_clear(&graph->plan);
    gt_overlaps_clear(&graph->overlaps);
    gt_edges_clear(&graph->edges);
    free_nodes(graph);
    gt_cleanup_leave(graph->device, entered);

    for (size_t i = 0; i < graph->var_count; i++)
        gt_var_release(graph->vars[i]);
    gt_free(graph->vars);
    gt_free(graph->dot);
    gt_launch_order_clear(&graph->launch_order);
    gantry_stream_free(graph->capturer);
    gt_stream_release(graph->recorder);
    gt_handle_free(graph, &graph->freed);
}

gantry_stream *gantry_graph_recorder(gantry_graph *graph) {
    if (GT_IS_GONE(graph))
        gt_fail_null(GT_OTHER_HANDLE, "the graph");
    return graph ? graph->recorder : NULL;
}

gantry_graph *gt_graph_of(const gantry_stream *stream) {
    return stream->sink == &gt_graph_sink ? stream->sink_data : NULL;
}

gantry_status gt_graph_begin(gantry_graph *graph) {
    if (GT_IS_GONE(graph))
        return gt_fail_null(GT_OTHER_HANDLE, "the graph");
    if (graph->capturing)
        return gantry_stream_fail(graph->recorder, GANTRY_ERROR_STATE, "a foreign call can't change its own graph");
    return gt_stream_begin(graph->recorder);
}

gantry_status gt_graph_end(gantry_graph *graph, gantry_status status) {
    return gt_stream_end(graph->recorder, status);
}

gantry_status gt_graph_check_whole(const gantry_graph *graph) {
    if (gantry_stream_status(graph->recorder))
        return gantry_last_status();
    if (graph->capturing)
        return gantry_fail(GANTRY_ERROR_STATE, "a foreign call can't use its own graph");
    if (graph->open)
        return gantry_fail(GANTRY_ERROR_STATE, "the graph's gantry_%s() has no gantry_end()",
                           gt_node_name(graph->open));
    return GANTRY_OK;
}

gantry_status gt_graph_examine(gantry_graph *graph, gantry_status (*step)(gantry_graph *graph)) {
    if (GT_IS_GONE(graph))
        return gt_fail_null(GT_OTHER_HANDLE, "the graph");
    if (gt_graph_check_whole(graph) || gt_device_enter(graph->device))
        return gantry_last_status();
    gantry_status status = step(graph);
    gt_device_leave(graph->device);
    return status;
}

gantry_status gantry_graph_configure(gantry_graph *graph, const gantry_graph_options *options) {
    if (gt_graph_begin(graph))
        return gantry_last_status();
    gantry_status status = gt_read_options(&graph->options, sizeof graph->options, options, "GANTRY_GRAPH_OPTIONS");
    graph->plan_valid = false;
    gt_executable_clear(graph);
    return gt_graph_end(graph, status);
}

const gantry_graph_info *gantry_graph_get_info(gantry_graph *graph) {
    if (gt_graph_examine(graph, gt_graph_infer))
        return NULL;
    graph->info.nodes = graph->nodes.count;
    graph->info.edges = graph->edges.count;
    return &graph->info;
}
