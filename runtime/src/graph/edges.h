/* The edges of a graph whose nodes are numbered in the order of recording, so that every edge points forward. */
#ifndef GANTRY_GRAPH_EDGES_H
#define GANTRY_GRAPH_EDGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct GtEdge {
    uint32_t from, to;
} GtEdge;

/* Once reduced, they are in ascending order of `to`, and then of `from`. */
typedef struct GtEdges {
    GtEdge *items;
    size_t count, capacity;
} GtEdges;

bool gt_edges_add(GtEdges *edges, uint32_t from, uint32_t to);
void gt_edges_clear(GtEdges *edges);

/* Sorts the edges, and removes each that repeats another or is implied by a longer path. */
bool gt_edges_reduce(GtEdges *edges, size_t node_count);

/* The index of the first edge into `node` or a later one. */
size_t gt_edges_into(const GtEdges *edges, uint32_t node);

#endif
