/* Graphs. An executable graph is a copy of one, which its launches share until an update makes a new copy. */
#ifndef GANTRY_EMULATOR_GRAPH_H
#define GANTRY_EMULATOR_GRAPH_H

#include "work.h"

struct CUgraphNode_st {
    CUgraph graph;
    size_t index;
    CUgraphNodeType type;
    EmuWork *work;
    CUgraph inner; /* a child graph, or a conditional's body */
    CUevent event; /* that it records */
    CUgraphConditionalHandle condition;
    bool loops, disabled;
    size_t *successors;
    size_t successor_count, predecessor_count;

    /* While the graph runs. */
    size_t unfinished_predecessors;
    EmuClock *clock;
};

struct CUgraph_st {
    size_t references;
    uint64_t identity;  /* which a copy shares with its original */
    CUgraphNode parent; /* the node that it is the inner graph of */
    CUgraphNode *nodes;
    size_t node_count;
    size_t *ready;            /* room for every node's index, while the graph runs */
    EmuCondition *conditions; /* in the outermost graph, for all its bodies too */
    size_t condition_count;
};

CUgraph gt_emu_graph_new(void);
CUgraph gt_emu_graph_copy(CUgraph graph);
void gt_emu_graph_release(CUgraph graph);

/* Takes over the reference to the work. */
CUresult gt_emu_graph_add_work(CUgraph graph, EmuWork *work, CUgraphNode *node);
CUresult gt_emu_graph_add_edge(CUgraph graph, CUgraphNode from, CUgraphNode to);

/* Makes the work of a kernel, copy, fill or host node. */
CUresult gt_emu_work_from_node(const CUgraphNodeParams *parameters, EmuWork **work);

/* NULL if the graph has no such handle. */
EmuCondition *gt_emu_find_condition(CUgraph graph, CUgraphConditionalHandle handle);

#endif
