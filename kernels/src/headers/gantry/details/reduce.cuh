/**
 * @file
 * Reduces each block's share of an input to one value, in order and along a tree that only the sizes decide.
 */
#pragma once

#include <gantry/details/bundle.cuh>
#include <gantry/warp.cuh>

namespace gantry::details {

/**
 * Returns to thread 0 the combination of the warps' totals, in their order. Every thread calls it, once.
 *
 * @param total   This warp's total, in its first lane.
 * @param combine An associative operator.
 */
template <int Threads, typename T, typename Operator>
__device__ T reduce_warp_totals(T total, Operator combine) {
    alignas(T) __shared__ char storage[Threads / warp_size * sizeof(T)];
    T *warp_totals = reinterpret_cast<T *>(storage);
    if (lane_id() == 0)
        warp_totals[threadIdx.x / warp_size] = total;
    __syncthreads();
    if (threadIdx.x == 0)
        for (unsigned warp = 1; warp < Threads / warp_size; warp++)
            total = combine(total, warp_totals[warp]);
    return total;
}

/** Returns, to the first of each @p Lanes neighbouring lanes, the total of the row to which each brings a bundle. */
template <unsigned Lanes = warp_size, typename T, int Size, typename Operator>
__device__ T reduce_row(const bundle<T, Size> &own, Operator combine) {
    T total = own.items[0];
#pragma unroll
    for (int item = 1; item < Size; item++)
        total = combine(total, own.items[item]);
#pragma unroll
    for (unsigned distance = 1; distance < Lanes; distance *= 2)
        total = combine(total, shuffle_down(total, distance));
    return total;
}

/**
 * Returns to thread 0 the total of this block's share. The warps' shares are whole steps, and follow one another.
 *
 * @param source    Has the load_rows() of operands.
 * @param count     The number of elements.
 * @param transform What to make of each element.
 * @param combine   An associative operator.
 * @param identity  The identity of @p combine.
 */
template <int Threads, int Rows, int Size, typename Source, typename Transform, typename Operator, typename T>
__device__ T reduce_block(const Source &source, size_t count, Transform transform, Operator combine,
                          const T &identity) {
    constexpr unsigned block_warps = Threads / warp_size, step_size = warp_size * Size * Rows;
    const size_t grid_step = size_t{gridDim.x} * block_warps * step_size;
    const size_t share = (count + grid_step - 1) / grid_step * step_size;
    const size_t begin = thread_in_grid() / warp_size * share;
    // A bound that the whole block shares lets the compiler see that no warp splits.
    const size_t block_begin = size_t{blockIdx.x} * block_warps * share;
    T total = identity;
    for (size_t done = 0; done < share && block_begin + done < count; done += step_size) {
        bundle<T, Size> rows[Rows];
        source.load_rows(rows, begin + done, count, identity, transform);
#pragma unroll
        for (int row = 0; row < Rows; row++)
            total = combine(total, reduce_row(rows[row], combine));
    }
    return reduce_warp_totals<Threads>(total, combine);
}

} // namespace gantry::details
