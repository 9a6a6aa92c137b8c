/* Chooses scratch memory for a call to share with an earlier one in the same graph.
 *
 * Sharing is always safe, since the edges follow the memory. But it puts the two calls in order, so it is chosen only
 * where they are in order already, or where the graph has taken much memory as it is.
 *
 *   sort(a), sort(a)   share        sort(a), copy(b, a), sort(b)   share        sort(a), sort(b)   run side by side
 */
#include "graph.h"
#include "inference.h"
#include "memory/scratch.h"

/* These bound the time of a search. Past them, it only misses a chance to share. */
enum { MOST_NODES_SEARCHED = 256, MOST_RANGES = 128 };

/* A graph's calls may have this part of the device's memory for running side by side. */
enum { SHARE_OF_MEMORY = 64 };

/* The memory that the call uses, and the nodes that it is known to wait for. */
typedef struct Ranges {
    GtAccess items[MOST_RANGES];
    size_t count;
} Ranges;

static void add_range(Ranges *ranges, GtAccess access) {
    for (GtAccess *known = ranges->items; known < ranges->items + ranges->count; known++) {
        if (known->start == access.start && known->end == access.end) {
            known->write |= access.write;
            return;
        }
    }
    if (ranges->count < MOST_RANGES)
        ranges->items[ranges->count++] = access;
}

static bool conflicts(const Ranges *ranges, const gantry_node *node) {
    for (size_t i = 0; i < node->access_count; i++)
        for (size_t k = 0; k < ranges->count; k++)
            if (gt_accesses_conflict(&node->accesses[i], &ranges->items[k]))
                return true;
    return false;
}

/* Counting them all as read is enough: a call that writes what an earlier one wrote is found to wait for it. */
static void add_operands(Ranges *ranges, const GtScratchRequest *request) {
    for (size_t i = 0; i < request->operand_count; i++) {
        gantry_buffer scratch;
        const gantry_buffer *buffer = gt_buffer_resolve(request->operands[i], &scratch);
        if (buffer) {
            CUdeviceptr start = gt_buffer_start(buffer);
            add_range(ranges, (GtAccess){.start = start, .end = start + gt_buffer_span(buffer)});
        }
    }
}

GtStorage *gt_graph_find_scratch(void *data, const GtScratchRequest *request) {
    gantry_graph *graph = data;
    Ranges ranges = {.count = 0};
    add_operands(&ranges, request);
    bool takes_any = graph->scratch_bytes + request->bytes > graph->device->info.memory_bytes / SHARE_OF_MEMORY;
    GtStorage *best = NULL;
    for (size_t back = 1; back <= graph->nodes.count && back <= MOST_NODES_SEARCHED; back++) {
        const gantry_node *node = graph->nodes.items[graph->nodes.count - back];
        takes_any |= gt_node_is_barrier(node);
        if (!takes_any && !conflicts(&ranges, node))
            continue;
        for (size_t i = 0; i < node->access_count; i++) {
            add_range(&ranges, node->accesses[i]);
            best = gt_scratch_better(best, node->accesses[i].storage, request);
        }
    }
    if (!best)
        graph->scratch_bytes += request->bytes;
    return best;
}
