/* The lower and upper bounds, and arg-min and arg-max, against plain loops. */

#include "support/trials.h"

#include <math.h>

static void check_bounds(trial *t) {
    bool descending = t->type.size == 4;
    array *sorted = new_array(t, t->type, t->count), *wanted = random_array(t, t->type, t->count % 300, 0, 110);
    for (size_t i = 0; i < t->count; i++) {
        size_t value = 5 + i * 50 / t->count * 2;
        set(sorted, descending ? t->count - 1 - i : i, (long long)value);
    }
    array *lower = new_array(t, GANTRY_TYPE(int), wanted->count),
          *upper = new_array(t, GANTRY_TYPE(int), wanted->count);
    const gantry_bound_options *options = GANTRY_BOUND_OPTIONS(.descending = descending);
    gantry_stream *recorder = start(t);
    CHECK_OK(gantry_lower_bound(recorder, lower->buffer, sorted->buffer, wanted->buffer, options));
    CHECK_OK(gantry_upper_bound(recorder, upper->buffer, sorted->buffer, wanted->buffer, options));
    finish(t);

    size_t occurrences[111] = {0};
    for (size_t i = 0; i < t->count; i++)
        occurrences[(size_t)get(sorted, i)]++;
    for (size_t i = 0; i < wanted->count; i++) {
        size_t own = (size_t)get(wanted, i), before = 0;
        for (size_t key = 0; key < COUNT_OF(occurrences); key++)
            before += (descending ? key > own : key < own) ? occurrences[key] : 0;
        set(lower, i, (long long)before);
        set(upper, i, (long long)before + (long long)occurrences[own]);
    }
}

TEST(bounds_match_a_count) {
    for_each_type_and_size(check_bounds, EDGES(256));
}

static void check_zeros_and_nans(trial *t) {
    array *sorted = new_array(t, t->type, 6), *wanted = new_array(t, t->type, 3);
    memcpy(element(sorted, 0), (double[]){-NAN, -1, -0.0, 0.0, 2, NAN}, 6 * sizeof(double));
    memcpy(element(wanted, 0), (double[]){-0.0, 0.0, 9}, 3 * sizeof(double));
    array *lower = new_array(t, GANTRY_TYPE(int), 3), *upper = new_array(t, GANTRY_TYPE(int), 3);
    CHECK_OK(gantry_lower_bound(start(t), lower->buffer, sorted->buffer, wanted->buffer, NULL));
    CHECK_OK(gantry_upper_bound(stream, upper->buffer, sorted->buffer, wanted->buffer, NULL));
    finish(t);
    memcpy(element(lower, 0), (int[]){2, 2, 5}, 3 * sizeof(int));
    memcpy(element(upper, 0), (int[]){4, 4, 5}, 3 * sizeof(int));
}

TEST(bounds_take_what_a_sort_leaves) {
    run_trial(check_zeros_and_nans, GANTRY_TYPE(double), 0, false, false);
}

static void check_extremes(trial *t) {
    array *input = random_array(t, t->type, t->count, 20, 90), *value = new_array(t, t->type, 1);
    for (int tie = 0; tie < 4 && t->count > 0; tie++)
        set(input, random_bits(t) % t->count, tie % 2 ? 3 : 120);
    array *least = new_array(t, GANTRY_TYPE(int), 1), *greatest = new_array(t, GANTRY_TYPE(uint64_t), 1);
    gantry_stream *recorder = start(t);
    CHECK_OK(gantry_argmin(recorder, least->buffer, t->count > 0 ? value->buffer : NULL, input->buffer, NULL));
    CHECK_OK(gantry_argmax(recorder, greatest->buffer, NULL, input->buffer, NULL));
    finish(t);
    size_t low = 0, high = 0;
    for (size_t i = 0; i < t->count; i++) {
        low = get(input, i) < get(input, low) ? i : low;
        high = get(input, i) > get(input, high) ? i : high;
    }
    set(least, 0, (long long)low);
    set(greatest, 0, (long long)high);
    if (t->count > 0)
        copy_element(value, 0, input, low);
}

TEST(the_first_extreme_is_found) {
    for_each_type_and_size(check_extremes, EDGES(32768));
}

/* An infinity is as bad as the value that the search starts from, and must still be found. */
static void check_nans(trial *t) {
    array *input = new_array(t, t->type, t->count), *index = new_array(t, GANTRY_TYPE(int), 1);
    for (size_t i = 0; i < t->count; i++)
        *(double *)element(input, i) = t->unaligned && i >= 20001 ? INFINITY : NAN;
    CHECK_OK(gantry_argmin(start(t), index->buffer, NULL, input->buffer, NULL));
    finish(t);
    set(index, 0, t->unaligned ? 20001 : (long long)t->count);
}

TEST(nans_are_passed_over) {
    run_trial(check_nans, GANTRY_TYPE(double), 30000, true, false);
    run_trial(check_nans, GANTRY_TYPE(double), 30000, false, false);
}
