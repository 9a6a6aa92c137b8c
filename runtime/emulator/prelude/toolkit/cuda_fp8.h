/* The emulator's own header for the toolkit's 8-bit floating-point types, E4M3 and E5M2. They only convert. */
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

inline __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                 __nv_fp8_interpretation_t format) {
    if (format == __NV_E4M3)
        return __gantry::float_format<4, 3, false>::narrow(x, EMU_ROUND_NEAREST, saturation == __NV_SATFINITE);
    return __gantry::float_format<5, 2>::narrow(x, EMU_ROUND_NEAREST, saturation == __NV_SATFINITE);
}

inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
    return __half(format == __NV_E4M3 ? __gantry::float_format<4, 3, false>::widen(x)
                                      : __gantry::float_format<5, 2>::widen(x));
}

inline __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw(x, format).x, __nv_cvt_fp8_to_halfraw(x >> 8, format).x};
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define EMU_FP8_FROM(name, From, Number)                                                                          \
    inline __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(From x, __nv_saturation_t s, __nv_fp8_interpretation_t f) { \
        return __nv_cvt_double_to_fp8((float)Number(x), s, f);                                                    \
    }
#define EMU_FP8_PAIR_FROM(name, From, Part)                                                                       \
    inline __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(From x, __nv_saturation_t s, __nv_fp8_interpretation_t f) { \
        return __nv_cvt_##name##_to_fp8(Part{x.x}, s, f) | __nv_cvt_##name##_to_fp8(Part{x.y}, s, f) << 8;        \
    }
EMU_FP8_FROM(float, float, float)
EMU_FP8_FROM(halfraw, __half_raw, __half)
EMU_FP8_FROM(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16)
EMU_FP8_PAIR_FROM(double, double2, double)
EMU_FP8_PAIR_FROM(float, float2, float)
EMU_FP8_PAIR_FROM(halfraw, __half2_raw, __half_raw)
EMU_FP8_PAIR_FROM(bfloat16raw, __nv_bfloat162_raw, __nv_bfloat16_raw)

/* A narrow integer is clamped, and a NaN gives 0, or the top bit alone in 64 bits. */
#define EMU_FP8_INTEGER(Type, Integer)                                                                            \
    explicit Type(Integer value) : Type((float)value) {}                                                          \
    explicit operator Integer() const { return __gantry::to_integer<EMU_ROUND_ZERO, Integer>((float)*this); }

#define EMU_FP8(name, FORMAT)                                                                                     \
    struct __nv_fp8_##name {                                                                                      \
        __nv_fp8_storage_t __x;                                                                                   \
        __nv_fp8_##name() = default;                                                                              \
        explicit __nv_fp8_##name(double value) : __x(__nv_cvt_double_to_fp8(value, __NV_SATFINITE, FORMAT)) {}    \
        explicit __nv_fp8_##name(float value) : __nv_fp8_##name((double)value) {}                                 \
        explicit __nv_fp8_##name(__half value) : __nv_fp8_##name((float)value) {}                                 \
        explicit __nv_fp8_##name(__nv_bfloat16 value) : __nv_fp8_##name((float)value) {}                          \
        explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, FORMAT); }                         \
        explicit operator float() const { return __half(__nv_cvt_fp8_to_halfraw(__x, FORMAT)); }                  \
        explicit operator double() const { return (float)*this; }                                                 \
        explicit operator __nv_bfloat16() const { return (float)*this; }                                          \
        explicit operator bool() const { return (__x & 0x7f) != 0; }                                              \
        EMU_FP8_INTEGER(__nv_fp8_##name, char)                                                                    \
        EMU_FP8_INTEGER(__nv_fp8_##name, signed char) EMU_FP8_INTEGER(__nv_fp8_##name, unsigned char)             \
        EMU_FP8_INTEGER(__nv_fp8_##name, short) EMU_FP8_INTEGER(__nv_fp8_##name, unsigned short)                  \
        EMU_FP8_INTEGER(__nv_fp8_##name, int) EMU_FP8_INTEGER(__nv_fp8_##name, unsigned)                          \
        EMU_FP8_INTEGER(__nv_fp8_##name, long) EMU_FP8_INTEGER(__nv_fp8_##name, unsigned long)                    \
        EMU_FP8_INTEGER(__nv_fp8_##name, long long) EMU_FP8_INTEGER(__nv_fp8_##name, unsigned long long)          \
    };                                                                                                            \
    struct __nv_fp8x2_##name {                                                                                    \
        __nv_fp8x2_storage_t __x;                                                                                 \
        __nv_fp8x2_##name() = default;                                                                            \
        explicit __nv_fp8x2_##name(double2 v) : __x(__nv_cvt_double2_to_fp8x2(v, __NV_SATFINITE, FORMAT)) {}      \
        explicit __nv_fp8x2_##name(float2 v) : __nv_fp8x2_##name(double2{v.x, v.y}) {}                            \
        explicit __nv_fp8x2_##name(__half2 v) : __nv_fp8x2_##name(float2{v.x, v.y}) {}                            \
        explicit __nv_fp8x2_##name(__nv_bfloat162 v) : __nv_fp8x2_##name(float2{v.x, v.y}) {}                     \
        explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, FORMAT); }                     \
        explicit operator float2() const { return __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x, FORMAT)); }      \
    };                                                                                                            \
    struct __nv_fp8x4_##name {                                                                                    \
        typedef __nv_fp8x2_##name pair;                                                                           \
        __nv_fp8x4_storage_t __x;                                                                                 \
        __nv_fp8x4_##name() = default;                                                                            \
        explicit __nv_fp8x4_##name(double4 v)                                                                     \
            : __x(pair(double2{v.x, v.y}).__x | (unsigned)pair(double2{v.z, v.w}).__x << 16) {}                   \
        explicit __nv_fp8x4_##name(float4 v) : __nv_fp8x4_##name(double4{v.x, v.y, v.z, v.w}) {}                  \
        explicit __nv_fp8x4_##name(__half2 a, __half2 b) : __nv_fp8x4_##name(float4{a.x, a.y, b.x, b.y}) {}       \
        explicit __nv_fp8x4_##name(__nv_bfloat162 a, __nv_bfloat162 b)                                            \
            : __nv_fp8x4_##name(float4{a.x, a.y, b.x, b.y}) {}                                                    \
        explicit operator float4() const {                                                                        \
            const __half2 a = __nv_cvt_fp8x2_to_halfraw2(__x, FORMAT), b = __nv_cvt_fp8x2_to_halfraw2(__x >> 16, FORMAT); \
            return {a.x, a.y, b.x, b.y};                                                                          \
        }                                                                                                         \
    };
EMU_FP8(e4m3, __NV_E4M3)
EMU_FP8(e5m2, __NV_E5M2)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#undef EMU_FP8_FROM
#undef EMU_FP8_PAIR_FROM
#undef EMU_FP8_INTEGER
#undef EMU_FP8
