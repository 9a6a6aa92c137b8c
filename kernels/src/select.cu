// Selects in one pass: each warp packs what it keeps into shared memory, and copies it out once it knows where to.
//
// select.c declares the types X, Y and Offset, which can hold any count; user_condition; and the tiling.

#include <gantry/details/count.cuh>
#include <gantry/details/look_back.cuh>
#include <gantry/details/operands.cuh>

namespace gantry_kernels {

struct Candidate {
    X value;
    bool kept;
};

struct Examine {
    __device__ Candidate operator()(const X &x, const Y &y, size_t i) const { return {x, user_condition()(x, y, i)}; }
};

namespace details = gantry::details;

constexpr unsigned block_warps = block_threads / gantry::warp_size;
constexpr unsigned share_size = gantry::warp_size * thread_rows;
constexpr unsigned tile_size = block_warps * share_size;

// Packs what this warp keeps of the `size` elements from `first` on, and returns how many that is.
__device__ __forceinline__ unsigned pack_share(const details::operands<X, Y> &operands, size_t first, unsigned size,
                                               X *packed) {
    const unsigned lane = threadIdx.x % gantry::warp_size;
    Candidate candidates[thread_rows];
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++) {
        const bool present = row * gantry::warp_size + lane < size;
        candidates[row] = present ? operands.apply(first + lane + row * gantry::warp_size, Examine()) : Candidate{};
    }
    unsigned kept = 0;
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++) {
        const unsigned keepers = __ballot_sync(details::all_lanes, candidates[row].kept);
        const unsigned place = kept + __popc(keepers & details::lanes_below());
        const unsigned dropped = row * gantry::warp_size + lane - place;
        // Piling the rest up from the far end is cheaper than a branch.
        packed[candidates[row].kept ? place : share_size - 1 - dropped] = candidates[row].value;
        kept += __popc(keepers);
    }
    return kept;
}

// Copies out a warp's elements, as far as the output has room.
__device__ void copy_out(const X *packed, unsigned kept, const gantry::view<X> &output, size_t place) {
    const unsigned room = details::count_within(place, kept, output.size());
    X *target = output.data() + place;
#pragma unroll 4
    for (unsigned index = gantry::lane(); index < room; index += gantry::warp_size)
        target[index] = packed[index];
}

__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_select(size_t host_count, const void *counter, int counter_bytes, gantry::view<const X> input,
                  gantry::view<const Y> second, gantry::view<X> output, void *selected, int selected_bytes,
                  void *status) {
    alignas(X) __shared__ char storage[tile_size * sizeof(X)];
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    if (blockIdx.x > 0 && size_t{blockIdx.x} * tile_size >= count)
        return;
    const unsigned tile = details::take_tile(status, input, tile_size);
    const size_t tile_first = size_t{tile} * tile_size;

    const unsigned in_tile = threadIdx.x / gantry::warp_size * share_size;
    const unsigned size = details::count_within(tile_first + in_tile, share_size, count);
    X *packed = reinterpret_cast<X *>(storage) + in_tile;
    // With a constant size, the compiler drops the test of each element.
    const Offset kept = tile_first + tile_size <= count
                            ? pack_share({input, second}, tile_first + in_tile, share_size, packed)
                            : pack_share({input, second}, tile_first + in_tile, size, packed);
    const Offset place = details::before_this_warp<block_warps>(status, tile, kept, Offset{0}, gantry::plus());
    copy_out(packed, static_cast<unsigned>(kept), output, place);

    if (threadIdx.x == block_threads - 1 && tile_first + tile_size >= count)
        details::report_length(output, place + kept, selected, selected_bytes);
}

} // namespace gantry_kernels
