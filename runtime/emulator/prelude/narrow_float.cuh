/* The 16-bit floating-point types. Each operation is done in doubles, and rounded once. */
#pragma once

#include "prelude.cuh"

namespace __gantry {

template <int FractionBits>
struct narrow_float {
    static constexpr int bias = (1 << (14 - FractionBits)) - 1;
    static constexpr unsigned sign = 0x8000, one = 1 << FractionBits, infinity = sign - one, not_a_number = sign - 1;

    static double widen(unsigned bits) {
        unsigned exponent = (bits & infinity) >> FractionBits, fraction = bits % one;
        double size = (bits & infinity) == infinity ? (fraction ? __builtin_nan("") : __builtin_inf())
                      : exponent                    ? ldexp(one + fraction + 0.0, exponent - bias - FractionBits)
                                                    : ldexp(fraction + 0.0, 1 - bias - FractionBits);
        return bits & sign ? -size : size;
    }

    static unsigned short narrow(double value, emu_rounding mode = EMU_ROUND_NEAREST) {
        unsigned negative = signbit(value) ? sign : 0;
        if (!isfinite(value))
            return isnan(value) ? not_a_number : negative | infinity;
        bool nearest = mode == EMU_ROUND_NEAREST, outwards = mode == (negative ? EMU_ROUND_DOWN : EMU_ROUND_UP);
        int exponent = max(ilogb(value), 1 - bias);
        double steps = ldexp(fabs(value), FractionBits - exponent);
        /* A fraction that rounds up past its last value carries into the exponent. */
        unsigned bits = (exponent + bias - 1) * one + (nearest ? rint(steps) : outwards ? ceil(steps) : floor(steps));
        return negative | min(bits, nearest || outwards ? infinity : infinity - 1);
    }
};

} // namespace __gantry

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define EMU_NARROW_OPERATOR(T, op, name)                                                                          \
    inline T operator op(T a, T b) { return (double)(float)a op (float)b; }                                       \
    inline T##2 operator op(T##2 a, T##2 b) { return {a.x op b.x, a.y op b.y}; }                                  \
    inline T &operator op##=(T &a, T b) { return a = a op b; }                                                    \
    inline T##2 &operator op##=(T##2 &a, T##2 b) { return a = a op b; }                                           \
    inline T __h##name(T a, T b) { return a op b; }                                                               \
    inline T __h##name##_sat(T a, T b) { return __saturatef(a op b); }                                            \
    inline T __h##name##_rn(T a, T b) { return a op b; }                                                          \
    inline T##2 __h##name##2(T##2 a, T##2 b) { return a op b; }

#define EMU_NARROW_COMPARISON(T, op, name)                                                                        \
    inline bool operator op(T a, T b) { return (float)a op (float)b; }                                            \
    inline bool __h##name(T a, T b) { return a op b; }                                                            \
    inline T##2 __h##name##2(T##2 a, T##2 b) { return {T(a.x op b.x), T(a.y op b.y)}; }                           \
    inline bool __hb##name##2(T##2 a, T##2 b) { return a.x op b.x && a.y op b.y; }

#define EMU_NARROW_FUNCTION(T, name)                                                                              \
    inline T h##name(T a) { return name((double)(float)a); }                                                      \
    inline T##2 h2##name(T##2 a) { return {h##name(a.x), h##name(a.y)}; }

#define EMU_NARROW_FROM(suffix, mode, T, name, from, From)                                                        \
    inline T __##from##2##name##_##suffix(From a) { return T##_raw{T::format::narrow(a, mode)}; }
#define EMU_NARROW_TO(suffix, mode, T, name, to, To)                                                              \
    inline To __##name##2##to##_##suffix(T a) { return __gantry::to_integer<mode, To>((float)a); }
#define EMU_NARROW_INTEGER(T, name, integer, Integer)                                                             \
    EMU_EACH_MODE(EMU_NARROW_FROM, T, name, integer, Integer) EMU_EACH_MODE(EMU_NARROW_TO, T, name, integer, Integer)

/* Defines T, its pair T2, and their functions. `name` is how T is spelled in a function's name. */
#define EMU_NARROW_FLOAT(T, name, fraction_bits)                                                                  \
    struct T##_raw { unsigned short x; };                                                                         \
    struct T {                                                                                                    \
        typedef __gantry::narrow_float<fraction_bits> format;                                                     \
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
        constexpr T##2(T x, T y) : x(x), y(y) {}                                                                  \
    };                                                                                                            \
    EMU_NARROW_OPERATOR(T, +, add) EMU_NARROW_OPERATOR(T, -, sub)                                                 \
    EMU_NARROW_OPERATOR(T, *, mul) EMU_NARROW_OPERATOR(T, /, div)                                                 \
    EMU_NARROW_COMPARISON(T, ==, eq) EMU_NARROW_COMPARISON(T, !=, ne) EMU_NARROW_COMPARISON(T, <, lt)             \
    EMU_NARROW_COMPARISON(T, <=, le) EMU_NARROW_COMPARISON(T, >, gt) EMU_NARROW_COMPARISON(T, >=, ge)             \
    inline T hrcp(T a) { return 1.0 / (float)a; }                                                                 \
    EMU_NARROW_FUNCTION(T, sqrt) EMU_NARROW_FUNCTION(T, rsqrt) EMU_NARROW_FUNCTION(T, sin)                        \
    EMU_NARROW_FUNCTION(T, cos) EMU_NARROW_FUNCTION(T, tanh) EMU_NARROW_FUNCTION(T, exp)                          \
    EMU_NARROW_FUNCTION(T, exp2) EMU_NARROW_FUNCTION(T, exp10) EMU_NARROW_FUNCTION(T, log)                        \
    EMU_NARROW_FUNCTION(T, log2) EMU_NARROW_FUNCTION(T, log10) EMU_NARROW_FUNCTION(T, ceil)                       \
    EMU_NARROW_FUNCTION(T, floor) EMU_NARROW_FUNCTION(T, trunc) EMU_NARROW_FUNCTION(T, rint)                      \
    EMU_EACH_MODE(EMU_NARROW_FROM, T, name, float, float)                                                         \
    EMU_NARROW_INTEGER(T, name, short, short) EMU_NARROW_INTEGER(T, name, ushort, unsigned short)                 \
    EMU_NARROW_INTEGER(T, name, int, int) EMU_NARROW_INTEGER(T, name, uint, unsigned)                             \
    EMU_NARROW_INTEGER(T, name, ll, long long) EMU_NARROW_INTEGER(T, name, ull, unsigned long long)               \
    inline bool operator==(T##2 a, T##2 b) { return __hbeq2(a, b); }                                              \
    inline bool operator!=(T##2 a, T##2 b) { return __hbne2(a, b); }                                              \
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
    inline T __hmin(T a, T b) { return fminf(a, b); }                                                             \
    inline T##2 __hmin2(T##2 a, T##2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }                          \
    inline T __hmax(T a, T b) { return fmaxf(a, b); }                                                             \
    inline T##2 __hmax2(T##2 a, T##2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }                          \
    inline T __hfma(T a, T b, T c) { return (double)(float)a * (float)b + (float)c; }                             \
    inline T##2 __hfma2(T##2 a, T##2 b, T##2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }        \
    inline T __hfma_relu(T a, T b, T c) { return a = __hfma(a, b, c), a < T(0) ? T(0) : a; }                      \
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
