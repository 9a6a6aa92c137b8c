/* What the tests of graphs share. A GRAPH_TEST starts with an empty `graph` and its `recorder`, and whatever it has
 * passed through keep() is freed after it. */
#ifndef GANTRY_TEST_GRAPHS_H
#define GANTRY_TEST_GRAPHS_H

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gantry_graph *graph;
static gantry_stream *recorder;

static struct {
    gantry_buffer *buffers[64];
    gantry_kernel *kernels[64];
    size_t buffer_count, kernel_count;
} kept;

static inline gantry_buffer *keep(gantry_buffer *buffer) {
    if (!buffer)
        test_fail(__FILE__, __LINE__, "%s", gantry_last_error());
    CHECK(kept.buffer_count < COUNT_OF(kept.buffers));
    return kept.buffers[kept.buffer_count++] = buffer;
}

static inline gantry_kernel *keep_kernel(gantry_kernel *kernel) {
    if (!kernel)
        test_fail(__FILE__, __LINE__, "%s", gantry_last_error());
    CHECK(kept.kernel_count < COUNT_OF(kept.kernels));
    return kept.kernels[kept.kernel_count++] = kernel;
}

static inline void start_again(void) {
    gantry_graph_free(graph);
    graph = gantry_graph_new(gpu);
    recorder = gantry_graph_recorder(graph);
    CHECK(recorder);
}

static inline void clean_up(void) {
    gantry_graph_free(graph);
    while (kept.buffer_count)
        gantry_buffer_free(kept.buffers[--kept.buffer_count]);
    while (kept.kernel_count)
        gantry_kernel_free(kept.kernels[--kept.kernel_count]);
}

static inline void run_graph_test(void (*body)(void)) {
    memset(&kept, 0, sizeof kept);
    graph = NULL;
    start_again();
    body();
    clean_up();
}

static inline void skip_unless(bool possible, const char *why) {
    if (possible)
        return;
    clean_up();
    test_skip(why);
}

#define GRAPH_TEST(name)                                                                                               \
    static void body_of_##name(void);                                                                                  \
    TEST(name) {                                                                                                       \
        run_graph_test(body_of_##name);                                                                                \
    }                                                                                                                  \
    static void body_of_##name(void)

static inline gantry_buffer *ints(size_t count, int value) {
    gantry_buffer *buffer = keep(gantry_buffer_new(stream, GANTRY_TYPE(int), count));
    CHECK_OK(gantry_fill(stream, buffer, value));
    return buffer;
}

static inline gantry_buffer *slice(const gantry_buffer *buffer, size_t first, size_t count) {
    return keep(gantry_buffer_slice(buffer, first, count));
}

/* Waits for the stream. */
static inline int int_at(const gantry_buffer *buffer, size_t index) {
    int value = 0;
    gantry_buffer *element = gantry_buffer_slice(buffer, index, 1);
    gantry_download(stream, element, &value, 1);
    gantry_buffer_free(element);
    CHECK_OK(gantry_stream_sync(stream));
    return value;
}

static inline gantry_kernel *add_kernel(void) {
    return keep_kernel(gantry_kernel_for(gpu, "int a, int *x", "x[i] += a;"));
}

static inline gantry_kernel *accumulate_kernel(void) {
    return keep_kernel(gantry_kernel_for(gpu, "const int *from, int *to", "to[i] += from[i];"));
}

static inline void launch(void) {
    CHECK_OK(gantry_graph_launch(stream, graph));
}

static inline gantry_graph_info info(void) {
    const gantry_graph_info *counts = gantry_graph_get_info(graph);
    if (!counts)
        test_fail(__FILE__, __LINE__, "%s", gantry_last_error());
    return *counts;
}

/* Every edge of `graph`, as in "0>1 0>2". */
static inline const char *edges(void) {
    static char text[1024];
    size_t length = 0;
    text[0] = '\0';
    for (size_t to = 0; to < info().nodes; to++) {
        gantry_node *earlier[16];
        size_t count;
        CHECK_OK(gantry_node_dependencies(gantry_graph_node(graph, to), earlier, COUNT_OF(earlier), &count));
        CHECK(count <= COUNT_OF(earlier) && length < sizeof text / 2);
        for (size_t i = 0; i < count; i++)
            length += (size_t)sprintf(text + length, "%s%zu>%zu", length ? " " : "",
                                      gantry_node_get_info(earlier[i])->index, to);
    }
    return text;
}

static inline void check_text(const char *file, int line, const char *actual, const char *expected) {
    if (!actual || strcmp(actual, expected) != 0)
        test_fail(file, line, "got \"%s\", not \"%s\"", actual ? actual : gantry_last_error(), expected);
}

#define CHECK_TEXT(actual, expected) check_text(__FILE__, __LINE__, actual, expected)
#define CHECK_EDGES(expected) CHECK_TEXT(edges(), expected)

/* A launch must fail with this error, and hand it to the stream. */
#define CHECK_LAUNCH_FAILS(status, part)                                                                               \
    (CHECK_FAILS(gantry_graph_launch(stream, graph), status, part), gantry_clear_error(),                              \
     CHECK_FAILS(gantry_stream_sync(stream), status, part))

/* The call must be refused at once, and spoil the graph. The test goes on with a fresh one. */
#define CHECK_SPOILS(call, status, part)                                                                               \
    (CHECK_FAILS(call, status, part), gantry_clear_error(), CHECK_LAUNCH_FAILS(status, part), start_again())

#endif
