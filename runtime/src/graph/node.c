/* Makes, copies and frees nodes. */
#include "node.h"

#include "base/alloc.h"
#include "graph.h"

bool gt_nodes_add(GtNodes *nodes, gantry_node *node) {
    if (!gt_reserve(&nodes->items, &nodes->capacity, nodes->count + 1, sizeof *nodes->items))
        return false;
    nodes->items[nodes->count++] = node;
    return true;
}

/* Another language's binding may pass text that lasts only for the call. */
static bool keep_site(gantry_site *site, gantry_device *device) {
    return (!site->file || (site->file = gt_device_intern(device, site->file))) &&
           (!site->label || (site->label = gt_device_intern(device, site->label)));
}

gantry_node *gt_node_new(gantry_graph *graph, gantry_node_kind kind, const GtOperation *operation) {
    gantry_node *node = gt_alloc(sizeof *node);
    if (!node)
        return NULL;
    node->graph = graph;
    node->kind = kind;
    if (!operation ||
        ((node->operation = gt_operation_clone(operation)) && keep_site(&node->operation->site, graph->device)))
        return node;
    gt_node_free(node);
    return NULL;
}

gantry_node *gt_node_clone(gantry_graph *graph, const gantry_node *node, uint32_t index_shift) {
    gantry_node *clone = gt_node_new(graph, node->kind, node->operation);
    if (!clone)
        return NULL;
    clone->foreign = node->foreign ? gt_foreign_retain(node->foreign) : NULL;
    bool copied = !node->is_declared || gt_node_set_declared(clone, node->declared, node->declared_count);
    for (size_t i = 0; copied && i < node->wait_count; i++)
        copied = gt_node_add_wait(clone, node->waits[i] + index_shift);
    if (!copied)
        gt_node_free(clone);
    return copied ? clone : NULL;
}

static void free_declared(gantry_access *accesses, size_t count) {
    for (size_t i = 0; i < count; i++)
        gantry_buffer_free((gantry_buffer *)accesses[i].buffer);
    gt_free(accesses);
}

void gt_node_free(gantry_node *node) {
    if (!node)
        return;
    for (size_t i = 0; i < node->access_count; i++)
        gt_storage_release(node->accesses[i].storage);
    gt_free(node->accesses);
    gt_versions_free(&node->versions);
    free_declared(node->declared, node->declared_count);
    gt_capture_free(node->capture);
    gt_foreign_release(node->foreign);
    gt_operation_free(node->operation);
    gt_free(node->waits);
    gt_free(node->info);
    gt_handle_free(node, &node->freed);
}

bool gt_node_add_wait(gantry_node *node, uint32_t earlier) {
    if (!gt_reserve(&node->waits, &node->wait_capacity, node->wait_count + 1, sizeof *node->waits))
        return false;
    node->waits[node->wait_count++] = earlier;
    return true;
}

bool gt_node_set_declared(gantry_node *node, const gantry_access *accesses, size_t count) {
    gantry_access *kept = gt_alloc_array(count, sizeof *kept);
    for (size_t i = 0; kept && i < count; i++) {
        kept[i] = (gantry_access){gt_buffer_alias(accesses[i].buffer), accesses[i].writes};
        if (!kept[i].buffer) {
            free_declared(kept, i);
            return false;
        }
    }
    if (!kept)
        return false;
    free_declared(node->declared, node->declared_count);
    node->declared = kept;
    node->declared_count = count;
    node->is_declared = true;
    return true;
}

static void note_recorded(gantry_var *var, void *unused) {
    (void)unused;
    gt_var_note_recorded(var);
}

void gt_node_note_recorded(const gantry_node *node) {
    if (node->operation)
        gt_operation_each_var(node->operation, note_recorded, NULL);
}

uint32_t gt_node_body_end(const gantry_node *node) {
    const gantry_node *parent = node->parent;
    if (!parent)
        return (uint32_t)node->graph->nodes.count;
    return node->index < parent->else_at ? parent->else_at : parent->end;
}

const char *gt_node_name(const gantry_node *node) {
    static const char *const names[] = {
        [GANTRY_NODE_EMPTY] = "empty",
        [GANTRY_NODE_COPY] = "copy",
        [GANTRY_NODE_FILL] = "fill",
        [GANTRY_NODE_HOST_CALL] = "host call",
        [GANTRY_NODE_FOREIGN_CALL] = "foreign call",
        [GANTRY_NODE_IF] = "if",
        [GANTRY_NODE_WHILE] = "while",
    };
    return node->kind == GANTRY_NODE_LAUNCH ? gt_launch_name(node->operation) : names[node->kind];
}
