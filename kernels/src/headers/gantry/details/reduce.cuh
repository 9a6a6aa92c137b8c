/**
 * @file
 * Reduces an input to one value, in order and along a tree that only the sizes decide.
 */
#pragma once

#include <gantry/details/last_block.cuh>
#include <gantry/details/operands.cuh>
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
 * @param block     The number of this block among those that share them.
 * @param blocks    The number of those.
 * @param transform What to make of each element.
 * @param combine   An associative operator.
 * @param identity  The identity of @p combine.
 */
template <int Threads, int Rows, int Size, typename Source, typename Transform, typename Operator, typename T>
__device__ T reduce_block(const Source &source, size_t count, unsigned block, unsigned blocks, Transform transform,
                          Operator combine, const T &identity) {
    constexpr unsigned block_warps = Threads / warp_size, step_size = warp_size * Size * Rows;
    const size_t grid_step = size_t{blocks} * block_warps * step_size;
    const size_t share = count <= grid_step ? step_size : (count + grid_step - 1) / grid_step * step_size;
    // A bound that the whole block shares lets the compiler see that no warp splits.
    const size_t block_begin = size_t{block} * block_warps * share;
    const size_t begin = block_begin + threadIdx.x / warp_size * share;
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

/**
 * Writes the combination of the blocks' totals, which the last block to finish works out. Every thread calls it, once.
 *
 * @param total    This block's total, in thread 0.
 * @param totals   Room for each block's. A launch of one block needs neither this nor @p arrivals.
 * @param arrivals A zeroed word.
 */
template <int Threads, int Rows, int Size, typename T, typename Operator>
__device__ void reduce_grid(T total, T *totals, unsigned *arrivals, T *result, Operator combine, const T &identity) {
    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            totals[blockIdx.x] = total;
        if (!is_last_block(arrivals))
            return;
        const view<const T> all(totals, gridDim.x);
        const auto itself = [](const T &x, const T &, size_t) { return x; };
        total = reduce_block<Threads, Rows, Size>(operands<T, T>(all, all), gridDim.x, 0, 1, itself, combine, identity);
    }
    if (threadIdx.x == 0)
        *result = total;
}

} // namespace gantry::details
