/* One recorded step, with the memory that it uses for the values that its variables held when it was last refreshed. */
#ifndef GANTRY_GRAPH_NODE_H
#define GANTRY_GRAPH_NODE_H

#include "capture.h"
#include "launch/operation.h"
#include "versions.h"

#include <gantry/node.h>

struct gantry_node {
    gantry_graph *graph;
    gantry_node_kind kind;
    uint32_t index;
    uint32_t else_at, end; /* its first body runs up to else_at, and its second from there to end */
    gantry_node *parent;   /* the conditional whose body holds it */

    GtOperation *operation; /* for a conditional, the launch that tests it */
    GtForeign *foreign;
    GtCapture *capture;

    bool is_explicit;
    uint32_t *waits; /* the edges added by hand */
    size_t wait_count, wait_capacity;
    bool is_declared;
    gantry_access *declared;
    size_t declared_count;

    GtAccess *accesses; /* each keeps its storage alive */
    size_t access_count;
    GtVersions versions;
    bool stale;                     /* its last refresh failed */
    bool watched, outdated, moving; /* whether it is on the graph's list of that name */

    gantry_node_info *info;
    bool freed; /* see handle.h */
};

typedef struct GtNodes {
    gantry_node **items;
    size_t count, capacity;
} GtNodes;

bool gt_nodes_add(GtNodes *nodes, gantry_node *node);

/* These give a node that isn't in the graph yet, or NULL. The operation is copied, and may be NULL. */
gantry_node *gt_node_new(gantry_graph *graph, gantry_node_kind kind, const GtOperation *operation);
gantry_node *gt_node_clone(gantry_graph *graph, const gantry_node *node, uint32_t index_shift);
void gt_node_free(gantry_node *node);

bool gt_node_add_wait(gantry_node *node, uint32_t earlier);
bool gt_node_set_declared(gantry_node *node, const gantry_access *accesses, size_t count);

/* Checks the node against its variables' present values, and tells its graph what has changed. */
gantry_status gt_node_refresh(gantry_node *node);

/* The same, given what its operation has just resolved to; NULL if it has none. */
gantry_status gt_node_adopt(gantry_node *node, const GtWork *work);

/* Refreshes the nodes whose variables have changed. */
gantry_status gt_nodes_catch_up(const GtNodes *watched);
bool gt_nodes_are_current(const GtNodes *watched);

/* Calls gt_var_note_recorded() on the variables of its operation. */
void gt_node_note_recorded(const gantry_node *node);

/* One past the last node of the body that holds it, which must have ended. */
uint32_t gt_node_body_end(const gantry_node *node);

const char *gt_node_name(const gantry_node *node);

static inline bool gt_node_is_conditional(const gantry_node *node) {
    return node->kind == GANTRY_NODE_IF || node->kind == GANTRY_NODE_WHILE;
}

#endif
