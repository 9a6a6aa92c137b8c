/* Changes the nodes of an instance in place. The driver refuses some changes, such as to a 2-D copy or to the topology
 * of a foreign call, so any refusal is answered with a new instance. */
#include "graph.h"

static bool set_enabled(const gantry_graph *graph, GtBuilt *built, bool enabled) {
    if (built->disabled == enabled &&
        graph->device->backend->GraphNodeSetEnabled(graph->executable.instance, built->entry, enabled))
        return false;
    built->disabled = !enabled;
    return true;
}

static bool update_unit(const gantry_graph *graph, GtBuilt *built, CUgraphNodeParams *parameters) {
    bool empty = parameters->type == CU_GRAPH_NODE_TYPE_EMPTY;
    if (built->placeholder)
        return empty;
    if (empty)
        return set_enabled(graph, built, false);
    const GtBackend *backend = graph->device->backend;
    CUgraphExec instance = graph->executable.instance;
    return set_enabled(graph, built, true) && !backend->GraphExecNodeSetParams(instance, built->entry, parameters) &&
           (!built->retest || !backend->GraphExecNodeSetParams(instance, built->retest, parameters));
}

gantry_status gt_executable_update(gantry_graph *graph) {
    GtWork work;
    uint64_t round = ++graph->executable.round;
    for (size_t i = 0; i < graph->outdated.count; i++) {
        uint32_t unit = graph->plan.units[graph->outdated.items[i]->index];
        const gantry_node *node = graph->nodes.items[unit];
        GtBuilt *built = &graph->executable.built[unit];
        if (built->updated == round)
            continue;
        CUgraphNodeParams parameters;
        if (gt_unit_parameters(node, &work, &parameters))
            return gantry_last_status();
        /* Maps whose buffers have moved may be fused into another kernel. */
        bool edge_is_unsafe = built->starts_early && !gt_unit_kernel(node)->waits_first;
        if (edge_is_unsafe || !update_unit(graph, built, &parameters))
            return gt_executable_build(graph);
        built->updated = round;
        graph->info.updates++;
    }
    return GANTRY_OK;
}
