/* Reductions over a range, over a window, and into a wider type. */

#include "support/trials.h"

static void check_range(trial *t) {
    array *factor = random_array(t, t->type, 1, 3, 3), *sum = new_array(t, t->type, 1),
          *plain = new_array(t, t->type, 1);
    const gantry_reduce_options *options = GANTRY_REDUCE_OPTIONS(.transform = "i % 7 * y", .second = factor->buffer);
    gantry_stream *recorder = start(t);
    CHECK_OK(gantry_reduce_range(recorder, sum->buffer, t->count, GANTRY_SUM, options));
    CHECK_OK(gantry_reduce_range(recorder, plain->buffer, t->count, GANTRY_SUM, NULL));
    finish(t);
    long long total = 0, count = (long long)t->count;
    for (long long i = 0; i < count; i++)
        total += i % 7 * 3;
    set(sum, 0, total);
    set(plain, 0, count * (count - 1) / 2);
}

TEST(a_range_needs_no_buffer) {
    for_each_size(check_range, GANTRY_TYPE(int64_t), EDGES(16384));
}

static void check_wider_total(trial *t) {
    array *input = random_array(t, t->type, t->count, 200, 255), *sum = new_array(t, GANTRY_TYPE(int64_t), 1);
    CHECK_OK(gantry_reduce(start(t), sum->buffer, input->buffer, GANTRY_SUM, NULL));
    finish(t);
    long long total = 0;
    for (size_t i = 0; i < t->count; i++)
        total += (long long)get(input, i);
    set(sum, 0, total);
}

TEST(the_total_is_kept_in_a_wider_result) {
    for_each_size(check_wider_total, GANTRY_TYPE(uint8_t), EDGES(4096));
}

enum { WIDTH = 203, LEFT = 5, TOP = 2, INNER_WIDTH = 191 };

/* The window's elements are small, and those around it are not. */
static void check_window(trial *t) {
    size_t height = t->count + TOP + 1, inner = INNER_WIDTH * t->count, at = 0;
    array *image = random_array(t, t->type, WIDTH * height, 1000, 2000),
          *weights = random_array(t, t->type, inner, 0, 9);
    array *dot = new_array(t, t->type, 1), *index = new_array(t, t->type, 1), *counts = new_array(t, t->type, 2);
    long long total = 0;
    for (size_t i = 0; i < inner; i++) {
        long long value = i == inner - 200 ? 0 : 1 + (long long)(random_bits(t) % 9);
        set(image, (TOP + i / INNER_WIDTH) * WIDTH + LEFT + i % INNER_WIDTH, value);
        total += value * (long long)get(weights, i);
        at = value == 0 ? i : at;
    }
    gantry_buffer *grid = gantry_buffer_reshape(image->buffer, WIDTH, height, 1);
    gantry_buffer *window = gantry_buffer_window(grid, LEFT, TOP, INNER_WIDTH, t->count);
    gantry_stream *recorder = start(t);
    CHECK_OK(gantry_reduce(recorder, dot->buffer, window, GANTRY_SUM,
                           GANTRY_REDUCE_OPTIONS(.transform = "x * y", .second = weights->buffer)));
    CHECK_OK(gantry_argmin(recorder, index->buffer, NULL, window, NULL));
    CHECK_OK(gantry_histogram(recorder, counts->buffer, window, 0, 2000, NULL));
    finish(t);
    set(dot, 0, total);
    set(index, 0, (long long)at);
    set(counts, 0, (long long)inner);
    set(counts, 1, 0);
    gantry_buffer_free(window);
    gantry_buffer_free(grid);
}

TEST(a_window_is_reduced_without_what_is_around_it) {
    run_trial(check_window, GANTRY_TYPE(int32_t), 3, false, false);
    run_trial(check_window, GANTRY_TYPE(int32_t), 201, true, true);
}
