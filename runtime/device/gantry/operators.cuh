/**
 * @file
 * The usual operators for reductions and scans, with their identities.
 */
#pragma once

#include <gantry/details/traits.cuh>

namespace gantry {

/** Adds. Its identity is zero. */
struct plus {
    /**
     * Returns `a + b`.
     *
     * @param a The earlier value.
     * @param b The later value.
     *
     * ```cuda setup=thread
     * printf("%d\n", gantry::plus()(2, 3));
     * // Output:
     * // 5
     * ```
     */
    template <typename T>
    __device__ T operator()(const T &a, const T &b) const {
        return static_cast<T>(a + b);
    }
};

/** Keeps the lesser value. Its identity is highest(). */
struct minimum {
    /**
     * Returns @p b if it is less than @p a, and otherwise @p a.
     *
     * @param a The earlier value.
     * @param b The later value.
     *
     * ```cuda setup=thread
     * printf("%d\n", gantry::minimum()(2, 3));
     * // Output:
     * // 2
     * ```
     */
    template <typename T>
    __device__ T operator()(const T &a, const T &b) const {
        return b < a ? b : a;
    }
};

/** Keeps the greater value. Its identity is lowest(). */
struct maximum {
    /**
     * Returns @p b if it is greater than @p a, and otherwise @p a.
     *
     * @param a The earlier value.
     * @param b The later value.
     *
     * ```cuda setup=thread
     * printf("%d\n", gantry::maximum()(2, 3));
     * // Output:
     * // 3
     * ```
     */
    template <typename T>
    __device__ T operator()(const T &a, const T &b) const {
        return a < b ? b : a;
    }
};

/**
 * Returns the greatest value of a type of number: infinity, if it has one.
 *
 * ```cuda setup=thread
 * printf("%d\n", gantry::highest<short>());
 * // Output:
 * // 32767
 * ```
 */
template <typename T>
__device__ T highest() {
    if constexpr (details::is_floating<T>)
        return __int_as_float(0x7f800000);
    else if constexpr (details::is_narrow<T>)
        return details::from_bits<T>(details::narrow_highest<T>());
    else
        return static_cast<T>(~0ull >> (64 - 8 * sizeof(T) + details::is_signed<T>));
}

/**
 * Returns the least value of a type of number: minus infinity, if it has one.
 *
 * ```cuda setup=thread
 * printf("%d\n", gantry::lowest<short>());
 * // Output:
 * // -32768
 * ```
 */
template <typename T>
__device__ T lowest() {
    if constexpr (details::is_narrow<T>)
        return details::from_bits<T>(details::narrow_highest<T>() | 1u << (8 * sizeof(T) - 1));
    else if constexpr (details::is_signed<T>)
        return static_cast<T>(-highest<T>() - 1);
    else
        return 0;
}

} // namespace gantry
