/* Building graphs, under the driver's rules for what they may hold. */
#include "graph.h"

#include <stdlib.h>
#include <string.h>

static uint64_t next_identity = 1;

CUgraph gt_emu_graph_new(void) {
    CUgraph graph = gt_emu_object_new(sizeof *graph);
    if (graph)
        *graph = (struct CUgraph_st){.references = 1, .identity = next_identity++};
    return graph;
}

void gt_emu_graph_release(CUgraph graph) {
    if (!graph || --graph->references)
        return;
    for (size_t i = 0; i < graph->node_count; i++) {
        gt_emu_work_release(graph->nodes[i]->work);
        gt_emu_graph_release(graph->nodes[i]->inner);
        free(graph->nodes[i]->successors);
        free(graph->nodes[i]);
    }
    free(graph->nodes);
    free(graph->ready);
    free(graph->conditions);
    gt_emu_object_free(graph);
}

/* Takes over the work and the inner graph, even when it fails. */
static CUresult add_node(CUgraph graph, struct CUgraphNode_st contents, CUgraphNode *added) {
    bool has_room = gt_emu_grow(&graph->nodes, graph->node_count, sizeof *graph->nodes) &&
                    gt_emu_grow(&graph->ready, graph->node_count, sizeof *graph->ready);
    CUgraphNode node = has_room ? malloc(sizeof *node) : NULL;
    if (!node) {
        gt_emu_work_release(contents.work);
        gt_emu_graph_release(contents.inner);
        return gt_emu_out_of_memory();
    }
    *node = contents;
    node->graph = graph;
    node->index = graph->node_count++;
    if (node->inner)
        node->inner->parent = node;
    *added = graph->nodes[node->index] = node;
    return CUDA_SUCCESS;
}

CUresult gt_emu_graph_add_work(CUgraph graph, EmuWork *work, CUgraphNode *node) {
    return add_node(graph, (struct CUgraphNode_st){.type = work->type, .work = work}, node);
}

CUresult gt_emu_graph_add_edge(CUgraph graph, CUgraphNode from, CUgraphNode to) {
    if (!from || !to || from == to || from->graph != graph || to->graph != graph)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "an edge must join two nodes of the graph");
    for (size_t i = 0; to->predecessor_count && i < from->successor_count; i++)
        if (from->successors[i] == to->index)
            return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the graph has that edge already");
    if (!gt_emu_grow(&from->successors, from->successor_count, sizeof *from->successors))
        return gt_emu_out_of_memory();
    from->successors[from->successor_count++] = to->index;
    to->predecessor_count++;
    return CUDA_SUCCESS;
}

static bool duplicate(void *copy, const void *items, size_t count, size_t item_size) {
    void *array = count ? reallocarray(NULL, count, item_size) : NULL;
    if (array)
        memcpy(array, items, count * item_size);
    memcpy(copy, &array, sizeof array);
    return array || !count;
}

static bool copy_node(CUgraph copy, const struct CUgraphNode_st *original) {
    struct CUgraphNode_st contents = *original;
    contents.successors = NULL;
    contents.clock = NULL;
    if (original->inner && !(contents.inner = gt_emu_graph_copy(original->inner)))
        return false;
    if (contents.work)
        contents.work->references++;
    CUgraphNode node;
    return add_node(copy, contents, &node) == CUDA_SUCCESS &&
           duplicate(&node->successors, original->successors, original->successor_count, sizeof *node->successors);
}

/* Nothing is ever added to a copy, so its arrays have no room to spare. */
CUgraph gt_emu_graph_copy(CUgraph graph) {
    CUgraph copy = gt_emu_graph_new();
    if (!copy)
        return NULL;
    copy->identity = graph->identity;
    copy->condition_count = graph->condition_count;
    bool copied = duplicate(&copy->conditions, graph->conditions, graph->condition_count, sizeof *copy->conditions);
    for (size_t i = 0; copied && i < graph->node_count; i++)
        copied = copy_node(copy, graph->nodes[i]);
    if (copied)
        return copy;
    gt_emu_graph_release(copy);
    return NULL;
}

static CUgraph outermost(CUgraph graph) {
    while (graph->parent)
        graph = graph->parent->graph;
    return graph;
}

EmuCondition *gt_emu_find_condition(CUgraph graph, CUgraphConditionalHandle handle) {
    graph = outermost(graph);
    for (size_t i = 0; i < graph->condition_count; i++)
        if (graph->conditions[i].handle == handle)
            return &graph->conditions[i];
    return NULL;
}

CUresult gt_emu_work_from_node(const CUgraphNodeParams *parameters, EmuWork **work) {
    switch (parameters->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL:
        return gt_emu_work_from_launch(&parameters->kernel, work);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        return gt_emu_work_from_copy(&parameters->memcpy.copyParams, work);
    case CU_GRAPH_NODE_TYPE_MEMSET:
        return gt_emu_work_from_fill(&parameters->memset, work);
    case CU_GRAPH_NODE_TYPE_HOST:
        return gt_emu_work_from_host_call(&parameters->host, work);
    default:
        return gt_emu_unsupported("this kind of graph node");
    }
}

static CUresult add_child(CUgraph graph, CUgraph child, CUgraphNode *node) {
    if (!child || child->condition_count)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a child graph can't be NULL, or hold a conditional");
    CUgraph copy = gt_emu_graph_copy(child);
    if (!copy)
        return gt_emu_out_of_memory();
    return add_node(graph, (struct CUgraphNode_st){.type = CU_GRAPH_NODE_TYPE_GRAPH, .inner = copy}, node);
}

static CUresult add_conditional(CUgraph graph, CUDA_CONDITIONAL_NODE_PARAMS *parameters, CUgraphNode *node) {
    bool loops = parameters->type == CU_GRAPH_COND_TYPE_WHILE;
    if (parameters->size != 1 || (!loops && parameters->type != CU_GRAPH_COND_TYPE_IF))
        return gt_emu_unsupported("a conditional with several bodies");
    EmuCondition *condition = gt_emu_find_condition(graph, parameters->handle);
    if (!condition || condition->has_node)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a conditional needs a handle of its own, made for its graph");
    struct CUgraphNode_st contents = {
        .type = CU_GRAPH_NODE_TYPE_CONDITIONAL, .condition = parameters->handle, .loops = loops};
    if (!(contents.inner = gt_emu_graph_new()))
        return gt_emu_out_of_memory();
    EMU_TRY(add_node(graph, contents, node));
    condition->has_node = true;
    parameters->phGraph_out = &(*node)->inner;
    return CUDA_SUCCESS;
}

static CUresult add_any_node(CUgraph graph, CUgraphNodeParams *parameters, CUgraphNode *node) {
    if (parameters->type == CU_GRAPH_NODE_TYPE_EMPTY)
        return add_node(graph, (struct CUgraphNode_st){.type = CU_GRAPH_NODE_TYPE_EMPTY}, node);
    if (parameters->type == CU_GRAPH_NODE_TYPE_GRAPH)
        return add_child(graph, parameters->graph.graph, node);
    if (parameters->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        return add_conditional(graph, &parameters->conditional, node);
    if (parameters->type == CU_GRAPH_NODE_TYPE_EVENT_RECORD && graph->parent)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a conditional's body can't record an event");
    if (parameters->type == CU_GRAPH_NODE_TYPE_EVENT_RECORD)
        return add_node(
            graph, (struct CUgraphNode_st){.type = parameters->type, .event = parameters->eventRecord.event}, node);
    if (parameters->type == CU_GRAPH_NODE_TYPE_HOST && graph->parent)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a conditional's body can't hold a host node");
    EmuWork *work;
    EMU_TRY(gt_emu_work_from_node(parameters, &work));
    return gt_emu_graph_add_work(graph, work, node);
}

/* A programmatic edge only allows an overlap, so it runs as a plain one. */
static CUresult check_edge_type(CUgraphNode from, CUgraphNodeType to, const CUgraphEdgeData *edge) {
    if (edge->type != CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC)
        return CUDA_SUCCESS;
    if (!from || from->type != CU_GRAPH_NODE_TYPE_KERNEL || to != CU_GRAPH_NODE_TYPE_KERNEL)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "a programmatic edge must join two kernels");
    return gt_emu_require(EMU_PROGRAMMATIC_EDGES, "programmatic edges");
}

CUresult gt_emu_GraphCreate(CUgraph *graph, unsigned flags) {
    EMU_ENTER();
    (void)flags;
    return (*graph = gt_emu_graph_new()) ? CUDA_SUCCESS : gt_emu_out_of_memory();
}

CUresult gt_emu_GraphDestroy(CUgraph graph) {
    EMU_ENTER_ALWAYS();
    if (!graph || graph->parent)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the graph is NULL, or belongs to a node");
    gt_emu_graph_release(graph);
    return entered;
}

CUresult gt_emu_GraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                             const CUgraphEdgeData *edges, size_t dependency_count, CUgraphNodeParams *parameters) {
    EMU_ENTER();
    for (size_t i = 0; edges && i < dependency_count; i++)
        EMU_TRY(check_edge_type(dependencies[i], parameters->type, &edges[i]));
    CUgraphNode added;
    EMU_TRY(add_any_node(graph, parameters, &added));
    for (size_t i = 0; i < dependency_count; i++)
        EMU_TRY(gt_emu_graph_add_edge(graph, dependencies[i], added));
    *node = added;
    return CUDA_SUCCESS;
}

CUresult gt_emu_GraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                            const CUkernelNodeAttrValue *value) {
    EMU_ENTER();
    if (node->type != CU_GRAPH_NODE_TYPE_KERNEL)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the node is not a kernel");
    return gt_emu_set_launch_attribute(&node->work->launch, attribute, value);
}

CUresult gt_emu_GraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph, CUcontext context,
                                             unsigned default_value, unsigned flags) {
    EMU_ENTER();
    EMU_TRY(gt_emu_check_context(context));
    EMU_TRY(gt_emu_require(EMU_CONDITIONALS, "conditional nodes"));
    graph = outermost(graph);
    if (!gt_emu_grow(&graph->conditions, graph->condition_count, sizeof *graph->conditions))
        return gt_emu_out_of_memory();
    *handle = next_identity++;
    graph->conditions[graph->condition_count++] = (EmuCondition){
        .handle = *handle, .has_default = flags & CU_GRAPH_COND_ASSIGN_DEFAULT, .default_value = default_value};
    return CUDA_SUCCESS;
}
