/* The shared library, opened by name and called with no macros, as another language would. */
#include "harness.h"

#include <dlfcn.h>
#include <string.h>

static void *library;

static void *find(const char *name) {
    void *address = dlsym(library, name);
    if (!address)
        test_fail(__FILE__, __LINE__, "%s is not exported", name);
    return address;
}

#define CALL(name) ((__typeof__(name) *)find(#name))

TEST_ALONE(a_program_runs_on_exported_functions_alone) {
    CHECK(library = dlopen(TEST_SHARED_LIBRARY, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE));
    CHECK(!dlsym(library, "gt_alloc") && !dlsym(library, "gantry_device_headers"));

    const gantry_type real = {NULL, 4, GANTRY_KIND_FLOAT}, whole = {NULL, 8, GANTRY_KIND_SIGNED};
    float values[] = {1, 2, 3};
    gantry_device *device = CALL(gantry_device_open)(0);
    gantry_stream *queue = CALL(gantry_stream_new)(device);
    gantry_buffer *x = CALL(gantry_buffer_from_typed)(queue, real, values, 3);
    gantry_kernel *saxpy =
        CALL(gantry_kernel_for_at)(device, "float a, const float *x, float *y", "y[i] += a * x[i];", NULL, NULL);
    gantry_range range = {{{GANTRY_ARG_NUMBER, whole, {.integer = 3}}}};
    gantry_arg args[] = {{GANTRY_ARG_NUMBER, whole, {.integer = 10}},
                         {.kind = GANTRY_ARG_BUFFER, .as.buffer = x},
                         {.kind = GANTRY_ARG_BUFFER, .as.buffer = x}};
    CALL(gantry_for_args)(queue, saxpy, NULL, &range, args, 3, NULL);
    CALL(gantry_download_typed)(queue, x, real, values, 3);
    CHECK_OK(CALL(gantry_stream_sync)(queue));
    CHECK(values[0] == 11 && values[2] == 33);

    gantry_site site = {"script.py", 7, "saxpy"};
    args[1] = args[0];
    CHECK_EQ(CALL(gantry_for_args)(queue, saxpy, NULL, &range, args, 3, &site), GANTRY_ERROR_TYPE);
    CHECK_CONTAINS(CALL(gantry_last_error)(),
                   "script.py:7: saxpy: argument 2 (const float *x) is a long long, not a buffer");

    CALL(gantry_kernel_free)(saxpy);
    CALL(gantry_buffer_free)(x);
    CALL(gantry_stream_free)(queue);
    CALL(gantry_device_close)(device);
    CHECK_EQ(CALL(gantry_live_objects)(), 0);
}
