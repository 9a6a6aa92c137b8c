/* gantry_for() visits every item of its range once. */
#include "fixtures.h"

#include <stdlib.h>

static gantry_kernel *new_tally(void) {
    return gantry_kernel_for(gpu, "int width, int height, int *visits",
                             "atomicAdd(&visits[(k * height + j) * width + i], 1);");
}

static gantry_buffer *new_zeros(size_t count) {
    gantry_buffer *zeros = gantry_buffer_new(stream, GANTRY_TYPE(int), count);
    gantry_fill(stream, zeros, 0);
    return zeros;
}

/* The first `visited` must be 1 and the rest 0. Frees the buffer. */
static void check_visits(gantry_buffer *visits, size_t visited) {
    static int seen[1 << 15];
    size_t count = gantry_buffer_count(visits);
    gantry_download(stream, visits, seen, count);
    CHECK_OK(gantry_stream_sync(stream));
    for (size_t i = 0; i < count; i++)
        CHECK_EQ(seen[i], i < visited);
    gantry_buffer_free(visits);
}

TEST(ranges_of_every_rank_are_covered_once) {
    static const int ranges[][3] = {{1, 1, 1},   {255, 1, 1}, {257, 1, 1}, {3, 700, 1}, {700, 3, 1},
                                    {1, 1, 300}, {33, 9, 5},  {0, 1, 1},   {5, 0, 2}};
    gantry_kernel *tally = new_tally();
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const int *size = ranges[i], count = size[0] * size[1] * size[2];
        gantry_buffer *visits = new_zeros(count + 300);
        CHECK_OK(gantry_for(stream, tally, GANTRY_RANGE(size[0], size[1], size[2]), size[0], size[1], visits));
        check_visits(visits, count);
    }
    gantry_kernel_free(tally);
}

TEST(zero_items_run_nothing) {
    gantry_kernel *tally = new_tally();
    CHECK_OK(gantry_for(stream, tally, 0, 1, 1, GANTRY_NULL));
    gantry_buffer *nothing = new_zeros(0);
    CHECK_OK(gantry_for(stream, tally, gantry_buffer_count(nothing), 1, 1, nothing));
    gantry_buffer_free(nothing);
    gantry_kernel_free(tally);
}

TEST(a_given_shape_is_strided_over) {
    const gantry_shape *shapes[] = {GANTRY_SHAPE(.grid = {2}, .block = {7}), GANTRY_SHAPE(.block = {4, 4}),
                                    GANTRY_SHAPE(.grid = {1, 3})};
    gantry_kernel *tally = new_tally();
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        gantry_buffer *line = new_zeros(1000), *sheet = new_zeros(1000);
        gantry_for_shaped(stream, tally, shapes[i], 900, 900, 1, line);
        gantry_for_shaped(stream, tally, shapes[i], GANTRY_RANGE(30, 31), 30, 31, sheet);
        check_visits(line, 900);
        check_visits(sheet, 930);
    }
    gantry_kernel_free(tally);
}

TEST(a_range_taller_than_any_grid_is_covered) {
    gantry_kernel *last =
        gantry_kernel_for(gpu, "long long height, int *visits", "if (j == height - 1) atomicAdd(visits, 1);");
    gantry_buffer *visits = new_zeros(2);
    gantry_for_shaped(stream, last, GANTRY_SHAPE(.block = {1}), GANTRY_RANGE(1, 70000), 70000, visits);
    check_visits(visits, 1);
    gantry_kernel_free(last);
}

TEST(a_count_may_be_on_the_device) {
    gantry_kernel *tally = new_tally();
    gantry_buffer *counts[] = {
        gantry_buffer_from(stream, &(int){20001}, 1), gantry_buffer_from(stream, &(unsigned char){200}, 1),
        gantry_buffer_from(stream, &(size_t){3}, 1), gantry_buffer_from(stream, &(short){-4}, 1)};
    const size_t expected[] = {20001, 200, 3, 0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        gantry_buffer *visits = new_zeros(21000);
        gantry_for(stream, tally, counts[i], 0, 0, visits);
        gantry_buffer_free(counts[i]);
        check_visits(visits, expected[i]);
    }
    gantry_buffer *pair = new_ramp(2, 40), *height = gantry_buffer_slice(pair, 1, 1), *visits = new_zeros(500);
    CHECK_STICKS(gantry_for(stream, tally, pair, 0, 0, visits), GANTRY_ERROR_TYPE,
                 "the count is a buffer of int with 2 elements");
    gantry_for(stream, tally, GANTRY_RANGE(10, height), 10, 41, visits);
    check_visits(visits, 410);
    gantry_buffer_free(pair);
    gantry_buffer_free(height);
    gantry_kernel_free(tally);
}

TEST(more_than_two_to_the_32_items_are_each_visited_once) {
    test_needs_gpu("four billion items take the emulator too long");
    const size_t count = (1ULL << 32) + 5;
    gantry_kernel *visit = gantry_kernel_for(gpu, "unsigned char *visits", "visits[i]++;");
    gantry_kernel *audit = gantry_kernel_map(
        gpu, "const unsigned char *visits, gantry::view<int> facts",
        "if (visits != 1) atomicAdd(&facts[0], 1); if (i >= 1LL << 32) atomicAdd(&facts[1], visits);");
    gantry_buffer *visits = gantry_buffer_new(stream, GANTRY_TYPE(unsigned char), count), *facts = new_zeros(2);
    gantry_fill(stream, visits, 0);
    gantry_for(stream, visit, count, visits);
    gantry_map(stream, audit, visits, facts);
    CHECK_EQ(int_at(facts, 0), 0);
    CHECK_EQ(int_at(facts, 1), 5);
    gantry_buffer_free(visits);
    gantry_buffer_free(facts);
    gantry_kernel_free(visit);
    gantry_kernel_free(audit);
}

TEST(each_item_has_its_own_parameters_and_may_return) {
    gantry_kernel *kernel = gantry_kernel_for(gpu, "int k /* hides the index */, int *out",
                                              "if (i > 2) return;\nint j = k++;\nout += i;\n*out = j // ends the body");
    gantry_buffer *out = new_zeros(5);
    gantry_for_shaped(stream, kernel, GANTRY_SHAPE(.grid = {1}, .block = {1}), 5, 1, out);
    check_visits(out, 3);
    CHECK(strcmp(gantry_kernel_parameter(kernel, 0), "int k") == 0);
    gantry_kernel_free(kernel);
}

TEST(the_same_text_is_the_same_kernel) {
    gantry_kernel *first = new_tally(), *second = new_tally();
    CHECK(first == second);
    gantry_kernel_free(first);
    gantry_kernel_free(second);
}

TEST(a_compile_error_names_the_call_and_shows_the_line_of_the_body) {
    char place[1024];
    snprintf(place, sizeof place, "%s:%d: ", __FILE__, __LINE__ + 1);
    gantry_kernel *broken = gantry_kernel_for(gpu, "float *y", "y[i] = 1;\ny[i] = misspelt;");
    CHECK(!broken);
    CHECK_FAILS(gantry_last_status(), GANTRY_ERROR_COMPILE, place);
    CHECK_CONTAINS(gantry_last_error(), "y[i] = misspelt;");
    CHECK_STICKS(gantry_for(stream, broken, 1), GANTRY_ERROR_COMPILE, "misspelt");
}

TEST(min_and_max_take_the_index_with_any_number) {
    gantry_device_include(gpu, "enum { LAST = 2 };");
    gantry_kernel *clamp = gantry_kernel_for(
        gpu, "int n, size_t size, float a, const int *x, int *y",
        "y[i] = 1000 * x[min(i + 1, n - 1)] + 100 * x[max(i - 1, 0)] + 10 * x[max(i - 1, size - size)] +"
        "       x[min(LAST, i + 2)] + max(a, 0) + min(a, 0u) - a;");
    gantry_buffer *x = new_ramp(3, 1), *y = new_ramp(3, 0);
    CHECK_OK(gantry_for(stream, clamp, 3, 3, 3, -2.0f, x, y));
    CHECK_EQ(int_at(y, 0), 2113);
    CHECK_EQ(int_at(y, 2), 3223);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_kernel_free(clamp);
}

TEST(a_min_of_the_users_own_is_still_called) {
    gantry_device_include(gpu, "template <typename A, typename B> int min(A, B) { return 7; }\n"
                               "int max(long long, int) { return 20; }");
    gantry_kernel *own = gantry_kernel_for(gpu, "int *y", "y[i] = min(i, 1) + max(i, 1);");
    gantry_buffer *y = new_ramp(1, 0);
    CHECK_OK(gantry_for(stream, own, 1, y));
    CHECK_EQ(int_at(y, 0), 27);
    gantry_buffer_free(y);
    gantry_kernel_free(own);
}
