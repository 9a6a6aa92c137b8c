/* Runs a check over element types, sizes and alignments, on a stream and in a graph.
 *
 * A GPU gets every combination, and so does the emulator with GANTRY_TEST_ALL=1. Otherwise it gets a sample. */
#ifndef GANTRY_TEST_TRIALS_H
#define GANTRY_TEST_TRIALS_H

#include "harness.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EACH_NUMBER(DO)                                                                                                \
    DO(uint8_t)                                                                                                        \
    DO(int32_t) DO(double) DO(int8_t) DO(int16_t) DO(uint16_t) DO(uint32_t) DO(int64_t) DO(uint64_t) DO(float)

enum { SAMPLED_TYPES = 3, MARGIN = 16, MARGIN_BYTE = 0x5a, MAX_ARRAYS = 12 };

/* A buffer in the middle of a larger one, whose margins must stay as they are, and its twin on the host. */
typedef struct {
    gantry_type type;
    size_t count, margin_before;
    char *memory;
    gantry_buffer *whole, *buffer;
} array;

typedef struct {
    gantry_type type;
    size_t count;
    bool unaligned;
    gantry_graph *graph;
    gantry_stream *stream; /* the graph's recorder, if there is a graph */
    uint64_t seed;
    array arrays[MAX_ARRAYS];
    size_t array_count;
} trial;

static inline uint64_t random_bits(trial *t) {
    uint64_t z = t->seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static inline void *element(const array *a, size_t index) {
    return a->memory + (a->margin_before + index) * a->type.size;
}

/* A long double holds every 64-bit integer. */
static inline long double get(const array *a, size_t index) {
#define GET(T)                                                                                                         \
    if (a->type.kind == GANTRY_TYPE(T).kind && a->type.size == sizeof(T))                                              \
        return *(T *)element(a, index);
    EACH_NUMBER(GET)
    test_fail(__FILE__, __LINE__, "%s is no number", a->type.name);
}

static inline void set(array *a, size_t index, long long value) {
#define SET(T)                                                                                                         \
    if (a->type.kind == GANTRY_TYPE(T).kind && a->type.size == sizeof(T))                                              \
        *(T *)element(a, index) = (T)value;
    EACH_NUMBER(SET)
}

static inline size_t whole_count(const array *a) {
    return a->margin_before + a->count + MARGIN;
}

static inline array *new_array(trial *t, gantry_type type, size_t count) {
    CHECK(t->array_count < MAX_ARRAYS);
    array *a = &t->arrays[t->array_count++];
    *a = (array){.type = type, .count = count, .margin_before = MARGIN + t->unaligned};
    a->memory = malloc(whole_count(a) * type.size);
    CHECK(a->memory);
    memset(a->memory, MARGIN_BYTE, whole_count(a) * type.size);
    a->whole = gantry_buffer_new(stream, type, whole_count(a));
    a->buffer = gantry_buffer_slice(a->whole, a->margin_before, count);
    return a;
}

/* Whole numbers from `low` to `high`, whose sums are exact even in a float. */
static inline array *random_array(trial *t, gantry_type type, size_t count, long long low, long long high) {
    array *a = new_array(t, type, count);
    for (size_t i = 0; i < count; i++)
        set(a, i, low + (long long)(random_bits(t) % (uint64_t)(high - low + 1)));
    return a;
}

static inline void upload_arrays(trial *t) {
    for (array *a = t->arrays; a < t->arrays + t->array_count; a++)
        CHECK_OK(gantry_upload_typed(stream, a->whole, a->type, a->memory, whole_count(a)));
}

/* Sends the arrays to the device, and returns the stream or recorder for the call under test. */
static inline gantry_stream *start(trial *t) {
    upload_arrays(t);
    return t->stream;
}

/* Waits for the work. A graph runs twice from the same input, to show that it depends on nothing that it left. */
static inline void finish(trial *t) {
    if (t->graph) {
        CHECK_OK(gantry_graph_launch(stream, t->graph));
        upload_arrays(t);
        CHECK_OK(gantry_graph_launch(stream, t->graph));
    }
    CHECK_OK(gantry_stream_sync(stream));
}

/* Each array on the device, margins and all, must have the bytes that the check has by now put in its twin. */
static inline void compare_array(const trial *t, const array *a) {
    size_t size = a->type.size, at = 0;
    char *actual = malloc(whole_count(a) * size);
    CHECK(actual);
    CHECK_OK(gantry_download_typed(stream, a->whole, a->type, actual, whole_count(a)));
    CHECK_OK(gantry_stream_sync(stream));
    while (at < whole_count(a) && memcmp(actual + at * size, a->memory + at * size, size) == 0)
        at++;
    free(actual);
    if (at < whole_count(a))
        test_fail(__FILE__, __LINE__, "array %td differs at element %td, for %zu %s of %s %s", a - t->arrays,
                  (ptrdiff_t)(at - a->margin_before), t->count, t->unaligned ? "unaligned" : "aligned", t->type.name,
                  t->graph ? "in a graph" : "on a stream");
}

static inline void run_trial(void (*check)(trial *), gantry_type type, size_t count, bool unaligned, bool in_graph) {
    trial t = {.type = type, .count = count, .unaligned = unaligned, .stream = stream, .seed = count};
    if (in_graph) {
        t.graph = gantry_graph_new(gpu);
        t.stream = gantry_graph_recorder(t.graph);
    }
    check(&t);
    for (array *a = t.arrays; a < t.arrays + t.array_count; a++) {
        compare_array(&t, a);
        gantry_buffer_free(a->buffer);
        gantry_buffer_free(a->whole);
        free(a->memory);
    }
    gantry_graph_free(t.graph);
}

static inline bool wants_everything(void) {
    return !test_on_emulator() || getenv("GANTRY_TEST_ALL");
}

static inline void run_size(void (*check)(trial *), gantry_type type, size_t count, size_t turn) {
    for (size_t way = 0; way < 4; way++)
        if (wants_everything() || way == turn % 4)
            run_trial(check, type, count, way & 1, way & 2);
}

/* Runs a check on 0, 1, odd sizes, and either side of each of `edges`, a list that ends in 0. */
static inline void for_each_size(void (*check)(trial *), gantry_type type, const size_t *edges) {
    static const size_t odd_sizes[] = {0, 1, 2, 33, 1001, 41003};
    size_t turn = type.size;
    for (size_t i = 0; i < COUNT_OF(odd_sizes); i++)
        run_size(check, type, odd_sizes[i], turn++);
    for (; *edges; edges++)
        for (size_t count = *edges - 1; count <= *edges + 1; count++)
            run_size(check, type, count, turn++);
    if (!test_on_emulator()) /* enough tiles for blocks to wait on one another */
        run_trial(check, type, 400009, type.size % 8, false);
}

#define EDGES(...) ((const size_t[]){__VA_ARGS__, 0})

static inline void for_each_type_and_size(void (*check)(trial *), const size_t *edges) {
#define TYPE_OF(T) GANTRY_TYPE(T),
    const gantry_type types[] = {EACH_NUMBER(TYPE_OF)};
    for (size_t i = 0; i < (wants_everything() ? COUNT_OF(types) : SAMPLED_TYPES); i++)
        for_each_size(check, types[i], edges);
}

/* Maps x to scale * x + shift. Composing two is associative but doesn't commute, and 12 bytes divide no wide load. */
GANTRY_SHARE(affine_source, typedef struct { unsigned scale, shift, length; } affine;)

#define COMPOSE GANTRY_OPERATOR("{a.scale * b.scale, a.shift * b.scale + b.shift, a.length + b.length}", "{1, 0, 0}")

static inline affine compose(affine a, affine b) {
    return (affine){a.scale * b.scale, a.shift * b.scale + b.shift, a.length + b.length};
}

static inline affine *affine_at(const array *a, size_t index) {
    return element(a, index);
}

static inline array *random_affines(trial *t, size_t count) {
    array *a = new_array(t, GANTRY_TYPE(affine), count);
    for (size_t i = 0; i < count; i++)
        *affine_at(a, i) = (affine){(unsigned)random_bits(t) | 1, (unsigned)random_bits(t), 1};
    return a;
}

/* The largest element that a tile takes. */
GANTRY_SHARE(bulky_source, typedef struct { unsigned key, rest[63]; } bulky;)

static inline array *random_bulkies(trial *t, size_t count) {
    array *a = new_array(t, GANTRY_TYPE(bulky), count);
    for (size_t i = 0; i < count; i++)
        *(bulky *)element(a, i) = (bulky){(unsigned)random_bits(t) % 100, {[62] = (unsigned)i}};
    return a;
}

static inline void copy_element(array *target, size_t to, const array *source, size_t from) {
    memcpy(element(target, to), element(source, from), target->type.size);
}

#endif
