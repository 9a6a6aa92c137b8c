/* How the memory of a graph's moving nodes overlaps, whatever its addresses. While that stays the same, as when two
 * buffers swap, so do the edges, and checking it costs nothing for the nodes that stay put. */
#ifndef GANTRY_GRAPH_OVERLAPS_H
#define GANTRY_GRAPH_OVERLAPS_H

#include <gantry/graph.h>
#include <stdint.h>

typedef struct GtInterval {
    uint64_t start, end;
    size_t place; /* of a moving access, its index among them */
} GtInterval;

/* Where a moving access lies. Accesses that overlap one another form a cluster. */
typedef struct GtPlace {
    uint64_t cluster;    /* the index of its first access; all ones where it meets fixed memory */
    uint64_t start, end; /* from the start of the cluster, or as addresses where it meets fixed memory */
    uint32_t node;
    uint16_t writes, exposed;
} GtPlace;

typedef struct GtOverlaps {
    size_t node_count; /* that the graph had when they were recorded */
    GtInterval *fixed; /* what the other nodes use: in order, and apart */
    size_t fixed_count;
    size_t place_count;
    GtPlace *places;
    GtPlace *scratch_places;
    GtInterval *scratch_spans;
} GtOverlaps;

bool gt_overlaps_record(gantry_graph *graph);
bool gt_overlaps_are_unchanged(const gantry_graph *graph);
void gt_overlaps_clear(GtOverlaps *overlaps);

#endif
