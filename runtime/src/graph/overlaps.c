/* Records and compares the pattern in which moving nodes' memory overlaps. */
#include "overlaps.h"

#include "base/alloc.h"
#include "graph.h"

#include <stdlib.h>
#include <string.h>

static size_t count_accesses(const GtNodes *nodes) {
    size_t count = 0;
    for (size_t i = 0; i < nodes->count; i++)
        count += nodes->items[i]->access_count;
    return count;
}

static int compare_starts(const void *left, const void *right) {
    const GtInterval *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static int compare_overlapping(const void *left, const void *right) {
    const GtInterval *a = left, *b = right;
    return (a->start >= b->end) - (a->end <= b->start);
}

/* The span of the cluster that starts at spans[*next], which is moved past it. The spans are in order. */
static GtInterval take_cluster(const GtInterval *spans, size_t count, size_t *next) {
    GtInterval cluster = spans[*next];
    for (++*next; *next < count && spans[*next].start < cluster.end; ++*next) {
        const GtInterval *span = &spans[*next];
        cluster.end = span->end > cluster.end ? span->end : cluster.end;
        cluster.place = span->place < cluster.place ? span->place : cluster.place;
    }
    return cluster;
}

static void find_fixed(const GtNodes *nodes, GtOverlaps *overlaps) {
    size_t count = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        const gantry_node *node = nodes->items[i];
        for (size_t k = 0; !node->moving && k < node->access_count; k++)
            if (node->accesses[k].start != node->accesses[k].end)
                overlaps->fixed[count++] = (GtInterval){node->accesses[k].start, node->accesses[k].end, 0};
    }
    qsort(overlaps->fixed, count, sizeof *overlaps->fixed, compare_starts);
    for (size_t next = 0; next < count;) {
        GtInterval cluster = take_cluster(overlaps->fixed, count, &next);
        overlaps->fixed[overlaps->fixed_count++] = cluster;
    }
}

static void list_moving(const GtNodes *moving, GtInterval *spans, GtPlace *places) {
    size_t count = 0;
    for (size_t i = 0; i < moving->count; i++) {
        const gantry_node *node = moving->items[i];
        for (const GtAccess *access = node->accesses; access < node->accesses + node->access_count; access++) {
            spans[count] = (GtInterval){access->start, access->end, count};
            places[count++] =
                (GtPlace){.node = node->index, .writes = access->write, .exposed = access->storage->exposed};
        }
    }
}

static void find_places(const gantry_graph *graph, GtPlace *places) {
    const GtOverlaps *overlaps = &graph->overlaps;
    GtInterval *spans = overlaps->scratch_spans;
    list_moving(&graph->moving, spans, places);
    qsort(spans, overlaps->place_count, sizeof *spans, compare_starts);
    for (size_t first = 0, next = 0; first < overlaps->place_count;) {
        GtInterval cluster = take_cluster(spans, overlaps->place_count, &next);
        bool meets_fixed =
            bsearch(&cluster, overlaps->fixed, overlaps->fixed_count, sizeof cluster, compare_overlapping);
        uint64_t origin = meets_fixed ? 0 : cluster.start;
        for (; first < next; first++) {
            GtPlace *place = &places[spans[first].place];
            place->cluster = meets_fixed ? UINT64_MAX : cluster.place;
            place->start = spans[first].start - origin;
            place->end = spans[first].end - origin;
        }
    }
}

bool gt_overlaps_record(gantry_graph *graph) {
    GtOverlaps *overlaps = &graph->overlaps;
    gt_overlaps_clear(overlaps);
    overlaps->node_count = graph->nodes.count;
    if (!graph->moving.count)
        return true;
    overlaps->place_count = count_accesses(&graph->moving);
    overlaps->fixed = gt_alloc_array(count_accesses(&graph->nodes), sizeof(GtInterval));
    overlaps->places = gt_alloc_array(overlaps->place_count, sizeof(GtPlace));
    overlaps->scratch_places = gt_alloc_array(overlaps->place_count, sizeof(GtPlace));
    overlaps->scratch_spans = gt_alloc_array(overlaps->place_count, sizeof(GtInterval));
    if (!overlaps->fixed || !overlaps->places || !overlaps->scratch_places || !overlaps->scratch_spans)
        return false;
    find_fixed(&graph->nodes, overlaps);
    find_places(graph, overlaps->places);
    return true;
}

bool gt_overlaps_are_unchanged(const gantry_graph *graph) {
    const GtOverlaps *overlaps = &graph->overlaps;
    if (count_accesses(&graph->moving) != overlaps->place_count)
        return false;
    find_places(graph, overlaps->scratch_places);
    return memcmp(overlaps->places, overlaps->scratch_places, overlaps->place_count * sizeof(GtPlace)) == 0;
}

void gt_overlaps_clear(GtOverlaps *overlaps) {
    gt_free(overlaps->fixed);
    gt_free(overlaps->places);
    gt_free(overlaps->scratch_places);
    gt_free(overlaps->scratch_spans);
    *overlaps = (GtOverlaps){0};
}
