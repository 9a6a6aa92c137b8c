/**
 * @file
 * Merges two sorted runs that lie side by side, a few places of the output in each thread.
 *
 * A binary search tells a thread how far both runs have been used by its first place (Green, McColl and Bader's merge
 * path), so the threads don't depend on one another. Of equal elements, the left run's come first.
 */
#pragma once

#include <gantry/details/traits.cuh>

namespace gantry::details {

/**
 * The runs from @p begin to @p middle and from there to @p end.
 *
 * @tparam Fenced Whether only the elements from @p low up to @p high may change places, as those of one segment do.
 */
template <typename Index, bool Fenced>
struct run_pair {
    Index begin, middle, end;
    Index low, high;

    /** Tells whether an element of the right run may go before one of the left. */
    __device__ bool may_pass(Index right, Index left) const { return !Fenced || (left >= low && right < high); }

    /** Tells whether any of the places from @p first up to @p last may get another element. */
    __device__ bool may_change(Index first, Index last) const {
        return middle < end && (!Fenced || (low < middle && first < high && last > low));
    }
};

/** Returns how many of the first @p done elements of the merged runs come from the left one. */
template <typename T, typename Index, bool Fenced, typename Less>
__device__ Index split_runs(const T *keys, const run_pair<Index, Fenced> &runs, Index done, Less less) {
    Index least = done - min(done, runs.end - runs.middle), most = min(done, runs.middle - runs.begin);
    while (least < most) {
        const Index from_left = (least + most) / 2;
        const Index left = runs.begin + from_left, right = runs.middle + done - from_left - 1;
        if (runs.may_pass(right, left) && less(keys[right], keys[left]))
            most = from_left;
        else
            least = from_left + 1;
    }
    return least;
}

/** A thread's neighbouring keys, in registers, and where in the tile each came from. */
template <typename T, int Items>
struct held_keys {
    T keys[Items];
    unsigned origins[Items];

    /**
     * Takes the keys for the places from @p first on, which is before the runs' end. Those for places past it are junk.
     *
     * @param tile The keys, in shared memory.
     */
    template <bool Fenced, typename Less>
    __device__ __forceinline__ void merge(const T *tile, const run_pair<unsigned, Fenced> &runs, unsigned first,
                                          Less less) {
        const unsigned from_left = split_runs(tile, runs, first - runs.begin, less), last = runs.end - 1;
        unsigned left = runs.begin + from_left, right = runs.middle + first - runs.begin - from_left;
        T left_key = tile[min(left, last)], right_key = tile[min(right, last)];
#pragma unroll
        for (int item = 0; item < Items; item++) {
            const bool takes_right =
                right < runs.end && (left >= runs.middle || (runs.may_pass(right, left) && less(right_key, left_key)));
            keys[item] = takes_right ? right_key : left_key;
            origins[item] = takes_right ? right++ : left++;
            const T next = tile[min(origins[item] + 1, last)];
            right_key = takes_right ? next : right_key;
            left_key = takes_right ? left_key : next;
        }
    }

    /** Sorts them stably, by odd-even transposition. Bit n of @p fences keeps key n from passing the next. */
    template <typename Less>
    __device__ __forceinline__ void sort(unsigned fences, Less less) {
#pragma unroll
        for (int round = 0; round < Items; round++) {
#pragma unroll
            for (int item = round % 2; item + 1 < Items; item += 2) {
                if (!(fences >> item & 1) && less(keys[item + 1], keys[item])) {
                    exchange(keys[item], keys[item + 1]);
                    exchange(origins[item], origins[item + 1]);
                }
            }
        }
    }

private:
    template <typename Value>
    __device__ static void exchange(Value &a, Value &b) {
        const Value first = a;
        a = b;
        b = first;
    }
};

} // namespace gantry::details
