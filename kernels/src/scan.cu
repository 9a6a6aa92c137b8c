// Scans in one pass: each block scans a tile in registers, and learns what came before it by looking back.
//
// scan.c declares the types X, Y and T; user_transform, user_combine and user_identity(); and the tiling.

#include <gantry/details/count.cuh>
#include <gantry/details/look_back.cuh>
#include <gantry/details/operands.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Bundle = details::bundle<T, bundle_size>;

constexpr unsigned block_warps = block_threads / gantry::warp_size;
constexpr unsigned share_size = gantry::warp_size * bundle_size * thread_rows;

// Scans one of a warp's rows, going on from `earlier`. Returns the total so far.
__device__ T scan_row(Bundle &bundle, const T &earlier, bool exclusive) {
    const user_combine combine;
    T own = bundle.items[0];
#pragma unroll
    for (int item = 1; item < bundle_size; item++)
        own = combine(own, bundle.items[item]);
    const T through = combine(earlier, gantry::warp_scan(own, combine));
    const T before = details::shuffle_up(through, 1);
    T running = gantry::lane() == 0 ? earlier : before;
#pragma unroll
    for (int item = 0; item < bundle_size; item++) {
        const T next = combine(running, bundle.items[item]);
        bundle.items[item] = exclusive ? running : next;
        running = next;
    }
    return gantry::warp_shuffle(through, gantry::warp_size - 1);
}

__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_scan(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> input,
                gantry::view<const Y> second, T *output, bool exclusive, void *status) {
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    if (size_t{blockIdx.x} * block_warps * share_size >= count)
        return;
    const unsigned tile = details::take_tile(status, input, block_warps * share_size);
    const size_t first = (size_t{tile} * block_warps + threadIdx.x / gantry::warp_size) * share_size;

    Bundle rows[thread_rows];
    details::operands<X, Y>(input, second).load_rows(rows, first, count, user_identity(), user_transform());
    T total = user_identity();
#pragma unroll
    for (int row = 0; row < thread_rows; row++)
        total = scan_row(rows[row], total, exclusive);

    const T earlier = details::before_this_warp<block_warps>(status, tile, total, user_identity(), user_combine());
#pragma unroll
    for (int item = 0; item < thread_rows * bundle_size; item++) {
        T &value = rows[item / bundle_size].items[item % bundle_size];
        value = user_combine()(earlier, value);
    }
    details::store_rows(rows, output, first, count);
}

} // namespace gantry_kernels
