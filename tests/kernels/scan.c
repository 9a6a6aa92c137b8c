/* gantry_scan(), against plain loops. */

#include "support/trials.h"

static void check_sums(trial *t, bool exclusive, bool in_place) {
    array *input = random_array(t, t->type, t->count, t->type.kind == GANTRY_KIND_UNSIGNED ? 0 : -3, 5);
    array *output = in_place ? input : new_array(t, t->type, t->count);
    const gantry_scan_options *options = GANTRY_SCAN_OPTIONS(.exclusive = exclusive);
    CHECK_OK(gantry_scan(start(t), output->buffer, input->buffer, GANTRY_SUM, options));
    finish(t);
    long long sum = 0;
    for (size_t i = 0; i < t->count; i++) {
        long long before = sum;
        sum += (long long)get(input, i);
        set(output, i, exclusive ? before : sum);
    }
}

static void check_inclusive(trial *t) {
    check_sums(t, false, false);
}

static void check_exclusive_in_place(trial *t) {
    check_sums(t, true, true);
}

TEST(inclusive_sums_match_a_loop) {
    for_each_type_and_size(check_inclusive, EDGES(1024, 4096, 8192));
}

TEST(exclusive_sums_in_place_match_a_loop) {
    for_each_type_and_size(check_exclusive_in_place, EDGES(4096, 8192));
}

static void check_composition(trial *t) {
    array *input = random_affines(t, t->count), *output = new_array(t, t->type, t->count);
    CHECK_OK(gantry_scan(start(t), output->buffer, input->buffer, COMPOSE, NULL));
    finish(t);
    affine total = {1, 0, 0};
    for (size_t i = 0; i < t->count; i++)
        *affine_at(output, i) = total = compose(total, *affine_at(input, i));
}

TEST(operator_need_not_commute) {
    CHECK_OK(gantry_device_include(gpu, affine_source));
    for_each_size(check_composition, GANTRY_TYPE(affine), EDGES(2560));
}

static void check_greatest_so_far(trial *t) {
    array *input = random_bulkies(t, t->count), *output = new_array(t, t->type, t->count);
    gantry_operator greater = GANTRY_OPERATOR("a.key > b.key ? a : b", "T{}");
    CHECK_OK(gantry_scan(start(t), output->buffer, input->buffer, greater, NULL));
    finish(t);
    for (size_t i = 0, best = 0; i < t->count; i++) {
        best = ((bulky *)element(input, best))->key > ((bulky *)element(input, i))->key ? best : i;
        copy_element(output, i, input, best);
    }
}

TEST(takes_the_largest_elements) {
    CHECK_OK(gantry_device_include(gpu, bulky_source));
    run_trial(check_greatest_so_far, GANTRY_TYPE(bulky), test_on_emulator() ? 600 : 50000, true, false);
}
