/* Brings a node up to date with its variables: the memory that it uses, and the versions that it has seen. */
#include "base/alloc.h"
#include "graph.h"

static bool add_once(GtNodes *list, gantry_node *node, bool *listed) {
    return *listed || (*listed = gt_nodes_add(list, node));
}

static bool same_access(const GtAccess *a, const GtAccess *b) {
    return a->storage == b->storage && a->start == b->start && a->end == b->end && a->write == b->write;
}

/* The first move changes which memory counts as fixed, so the overlaps can't be compared. */
static bool note_move(gantry_node *node) {
    gantry_graph *graph = node->graph;
    graph->moved = true;
    graph->edges_valid &= node->moving;
    return add_once(&graph->moving, node, &node->moving);
}

static bool resize_accesses(gantry_node *node, size_t count) {
    while (node->access_count > count)
        gt_storage_release(node->accesses[--node->access_count].storage);
    if (node->access_count == count)
        return true;
    GtAccess *accesses = gt_realloc(node->accesses, count * sizeof *accesses);
    if (!accesses)
        return false;
    node->accesses = accesses;
    while (node->access_count < count)
        accesses[node->access_count++] = (GtAccess){0};
    return true;
}

/* Returns whether that is a move. */
static bool replace_access(GtAccess *held, GtAccess now) {
    bool moved = !same_access(held, &now);
    if (moved) {
        gt_storage_retain(now.storage);
        gt_storage_release(held->storage);
    }
    *held = now;
    return moved;
}

static gantry_status resolve_declared(const gantry_access *declared, GtAccess *access) {
    gantry_buffer scratch;
    const gantry_buffer *buffer = gt_buffer_resolve(declared->buffer, &scratch);
    if (!buffer)
        return gantry_last_status();
    CUdeviceptr start = gt_buffer_start(buffer);
    *access = (GtAccess){buffer->storage, start, start + gt_buffer_span(buffer), declared->writes, buffer->name};
    return GANTRY_OK;
}

static gantry_status update_accesses(gantry_node *node, const GtWork *work, bool *moved) {
    size_t visible = work ? work->access_count : 0;
    *moved = node->access_count != visible + node->declared_count;
    if (!resize_accesses(node, visible + node->declared_count))
        return GANTRY_ERROR_MEMORY;
    for (size_t i = 0; i < visible; i++)
        *moved |= replace_access(&node->accesses[i], work->accesses[i]);
    for (size_t i = 0; i < node->declared_count; i++) {
        GtAccess access = {0};
        if (resolve_declared(&node->declared[i], &access))
            return gantry_last_status();
        *moved |= replace_access(&node->accesses[visible + i], access);
    }
    return GANTRY_OK;
}

typedef struct Collector {
    GtVersions *versions;
    bool failed;
} Collector;

static void collect(gantry_var *var, void *data) {
    Collector *collector = data;
    collector->failed |= !gt_versions_add(collector->versions, var);
}

static bool update_versions(gantry_node *node) {
    Collector collector = {&node->versions, false};
    gt_versions_clear(&node->versions);
    if (node->operation)
        gt_operation_each_var(node->operation, collect, &collector);
    for (size_t i = 0; i < node->declared_count; i++)
        if (node->declared[i].buffer->var)
            collect(node->declared[i].buffer->var, &collector);
    for (size_t i = 0; node->capture && i < node->capture->versions.count; i++)
        collect(node->capture->versions.items[i].var, &collector);
    return !collector.failed && (!node->versions.count || add_once(&node->graph->watched, node, &node->watched));
}

gantry_status gt_node_adopt(gantry_node *node, const GtWork *work) {
    gantry_graph *graph = node->graph;
    bool moved, inferred = node->index < graph->overlaps.node_count;
    gantry_status status = update_accesses(node, work, &moved);
    if (moved && inferred && !note_move(node))
        status = GANTRY_ERROR_MEMORY;
    if (status)
        return status;
    if (!update_versions(node) || (inferred && !add_once(&graph->outdated, node, &node->outdated)))
        return GANTRY_ERROR_MEMORY;
    return GANTRY_OK;
}

static gantry_status refresh(gantry_node *node) {
    const GtCapture *capture = node->capture;
    if (node->foreign && !(capture && capture->graph && gt_versions_are_current(&capture->versions)) &&
        gt_node_capture(node))
        return gantry_last_status();
    if (!node->operation)
        return gt_node_adopt(node, NULL);
    GtWork work;
    gantry_status status = gt_operation_resolve(node->operation, node->graph->recorder, &work);
    return status ? status : gt_node_adopt(node, &work);
}

gantry_status gt_node_refresh(gantry_node *node) {
    gantry_status status = refresh(node);
    node->stale = status != GANTRY_OK;
    return status;
}

static bool is_current(const gantry_node *node) {
    return !node->stale && gt_versions_are_current(&node->versions);
}

bool gt_nodes_are_current(const GtNodes *watched) {
    for (size_t i = 0; i < watched->count; i++)
        if (!is_current(watched->items[i]))
            return false;
    return true;
}

gantry_status gt_nodes_catch_up(const GtNodes *watched) {
    for (size_t i = 0; i < watched->count; i++) {
        gantry_node *node = watched->items[i];
        if (!is_current(node) && gt_node_refresh(node))
            return gantry_last_status();
    }
    return GANTRY_OK;
}
