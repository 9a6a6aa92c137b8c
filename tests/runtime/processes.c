/* Buffers and events that two processes share. The second is this program again, talking over a pair of pipes. */
#include "fixtures.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 1000, TO_CHILD = 100, TO_PARENT = 101 };

typedef struct Handles {
    gantry_ipc_handle x, y, ready, done;
} Handles;

static void send_bytes(int file, const void *bytes, size_t size) {
    CHECK(write(file, bytes, size) == (ssize_t)size);
}

static void receive_bytes(int file, void *bytes, size_t size) {
    CHECK(read(file, bytes, size) == (ssize_t)size);
}

/* Adds 10 x to y once the parent has filled them, and lives until the parent has read the result. */
static void be_the_child(void) {
    Handles handles;
    receive_bytes(TO_CHILD, &handles, sizeof handles);
    CHECK(!gantry_buffer_import(stream, GANTRY_TYPE(int), &handles.x));
    CHECK_STICKS(gantry_last_status(), GANTRY_ERROR_TYPE, "holds float, not int");
    gantry_buffer *x = gantry_buffer_import(stream, GANTRY_TYPE(float), &handles.x);
    gantry_buffer *y = gantry_buffer_import(stream, GANTRY_TYPE(float), &handles.y);
    gantry_event *ready = gantry_event_import(gpu, &handles.ready), *done = gantry_event_import(gpu, &handles.done);
    CHECK(x && y && ready && done && gantry_buffer_count(y) == COUNT - 1);
    gantry_kernel *saxpy = new_saxpy();
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_for(gantry_graph_recorder(graph), saxpy, COUNT - 1, 10, x, y);
    gantry_stream_wait(stream, ready);
    gantry_graph_launch(stream, graph);
    CHECK_OK(gantry_event_record(stream, done));
    send_bytes(TO_PARENT, "!", 1);
    receive_bytes(TO_CHILD, &(char){0}, 1);
    gantry_graph_free(graph);
    gantry_kernel_free(saxpy);
    gantry_event_free(done);
    gantry_event_free(ready);
    gantry_buffer_free(y);
    gantry_buffer_free(x);
}

static pid_t start_child(int *to_child, int *from_child) {
    int down[2], up[2];
    CHECK(pipe2(down, O_CLOEXEC) == 0 && pipe2(up, O_CLOEXEC) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, down[0], TO_CHILD);
    posix_spawn_file_actions_adddup2(&actions, up[1], TO_PARENT);
    char *arguments[] = {program_invocation_name, "--alone", "two_processes_share_buffers_and_events", NULL};
    pid_t child;
    setenv("GANTRY_TEST_CHILD", "1", true);
    int error = posix_spawn(&child, "/proc/self/exe", &actions, NULL, arguments, environ);
    unsetenv("GANTRY_TEST_CHILD");
    posix_spawn_file_actions_destroy(&actions);
    close(down[0]);
    close(up[1]);
    CHECK_EQ(error, 0);
    *to_child = down[1];
    *from_child = up[0];
    return child;
}

TEST(two_processes_share_buffers_and_events) {
    if (getenv("GANTRY_TEST_CHILD")) {
        be_the_child();
        return;
    }
    gantry_buffer *x = gantry_buffer_new_shareable(stream, GANTRY_TYPE(float), COUNT);
    gantry_buffer *y = gantry_buffer_new_shareable(stream, GANTRY_TYPE(float), COUNT);
    gantry_buffer *tail = gantry_buffer_slice(y, 1, COUNT - 1);
    gantry_event *ready = gantry_event_new_shareable(gpu), *done = gantry_event_new_shareable(gpu);
    Handles handles;
    CHECK_OK(gantry_buffer_export(x, &handles.x));
    CHECK_OK(gantry_buffer_export(tail, &handles.y));
    CHECK_OK(gantry_event_export(ready, &handles.ready));
    CHECK_OK(gantry_event_export(done, &handles.done));
    gantry_fill(stream, x, 4);
    gantry_fill(stream, y, 2);
    CHECK_OK(gantry_event_record(stream, ready));

    int to_child, from_child, status;
    pid_t child = start_child(&to_child, &from_child);
    send_bytes(to_child, &handles, sizeof handles);
    receive_bytes(from_child, &(char){0}, 1);
    static float values[COUNT];
    gantry_stream_wait(stream, done);
    gantry_download(stream, y, values, COUNT);
    CHECK_OK(gantry_stream_sync(stream));
    send_bytes(to_child, "!", 1);
    close(to_child);
    close(from_child);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    CHECK(values[0] == 2 && values[1] == 42 && values[COUNT - 1] == 42);
    gantry_event_free(done);
    gantry_event_free(ready);
    gantry_buffer_free(tail);
    gantry_buffer_free(y);
    gantry_buffer_free(x);
}

static void check_import_refused(const gantry_ipc_handle *handle, const char *cause) {
    CHECK(!gantry_buffer_import(stream, GANTRY_TYPE(int), handle));
    CHECK_STICKS(gantry_last_status(), GANTRY_ERROR_ARGUMENT, cause);
}

TEST(a_wrong_handle_is_refused) {
    gantry_buffer *plain = new_ramp(4, 0), *shareable = gantry_buffer_new_shareable(stream, GANTRY_TYPE(int), 4);
    gantry_ipc_handle handle;
    CHECK_OK(gantry_buffer_export(shareable, &handle));
    check_import_refused(&handle, "this process exported the handle");
    CHECK_NULL(gantry_event_import(gpu, &handle), GANTRY_ERROR_ARGUMENT, "not an event's");
    handle.bytes[40] ^= 1;
    check_import_refused(&handle, "damaged");
    check_import_refused(NULL, "the handle is NULL");
    CHECK_FAILS(gantry_buffer_export(plain, &handle), GANTRY_ERROR_ARGUMENT, "gantry_buffer_new_shareable()");
    check_import_refused(&handle, "no export made it");
    gantry_buffer_free(shareable);
    gantry_buffer_free(plain);
}

TEST(an_event_is_either_shared_or_timed) {
    gantry_event *timed = gantry_event_new(gpu), *shareable = gantry_event_new_shareable(gpu);
    gantry_event_record(stream, timed);
    gantry_event_record(stream, shareable);
    CHECK_FAILS(gantry_event_export(timed, &(gantry_ipc_handle){0}), GANTRY_ERROR_ARGUMENT, "can't be exported");
    CHECK_FAILS(gantry_event_elapsed(timed, shareable, &(double){0}), GANTRY_ERROR_ARGUMENT, "has no time");
    gantry_event_free(shareable);
    gantry_event_free(timed);
}
