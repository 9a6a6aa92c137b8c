// Reduces a buffer to one value.
//
// reduce.c declares the types X, Y and T; user_transform, user_combine and user_identity(); input_rank; and the tilings.

#include <gantry/details/grid_operands.cuh>
#include <gantry/details/reduce.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

__global__ void __launch_bounds__(block_threads)
    gantry_reduce(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X, input_rank> input,
                  gantry::view<const Y, input_rank> second, T *result, T *totals, unsigned *arrivals) {
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    const T total = details::reduce_block<block_threads, thread_rows, bundle_size>(
        details::operands_of(input, second), count, blockIdx.x, gridDim.x, user_transform(), user_combine(),
        user_identity());
    details::reduce_grid<block_threads, total_rows, total_bundle_size>(total, totals, arrivals, result, user_combine(),
                                                                       user_identity());
}

} // namespace gantry_kernels
