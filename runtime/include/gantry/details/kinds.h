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

/* The name of a narrow float, or null. CUDA's headers may be absent, so it is read from this function's own. */
template <typename T>
const char *gantry_detail_name() {
    if constexpr (sizeof(T) <= 2 && gantry_detail_kind<T>() == GANTRY_KIND_STRUCT) {
        const char *own = __builtin_strchr(__PRETTY_FUNCTION__, '=') + 2;
        const size_t length = __builtin_strcspn(own, ";]");
        for (const char *name : {"_Float16", "__bf16", "__half", "__nv_bfloat16", "__nv_fp8_e4m3", "__nv_fp8_e5m2"})
            if (__builtin_strlen(name) == length && __builtin_strncmp(own, name, length) == 0)
                return name;
    }
    return nullptr;
}

#define GANTRY_DETAIL_NAME(pointer)                                                                                    \
    (gantry_detail_name<std::remove_cv_t<std::remove_reference_t<decltype(*(pointer))>>>())
#define GANTRY_DETAIL_KIND(pointer)                                                                                    \
    (gantry_detail_kind<std::remove_cv_t<std::remove_reference_t<decltype(*(pointer))>>>())

#else

/* Each gives an association of _Generic, if the compiler has the type. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef __FLT16_MANT_DIG__
__extension__ typedef _Float16 gantry_detail_half;
#define GANTRY_DETAIL_IF_HALF(choice) gantry_detail_half: choice,
#else
#define GANTRY_DETAIL_IF_HALF(choice)
#endif
#ifdef __BFLT16_MANT_DIG__
__extension__ typedef __bf16 gantry_detail_bfloat16;
#define GANTRY_DETAIL_IF_BFLOAT16(choice) gantry_detail_bfloat16: choice,
#else
#define GANTRY_DETAIL_IF_BFLOAT16(choice)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#define GANTRY_DETAIL_NAME(pointer) _Generic(*(pointer), \
    GANTRY_DETAIL_IF_HALF("_Float16") GANTRY_DETAIL_IF_BFLOAT16("__bf16") default: NULL)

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
    GANTRY_DETAIL_STRUCT(gantry_type, GANTRY_DETAIL_NAME(pointer), sizeof *(pointer), GANTRY_DETAIL_KIND(pointer))

#endif
