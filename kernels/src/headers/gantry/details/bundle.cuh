/**
 * @file
 * Neighbouring elements that one thread moves together, since only wide accesses reach the memory's full speed.
 */
#pragma once

#include <gantry/details/count.cuh>
#include <gantry/details/traits.cuh>

namespace gantry::details {

/** @p Size neighbouring elements in registers. */
template <typename T, int Size>
struct bundle {
    using word = word_for<Size * sizeof(T)>;                      ///< The unit in which they move.
    static constexpr int words = Size * sizeof(T) / sizeof(word); ///< The number of those.

    T items[Size]; ///< The elements.

    /** Tells whether load() and store() may be used on an array that starts at @p address. */
    __device__ static bool fits(const T *address) { return reinterpret_cast<uintptr_t>(address) % sizeof(word) == 0; }

    /** Reads all the elements. */
    __device__ void load(const T *address) {
        word raw[words];
#pragma unroll
        for (int index = 0; index < words; index++)
            raw[index] = reinterpret_cast<const word *>(address)[index];
        memcpy(items, raw, sizeof items);
    }

    /** Writes all the elements. */
    __device__ void store(T *address) const {
        word raw[words];
        memcpy(raw, items, sizeof items);
#pragma unroll
        for (int index = 0; index < words; index++)
            reinterpret_cast<word *>(address)[index] = raw[index];
    }
};

/**
 * Stores a warp's share of a tile: @p Rows rows, in each of which the lanes' bundles follow one another.
 *
 * @param rows   This lane's bundle of each row.
 * @param output The array to write to, which need not be aligned.
 * @param first  The index of the warp's first element.
 * @param count  Where the array ends.
 */
template <typename T, int Size, int Rows>
__device__ void store_rows(const bundle<T, Size> (&rows)[Rows], T *output, size_t first, size_t count) {
    const size_t own = first + threadIdx.x % 32 * Size;
    if (first + Rows * 32 * Size <= count && bundle<T, Size>::fits(output)) {
#pragma unroll
        for (int row = 0; row < Rows; row++)
            rows[row].store(output + own + row * 32 * Size);
    } else {
        const unsigned present = count_within(own, Rows * 32 * Size, count);
#pragma unroll
        for (unsigned item = 0; item < Rows * Size; item++)
            if (const unsigned offset = item / Size * 32 * Size + item % Size; offset < present)
                output[own + offset] = rows[item / Size].items[item % Size];
    }
}

} // namespace gantry::details
