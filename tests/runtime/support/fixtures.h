/* Kernels and steps that many tests of the launch side share. */
#ifndef GANTRY_TEST_FIXTURES_H
#define GANTRY_TEST_FIXTURES_H

#include "harness.h"

#include <stdio.h>
#include <string.h>

static inline gantry_kernel *new_saxpy(void) {
    return gantry_kernel_for(gpu, "float a, const float *x, float *y", "y[i] += a * x[i];");
}

/* A buffer of first, first + 1, and so on. */
static inline gantry_buffer *new_ramp(size_t count, int first) {
    static int values[1 << 16];
    CHECK(count <= COUNT_OF(values));
    for (size_t i = 0; i < count; i++)
        values[i] = first + (int)i;
    return gantry_buffer_from(stream, values, count);
}

static inline int int_at(const gantry_buffer *buffer, size_t index) {
    int value = 0;
    gantry_buffer *element = gantry_buffer_slice(buffer, index, 1);
    gantry_download(stream, element, &value, 1);
    gantry_buffer_free(element);
    CHECK_OK(gantry_stream_sync(stream));
    return value;
}

/* The call must return NULL, with this status and message. */
#define CHECK_NULL(call, status, part)                                                                                 \
    (CHECK((call) == NULL), CHECK_FAILS(gantry_last_status(), status, part), gantry_clear_error())

/* Writes a file in the test's folder, and returns its path, which lasts until the next call. */
static inline const char *write_bytes(const char *name, const void *bytes, size_t size) {
    static char path[4200];
    snprintf(path, sizeof path, "%s/%s", test_folder(), name);
    FILE *file = fopen(path, "wb");
    CHECK(file);
    size_t written = fwrite(bytes, 1, size, file);
    CHECK(fclose(file) == 0 && written == size);
    return path;
}

static inline const char *write_text(const char *name, const char *text) {
    return write_bytes(name, text, strlen(text));
}

/* Runs a module's kernel, which takes an int *, on one thread, and returns what it wrote. */
static inline int result_of(gantry_module *module, const char *name) {
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    gantry_buffer *out = new_ramp(1, -1);
    CHECK_OK(gantry_launch(stream, kernel, GANTRY_SHAPE(.grid = {1}, .block = {1}), out));
    int value = int_at(out, 0);
    gantry_buffer_free(out);
    gantry_kernel_free(kernel);
    return value;
}

#endif
