// Reduces each run of equal keys, as a scan that counts the runs and starts its total afresh with each.
//
// runs.c declares the types X (keys), Y (values) and T (totals); user_transform, which makes an element's term;
// user_combine, user_identity() and user_equal; and the tiling.

#include <gantry/details/count.cuh>
#include <gantry/details/look_back.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

// What a stretch of elements comes to: how many runs start in it, and the total since the last of those starts.
struct Stretch {
    size_t runs;
    T total;
};

struct Join {
    __device__ Stretch operator()(const Stretch &a, const Stretch &b) const {
        return {a.runs + b.runs, b.runs ? b.total : user_combine()(a.total, b.total)};
    }
};

struct Elements {
    const X *keys;
    const Y *values;

    __device__ bool starts_run(size_t i) const { return i == 0 || !user_equal()(keys[i - 1], keys[i]); }
    __device__ Stretch operator[](size_t i) const { return {starts_run(i), user_transform()(keys[i], values[i], i)}; }
};

// Returns what all elements before this thread's come to. Every thread calls it.
__device__ Stretch before_this_thread(const Elements &elements, size_t first, unsigned size, void *status,
                                      unsigned tile) {
    const Stretch nothing = {0, user_identity()};
    Stretch own = nothing;
    for (size_t i = first; i < first + size; i++)
        own = Join()(own, elements[i]);
    const Stretch through = gantry::warp_scan(own, Join()), earlier_lanes = details::shuffle_up(through, 1);
    const Stretch earlier_warps =
        details::before_this_warp<block_threads / gantry::warp_size>(status, tile, through, nothing, Join());
    return gantry::lane() == 0 ? earlier_warps : Join()(earlier_warps, earlier_lanes);
}

__global__ void __launch_bounds__(block_threads)
    gantry_reduce_runs(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> keys,
                       const Y *values, gantry::view<X> unique, T *totals, void *run_count, int run_count_bytes,
                       void *status) {
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    if (blockIdx.x > 0 && size_t{blockIdx.x} * block_threads * bundle_size >= count)
        return;
    const Elements elements = {keys.data(), values};
    const unsigned tile = details::take_tile(status, keys, block_threads * bundle_size);
    const size_t first = (size_t{tile} * block_threads + threadIdx.x) * bundle_size;
    const unsigned size = details::count_within(first, bundle_size, count);

    Stretch so_far = before_this_thread(elements, first, size, status, tile);
    for (size_t i = first; i < first + size; i++) {
        const Stretch element = elements[i];
        so_far = Join()(so_far, element);
        if (so_far.runs > unique.size())
            continue;
        if (element.runs)
            unique[so_far.runs - 1] = keys[i];
        if (i + 1 == count || elements.starts_run(i + 1))
            totals[so_far.runs - 1] = so_far.total;
    }
    if (threadIdx.x == block_threads - 1 && first + bundle_size >= count)
        details::report_length(unique, so_far.runs, run_count, run_count_bytes);
}

} // namespace gantry_kernels
