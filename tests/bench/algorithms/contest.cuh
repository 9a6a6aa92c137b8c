// One contest between an algorithm and CUB's, and the data that they share.
#pragma once

#include <gantry/gantry.h>

#include <cuda_runtime.h>

#include <functional>
#include <string>

extern gantry_stream *stream;
extern cudaStream_t native;

template <typename T>
struct Buffer {
    gantry_buffer *handle;
    T *address;

    Buffer(gantry_type type, size_t count)
        : handle(gantry_buffer_new(stream, type, count)), address(static_cast<T *>(gantry_buffer_address(handle))) {}
    Buffer(const Buffer &) = delete;
    ~Buffer() { gantry_buffer_free(handle); }
};

struct Contest {
    std::string algorithm;
    std::function<void()> ours;
    std::function<cudaError_t(void *scratch, size_t &bytes)> theirs;
    std::function<bool()> agree;
    std::function<void()> prepare = [] {}; // Runs before each call of either side, untimed.
};

// Times both sides and prints their row, if the command line asks for this contest. A result that differs fails the run.
void hold(const Contest &contest, gantry_type type, const char *keys, size_t count);

// Whether the first `count` elements are equal, or within this share of one another.
bool same(const gantry_buffer *a, const gantry_buffer *b, size_t count, const char *tolerance = "0");

// Holds every contest for one type and size.
template <typename T>
void hold_contests(gantry_type type, int count);
