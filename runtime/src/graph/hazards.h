/* Finds which nodes must wait for which, from the ranges of addresses that they read and write. */
#ifndef GANTRY_GRAPH_HAZARDS_H
#define GANTRY_GRAPH_HAZARDS_H

#include "edges.h"

typedef struct GtUse {
    uint64_t begin, end; /* not empty */
    uint32_t node;
    bool writes;
} GtUse;

/* Kept in ascending order of node. */
typedef struct GtUses {
    GtUse *items;
    size_t count, capacity;
} GtUses;

/* An empty range is left out. */
bool gt_uses_add(GtUses *uses, GtUse use);
void gt_uses_clear(GtUses *uses);

enum { GT_MAX_OVERLAPS = 1 << 25 };

/* Adds edges that imply every read-after-write, write-after-read and write-after-write order. Some may be redundant. */
bool gt_hazards_find(const GtUses *uses, GtEdges *edges);

#endif
