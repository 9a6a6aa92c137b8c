/**
 * @file
 * How many elements an algorithm works on, which may be known only once the kernel runs.
 */
#pragma once

#include <gantry/view.cuh>
#include <stdint.h>

namespace gantry::details {

/** Reads an integer of @p bytes bytes, which is signed if @p bytes is negative. */
__device__ inline size_t read_counter(const void *counter, int bytes) {
    const int width = bytes < 0 ? -bytes : bytes, spare_bits = 64 - 8 * width;
    const uint64_t bits = width == 8   ? *static_cast<const uint64_t *>(counter)
                          : width == 4 ? *static_cast<const uint32_t *>(counter)
                          : width == 2 ? *static_cast<const uint16_t *>(counter)
                                       : *static_cast<const uint8_t *>(counter);
    return bytes < 0 ? static_cast<int64_t>(bits << spare_bits) >> spare_bits : bits;
}

/** Writes @p count to an integer of @p bytes bytes. */
__device__ inline void write_counter(void *counter, int bytes, size_t count) {
    if (bytes == 8)
        *static_cast<uint64_t *>(counter) = count;
    else if (bytes == 4)
        *static_cast<uint32_t *>(counter) = static_cast<uint32_t>(count);
    else if (bytes == 2)
        *static_cast<uint16_t *>(counter) = static_cast<uint16_t>(count);
    else
        *static_cast<uint8_t *>(counter) = static_cast<uint8_t>(count);
}

/**
 * Returns the number of elements of @p input to work on, or fails and returns 0 if it hasn't that many.
 *
 * @param input         The algorithm's input.
 * @param host_count    The count, if the host knows it.
 * @param counter       The count on the device.
 * @param counter_bytes The size of the counter, negated if it is signed; 0 to use @p host_count.
 */
template <typename T, int Rank>
__device__ size_t count_of(const view<T, Rank> &input, size_t host_count, const void *counter, int counter_bytes) {
    const size_t count = counter_bytes ? read_counter(counter, counter_bytes) : host_count;
    if (count <= input.size())
        return count;
    input.fail("the count is {}, but the buffer has {} elements", count, input.size());
    return 0;
}

/** Fails if @p output has fewer elements than are @p needed. */
template <typename T>
__device__ void check_room(const view<T> &output, size_t needed) {
    if (needed > output.size())
        output.fail("the buffer has room for {} elements, but needs room for {}", output.size(), needed);
}

/** Writes to @p counter how much of @p output an algorithm has filled, and fails if it needed more. */
template <typename T>
__device__ void report_length(const view<T> &output, size_t needed, void *counter, int counter_bytes) {
    check_room(output, needed);
    write_counter(counter, counter_bytes, needed > output.size() ? output.size() : needed);
}

/** Returns how many of the @p size elements from @p first on come before @p count. */
__device__ inline unsigned count_within(size_t first, unsigned size, size_t count) {
    return first >= count ? 0 : count - first < size ? static_cast<unsigned>(count - first) : size;
}

/** Returns the calling thread's place in a grid of one dimension. */
__device__ inline size_t thread_in_grid() {
    return static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

} // namespace gantry::details
