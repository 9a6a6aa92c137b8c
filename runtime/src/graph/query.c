/* Answers questions about a graph's nodes. */
#include "base/alloc.h"
#include "graph.h"

static gantry_status check_graph(const gantry_graph *graph) {
    return GT_IS_GONE(graph) ? gt_fail_null(GT_OTHER_HANDLE, "the graph") : gantry_stream_status(graph->recorder);
}

gantry_node *gantry_graph_last_node(gantry_graph *graph) {
    if (check_graph(graph))
        return NULL;
    if (!graph->last)
        gantry_fail(GANTRY_ERROR_STATE, "the graph has no nodes yet");
    return graph->last;
}

gantry_node *gantry_graph_node(gantry_graph *graph, size_t index) {
    if (check_graph(graph))
        return NULL;
    if (index < graph->nodes.count)
        return graph->nodes.items[index];
    gantry_fail(GANTRY_ERROR_ARGUMENT, "there is no node %zu in a graph of %zu", index, graph->nodes.count);
    return NULL;
}

const gantry_node_info *gantry_node_get_info(gantry_node *node) {
    if (GT_IS_GONE(node))
        gt_fail_null(GT_OTHER_HANDLE, "the node");
    if (!node || node->freed || (!node->info && !(node->info = gt_alloc(sizeof *node->info))))
        return NULL;
    gantry_node_info *info = node->info;
    *info = (gantry_node_info){.kind = node->kind, .index = node->index, .name = gt_node_name(node)};
    if (node->kind == GANTRY_NODE_LAUNCH) {
        const GtLaunch *launch = &node->operation->launch;
        info->kernel = launch->kernel;
        launch->kernel->freed = false; /* the program may use it again, for as long as the graph lives */
        info->shape = &launch->shape;
        info->range = &launch->range;
        info->args = launch->args;
        info->arg_count = launch->arg_count;
    }
    return info;
}

gantry_status gantry_node_dependencies(gantry_node *node, gantry_node **dependencies, size_t capacity, size_t *count) {
    if (count)
        *count = 0;
    if (GT_IS_GONE(node))
        return gt_fail_null(GT_OTHER_HANDLE, "the node");
    if (!count || (capacity && !dependencies))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for a node's dependencies, or for their count, is NULL");
    if (gt_graph_examine(node->graph, gt_graph_infer))
        return gantry_last_status();
    const GtEdges *edges = &node->graph->edges;
    size_t first = gt_edges_into(edges, node->index);
    *count = gt_edges_into(edges, node->index + 1) - first;
    for (size_t i = 0; i < *count && i < capacity; i++)
        dependencies[i] = node->graph->nodes.items[edges->items[first + i].from];
    return GANTRY_OK;
}
