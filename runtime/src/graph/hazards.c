/* Replays a recording's reads and writes over a map of memory, and notes whom each one meets.
 *
 * The ends of all the ranges cut the address space into cells. Neighbouring cells with the same history form a run,
 * which remembers its last writer and the readers since. A write merges the runs that it covers, so writes cost the
 * same however they are sliced. A read visits every run that it covers. */
#include "hazards.h"

#include "base/alloc.h"

#include <gantry/error.h>
#include <stdlib.h>

/* Zeroed memory means "none": the writer is stored plus one, and the first reader is never used. */
typedef struct Run {
    uint32_t end; /* the first cell of the next run */
    uint32_t writer;
    uint32_t readers;
} Run;

/* Lists grow at the head, so the two halves of a split run share theirs. */
typedef struct Reader {
    uint32_t node;
    uint32_t next;
} Reader;

typedef struct Map {
    uint64_t *bounds; /* cell i runs from bounds[i] to bounds[i + 1] */
    size_t bound_count;
    Run *runs;        /* by first cell */
    uint64_t *starts; /* one bit for each cell: whether a run starts there */
    Reader *readers;
    size_t reader_count, reader_capacity;
    uint32_t first_node;
    uint32_t *follower; /* by node, from the first: the latest node that was given an edge from it */
    size_t meetings;
    GtEdges *edges;
} Map;

bool gt_uses_add(GtUses *uses, GtUse use) {
    if (use.begin == use.end)
        return true;
    if (!gt_reserve(&uses->items, &uses->capacity, uses->count + 1, sizeof use))
        return false;
    uses->items[uses->count++] = use;
    return true;
}

void gt_uses_clear(GtUses *uses) {
    gt_free(uses->items);
    *uses = (GtUses){0};
}

static int compare_bounds(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void cut_cells(Map *map, const GtUses *uses) {
    for (size_t i = 0; i < uses->count; i++) {
        map->bounds[2 * i] = uses->items[i].begin;
        map->bounds[2 * i + 1] = uses->items[i].end;
    }
    qsort(map->bounds, 2 * uses->count, sizeof *map->bounds, compare_bounds);
    map->bound_count = 1;
    for (size_t i = 1; i < 2 * uses->count; i++)
        if (map->bounds[i] != map->bounds[map->bound_count - 1])
            map->bounds[map->bound_count++] = map->bounds[i];
    map->runs[0].end = (uint32_t)map->bound_count;
    map->starts[0] = 1;
}

static uint32_t run_holding(const Map *map, uint32_t cell) {
    uint32_t word = cell / 64;
    uint64_t bits = map->starts[word] & UINT64_MAX >> (63 - cell % 64);
    while (!bits)
        bits = map->starts[--word];
    return word * 64 + 63 - (uint32_t)__builtin_clzll(bits);
}

/* Makes a run start at an address, and returns its cell. */
static uint32_t split_at(Map *map, uint64_t address) {
    const uint64_t *bound = bsearch(&address, map->bounds, map->bound_count, sizeof address, compare_bounds);
    uint32_t cell = (uint32_t)(bound - map->bounds), run = run_holding(map, cell);
    if (run != cell) {
        map->runs[cell] = map->runs[run];
        map->runs[run].end = cell;
        map->starts[cell / 64] |= UINT64_C(1) << cell % 64;
    }
    return cell;
}

/* Many nodes that each use a buffer in many pieces take time, and perhaps edges, that grow with the product. */
static bool meet(Map *map) {
    if (++map->meetings <= GT_MAX_OVERLAPS)
        return true;
    gantry_fail(GANTRY_ERROR_LIMIT,
                "the graph's nodes meet at more than %d pieces of memory: where many nodes read a "
                "buffer that many others wrote in slices, split the graph between them",
                GT_MAX_OVERLAPS);
    return false;
}

static bool already_follows(const Map *map, uint32_t node, uint32_t earlier) {
    return earlier == node || map->follower[earlier - map->first_node] == node + 1;
}

static bool follow(Map *map, uint32_t node, uint32_t earlier) {
    if (already_follows(map, node, earlier))
        return true;
    map->follower[earlier - map->first_node] = node + 1;
    return gt_edges_add(map->edges, earlier, node);
}

/* Readers already wait for the writer, so it needs an edge only where there are none. */
static bool follow_history(Map *map, uint32_t node, const Run *run) {
    if (!run->readers)
        return !run->writer || follow(map, node, run->writer - 1);
    for (uint32_t reader = run->readers; reader; reader = map->readers[reader].next)
        if (!meet(map) || !follow(map, node, map->readers[reader].node))
            return false;
    return true;
}

static bool note_write(Map *map, uint32_t node, uint32_t first, uint32_t end) {
    for (uint32_t cell = first; cell < end; cell = map->runs[cell].end) {
        if (!follow_history(map, node, &map->runs[cell]))
            return false;
        if (cell != first)
            map->starts[cell / 64] &= ~(UINT64_C(1) << cell % 64);
    }
    map->runs[first] = (Run){.end = end, .writer = node + 1};
    return true;
}

/* The list of `node` followed by `rest`. Runs that shared a list before a read share one after it. */
static uint32_t prepend_reader(Map *map, uint32_t node, uint32_t rest) {
    uint32_t latest = (uint32_t)map->reader_count - 1;
    if (latest && map->readers[latest].node == node && map->readers[latest].next == rest)
        return latest;
    if (!gt_reserve(&map->readers, &map->reader_capacity, map->reader_count + 1, sizeof *map->readers))
        return 0;
    map->readers[map->reader_count++] = (Reader){node, rest};
    return latest + 1;
}

/* A node that follows the latest reader stands in for it: it is behind the writer too, and a later write that waits
 * for it has waited for both. */
static bool note_read(Map *map, uint32_t node, uint32_t first, uint32_t end) {
    for (uint32_t cell = first; cell < end; cell = map->runs[cell].end) {
        Run *run = &map->runs[cell];
        uint32_t rest = run->readers;
        if (rest && already_follows(map, node, map->readers[rest].node))
            rest = map->readers[rest].next;
        else if (run->writer && !follow(map, node, run->writer - 1))
            return false;
        if (!meet(map) || !(run->readers = prepend_reader(map, node, rest)))
            return false;
    }
    return true;
}

static bool note_uses(Map *map, const GtUse *uses, size_t count, bool writes) {
    for (const GtUse *use = uses; use < uses + count; use++) {
        if (use->writes != writes)
            continue;
        uint32_t first = split_at(map, use->begin), end = split_at(map, use->end);
        if (!(writes ? note_write : note_read)(map, use->node, first, end))
            return false;
    }
    return true;
}

/* A node's writes go first, since the edges that they bring make many of its reads' needless. */
static bool replay(Map *map, const GtUses *uses) {
    cut_cells(map, uses);
    for (size_t first = 0, end = 0; first < uses->count; first = end) {
        while (end < uses->count && uses->items[end].node == uses->items[first].node)
            end++;
        if (!note_uses(map, &uses->items[first], end - first, true) ||
            !note_uses(map, &uses->items[first], end - first, false))
            return false;
    }
    return true;
}

bool gt_hazards_find(const GtUses *uses, GtEdges *edges) {
    if (!uses->count)
        return true;
    size_t cells = 2 * uses->count;
    uint32_t first_node = uses->items[0].node, last_node = uses->items[uses->count - 1].node;
    Map map = {
        .bounds = gt_alloc_array(cells, sizeof *map.bounds),
        .runs = gt_alloc_array(cells, sizeof *map.runs),
        .starts = gt_alloc_array(cells / 64 + 1, sizeof *map.starts),
        .readers = gt_alloc_array(uses->count, sizeof *map.readers),
        .reader_count = 1,
        .reader_capacity = uses->count,
        .first_node = first_node,
        .follower = gt_alloc_array(last_node - first_node + 1, sizeof *map.follower),
        .edges = edges,
    };
    bool found = map.bounds && map.runs && map.starts && map.readers && map.follower && replay(&map, uses);
    gt_free(map.bounds);
    gt_free(map.runs);
    gt_free(map.starts);
    gt_free(map.readers);
    gt_free(map.follower);
    return found;
}
