/**
 * @file
 * Neighbouring elements that one thread moves together, since only wide accesses reach the memory's full speed.
 */
#pragma once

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

} // namespace gantry::details
