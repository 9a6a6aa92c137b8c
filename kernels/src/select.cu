// Selects or partitions in one pass: each warp packs its share in shared memory, and copies it out once it knows where.
//
// select.c declares the types X, Y and Offset, which can hold any count; user_condition; task; and the tiling.

#include <gantry/details/operands.cuh>
#include <gantry/details/pack.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Share = details::packed_share<X, Offset, block_threads, thread_rows>;

// As in select.c.
enum Task { keep_chosen, keep_both, count_chosen, follow_counted };

struct Examine {
    __device__ details::candidate<X> operator()(const X &x, const Y &y, size_t i) const {
        return {x, user_condition()(x, y, i)};
    }
};

__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_select(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> input,
                  gantry::view<const Y> second, gantry::view<X> output, gantry::view<X> rest, void *selected,
                  int selected_bytes, void *status) {
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    if (blockIdx.x > 0 && size_t{blockIdx.x} * Share::tile_size >= count)
        return;
    const details::operands<X, Y> operands(input, second);
    const Share share(status, details::take_tile(status, input, Share::tile_size), count,
                      [&](size_t i) { return operands.apply(i, Examine()); });

    if (task != count_chosen)
        share.copy_kept(output);
    if (task == keep_both)
        share.copy_rest(rest, 0);
    if (task == follow_counted)
        share.copy_rest(output, details::read_counter(selected, selected_bytes));
    else if (share.is_last())
        details::report_length(output, share.kept_so_far(), selected, selected_bytes);
    if (task == keep_both && share.is_last())
        details::check_room(rest, count - share.kept_so_far());
}

} // namespace gantry_kernels
