/* The checker's parts and reports, and freed handles. */
#include "planted.h"

#include <gantry/algorithms.h>

static void check_only(unsigned parts) {
    test_needs_emulator("only the emulator has the checker");
    test_set_checks(parts);
}

/* Two threads make one of four mistakes: a race, the same value twice, a read of unwritten memory, a near miss. */
static gantry_status run_body(unsigned parts, int which) {
    check_only(parts);
    gantry_kernel *kernel = gantry_kernel_for(gpu, "int which, int *x, int *y",
                                              "if (which == 0) x[0] = i; if (which == 1) x[0] = 7;"
                                              "if (which == 2) y[i] = x[i]; if (which == 3) x[i] = 1, y[i] = x[2];");
    gantry_buffer *x = new_unwritten(2), *y = new_unwritten(2);
    gantry_for(stream, kernel, 2, which, x, y);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_kernel_free(kernel);
    return gantry_stream_sync(stream);
}

TEST(each_part_finds_only_its_own_bugs) {
    const unsigned parts[] = {EMU_CHECK_RACES, EMU_CHECK_SAME_VALUE, EMU_CHECK_UNWRITTEN, EMU_CHECK_BOUNDS};
    for (int part = 0; part < 4; part++)
        for (int bug = 0; bug < 4; bug++)
            CHECK_EQ(run_body(parts[part], bug), part == bug ? GANTRY_ERROR_FAULT : GANTRY_OK);
}

TEST(nothing_is_checked_by_default) {
    for (int bug = 0; bug < 4; bug++)
        CHECK_OK(run_body(0, bug));
}

TEST(a_report_names_both_threads_the_element_and_the_cure) {
    CHECK_FAILS(run_body(EMU_CHECK_RACES, 0), GANTRY_ERROR_FAULT, "a data race: x[0], in the buffer \"x\"");
    CHECK_CONTAINS(gantry_last_error(), "thread (0, 0, 0) of block (0, 0, 0) wrote it");
    CHECK_CONTAINS(gantry_last_error(), "thread (1, 0, 0) of block (0, 0, 0) wrote it");
    CHECK_CONTAINS(gantry_last_error(), "__syncwarp()");
}

TEST(a_race_is_found_though_only_one_stream_is_synced) {
    check_only(EMU_CHECK_RACES);
    gantry_buffer *x = new_ramp(4, 0);
    gantry_stream *side = gantry_stream_new(gpu);
    CHECK_OK(gantry_stream_sync(stream));
    gantry_fill(side, x, 1);
    gantry_fill(stream, x, 2);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, RACE);
    CHECK_OK(gantry_stream_sync(side));
    gantry_fill(stream, x, 3);
    gantry_stream_free(side);
    gantry_buffer_free(x);
}

TEST(kernels_on_two_streams_may_share_a_lock) {
    check_only(EMU_CHECK_MEMORY);
    gantry_kernel *add = gantry_kernel_for(gpu, "int *x",
                                           "while (atomicCAS(x, 0, 1)) {} __threadfence(); x[1]++;"
                                           "__threadfence(); atomicExch(x, 0);");
    gantry_buffer *x = new_ramp(2, 0);
    gantry_stream *side = gantry_stream_new(gpu);
    CHECK_OK(gantry_stream_sync(stream));
    gantry_for(stream, add, 5000, x);
    gantry_for(side, add, 5000, x);
    CHECK_OK(gantry_stream_sync(side));
    CHECK_EQ(int_at(x, 1), 10001);
    gantry_stream_free(side);
    gantry_buffer_free(x);
    gantry_kernel_free(add);
}

#define CHECK_MISUSE(what) (CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_STATE, what), gantry_clear_error())

TEST(a_freed_buffer_is_refused) {
    check_only(EMU_CHECK_HANDLES);
    gantry_kernel *saxpy = new_saxpy();
    gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(float), 4);
    float values[4];
    gantry_buffer_free(x);
    gantry_for(stream, saxpy, 4, 2, x, x);
    CHECK_MISUSE("a buffer was used after it was freed");
    gantry_download(stream, x, values, 4);
    CHECK_MISUSE("was used after it was freed");
    gantry_scan(stream, x, x, GANTRY_SUM, NULL);
    CHECK_MISUSE("was used after it was freed");
    CHECK(!gantry_buffer_slice(x, 0, 1) && gantry_buffer_count(x) == 0);
    CHECK_MISUSE("the buffer was used after it was freed");
    gantry_buffer_free(x);
    CHECK_MISUSE("a buffer was freed twice");
    gantry_kernel_free(saxpy);
}

TEST(a_freed_kernel_or_module_is_refused_though_the_device_keeps_it) {
    check_only(EMU_CHECK_HANDLES);
    gantry_kernel *saxpy = new_saxpy();
    gantry_kernel_free(saxpy);
    gantry_for(stream, saxpy, 0, 2, GANTRY_NULL, GANTRY_NULL);
    CHECK_MISUSE("the kernel was used after it was freed");
    gantry_kernel_free(saxpy);
    CHECK_MISUSE("a kernel was freed twice");
    CHECK_OK(gantry_for(stream, saxpy = new_saxpy(), 0, 2, GANTRY_NULL, GANTRY_NULL));
    gantry_kernel_free(saxpy);

    gantry_module *module = gantry_module_compile(gpu, "__global__ void k() {}", NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, "k");
    gantry_module_free(module);
    CHECK(!gantry_module_kernel(module, "k"));
    CHECK_MISUSE("the module was used after it was freed");
    gantry_module_free(module);
    CHECK_MISUSE("a module was freed twice");
    CHECK_OK(gantry_launch(stream, kernel, GANTRY_SHAPE(.grid = {1}, .block = {1})));
    gantry_kernel_free(kernel);
}

TEST(a_freed_stream_event_or_device_is_refused) {
    check_only(EMU_CHECK_HANDLES);
    gantry_buffer *x = new_unwritten(1);
    gantry_stream *side = gantry_stream_new(gpu);
    gantry_stream_free(side);
    CHECK_FAILS(gantry_fill(side, x, 0), GANTRY_ERROR_STATE, "the stream was used after it was freed");
    CHECK_FAILS(gantry_stream_sync(side), GANTRY_ERROR_STATE, "the stream was used after it was freed");
    CHECK_MISUSE("the stream was used after it was freed");
    gantry_stream_free(side);
    CHECK_MISUSE("a stream was freed twice");

    gantry_event *event = gantry_event_new(gpu);
    gantry_event_free(event);
    gantry_event_record(stream, event);
    CHECK_MISUSE("the event was used after it was freed");
    gantry_event_free(event);
    CHECK_MISUSE("an event was freed twice");

    gantry_device *other = gantry_device_open(1);
    gantry_device_close(other);
    CHECK(!gantry_stream_new(other));
    CHECK_MISUSE("the device was used after it was freed");
    gantry_device_close(other);
    CHECK_MISUSE("a device was freed twice");
    gantry_buffer_free(x);
}

TEST(a_freed_graph_and_its_parts_are_refused) {
    check_only(EMU_CHECK_HANDLES);
    gantry_buffer *x = new_unwritten(1);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_var *value = gantry_var_new(graph, 1);
    gantry_fill(recorder, x, value);
    gantry_graph_free(graph);
    gantry_graph_launch(stream, graph);
    CHECK_MISUSE("the graph was used after it was freed");
    gantry_var_set(value, 2);
    CHECK_MISUSE("the variable was used after it was freed");
    gantry_fill(recorder, x, 0);
    CHECK_MISUSE("the stream was used after it was freed");
    gantry_graph_free(graph);
    CHECK_MISUSE("a graph was freed twice");
    gantry_buffer_free(x);
}
