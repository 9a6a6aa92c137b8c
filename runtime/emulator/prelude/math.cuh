/* CUDA's mathematical functions, over the host's. The approximate ones, such as __expf, are as exact as the others. */
#pragma once

#include "language.cuh"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations

/* The host has name() and namef(). C++ adds overloads for floats, and for integers, which count as doubles. */
#define EMU_UNARY(Double, Float, name)                                          \
    extern "C" Double name(double) noexcept;                                    \
    extern "C" Float name##f(float) noexcept;                                   \
    inline Float name(float x) { return name##f(x); }                           \
    template <class T, class = decltype(T() % 1)> Double name(T x) { return name((double)x); }
#define EMU_REAL(name) EMU_UNARY(double, float, name)
#define EMU_BINARY(name)                                                        \
    extern "C" double name(double, double) noexcept;                            \
    extern "C" float name##f(float, float) noexcept;                            \
    inline float name(float x, float y) { return name##f(x, y); }               \
    template <class T, class U, class = __gantry::number<T, U>>                 \
    double name(T x, U y) { return name((double)x, (double)y); }
#define EMU_WITH(name, DoubleArgument, FloatArgument)                           \
    extern "C" double name(double, DoubleArgument) noexcept;                    \
    extern "C" float name##f(float, FloatArgument) noexcept;                    \
    inline float name(float x, FloatArgument y) { return name##f(x, y); }

namespace __gantry {

template <class T, bool = __is_class(T) || __is_union(T)> struct scalar : same<T> {};
template <class T> struct scalar<T, true> {};

/* The type of a sum of two numbers. It rules out classes, which may have overloads of their own. */
template <class T, class U> using number = decltype(typename scalar<T>::type() + typename scalar<U>::type());

} // namespace __gantry

EMU_REAL(acos) EMU_REAL(acosh) EMU_REAL(asin) EMU_REAL(asinh) EMU_REAL(atan) EMU_REAL(atanh) EMU_REAL(cbrt)
EMU_REAL(ceil) EMU_REAL(cos) EMU_REAL(cosh) EMU_REAL(erf) EMU_REAL(erfc) EMU_REAL(exp) EMU_REAL(exp10) EMU_REAL(exp2)
EMU_REAL(expm1) EMU_REAL(fabs) EMU_REAL(floor) EMU_REAL(lgamma) EMU_REAL(log) EMU_REAL(log10) EMU_REAL(log1p)
EMU_REAL(log2) EMU_REAL(logb) EMU_REAL(nearbyint) EMU_REAL(rint) EMU_REAL(round) EMU_REAL(sin) EMU_REAL(sinh)
EMU_REAL(sqrt) EMU_REAL(tan) EMU_REAL(tanh) EMU_REAL(tgamma) EMU_REAL(trunc)
EMU_REAL(j0) EMU_REAL(j1) EMU_REAL(y0) EMU_REAL(y1)
EMU_UNARY(int, int, ilogb)
EMU_BINARY(atan2) EMU_BINARY(copysign) EMU_BINARY(fdim) EMU_BINARY(fmod)
EMU_BINARY(hypot) EMU_BINARY(nextafter) EMU_BINARY(pow) EMU_BINARY(remainder)
EMU_WITH(frexp, int *, int *) EMU_WITH(ldexp, int, int) EMU_WITH(modf, double *, float *)
EMU_WITH(scalbn, int, int) EMU_WITH(scalbln, long, long)

/* A value that is too large gives the largest integer. */
#define EMU_WHOLE(Integer, name, rounded)                                       \
    inline Integer name(double x) { return x >= 0x1p63 ? __LONG_MAX__ : x > -0x1p63 ? (Integer)rounded(x) : -__LONG_MAX__ - 1; } \
    inline Integer name##f(float x) { return name((double)x); }
EMU_WHOLE(long, lrint, rint) EMU_WHOLE(long long, llrint, rint)
EMU_WHOLE(long, lround, round) EMU_WHOLE(long long, llround, round)

extern "C" {
double fma(double, double, double) noexcept;
float fmaf(float, float, float) noexcept;
double remquo(double, double, int *) noexcept;
float remquof(float, float, int *) noexcept;
void sincos(double, double *, double *) noexcept;
void sincosf(float, float *, float *) noexcept;
double jn(int, double) noexcept;
float jnf(int, float) noexcept;
double yn(int, double) noexcept;
float ynf(int, float) noexcept;
double nan(const char *) noexcept;
float nanf(const char *) noexcept;
int abs(int) noexcept;
long labs(long) noexcept;
long long llabs(long long) noexcept;
}

inline float pow(float x, int y) { return powf(x, y); }
inline float fma(float x, float y, float z) { return fmaf(x, y, z); }
inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
inline long abs(long x) { return labs(x); }
inline long long abs(long long x) { return llabs(x); }
inline float abs(float x) { return fabsf(x); }
inline double abs(double x) { return fabs(x); }

template <class T, class = __gantry::number<T, T>> bool isnan(T x) { return __builtin_isnan((double)x); }
template <class T, class = __gantry::number<T, T>> bool isinf(T x) { return __builtin_isinf((double)x); }
template <class T, class = __gantry::number<T, T>> bool isfinite(T x) { return __builtin_isfinite((double)x); }
template <class T, class = __gantry::number<T, T>> bool signbit(T x) { return __builtin_signbit((double)x); }
inline int __isnanf(float x) { return isnan(x); }
inline int __isinff(float x) { return isinf(x); }
inline int __finitef(float x) { return isfinite(x); }

/* These are overloads and not templates, so that a kernel's own min or max template is no rival to them. */
#define EMU_ORDER(Result, T, U)                                                 \
    inline Result min(T x, U y) { return (Result)y < (Result)x ? y : x; }       \
    inline Result max(T x, U y) { return (Result)x < (Result)y ? y : x; }
#define EMU_INTEGER_ORDER(T)                                                    \
    EMU_ORDER(T, T, T) EMU_ORDER(unsigned T, unsigned T, unsigned T)            \
    EMU_ORDER(unsigned T, T, unsigned T) EMU_ORDER(unsigned T, unsigned T, T)
/* A NaN loses to a number, and -0 is less than +0. */
#define EMU_REAL_ORDER(Result, T, U)                                            \
    inline Result min(T x, U y) { return y < x || x != x || (x == y && __builtin_signbit(y)) ? y : x; } \
    inline Result max(T x, U y) { return x < y || x != x || (x == y && __builtin_signbit(x)) ? y : x; }
#define EMU_EXTREME(name)                                                       \
    inline float f##name##f(float x, float y) { return name(x, y); }            \
    inline float f##name(float x, float y) { return name(x, y); }               \
    inline double f##name(double x, double y) { return name(x, y); }            \
    template <class T, class U, class = __gantry::number<T, U>>                 \
    double f##name(T x, U y) { return name((double)x, (double)y); }
EMU_INTEGER_ORDER(int) EMU_INTEGER_ORDER(long) EMU_INTEGER_ORDER(long long)
EMU_REAL_ORDER(float, float, float) EMU_REAL_ORDER(double, double, double)
EMU_REAL_ORDER(double, float, double) EMU_REAL_ORDER(double, double, float)
EMU_EXTREME(min) EMU_EXTREME(max)
inline unsigned umin(unsigned x, unsigned y) { return min(x, y); }
inline unsigned umax(unsigned x, unsigned y) { return max(x, y); }
inline long long llmin(long long x, long long y) { return min(x, y); }
inline long long llmax(long long x, long long y) { return max(x, y); }
inline unsigned long long ullmin(unsigned long long x, unsigned long long y) { return min(x, y); }
inline unsigned long long ullmax(unsigned long long x, unsigned long long y) { return max(x, y); }

/* CUDA's own functions, which the host lacks. Each is worked out in doubles. */
#define EMU_DERIVED(name, expression)                                           \
    inline double name(double x) { return expression; }                         \
    inline float name##f(float x) { return name((double)x); }                   \
    inline float name(float x) { return name((double)x); }
EMU_DERIVED(rsqrt, 1 / sqrt(x))
EMU_DERIVED(rcbrt, 1 / cbrt(x))
EMU_DERIVED(sinpi, x == trunc(x) && isfinite(x) ? copysign(0.0, x)
                   : (fmod(rint(x), 2) ? -1 : 1) * sin(3.141592653589793 * (x - rint(x))))
EMU_DERIVED(cospi, sinpi(0.5 - fabs(remainder(x, 2.0))))

namespace __gantry {

/* Far out in the tail, the rounding of x / sqrt(2) would be magnified. */
inline double normal_cdf(double x) {
    const double high = -0.7071067811865476, low = 4.833646656726457e-17, scaled = x * high;
    const double error = fma(x, high, -scaled) + x * low;
    return erfc(scaled) / 2 * (x < -1 && x > -40 ? 1 - 2 * scaled * error : 1);
}

/* Finds where a falling function takes a value, by bisection. */
inline double invert(double (*function)(double), double value) {
    double low = -28, high = 28, middle = 0;
    while (low < middle && middle < high && function(middle) != value) {
        (function(middle) > value ? low : high) = middle;
        middle = (low + high) / 2;
    }
    return middle;
}

inline double invert_small_erf(double value) {
    return copysign(invert([](double x) { return -erf(x); }, -value), value);
}

} // namespace __gantry

EMU_DERIVED(normcdf, __gantry::normal_cdf(x))
EMU_DERIVED(erfcinv, fabs(1 - x) < 0.5 ? __gantry::invert_small_erf(1 - x)
                     : x > 0 && x < 2  ? __gantry::invert(erfc, x) : log(2 - x) - log(x))
EMU_DERIVED(erfinv, fabs(x) < 0.5 ? __gantry::invert_small_erf(x) : copysign(erfcinv(1 - fabs(x)), x))
EMU_DERIVED(normcdfinv, 0 - 1.4142135623730951 * erfcinv(2 * x))

inline void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
inline void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x), *cosine = cospif(x); }
inline double rhypot(double x, double y) { return isinf(hypot(x, y)) ? 0.5 / hypot(x / 2, y / 2) : 1 / hypot(x, y); }
inline float rhypotf(float x, float y) { return rhypot(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline float norm3df(float x, float y, float z) { return norm3d(x, y, z); }
inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
inline float rnorm3df(float x, float y, float z) { return rnorm3d(x, y, z); }
inline double norm4d(double x, double y, double z, double w) { return hypot(hypot(x, y), hypot(z, w)); }
inline float norm4df(float x, float y, float z, float w) { return norm4d(x, y, z, w); }
inline double norm(int count, const double *x) { return count ? hypot(*x, norm(count - 1, x + 1)) : 0; }
inline float normf(int count, const float *x) { return count ? hypotf(*x, normf(count - 1, x + 1)) : 0; }
inline float fdividef(float x, float y) { return x / y; }

#define EMU_FAST(name) inline float __##name(float x) { return name(x); }
EMU_FAST(sinf) EMU_FAST(cosf) EMU_FAST(tanf) EMU_FAST(tanhf) EMU_FAST(expf) EMU_FAST(exp10f) EMU_FAST(logf)
EMU_FAST(log2f) EMU_FAST(log10f)
inline float __powf(float x, float y) { return x > 0 && isfinite(x + y) && x != 1 ? powf(x, y) : exp2f(y * log2f(x)); }
inline float __fdividef(float x, float y) { return fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y; }
inline void __sincosf(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
inline float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }

#undef EMU_UNARY
#undef EMU_REAL
#undef EMU_WHOLE
#undef EMU_BINARY
#undef EMU_WITH
#undef EMU_ORDER
#undef EMU_INTEGER_ORDER
#undef EMU_REAL_ORDER
#undef EMU_EXTREME
#undef EMU_DERIVED
#undef EMU_FAST
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
