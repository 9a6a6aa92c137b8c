/* Lets half, bfloat16 and fp8 mix with other numbers in loops, maps and algorithms. With CUDA's headers alone, x > 0 and
 * 2 * x are ambiguous for the first two, and fp8 has no operators at all. Here the narrow side is widened to float. */
#pragma once

#include <gantry/details/min_max.cuh>

namespace gantry::details {

template <typename T>
inline constexpr bool is_fp8 = is_narrow<T> && narrow_highest<T>() <= 0xff;

/* The pairs of operands that CUDA's headers have no operators for. */
template <typename A, typename B>
using if_mixed_narrow = typename only_if<(is_narrow<A> && is_number<B>) || (is_number<A> && is_narrow<B>) ||
                                         (is_narrow<A> && is_narrow<B> && (is_fp8<A> || !is_same<A, B>))>::type;

template <typename T>
__device__ auto widened(const T &value) {
    if constexpr (is_narrow<T>)
        return static_cast<float>(value);
    else
        return value;
}

/* The result of a transform. It makes the conversions that CUDA's headers leave explicit, or lack. */
template <typename T>
struct converted {
    T value;

    __device__ converted(const T &same) : value(same) {}
    template <typename Other>
    __device__ converted(const Other &other) : value(static_cast<T>(widened(other))) {}
};

} // namespace gantry::details

#define GANTRY_COMPARISON(op)                                                                                          \
    template <typename A, typename B, typename = gantry::details::if_mixed_narrow<A, B>>                               \
    __device__ bool operator op(const A &a, const B &b) {                                                              \
        return gantry::details::widened(a) op gantry::details::widened(b);                                             \
    }
#define GANTRY_ARITHMETIC(op)                                                                                          \
    template <typename A, typename B, typename = gantry::details::if_mixed_narrow<A, B>>                               \
    __device__ auto operator op(const A &a, const B &b) {                                                              \
        static_assert(!gantry::details::is_same<A, B>,                                                                 \
                      "fp8 has no arithmetic of its own: keep a total in a wider type, or write float(x)");            \
        return gantry::details::widened(a) op gantry::details::widened(b);                                             \
    }

GANTRY_COMPARISON(==)
GANTRY_COMPARISON(!=)
GANTRY_COMPARISON(<)
GANTRY_COMPARISON(<=)
GANTRY_COMPARISON(>)
GANTRY_COMPARISON(>=)
GANTRY_ARITHMETIC(+)
GANTRY_ARITHMETIC(-)
GANTRY_ARITHMETIC(*)
GANTRY_ARITHMETIC(/)

#undef GANTRY_ARITHMETIC
#undef GANTRY_COMPARISON
