/* What the runtime's benchmarks share: a device and a stream, a clock, and medians. */
#ifndef GANTRY_BENCH_TIMING_H
#define GANTRY_BENCH_TIMING_H

#include <gantry/gantry.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static gantry_device *gpu;
static gantry_stream *stream;

static inline void check(bool succeeded, const char *what) {
    if (succeeded)
        return;
    fprintf(stderr, "%s failed: %s\n", what, gantry_last_error());
    exit(1);
}

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline double finish(void) {
    check(gantry_stream_sync(stream) == GANTRY_OK, "the work");
    return now();
}

static inline int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

#endif
