/**
 * @file
 * One block's tile of a merge sort, in shared memory.
 */
#pragma once

#include <gantry/details/count.cuh>
#include <gantry/details/merge.cuh>

namespace gantry::details {

/** The segments of a sort that has only one. See merge_tile::sort(). */
struct no_fences {
    static constexpr bool exist = false; ///< Whether there are any.

    /** Returns a bit for each of this thread's places that is the last of its segment. */
    __device__ unsigned within_thread() const { return 0; }

    /** Sets a pair's `low` and `high` to the segment that has its middle. */
    __device__ void enclose(run_pair<unsigned, false> &) const {}
};

/**
 * The keys of a tile. If there are values, it also has where each key was when it was loaded.
 *
 * @tparam Items The places of each thread, which an odd number spreads over the banks of shared memory.
 */
template <typename T, int Threads, int Items, bool HasValues>
class merge_tile {
public:
    static constexpr unsigned capacity = Threads * Items; ///< The most keys in it.

    /** Loads @p size keys, each from `source(place)`. Every thread calls it. */
    template <typename Source>
    __device__ __forceinline__ void load(unsigned size, Source source) {
        T loaded[Items];
#pragma unroll
        for (unsigned item = 0; item < Items; item++)
            loaded[item] = source(min(item * Threads + threadIdx.x, size - 1));
#pragma unroll
        for (unsigned item = 0; item < Items; item++)
            keys()[item * Threads + threadIdx.x] = loaded[item];
        __syncthreads();
    }

    /** Sorts each thread's keys, and then merges runs of twice the length in each round. Every thread calls it. */
    template <typename Fences, typename Less>
    __device__ __forceinline__ void sort(unsigned size, const Fences &fences, Less less) {
        const unsigned first = threadIdx.x * Items;
        held_keys<T, Items> held;
#pragma unroll
        for (unsigned item = 0; item < Items; item++) {
            held.keys[item] = keys()[first + item];
            held.origins[item] = first + item;
        }
        const unsigned present = count_within(first, Items, size);
        held.sort(fences.within_thread() | (present > 0 ? ~0u << (present - 1) : ~0u), less);
        put(held);

        for (unsigned threads = 1; threads * Items < size; threads *= 2) {
            const unsigned begin = (threadIdx.x & ~(2 * threads - 1)) * Items, width = threads * Items;
            run_pair<unsigned, Fences::exist> runs = {begin, min(begin + width, size), min(begin + 2 * width, size)};
            __syncthreads();
            if (runs.middle < runs.end)
                fences.enclose(runs);
            const bool changes = first < size && runs.may_change(first, first + Items);
            if (changes) {
                held.merge(keys(), runs, first, less);
#pragma unroll
                for (unsigned item = 0; HasValues && item < Items; item++)
                    held.origins[item] = origins_[min(held.origins[item], size - 1)];
            }
            __syncthreads();
            if (changes)
                put(held);
        }
        __syncthreads();
    }

    /** Merges the two runs that it holds. Every thread calls it. */
    template <bool Fenced, typename Less>
    __device__ __forceinline__ void merge(const run_pair<unsigned, Fenced> &runs, Less less) {
        const bool has_places = threadIdx.x * Items < runs.end;
        held_keys<T, Items> held;
        if (has_places)
            held.merge(keys(), runs, threadIdx.x * Items, less);
        __syncthreads();
        if (has_places)
            put(held);
        __syncthreads();
    }

    /** Writes out the first @p size keys. */
    __device__ __forceinline__ void store(T *target, unsigned size) {
#pragma unroll
        for (unsigned item = 0, place = threadIdx.x; item < Items; item++, place += Threads)
            if (place < size)
                target[place] = keys()[place];
    }

    /**
     * Moves the values as the keys have moved. They go a word at a time, so that those of any size can stay in place.
     *
     * @param source Gives the address of the value whose key was loaded at a place.
     */
    template <typename Y, typename Source>
    __device__ __forceinline__ void store_values(Y *target, unsigned size, Source source) const {
        using word = word_for<alignof(Y)>;
        for (unsigned part = 0; HasValues && part < sizeof(Y) / sizeof(word); part++) {
            word words[Items];
#pragma unroll
            for (unsigned item = 0; item < Items; item++)
                words[item] =
                    reinterpret_cast<const word *>(source(origins_[min(item * Threads + threadIdx.x, size - 1)]))[part];
            __syncthreads();
#pragma unroll
            for (unsigned item = 0, place = threadIdx.x; item < Items; item++, place += Threads)
                if (place < size)
                    reinterpret_cast<word *>(target + place)[part] = words[item];
        }
    }

private:
    __device__ T *keys() { return reinterpret_cast<T *>(storage_); }

    __device__ __forceinline__ void put(const held_keys<T, Items> &held) {
#pragma unroll
        for (unsigned item = 0; item < Items; item++) {
            keys()[threadIdx.x * Items + item] = held.keys[item];
            if (HasValues)
                origins_[threadIdx.x * Items + item] = static_cast<uint16_t>(held.origins[item]);
        }
    }

    alignas(T) char storage_[capacity * sizeof(T)];
    uint16_t origins_[HasValues ? capacity : 1];
};

/**
 * Makes one tile of the merge of two runs in global memory. Every thread calls it.
 *
 * @param tile           The block's shared memory.
 * @param runs           The runs.
 * @param first          The tile's first place.
 * @param left_before    How many of the left run's keys go before that; see split_runs().
 * @param left_through   How many go before the next tile.
 * @param keys, values   What the runs are part of.
 * @param merged_keys, merged_values Where the tile goes, at the same places.
 */
template <typename Tile, bool Fenced, typename T, typename Y, typename Less>
__device__ __forceinline__ void merge_into_tile(Tile &tile, const run_pair<size_t, Fenced> &runs, size_t first,
                                                size_t left_before, size_t left_through, const T *keys, const Y *values,
                                                T *merged_keys, Y *merged_values, Less less) {
    const unsigned size = count_within(first, Tile::capacity, runs.end);
    const size_t left = runs.begin + left_before, right = runs.middle + (first - runs.begin - left_before);
    // A comparison that is no strict weak order may make the splits disagree, and no read may leave the runs even then.
    const unsigned fewest = size - count_within(right, size, runs.end);
    const unsigned from_left = max(fewest, count_within(left, size, runs.begin + left_through));
    const size_t right_origin = right - from_left;
    const auto index_of = [=](unsigned place) { return (place < from_left ? left : right_origin) + place; };

    tile.load(size, [=](unsigned place) { return keys[index_of(place)]; });
    const unsigned low = count_within(left, from_left, runs.low);
    const unsigned high = from_left + count_within(right, size - from_left, runs.high);
    tile.merge(run_pair<unsigned, Fenced>{0, from_left, size, low, high}, less);
    tile.store(merged_keys + first, size);
    tile.store_values(merged_values + first, size, [=](unsigned place) { return values + index_of(place); });
}

/** Returns the runs, each of @p run_tiles tiles, that a tile of the output is merged from. */
template <bool Fenced>
__device__ run_pair<size_t, Fenced> runs_of_tile(size_t tile, size_t run_tiles, unsigned tile_size, size_t count) {
    const size_t begin = (tile & ~(2 * run_tiles - 1)) * tile_size, width = run_tiles * tile_size;
    return {begin, min(begin + width, count), min(begin + 2 * width, count)};
}

} // namespace gantry::details
