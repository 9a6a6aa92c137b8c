/* gantry_run_lengths() and gantry_reduce_by_key(), against plain loops. */

#include "support/trials.h"

/* Runs of about 1, 4 or 5,000 keys, as the size varies. */
static array *keys_in_runs(trial *t, gantry_type type) {
    array *keys = new_array(t, type, t->count);
    uint64_t length = (uint64_t[]){1, 4, 5000}[t->count % 3];
    long long key = 0;
    for (size_t i = 0; i < t->count; i++) {
        key = (key + (random_bits(t) % length == 0)) % 3;
        set(keys, i, key);
    }
    return keys;
}

static bool starts_run(const array *keys, size_t index) {
    return index == 0 || get(keys, index) != get(keys, index - 1);
}

static void check_lengths(trial *t) {
    array *keys = keys_in_runs(t, t->type), *unique = new_array(t, t->type, t->count);
    array *lengths = new_array(t, GANTRY_TYPE(int32_t), t->count), *count = new_array(t, GANTRY_TYPE(int32_t), 1);
    CHECK_OK(gantry_run_lengths(start(t), unique->buffer, lengths->buffer, count->buffer, keys->buffer, NULL));
    finish(t);
    size_t runs = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (starts_run(keys, i))
            copy_element(unique, runs++, keys, i);
        set(lengths, runs - 1, starts_run(keys, i) ? 1 : (long long)get(lengths, runs - 1) + 1);
    }
    set(count, 0, (long long)runs);
}

TEST(lengths_match_a_loop) {
    for_each_type_and_size(check_lengths, EDGES(256, 2048, 4096));
}

static void check_sums(trial *t) {
    array *keys = keys_in_runs(t, GANTRY_TYPE(int32_t)), *values = random_array(t, t->type, t->count, 0, 9);
    array *unique = new_array(t, keys->type, t->count), *totals = new_array(t, t->type, t->count);
    array *count = new_array(t, GANTRY_TYPE(uint64_t), 1);
    CHECK_OK(gantry_reduce_by_key(start(t), unique->buffer, totals->buffer, count->buffer, keys->buffer, values->buffer,
                                  GANTRY_SUM, NULL));
    finish(t);
    size_t runs = 0;
    long long sum = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (starts_run(keys, i))
            copy_element(unique, runs++, keys, i);
        sum = (starts_run(keys, i) ? 0 : sum) + (long long)get(values, i);
        set(totals, runs - 1, sum);
    }
    set(count, 0, (long long)runs);
}

TEST(sums_by_key_match_a_loop) {
    for_each_type_and_size(check_sums, EDGES(2048));
}

static void check_composition(trial *t) {
    array *keys = keys_in_runs(t, GANTRY_TYPE(uint8_t)), *values = random_affines(t, t->count);
    array *unique = new_array(t, keys->type, t->count), *totals = new_array(t, t->type, t->count);
    array *count = new_array(t, GANTRY_TYPE(int32_t), 1);
    CHECK_OK(gantry_reduce_by_key(start(t), unique->buffer, totals->buffer, count->buffer, keys->buffer, values->buffer,
                                  COMPOSE, NULL));
    finish(t);
    size_t runs = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (starts_run(keys, i)) {
            *affine_at(totals, runs) = (affine){1, 0, 0};
            copy_element(unique, runs++, keys, i);
        }
        *affine_at(totals, runs - 1) = compose(*affine_at(totals, runs - 1), *affine_at(values, i));
    }
    set(count, 0, (long long)runs);
}

TEST(operator_need_not_commute) {
    CHECK_OK(gantry_device_include(gpu, affine_source));
    for_each_size(check_composition, GANTRY_TYPE(affine), EDGES(2048));
}

GANTRY_SHARE(word_source, typedef struct { char letters[9]; } word;)

/* Nine bytes beside a count have the most padding. The operator keeps each run's last word. */
static void check_last_words(trial *t) {
    array *keys = random_array(t, GANTRY_TYPE(uint8_t), t->count, 7, 7), *values = new_array(t, t->type, t->count);
    array *unique = new_array(t, keys->type, 1), *totals = new_array(t, t->type, 1);
    array *count = new_array(t, GANTRY_TYPE(int32_t), 1);
    *(word *)element(values, t->count - 1) = (word){"the last"};
    CHECK_OK(gantry_reduce_by_key(start(t), unique->buffer, totals->buffer, count->buffer, keys->buffer, values->buffer,
                                  GANTRY_OPERATOR("b.letters[0] ? b : a", "T{}"), NULL));
    finish(t);
    copy_element(totals, 0, values, t->count - 1);
    set(unique, 0, 7);
    set(count, 0, 1);
}

TEST(total_may_have_an_odd_size) {
    CHECK_OK(gantry_device_include(gpu, word_source));
    run_trial(check_last_words, GANTRY_TYPE(word), 30000, true, false);
}

static void check_short_output(trial *t) {
    array *keys = keys_in_runs(t, t->type), *unique = new_array(t, t->type, 2);
    array *lengths = new_array(t, t->type, 2), *count = new_array(t, t->type, 1);
    CHECK_OK(gantry_run_lengths(start(t), unique->buffer, lengths->buffer, count->buffer, keys->buffer, NULL));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "has room for 2 elements, but needs room for 3000");
    for (size_t i = 0; i < 2; i++) {
        copy_element(unique, i, keys, i);
        set(lengths, i, 1);
    }
    set(count, 0, 2);
}

TEST(output_that_is_too_short_is_filled_and_reported) {
    run_trial(check_short_output, GANTRY_TYPE(int32_t), 3000, false, false);
}
