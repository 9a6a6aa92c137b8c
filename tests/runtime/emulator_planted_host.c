/* Bugs that are planted in how work is queued, or in what a kernel is given, and their mended twins. */
#include "planted.h"

#include <stdint.h>

enum { COUNT = 64, MOST_BUFFERS = 8 };

/* What a case makes is freed when it has queued its work. */
static gantry_buffer *buffers[MOST_BUFFERS];
static size_t buffer_count;
static gantry_stream *side;
static void (*body)(bool mended);
static int downloaded[COUNT];

static gantry_buffer *keep(gantry_buffer *buffer) {
    CHECK(buffer && buffer_count < MOST_BUFFERS);
    return buffers[buffer_count++] = buffer;
}

/* It is ready for every stream. */
static gantry_buffer *ramp(void) {
    gantry_buffer *buffer = keep(new_ramp(COUNT, 0));
    CHECK_OK(gantry_stream_sync(stream));
    return buffer;
}

static void follow(gantry_stream *follower, gantry_stream *leader) {
    gantry_event *event = gantry_event_new(gpu);
    gantry_event_record(leader, event);
    gantry_stream_wait(follower, event);
    gantry_event_free(event);
}

static void queue_case(bool mended) {
    buffer_count = 0;
    side = gantry_stream_new(gpu);
    body(mended);
    while (buffer_count)
        gantry_buffer_free(buffers[--buffer_count]);
    follow(stream, side);
    gantry_stream_free(side);
}

/* The line of the loop that was made last, which its report must name. */
static int loop_line;

#define LOOP(on, count, parameters, text, ...)                                                                         \
    do {                                                                                                               \
        gantry_kernel *loop = gantry_kernel_for(gpu, parameters, text);                                                \
        loop_line = __LINE__;                                                                                          \
        gantry_for(on, loop, count, __VA_ARGS__);                                                                      \
        gantry_kernel_free(loop);                                                                                      \
    } while (0)

static void try_case(void (*chosen)(bool mended), const char *kind, const char *detail) {
    body = chosen;
    loop_line = 0;
    const char *report = try_planted(queue_case, kind);
    char place[64];
    snprintf(place, sizeof place, "emulator_planted_host.c:%d: ", loop_line);
    if (report)
        CHECK_CONTAINS(report, detail);
    if (report && loop_line)
        CHECK_CONTAINS(report, place);
}

#define HOST_BUG(name, kind, detail)                                                                                   \
    static void name(bool mended);                                                                                     \
    TEST(name##_is_found) {                                                                                            \
        try_case(name, kind, detail);                                                                                  \
    }                                                                                                                  \
    static void name(bool mended)

HOST_BUG(reader_skips_the_wait, RACE, "gantry_stream_wait()") {
    gantry_buffer *x = ramp(), *y = ramp();
    gantry_fill(side, x, 1);
    if (mended)
        follow(stream, side);
    LOOP(stream, COUNT, "const int *x, int *y", "y[i] = x[i];", x, y);
}

HOST_BUG(writer_skips_the_wait, RACE, "x[0], in the buffer \"x\"") {
    gantry_buffer *x = ramp(), *y = ramp();
    LOOP(side, COUNT, "const int *x, int *y", "y[i] = x[i];", x, y);
    if (mended)
        follow(stream, side);
    gantry_fill(stream, x, 1);
}

HOST_BUG(event_recorded_too_soon, RACE, "a download read it") {
    gantry_buffer *x = ramp(), *y = ramp();
    follow(stream, side);
    LOOP(side, COUNT, "const int *x, int *y", "y[i] = x[i];", x, y);
    if (mended)
        follow(stream, side);
    gantry_download(stream, y, downloaded, COUNT);
}

HOST_BUG(halves_overlap_by_one, RACE, "a fill wrote it") {
    gantry_buffer *x = ramp();
    gantry_fill(side, keep(gantry_buffer_slice(x, 0, mended ? 32 : 33)), -1);
    LOOP(stream, 32, "int *x", "x[i] = i;", keep(gantry_buffer_slice(x, 32, 32)));
}

HOST_BUG(waits_for_two_of_three_readers, RACE, "a thread read it") {
    gantry_buffer *x = ramp(), *copies[] = {ramp(), ramp(), ramp()};
    gantry_stream *readers[3];
    for (int i = 0; i < 3; i++) {
        readers[i] = gantry_stream_new(gpu);
        LOOP(readers[i], COUNT, "const int *x, int *y", "y[i] = x[i];", x, copies[i]);
        follow(side, readers[i]);
    }
    /* This has the readers run in order, and orders nothing before the fill. */
    gantry_stream *writer = gantry_stream_new(gpu);
    for (int i = 0; i < 3; i++)
        if (mended || i != 1)
            follow(writer, readers[i]);
    gantry_fill(writer, x, 0);
    follow(side, writer);
    gantry_stream_free(writer);
    for (int i = 0; i < 3; i++)
        gantry_stream_free(readers[i]);
}

HOST_BUG(graph_hides_a_pointer_in_an_integer, RACE, "they need an edge") {
    gantry_buffer *x = ramp(), *y = ramp();
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_fill(recorder, x, 1);
    gantry_arg declared = mended ? GANTRY_ARG(x) : GANTRY_NULL;
    LOOP(recorder, COUNT, "const int *, long long x, int *y", "y[i] = ((int *)x)[i];", declared,
         (intptr_t)gantry_buffer_address(x), y);
    gantry_graph_launch(stream, graph);
    gantry_graph_free(graph);
}

HOST_BUG(graph_beside_a_stream, RACE, "a copy read it") {
    gantry_buffer *x = ramp(), *y = ramp();
    gantry_graph *graph = gantry_graph_new(gpu);
    LOOP(gantry_graph_recorder(graph), COUNT, "int *x", "x[i]++;", x);
    gantry_graph_launch(mended ? stream : side, graph);
    gantry_copy(stream, y, x);
    gantry_graph_free(graph);
}

HOST_BUG(upload_one_short, UNWRITTEN, "x[63]") {
    gantry_buffer *x = keep(new_unwritten(COUNT));
    gantry_upload(stream, x, downloaded, COUNT - !mended);
    LOOP(stream, COUNT, "const int *x, int *y", "y[i] = x[i];", x, ramp());
}

HOST_BUG(unwritten_through_a_copy, UNWRITTEN, "x[32]") {
    gantry_buffer *source = keep(new_unwritten(COUNT)), *x = ramp(), *y = ramp();
    gantry_fill(stream, keep(gantry_buffer_slice(source, 0, mended ? COUNT : 32)), 1);
    gantry_copy(stream, x, source);
    LOOP(stream, COUNT, "const int *x, int *y", "y[i] = x[i];", x, y);
}

HOST_BUG(downloads_the_wrong_buffer, UNWRITTEN, "a download read it") {
    gantry_buffer *x = ramp(), *y = keep(new_unwritten(COUNT));
    gantry_download(stream, mended ? x : y, downloaded, COUNT);
}

HOST_BUG(map_adds_to_its_output, UNWRITTEN, "y[0]") {
    gantry_buffer *x = ramp(), *y = keep(new_unwritten(COUNT));
    gantry_kernel *map = gantry_kernel_map(gpu, "const int *x, int *y", mended ? "if (x % 2) y = x;" : "y += x;");
    gantry_map(stream, map, x, y);
    gantry_kernel_free(map);
}

HOST_BUG(managed_memory_partly_set, UNWRITTEN, "x[60]") {
    gantry_buffer *y = ramp(), *x = keep(gantry_buffer_new_managed(stream, GANTRY_TYPE(int), COUNT));
    memset(gantry_buffer_host(x), 0, (mended ? COUNT : 60) * sizeof(int));
    LOOP(stream, COUNT, "const int *x, int *y", "y[i] = x[i];", x, y);
}

HOST_BUG(reads_past_its_slice, STRAY, "x[16], past the end of the buffer \"x\"") {
    gantry_buffer *x = keep(gantry_buffer_slice(ramp(), 8, 16)), *y = ramp();
    LOOP(stream, 17 - mended, "const int *x, int *y", "y[i] = x[i];", x, y);
}

HOST_BUG(overruns_into_the_next_slice, STRAY, "a[32], past the end of the buffer \"a\"") {
    gantry_buffer *all = ramp(), *y = ramp();
    gantry_buffer *a = keep(gantry_buffer_slice(all, 0, 32)), *b = keep(gantry_buffer_slice(all, 32, 32));
    LOOP(stream, 33 - mended, "const int *a, const int *b, int *y", "y[i] = a[i] + b[i % 32];", a, b, y);
}

HOST_BUG(runs_into_a_rows_padding, STRAY, "x[0][5], past the end of a row") {
    gantry_buffer *y = ramp(), *x = keep(gantry_buffer_new_pitched(stream, GANTRY_TYPE(int), 5, 3, 1));
    gantry_fill(stream, x, 1);
    LOOP(stream, 6 - mended, "const int *x, int *y", "y[i] = x[i];", x, y);
}

HOST_BUG(runs_below_a_box, STRAY, "x[0][2][0], ") {
    gantry_buffer *y = ramp(), *volume = keep(gantry_buffer_new_3d(stream, GANTRY_TYPE(int), 2, 3, 2));
    gantry_buffer *x = keep(gantry_buffer_box(volume, 0, 0, 0, 2, 2, 2));
    gantry_fill(stream, volume, 1);
    LOOP(stream, 5 - mended, "const int *x, int *y", "y[i] = x[i] + x[6 + i % 4];", x, y);
}

HOST_BUG(follows_a_host_pointer, STRAY, "it is a host pointer") {
    gantry_buffer *x = ramp(), *y = ramp();
    intptr_t address = mended ? (intptr_t)gantry_buffer_address(x) : (intptr_t)downloaded;
    LOOP(stream, COUNT, "const int *, long long x, int *y", "y[i] = ((int *)x)[i];", x, address, y);
}

HOST_BUG(follows_a_pointer_to_a_freed_buffer, STRAY, "in a freed buffer") {
    gantry_buffer *y = ramp(), *x = new_ramp(COUNT, 0);
    intptr_t address = (intptr_t)gantry_buffer_address(x);
    if (!mended)
        gantry_buffer_free(x);
    LOOP(stream, COUNT, "long long x, int *y", "y[i] = ((int *)x)[i];", address, y);
    if (mended)
        keep(x);
}
