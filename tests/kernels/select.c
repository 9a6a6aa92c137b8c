/* gantry_select(), against plain loops. */

#include "support/trials.h"

/* From none to all, as the size varies. */
static void check_threshold(trial *t) {
    array *input = random_array(t, t->type, t->count, 1, 100), *limit = new_array(t, t->type, 1);
    array *output = new_array(t, t->type, t->count), *selected = new_array(t, GANTRY_TYPE(uint32_t), 1);
    set(limit, 0, (long long[]){0, 50, 100, 97, 20}[t->count % 5]);
    const gantry_select_options *options = GANTRY_SELECT_OPTIONS(.second = limit->buffer);
    CHECK_OK(gantry_select(start(t), output->buffer, selected->buffer, input->buffer, "x > y", options));
    finish(t);
    size_t kept = 0;
    for (size_t i = 0; i < t->count; i++)
        if (get(input, i) > get(limit, 0))
            copy_element(output, kept++, input, i);
    set(selected, 0, (long long)kept);
}

TEST(matches_a_loop) {
    for_each_type_and_size(check_threshold, EDGES(1024, 4096, 8192));
}

static void check_flags(trial *t) {
    array *input = random_bulkies(t, t->count), *flags = random_array(t, GANTRY_TYPE(uint8_t), t->count, 0, 2);
    array *output = new_array(t, t->type, t->count), *selected = new_array(t, GANTRY_TYPE(int64_t), 1);
    const gantry_select_options *options = GANTRY_SELECT_OPTIONS(.second = flags->buffer);
    CHECK_OK(gantry_select(start(t), output->buffer, selected->buffer, input->buffer, "y && i % 5", options));
    finish(t);
    size_t kept = 0;
    for (size_t i = 0; i < t->count; i++)
        if (get(flags, i) && i % 5)
            copy_element(output, kept++, input, i);
    set(selected, 0, (long long)kept);
}

TEST(picks_the_largest_elements_by_flags_and_index) {
    CHECK_OK(gantry_device_include(gpu, bulky_source));
    run_trial(check_flags, GANTRY_TYPE(bulky), 1000, true, false);
}

static void check_short_output(trial *t) {
    array *input = random_array(t, t->type, t->count, 1, 100), *limit = random_array(t, t->type, 1, 0, 0);
    array *output = new_array(t, t->type, 10), *selected = new_array(t, GANTRY_TYPE(uint8_t), 1);
    CHECK_OK(gantry_buffer_set_name(output->buffer, "winners"));
    const gantry_select_options *options = GANTRY_SELECT_OPTIONS(.second = limit->buffer);
    CHECK_OK(gantry_select(start(t), output->buffer, selected->buffer, input->buffer, "x > y", options));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "has room for 10 elements, but needs room for 9000");
    CHECK_CONTAINS(gantry_last_error(), "gantry_select");
    CHECK_CONTAINS(gantry_last_error(), "winners");
    for (size_t i = 0; i < 10; i++)
        copy_element(output, i, input, i);
    set(selected, 0, 10);
}

TEST(output_that_is_too_short_is_filled_and_reported) {
    run_trial(check_short_output, GANTRY_TYPE(int32_t), 9000, false, false);
}
