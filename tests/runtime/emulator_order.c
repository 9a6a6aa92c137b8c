/* The emulator takes every freedom that a program leaves it, so that a missing wait or edge gives wrong values. */
#include "harness.h"

#include "../emulator/emulator.h"
#include "base/backend.h"

#include <math.h>

static const char why[] = "a GPU may give the right values by luck";

TEST(a_download_is_wrong_until_the_sync) {
    test_needs_emulator(why);
    int value = 7, result = 0;
    gantry_buffer *buffer = gantry_buffer_from(stream, &value, 1);
    gantry_download(stream, buffer, &result, 1);
    int early = result;
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(early, 0);
    CHECK_EQ(result, 7);
    gantry_buffer_free(buffer);
}

TEST(new_memory_is_poisoned) {
    test_needs_emulator(why);
    test_without_checks();
    float narrow[3];
    double wide[3];
    gantry_buffer *floats = gantry_buffer_new(stream, GANTRY_TYPE(float), 3);
    gantry_buffer *doubles = gantry_buffer_new(stream, GANTRY_TYPE(double), 3);
    gantry_download(stream, floats, narrow, 3);
    gantry_download(stream, doubles, wide, 3);
    CHECK_OK(gantry_stream_sync(stream));
    for (size_t i = 0; i < 3; i++)
        CHECK(isnan(narrow[i]) && isnan(wide[i]));
    gantry_buffer_free(floats);
    gantry_buffer_free(doubles);
}

TEST(poison_and_the_bytes_beside_a_buffer_are_nan_in_every_type) {
    test_needs_emulator(why);
    test_without_checks();
    gantry_device_include(gpu, "#include <cuda_fp8.h>");
    gantry_kernel *count_nans = gantry_kernel_for(
        gpu, "const float *x, const double *wide, int *nans",
        "*nans = __hisnan(((half *)x)[0]) + __hisnan(((nv_bfloat16 *)x)[0]) + __hisnan(((nv_bfloat16 *)x)[1]) +"
        "isnan((float)((__nv_fp8_e4m3 *)x)[0]) + isnan(x[-1]) + isnan(x[3]) + isnan(wide[-1]) + isnan(wide[3]);");
    gantry_buffer *floats = gantry_buffer_new(stream, GANTRY_TYPE(float), 3);
    gantry_buffer *doubles = gantry_buffer_new(stream, GANTRY_TYPE(double), 3);
    gantry_buffer *nans = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    int count = 0;
    gantry_for(stream, count_nans, 1, floats, doubles, nans);
    gantry_download(stream, nans, &count, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(count, 8);
    gantry_buffer_free(nans);
    gantry_buffer_free(doubles);
    gantry_buffer_free(floats);
    gantry_kernel_free(count_nans);
}

static int read_from_another_stream(bool waits) {
    int value = 1;
    gantry_buffer *buffer = gantry_buffer_from(stream, &value, 1);
    gantry_stream *reader = gantry_stream_new(gpu);
    gantry_event *filled = gantry_event_new(gpu);
    gantry_stream_sync(stream);
    gantry_fill(stream, buffer, 2);
    gantry_event_record(stream, filled);
    if (waits)
        gantry_stream_wait(reader, filled);
    gantry_download(reader, buffer, &value, 1);
    CHECK_OK(gantry_stream_sync(reader));
    gantry_event_free(filled);
    gantry_stream_free(reader);
    gantry_buffer_free(buffer);
    return value;
}

TEST(a_stream_that_skips_a_wait_reads_old_values) {
    test_needs_emulator(why);
    test_without_checks();
    CHECK_EQ(read_from_another_stream(true), 2);
    CHECK_EQ(read_from_another_stream(false), 1);
}

TEST(polling_a_stream_gets_its_work_done) {
    int value = 0;
    gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    gantry_fill(stream, buffer, 3);
    gantry_download(stream, buffer, &value, 1);
    CHECK(!test_on_emulator() || !gantry_stream_is_done(stream));
    while (!gantry_stream_is_done(stream)) {
    }
    CHECK_EQ(value, 3);
    gantry_buffer_free(buffer);
}

/* Records a fill and a copy of what it filled. Bit n of the result says whether the copy was wrong with seed n. */
static unsigned wrong_seeds(void) {
    gantry_buffer *source = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    gantry_buffer *target = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_fill(gantry_graph_recorder(graph), source, 5);
    gantry_copy(gantry_graph_recorder(graph), target, source);
    unsigned wrong = 0;
    for (unsigned seed = 0; seed < 16; seed++) {
        int value;
        gt_emulator_seed(seed);
        gantry_fill(stream, source, 0);
        gantry_graph_launch(stream, graph);
        gantry_download(stream, target, &value, 1);
        CHECK_OK(gantry_stream_sync(stream));
        wrong |= (unsigned)(value != 5) << seed;
    }
    gantry_graph_free(graph);
    gantry_buffer_free(source);
    gantry_buffer_free(target);
    return wrong;
}

static GtBackend faithful;

static CUresult add_node_without_edges(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                       const CUgraphEdgeData *edges, size_t count, CUgraphNodeParams *parameters) {
    (void)dependencies, (void)edges, (void)count;
    return faithful.GraphAddNode(node, graph, NULL, NULL, 0, parameters);
}

TEST_ALONE(a_graph_that_lost_an_edge_is_wrong_for_the_same_seeds_each_time) {
    test_needs_emulator(why);
    test_without_checks();
    CHECK_EQ(wrong_seeds(), 0);
    static GtBackend lossy;
    lossy = faithful = *gt_backend_select();
    lossy.GraphAddNode = add_node_without_edges;
    gt_backend_replace(&lossy);
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    stream = gantry_stream_new(gpu = gantry_device_open(0));
    unsigned wrong = wrong_seeds();
    CHECK(wrong != 0 && wrong != 0xffff);
    CHECK_EQ(wrong_seeds(), wrong);
}
