/**
 * @file
 * Scans a tile in registers, and learns what came before it by looking back.
 */
#pragma once

#include <gantry/details/bundle.cuh>
#include <gantry/details/look_back.cuh>

namespace gantry::details {

/** Scans one of a warp's rows, going on from @p earlier. Returns the total so far. */
template <typename T, int Size, typename Operator>
__device__ T scan_row(bundle<T, Size> &row, const T &earlier, Operator combine, bool exclusive) {
    T own = row.items[0];
#pragma unroll
    for (int item = 1; item < Size; item++)
        own = combine(own, row.items[item]);
    const T through = combine(earlier, warp_scan(own, combine));
    const T before = shuffle_up(through, 1);
    T running = lane_id() == 0 ? earlier : before;
#pragma unroll
    for (int item = 0; item < Size; item++) {
        const T next = combine(running, row.items[item]);
        row.items[item] = exclusive ? running : next;
        running = next;
    }
    return warp_shuffle(through, warp_size - 1);
}

/**
 * Replaces each element of a tile with the total up to it, over the whole grid. Every thread calls it, once.
 *
 * @tparam Warps    The number of warps in a block.
 * @param rows      This lane's bundle of each of its warp's rows.
 * @param status    The memory of a tile_status.
 * @param tile      What take_tile() gave this block.
 * @param identity  The identity of @p combine.
 * @param combine   An associative operator.
 * @param exclusive Whether an element is left out of its own total.
 */
template <int Warps, typename T, int Size, int Rows, typename Operator>
__device__ void scan_tile(bundle<T, Size> (&rows)[Rows], void *status, unsigned tile, const T &identity,
                          Operator combine, bool exclusive) {
    T total = identity;
#pragma unroll
    for (int row = 0; row < Rows; row++)
        total = scan_row(rows[row], total, combine, exclusive);

    const T earlier = before_this_warp<Warps>(status, tile, total, identity, combine);
#pragma unroll
    for (int item = 0; item < Rows * Size; item++) {
        T &value = rows[item / Size].items[item % Size];
        value = combine(earlier, value);
    }
}

} // namespace gantry::details
