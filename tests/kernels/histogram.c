/* gantry_histogram(), against plain loops. */

#include "support/trials.h"

#include <math.h>

/* The widths are 1, a power of two, and neither; the last bins are too many for shared memory. */
static const struct {
    long long low, high;
    size_t bins;
} ranges[] = {{0, 100, 100}, {-8, 120, 16}, {3, 98, 7}, {1, 101, 3000}, {0, 90, 20000}};

static void check_even_bins(trial *t) {
    size_t choice = t->count % COUNT_OF(ranges), bins = ranges[choice].bins;
    long long low = ranges[choice].low, high = ranges[choice].high;
    array *input = random_array(t, t->type, t->count, t->type.kind == GANTRY_KIND_UNSIGNED ? 0 : -20, 125);
    array *counts = new_array(t, t->count % 2 ? GANTRY_TYPE(int32_t) : GANTRY_TYPE(uint64_t), bins);
    CHECK_OK(gantry_histogram(start(t), counts->buffer, input->buffer, (double)low, (double)high, NULL));
    finish(t);
    for (size_t bin = 0; bin < bins; bin++)
        set(counts, bin, 0);
    for (size_t i = 0; i < t->count; i++) {
        long long sample = (long long)get(input, i);
        size_t bin = (size_t)((sample - low) * (long long)bins / (high - low));
        if (sample >= low && sample < high)
            set(counts, bin, (long long)get(counts, bin) + 1);
    }
}

TEST(matches_a_loop) {
    for_each_type_and_size(check_even_bins, EDGES(8192));
}

static void check_edges(trial *t) {
    const float samples[] = {-0.0f, -1e-30f, nextafterf(0.25f, 0), 0.25f, nextafterf(1, 0), 1, NAN, INFINITY, 0.5f};
    array *input = new_array(t, t->type, COUNT_OF(samples)), *counts = new_array(t, GANTRY_TYPE(int), 4);
    memcpy(element(input, 0), samples, sizeof samples);
    CHECK_OK(gantry_histogram(start(t), counts->buffer, input->buffer, 0, 1, NULL));
    finish(t);
    memcpy(element(counts, 0), (int[]){2, 1, 1, 1}, 4 * sizeof(int));
}

TEST(a_bin_has_its_lower_edge_and_not_its_upper) {
    run_trial(check_edges, GANTRY_TYPE(float), 0, false, false);
}

static void check_own_bins(trial *t) {
    array *input = random_affines(t, t->count), *counts = random_array(t, GANTRY_TYPE(unsigned), 5, 9, 9);
    const gantry_reduce_options *options = GANTRY_REDUCE_OPTIONS(.transform = "x.shift % 7");
    CHECK_OK(gantry_histogram(start(t), counts->buffer, input->buffer, 0, 5, options));
    finish(t);
    unsigned expected[7] = {0};
    for (size_t i = 0; i < t->count; i++)
        expected[affine_at(input, i)->shift % 7]++;
    memcpy(element(counts, 0), expected, 5 * sizeof *expected);
}

TEST(a_transform_gives_bins_of_your_own) {
    CHECK_OK(gantry_device_include(gpu, affine_source));
    run_trial(check_own_bins, GANTRY_TYPE(affine), 5003, true, true);
}
