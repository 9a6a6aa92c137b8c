/* The timeline that GANTRY_TRACE writes. A process has one trace, so each test runs alone. */
#include "fixtures.h"

#include "base/alloc.h"
#include "device/timeline.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char path[1024];

static void set_trace(const char *name) {
    snprintf(path, sizeof path, "%s/%s", test_folder(), name);
    setenv("GANTRY_TRACE", path, true);
}

static void start_tracing(void) {
    set_trace("trace.json");
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    gpu = gantry_device_open(0);
    stream = gantry_stream_new(gpu);
    CHECK(stream);
}

static const char *file_text(void) {
    static char text[1 << 22];
    FILE *file = fopen(path, "r");
    CHECK(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

typedef struct Bars {
    size_t count;
    double start, end; /* of the last */
} Bars;

/* The timed events whose line holds `part`. */
static Bars bars_with(const char *part) {
    Bars bars = {0};
    FILE *file = fopen(path, "r");
    CHECK(file);
    char line[2048];
    bool is_closed = false;
    while (fgets(line, sizeof line, file)) {
        const char *start = strstr(line, "\"ts\":"), *duration = strstr(line, "\"dur\":");
        is_closed = strcmp(line, "]\n") == 0;
        if (start && duration && strstr(line, part)) {
            bars.count++;
            bars.start = strtod(strchr(start, ':') + 1, NULL);
            bars.end = bars.start + strtod(strchr(duration, ':') + 1, NULL);
        }
    }
    fclose(file);
    CHECK(is_closed);
    return bars;
}

static Bars bars_from_line(int line) {
    char part[64];
    snprintf(part, sizeof part, "trace.c\",\"line\":%d", line);
    return bars_with(part);
}

TEST_ALONE(a_streams_work_is_written_with_its_place) {
    start_tracing();
    int values[4] = {0}, line = __LINE__;
    gantry_kernel *twice = gantry_kernel_map(gpu, "int *x", "x *= 2;");
    gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
    gantry_buffer *y = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
    gantry_fill(stream, x, 21);
    gantry_map(stream, twice, x);
    gantry_copy(stream, y, x);
    gantry_download(stream, y, values, 4);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(values[3], 42);
    CHECK_EQ(bars_from_line(line + 1).count, 1);
    for (int step = line + 4; step <= line + 7; step++)
        CHECK_EQ(bars_from_line(step).count, 1);
    CHECK_EQ(bars_with("\"cat\":\"launch\",\"name\":\"twice\"").count, 1);
    CHECK_EQ(bars_with("\"bytes\":16").count, 3);
    CHECK(bars_from_line(line + 4).start < bars_from_line(line + 7).end);
}

TEST_ALONE(each_launch_of_a_graph_times_its_nodes) {
    start_tracing();
    gantry_kernel *twice = gantry_kernel_map(gpu, "int *x", "x *= 2;");
    gantry_buffer *x = new_ramp(4, 1), *y = new_ramp(4, 0);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    int line = __LINE__;
    gantry_map(recorder, twice, x);
    gantry_map(recorder, twice, x);
    gantry_copy(recorder, y, x);
    CHECK(!strstr(gantry_graph_dot(graph), " us"));
    for (int i = 0; i < 3; i++)
        gantry_graph_launch(stream, graph);
    CHECK_EQ(int_at(y, 0), 64);
    CHECK_CONTAINS(gantry_graph_dot(graph), " us for all\"]");
    CHECK_CONTAINS(gantry_graph_dot(graph), "label=\"copy\\n");

    gantry_graph_launch(stream, graph);
    gantry_graph_free(graph);
    CHECK_OK(gantry_stream_sync(stream));
    Bars launches = bars_with("\"cat\":\"graph\""), maps = bars_with("twice + twice"),
         copies = bars_from_line(line + 3);
    CHECK(launches.count == 4 && maps.count == 4 && copies.count == 4);
    CHECK(launches.start < copies.end && maps.start < copies.end && maps.start < launches.end);
}

TEST_ALONE(a_conditional_is_one_bar) {
    if (!test_has_conditionals())
        test_skip("the device has no conditionals");
    start_tracing();
    gantry_kernel *count_down = gantry_kernel_map(gpu, "int *x", "x -= 1;");
    gantry_buffer *left = new_ramp(1, 5);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_while(gantry_graph_recorder(graph), left);
    gantry_map(gantry_graph_recorder(graph), count_down, left);
    gantry_end(gantry_graph_recorder(graph));
    gantry_graph_launch(stream, graph);
    CHECK_EQ(int_at(left, 0), 0);
    CHECK_EQ(bars_with("\"cat\":\"node\"").count, 1);
    CHECK_EQ(bars_with("\"name\":\"while\"").count, 1);
}

TEST_ALONE(names_stay_text) {
    start_tracing();
    gantry_buffer *x = new_ramp(4, 0);
    gantry_buffer_set_name(x, "\"}\\\n\xc3\xa9 \xe9 \xed\xa0\x80 %s\xf0\x9f");
    gantry_fill(stream, x, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_CONTAINS(file_text(), "\"\\\"}\\\\\\u000a\xc3\xa9 \\ufffd \\ufffd\\ufffd\\ufffd %s\\ufffd\\ufffd\"");
}

TEST_ALONE(memory_is_bounded_with_no_sync_and_all_is_freed) {
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    stream = NULL, gpu = NULL;
    size_t live = gantry_live_objects();
    start_tracing();
    gantry_buffer *x = new_ramp(1, 0);
    size_t blocks = gt_alloc_live(), limit = GT_MAX_WAITING_SPANS;
    for (size_t i = 0; i < 3 * limit; i++)
        CHECK_OK(gantry_fill(stream, x, 1));
    CHECK(gt_alloc_live() < blocks + 2 * limit + 10); /* a span and its description */
    gantry_buffer_free(x);
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    stream = NULL, gpu = NULL;
    CHECK_EQ(bars_with("\"cat\":\"fill\"").count, 3 * limit);
    CHECK_EQ(gantry_live_objects(), live);
}

static void check_refused(const char *cause) {
    CHECK(!gantry_device_open(0));
    CHECK_FAILS(gantry_last_status(), GANTRY_ERROR_ARGUMENT, cause);
    CHECK_CONTAINS(gantry_last_error(), path);
    gantry_clear_error();
}

TEST_ALONE(a_file_that_cant_be_written_is_refused) {
    set_trace("missing/trace.json");
    check_refused("No such file");
    set_trace(".");
    check_refused("Is a directory");
    set_trace("pipe");
    CHECK_EQ(mkfifo(path, 0600), 0);
    check_refused("a pipe");

    set_trace("main.c");
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    CHECK_EQ(write(file, "int x;", 6), 6);
    check_refused("other than an earlier trace");
    CHECK_CONTAINS(file_text(), "int x;");
    CHECK_EQ(flock(file, LOCK_EX), 0);
    check_refused("put %p in the name");
    close(file);

    set_trace("run-%p.json");
    CHECK(gantry_device_open(0));
    snprintf(path, sizeof path, "%s/run-%d.json", test_folder(), (int)getpid());
    CHECK_CONTAINS(file_text(), "Gantry: host");
}

TEST_ALONE(a_failed_write_is_reported_once_and_leaves_a_whole_file) {
    start_tracing();
    gantry_buffer *x = new_ramp(1, 0);
    for (int i = 0; i < 100; i++)
        gantry_fill(stream, x, i);
    struct rlimit usual;
    CHECK_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
    gantry_status status = gantry_stream_sync(stream);
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK_FAILS(status, GANTRY_ERROR_LIMIT, "ends early: File too large");
    CHECK_EQ(int_at(x, 0), 99);
    size_t count = bars_with("\"cat\":\"fill\"").count;
    CHECK(count > 0 && count < 100);
}
