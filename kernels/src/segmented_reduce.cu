// Reduces each segment, in order, with a group of threads: one, a few lanes, a warp, or the whole block.
//
// segments.c declares the types X, Y, T and Index; user_transform, user_combine and user_identity(); group_threads; and
// the tiling.

#include <gantry/details/operands.cuh>
#include <gantry/details/reduce.cuh>
#include <gantry/details/segments.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

constexpr unsigned group_lanes = group_threads < gantry::warp_size ? group_threads : gantry::warp_size;
constexpr unsigned row_size = group_lanes * bundle_size;

// A block shares its segment out among its warps.
__device__ details::span share_of(details::span segment) {
    constexpr unsigned warps = group_threads / group_lanes;
    const size_t length = segment.end - segment.begin, share = (length + warps - 1) / warps;
    const size_t warp = threadIdx.x % group_threads / group_lanes;
    return {segment.begin + min(warp * share, length), segment.begin + min((warp + 1) * share, length)};
}

// Returns the span's total to the first of the lanes that work on it. A warp goes on until all its spans are done.
__device__ T reduce_span(const details::operands<X, Y> &operands, details::span span) {
    T total = user_identity();
    for (size_t first = span.begin; __any_sync(details::all_lanes, first < span.end); first += thread_rows * row_size) {
        const int present = static_cast<int>(details::count_within(first, thread_rows * row_size, span.end));
        details::bundle<T, bundle_size> rows[thread_rows];
#pragma unroll
        for (int row = 0; row < thread_rows; row++) {
            const int own = row * row_size + threadIdx.x % group_lanes * bundle_size;
            operands.load_padded(rows[row], first + own, present - own, user_identity(), user_transform());
        }
#pragma unroll
        for (int row = 0; row < thread_rows; row++)
            total = user_combine()(total, details::reduce_row<group_lanes>(rows[row], user_combine()));
    }
    return total;
}

__global__ void __launch_bounds__(block_threads)
    gantry_reduce_segments(size_t host_count, const void *counter, int counter_bytes, gantry::view<const Index> offsets,
                           gantry::view<const X> input, gantry::view<const Y> second, T *results) {
    const details::segments<Index> segments(offsets, input.size(), host_count, counter, counter_bytes);
    const size_t segment = details::thread_in_grid() / group_threads;
    const bool exists = segment < segments.count();
    T total = reduce_span({input, second}, share_of(exists ? segments.checked(segment) : details::span{0, 0}));
    if (group_threads > gantry::warp_size)
        total = details::reduce_warp_totals<block_threads>(total, user_combine());
    if (exists && threadIdx.x % group_threads == 0)
        results[segment] = total;
}

} // namespace gantry_kernels
