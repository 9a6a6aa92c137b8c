/* Algorithms in a graph share scratch memory where they run one after another. */
#include "graphs.h"

#include "graph/graph.h"

enum { COUNT = 6000, SORTS = 20 }; /* two tiles */

static gantry_buffer *falling(void) {
    gantry_buffer *keys = ints(COUNT, 0);
    gantry_iota(stream, keys, COUNT, -1);
    return keys;
}

/* How many different allocations the graph's nodes use. */
static size_t allocations(void) {
    const GtStorage *seen[256];
    size_t count = 0;
    for (size_t n = 0; n < graph->nodes.count; n++) {
        const gantry_node *node = graph->nodes.items[n];
        size_t used = node->capture ? node->capture->storage_count : node->access_count;
        for (size_t i = 0; i < used; i++) {
            const GtStorage *storage = node->capture ? node->capture->storages[i] : node->accesses[i].storage;
            size_t at = 0;
            while (at < count && seen[at] != storage)
                at++;
            CHECK(at < COUNT_OF(seen));
            seen[at] = storage;
            count += at == count;
        }
    }
    return count;
}

static gantry_status sort_often(gantry_stream *target, void *keys) {
    for (int i = 0; i < SORTS; i++)
        gantry_sort(target, keys, GANTRY_SORT_OPTIONS(.descending = i % 2 == 0));
    return gantry_stream_status(target);
}

GRAPH_TEST(twenty_sorts_in_a_row_take_the_scratch_of_one) {
    gantry_buffer *keys = falling();
    gantry_sort(recorder, keys, NULL);
    size_t for_one = allocations();
    CHECK_OK(sort_often(recorder, keys));
    CHECK_EQ(allocations(), for_one);
    launch();
    CHECK_EQ(int_at(keys, 10), 11);

    start_again();
    CHECK_OK(gantry_foreign_call(recorder, sort_often, keys, NULL));
    CHECK_EQ(allocations(), for_one);
}

GRAPH_TEST(sorts_that_other_work_puts_in_order_share_too) {
    gantry_buffer *a = falling(), *b = ints(COUNT, 0), *c = ints(COUNT, 0);
    gantry_sort(recorder, a, NULL);
    size_t for_one = allocations();
    gantry_copy(recorder, b, a);
    gantry_copy(recorder, c, b);
    gantry_sort(recorder, c, GANTRY_SORT_OPTIONS(.descending = true));
    CHECK_EQ(allocations(), for_one + 2);
    launch();
    CHECK_EQ(int_at(a, 0) + int_at(c, 0), 1 + COUNT);
}

static bool halves_are_joined(size_t half) {
    for (size_t n = half; n < info().nodes; n++) {
        gantry_node *earliest;
        size_t count;
        CHECK_OK(gantry_node_dependencies(gantry_graph_node(graph, n), &earliest, 1, &count));
        if (count && gantry_node_get_info(earliest)->index < half)
            return true;
    }
    return false;
}

GRAPH_TEST(sorts_of_different_buffers_still_run_side_by_side) {
    gantry_sort(recorder, falling(), NULL);
    size_t half = info().nodes;
    gantry_sort(recorder, falling(), NULL);
    CHECK(!halves_are_joined(half));
}

GRAPH_TEST(past_its_share_of_memory_a_graph_puts_them_in_order) {
    gantry_buffer *a = falling(), *b = falling();
    gantry_sort(recorder, a, NULL);
    size_t half = info().nodes, for_one = allocations();
    graph->scratch_bytes = gantry_device_get_info(gpu)->memory_bytes;
    gantry_sort(recorder, b, NULL);
    CHECK_EQ(allocations(), for_one + 1);
    for (size_t n = 0; n < info().nodes; n++)
        gantry_node_make_explicit(gantry_graph_node(graph, n));
    CHECK(halves_are_joined(half));
    launch();
    CHECK_EQ(int_at(a, 0) + int_at(b, COUNT - 1), 1 + COUNT);
}

/* A stream's block of zeros is used up several times over. */
TEST(many_calls_on_a_stream_each_start_from_zeros) {
    enum { KEYS = 9000 };
    gantry_buffer *keys = gantry_buffer_new(stream, GANTRY_TYPE(int32_t), KEYS);
    gantry_buffer *first = gantry_buffer_slice(keys, 0, 1);
    for (int call = 0; call < 30; call++) {
        int32_t least = 0;
        CHECK_OK(gantry_iota(stream, keys, KEYS + call, -1));
        CHECK_OK(gantry_sort(stream, keys, NULL));
        CHECK_OK(gantry_download(stream, first, &least, 1));
        CHECK_OK(gantry_stream_sync(stream));
        CHECK(least == call + 1);
    }
    gantry_buffer_free(first);
    gantry_buffer_free(keys);
}
