// Sorts by any comparison, merging sorted runs in pairs: within a tile in shared memory, and then across tiles.
//
// sort.c and merge_sort.c declare the types T (keys) and Y (values), has_values, user_less, descending and the tiling.

#include <gantry/details/merge_tile.cuh>
#include <gantry/details/sort_key.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Order = details::directed<user_less, descending != 0>;
using Tile = details::merge_tile<T, block_threads, bundle_size, has_values != 0>;

// It may sort in place.
__global__ void __launch_bounds__(block_threads)
    gantry_sort_tiles(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                      const Y *values, T *sorted_keys, Y *sorted_values) {
    __shared__ Tile tile;
    const size_t first = size_t{blockIdx.x} * Tile::capacity;
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    const unsigned size = details::count_within(first, Tile::capacity, count);
    if (size == 0)
        return;
    tile.load(size, [&](unsigned place) { return keys.data()[first + place]; });
    tile.sort(size, details::no_fences(), Order());
    tile.store(sorted_keys + first, size);
    tile.store_values(sorted_values + first, size, [=](unsigned place) { return values + first + place; });
}

// Finds, for each tile of the next merge, how many keys of the left run go before it.
__global__ void gantry_split_runs(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                                  size_t run_tiles, size_t *splits) {
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    const size_t tile = details::thread_in_grid(), first = tile * Tile::capacity;
    const auto runs = details::runs_of_tile<false>(tile, run_tiles, Tile::capacity, count);
    if (first < count)
        splits[tile] = details::split_runs(keys.data(), runs, first - runs.begin, Order());
}

// With no `splits`, each block finds its own.
__global__ void __launch_bounds__(block_threads)
    gantry_merge_runs(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                      const Y *values, T *merged_keys, Y *merged_values, size_t run_tiles, const size_t *splits) {
    __shared__ Tile tile;
    __shared__ size_t ends[2];
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    const size_t first = size_t{blockIdx.x} * Tile::capacity;
    if (first >= count)
        return;
    const auto runs = details::runs_of_tile<false>(blockIdx.x, run_tiles, Tile::capacity, count);
    if (threadIdx.x < 2) {
        const size_t place = min(first + threadIdx.x * Tile::capacity, runs.end);
        ends[threadIdx.x] = splits && place < runs.end
                                ? splits[blockIdx.x + threadIdx.x]
                                : details::split_runs(keys.data(), runs, place - runs.begin, Order());
    }
    __syncthreads();
    details::merge_into_tile(tile, runs, first, ends[0], ends[1], keys.data(), values, merged_keys, merged_values,
                             Order());
}

} // namespace gantry_kernels
