// Sorts each segment, by a merge sort in which no key leaves its segment.
//
// Once the tiles are sorted, two runs have only one segment to merge: the one that crosses from the left into the right.
// So a round merges just that segment's tiles into spare memory and copies them back, and short segments cost little.
//
// sort.c and merge_sort.c declare the types T (keys), Y (values) and Index, has_values, user_less, descending and the
// tiling.

#include <gantry/details/merge_tile.cuh>
#include <gantry/details/segments.cuh>
#include <gantry/details/sort_key.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Order = details::directed<user_less, descending != 0>;
using Tile = details::merge_tile<T, block_threads, bundle_size, has_values != 0>;
using Segments = details::segments<Index>;

// The part in this tile of the segment that has each thread's first place.
struct TileSpan {
    uint16_t begin, end;
};

struct Fences {
    static constexpr bool exist = true;
    const TileSpan *spans;
    unsigned bits;

    __device__ unsigned within_thread() const { return bits; }

    __device__ void enclose(details::run_pair<unsigned, true> &runs) const {
        runs.low = spans[runs.middle / bundle_size].begin;
        runs.high = spans[runs.middle / bundle_size].end;
    }
};

// Also writes to `crossing` the segment that has the tile's first place. Every thread calls it.
__device__ Fences find_fences(const Segments &segments, size_t first, unsigned size, details::span *crossing) {
    __shared__ size_t ends[2];
    __shared__ TileSpan spans[block_threads];
    if (threadIdx.x < 2)
        ends[threadIdx.x] = segments.offsets_up_to(first + threadIdx.x * size, 0, segments.count() + 1);
    __syncthreads();

    const size_t own = first + threadIdx.x * bundle_size;
    size_t so_far = segments.offsets_up_to(own, ends[0], ends[1]);
    details::span segment = segments.around(own, so_far);
    spans[threadIdx.x] = {static_cast<uint16_t>(details::count_within(first, size, segment.begin)),
                          static_cast<uint16_t>(details::count_within(first, size, segment.end))};
    if (threadIdx.x == 0)
        *crossing = segment;

    unsigned bits = 0;
    for (size_t place = own; segment.end > place && segment.end < own + bundle_size;) {
        place = segment.end;
        bits |= 1u << (place - own - 1);
        so_far = segments.offsets_up_to(place, so_far, ends[1]);
        segment = segments.around(place, so_far);
    }
    return {spans, bits};
}

__global__ void __launch_bounds__(block_threads)
    gantry_sort_segment_tiles(size_t host_count, const void *counter, int counter_bytes,
                              gantry::view<const Index> offsets, gantry::view<T> keys, Y *values, void *crossings) {
    __shared__ Tile tile;
    const Segments segments(offsets, keys.size(), host_count, counter, counter_bytes);
    for (size_t segment = details::thread_in_grid(); segment < segments.count(); segment += gridDim.x * block_threads)
        segments.checked(segment);

    const size_t first = size_t{blockIdx.x} * Tile::capacity;
    const unsigned size = details::count_within(first, Tile::capacity, keys.size());
    if (size == 0)
        return;
    const Fences fences = find_fences(segments, first, size, static_cast<details::span *>(crossings) + blockIdx.x);
    tile.load(size, [&](unsigned place) { return keys.data()[first + place]; });
    tile.sort(size, fences, Order());
    tile.store(keys.data() + first, size);
    tile.store_values(values + first, size, [=](unsigned place) { return values + first + place; });
}

// Calls `visit(runs, first)` for those of this block's tiles that a round changes.
template <typename Visit>
__device__ __forceinline__ void each_changed_tile(size_t length, const void *crossings, size_t run_tiles, Visit visit) {
    for (size_t tile = blockIdx.x; tile * Tile::capacity < length; tile += gridDim.x) {
        auto runs = details::runs_of_tile<true>(tile, run_tiles, Tile::capacity, length);
        if (runs.middle == runs.end)
            continue;
        const details::span crossing = static_cast<const details::span *>(crossings)[runs.middle / Tile::capacity];
        runs.low = crossing.begin;
        runs.high = crossing.end;
        if (runs.may_change(tile * Tile::capacity, (tile + 1) * Tile::capacity))
            visit(runs, tile * Tile::capacity);
    }
}

__global__ void __launch_bounds__(block_threads)
    gantry_merge_crossings(size_t, const void *, int, gantry::view<const T> keys, const Y *values, T *spare_keys,
                           Y *spare_values, const void *crossings, size_t run_tiles) {
    __shared__ Tile tile;
    __shared__ size_t ends[2];
    each_changed_tile(keys.size(), crossings, run_tiles,
                      [&](const details::run_pair<size_t, true> &runs, size_t first) {
                          if (threadIdx.x < 2) {
                              const size_t place = min(first + threadIdx.x * Tile::capacity, runs.end);
                              ends[threadIdx.x] = details::split_runs(keys.data(), runs, place - runs.begin, Order());
                          }
                          __syncthreads();
                          details::merge_into_tile(tile, runs, first, ends[0], ends[1], keys.data(), values, spare_keys,
                                                   spare_values, Order());
                      });
}

__global__ void __launch_bounds__(block_threads)
    gantry_return_crossings(size_t, const void *, int, gantry::view<T> keys, Y *values, const T *spare_keys,
                            const Y *spare_values, const void *crossings, size_t run_tiles) {
    each_changed_tile(keys.size(), crossings, run_tiles,
                      [&](const details::run_pair<size_t, true> &runs, size_t first) {
                          const size_t end = min(min(first + Tile::capacity, runs.end), runs.high);
#pragma unroll 4
                          for (size_t place = max(first, runs.low) + threadIdx.x; place < end; place += block_threads) {
                              keys.data()[place] = spare_keys[place];
                              if (has_values)
                                  values[place] = spare_values[place];
                          }
                      });
}

} // namespace gantry_kernels
