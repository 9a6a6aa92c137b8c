/* How long the emulator takes over a million elements, beside a plain loop in C, and what its checker adds. It needs no
 * GPU. The settings are read once, so each measurement is made in a process of its own. */
#include <gantry/gantry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { COUNT = 1 << 20, BLOCK = 256, REPEATS = 21 };

static float xs[COUNT], ys[COUNT];

static const char source[] =
    "#define I (blockIdx.x * 256 + threadIdx.x)\n"
    "__global__ void mirror(float a, const float *x, float *y) {\n"
    "    __shared__ float tile[256];\n"
    "    tile[threadIdx.x] = x[I];\n"
    "    __syncthreads();\n"
    "    y[I] += a * tile[255 - threadIdx.x];\n"
    "}\n"
    "__global__ void stencil(float a, const float *x, float *y) {\n"
    "    if (I >= 1024 && I < (1 << 20) - 1024)\n"
    "        y[I] = a * x[I] + x[I - 1] + x[I + 1] + x[I - 1024] + x[I + 1024];\n"
    "}\n"
    "__global__ void histogram(float, const float *x, float *y) { atomicAdd(&y[(I + int(x[I])) % 64], 1.0f); }\n"
    "__global__ void bytes(float, const float *x, float *y) {\n"
    "    for (int i = I; i < 4 << 20; i += 1 << 20) ((char *)y)[i] += ((const char *)x)[i];\n"
    "}\n";

typedef struct Measurement {
    double milliseconds, megabytes;
} Measurement;

/* Processor time, the compiler's included. All the work is on one thread, so on an idle machine this is the wait. */
static double cpu_milliseconds(void) {
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    struct timeval spent;
    timeradd(&children.ru_utime, &children.ru_stime, &spent);
    return (double)clock() * 1e3 / CLOCKS_PER_SEC + (double)spent.tv_sec * 1e3 + (double)spent.tv_usec / 1e3;
}

static double wall_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double (*milliseconds)(void) = cpu_milliseconds;

static double resident_megabytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file))
        exit(EXIT_FAILURE);
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * getpagesize() / (1 << 20);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#define MEDIAN(result, ...)                                                                                            \
    do {                                                                                                               \
        double times[REPEATS];                                                                                         \
        for (int repeat = 0; repeat < REPEATS; repeat++) {                                                             \
            double start = milliseconds();                                                                             \
            __VA_ARGS__;                                                                                               \
            times[repeat] = milliseconds() - start;                                                                    \
        }                                                                                                              \
        qsort(times, REPEATS, sizeof *times, compare);                                                                 \
        (result) = times[REPEATS / 2];                                                                                 \
    } while (0)

__attribute__((noinline)) static void saxpy_in_c(float a, const float *x, float *y) {
    for (size_t i = 0; i < COUNT; i++)
        y[i] += a * x[i];
}

/* The empty assembly keeps the compiler from vectorising it. */
__attribute__((noinline)) static void scalar_saxpy_in_c(float a, const float *x, float *y) {
    for (size_t i = 0; i < COUNT; i++) {
        y[i] += a * x[i];
        __asm__("" : "+r"(i));
    }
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

/* The memory is what the buffers, and running the kernel on them, add to the process. */
static Measurement time_kernel(const char *name) {
    gantry_device *device = gantry_device_open(0);
    gantry_stream *stream = gantry_stream_new(device);
    bool is_loop = strcmp(name, "saxpy") == 0;
    gantry_kernel *kernel =
        is_loop ? make_saxpy(device, false) : gantry_module_kernel(gantry_module_compile(device, source, NULL), name);
    Measurement result = {.megabytes = -resident_megabytes()};
    gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(float), COUNT);
    gantry_buffer *y = gantry_buffer_new(stream, GANTRY_TYPE(float), COUNT);
    gantry_fill(stream, x, 1);
    gantry_fill(stream, y, 0);
    const gantry_shape *shape = GANTRY_SHAPE(.grid = {COUNT / BLOCK}, .block = {BLOCK});
    MEDIAN(result.milliseconds,
           is_loop ? gantry_for(stream, kernel, COUNT, 2, x, y) : gantry_launch(stream, kernel, shape, 2, x, y),
           gantry_stream_sync(stream));
    result.megabytes += resident_megabytes();
    return result;
}

static Measurement time_compile(const char *what) {
    Measurement result = {0};
    make_saxpy_elsewhere(false);
    MEDIAN(result.milliseconds, make_saxpy_elsewhere(strcmp(what, "afresh") == 0));
    return result;
}

static Measurement measure(Measurement (*function)(const char *), const char *name, const char *checks,
                           const char *threads) {
    Measurement *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0) {
        setenv("GANTRY_DEVICE", "emulator", 1);
        setenv("GANTRY_EMULATOR_CHECK", checks, 1);
        setenv("GANTRY_EMULATOR_THREADS", threads, 1);
        milliseconds = *threads ? cpu_milliseconds : wall_milliseconds;
        *shared = function(name);
        if (gantry_last_status() != GANTRY_OK)
            fprintf(stderr, "%s\n", gantry_last_error());
        _exit(gantry_last_status() != GANTRY_OK);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        exit(EXIT_FAILURE);
    return *shared;
}

int main(void) {
    for (size_t i = 0; i < COUNT; i++)
        xs[i] = ys[i] = 1;
    double in_c, scalar;
    MEDIAN(scalar, scalar_saxpy_in_c(2, xs, ys));
    MEDIAN(in_c, saxpy_in_c(2, xs, ys));
    printf("saxpy over 2^20 floats, as a loop in C: %.2f ms, or %.2f ms if not vectorised\n\n", in_c, scalar);

    static const char *const kernels[] = {"saxpy", "mirror", "stencil", "histogram", "bytes"};
    printf("%-10s %12s %12s %22s %22s\n", "2^20", "one core", "all cores", "checked", "checked memory");
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        Measurement plain = measure(time_kernel, kernels[i], "", "1"), wide = measure(time_kernel, kernels[i], "", "");
        Measurement checked = measure(time_kernel, kernels[i], "all", "1");
        printf("%-10s %9.2f ms %9.2f ms %9.2f ms (%5.1f x) %9.1f MB (%5.1f x)\n", kernels[i], plain.milliseconds,
               wide.milliseconds, checked.milliseconds, checked.milliseconds / plain.milliseconds, checked.megabytes,
               checked.megabytes / plain.megabytes);
    }
    printf("\nCompiling saxpy: %.0f ms, or %.0f ms for the checker\n",
           measure(time_compile, "afresh", "", "1").milliseconds,
           measure(time_compile, "afresh", "all", "1").milliseconds);
    printf("Loading it from the disk cache: %.2f ms\n", measure(time_compile, "cached", "", "1").milliseconds);
    return 0;
}
