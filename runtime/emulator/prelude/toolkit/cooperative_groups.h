/* The emulator's own header for cooperative groups: a block, tiles of up to a warp, the active lanes, and the grid. */
#pragma once

#include "../prelude.cuh"

namespace cooperative_groups {

/* Some of a warp's lanes, or with no mask the whole block. */
class thread_group {
public:
    unsigned size() const { return lanes ? __popc(lanes) : __gantry::block_size(); }
    unsigned num_threads() const { return size(); }
    unsigned thread_rank() const {
        return lanes ? __popc(lanes & ((1u << __gantry::lane()) - 1)) : __gantry::thread_rank();
    }
    void sync(EMU_CALLER) const { lanes ? __syncwarp(lanes, site) : __syncthreads(site); }

    unsigned lanes = 0;
};

class thread_block : public thread_group {
public:
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};

class coalesced_group : public thread_group {
public:
    explicit coalesced_group(unsigned mask, unsigned rank = 0, unsigned count = 1)
        : thread_group{mask}, rank_in_parent(rank), groups_in_parent(count) {}

    unsigned meta_group_rank() const { return rank_in_parent; }
    unsigned meta_group_size() const { return groups_in_parent; }

    template <class T>
    T shfl(T value, unsigned rank, EMU_CALLER) const {
        unsigned lane = __fns(lanes, 0, rank % size() + 1);
        for (size_t done = 0; done < sizeof(T); done += sizeof(long long)) {
            long long piece = 0;
            size_t bytes = min(sizeof(T) - done, sizeof piece);
            memcpy(&piece, (char *)&value + done, bytes);
            piece = __gantry::shuffle(lanes, piece, lane, site);
            memcpy((char *)&value + done, &piece, bytes);
        }
        return value;
    }
    template <class T>
    T shfl_up(T value, unsigned delta, EMU_CALLER) const {
        return shfl(value, within(thread_rank() - delta), site);
    }
    template <class T>
    T shfl_down(T value, unsigned delta, EMU_CALLER) const {
        return shfl(value, within(thread_rank() + delta), site);
    }
    template <class T>
    T shfl_xor(T value, unsigned flip, EMU_CALLER) const {
        return shfl(value, within(thread_rank() ^ flip), site);
    }

    int any(int vote, EMU_CALLER) const { return __any_sync(lanes, vote, site); }
    int all(int vote, EMU_CALLER) const { return __all_sync(lanes, vote, site); }
    unsigned ballot(int vote, EMU_CALLER) const { return by_rank(__ballot_sync(lanes, vote, site)); }
    template <class T>
    unsigned match_any(T value, EMU_CALLER) const {
        return by_rank(__match_any_sync(lanes, value, site));
    }
    template <class T>
    unsigned match_all(T value, int &all_match, EMU_CALLER) const {
        return by_rank(__match_all_sync(lanes, value, &all_match, site));
    }

private:
    unsigned rank_in_parent, groups_in_parent;

    unsigned within(unsigned rank) const { return rank < size() ? rank : thread_rank(); }

    /* Turns a bit for each lane into a bit for each member. */
    unsigned by_rank(unsigned mask) const {
        unsigned packed = 0;
        for (unsigned rank = 0, left = lanes; left; rank++, left &= left - 1)
            packed |= (mask & left & -left ? 1u : 0u) << rank;
        return packed;
    }
};

inline coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    unsigned tile = parent.thread_rank() / size, members = parent.lanes ? parent.lanes : ~0u, mask = 0;
    unsigned first = parent.lanes ? tile * size : tile * size % warpSize;
    for (unsigned rank = 0; members; rank++, members &= members - 1)
        mask |= rank - first < size ? members & -members : 0;
    return coalesced_group(mask, tile, (parent.size() + size - 1) / size);
}

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
    static_assert(Size <= warpSize, "a tile of more than a warp is not supported by the emulator");

public:
    explicit thread_block_tile(const coalesced_group &group) : coalesced_group(group) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<Size, Other> &tile) : coalesced_group(tile) {}

    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
};

class grid_group {
public:
    static dim3 block_index() { return blockIdx; }
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }
    static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z);
    }
    static unsigned long long num_threads() { return num_blocks() * __gantry::block_size(); }
    static unsigned long long size() { return num_threads(); }
    static unsigned long long thread_rank() { return block_rank() * __gantry::block_size() + __gantry::thread_rank(); }
    static bool is_valid() { return __gantry_host.is_cooperative; }

    static void sync(EMU_CALLER) { num_blocks() > 1 ? __gantry_host.grid_barrier(site) : __syncthreads(site); }
};

inline thread_block this_thread_block() {
    return {};
}
inline grid_group this_grid() {
    return {};
}
inline coalesced_group coalesced_threads(EMU_CALLER) {
    return coalesced_group(__activemask(site));
}

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(tiled_partition(parent, Size));
}

inline thread_block_tile<1> this_thread() {
    return tiled_partition<1>(this_thread_block());
}

template <class Label>
coalesced_group labeled_partition(const coalesced_group &group, Label label, EMU_CALLER) {
    return coalesced_group(__match_any_sync(group.lanes, label, site));
}

inline coalesced_group binary_partition(const coalesced_group &group, bool label, EMU_CALLER) {
    return labeled_partition(group, label, site);
}

template <class Group>
void sync(const Group &group, EMU_CALLER) {
    group.sync(site);
}

} // namespace cooperative_groups
