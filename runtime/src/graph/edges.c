/* A list of edges, and its transitive reduction.
 *
 * An edge u -> v is redundant when u is an ancestor of another of v's predecessors. A set of ancestors for every node
 * would take memory that grows with the square of the graph, so ancestors are tracked for one band of nodes at a time.
 * A band's sweep ends at the last node that has an edge in doubt from it, which in most programs is close by. */
#include "edges.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { BAND_WORDS = 8, BAND = 64 * BAND_WORDS };

typedef struct Ancestors {
    uint64_t words[BAND_WORDS];
} Ancestors;

typedef struct Reduction {
    const GtEdges *edges;
    bool *redundant;      /* by edge */
    Ancestors *ancestors; /* by node: which of the band's nodes come before it */
    uint32_t *sweep_end;  /* by band: one past the last node that its sweep must reach */
} Reduction;

bool gt_edges_add(GtEdges *edges, uint32_t from, uint32_t to) {
    if (!gt_reserve(&edges->items, &edges->capacity, edges->count + 1, sizeof *edges->items))
        return false;
    edges->items[edges->count++] = (GtEdge){from, to};
    return true;
}

void gt_edges_clear(GtEdges *edges) {
    gt_free(edges->items);
    *edges = (GtEdges){0};
}

size_t gt_edges_into(const GtEdges *edges, uint32_t node) {
    size_t low = 0, high = edges->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (edges->items[middle].to < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int compare_edges(const void *left, const void *right) {
    const GtEdge *a = left, *b = right;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    return (a->from > b->from) - (a->from < b->from);
}

/* Visits the edges into one node from the latest predecessor back, so that the ancestors of all later predecessors
 * are known when an edge is judged. */
static void sweep_node(const Reduction *reduction, uint32_t band_start, size_t first_edge, size_t end_edge) {
    const GtEdge *edges = reduction->edges->items;
    Ancestors *own = &reduction->ancestors[edges[first_edge].to];
    for (size_t after = end_edge; after > first_edge && edges[after - 1].from >= band_start; after--) {
        size_t e = after - 1;
        uint32_t bit = edges[e].from - band_start;
        if (bit < BAND) {
            reduction->redundant[e] = own->words[bit / 64] >> bit % 64 & 1;
            own->words[bit / 64] |= UINT64_C(1) << bit % 64;
        }
        for (size_t w = 0; w < BAND_WORDS; w++)
            own->words[w] |= reduction->ancestors[edges[e].from].words[w];
    }
}

static void sweep_band(const Reduction *reduction, uint32_t band_start, uint32_t end_node) {
    const GtEdges *edges = reduction->edges;
    size_t e = gt_edges_into(edges, band_start);
    for (uint32_t node = band_start; node < end_node; node++) {
        size_t first_edge = e;
        while (e < edges->count && edges->items[e].to == node)
            e++;
        reduction->ancestors[node] = (Ancestors){0};
        if (e > first_edge)
            sweep_node(reduction, band_start, first_edge, e);
    }
}

/* The edge from a node's latest predecessor is never redundant, so only the others are in doubt. */
static void find_sweep_ends(const Reduction *reduction) {
    const GtEdge *edges = reduction->edges->items;
    for (size_t e = 0; e + 1 < reduction->edges->count; e++)
        if (edges[e + 1].to == edges[e].to)
            reduction->sweep_end[edges[e].from / BAND] = edges[e].to + 1;
}

static void drop_redundant(GtEdges *edges, const bool *redundant) {
    size_t kept = 0;
    for (size_t e = 0; e < edges->count; e++)
        if (!redundant[e])
            edges->items[kept++] = edges->items[e];
    edges->count = kept;
}

bool gt_edges_reduce(GtEdges *edges, size_t node_count) {
    if (edges->count < 2)
        return true;
    qsort(edges->items, edges->count, sizeof *edges->items, compare_edges);

    size_t band_count = (node_count + BAND - 1) / BAND;
    Reduction reduction = {
        .edges = edges,
        .redundant = gt_alloc_array(edges->count, sizeof(bool)),
        .ancestors = gt_alloc_array(node_count, sizeof(Ancestors)),
        .sweep_end = gt_alloc_array(band_count, sizeof(uint32_t)),
    };
    bool allocated = reduction.redundant && reduction.ancestors && reduction.sweep_end;
    if (allocated) {
        find_sweep_ends(&reduction);
        for (uint32_t band = 0; band < band_count; band++)
            sweep_band(&reduction, band * BAND, reduction.sweep_end[band]);
        drop_redundant(edges, reduction.redundant);
    }
    gt_free(reduction.redundant);
    gt_free(reduction.ancestors);
    gt_free(reduction.sweep_end);
    return allocated;
}
