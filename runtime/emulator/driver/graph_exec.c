/* Executable graphs. Ready nodes run in a seeded random order, so that a missing edge gives wrong values. */
#include "graph.h"
#include "stream.h"

struct CUgraphExec_st {
    CUgraph graph;
    EmuMark *last_launch; /* launches of one executable graph never overlap */
};

static size_t run_graph(CUgraph graph, const EmuPlace *place);

/* A kernel that the checker stopped may be the one that would have ended a loop. */
static bool condition_holds(CUgraphNode node, CUcontext context) {
    const EmuCondition *condition = gt_emu_find_condition(node->graph, node->condition);
    if (context->kernel_was_stopped)
        return false;
    if (!condition->is_set)
        gt_emu_fault(context, CUDA_ERROR_LAUNCH_FAILED, "a conditional ran before any kernel had set its condition");
    return !context->fault && condition->value;
}

static void run_node(CUgraphNode node, EmuPlace place) {
    place.clock = &node->clock;
    if (node->work && !node->disabled)
        gt_emu_work_run(node->work, &place);
    if (node->event)
        gt_emu_event_reach(node->event);
    if (node->type == CU_GRAPH_NODE_TYPE_GRAPH)
        run_graph(node->inner, &place);
    if (node->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        for (bool again = true; again && condition_holds(node, place.context); again = node->loops)
            run_graph(node->inner, &place);
}

/* Whether a node that has become ready is to run at once, so that nothing comes between work and its timers. */
static bool runs_next(CUgraphNode finished, CUgraphNode ready) {
    return !finished->event != !ready->event;
}

/* Returns how many nodes had their turn. */
static size_t run_graph(CUgraph graph, const EmuPlace *place) {
    size_t ready_count = 0, finished = 0;
    for (size_t i = 0; i < graph->node_count; i++) {
        graph->nodes[i]->clock = gt_emu_clock_retain(*place->clock);
        if (!(graph->nodes[i]->unfinished_predecessors = graph->nodes[i]->predecessor_count))
            graph->ready[ready_count++] = i;
    }
    for (bool takes_newest = false; ready_count; finished++) {
        size_t *pick = &graph->ready[takes_newest ? ready_count - 1 : gt_emu_random() % ready_count];
        takes_newest = false;
        CUgraphNode node = graph->nodes[*pick];
        *pick = graph->ready[--ready_count];
        run_node(node, *place);
        for (size_t i = 0; i < node->successor_count; i++) {
            CUgraphNode successor = graph->nodes[node->successors[i]];
            gt_emu_clock_join(&successor->clock, node->clock);
            if (--successor->unfinished_predecessors == 0) {
                graph->ready[ready_count++] = successor->index;
                takes_newest = runs_next(node, successor);
            }
        }
        gt_emu_clock_join(place->clock, node->clock);
        gt_emu_clock_release(node->clock);
    }
    return finished;
}

static void run_launch(CUstream stream, void *data) {
    CUgraph graph = data;
    for (size_t i = 0; i < graph->condition_count; i++) {
        graph->conditions[i].is_set = graph->conditions[i].has_default;
        graph->conditions[i].value = graph->conditions[i].default_value;
    }
    EmuPlace place = {stream->context, graph->conditions, graph->condition_count, &stream->clock};
    if (run_graph(graph, &place) < graph->node_count)
        gt_emu_fault(stream->context, CUDA_ERROR_LAUNCH_FAILED, "the graph has a cycle");
    gt_emu_graph_release(graph);
}

/* The node of `copy` that stands for one of its original's. */
static CUgraphNode find_twin(CUgraph copy, CUgraphNode node) {
    if (node->graph->parent) {
        CUgraphNode parent = find_twin(copy, node->graph->parent);
        copy = parent ? parent->inner : NULL;
    }
    bool matches = copy && copy->identity == node->graph->identity && node->index < copy->node_count;
    return matches ? copy->nodes[node->index] : NULL;
}

/* Finds a node to change, leaving the launches that are queued with the graph as it was. */
static CUresult node_to_update(CUgraphExec executable, CUgraphNode node, CUgraphNode *twin) {
    if (executable->graph->references > 1) {
        CUgraph copy = gt_emu_graph_copy(executable->graph);
        if (!copy)
            return gt_emu_out_of_memory();
        gt_emu_graph_release(executable->graph);
        executable->graph = copy;
    }
    if (!node || !(*twin = find_twin(executable->graph, node)))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the node was not in the graph when it was instantiated");
    return CUDA_SUCCESS;
}

static bool is_one_row(const EmuWork *work) {
    return work->transfer.width && work->transfer.height == 1 && work->transfer.depth == 1;
}

static CUresult update_work(CUgraphNode node, const CUgraphNodeParams *parameters) {
    EmuWork *work;
    EMU_TRY(gt_emu_work_from_node(parameters, &work));
    bool is_transfer = node->type == CU_GRAPH_NODE_TYPE_MEMCPY || node->type == CU_GRAPH_NODE_TYPE_MEMSET;
    if (is_transfer && !(is_one_row(node->work) && is_one_row(work))) {
        gt_emu_work_release(work);
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "only a copy or a fill that is 1-D and not empty can be updated");
    }
    if (node->type == CU_GRAPH_NODE_TYPE_KERNEL)
        work->launch.cooperative = node->work->launch.cooperative;
    gt_emu_work_release(node->work);
    node->work = work;
    return CUDA_SUCCESS;
}

static bool same_topology(CUgraph a, CUgraph b) {
    bool same = a->node_count == b->node_count;
    for (size_t i = 0; same && i < a->node_count; i++)
        same = a->nodes[i]->type == b->nodes[i]->type && a->nodes[i]->successor_count == b->nodes[i]->successor_count &&
               a->nodes[i]->predecessor_count == b->nodes[i]->predecessor_count;
    return same;
}

static CUresult update_child(CUgraphNode node, CUgraph child) {
    if (!same_topology(node->inner, child))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the new child graph has other nodes or edges");
    CUgraph copy = gt_emu_graph_copy(child);
    if (!copy)
        return gt_emu_out_of_memory();
    gt_emu_graph_release(node->inner);
    node->inner = copy;
    copy->parent = node;
    return CUDA_SUCCESS;
}

CUresult gt_emu_GraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long flags) {
    EMU_ENTER();
    (void)flags;
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    for (size_t i = 0; i < graph->condition_count; i++)
        if (!graph->conditions[i].has_node)
            return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the graph has a conditional handle that no node uses");
    CUgraphExec made = gt_emu_object_new(sizeof *made);
    if (!made || !(made->graph = gt_emu_graph_copy(graph))) {
        gt_emu_object_free(made);
        return gt_emu_out_of_memory();
    }
    *executable = made;
    return CUDA_SUCCESS;
}

CUresult gt_emu_GraphExecDestroy(CUgraphExec executable) {
    EMU_ENTER_ALWAYS();
    if (!executable)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the executable graph is NULL");
    gt_emu_graph_release(executable->graph);
    gt_emu_mark_release(executable->last_launch);
    gt_emu_object_free(executable);
    return entered;
}

CUresult gt_emu_GraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraphNodeParams *parameters) {
    EMU_ENTER();
    CUgraphNode twin;
    EMU_TRY(node_to_update(executable, node, &twin));
    if (parameters->type != twin->type)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "an update can't change a node's kind");
    if (twin->type == CU_GRAPH_NODE_TYPE_GRAPH)
        return update_child(twin, parameters->graph.graph);
    if (twin->type != CU_GRAPH_NODE_TYPE_EVENT_RECORD)
        return update_work(twin, parameters);
    twin->event = parameters->eventRecord.event;
    return CUDA_SUCCESS;
}

CUresult gt_emu_GraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned enabled) {
    EMU_ENTER();
    CUgraphNode twin;
    EMU_TRY(node_to_update(executable, node, &twin));
    if (!twin->work || twin->type == CU_GRAPH_NODE_TYPE_HOST)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "only a kernel, a copy or a fill can be disabled");
    twin->disabled = !enabled;
    return CUDA_SUCCESS;
}

CUresult gt_emu_GraphLaunch(CUgraphExec executable, CUstream stream) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_check_context(stream->context));
    if (stream->capture)
        return EMU_FAIL(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "a graph can't be launched on a capturing stream");
    gt_emu_await_mark(stream, executable->last_launch);
    executable->graph->references++;
    gt_emu_enqueue(stream, EMU_STEP_GRAPH, run_launch, executable->graph);
    gt_emu_mark_release(executable->last_launch);
    if (!(executable->last_launch = gt_emu_mark_new(stream)))
        gt_emu_run_stream(stream, stream->enqueued);
    return CUDA_SUCCESS;
}
