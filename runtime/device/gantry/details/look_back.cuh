/**
 * @file
 * Passes a running total from tile to tile within one launch, so that a scan reads its input only once.
 *
 * The method is Merrill and Garland's decoupled look-back. Each block posts its own tile's total at once, walks back
 * over earlier tiles' posts until it meets one that covers everything before it, and then posts such a total itself.
 * A block waits only for blocks with lower numbers, which the device has started before it.
 */
#pragma once

#include <gantry/warp.cuh>

namespace gantry::details {

/** What a tile's post covers. */
enum class posted : uint32_t {
    nothing,   ///< The tile hasn't posted yet. Zeroed memory says this.
    own_tile,  ///< The tile's own elements.
    all_so_far ///< Those and all before them.
};

/**
 * The tiles' posts, in zeroed memory with one 64-bit word for each 32 bits of a @p T of each tile.
 *
 * Every word carries the state beside its part of the value. A post whose words agree is therefore whole, whatever
 * the size of @p T, and no fence is needed.
 */
template <typename T>
class tile_posts {
public:
    /** Uses @p words. A launch of one block doesn't touch them. */
    __device__ explicit tile_posts(uint64_t *words) : words_(words) {}

    /**
     * Posts this block's total and returns the combination of all earlier blocks'. One whole warp calls it.
     *
     * @param total    This block's total, in every lane.
     * @param identity The identity of @p combine.
     * @param combine  An associative operator.
     */
    template <typename Operator>
    __device__ T exchange(const T &total, const T &identity, Operator combine) const {
        if (blockIdx.x == 0) {
            post(posted::all_so_far, total);
            return identity;
        }
        post(posted::own_tile, total);
        // On a full device, looking at once only slows the loads that the earlier tiles are still waiting for.
        if (gridDim.x > 1024)
            pause(1000);
        const T earlier = look_back(identity, combine);
        post(posted::all_so_far, combine(earlier, total));
        return earlier;
    }

private:
    static constexpr int width = words_of<T>::count;

    __device__ void post(posted state, const T &value) const {
        if (lane_id() != 0 || blockIdx.x == gridDim.x - 1)
            return;
        words_of<T> parts;
        parts.set(value);
#pragma unroll
        for (int word = 0; word < width; word++)
            store_relaxed(words_ + size_t{blockIdx.x} * width + word, uint64_t(state) << 32 | parts.words[word]);
    }

    __device__ posted read(size_t tile, T &value) const {
        words_of<T> parts;
        uint32_t some = 0, all = ~0u;
#pragma unroll
        for (int word = 0; word < width; word++) {
            const uint64_t both = load_relaxed(words_ + tile * width + word);
            parts.words[word] = static_cast<uint32_t>(both);
            some |= static_cast<uint32_t>(both >> 32);
            all &= static_cast<uint32_t>(both >> 32);
        }
        value = parts.get();
        return some == all ? static_cast<posted>(all) : posted::nothing;
    }

    // Each round reads 32 posts, the nearest in the highest lane, and uses those from the last complete total on.
    template <typename Operator>
    __device__ T look_back(const T &identity, Operator combine) const {
        T earlier = identity;
        for (int tile = static_cast<int>(blockIdx.x + lane_id()) - 32;; tile -= 32) {
            T value = identity;
            unsigned complete, needed;
            for (;; pause(400)) {
                const posted state = tile < 0 ? posted::all_so_far : read(tile, value);
                complete = __ballot_sync(all_lanes, state == posted::all_so_far);
                needed = complete ? all_lanes << (31 - __clz(complete)) : all_lanes;
                if (!(__ballot_sync(all_lanes, state == posted::nothing) & needed))
                    break;
            }
            earlier = combine(warp_reduce(needed >> lane_id() & 1 ? value : identity, combine), earlier);
            if (complete)
                return earlier;
        }
    }

    uint64_t *words_;
};

/**
 * Returns to each warp the combination of all earlier warps' totals, over the whole grid. Every thread calls it, once.
 *
 * @tparam Warps   The number of warps in a block.
 * @param words    The memory of a tile_posts.
 * @param total    This warp's total, in its last lane.
 * @param identity The identity of @p combine.
 * @param combine  An associative operator.
 */
template <int Warps, typename T, typename Operator>
__device__ T before_this_warp(uint64_t *words, const T &total, const T &identity, Operator combine) {
    alignas(T) __shared__ char storage[Warps * sizeof(T)];
    T *slots = reinterpret_cast<T *>(storage);
    const unsigned warp = threadIdx.x / warp_size, lane = lane_id();
    if (lane == warp_size - 1)
        slots[warp] = total;
    __syncthreads();
    if (warp == 0) {
        const T through = warp_scan(lane < Warps ? slots[lane] : identity, combine);
        const T earlier_warps = shuffle_up(through, 1);
        const T earlier_tiles = tile_posts<T>(words).exchange(warp_shuffle(through, Warps - 1), identity, combine);
        if (lane < Warps)
            slots[lane] = lane == 0 ? earlier_tiles : combine(earlier_tiles, earlier_warps);
    }
    __syncthreads();
    return slots[warp];
}

} // namespace gantry::details
