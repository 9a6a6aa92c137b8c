/**
 * @file
 * Questions about types. It needs no `<type_traits>`, which would slow every compilation down.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace gantry::details {

/** Whether two types are one. */
template <typename First, typename Second>
inline constexpr bool is_same = false;
template <typename T>
inline constexpr bool is_same<T, T> = true;

/** Whether a type is among some others. */
template <typename T, typename... Others>
inline constexpr bool is_one_of = (is_same<T, Others> || ...);

/** Whether a type is `float` or `double`. */
template <typename T>
inline constexpr bool is_floating = is_one_of<T, float, double>;

/** Whether a type is one of the standard integers. */
template <typename T>
inline constexpr bool is_integer = is_one_of<T, char, signed char, short, int, long, long long, unsigned char,
                                             unsigned short, unsigned, unsigned long, unsigned long long>;

/** Tells whether a type has this name. Compilers write the function's own as `... [with T = NAME]` or `[T = NAME]`. */
template <typename T>
__host__ __device__ constexpr bool is_named(const char *name) {
    const char *own = __PRETTY_FUNCTION__;
    while (*own != '=')
        own++;
    for (own += 2; *name && *own == *name; own++)
        name++;
    return !*name && (*own == ']' || *own == ';');
}

/** Returns the bits of a narrow float's greatest value, or 0 for another type. CUDA's headers needn't be included. */
template <typename T>
__host__ __device__ constexpr unsigned narrow_highest() {
    if constexpr (__is_class(T)) {
        if (is_named<T>("__half"))
            return 0x7c00;
        if (is_named<T>("__nv_bfloat16"))
            return 0x7f80;
        if (is_named<T>("__nv_fp8_e4m3"))
            return 0x7e;
        if (is_named<T>("__nv_fp8_e5m2"))
            return 0x7c;
    }
    return 0;
}

/** Whether a type is a narrow float: half, bfloat16 or fp8. */
template <typename T>
inline constexpr bool is_narrow = narrow_highest<T>() != 0;

/** Whether a type of number has negative values. */
template <typename T, bool IsNarrow = is_narrow<T>>
inline constexpr bool is_signed = static_cast<T>(-1) < static_cast<T>(0);
template <typename T>
inline constexpr bool is_signed<T, true> = true;

/** Holds a type, so that a parameter can use it without taking part in deduction. */
template <typename T>
struct just {
    using type = T; ///< The type.
};

/** Returns a zero of the widest type, up to 16 bytes, whose size divides @p Bytes. */
template <size_t Bytes>
__device__ auto widest_word() {
    if constexpr (Bytes % 16 == 0)
        return uint4{};
    else if constexpr (Bytes % 8 == 0)
        return uint64_t{};
    else if constexpr (Bytes % 4 == 0)
        return uint32_t{};
    else if constexpr (Bytes % 2 == 0)
        return uint16_t{};
    else
        return uint8_t{};
}

/** The widest type, up to 16 bytes, whose size divides @p Bytes. */
template <size_t Bytes>
using word_for = decltype(widest_word<Bytes>());

/** Returns the number that has these bits. */
template <typename T>
__device__ T from_bits(word_for<sizeof(T)> bits) {
    T value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/** A value cut into 32-bit words, the unit in which threads exchange values of any type. */
template <typename T>
struct words_of {
    static constexpr int count = (sizeof(T) + 3) / 4; ///< The number of words.
    uint32_t words[count] = {};                       ///< The value's bytes, and then zeros.

    /** Cuts @p value up. */
    __device__ void set(T value) { memcpy(words, &value, sizeof value); }

    /** Puts the value together. */
    __device__ T get() const {
        T value;
        memcpy(&value, words, sizeof value);
        return value;
    }
};

} // namespace gantry::details
