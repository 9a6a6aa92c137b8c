/* Builds the driver's graph from a plan, and instantiates it. */
#include "executable.h"

#include "base/alloc.h"
#include "device/timeline.h"
#include "graph.h"
#include "programmatic.h"
#include "timing.h"

#include <string.h>

typedef struct Builder {
    gantry_graph *graph;
    const GtBackend *backend;
    GtBuilt *built;
    GtWork *work;

    /* What the next node is to wait for. */
    CUgraphNode *dependencies;
    size_t dependency_count;
    bool programmatic;
} Builder;

static gantry_status check(const Builder *builder, const gantry_node *node, CUresult result) {
    if (!gt_device_check(builder->graph->device, result, "adding it to a graph"))
        return GANTRY_OK;
    gt_error_prefix("%s: ", gt_node_name(node));
    return gt_error_at(node->operation ? &node->operation->site : NULL);
}

/* No attribute tells beforehand whether a device has conditional nodes. */
static gantry_status check_conditional(const Builder *builder, const gantry_node *node, CUresult result) {
    if (result != CUDA_ERROR_NOT_SUPPORTED)
        return check(builder, node, result);
    return gantry_fail(
        GANTRY_ERROR_UNSUPPORTED,
        "gantry_%s(): this device (%s) has no conditionals: download the condition, and branch on the host",
        gt_node_name(node), builder->graph->device->name);
}

static void wait_for(Builder *builder, CUgraphNode dependency) {
    builder->dependencies[builder->dependency_count++] = dependency;
}

static void wait_for_edges_into(Builder *builder, uint32_t unit) {
    gantry_graph *graph = builder->graph;
    const GtEdges *edges = &graph->plan.edges;
    for (size_t e = gt_edges_into(edges, unit); e < edges->count && edges->items[e].to == unit; e++) {
        GtBuilt *earlier = &builder->built[edges->items[e].from];
        earlier->has_dependents = true;
        wait_for(builder, earlier->exit);
    }
    builder->programmatic = builder->built[unit].starts_early;
}

static CUresult add_node(const Builder *builder, CUgraph body, CUgraphNodeParams *parameters, CUgraphNode *handle) {
    static const CUgraphEdgeData early = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                          .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    return builder->backend->GraphAddNode(handle, body, builder->dependency_count ? builder->dependencies : NULL,
                                          builder->programmatic ? &early : NULL, builder->dependency_count, parameters);
}

static void forget_dependencies(Builder *builder) {
    builder->dependency_count = 0;
    builder->programmatic = false;
}

static CUresult set_attributes(const GtBackend *backend, CUgraphNode handle, const GtLaunchWork *launch) {
    CUkernelNodeAttrValue cooperative = {.cooperative = 1};
    CUkernelNodeAttrValue cluster = {.clusterDim = {launch->cluster[0], launch->cluster[1], launch->cluster[2]}};
    CUresult result = CUDA_SUCCESS;
    if (launch->cooperative)
        result = backend->GraphKernelNodeSetAttribute(handle, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &cooperative);
    if (!result && launch->cluster[0])
        result = backend->GraphKernelNodeSetAttribute(handle, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, &cluster);
    return result;
}

/* The driver won't copy captured work that allocates memory, as some of cuBLAS's does, but from CUDA 12.9 it can take
 * it over. The next build then has to capture it again. */
static CUresult add_by_moving(const Builder *builder, GtCapture *capture, CUgraph body, CUgraphNodeParams *parameters,
                              CUgraphNode *handle) {
#if CUDA_VERSION >= 12090
    parameters->graph.ownership = CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE;
    if (builder->graph->device->info.driver_version >= 12090 && !add_node(builder, body, parameters, handle)) {
        capture->graph = NULL;
        return CUDA_SUCCESS;
    }
#else
    (void)builder, (void)capture, (void)body, (void)parameters, (void)handle;
#endif
    return CUDA_ERROR_NOT_SUPPORTED;
}

static gantry_status add_work(Builder *builder, gantry_node *node, CUgraph body, CUgraphNode *handle) {
    CUgraphNodeParams parameters;
    if ((node->foreign && !node->capture->graph && gt_node_refresh(node)) ||
        gt_unit_parameters(node, builder->work, &parameters))
        return gantry_last_status();
    builder->built[node->index].placeholder = parameters.type == CU_GRAPH_NODE_TYPE_EMPTY;
    CUresult result = add_node(builder, body, &parameters, handle);
    if (builder->programmatic && result == CUDA_ERROR_NOT_SUPPORTED) { /* an ordinary edge does as well */
        builder->programmatic = false;
        result = add_node(builder, body, &parameters, handle);
    }
    builder->graph->info.programmatic_edges += builder->programmatic;
    if (node->foreign && result == CUDA_ERROR_NOT_SUPPORTED &&
        (result = add_by_moving(builder, node->capture, body, &parameters, handle)))
        return gantry_fail(GANTRY_ERROR_UNSUPPORTED, "a foreign call queued work that the driver can't put here, such "
                                                     "as an allocation: give the library a workspace of its own");
    if (!result && parameters.type == CU_GRAPH_NODE_TYPE_KERNEL)
        result = set_attributes(builder->backend, *handle, &builder->work->launch);
    forget_dependencies(builder);
    return check(builder, node, result);
}

static gantry_status add_body(Builder *builder, CUgraph body, uint32_t first, uint32_t end);

/* An else is a second `if` with the opposite condition, which drivers before CUDA 12.8 need. */
static gantry_status add_branch(Builder *builder, gantry_node *node, CUgraph outer, int branch) {
    GtBuilt *built = &builder->built[node->index];
    bool loops = node->kind == GANTRY_NODE_WHILE;
    CUgraphNodeParams parameters;
    memset(&parameters, 0, sizeof parameters);
    parameters.type = CU_GRAPH_NODE_TYPE_CONDITIONAL;
    parameters.conditional.handle = built->handles[branch];
    parameters.conditional.type = loops ? CU_GRAPH_COND_TYPE_WHILE : CU_GRAPH_COND_TYPE_IF;
    parameters.conditional.size = 1;
    parameters.conditional.ctx = builder->graph->device->context;
    wait_for(builder, branch ? built->exit : built->entry);
    if (check_conditional(builder, node, add_node(builder, outer, &parameters, &built->exit)))
        return gantry_last_status();
    forget_dependencies(builder);

    CUgraph body = parameters.conditional.phGraph_out[0];
    uint32_t first = branch ? node->else_at : node->index + 1, end = branch ? node->end : node->else_at;
    gantry_status status = add_body(builder, body, first, end);
    if (status || !loops)
        return status;
    for (uint32_t i = first; i < end; i = builder->graph->nodes.items[i]->end)
        if (builder->built[i].exit && !builder->built[i].has_dependents)
            wait_for(builder, builder->built[i].exit);
    return add_work(builder, node, body, &built->retest);
}

/* Any event will do, since each launch sets its own. */
static gantry_status add_timer(Builder *builder, const gantry_node *node, CUgraph body, CUgraphNode *handle) {
    CUevent event = gt_spare_event_take(builder->graph->device);
    if (!event)
        return gantry_last_status();
    CUgraphNodeParams parameters;
    gt_describe_timer(event, &parameters);
    CUresult result = add_node(builder, body, &parameters, handle);
    gt_spare_event_return(builder->graph->device, event);
    forget_dependencies(builder);
    return check(builder, node, result);
}

static gantry_status add_unit(Builder *builder, gantry_node *node, CUgraph body) {
    GtBuilt *built = &builder->built[node->index];
    CUcontext context = builder->graph->device->context;
    int branches = gt_node_is_conditional(node) ? 1 + (node->else_at < node->end) : 0;
    for (int branch = 0; branch < branches; branch++) {
        CUresult result = builder->backend->GraphConditionalHandleCreate(&built->handles[branch], body, context, 0, 0);
        if (check_conditional(builder, node, result))
            return gantry_last_status();
    }
    wait_for_edges_into(builder, node->index);
    bool is_timed = builder->graph->device->traced && !node->parent;
    if (is_timed) {
        if (add_timer(builder, node, body, &built->start_timer))
            return gantry_last_status();
        wait_for(builder, built->start_timer);
    }
    gantry_status status = add_work(builder, node, body, &built->entry);
    built->exit = built->entry;
    for (int branch = 0; !status && branch < branches; branch++)
        status = add_branch(builder, node, body, branch);
    if (status || !is_timed)
        return status;
    wait_for(builder, built->exit);
    return add_timer(builder, node, body, &built->exit);
}

static gantry_status add_body(Builder *builder, CUgraph body, uint32_t first, uint32_t end) {
    const gantry_graph *graph = builder->graph;
    for (uint32_t i = first; i < end; i = graph->nodes.items[i]->end)
        if (graph->plan.units[i] == i && add_unit(builder, graph->nodes.items[i], body))
            return gantry_last_status();
    return GANTRY_OK;
}

static gantry_status instantiate(Builder *builder) {
    gantry_graph *graph = builder->graph;
    GtExecutable *executable = &graph->executable;
    if (graph->device->traced && !(executable->times = gt_node_times_new(graph->nodes.count)))
        return GANTRY_ERROR_MEMORY;
    if (gt_choose_programmatic(graph, builder->built) ||
        gt_device_check(graph->device, builder->backend->GraphCreate(&executable->graph, 0), "making a graph") ||
        add_body(builder, executable->graph, 0, (uint32_t)graph->nodes.count))
        return gantry_last_status();
    CUresult result = builder->backend->GraphInstantiateWithFlags(&executable->instance, executable->graph, 0);
    return gt_device_check(graph->device, result, "instantiating a graph");
}

gantry_status gt_executable_build(gantry_graph *graph) {
    gt_executable_clear(graph);
    GtWork work;
    Builder builder = {
        .graph = graph,
        .backend = graph->device->backend,
        .built = graph->executable.built = gt_alloc_array(graph->nodes.count, sizeof(GtBuilt)),
        .work = &work,
        .dependencies = gt_alloc_array(graph->nodes.count, sizeof(CUgraphNode)),
    };
    graph->info.fused_nodes = graph->plan.fused_count;
    graph->info.programmatic_edges = 0;
    gantry_status status = builder.built && builder.dependencies ? instantiate(&builder) : GANTRY_ERROR_MEMORY;
    gt_free(builder.dependencies);
    if (status)
        gt_executable_clear(graph);
    else
        graph->info.instantiations++;
    return status;
}

void gt_executable_clear(gantry_graph *graph) {
    GtExecutable *executable = &graph->executable;
    if (executable->instance)
        graph->device->backend->GraphExecDestroy(executable->instance);
    if (executable->graph)
        graph->device->backend->GraphDestroy(executable->graph);
    gt_free(executable->built);
    gt_node_times_release(executable->times);
    *executable = (GtExecutable){0};
    gt_stream_release(graph->noted_stream);
    graph->noted_stream = NULL;
}
