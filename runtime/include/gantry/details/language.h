/* What the public headers spell differently in C and in C++. Nothing here is part of the API. */
#ifndef GANTRY_DETAILS_LANGUAGE_H
#define GANTRY_DETAILS_LANGUAGE_H

#define GANTRY_API __attribute__((visibility("default")))
/* For functions that report a failure. The compiler moves the paths to them out of the way of a launch's. */
#define GANTRY_DETAIL_PRINTF(format_at) __attribute__((cold, format(printf, format_at, (format_at) + 1)))

#ifdef __cplusplus

/* Options name only the fields that they set, which C++17 accepts but warns of outside a system header. */
#pragma GCC system_header

#include <initializer_list>

#define GANTRY_BEGIN_C extern "C" {
#define GANTRY_END_C }

template <typename T>
const T *gantry_detail_address(const T &temporary) {
    return &temporary;
}

template <typename T>
const T *gantry_detail_first(const std::initializer_list<T> &temporaries) {
    return temporaries.begin();
}

// clang-format off
#ifdef __clang__
#define GANTRY_DETAIL_STRUCT(T, ...) \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wmissing-field-initializers\"") \
    (__extension__ T{__VA_ARGS__}) _Pragma("clang diagnostic pop")
#else
#define GANTRY_DETAIL_STRUCT(T, ...) (__extension__ T{__VA_ARGS__})
#endif
// clang-format on
#define GANTRY_DETAIL_POINTER(T, ...) (gantry_detail_address(GANTRY_DETAIL_STRUCT(T, __VA_ARGS__)))
#define GANTRY_DETAIL_ARRAY(T, ...) (gantry_detail_first<T>({__VA_ARGS__}))

#else

#define GANTRY_BEGIN_C
#define GANTRY_END_C

#define GANTRY_DETAIL_STRUCT(T, ...) ((T){__VA_ARGS__})
#define GANTRY_DETAIL_POINTER(T, ...) (&(T){__VA_ARGS__})
#define GANTRY_DETAIL_ARRAY(T, ...) ((T[]){__VA_ARGS__})

#endif

/* A pointer to options of type T, whose first field is `size_t struct_size`. */
#define GANTRY_DETAIL_OPTIONS(T, ...) GANTRY_DETAIL_POINTER(T, .struct_size = sizeof(T), __VA_ARGS__)

#endif
