// Scans each segment: one kernel sets a bit where each starts, and then one scan starts its total afresh at those.
//
// segments.c declares the types X, Y, T and Index; user_transform, user_combine and user_identity(); and the tiling.

#include <gantry/details/operands.cuh>
#include <gantry/details/scan.cuh>
#include <gantry/details/segments.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Bundle = details::bundle<T, bundle_size>;

constexpr unsigned block_warps = block_threads / gantry::warp_size;
constexpr unsigned row_size = gantry::warp_size * bundle_size, share_size = row_size * thread_rows;

// What a stretch of elements comes to: whether a segment starts in it, and the total since the last such start.
struct Stretch {
    T total;
    bool restarts;
};

struct Join {
    __device__ Stretch operator()(const Stretch &a, const Stretch &b) const {
        return {b.restarts ? b.total : user_combine()(a.total, b.total), a.restarts || b.restarts};
    }
};

// `own` is the index of this lane's first element. A bundle's bits are all in one word of `starts`.
__device__ void scan_segments(Bundle (&rows)[thread_rows], const uint32_t *starts, size_t own, void *status,
                              unsigned tile, bool exclusive) {
    details::bundle<Stretch, bundle_size> stretches[thread_rows];
    unsigned flags[thread_rows];
#pragma unroll
    for (int row = 0; row < thread_rows; row++) {
        flags[row] = starts[own / 32 + row * bundle_size] >> own % 32;
#pragma unroll
        for (int item = 0; item < bundle_size; item++)
            stretches[row].items[item] = {rows[row].items[item], (flags[row] >> item & 1) != 0};
    }
    details::scan_tile<block_warps>(stretches, status, tile, Stretch{user_identity(), false}, Join(), exclusive);
#pragma unroll
    for (int row = 0; row < thread_rows; row++) {
#pragma unroll
        for (int item = 0; item < bundle_size; item++) {
            const bool has_nothing_before = exclusive && (flags[row] >> item & 1);
            rows[row].items[item] = has_nothing_before ? user_identity() : stretches[row].items[item].total;
        }
    }
}

__global__ void gantry_mark_starts(size_t host_count, const void *counter, int counter_bytes,
                                   gantry::view<const Index> offsets, size_t length, uint32_t *starts) {
    const details::segments<Index> segments(offsets, length, host_count, counter, counter_bytes);
    if (details::thread_in_grid() >= segments.count())
        return;
    const details::span segment = segments.checked(details::thread_in_grid());
    if (segment.begin < segment.end)
        atomicOr(starts + segment.begin / 32, 1u << segment.begin % 32);
}

__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_scan_segments(size_t host_count, const void *counter, int counter_bytes, gantry::view<const Index> offsets,
                         const uint32_t *starts, gantry::view<const X> input, gantry::view<const Y> second, T *output,
                         bool exclusive, void *status) {
    const details::segments<Index> segments(offsets, input.size(), host_count, counter, counter_bytes);
    const size_t begin = segments.start(0), end = segments.start(segments.count());
    const unsigned tile = details::take_tile(status, input, block_warps * share_size);
    const size_t first = (size_t{tile} * block_warps + threadIdx.x / gantry::warp_size) * share_size;
    const size_t own = first + threadIdx.x % gantry::warp_size * bundle_size;
    const details::operands<X, Y> operands(input, second);

    // What comes before the first segment is neither read nor written.
    const auto place_of = [=](int item) { return own + item / bundle_size * row_size + item % bundle_size; };
    const auto is_inside = [=](int item) { return place_of(item) >= begin && place_of(item) < end; };
    Bundle rows[thread_rows];
    if (first >= begin) {
        operands.load_rows(rows, first, end, user_identity(), user_transform());
    } else {
#pragma unroll
        for (int item = 0; item < thread_rows * bundle_size; item++)
            rows[item / bundle_size].items[item % bundle_size] =
                is_inside(item) ? operands.apply(place_of(item), user_transform()) : user_identity();
    }
    scan_segments(rows, starts, own, status, tile, exclusive);
    if (first >= begin) {
        details::store_rows(rows, output, first, end);
        return;
    }
#pragma unroll
    for (int item = 0; item < thread_rows * bundle_size; item++)
        if (is_inside(item))
            output[place_of(item)] = rows[item / bundle_size].items[item % bundle_size];
}

} // namespace gantry_kernels
