/**
 * @file
 * A logarithm and a sine with the same bits on every GPU and on the emulator, which the built-in ones don't promise.
 * They use only operations that IEEE 754 defines, through intrinsics that no compiler option fuses or approximates.
 */
#pragma once

#include <gantry/details/traits.cuh>

namespace gantry::details {

/** Arithmetic on `float` or `double` that rounds each result once, to the nearest. */
template <typename T>
struct rounded {
    static constexpr bool is_float = is_same<T, float>; ///< Whether it is on `float`.

    /** Returns `a * b`. */
    __device__ static T multiply(T a, T b) {
        if constexpr (is_float)
            return __fmul_rn(a, b);
        else
            return __dmul_rn(a, b);
    }

    /** Returns `a * b + c`. */
    __device__ static T multiply_add(T a, T b, T c) {
        if constexpr (is_float)
            return __fmaf_rn(a, b, c);
        else
            return __fma_rn(a, b, c);
    }

    /** Returns `a / b`. */
    __device__ static T divide(T a, T b) {
        if constexpr (is_float)
            return __fdiv_rn(a, b);
        else
            return __ddiv_rn(a, b);
    }

    /** Returns the square root of @p a. */
    __device__ static T square_root(T a) {
        if constexpr (is_float)
            return __fsqrt_rn(a);
        else
            return __dsqrt_rn(a);
    }
};

/** Returns the natural logarithm of a positive, normal @p x, from `log(m) = 2 atanh((m - 1) / (m + 1))` for `m` near 1. */
template <typename T>
__device__ T portable_log(T x) {
    using math = rounded<T>;
    constexpr int terms = math::is_float ? 5 : 11;
    int exponent;
    T near_one = frexp(x, &exponent);
    if (near_one < static_cast<T>(0.7071)) {
        near_one = math::multiply(near_one, 2);
        exponent--;
    }
    const T ratio = math::divide(math::multiply_add(near_one, 1, -1), math::multiply_add(near_one, 1, 1));
    const T square = math::multiply(ratio, ratio);
    T series = 0;
#pragma unroll
    for (int term = terms - 1; term >= 0; term--)
        series = math::multiply_add(series, square, static_cast<T>(2.0 / (2 * term + 1)));
    const T log_of_two = static_cast<T>(0.693147180559945309417);
    return math::multiply_add(static_cast<T>(exponent), log_of_two, math::multiply(ratio, series));
}

/** Returns the sine of an @p x between -pi / 2 and pi / 2, by Taylor's series. */
template <typename T>
__device__ T portable_sin(T x) {
    using math = rounded<T>;
    constexpr int terms = math::is_float ? 6 : 10;
    const T square = math::multiply(x, x);
    T series = 1;
#pragma unroll
    for (int term = terms; term > 0; term--) {
        const T step = math::multiply(square, static_cast<T>(-1.0 / (2 * term * (2 * term + 1))));
        series = math::multiply_add(step, series, 1);
    }
    return math::multiply(x, series);
}

} // namespace gantry::details
