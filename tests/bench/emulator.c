/* How long the emulator takes over a million elements, beside a plain loop in C. It needs no GPU. */
#include <gantry/gantry.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

enum { COUNT = 1 << 20, REPEATS = 9 };

static float xs[COUNT], ys[COUNT];

static const char mirror_source[] = "__global__ void mirror(float a, const float *x, float *y) {\n"
                                    "    __shared__ float tile[256];\n"
                                    "    tile[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];\n"
                                    "    __syncthreads();\n"
                                    "    y[blockIdx.x * 256 + threadIdx.x] += a * tile[255 - threadIdx.x];\n"
                                    "}\n";

/* Processor time, the compiler's included. All the work is on one thread, so on an idle machine this is the wait. */
static double milliseconds(void) {
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    struct timeval spent;
    timeradd(&children.ru_utime, &children.ru_stime, &spent);
    return (double)clock() * 1e3 / CLOCKS_PER_SEC + (double)spent.tv_sec * 1e3 + (double)spent.tv_usec / 1e3;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#define REPORT_MEDIAN(label, ...)                                                                                      \
    do {                                                                                                               \
        double times[REPEATS];                                                                                         \
        for (int repeat = 0; repeat < REPEATS; repeat++) {                                                             \
            double start = milliseconds();                                                                             \
            __VA_ARGS__;                                                                                               \
            times[repeat] = milliseconds() - start;                                                                    \
        }                                                                                                              \
        qsort(times, REPEATS, sizeof *times, compare);                                                                 \
        printf("%-52s %8.2f ms of CPU\n", label, times[REPEATS / 2]);                                                  \
    } while (0)

__attribute__((noinline)) static void saxpy_in_c(float a, const float *x, float *y) {
    for (size_t i = 0; i < COUNT; i++)
        y[i] += a * x[i];
}

static gantry_kernel *make_saxpy(gantry_device *device, bool compile_afresh) {
    return gantry_kernel_for_at(device, "float a, const float *x, float *y", "y[i] += a * x[i];",
                                GANTRY_MODULE_OPTIONS(.no_disk_cache = compile_afresh), NULL);
}

/* A device remembers its kernels, so this opens another. */
static void make_saxpy_elsewhere(bool compile_afresh) {
    gantry_device *device = gantry_device_open(0);
    gantry_kernel_free(make_saxpy(device, compile_afresh));
    gantry_device_close(device);
}

int main(void) {
    setenv("GANTRY_DEVICE", "emulator", 1);
    gantry_device *device = gantry_device_open(0);
    gantry_stream *stream = gantry_stream_new(device);
    gantry_buffer *x = gantry_buffer_from(stream, xs, COUNT), *y = gantry_buffer_from(stream, ys, COUNT);
    make_saxpy_elsewhere(false);
    REPORT_MEDIAN("Compiling saxpy", make_saxpy_elsewhere(true));
    REPORT_MEDIAN("Loading saxpy from the disk cache", make_saxpy_elsewhere(false));

    gantry_kernel *saxpy = make_saxpy(device, false);
    gantry_module *module = gantry_module_compile(device, mirror_source, NULL);
    gantry_kernel *mirror = gantry_module_kernel(module, "mirror");
    const gantry_shape *shape = GANTRY_SHAPE(.grid = {COUNT / 256}, .block = {256});
    REPORT_MEDIAN("saxpy over 2^20 floats, as a loop in C", saxpy_in_c(2, xs, ys));
    REPORT_MEDIAN("saxpy over 2^20 floats, on the emulator", gantry_for(stream, saxpy, COUNT, 2, x, y),
                  gantry_stream_sync(stream));
    REPORT_MEDIAN("2^20 threads with one barrier, on the emulator", gantry_launch(stream, mirror, shape, 2, x, y),
                  gantry_stream_sync(stream));

    bool failed = gantry_last_status() != GANTRY_OK;
    if (failed)
        fprintf(stderr, "%s\n", gantry_last_error());
    gantry_kernel_free(mirror);
    gantry_module_free(module);
    gantry_kernel_free(saxpy);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_stream_free(stream);
    gantry_device_close(device);
    return failed;
}
