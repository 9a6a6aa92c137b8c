/* Works out a gantry_type from a pointer, at compile time. Nothing here is part of the API. */
#ifndef GANTRY_DETAILS_KINDS_H
#define GANTRY_DETAILS_KINDS_H

#ifdef __cplusplus

#include <type_traits>

template <typename T>
constexpr gantry_kind gantry_detail_kind() {
    if constexpr (std::is_enum_v<T>)
        return gantry_detail_kind<std::underlying_type_t<T>>();
    else if constexpr (std::is_same_v<T, bool>)
        return GANTRY_KIND_BOOL;
    else if constexpr (std::is_integral_v<T>)
        return std::is_signed_v<T> ? GANTRY_KIND_SIGNED : GANTRY_KIND_UNSIGNED;
    else
        return std::is_same_v<T, float> || std::is_same_v<T, double> ? GANTRY_KIND_FLOAT : GANTRY_KIND_STRUCT;
}

#define GANTRY_DETAIL_KIND(pointer)                                                                                    \
    (gantry_detail_kind<std::remove_cv_t<std::remove_reference_t<decltype(*(pointer))>>>())

#else

// clang-format off
#define GANTRY_DETAIL_KIND(pointer) _Generic(*(pointer), \
    bool: GANTRY_KIND_BOOL, \
    char: (char)-1 < 0 ? GANTRY_KIND_SIGNED : GANTRY_KIND_UNSIGNED, \
    signed char: GANTRY_KIND_SIGNED, short: GANTRY_KIND_SIGNED, int: GANTRY_KIND_SIGNED, \
    long: GANTRY_KIND_SIGNED, long long: GANTRY_KIND_SIGNED, \
    unsigned char: GANTRY_KIND_UNSIGNED, unsigned short: GANTRY_KIND_UNSIGNED, unsigned: GANTRY_KIND_UNSIGNED, \
    unsigned long: GANTRY_KIND_UNSIGNED, unsigned long long: GANTRY_KIND_UNSIGNED, \
    float: GANTRY_KIND_FLOAT, double: GANTRY_KIND_FLOAT, \
    default: GANTRY_KIND_STRUCT)
// clang-format on

#endif

/* The type that a host pointer points to. A struct's name can't be had this way, so it is known by its size. */
#define GANTRY_DETAIL_TYPE_AT(pointer)                                                                                 \
    GANTRY_DETAIL_STRUCT(gantry_type, NULL, sizeof *(pointer), GANTRY_DETAIL_KIND(pointer))

#endif
