// Sorts by any comparison, merging sorted runs in pairs: within a tile in shared memory, and then across tiles.
//
// Each thread makes a few neighbouring places of a merge's output. A binary search tells it how far both runs have
// been used by then (Green, McColl and Bader's merge path), so the threads don't depend on one another.
//
// sort.c and merge_sort.c declare the types T (keys) and Y (values), has_values, user_less and the tiling.

#include <gantry/details/count.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

constexpr unsigned tile_size = block_threads * bundle_size;

struct Order {
    bool descending;

    __device__ bool operator()(const T &a, const T &b) const {
        return descending ? user_less()(b, a) : user_less()(a, b);
    }
};

template <typename Index>
__device__ Index lesser(Index a, Index b) {
    return a < b ? a : b;
}

// Calls `move(from, to)` for the places from `first` up to `last`, which lie in one pair of runs of `width` elements.
// `before(i, j)` compares two elements by their indices. Of equal elements, the left run's come first.
template <typename Index, typename Before, typename Move>
__device__ void merge(Index first, Index last, Index width, Index count, Before before, Move move) {
    const Index begin = first & ~(2 * width - 1);
    const Index middle = lesser(begin + width, count), end = lesser(middle + width, count);
    const Index done = first - begin;
    Index low = done - lesser(done, end - middle), high = lesser(done, middle - begin);
    while (low < high) {
        const Index from_left = (low + high) / 2;
        if (before(middle + done - from_left - 1, begin + from_left))
            high = from_left;
        else
            low = from_left + 1;
    }
    Index left = begin + low, right = middle + done - low;
    for (Index place = first; place < last; place++)
        move(left == middle || (right < end && before(right, left)) ? right++ : left++, place);
}

// Returns the indices of `size` keys, in the keys' order. Every thread calls it.
__device__ const uint16_t *order_of(const T *keys, unsigned size, Order order) {
    __shared__ uint16_t indices[2][tile_size];
    for (unsigned index = threadIdx.x; index < size; index += block_threads)
        indices[0][index] = static_cast<uint16_t>(index);
    __syncthreads();
    const unsigned own = threadIdx.x * bundle_size, own_end = lesser(own + bundle_size, size);
    unsigned side = 0;
    for (unsigned width = 1; width < size; width *= 2, side ^= 1) {
        const uint16_t *source = indices[side];
        uint16_t *target = indices[side ^ 1];
        const auto before = [=](unsigned i, unsigned j) { return order(keys[source[i]], keys[source[j]]); };
        const auto move = [=](unsigned from, unsigned to) { target[to] = source[from]; };
        for (unsigned first = own; first < own_end; first += 2 * width)
            merge(first, lesser(first + 2 * width, own_end), width, size, before, move);
        __syncthreads();
    }
    return indices[side];
}

// The keys may be sorted in place, but not the values.
__global__ void __launch_bounds__(block_threads)
    gantry_sort_tiles(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                      const Y *values, T *sorted_keys, Y *sorted_values, bool descending) {
    alignas(T) __shared__ char storage[tile_size * sizeof(T)];
    T *tile = reinterpret_cast<T *>(storage);
    const size_t first = size_t{blockIdx.x} * tile_size;
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    const unsigned size = details::count_within(first, tile_size, count);
    for (unsigned index = threadIdx.x; index < size; index += block_threads)
        tile[index] = keys[first + index];
    const uint16_t *indices = order_of(tile, size, Order{descending});
    for (unsigned index = threadIdx.x; index < size; index += block_threads) {
        sorted_keys[first + index] = tile[indices[index]];
        if (has_values)
            sorted_values[first + index] = values[first + indices[index]];
    }
}

__global__ void __launch_bounds__(block_threads)
    gantry_merge_runs(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                      const Y *values, T *merged_keys, Y *merged_values, bool descending, size_t width) {
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    const size_t first = details::thread_in_grid() * bundle_size;
    if (first >= count)
        return;
    const auto before = [&](size_t i, size_t j) { return Order{descending}(keys[i], keys[j]); };
    const auto move = [&](size_t from, size_t to) {
        merged_keys[to] = keys[from];
        if (has_values)
            merged_values[to] = values[from];
    };
    merge(first, lesser(first + bundle_size, count), width, count, before, move);
}

} // namespace gantry_kernels
