/* Times a graph's nodes for the trace. */
#include "timing.h"

#include "base/alloc.h"
#include "device/timeline.h"
#include "graph.h"

#include <string.h>

void gt_describe_timer(CUevent event, CUgraphNodeParams *parameters) {
    memset(parameters, 0, sizeof *parameters);
    parameters->type = CU_GRAPH_NODE_TYPE_EVENT_RECORD;
    parameters->eventRecord.event = event;
}

static gantry_status set_timer(const gantry_graph *graph, CUgraphNode timer, CUevent event) {
    CUgraphNodeParams parameters;
    gt_describe_timer(event, &parameters);
    CUresult result = graph->device->backend->GraphExecNodeSetParams(graph->executable.instance, timer, &parameters);
    return gt_device_check(graph->device, result, "timing a graph's node");
}

/* Fused maps are named together: "scale + shift". For gt_free(); NULL on failure. */
static char *name_of_unit(const gantry_node *node) {
    const GtFusion *fusion = node->graph->plan.fusions[node->index];
    GtText name = {0};
    gt_text_add(&name, gt_node_name(node));
    for (size_t i = 1; fusion && i < fusion->stage_count; i++)
        gt_text_format(&name, " + %s", gt_node_name(fusion->stages[i]));
    return gt_text_finish(&name);
}

static GtTraceSpan *add_span(GtTraceSpan *previous, const gantry_node *node) {
    char *name = name_of_unit(node);
    if (!name)
        return NULL;
    GtTraceLabel label = {.category = "node", .name = name, .site = node->operation ? &node->operation->site : NULL};
    if (node->kind != GANTRY_NODE_LAUNCH && node->access_count)
        label.buffer = node->accesses[node->access_count - 1].name;
    GtTraceSpan *span =
        gt_span_add_node(previous, node->graph->device, &label, node->graph->executable.times, node->index);
    gt_free(name);
    return span;
}

static gantry_status add_spans(const gantry_graph *graph, GtTraceSpan *span) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GtBuilt *built = &graph->executable.built[i];
        if (!built->start_timer)
            continue;
        span = add_span(span, graph->nodes.items[i]);
        if (!span || set_timer(graph, built->start_timer, span->start) || set_timer(graph, built->exit, span->end))
            return gantry_last_status();
    }
    return GANTRY_OK;
}

gantry_status gt_graph_submit_traced(const gantry_graph *graph, gantry_stream *stream) {
    gantry_device *device = stream->device;
    GtTraceSpan *span = gt_span_begin(stream, &(GtTraceLabel){.category = "graph", .name = "graph"});
    gantry_status status = span ? add_spans(graph, span) : GANTRY_OK;
    if (!status)
        status = gt_device_check(device, gt_graph_submit(graph, stream), "launching a graph");
    gt_span_end(stream, span, !status);
    return status;
}

double gt_unit_microseconds(const gantry_node *node) {
    const GtNodeTimes *times = node->graph->executable.times;
    return times ? times->microseconds[node->index] : -1;
}
