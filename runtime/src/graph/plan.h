/* What a graph's nodes run as. A run of fused maps is one unit, known by its first node; any other node is its own. */
#ifndef GANTRY_GRAPH_PLAN_H
#define GANTRY_GRAPH_PLAN_H

#include "edges.h"
#include "fusion.h"

typedef struct GtPlan {
    size_t node_count;
    uint32_t *units;    /* by node */
    GtFusion **fusions; /* by node; set only at the first of a run */
    size_t fused_count; /* the nodes that are part of an earlier one's unit */
    GtEdges edges;      /* between units */
} GtPlan;

void gt_plan_clear(GtPlan *plan);

#endif
