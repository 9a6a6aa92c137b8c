/* Counts that are known only when the work runs: a graph's variable, and a buffer on the device. */

#include "support/trials.h"

/* Keeps the odd numbers below a limit, scans them and sums the result, with no wait in between. */
TEST(count_flows_from_a_variable_through_a_select_to_later_calls) {
    enum { CAPACITY = 20000 };
    gantry_buffer *numbers = gantry_buffer_new(stream, GANTRY_TYPE(int64_t), CAPACITY);
    gantry_buffer *odd = gantry_buffer_new(stream, GANTRY_TYPE(int64_t), CAPACITY / 2);
    gantry_buffer *count = gantry_buffer_new(stream, GANTRY_TYPE(int16_t), 1);
    gantry_buffer *total = gantry_buffer_new(stream, GANTRY_TYPE(int64_t), 1);
    gantry_iota(stream, numbers, 0, 1);

    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_var *limit = gantry_var_new(graph, 0);
    gantry_select(recorder, odd, count, numbers, "x % 2", GANTRY_SELECT_OPTIONS(.count = GANTRY_COUNT(limit)));
    gantry_scan(recorder, odd, odd, GANTRY_SUM, GANTRY_SCAN_OPTIONS(.count = GANTRY_COUNT(count)));
    gantry_reduce(recorder, total, odd, GANTRY_SUM, GANTRY_REDUCE_OPTIONS(.count = GANTRY_COUNT(count)));

    const int limits[] = {CAPACITY, 0, 2, 8192, 7, 12001};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        int64_t sum_of_squares = -1, n = limits[i] / 2;
        gantry_var_set(limit, limits[i]);
        gantry_graph_launch(stream, graph);
        gantry_download(stream, total, &sum_of_squares, 1);
        CHECK_OK(gantry_stream_sync(stream));
        CHECK_EQ(6 * sum_of_squares, n * (n + 1) * (2 * n + 1));
    }
    gantry_var_set(limit, CAPACITY + 1);
    gantry_graph_launch(stream, graph);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT,
                "the count is 20001, but the buffer has 20000 elements");
    gantry_graph_free(graph);
    gantry_buffer_free(total);
    gantry_buffer_free(count);
    gantry_buffer_free(odd);
    gantry_buffer_free(numbers);
}

static void check_negative_count(trial *t) {
    array *data = random_array(t, t->type, t->count, 0, 9), *count = random_array(t, GANTRY_TYPE(int8_t), 1, -2, -2);
    const gantry_scan_options *options = GANTRY_SCAN_OPTIONS(.count = GANTRY_COUNT(count->buffer));
    CHECK_OK(gantry_scan(start(t), data->buffer, data->buffer, GANTRY_SUM, options));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "the count is -2, but the buffer has 300 elements");
}

TEST(negative_count_on_the_device_is_reported_and_changes_nothing) {
    run_trial(check_negative_count, GANTRY_TYPE(int64_t), 300, false, false);
}

static void check_count_updated_in_place(trial *t) {
    array *input = random_array(t, t->type, t->count, 0, 9), *output = new_array(t, t->type, t->count);
    long long used = (long long)t->count / 2;
    array *count = random_array(t, GANTRY_TYPE(int32_t), 1, used, used);
    const gantry_select_options *options = GANTRY_SELECT_OPTIONS(.count = GANTRY_COUNT(count->buffer));
    CHECK_OK(gantry_select(start(t), output->buffer, count->buffer, input->buffer, "x % 2", options));
    finish(t);
    size_t kept = 0;
    for (size_t i = 0; i < (size_t)used; i++)
        if ((long long)get(input, i) % 2)
            copy_element(output, kept++, input, i);
    set(count, 0, (long long)kept);
}

TEST(select_may_write_the_count_that_it_reads) {
    for_each_size(check_count_updated_in_place, GANTRY_TYPE(int64_t), EDGES(8192));
}

TEST(buffer_variable_is_sorted_wherever_it_points_but_keeps_its_length) {
    enum { COUNT = 6000 };
    gantry_buffer *all = gantry_buffer_new(stream, GANTRY_TYPE(uint8_t), 2 * COUNT);
    gantry_buffer *halves[] = {gantry_buffer_slice(all, 0, COUNT), gantry_buffer_slice(all, COUNT, COUNT)};
    gantry_iota(stream, all, 0, 1);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_var *keys = gantry_var_new(graph, halves[0]);
    CHECK_OK(gantry_sort(gantry_graph_recorder(graph), gantry_var_buffer(keys), NULL));
    CHECK_OK(gantry_var_set(keys, halves[1]));
    CHECK_OK(gantry_graph_launch(stream, graph));

    static uint8_t values[2 * COUNT];
    gantry_download(stream, all, values, COUNT_OF(values));
    CHECK_OK(gantry_stream_sync(stream));
    for (size_t i = 1; i < COUNT; i++)
        CHECK(values[i] == (uint8_t)i && values[COUNT + i - 1] <= values[COUNT + i]);
    CHECK(gantry_var_set(keys, all) != GANTRY_OK);
    gantry_graph_free(graph);
    gantry_buffer_free(halves[1]);
    gantry_buffer_free(halves[0]);
    gantry_buffer_free(all);
}

TEST(buffer_of_two_dimensions_counts_as_its_rows_in_order) {
    enum { WIDTH = 100, HEIGHT = 60 };
    gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(uint8_t), WIDTH, HEIGHT);
    static uint8_t values[WIDTH * HEIGHT];
    gantry_iota(stream, image, 0, 1);
    gantry_sort(stream, image, NULL);
    gantry_download(stream, image, values, COUNT_OF(values));
    CHECK_OK(gantry_stream_sync(stream));
    for (size_t i = 1; i < COUNT_OF(values); i++)
        CHECK(values[i - 1] <= values[i]);
    CHECK_EQ(values[WIDTH * HEIGHT - 1], 255);
    gantry_buffer_free(image);
}
