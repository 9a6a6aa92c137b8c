/* Records if, else and while. A conditional's operation is the kernel that reads its condition for the driver. */
#include "conditional.h"

#include "graph.h"
#include "launch/generate.h"

#include <gantry/conditional.h>

static const GtKernelSpec test_spec = {
    .style = GT_STYLE_FOR,
    .standalone = true,
    .preamble = "extern \"C\" __device__ void cudaGraphSetConditional(unsigned long long handle, unsigned value);\n",
    .parameters =
        "unsigned long long first, unsigned long long second, bool has_second, const void *condition, int size",
    .body = "bool holds = false;\n"
            "for (int byte = 0; byte < size; byte++)\n"
            "    holds |= static_cast<const unsigned char *>(condition)[byte] != 0;\n"
            "cudaGraphSetConditional(first, holds);\n"
            "if (has_second)\n"
            "    cudaGraphSetConditional(second, !holds);\n",
};

enum { FIRST, SECOND, HAS_SECOND, CONDITION, SIZE, TEST_ARG_COUNT };

gantry_status gt_condition_resolve(const gantry_node *node, const CUgraphConditionalHandle handles[2], GtWork *work) {
    GtOperation test = *node->operation;
    gantry_arg args[TEST_ARG_COUNT] = {
        [FIRST] = GANTRY_ARG((unsigned long long)handles[0]),
        [SECOND] = GANTRY_ARG((unsigned long long)handles[1]),
        [HAS_SECOND] = GANTRY_ARG(node->else_at < node->end),
        [CONDITION] = test.launch.args[CONDITION],
        [SIZE] = test.launch.args[SIZE],
    };
    test.launch.args = args;
    return gt_operation_resolve(&test, node->graph->recorder, work);
}

static gantry_status check_condition(const gantry_graph *graph, const gantry_buffer *condition) {
    gantry_buffer scratch;
    if (!(condition = gt_buffer_measure(condition, &scratch)))
        return gantry_last_status();
    const char *label = gt_buffer_label(condition);
    if (condition->type.kind == GANTRY_KIND_FLOAT || condition->type.kind == GANTRY_KIND_STRUCT)
        return gantry_fail(GANTRY_ERROR_TYPE, "a condition is an integer or a bool, but %s holds %s", label,
                           gt_type_describe(condition->type, &(GtLabel){0}));
    if (gt_layout_count(condition->layout) != 1)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a condition is one element, but %s has %zu", label,
                           gt_layout_count(condition->layout));
    if (!gt_buffer_is_visible(condition, graph->device))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a condition must be on the graph's device, but %s isn't", label);
    return GANTRY_OK;
}

static gantry_status open_conditional(gantry_graph *graph, gantry_node_kind kind, const gantry_buffer *condition) {
    gantry_kernel *kernel = check_condition(graph, condition) ? NULL : gt_kernel_generate(graph->device, &test_spec);
    if (!kernel)
        return gantry_last_status();
    gantry_arg zero = GANTRY_ARG(0);
    gantry_arg args[TEST_ARG_COUNT] = {zero, zero, zero, GANTRY_ARG(condition), GANTRY_ARG(condition->type.size)};
    GtOperation test = {
        .kind = GT_LAUNCH,
        .site.label = "a condition's test",
        .launch = {.kernel = kernel,
                   .shape.block = {1},
                   .sizing = GT_BY_LOOP,
                   .range = {{GANTRY_ARG(1)}},
                   .args = args,
                   .arg_count = TEST_ARG_COUNT},
    };
    gantry_status status = gt_graph_append(graph, gt_node_new(graph, kind, &test));
    gantry_kernel_free(kernel);
    return status;
}

/* As gt_graph_begin(), for the graph behind a recorder. NULL on failure. */
static gantry_graph *begin(gantry_stream *recorder, const char *function) {
    if (gantry_stream_status(recorder))
        return NULL;
    gantry_graph *graph = gt_graph_of(recorder);
    if (!graph)
        gantry_stream_fail(recorder, GANTRY_ERROR_STATE,
                           "%s() needs a graph's recorder: only a graph can branch on the device", function);
    return graph && !gt_graph_begin(graph) ? graph : NULL;
}

gantry_status gantry_if(gantry_stream *recorder, const gantry_buffer *condition) {
    gantry_graph *graph = begin(recorder, __func__);
    return graph ? gt_graph_end(graph, open_conditional(graph, GANTRY_NODE_IF, condition)) : gantry_last_status();
}

gantry_status gantry_while(gantry_stream *recorder, const gantry_buffer *condition) {
    gantry_graph *graph = begin(recorder, __func__);
    return graph ? gt_graph_end(graph, open_conditional(graph, GANTRY_NODE_WHILE, condition)) : gantry_last_status();
}

void gt_graph_start_else(gantry_graph *graph) {
    graph->open->else_at = (uint32_t)graph->nodes.count;
}

gantry_status gantry_else(gantry_stream *recorder) {
    gantry_graph *graph = begin(recorder, __func__);
    if (!graph)
        return gantry_last_status();
    if (!graph->open || graph->open->kind != GANTRY_NODE_IF)
        return gt_graph_end(graph,
                            gantry_fail(GANTRY_ERROR_STATE, "gantry_else() isn't directly inside a gantry_if()"));
    if (graph->open->else_at)
        return gt_graph_end(graph, gantry_fail(GANTRY_ERROR_STATE, "this gantry_if() has had its gantry_else()"));
    gt_graph_start_else(graph);
    return gt_graph_end(graph, GANTRY_OK);
}

void gt_graph_close(gantry_graph *graph) {
    gantry_node *node = graph->open;
    node->end = (uint32_t)graph->nodes.count;
    if (!node->else_at)
        node->else_at = node->end;
    graph->open = node->parent;
    graph->last = node;
}

static bool uses_a_buffer_variable(const gantry_node *node) {
    for (size_t i = 0; i < node->versions.count; i++)
        if (gt_var_holds_buffer(node->versions.items[i].var))
            return true;
    return false;
}

static bool may_write(const gantry_node *node, const GtAccess *condition) {
    for (const GtAccess *access = node->accesses; access < node->accesses + node->access_count; access++)
        if (access->write && access->start < condition->end && condition->start < access->end)
            return true;
    return node->foreign || uses_a_buffer_variable(node);
}

/* A loop that can't end would hang the device. The host, or anyone with its address, may end one from outside. */
static gantry_status check_closable(const gantry_graph *graph) {
    const gantry_node *open = graph->open;
    if (!open)
        return gantry_fail(GANTRY_ERROR_STATE, "gantry_end() has no gantry_if() or gantry_while() to close");
    const GtAccess *condition = open->accesses;
    if (open->kind != GANTRY_NODE_WHILE || condition->storage->exposed ||
        condition->storage->memory != GANTRY_MEMORY_DEVICE)
        return GANTRY_OK;
    for (size_t i = open->index; i < graph->nodes.count; i++)
        if (may_write(graph->nodes.items[i], condition))
            return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_ARGUMENT,
                       "nothing in the body of gantry_while() writes %s, so the loop could never end", condition->name);
}

gantry_status gantry_end(gantry_stream *recorder) {
    gantry_graph *graph = begin(recorder, __func__);
    if (!graph)
        return gantry_last_status();
    gantry_status status = check_closable(graph);
    if (!status)
        gt_graph_close(graph);
    return gt_graph_end(graph, status);
}
