// The first kernel of a sort by digits. It counts the values of every digit, and finds which digits differ at all and
// whether the keys are in order already.
//
// sort.c and radix_sort.c declare the types T (keys) and Offset, descending and the tiling.

#include <gantry/details/radix_plan.cuh>
#include <gantry/details/sort_key.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using details::digit_values;
using Order = details::sort_key<T>;
using Bits = Order::bits;

constexpr unsigned counting_rows = sizeof(T) < 8 ? 16 : 8, step_size = block_threads * counting_rows;

// Counts `size` keys, and returns the bits in which any differs from `first_key`.
__device__ __forceinline__ Bits count_keys(const T *keys, unsigned size, Bits first_key, unsigned *counts) {
    Bits held[counting_rows], differing = 0;
#pragma unroll
    for (unsigned row = 0, index = threadIdx.x; row < counting_rows; row++, index += block_threads)
        held[row] = index < size ? Order::from(keys[index], descending) : first_key;
#pragma unroll
    for (unsigned row = 0, index = threadIdx.x; row < counting_rows; row++, index += block_threads) {
        differing |= held[row] ^ first_key;
#pragma unroll
        for (unsigned pass = 0; pass < sizeof(T) && index < size; pass++)
            atomicAdd(&counts[pass * digit_values + details::digit_of(held[row], pass)], 1u);
    }
    return differing;
}

// Whether any of this thread's share of `pairs` pairs of neighbours is out of order.
__device__ bool has_inversion(const T *keys, unsigned pairs) {
    bool found = false;
#pragma unroll 4
    for (unsigned index = threadIdx.x; index < pairs; index += block_threads)
        found |= Order::from(keys[index + 1], descending) < Order::from(keys[index], descending);
    return found;
}

__global__ void __launch_bounds__(block_threads)
    gantry_count_digits(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                        Offset *rows) {
    __shared__ unsigned counts[sizeof(T) * digit_values], findings;
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    if (size_t{blockIdx.x} * step_size >= count)
        return;
    for (unsigned index = threadIdx.x; index < sizeof(T) * digit_values; index += block_threads)
        counts[index] = 0;
    if (threadIdx.x == 0)
        findings = 0;
    __syncthreads();

    const Bits first_key = Order::from(keys.data()[0], descending);
    Bits differing = 0;
    bool is_unsorted = false;
    for (size_t first = size_t{blockIdx.x} * step_size; first < count; first += size_t{gridDim.x} * step_size) {
        const T *step = keys.data() + first;
        const unsigned size = details::count_within(first, step_size, count);
        // With a constant size, the compiler drops the test of each key.
        differing |= size == step_size ? count_keys(step, step_size, first_key, counts)
                                       : count_keys(step, size, first_key, counts);
        if (!is_unsorted)
            is_unsorted =
                __any_sync(details::all_lanes, has_inversion(step, details::count_within(first, step_size, count - 1)));
    }

    unsigned found = is_unsorted ? details::keys_are_unsorted : 0;
    for (unsigned pass = 0; pass < sizeof(T); pass++)
        found |= __any_sync(details::all_lanes, details::digit_of(differing, pass) != 0) ? 1u << pass : 0;
    if (gantry::lane() == 0)
        atomicOr(&findings, found);
    __syncthreads();

    const details::radix_tables<Offset, sizeof(T)> tables = {rows};
    for (unsigned index = threadIdx.x; index < sizeof(T) * digit_values; index += block_threads)
        if (counts[index])
            details::add_relaxed(tables.histogram(0) + index, counts[index]);
    if (threadIdx.x == 0)
        atomicOr(tables.findings(), findings);
    if (details::thread_in_grid() == 0)
        *static_cast<Bits *>(tables.first_key()) = first_key;
}

} // namespace gantry_kernels
