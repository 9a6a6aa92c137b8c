/* The driver's graph for a plan, and its instance. The functions here need the context to be current. */
#ifndef GANTRY_GRAPH_EXECUTABLE_H
#define GANTRY_GRAPH_EXECUTABLE_H

#include "node.h"

/* What a unit has in the driver's graph. */
typedef struct GtBuilt {
    CUgraphNode entry;       /* the unit itself; for a conditional, its test */
    CUgraphNode exit;        /* what others wait for */
    CUgraphNode start_timer; /* if the unit is timed; its exit is then the other timer */
    CUgraphNode retest;      /* ends a while's body */
    CUgraphConditionalHandle handles[2];
    unsigned release_limit; /* the most blocks with which it lets the next kernel start as it begins */
    bool starts_early;      /* its one edge is programmatic */
    bool has_dependents;
    bool placeholder; /* work on nothing, which the driver can't express */
    bool disabled;    /* work that has come to be on nothing */
    uint64_t updated; /* the round in which it last was */
} GtBuilt;

/* All zeros is none. */
typedef struct GtExecutable {
    CUgraph graph;
    CUgraphExec instance;
    GtBuilt *built;            /* by node */
    struct GtNodeTimes *times; /* on a traced device */
    uint64_t round;
} GtExecutable;

/* Needs a valid plan, as does the next. A failure leaves no executable. */
gantry_status gt_executable_build(gantry_graph *graph);

/* Tells the instance of the outdated nodes, or else builds another. */
gantry_status gt_executable_update(gantry_graph *graph);

void gt_executable_clear(gantry_graph *graph);

/* parameters.c. The work of a unit that has an operation; for a conditional, its test. */
gantry_status gt_unit_resolve(const gantry_node *node, GtWork *work);

/* The kernel of a unit that launches one. */
const gantry_kernel *gt_unit_kernel(const gantry_node *node);

/* What the driver is to be told of any unit. They may point into `work`. */
gantry_status gt_unit_parameters(const gantry_node *node, GtWork *work, CUgraphNodeParams *parameters);

#endif
