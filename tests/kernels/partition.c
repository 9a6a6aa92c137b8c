/* gantry_partition() and gantry_unique(), against plain loops. */

#include "support/trials.h"

static void check_partition(trial *t) {
    array *input = random_array(t, t->type, t->count, 1, 100), *selected = new_array(t, GANTRY_TYPE(int), 1);
    array *output = new_array(t, t->type, t->count), *rest = t->count % 2 ? output : new_array(t, t->type, t->count);
    CHECK_OK(gantry_partition(start(t), output->buffer, rest->buffer, selected->buffer, input->buffer, "x > 30", NULL));
    finish(t);
    size_t kept = 0;
    for (size_t i = 0; i < t->count; i++)
        if (get(input, i) > 30)
            copy_element(output, kept++, input, i);
    set(selected, 0, (long long)kept);
    for (size_t i = 0, place = rest == output ? kept : 0; i < t->count; i++)
        if (get(input, i) <= 30)
            copy_element(rest, place++, input, i);
}

TEST(partition_keeps_the_order_of_both_parts) {
    for_each_type_and_size(check_partition, EDGES(8192));
}

static void check_short_rest(trial *t) {
    array *input = random_array(t, t->type, t->count, 1, 30), *selected = new_array(t, GANTRY_TYPE(int), 1);
    array *output = new_array(t, t->type, 1), *rest = new_array(t, t->type, 10);
    CHECK_OK(gantry_partition(start(t), output->buffer, rest->buffer, selected->buffer, input->buffer, "x > 30", NULL));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "has room for 10 elements, but needs room for 9000");
    for (size_t i = 0; i < 10; i++)
        copy_element(rest, i, input, i);
    set(selected, 0, 0);
}

TEST(rest_that_is_too_short_is_filled_and_reported) {
    run_trial(check_short_rest, GANTRY_TYPE(int32_t), 9000, false, false);
}

static void check_unique(trial *t) {
    array *input = random_array(t, t->type, t->count, 1, 3), *output = new_array(t, t->type, t->count);
    array *selected = new_array(t, GANTRY_TYPE(size_t), 1);
    CHECK_OK(gantry_unique(start(t), output->buffer, selected->buffer, input->buffer, NULL));
    finish(t);
    size_t kept = 0;
    for (size_t i = 0; i < t->count; i++)
        if (i == 0 || get(input, i - 1) != get(input, i))
            copy_element(output, kept++, input, i);
    set(selected, 0, (long long)kept);
}

TEST(unique_matches_a_loop) {
    for_each_type_and_size(check_unique, EDGES(8192));
}

static void check_unique_structs(trial *t) {
    array *input = random_bulkies(t, t->count), *output = new_array(t, t->type, t->count);
    array *selected = new_array(t, GANTRY_TYPE(int), 1);
    const gantry_run_options *options = GANTRY_RUN_OPTIONS(.equal = "a.key / 50 == b.key / 50");
    CHECK_OK(gantry_unique(start(t), output->buffer, selected->buffer, input->buffer, options));
    finish(t);
    const bulky *all = element(input, 0);
    size_t kept = 0;
    for (size_t i = 0; i < t->count; i++)
        if (i == 0 || all[i - 1].key / 50 != all[i].key / 50)
            copy_element(output, kept++, input, i);
    set(selected, 0, (long long)kept);
}

TEST(unique_takes_a_comparison) {
    CHECK_OK(gantry_device_include(gpu, bulky_source));
    run_trial(check_unique_structs, GANTRY_TYPE(bulky), 700, true, false);
}
