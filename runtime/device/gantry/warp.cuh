/**
 * @file
 * Exchanges, reductions and scans among the 32 threads of a warp, for values of any plain type.
 *
 * All 32 threads must make the call together, which a gantry_for() loop's last warp may not. For a block whose size
 * isn't a multiple of 32, see block.cuh.
 */
#pragma once

#include <gantry/details/ptx.cuh>
#include <gantry/details/traits.cuh>
#include <gantry/operators.cuh>

namespace gantry {

/** The number of threads in a warp. */
inline constexpr unsigned warp_size = 32;

namespace details {

/** The mask of a whole warp. */
inline constexpr unsigned all_lanes = ~0u;

/** Passes each 32-bit word of @p value through @p exchange. */
template <typename T, typename Exchange>
__device__ T exchange_words(const T &value, Exchange exchange) {
    words_of<T> parts;
    parts.set(value);
#pragma unroll
    for (int word = 0; word < parts.count; word++)
        parts.words[word] = exchange(parts.words[word]);
    return parts.get();
}

/** Returns the value of the lane @p distance below, or the caller's own if there is none. */
template <typename T>
__device__ T shuffle_up(const T &value, unsigned distance, unsigned lanes = all_lanes) {
    return exchange_words(value, [=](unsigned word) { return __shfl_up_sync(lanes, word, distance); });
}

/** Returns the value of the lane @p distance above, or the caller's own if there is none. */
template <typename T>
__device__ T shuffle_down(const T &value, unsigned distance) {
    return exchange_words(value, [=](unsigned word) { return __shfl_down_sync(all_lanes, word, distance); });
}

/** Combines the warp's values in order. Only lane 0 gets the result. */
template <typename T, typename Operator>
__device__ T reduce_to_first_lane(T value, Operator combine) {
#pragma unroll
    for (unsigned distance = 1; distance < warp_size; distance *= 2)
        value = combine(value, shuffle_down(value, distance));
    return value;
}

/** Scans over @p lanes, which are the warp's lowest. */
template <typename T, typename Operator>
__device__ T scan_lanes(T value, Operator combine, unsigned lanes) {
#pragma unroll
    for (unsigned distance = 1; distance < warp_size; distance *= 2) {
        const T earlier = shuffle_up(value, distance, lanes);
        if (lane_id() >= distance)
            value = combine(earlier, value);
    }
    return value;
}

} // namespace details

/**
 * Returns the calling thread's place in its warp, from 0 to 31.
 *
 * ```cuda setup=block
 * if (threadIdx.x == 35)
 *     printf("%u\n", gantry::lane());
 * // Output:
 * // 3
 * ```
 */
__device__ inline unsigned lane() {
    return details::lane_id();
}

/**
 * Returns the value that another thread of the warp passes.
 *
 * @param value  What this thread offers. A struct travels whole.
 * @param source The lane to take from.
 *
 * ```cuda setup=block
 * double mirrored = gantry::warp_shuffle(threadIdx.x * 0.5, 31 - gantry::lane());
 * if (threadIdx.x == 0)
 *     printf("%g\n", mirrored);
 * // Output:
 * // 15.5
 * ```
 */
template <typename T>
__device__ T warp_shuffle(const T &value, unsigned source) {
    return details::exchange_words(value, [=](unsigned word) { return __shfl_sync(details::all_lanes, word, source); });
}

/**
 * Combines the values of a warp's threads, and returns the result to each.
 *
 * @param value   This thread's value.
 * @param combine An associative operator. It gets the lower lanes' value first, so it need not commute.
 *
 * ```cuda setup=block
 * unsigned sum = gantry::warp_reduce(threadIdx.x);
 * if (threadIdx.x == 0)
 *     printf("%u\n", sum);
 * // Output:
 * // 496
 * ```
 */
template <typename T, typename Operator = plus>
__device__ T warp_reduce(const T &value, Operator combine = {}) {
    return warp_shuffle(details::reduce_to_first_lane(value, combine), 0);
}

/**
 * Returns to each thread of a warp the combination of the values up to and including its own.
 *
 * @param value   This thread's value.
 * @param combine An associative operator. It gets the lower lanes' value first, so it need not commute.
 *
 * ```cuda setup=block
 * unsigned sum = gantry::warp_scan(threadIdx.x);
 * if (threadIdx.x == 4)
 *     printf("%u\n", sum);
 * // Output:
 * // 10
 * ```
 */
template <typename T, typename Operator = plus>
__device__ T warp_scan(const T &value, Operator combine = {}) {
    return details::scan_lanes(value, combine, details::all_lanes);
}

} // namespace gantry
