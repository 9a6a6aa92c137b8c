// Keeps the first of each run of equal elements, as a select does.
//
// select.c declares the types X and Offset, which can hold any count; user_equal; and the tiling.

#include <gantry/details/pack.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_unique(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> input,
                  gantry::view<X> output, void *selected, int selected_bytes, void *status) {
    using Share = details::packed_share<X, Offset, block_threads, thread_rows>;
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    if (blockIdx.x > 0 && size_t{blockIdx.x} * Share::tile_size >= count)
        return;
    const X *keys = input.data();
    const Share share(status, details::take_tile(status, input, Share::tile_size), count, [=](size_t i) {
        const X own = keys[i], before = keys[i - (i > 0)];
        return details::candidate<X>{own, i == 0 || !user_equal()(before, own)};
    });
    share.copy_kept(output);
    if (share.is_last())
        details::report_length(output, share.kept_so_far(), selected, selected_bytes);
}

} // namespace gantry_kernels
