/* Launches that are sized by a count of items or of blocks, in which 0 runs nothing. */
#include "graphs.h"

/* Counts its blocks. */
static gantry_kernel *tally(void) {
    gantry_module *module = gantry_module_compile(
        gpu, "__global__ void tally(int *n) { if (threadIdx.x + threadIdx.y == 0) atomicAdd(n, 1); }", NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, "tally");
    gantry_module_free(module);
    return keep_kernel(kernel);
}

static int take(gantry_buffer *blocks) {
    int count = int_at(blocks, 0);
    gantry_fill(stream, blocks, 0);
    return count;
}

GRAPH_TEST(items_are_rounded_up_to_whole_blocks) {
    gantry_kernel *kernel = tally();
    gantry_buffer *blocks = ints(1, 0);
    const int counts[][2] = {{0, 0}, {1, 1}, {256, 1}, {257, 2}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        CHECK_OK(gantry_launch_items(stream, kernel, NULL, counts[i][0], blocks));
        CHECK_EQ(take(blocks), counts[i][1]);
    }
    gantry_launch_items(stream, kernel, GANTRY_SHAPE(.block = {8, 4}), GANTRY_RANGE(17, 5), blocks);
    CHECK_EQ(take(blocks), 3 * 2);
    if (gantry_device_get_info(gpu)->cluster_launch) {
        gantry_launch_items(stream, kernel, GANTRY_SHAPE(.block = {32}, .cluster = {2}), 65, blocks);
        CHECK_EQ(take(blocks), 4);
    }
}

GRAPH_TEST(no_blocks_run_nothing) {
    gantry_kernel *kernel = tally();
    gantry_buffer *blocks = ints(1, 0);
    CHECK_OK(gantry_launch_blocks(stream, kernel, NULL, 0, blocks));
    CHECK_OK(gantry_launch_blocks(stream, kernel, NULL, GANTRY_RANGE(5, 0), blocks));
    CHECK_OK(gantry_launch_blocks(stream, kernel, GANTRY_SHAPE(.block = {1}), GANTRY_RANGE(3, 2), blocks));
    CHECK_EQ(take(blocks), 6);
}

GRAPH_TEST(a_graphs_count_may_come_to_zero_and_back) {
    gantry_buffer *blocks = ints(1, 0);
    gantry_var *count = gantry_var_new(graph, 0);
    gantry_launch_blocks(recorder, tally(), GANTRY_SHAPE(.block = {1}), count, blocks);
    const int counts[] = {0, 3, 0, 0, 5};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        gantry_var_set(count, counts[i]);
        launch();
        CHECK_EQ(take(blocks), counts[i]);
    }
    CHECK_EQ(info().instantiations, 2);
    CHECK_OK(gantry_node_set_range(gantry_graph_last_node(graph), GANTRY_RANGE(2)));
    launch();
    CHECK_EQ(take(blocks), 2);
}

GRAPH_TEST(a_count_that_cannot_size_a_grid_is_refused) {
    gantry_kernel *kernel = tally();
    gantry_buffer *blocks = ints(1, 0);
    CHECK_SPOILS(gantry_launch_items(recorder, kernel, NULL, -1, blocks), GANTRY_ERROR_ARGUMENT, "the count is -1");
    CHECK_SPOILS(gantry_launch_items(recorder, kernel, NULL, blocks, blocks), GANTRY_ERROR_TYPE,
                 "the host must know the grid");
    CHECK_SPOILS(gantry_launch_items(recorder, kernel, GANTRY_SHAPE(.grid = {1}), 1, blocks), GANTRY_ERROR_ARGUMENT,
                 "the shape can't have one too");
    CHECK_SPOILS(gantry_launch_blocks(recorder, kernel, NULL, 1ULL << 32, blocks), GANTRY_ERROR_LIMIT,
                 "a grid of 4294967296");
    CHECK_SPOILS(gantry_launch_blocks(recorder, kernel, NULL, 0, 1.5), GANTRY_ERROR_TYPE, "argument 1");
    CHECK_SPOILS(gantry_launch_blocks_args(recorder, kernel, NULL, NULL, (gantry_arg[]){GANTRY_ARG(blocks)}, 1, NULL),
                 GANTRY_ERROR_ARGUMENT, "the count of its blocks is missing");
    CHECK_SPOILS(gantry_launch_items(recorder, add_kernel(), NULL, 1, 1, blocks), GANTRY_ERROR_ARGUMENT,
                 "use gantry_for()");
}
