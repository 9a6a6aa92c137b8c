/* min() and max() of two numbers of different types, for loops, maps and algorithms. CUDA has them for few pairs, so with
 * an index of 64 bits min(i + 1, n - 1) would be ambiguous, as would max(x, 0) for a float. */
#pragma once

#include <gantry/details/traits.cuh>

namespace gantry::details {

template <typename T>
inline constexpr bool is_number = is_integer<T> || is_floating<T> || is_same<T, bool> || __is_enum(T);

/* The type of a + b, if the two are numbers that don't promote to one type. */
template <typename A, typename B, bool = is_number<A> && is_number<B>, typename = void>
struct mixed {};

template <bool Holds>
struct only_if {};
template <>
struct only_if<true> {
    using type = void;
};

template <typename A, typename B>
struct mixed<A, B, true, typename only_if<!is_same<decltype(+A()), decltype(+B())>>::type> {
    using type = decltype(A() + B());

    /* Whether this side is a negative number that the common type would take for a large one. */
    template <typename T>
    __device__ static bool wraps(T value) {
        if constexpr (is_signed<decltype(+value)> && !is_signed<type>)
            return +value < 0;
        return false;
    }
};

} // namespace gantry::details

/* The empty pack makes these the last choice, so that a min or max of the user's own is still the one that is called. */

template <typename... None, typename A, typename B, typename Mixed = gantry::details::mixed<A, B>>
__device__ typename Mixed::type min(A a, B b, None...) {
    const typename Mixed::type first = a, second = b;
    if (Mixed::wraps(a) || Mixed::wraps(b))
        return Mixed::wraps(a) ? first : second;
    return min(first, second);
}

template <typename... None, typename A, typename B, typename Mixed = gantry::details::mixed<A, B>>
__device__ typename Mixed::type max(A a, B b, None...) {
    const typename Mixed::type first = a, second = b;
    if (Mixed::wraps(a) || Mixed::wraps(b))
        return Mixed::wraps(a) ? second : first;
    return max(first, second);
}
