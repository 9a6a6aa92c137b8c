/**
 * @file
 * Sorts one block's tile of keys by a digit, in shared memory.
 */
#pragma once

#include <gantry/details/count.cuh>
#include <gantry/warp.cuh>

namespace gantry::details {

inline constexpr unsigned digit_bits = 8;                 ///< The bits that one pass sorts by.
inline constexpr unsigned digit_values = 1 << digit_bits; ///< The values that they can have.

/** Returns the digit of @p key that a pass sorts by. */
template <typename Bits>
__device__ unsigned digit_of(Bits key, unsigned pass) {
    return static_cast<unsigned>(key >> pass * digit_bits) % digit_values;
}

/** What one of a block's first 256 threads knows of the keys whose digit is that thread's number. */
struct digit_run {
    unsigned length = 0, start = 0;
};

/**
 * A tile, for a block of at least 256 threads. A warp's rows follow one another, and each has one key in each lane.
 *
 * @tparam Bits    The keys, as sort_key gives them.
 * @tparam Payload What moves with each key.
 * @tparam Offset  An integer that can hold any count.
 */
template <typename Bits, typename Payload, bool HasPayload, typename Offset, int Threads, int Rows>
struct radix_tile {
    static constexpr unsigned warps = Threads / warp_size; ///< In the block.
    static constexpr unsigned capacity = Threads * Rows;   ///< The most keys.

    /** The keys and their payloads, once they are in order. */
    struct sorted_part {
        Bits keys[capacity];
        Payload payloads[HasPayload ? capacity : 1];
    };

    union {
        /** How often each warp has met each value, and later where its keys with that value start in the tile. */
        unsigned counts[warps][digit_values];
        sorted_part sorted;
    };
    Offset warp_sums[digit_values / warp_size];

    /** Returns the place in the tile of this thread's key of a row. */
    __device__ static unsigned place_of(unsigned row) {
        return threadIdx.x / warp_size * warp_size * Rows + threadIdx.x % warp_size + row * warp_size;
    }

    /** Returns to each of the first 256 threads the sum of the earlier ones' values. Every thread calls it. */
    __device__ Offset sum_over_earlier_digits(Offset value) {
        const unsigned warp = threadIdx.x / warp_size;
        const Offset through = warp_scan(value);
        if (threadIdx.x < digit_values && lane_id() == warp_size - 1)
            warp_sums[warp] = through;
        __syncthreads();
        Offset sum = through - value;
#pragma unroll
        for (unsigned earlier = 0; earlier < digit_values / warp_size - 1; earlier++)
            sum += earlier < warp ? warp_sums[earlier] : 0;
        return sum;
    }

    /**
     * Puts the keys into `sorted`. Every thread calls it, and a barrier must follow.
     *
     * @param keys     This thread's key of each row.
     * @param places   Gets where each went.
     * @param pass     The digit to sort by.
     * @param announce Is called in each of the first 256 threads with the length of its run, as soon as that is known.
     */
    template <typename Announce>
    __device__ __forceinline__ digit_run sort(const Bits (&keys)[Rows], unsigned (&places)[Rows], unsigned pass,
                                              Announce announce) {
        unsigned *own_counts = counts[threadIdx.x / warp_size];
#pragma unroll
        for (unsigned value = 0; value < digit_values; value += warp_size)
            own_counts[value + threadIdx.x % warp_size] = 0;
        __syncwarp();
#pragma unroll
        for (unsigned row = 0; row < Rows; row++)
            places[row] = rank_in_warp(own_counts, digit_of(keys[row], pass));
        __syncthreads();

        const digit_run run = lay_out(announce);
#pragma unroll
        for (unsigned row = 0; row < Rows; row++)
            places[row] += own_counts[digit_of(keys[row], pass)];
        __syncthreads();
#pragma unroll
        for (unsigned row = 0; row < Rows; row++)
            sorted.keys[places[row]] = keys[row];
        return run;
    }

    /** Puts this thread's payloads where sort() put their keys. */
    __device__ __forceinline__ void put_payloads(const Payload (&payloads)[Rows], const unsigned (&places)[Rows]) {
#pragma unroll
        for (unsigned row = 0; HasPayload && row < Rows; row++)
            sorted.payloads[places[row]] = payloads[row];
    }

private:
    // Returns how many keys with this digit the warp has met before this one, and counts this row's.
    __device__ static unsigned rank_in_warp(unsigned *own_counts, unsigned digit) {
        unsigned peers = all_lanes;
#pragma unroll
        for (unsigned bit = 1; bit < digit_values; bit *= 2)
            peers &= lanes_agreeing(digit, bit);
        const unsigned rank = own_counts[digit] + __popc(peers & lanes_below());
        __syncwarp();
        if ((peers & ~lanes_below()) == 1u << lane_id())
            own_counts[digit] = rank + 1;
        __syncwarp();
        return rank;
    }

    // Turns the warps' counts into places in the sorted tile.
    template <typename Announce>
    __device__ digit_run lay_out(Announce announce) {
        digit_run run;
        if (threadIdx.x < digit_values) {
#pragma unroll
            for (unsigned warp = 0; warp < warps; warp++)
                run.length += counts[warp][threadIdx.x];
            announce(run.length);
        }
        run.start = static_cast<unsigned>(sum_over_earlier_digits(run.length));
        if (threadIdx.x < digit_values) {
            unsigned place = run.start;
#pragma unroll
            for (unsigned warp = 0; warp < warps; warp++) {
                const unsigned count = counts[warp][threadIdx.x];
                counts[warp][threadIdx.x] = place;
                place += count;
            }
        }
        __syncthreads();
        return run;
    }
};

/** Whether a value of this type moves through shared memory. In place of any other goes its place in the tile. */
template <typename Y>
inline constexpr bool is_carried = sizeof(Y) <= 8 && sizeof(Y) == alignof(Y); // radix_sort.c agrees

/** What moves with a key whose value is a @p Y. */
template <typename Y>
using payload_for = word_for<is_carried<Y> ? sizeof(Y) : sizeof(uint16_t)>;

/** Returns the payload for the value at a place of a tile. */
template <typename Y>
__device__ payload_for<Y> load_payload(const Y *tile, unsigned place) {
    if constexpr (is_carried<Y>)
        return reinterpret_cast<const payload_for<Y> *>(tile)[place];
    else
        return static_cast<uint16_t>(place);
}

/** Writes the value that a payload from this tile stands for. */
template <typename Y>
__device__ void store_payload(Y *target, payload_for<Y> payload, const Y *tile) {
    if constexpr (is_carried<Y>)
        *reinterpret_cast<payload_for<Y> *>(target) = payload;
    else
        *target = tile[payload];
}

} // namespace gantry::details
