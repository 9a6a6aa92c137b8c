/* Changes to a node that has been recorded. */
#include "graph.h"
#include "inference.h"

#include <string.h>

static gantry_status begin(gantry_node *node) {
    return GT_IS_GONE(node) ? gt_fail_null(GT_OTHER_HANDLE, "the node") : gt_graph_begin(node->graph);
}

static gantry_status fail_as_wrong_kind(const gantry_node *node, const char *what) {
    return gantry_fail(GANTRY_ERROR_ARGUMENT, "node %u (%s) has no %s", node->index, gt_node_name(node), what);
}

static bool share_a_body(const gantry_node *a, const gantry_node *b) {
    const gantry_node *parent = a->parent;
    return parent == b->parent && (!parent || (a->index < parent->else_at) == (b->index < parent->else_at));
}

static const char *obstacle_to_waiting(const gantry_node *node, const gantry_node *earlier) {
    if (earlier->graph != node->graph)
        return "is in another graph";
    if (earlier->index >= node->index)
        return "wasn't recorded before it";
    return share_a_body(node, earlier) ? NULL : "isn't in the same body of a conditional";
}

static gantry_status add_wait(gantry_node *node, const gantry_node *earlier) {
    if (GT_IS_GONE(earlier))
        return gt_fail_null(GT_OTHER_HANDLE, "the node to wait for");
    const char *problem = obstacle_to_waiting(node, earlier);
    if (problem)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "node %u (%s) can't wait for node %u (%s), which %s", node->index,
                           gt_node_name(node), earlier->index, gt_node_name(earlier), problem);
    node->graph->edges_valid = false;
    return gt_node_add_wait(node, earlier->index) ? GANTRY_OK : GANTRY_ERROR_MEMORY;
}

gantry_status gantry_node_wait(gantry_node *node, gantry_node *earlier) {
    return begin(node) ? gantry_last_status() : gt_graph_end(node->graph, add_wait(node, earlier));
}

gantry_status gantry_node_make_explicit(gantry_node *node) {
    if (begin(node))
        return gantry_last_status();
    node->is_explicit = true;
    node->graph->edges_valid = false;
    return gt_graph_end(node->graph, GANTRY_OK);
}

static gantry_status declare(gantry_node *node, const gantry_access *accesses, size_t count) {
    if (node->kind != GANTRY_NODE_LAUNCH && node->kind != GANTRY_NODE_HOST_CALL && !node->foreign)
        return fail_as_wrong_kind(node, "hidden accesses to declare");
    if (count && !accesses)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the array of accesses is NULL");
    for (size_t i = 0; i < count; i++)
        if (GT_IS_GONE(accesses[i].buffer))
            return gt_fail_null(GT_BUFFER, "a declared buffer");
    node->graph->edges_valid = false;
    return gt_node_set_declared(node, accesses, count) ? gt_node_refresh(node) : GANTRY_ERROR_MEMORY;
}

gantry_status gantry_node_declare(gantry_node *node, const gantry_access *accesses, size_t count) {
    return begin(node) ? gantry_last_status() : gt_graph_end(node->graph, declare(node, accesses, count));
}

/* `changed` may point into the node's own operation, and is checked before it is copied. */
static gantry_status replace_operation(gantry_node *node, const GtOperation *changed) {
    GtWork work;
    GtOperation *clone =
        gt_operation_resolve(changed, node->graph->recorder, &work) ? NULL : gt_operation_clone(changed);
    if (!clone)
        return gantry_last_status();
    GtOperation *old = node->operation;
    bool hid_pointers = gt_node_hides_pointers(node);
    node->operation = clone;
    node->graph->edges_valid &= hid_pointers == gt_node_hides_pointers(node);
    gt_operation_free(old);
    gt_node_note_recorded(node);
    return gt_node_refresh(node);
}

static gantry_status set_arg(gantry_node *node, size_t index, gantry_arg value) {
    if (node->kind != GANTRY_NODE_LAUNCH)
        return fail_as_wrong_kind(node, "arguments to set");
    GtOperation changed = *node->operation;
    size_t count = changed.launch.arg_count;
    if (index >= count)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s takes %zu arguments, so none has the index %zu",
                           gt_node_name(node), count, index);
    gantry_arg args[GT_MAX_PARAMETERS];
    changed.launch.args = memcpy(args, changed.launch.args, count * sizeof *args);
    args[index] = value;
    return gt_arg_check_handle(&value) ? gantry_last_status() : replace_operation(node, &changed);
}

gantry_status gantry_node_set_arg(gantry_node *node, size_t index, gantry_arg value) {
    return begin(node) ? gantry_last_status() : gt_graph_end(node->graph, set_arg(node, index, value));
}

/* A map's shape and count decide whether it is fused. */
static gantry_status reshape(gantry_node *node, const GtOperation *changed) {
    node->graph->plan_valid &= changed->launch.kernel->style != GT_STYLE_MAP;
    return replace_operation(node, changed);
}

static gantry_status set_shape(gantry_node *node, const gantry_shape *shape) {
    if (node->kind != GANTRY_NODE_LAUNCH)
        return fail_as_wrong_kind(node, "shape to set");
    GtOperation changed = *node->operation;
    const gantry_shape *old = &node->operation->launch.shape;
    gantry_shape *wanted = &changed.launch.shape;
    if (gt_read_options(wanted, sizeof *wanted, shape, "GANTRY_SHAPE"))
        return gantry_last_status();
    /* These are attributes of the driver's node, which an instance can't be told of. */
    if (wanted->cooperative != old->cooperative || memcmp(wanted->cluster, old->cluster, sizeof old->cluster) != 0)
        gt_executable_clear(node->graph);
    return reshape(node, &changed);
}

gantry_status gantry_node_set_shape(gantry_node *node, const gantry_shape *shape) {
    return begin(node) ? gantry_last_status() : gt_graph_end(node->graph, set_shape(node, shape));
}

static gantry_status set_range(gantry_node *node, gantry_range range) {
    if (node->kind != GANTRY_NODE_LAUNCH || node->operation->launch.sizing == GT_BY_SHAPE)
        return fail_as_wrong_kind(node, "range to set");
    for (int axis = 0; axis < 3; axis++)
        if (gt_arg_check_handle(&range.extent[axis]))
            return gantry_last_status();
    GtOperation changed = *node->operation;
    changed.launch.range = range;
    return reshape(node, &changed);
}

gantry_status gantry_node_set_range(gantry_node *node, gantry_range range) {
    return begin(node) ? gantry_last_status() : gt_graph_end(node->graph, set_range(node, range));
}

static gantry_status set_call(gantry_node *node, GtHostCall *call) {
    if (node->kind != GANTRY_NODE_HOST_CALL)
        return fail_as_wrong_kind(node, "host function to set");
    return replace_operation(node, &(GtOperation){.kind = GT_HOST_CALL, .call = call});
}

gantry_status gantry_node_set_call(gantry_node *node, gantry_host_function function, void *data,
                                   gantry_destructor destroy) {
    if (GT_IS_GONE(node))
        gt_fail_null(GT_OTHER_HANDLE, "the node");
    gantry_stream *recorder = node ? node->graph->recorder : NULL;
    GtHostCall *call = gt_host_call_new(recorder, function, data, destroy);
    if (!call || !node || node->freed)
        return gantry_stream_keep_error(recorder);
    if (!begin(node))
        gt_graph_end(node->graph, set_call(node, call));
    gt_host_call_release(call);
    return gantry_stream_status(recorder);
}
