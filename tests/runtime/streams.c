/* Streams and events: order, errors, host calls, and what outlives a free. */
#include "fixtures.h"

#include "base/alloc.h"

#include <cuda.h>

typedef struct Tally {
    int calls, destroyed;
    gantry_status answer;
} Tally;

static gantry_status count_call(void *data) {
    Tally *tally = data;
    tally->calls += !tally->destroyed;
    return tally->answer ? gantry_fail(tally->answer, "call %d went wrong", tally->calls) : GANTRY_OK;
}

static void count_destruction(void *data) {
    ((Tally *)data)->destroyed++;
}

TEST(work_after_a_failure_is_skipped_until_the_sync) {
    gantry_buffer *buffer = new_ramp(1, 1);
    Tally tally = {0};
    gantry_fill(stream, buffer, 2);
    gantry_stream_fail(stream, GANTRY_ERROR_USER, "the first of %d", 2);
    gantry_stream_fail(stream, GANTRY_ERROR_LIMIT, "the second");
    CHECK_FAILS(gantry_fill(stream, buffer, 3), GANTRY_ERROR_USER, "the first of 2");
    CHECK(!gantry_buffer_new(stream, GANTRY_TYPE(int), 1));
    CHECK_STICKS(gantry_stream_call(stream, count_call, &tally, count_destruction), GANTRY_ERROR_USER,
                 "the first of 2");
    CHECK(tally.calls == 0 && tally.destroyed == 1);
    CHECK_EQ(int_at(buffer, 0), 2);
    gantry_buffer_free(buffer);
}

TEST(a_null_handle_keeps_the_reason_for_it) {
    gantry_device *absent = gantry_device_open(99);
    gantry_stream *none = gantry_stream_new(absent);
    gantry_buffer *buffer = gantry_buffer_new(none, GANTRY_TYPE(float), 1);
    gantry_kernel *saxpy = new_saxpy();
    CHECK_FAILS(gantry_stream_sync(none), GANTRY_ERROR_NO_DEVICE, "there is no device 99");
    CHECK_STICKS(gantry_for(stream, saxpy, 1, 1, buffer, buffer), GANTRY_ERROR_NO_DEVICE, "there is no device 99");
    CHECK_STICKS(gantry_fill(stream, buffer, 0), GANTRY_ERROR_ARGUMENT, "the buffer is NULL");
    gantry_kernel_free(saxpy);
}

static void note_error(gantry_status status, const char *message, void *data) {
    *(int *)data += status == GANTRY_ERROR_USER && strstr(message, "wrong");
}

TEST(the_callback_hears_of_each_kept_error_once) {
    int heard = 0;
    gantry_stream_on_error(stream, note_error, &heard);
    gantry_stream_fail(stream, GANTRY_ERROR_USER, "wrong");
    gantry_stream_fail(stream, GANTRY_ERROR_USER, "wrong again");
    CHECK_EQ(heard, 1);
    gantry_stream_sync(stream);
    Tally failing = {.answer = GANTRY_ERROR_USER};
    gantry_stream_call(stream, count_call, &failing, NULL);
    gantry_stream_sync(stream);
    CHECK_EQ(heard, 2);
}

TEST(a_host_call_runs_in_order_and_is_destroyed_once) {
    Tally tallies[3] = {{0}, {.answer = GANTRY_ERROR_USER}, {.answer = GANTRY_ERROR_LIMIT}};
    for (int i = 0; i < 3; i++)
        CHECK_OK(gantry_stream_call(stream, count_call, &tallies[i], count_destruction));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_USER, "call 1 went wrong");
    CHECK_OK(gantry_stream_sync(stream));
    for (int i = 0; i < 3; i++)
        CHECK(tallies[i].calls == 1 && tallies[i].destroyed == 1);
}

TEST(an_event_orders_streams_and_times_them) {
    gantry_stream *other = gantry_stream_new_with(gpu, GANTRY_STREAM_OPTIONS(.priority = 1000));
    gantry_event *start = gantry_event_new(gpu), *filled = gantry_event_new(gpu);
    gantry_buffer *buffer = new_ramp(50000, 0);
    double seconds = -1;
    CHECK_FAILS(gantry_event_elapsed(start, filled, &seconds), GANTRY_ERROR_STATE, "has not been recorded");
    gantry_event_record(other, start);
    gantry_fill(other, buffer, 8);
    gantry_event_record(other, filled);
    gantry_stream_wait(stream, filled);
    CHECK_EQ(int_at(buffer, 49999), 8);
    CHECK(gantry_event_is_done(filled) && gantry_stream_is_done(stream));
    CHECK_OK(gantry_event_elapsed(start, filled, &seconds));
    CHECK(seconds > 0);
    gantry_buffer_free(buffer);
    gantry_event_free(start);
    gantry_event_free(filled);
    gantry_stream_free(other);
}

TEST(an_event_passes_errors_on) {
    gantry_stream *other = gantry_stream_new(gpu);
    gantry_event *event = gantry_event_new(gpu);
    gantry_stream_fail(other, GANTRY_ERROR_USER, "upstream");
    gantry_event_record(other, event);
    gantry_stream_sync(other);
    CHECK_FAILS(gantry_event_sync(event), GANTRY_ERROR_USER, "upstream");
    CHECK_STICKS(gantry_stream_wait(stream, event), GANTRY_ERROR_USER, "upstream");

    Tally late = {.answer = GANTRY_ERROR_LIMIT};
    gantry_stream_call(other, count_call, &late, NULL);
    CHECK_OK(gantry_event_record(other, event));
    CHECK_OK(gantry_stream_wait(stream, event));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_LIMIT, "went wrong");
    CHECK_FAILS(gantry_stream_sync(other), GANTRY_ERROR_LIMIT, "went wrong");

    gantry_event_record(other, event);
    CHECK_OK(gantry_stream_wait(stream, event));
    gantry_event_free(event);
    gantry_stream_free(other);
}

TEST(work_in_flight_keeps_alive_what_it_uses) {
    gantry_stream *other = gantry_stream_new(gpu);
    gantry_event *done = gantry_event_new(gpu);
    gantry_module *module =
        gantry_module_compile(gpu, "__global__ void add(const int *in, int *out) { *out += *in; }", NULL);
    gantry_kernel *add = gantry_module_kernel(module, "add");
    gantry_buffer *in = new_ramp(1, 5), *out = new_ramp(1, 1);
    gantry_launch(other, add, GANTRY_SHAPE(.grid = {1}, .block = {1}), in, out);
    gantry_event_record(other, done);
    gantry_buffer_free(in);
    gantry_kernel_free(add);
    gantry_module_free(module);
    gantry_stream_free(other);
    gantry_buffer *usurper = new_ramp(1, 1000);
    CHECK_OK(gantry_stream_sync(stream));
    gantry_stream_wait(stream, done);
    CHECK_EQ(int_at(out, 0), 6);
    gantry_buffer_free(usurper);
    gantry_buffer_free(out);
    gantry_event_free(done);
}

TEST(handles_outlive_their_device) {
    gantry_device *device = gantry_device_open(0);
    gantry_stream *late = gantry_stream_new(device);
    gantry_buffer *pinned = gantry_buffer_new_pinned(late, GANTRY_TYPE(int), 1);
    Tally tally = {0};
    gantry_device_close(device);
    gantry_fill(late, pinned, 3);
    gantry_stream_call(late, count_call, &tally, count_destruction);
    gantry_stream_free(late);
    CHECK(tally.calls == 1 && tally.destroyed == 1);
    CHECK_EQ(*(int *)gantry_buffer_host(pinned), 3);
    gantry_buffer_free(pinned);
}

TEST(passing_streams_leave_nothing_behind) {
    gantry_buffer *buffer = new_ramp(1, 0);
    size_t settled = 0;
    for (int round = 0; round < 200; round++) {
        gantry_stream *head = gantry_stream_new(gpu);
        gantry_fill(head, buffer, round);
        CHECK_OK(gantry_stream_sync(head));
        gantry_stream_free(head);
        settled = round == 10 ? gantry_live_objects() : settled;
    }
    CHECK_OK(gantry_device_trim(gpu));
    CHECK(gantry_live_objects() <= settled);
    gantry_buffer_free(buffer);
}

TEST(a_launch_allocates_nothing) {
    gantry_kernel *saxpy = new_saxpy();
    gantry_buffer *x = gantry_buffer_from(stream, &(float){1}, 1);
    size_t before = gt_alloc_total();
    for (int i = 0; i < 100; i++)
        CHECK_OK(gantry_for(stream, saxpy, 1, 0.0f, x, x));
    CHECK_EQ(gt_alloc_total(), before);
    gantry_buffer_free(x);
    gantry_kernel_free(saxpy);
}

TEST(ranges_must_balance) {
    CHECK_OK(gantry_stream_push_range(stream, "step"));
    CHECK_OK(gantry_stream_pop_range(stream));
    CHECK_STICKS(gantry_stream_pop_range(stream), GANTRY_ERROR_STATE, "no open range");
}

TEST_ALONE(a_fault_names_the_recent_launches) {
    test_without_checks();
    gantry_kernel *saxpy = new_saxpy(), *stray = gantry_kernel_for(gpu, "int *nowhere", "nowhere[i] = 1;");
    gantry_buffer *x = gantry_buffer_from(stream, &(float){1}, 1);
    char launches[2048];
    int line = __LINE__;
    gantry_for(stream, saxpy, 1, 1, x, x);
    gantry_for(stream, stray, 1, GANTRY_NULL);
    snprintf(launches, sizeof launches, "%s:%d: stray\n    %s:%d: saxpy", __FILE__, line + 2, __FILE__, line + 1);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, launches);
    CHECK_CONTAINS(gantry_last_error(), "until the process ends");
    gantry_for(stream, saxpy, 1, 1, x, x);
    CHECK_EQ(gantry_stream_sync(stream), GANTRY_ERROR_FAULT);
    gantry_buffer_free(x);
    gantry_kernel_free(saxpy);
    gantry_kernel_free(stray);
}

TEST(the_per_thread_stream_cannot_be_wrapped) {
    CHECK_NULL(gantry_stream_wrap(gpu, CU_STREAM_PER_THREAD), GANTRY_ERROR_ARGUMENT, "another stream on each thread");
}
