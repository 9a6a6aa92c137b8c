// Reduces each block's share of the input to one value, in order and along a tree that only the sizes decide.
//
// reduce.c declares the types X, Y and T; user_transform, user_combine and user_identity(); and the tiling.

#include <gantry/details/count.cuh>
#include <gantry/details/operands.cuh>
#include <gantry/warp.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Bundle = details::bundle<T, bundle_size>;

constexpr unsigned block_warps = block_threads / gantry::warp_size;
constexpr unsigned step_size = gantry::warp_size * bundle_size * thread_rows;

// Returns, in lane 0, the total of the row to which each lane brings a bundle.
__device__ T reduce_row(const Bundle &bundle) {
    T total = bundle.items[0];
#pragma unroll
    for (int item = 1; item < bundle_size; item++)
        total = user_combine()(total, bundle.items[item]);
    return details::reduce_to_first_lane(total, user_combine());
}

// Returns, in lane 0, the total of this warp's share. The shares are whole steps, and follow one another.
__device__ T reduce_share(const details::operands<X, Y> &operands, size_t count) {
    const size_t grid_step = size_t{gridDim.x} * block_warps * step_size;
    const size_t share = (count + grid_step - 1) / grid_step * step_size;
    const size_t begin = details::thread_in_grid() / gantry::warp_size * share;
    // A bound that the whole block shares lets the compiler see that no warp splits.
    const size_t block_begin = size_t{blockIdx.x} * block_warps * share;
    T total = user_identity();
    for (size_t done = 0; done < share && block_begin + done < count; done += step_size) {
        Bundle rows[thread_rows];
        operands.load_rows(rows, begin + done, count, user_identity(), user_transform());
#pragma unroll
        for (int row = 0; row < thread_rows; row++)
            total = user_combine()(total, reduce_row(rows[row]));
    }
    return total;
}

__global__ void __launch_bounds__(block_threads)
    gantry_reduce(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> input,
                  gantry::view<const Y> second, T *totals) {
    alignas(T) __shared__ char storage[block_warps * sizeof(T)];
    T *warp_totals = reinterpret_cast<T *>(storage);

    const T total = reduce_share({input, second}, details::count_of(input, host_count, counter, counter_bytes));
    if (gantry::lane() == 0)
        warp_totals[threadIdx.x / gantry::warp_size] = total;
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    T result = warp_totals[0];
    for (unsigned warp = 1; warp < block_warps; warp++)
        result = user_combine()(result, warp_totals[warp]);
    totals[blockIdx.x] = result;
}

} // namespace gantry_kernels
