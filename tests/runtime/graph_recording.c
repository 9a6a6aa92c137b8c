/* What a recording keeps alive, what it refuses, and child graphs. */
#include "graphs.h"

#include <pthread.h>

GRAPH_TEST(an_empty_graph_launches_and_can_grow) {
    gantry_buffer *x = ints(1, 0);
    gantry_kernel *add = add_kernel();
    launch();
    gantry_for(recorder, add, 1, 1, x);
    launch();
    gantry_for(recorder, add, 1, 10, x);
    launch();
    CHECK_EQ(int_at(x, 0), 12);
}

GRAPH_TEST(a_graph_keeps_its_buffers_kernels_and_modules) {
    gantry_module *module =
        gantry_module_compile(gpu, "__global__ void twice(const int *x, int *y) { *y = 2 * *x; }", NULL);
    gantry_kernel *twice = gantry_module_kernel(module, "twice");
    gantry_buffer *x = gantry_buffer_from(stream, ((int[]){21}), 1), *y = ints(1, 0);
    gantry_launch(recorder, twice, GANTRY_SHAPE(.grid = {1}, .block = {1}), x, y);
    gantry_buffer_free(x);
    gantry_kernel_free(twice);
    gantry_module_free(module);
    CHECK_OK(gantry_stream_sync(stream));
    ints(1, -1); /* would take the place of x */
    launch();
    start_again();
    ints(1, -1);
    CHECK_EQ(int_at(y, 0), 42);
}

GRAPH_TEST(a_launch_in_flight_keeps_the_buffer_that_a_variable_held) {
    gantry_stream *other = gantry_stream_new(gpu);
    gantry_buffer *sum = ints(1, 0);
    gantry_var *input = gantry_var_new(graph, sum);
    gantry_for(recorder, accumulate_kernel(), 1, input, sum);
    CHECK_OK(gantry_stream_sync(stream));
    for (int value = 1; value <= 20; value++) {
        gantry_buffer *fresh = gantry_buffer_from(stream, &value, 1);
        CHECK_OK(gantry_stream_sync(stream));
        gantry_var_set(input, fresh);
        gantry_buffer_free(fresh);
        CHECK_OK(gantry_graph_launch(other, graph));
    }
    CHECK_OK(gantry_stream_sync(other));
    gantry_stream_free(other);
    CHECK_EQ(int_at(sum, 0), 210);
}

GRAPH_TEST(an_upload_records_the_values_that_it_was_given) {
    gantry_buffer *x = ints(2, 0);
    int *values = malloc(2 * sizeof *values);
    values[0] = 1, values[1] = 2;
    gantry_upload(recorder, x, values, 2);
    values[1] = -1;
    free(values);
    gantry_for(recorder, add_kernel(), 2, 10, x);
    launch();
    launch();
    CHECK_EQ(int_at(x, 1), 12);
}

typedef struct Note {
    int calls, destructions;
} Note;

static gantry_status count_call(void *data) {
    Note *note = data;
    note->calls += note->destructions ? 1000 : 1;
    return GANTRY_OK;
}

static void count_destruction(void *data) {
    ((Note *)data)->destructions++;
}

GRAPH_TEST(each_launch_sees_its_own_host_data_which_is_destroyed_once) {
    Note notes[5] = {{0}};
    gantry_stream_call(recorder, count_call, &notes[0], count_destruction);
    for (int i = 1; i < 4; i++) {
        launch();
        launch();
        CHECK_OK(gantry_node_set_call(gantry_graph_last_node(graph), count_call, &notes[i], count_destruction));
    }
    launch();
    launch();
    CHECK_EQ(info().instantiations, 1);
    CHECK(gantry_node_set_call(NULL, count_call, &notes[4], count_destruction));
    start_again();
    CHECK_OK(gantry_stream_sync(stream));
    for (int i = 0; i < 5; i++) {
        CHECK_EQ(notes[i].calls, i < 4 ? 2 : 0);
        CHECK_EQ(notes[i].destructions, 1);
    }
}

static gantry_status refuse(void *data) {
    return gantry_fail(GANTRY_ERROR_USER, "%s", (const char *)data);
}

GRAPH_TEST(a_failed_host_call_is_reported_at_the_sync_through_a_parent_too) {
    gantry_graph *child = gantry_graph_new(gpu);
    gantry_stream_call(gantry_graph_recorder(child), refuse, "the disk is full", NULL);
    gantry_graph_launch(recorder, child);
    gantry_graph_free(child);
    for (int round = 0; round < 2; round++) {
        launch();
        CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_USER, "the disk is full");
    }
}

enum { SCRATCH = 1 << 16 };

/* Adds `value` to each of `total` by way of scratch. */
static void record_through_scratch(gantry_graph *owner, gantry_arg value, gantry_buffer *total) {
    gantry_stream *into = gantry_graph_recorder(owner);
    gantry_buffer *scratch = gantry_buffer_new(into, GANTRY_TYPE(int), SCRATCH);
    gantry_fill(into, scratch, value);
    gantry_for(into, accumulate_kernel(), SCRATCH, scratch, total);
    gantry_buffer_free(scratch);
}

GRAPH_TEST(two_graphs_with_scratch_run_at_once) {
    gantry_graph *second = gantry_graph_new(gpu);
    gantry_stream *other = gantry_stream_new(gpu);
    gantry_buffer *a = ints(SCRATCH, 0), *b = ints(SCRATCH, 0);
    record_through_scratch(graph, GANTRY_ARG(1), a);
    record_through_scratch(second, GANTRY_ARG(100), b);
    CHECK_OK(gantry_stream_sync(stream));
    for (int round = 0; round < 10; round++) {
        launch();
        gantry_graph_launch(other, second);
    }
    CHECK_OK(gantry_stream_sync(other));
    CHECK_EQ(int_at(a, SCRATCH - 1), 10);
    CHECK_EQ(int_at(b, SCRATCH - 1), 1000);
    gantry_stream_free(other);
    gantry_graph_free(second);
}

GRAPH_TEST(a_parent_and_its_child_take_turns_with_their_scratch) {
    gantry_graph *child = gantry_graph_new(gpu);
    gantry_buffer *total = ints(SCRATCH, 0);
    gantry_var *value = gantry_var_new(child, 0);
    record_through_scratch(child, GANTRY_ARG(value), total);
    gantry_graph_launch(recorder, child);
    for (int round = 0; round < 10; round++) {
        gantry_var_set(value, 1);
        launch();
        gantry_stream *other = gantry_stream_new(gpu);
        gantry_var_set(value, 100);
        CHECK_OK(gantry_graph_launch(other, child));
        gantry_stream_free(other);
    }
    gantry_var_set(value, 0);
    launch();
    CHECK_EQ(int_at(total, SCRATCH - 1), 1010);
    gantry_graph_free(child);
}

static void *allocate_and_sync(void *failures) {
    gantry_stream *own = gantry_stream_new(gpu);
    for (int round = 0; round < 100; round++) {
        gantry_buffer *buffer = round % 10 ? gantry_buffer_new(own, GANTRY_TYPE(int), 1000)
                                           : gantry_buffer_new_pinned(own, GANTRY_TYPE(int), 1000);
        gantry_fill(own, buffer, round);
        gantry_buffer_free(buffer);
        *(int *)failures += gantry_stream_sync(own) != GANTRY_OK;
    }
    gantry_stream_free(own);
    return NULL;
}

static gantry_status fill_with_one(gantry_stream *capturing, void *buffer) {
    return gantry_fill(capturing, buffer, 1);
}

GRAPH_TEST(one_thread_allocates_and_syncs_while_another_records) {
    gantry_kernel *accumulate = accumulate_kernel();
    gantry_buffer *one = ints(1, 0), *total = ints(1, 0);
    int failures = 0;
    pthread_t thread;
    CHECK_EQ(pthread_create(&thread, NULL, allocate_and_sync, &failures), 0);
    for (int round = 0; round < 100; round++) {
        gantry_foreign_call(recorder, fill_with_one, one, NULL);
        gantry_for(recorder, accumulate, 1, one, total);
    }
    pthread_join(thread, NULL);
    launch();
    CHECK_EQ(int_at(total, 0), 100);
    CHECK_EQ(failures, 0);
}

GRAPH_TEST(what_cannot_be_recorded_is_refused_at_that_call) {
    gantry_buffer *x = ints(1, 0);
    gantry_event *event = gantry_event_new(gpu);
    int value;
    CHECK_SPOILS(gantry_stream_sync(recorder), GANTRY_ERROR_STATE, "a sync can't be recorded");
    CHECK_SPOILS(gantry_download(recorder, x, &value, 1), GANTRY_ERROR_STATE, "pinned");
    CHECK_SPOILS(gantry_event_record(recorder, event), GANTRY_ERROR_STATE, "can't be recorded");
    CHECK_SPOILS(gantry_stream_wait(recorder, event), GANTRY_ERROR_STATE, "can't be recorded");
    CHECK_SPOILS(gantry_buffer_resize(recorder, x, 2), GANTRY_ERROR_STATE, "can't be recorded");
    CHECK_SPOILS(gantry_graph_launch(recorder, graph), GANTRY_ERROR_ARGUMENT, "into itself");
    gantry_event_free(event);
}

GRAPH_TEST(a_failed_recording_spoils_the_graph_and_its_parents) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(1, 0);
    gantry_graph *child = gantry_graph_new(gpu);
    gantry_for(gantry_graph_recorder(child), add, 1, 1, x);
    CHECK_FAILS(gantry_for(gantry_graph_recorder(child), add, 1, 0.5, x), GANTRY_ERROR_TYPE, "argument 1 (int a)");
    CHECK_SPOILS(gantry_graph_launch(recorder, child), GANTRY_ERROR_TYPE, "argument 1 (int a)");
    CHECK(!gantry_graph_get_info(child) && !gantry_graph_dot(child) && !gantry_graph_last_node(child));
    gantry_graph_free(child);
    CHECK_EQ(int_at(x, 0), 0);
}

GRAPH_TEST(a_null_handle_keeps_the_message_that_says_why) {
    gantry_fail(GANTRY_ERROR_MEMORY, "the first cause");
    gantry_graph *none = gantry_graph_new(NULL);
    gantry_var *var = gantry_var_new(none, 1);
    gantry_node *node = gantry_graph_last_node(none);
    CHECK(!none && !var && !node && !gantry_graph_recorder(none) && !gantry_graph_add_empty(none));
    CHECK(!gantry_var_buffer(var) && !gantry_node_get_info(node) && !gantry_graph_node(none, 0));
    CHECK(gantry_var_set(var, 2) && gantry_node_set(node, 0, 1) && gantry_node_wait(node, node));
    CHECK(gantry_graph_instantiate(none) && gantry_graph_configure(none, NULL) && gantry_end(NULL));
    CHECK(gantry_graph_launch(stream, none));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_MEMORY, "the first cause");
}

GRAPH_TEST(a_graph_runs_only_on_its_own_device) {
    skip_unless(gantry_device_count() >= 2, "it needs two devices");
    gantry_device *second = gantry_device_open(1);
    gantry_stream *far = gantry_stream_new(second);
    CHECK_FAILS(gantry_graph_launch(far, graph), GANTRY_ERROR_ARGUMENT,
                "the graph is for device 0, but the stream is on device 1");
    gantry_stream_free(far);
    gantry_device_close(second);
}

GRAPH_TEST(a_child_is_a_copy_that_follows_its_variables_and_may_branch) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *flag = ints(1, 1), *x = ints(1, 0), *other = ints(1, 0);
    gantry_graph *child = gantry_graph_new(gpu);
    gantry_stream *inner = gantry_graph_recorder(child);
    gantry_var *step = gantry_var_new(child, 1);
    gantry_if(inner, flag);
    gantry_for(inner, add, 1, step, x);
    gantry_else(inner);
    gantry_fill(inner, x, -1);
    gantry_end(inner);
    gantry_fill(inner, other, 1);

    gantry_graph_launch(recorder, child);
    gantry_graph_launch(recorder, child);
    gantry_fill(inner, x, -1);
    CHECK_EDGES("0>4 3>7");
    launch();
    gantry_var_set(step, 10);
    gantry_graph_free(child);
    launch();
    CHECK_EQ(int_at(x, 0), 22);
}

GRAPH_TEST(a_graph_past_its_size_limit_is_refused) {
    gantry_graph *child = gantry_graph_new(gpu);
    for (int i = 0; i < 1024; i++)
        gantry_graph_add_empty(child);
    for (int i = 0; i < 1024; i++)
        CHECK_OK(gantry_graph_launch(recorder, child));
    CHECK_SPOILS(gantry_graph_launch(recorder, child), GANTRY_ERROR_LIMIT, "more than 1048576 nodes");
    gantry_graph_free(child);
}
