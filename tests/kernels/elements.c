/* The algorithms that work element by element, against plain loops. */

#include "support/trials.h"

static void check_iota(trial *t) {
    array *output = new_array(t, t->type, t->count);
    CHECK_OK(gantry_iota(start(t), output->buffer, 100, -3));
    finish(t);
    for (size_t i = 0; i < t->count; i++)
        set(output, i, 100 - 3 * (long long)i);
}

TEST(iota_matches_a_loop) {
    for_each_type_and_size(check_iota, EDGES(1024));
}

static void check_transform(trial *t) {
    array *input = random_array(t, t->type, t->count, 0, 10);
    array *second = random_array(t, GANTRY_TYPE(int16_t), t->count, 0, 10);
    array *output = t->count % 2 ? input : new_array(t, t->type, t->count);
    CHECK_OK(gantry_transform(start(t), output->buffer, input->buffer, "x * y // a comment\n + i % 3",
                              GANTRY_TRANSFORM_OPTIONS(.second = second->buffer)));
    finish(t);
    for (size_t i = 0; i < t->count; i++)
        set(output, i, (long long)(get(input, i) * get(second, i) + i % 3));
}

TEST(transform_matches_a_loop) {
    for_each_type_and_size(check_transform, EDGES(1024, 2048, 4096));
}

static void check_gather(trial *t) {
    array *input = random_array(t, t->type, 777, 0, 100), *output = new_array(t, t->type, t->count);
    array *indices = random_array(t, GANTRY_TYPE(int32_t), t->count, 0, 776);
    CHECK_OK(gantry_gather(start(t), output->buffer, input->buffer, indices->buffer, NULL));
    finish(t);
    for (size_t i = 0; i < t->count; i++)
        copy_element(output, i, input, (size_t)get(indices, i));
}

TEST(gather_matches_a_loop) {
    for_each_type_and_size(check_gather, EDGES(256));
}

static void check_scatter(trial *t) {
    array *input = random_array(t, t->type, t->count, 0, 100), *output = new_array(t, t->type, 2 * t->count);
    array *indices = new_array(t, GANTRY_TYPE(uint64_t), t->count);
    for (size_t i = 0; i < t->count; i++)
        set(indices, i, 2 * (long long)(t->count - 1 - i) + (random_bits(t) % 2 == 1));
    CHECK_OK(gantry_scatter(start(t), output->buffer, input->buffer, indices->buffer, NULL));
    finish(t);
    for (size_t i = 0; i < t->count; i++)
        copy_element(output, (size_t)get(indices, i), input, i);
}

TEST(scatter_matches_a_loop) {
    for_each_type_and_size(check_scatter, EDGES(256));
}

static void check_bad_index(trial *t) {
    array *input = random_array(t, t->type, 3, 0, 100), *output = new_array(t, t->type, 3);
    array *indices = random_array(t, GANTRY_TYPE(int32_t), 3, -1, -1);
    set(indices, 0, 2);
    set(indices, 2, 2);
    CHECK_OK(gantry_gather(start(t), output->buffer, input->buffer, indices->buffer, NULL));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "index number 1 is -1, which is outside a buffer of 3");
    set(indices, 0, 0);
    set(indices, 1, 3);
    CHECK_OK(gantry_scatter(start(t), output->buffer, input->buffer, indices->buffer, NULL));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "index number 1 is 3, which is outside a buffer of 3");
    copy_element(output, 0, input, 0);
    copy_element(output, 2, input, 2);
}

TEST(index_out_of_range_is_skipped_and_reported) {
    run_trial(check_bad_index, GANTRY_TYPE(int32_t), 3, false, false);
}

GANTRY_SHARE(
    body_source, typedef struct {
        struct {
            double x, y;
        } at;
        int64_t id;
        uint8_t tags[8];
    } body;)

static array *numbered_bodies(trial *t) {
    array *bodies = new_array(t, t->type, t->count);
    for (size_t i = 0; i < t->count; i++)
        *(body *)element(bodies, i) = (body){{1, (double)i}, -(int64_t)i, {1, 2, (uint8_t)i}};
    return bodies;
}

static void check_split(trial *t) {
    array *bodies = numbered_bodies(t), *ys = new_array(t, GANTRY_TYPE(double), t->count);
    array *ids = new_array(t, GANTRY_TYPE(int64_t), t->count), *tags = new_array(t, GANTRY_TYPE(uint8_t), t->count);
    gantry_field fields[] = {{"at.y", ys->buffer}, {"id", ids->buffer}, {"tags[2]", tags->buffer}};
    CHECK_OK(gantry_split_fields(start(t), fields, 3, bodies->buffer, NULL));
    finish(t);
    for (size_t i = 0; i < t->count; i++) {
        set(ys, i, (long long)i);
        set(ids, i, -(long long)i);
        set(tags, i, (long long)i);
    }
}

static void check_join(trial *t) {
    array *bodies = numbered_bodies(t), *ys = random_array(t, GANTRY_TYPE(double), t->count, 0, 99);
    array *ids = random_array(t, GANTRY_TYPE(int64_t), t->count, 0, 99);
    array *tags = random_array(t, GANTRY_TYPE(uint8_t), t->count, 0, 99);
    gantry_field fields[] = {{"at.y", ys->buffer}, {"id", ids->buffer}, {"tags[2]", tags->buffer}};
    CHECK_OK(gantry_join_fields(start(t), bodies->buffer, fields, 3, NULL));
    finish(t);
    for (size_t i = 0; i < t->count; i++)
        *(body *)element(bodies, i) =
            (body){{1, (double)get(ys, i)}, (int64_t)get(ids, i), {1, 2, (uint8_t)get(tags, i)}};
}

TEST(fields_split_and_join) {
    CHECK_OK(gantry_device_include(gpu, body_source));
    for_each_size(check_split, GANTRY_TYPE(body), EDGES(256));
    for_each_size(check_join, GANTRY_TYPE(body), EDGES(256));
}

TEST(one_call_takes_24_fields_and_no_more) {
    GANTRY_SHARE(row_source, typedef struct { short cells[25]; } row;)
    CHECK_OK(gantry_device_include(gpu, row_source));
    gantry_buffer *rows = gantry_buffer_from_typed(stream, GANTRY_TYPE(row), &(row){{[23] = 7}}, 1);
    gantry_field fields[25];
    char members[25][24];
    for (int i = 0; i < 25; i++) {
        snprintf(members[i], sizeof members[i], "cells[%d]", i);
        fields[i] = (gantry_field){members[i], gantry_buffer_new(stream, GANTRY_TYPE(short), 1)};
    }
    short last = 0;
    gantry_split_fields(stream, fields, 24, rows, NULL);
    gantry_download(stream, fields[23].buffer, &last, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(last, 7);
    gantry_split_fields(stream, fields, 25, rows, NULL);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_LIMIT, "25 fields, and the most in one call is 24");
    for (int i = 0; i < 25; i++)
        gantry_buffer_free(fields[i].buffer);
    gantry_buffer_free(rows);
}

TEST(field_of_another_type_or_name_is_refused) {
    CHECK_OK(gantry_device_include(gpu, body_source));
    gantry_buffer *bodies = gantry_buffer_new(stream, GANTRY_TYPE(body), 4);
    gantry_buffer *floats = gantry_buffer_new(stream, GANTRY_TYPE(float), 4);
    const struct {
        const char *member, *message;
        gantry_status status;
    } cases[] = {{"at.x", "the buffer for at.x holds float, which is not that member", GANTRY_ERROR_COMPILE},
                 {"weight", "weight", GANTRY_ERROR_COMPILE},
                 {"id, at", "names no member", GANTRY_ERROR_ARGUMENT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gantry_split_fields(stream, &(gantry_field){cases[i].member, floats}, 1, bodies, NULL);
        CHECK_FAILS(gantry_stream_sync(stream), cases[i].status, cases[i].message);
    }
    gantry_buffer_free(floats);
    gantry_buffer_free(bodies);
}
