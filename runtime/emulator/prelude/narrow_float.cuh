/* What __half and __nv_bfloat16 have in common. Each operation is done in doubles, and rounded once. */
#pragma once

#include "float_format.cuh"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define EMU_NARROW_PAIR(T, name, scalar) inline T##2 name(T##2 a, T##2 b) { return {scalar(a.x, b.x), scalar(a.y, b.y)}; }
#define EMU_NARROW_TRIPLE(T, name, scalar)                                                                        \
    inline T##2 name(T##2 a, T##2 b, T##2 c) { return {scalar(a.x, b.x, c.x), scalar(a.y, b.y, c.y)}; }

#define EMU_NARROW_OPERATOR(T, op, name)                                                                          \
    inline T operator op(T a, T b) { return (double)(float)a op (float)b; }                                       \
    inline T &operator op##=(T &a, T b) { return a = a op b; }                                                    \
    inline T __h##name(T a, T b) { return a op b; }                                                               \
    inline T __h##name##_sat(T a, T b) { return __saturatef(a op b); }                                            \
    inline T __h##name##_rn(T a, T b) { return a op b; }                                                          \
    EMU_NARROW_PAIR(T, operator op, __h##name) EMU_NARROW_PAIR(T, __h##name##2, __h##name)                        \
    EMU_NARROW_PAIR(T, __h##name##2_rn, __h##name) EMU_NARROW_PAIR(T, __h##name##2_sat, __h##name##_sat)          \
    inline T##2 &operator op##=(T##2 &a, T##2 b) { return a = a op b; }

/* A comparison with a NaN is false, and one whose name ends in u is true. */
#define EMU_NARROW_TEST(T, name, test)                                                                            \
    inline bool __h##name(T left, T right) { const float a = left, b = right; return test; }                      \
    EMU_NARROW_PAIR(T, __h##name##2, (T)__h##name)                                                                \
    inline bool __hb##name##2(T##2 a, T##2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }              \
    inline unsigned __h##name##2_mask(T##2 a, T##2 b) {                                                           \
        return 0xffffu * __h##name(a.x, b.x) | 0xffff0000u * __h##name(a.y, b.y);                                 \
    }
#define EMU_NARROW_COMPARISON(T, op, name, as)                                                                    \
    EMU_NARROW_TEST(T, name, a == a && b == b && a op b) EMU_NARROW_TEST(T, name##u, a != a || b != b || a op b)  \
    inline bool operator op(T a, T b) { return __h##as(a, b); }                                                   \
    inline bool operator op(T##2 a, T##2 b) { return __hb##as##2(a, b); }

#define EMU_NARROW_EXTREME(T, name)                                                                               \
    inline T __h##name(T a, T b) { return name((float)a, (float)b); }                                             \
    inline T __h##name##_nan(T a, T b) { return a != a || b != b ? a + b : __h##name(a, b); }                     \
    EMU_NARROW_PAIR(T, __h##name##2, __h##name) EMU_NARROW_PAIR(T, __h##name##2_nan, __h##name##_nan)

#define EMU_NARROW_FUNCTION(T, name)                                                                              \
    inline T h##name(T a) { return name((double)(float)a); }                                                      \
    inline T##2 h2##name(T##2 a) { return {h##name(a.x), h##name(a.y)}; }

#define EMU_NARROW_FROM(suffix, mode, T, name, from, From)                                                        \
    inline T __##from##2##name##_##suffix(From a) { return T##_raw{T::format::narrow(__gantry::to_odd(a), mode)}; }
#define EMU_NARROW_TO(suffix, mode, T, name, to, To)                                                              \
    inline To __##name##2##to##_##suffix(T a) { return __gantry::to_integer<mode, To>((float)a); }
#define EMU_NARROW_INTEGER(T, name, integer, Integer)                                                             \
    EMU_EACH_MODE(EMU_NARROW_FROM, T, name, integer, Integer) EMU_EACH_MODE(EMU_NARROW_TO, T, name, integer, Integer)

/* Defines T, its pair T2, and their functions. `name` is how T is spelled in a function's name. */
#define EMU_NARROW_FLOAT(T, name, exponent_bits)                                                                  \
    struct T##_raw { unsigned short x; };                                                                         \
    struct alignas(4) T##2_raw { unsigned short x, y; };                                                          \
    struct T {                                                                                                    \
        typedef __gantry::float_format<exponent_bits, 15 - exponent_bits> format;                                 \
        unsigned short __x;                                                                                       \
        T() = default;                                                                                            \
        T(double value) : __x(format::narrow(value)) {}                                                           \
        constexpr T(T##_raw raw) : __x(raw.x) {}                                                                  \
        operator T##_raw() const { return {__x}; }                                                                \
        operator float() const { return format::widen(__x); }                                                     \
    };                                                                                                            \
    struct alignas(4) T##2 {                                                                                      \
        T x, y;                                                                                                   \
        T##2() = default;                                                                                         \
        constexpr T##2(T##2_raw raw) : x(T##_raw{raw.x}), y(T##_raw{raw.y}) {}                                    \
        operator T##2_raw() const { return {x.__x, y.__x}; }                                                      \
        constexpr T##2(T x, T y) : x(x), y(y) {}                                                                  \
    };                                                                                                            \
    EMU_NARROW_OPERATOR(T, +, add) EMU_NARROW_OPERATOR(T, -, sub)                                                 \
    EMU_NARROW_OPERATOR(T, *, mul) EMU_NARROW_OPERATOR(T, /, div)                                                 \
    EMU_NARROW_COMPARISON(T, ==, eq, eq) EMU_NARROW_COMPARISON(T, !=, ne, neu)                                    \
    EMU_NARROW_COMPARISON(T, <, lt, lt) EMU_NARROW_COMPARISON(T, <=, le, le)                                      \
    EMU_NARROW_COMPARISON(T, >, gt, gt) EMU_NARROW_COMPARISON(T, >=, ge, ge)                                      \
    EMU_NARROW_EXTREME(T, min) EMU_NARROW_EXTREME(T, max)                                                         \
    inline T hrcp(T a) { return 1.0 / (float)a; }                                                                 \
    inline T##2 h2rcp(T##2 a) { return {hrcp(a.x), hrcp(a.y)}; }                                                  \
    EMU_NARROW_FUNCTION(T, sqrt) EMU_NARROW_FUNCTION(T, rsqrt) EMU_NARROW_FUNCTION(T, sin)                        \
    EMU_NARROW_FUNCTION(T, cos) EMU_NARROW_FUNCTION(T, tanh) EMU_NARROW_FUNCTION(T, exp)                          \
    EMU_NARROW_FUNCTION(T, exp2) EMU_NARROW_FUNCTION(T, exp10) EMU_NARROW_FUNCTION(T, log)                        \
    EMU_NARROW_FUNCTION(T, log2) EMU_NARROW_FUNCTION(T, log10) EMU_NARROW_FUNCTION(T, ceil)                       \
    EMU_NARROW_FUNCTION(T, floor) EMU_NARROW_FUNCTION(T, trunc) EMU_NARROW_FUNCTION(T, rint)                      \
    EMU_EACH_MODE(EMU_NARROW_FROM, T, name, float, float)                                                         \
    EMU_NARROW_INTEGER(T, name, short, short) EMU_NARROW_INTEGER(T, name, ushort, unsigned short)                 \
    EMU_NARROW_INTEGER(T, name, int, int) EMU_NARROW_INTEGER(T, name, uint, unsigned)                             \
    EMU_NARROW_INTEGER(T, name, ll, long long) EMU_NARROW_INTEGER(T, name, ull, unsigned long long)               \
    inline T &operator++(T &a) { return a += T(1); }                                                              \
    inline T &operator--(T &a) { return a -= T(1); }                                                              \
    inline T operator++(T &a, int) { T old = a; ++a; return old; }                                                \
    inline T operator--(T &a, int) { T old = a; --a; return old; }                                                \
    inline T operator+(T a) { return a; }                                                                         \
    inline T operator-(T a) { return -(float)a; }                                                                 \
    inline T##2 operator-(T##2 a) { return {-a.x, -a.y}; }                                                        \
    inline T __hneg(T a) { return -a; }                                                                           \
    inline T##2 __hneg2(T##2 a) { return -a; }                                                                    \
    inline T __habs(T a) { return fabsf(a); }                                                                     \
    inline T##2 __habs2(T##2 a) { return {__habs(a.x), __habs(a.y)}; }                                            \
    inline T __hfma(T a, T b, T c) { return __gantry::sum_to_odd((double)(float)a * (float)b, (float)c); }        \
    inline T __hfma_sat(T a, T b, T c) { return __saturatef(__hfma(a, b, c)); }                                   \
    inline T __hfma_relu(T a, T b, T c) { return __hmax_nan(__hfma(a, b, c), T(0)); }                             \
    EMU_NARROW_TRIPLE(T, __hfma2, __hfma) EMU_NARROW_TRIPLE(T, __hfma2_sat, __hfma_sat)                           \
    EMU_NARROW_TRIPLE(T, __hfma2_relu, __hfma_relu)                                                               \
    inline T##2 __hcmadd(T##2 a, T##2 b, T##2 c) {                                                                \
        return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};               \
    }                                                                                                             \
    inline T##2 __hisnan2(T##2 a) { return __hneu2(a, a); }                                                       \
    inline T##2 operator+(T##2 a) { return a; }                                                                   \
    inline T##2 __h2div(T##2 a, T##2 b) { return a / b; }                                                         \
    inline bool __hisnan(T a) { return isnan((float)a); }                                                         \
    inline int __hisinf(T a) { return isinf((float)a) ? (signbit((float)a) ? -1 : 1) : 0; }                       \
    inline T __float2##name(float a) { return a; }                                                                \
    inline T __double2##name(double a) { return a; }                                                              \
    inline float __##name##2float(T a) { return a; }                                                              \
    inline T##2 make_##name##2(T a, T b) { return {a, b}; }                                                       \
    inline T##2 __halves2##name##2(T a, T b) { return {a, b}; }                                                   \
    inline T##2 __##name##2##name##2(T a) { return {a, a}; }                                                      \
    inline T##2 __float2##name##2_rn(float a) { return {a, a}; }                                                  \
    inline T##2 __floats2##name##2_rn(float a, float b) { return {a, b}; }                                        \
    inline T##2 __float22##name##2_rn(float2 a) { return {a.x, a.y}; }                                            \
    inline float2 __##name##22float2(T##2 a) { return {a.x, a.y}; }                                               \
    inline T __low2##name(T##2 a) { return a.x; }                                                                 \
    inline T __high2##name(T##2 a) { return a.y; }                                                                \
    inline float __low2float(T##2 a) { return a.x; }                                                              \
    inline float __high2float(T##2 a) { return a.y; }                                                             \
    inline T##2 __lows2##name##2(T##2 a, T##2 b) { return {a.x, b.x}; }                                           \
    inline T##2 __highs2##name##2(T##2 a, T##2 b) { return {a.y, b.y}; }                                          \
    inline T##2 __low2##name##2(T##2 a) { return {a.x, a.x}; }                                                    \
    inline T##2 __high2##name##2(T##2 a) { return {a.y, a.y}; }                                                   \
    inline T##2 __lowhigh2highlow(T##2 a) { return {a.y, a.x}; }                                                  \
    inline short __##name##_as_short(T a) { return a.__x; }                                                       \
    inline unsigned short __##name##_as_ushort(T a) { return a.__x; }                                             \
    inline T __short_as_##name(short a) { return T##_raw{(unsigned short)a}; }                                    \
    inline T __ushort_as_##name(unsigned short a) { return T##_raw{a}; }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
