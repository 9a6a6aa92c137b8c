/* Fails each driver call and each allocation of a program in turn. Every run must end in the right answer or in an
 * error with a message, and leave nothing behind. */
#include "harness.h"

#include "../emulator/emulator.h"
#include "base/alloc.h"

#include <stdio.h>
#include <string.h>

enum { COUNT = 4 };

/* What a program made and found. It checks no call but its last, as a user's may. */
typedef struct Run {
    gantry_device *device;
    gantry_stream *main, *side;
    int values[COUNT];
    int calls_made, calls_destroyed;
} Run;

typedef gantry_status Program(Run *run);

static gantry_status do_nothing(void *run) {
    (void)run;
    return GANTRY_OK;
}

static void count_destroyed(void *run) {
    ((Run *)run)->calls_destroyed++;
}

static void call_host(Run *run, gantry_stream *on) {
    run->calls_made++;
    gantry_stream_call(on, do_nothing, run, count_destroyed);
}

static gantry_status on_streams(Run *run) {
    static const char source[] = "__device__ int offset;\n"
                                 "template <class T> __global__ void add(T *x) { x[threadIdx.x] += offset; }\n";
    gantry_module *module =
        gantry_module_compile(run->device, source, GANTRY_MODULE_OPTIONS(.kernels = GANTRY_LIST("add<int>")));
    gantry_kernel *add = gantry_module_kernel(module, "add<int>");
    gantry_buffer *offset = gantry_module_global(module, "offset", GANTRY_TYPE(int));
    gantry_buffer *x = gantry_buffer_from(run->main, ((int[]){0, 1}), 2);
    gantry_buffer *pinned = gantry_buffer_new_pinned(run->main, GANTRY_TYPE(int), COUNT);
    gantry_event *ready = gantry_event_new(run->device);

    gantry_buffer_resize(run->main, x, COUNT);
    gantry_buffer *tail = gantry_buffer_slice(x, 2, 2);
    gantry_upload(run->main, tail, ((int[]){2, 3}), 2);
    gantry_fill(run->main, offset, 10);
    gantry_event_record(run->main, ready);
    gantry_stream_wait(run->side, ready);
    gantry_launch(run->side, add, GANTRY_SHAPE(.grid = {1}, .block = {COUNT}), x);
    call_host(run, run->side);
    gantry_copy(run->side, pinned, x);
    gantry_download(run->side, pinned, run->values, COUNT);

    gantry_event_free(ready);
    gantry_buffer_free(pinned);
    gantry_buffer_free(tail);
    gantry_buffer_free(x);
    gantry_buffer_free(offset);
    gantry_kernel_free(add);
    gantry_module_free(module);
    return gantry_stream_sync(run->side);
}

static gantry_status in_a_graph(Run *run) {
    gantry_kernel *add = gantry_kernel_map(run->device, "int amount, int *x", "x += amount;");
    gantry_kernel *count_down = gantry_kernel_for(run->device, "int *left", "--*left;");
    gantry_buffer *x = gantry_buffer_from(run->main, ((int[]){0, 1, 2, 3}), COUNT);
    gantry_buffer *spare = gantry_buffer_from(run->main, ((int[]){0, 0, 0, 0}), COUNT);
    gantry_buffer *left = gantry_buffer_new(run->main, GANTRY_TYPE(int), 1);

    gantry_graph *graph = gantry_graph_new(run->device);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_var *amount = gantry_var_new(graph, 100), *target = gantry_var_new(graph, spare);
    gantry_fill(recorder, left, 2);
    gantry_while(recorder, left);
    gantry_map(recorder, add, amount, target);
    gantry_map(recorder, add, 2, target);
    gantry_for(recorder, count_down, 1, left);
    gantry_end(recorder);
    call_host(run, recorder);

    gantry_graph_launch(run->main, graph);
    gantry_var_set(amount, 3);
    gantry_var_set(target, x);
    gantry_graph_launch(run->main, graph);
    gantry_download(run->main, x, run->values, COUNT);

    gantry_graph_free(graph);
    gantry_buffer_free(left);
    gantry_buffer_free(spare);
    gantry_buffer_free(x);
    gantry_kernel_free(count_down);
    gantry_kernel_free(add);
    return gantry_stream_sync(run->main);
}

static gantry_status past_the_cache(Run *run) {
    gantry_kernel *number = gantry_kernel_for_at(run->device, "int *x", "x[i] = 10 + i;",
                                                 GANTRY_MODULE_OPTIONS(.no_disk_cache = true), NULL);
    gantry_buffer *x = gantry_buffer_new(run->main, GANTRY_TYPE(int), COUNT);
    gantry_for(run->main, number, COUNT, x);
    gantry_download(run->main, x, run->values, COUNT);
    gantry_buffer_free(x);
    gantry_kernel_free(number);
    return gantry_stream_sync(run->main);
}

typedef size_t FailAt(size_t n);

#define REQUIRE(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "failure %zu: " #condition, n))

/* Returns false once n is past the program's last call. */
static bool run_failing(Program *program, FailAt *fail_at, size_t n, size_t *errors) {
    size_t blocks = gt_alloc_live(), objects = gt_emulator_live_objects();
    gantry_clear_error();
    fail_at(n);
    Run run = {.device = gantry_device_open(0)};
    run.main = gantry_stream_new(run.device);
    run.side = gantry_stream_new(run.device);
    gantry_status status = program(&run);
    char message[256];
    snprintf(message, sizeof message, "%s", gantry_last_error());
    gantry_stream_free(run.side);
    gantry_stream_free(run.main);
    gantry_device_close(run.device);
    bool fired = fail_at(0) == 0 && n != 0;

    if (status == GANTRY_OK)
        REQUIRE(memcmp(run.values, (int[]){10, 11, 12, 13}, sizeof run.values) == 0);
    else
        REQUIRE(fired && (strstr(message, "memory") || strstr(message, "told to fail")));
    REQUIRE(run.calls_destroyed == run.calls_made);
    REQUIRE(gt_alloc_live() == blocks);
    REQUIRE(gt_emulator_live_objects() == objects);
    *errors += status != GANTRY_OK;
    return fired;
}

static void fail_each(Program *program, FailAt *fail_at) {
    test_needs_emulator("only the emulator can fail a chosen call, and count what was left");
    size_t errors = 0, n = 1;
    run_failing(program, fail_at, 0, &errors); /* fills the disk cache */
    while (run_failing(program, fail_at, n, &errors))
        n++;
    printf("    %zu failures tried, of which %zu ended in an error\n", n - 1, errors);
    CHECK(errors > 20);
}

TEST(each_driver_call_on_streams) {
    fail_each(on_streams, gt_emulator_fail_at);
}

TEST(each_allocation_on_streams) {
    fail_each(on_streams, gt_alloc_fail_at);
}

TEST(each_driver_call_in_a_graph) {
    fail_each(in_a_graph, gt_emulator_fail_at);
}

TEST(each_allocation_in_a_graph) {
    fail_each(in_a_graph, gt_alloc_fail_at);
}

TEST(each_allocation_in_a_compilation) {
    fail_each(past_the_cache, gt_alloc_fail_at);
}
