// Applies an expression to each element.
//
// transform.c declares the types X, Y and T, user_transform and the tiling.

#include <gantry/details/operands.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

constexpr int row_size = gantry::warp_size * bundle_size;

__global__ void gantry_transform(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> input,
                                 gantry::view<const Y> second, T *output) {
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    const size_t first = details::thread_in_grid() / gantry::warp_size * row_size * thread_rows;
    details::bundle<T, bundle_size> rows[thread_rows];
    details::operands<X, Y>(input, second).load_rows(rows, first, count, T{}, user_transform());
    details::store_rows(rows, output, first, count);
}

} // namespace gantry_kernels
