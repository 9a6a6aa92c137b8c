/* A device that lacks a feature does without it, or refuses with the feature's name. The emulator poses as one. */
#include "fixtures.h"

#include "../emulator/machine/settings.h"

static void pose(int architecture, unsigned missing) {
    test_needs_emulator("only it can pose as another GPU");
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    gt_emu_settings.architecture = architecture;
    gt_emu_settings.missing = missing;
    CHECK(gpu = gantry_device_open(0));
    stream = gantry_stream_new(gpu);
}

TEST_ALONE(without_pools_freed_memory_comes_back_before_it_runs_out) {
    pose(90, EMU_POOLS);
    size_t available;
    CHECK_OK(gantry_device_available_memory(gpu, &available));
    gantry_buffer *kept = new_ramp(4, 7);
    for (int round = 0; round < 3; round++) {
        gantry_buffer *most = gantry_buffer_new(stream, GANTRY_TYPE(char), available / 3 * 2);
        CHECK(most);
        gantry_buffer_free(most);
    }
    CHECK_EQ(int_at(kept, 3), 10);
    CHECK_OK(gantry_device_trim(gpu));
    CHECK_EQ(gantry_device_pool_bytes(gpu), 0);
    CHECK_EQ(gantry_last_status(), GANTRY_OK);
    CHECK_FAILS(gantry_device_enable_peer(gpu, gantry_device_open(1)), GANTRY_ERROR_UNSUPPORTED, "use gantry_copy()");
}

TEST_ALONE(without_the_rest_a_graph_runs_or_says_what_is_missing) {
    pose(90, EMU_CLUSTERS | EMU_CONDITIONALS | EMU_PROGRAMMATIC_EDGES);
    gantry_kernel *add = gantry_kernel_for(gpu, "int a, int *x", "x[i] += a;");
    gantry_buffer *x = new_ramp(1, 0);
    CHECK_STICKS(gantry_for_shaped(stream, add, GANTRY_SHAPE(.cluster = {2}), 1, 1, x), GANTRY_ERROR_UNSUPPORTED,
                 "has no clusters");

    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_for(recorder, add, 1, 1, x);
    gantry_for(recorder, add, 1, 10, x);
    gantry_graph_launch(stream, graph);
    CHECK_EQ(int_at(x, 0), 11);
    CHECK_EQ(gantry_graph_get_info(graph)->programmatic_edges, 0);

    gantry_if(recorder, x);
    gantry_end(recorder);
    CHECK_STICKS(gantry_graph_launch(stream, graph), GANTRY_ERROR_UNSUPPORTED, "gantry_if(): this device (");
}
