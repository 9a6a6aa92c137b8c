/* The conversions and arithmetic whose names end in a way of rounding: _rn, _rz, _ru or _rd. */
#pragma once

#include "math.cuh"

namespace __gantry {

/* Rounds while it lives. Empty assembly statements keep an operation from being moved out of that time. */
struct rounding {
    explicit rounding(emu_rounding mode) { __gantry_host.set_rounding(mode); }
    ~rounding() { __gantry_host.set_rounding(EMU_ROUND_NEAREST); }
};

enum operation { add, subtract, multiply, divide, square_root, multiply_add };

template <operation op, class T>
T evaluate(T x, T y, T z) {
    if constexpr (op == square_root)
        return sqrt(x);
    else if constexpr (op == multiply_add)
        return fma(x, y, z);
    else
        return op == add ? x + y : op == subtract ? x - y : op == multiply ? x * y : x / y;
}

template <emu_rounding mode, operation op, class T>
T calculate(T x, T y = 0, T z = 0) {
    if constexpr (mode == EMU_ROUND_NEAREST)
        return evaluate<op>(x, y, z);
    T operands[] = {x, y, z};
    rounding guard(mode);
    __gantry_asm__ __volatile__("" : "+m"(operands) : : "memory");
    operands[0] = evaluate<op>(operands[0], operands[1], operands[2]);
    __gantry_asm__ __volatile__("" : : "m"(operands) : "memory");
    return operands[0];
}

template <emu_rounding mode, class To, class From>
To to_real(From from) {
    if constexpr (mode == EMU_ROUND_NEAREST)
        return (To)from;
    rounding guard(mode);
    __gantry_asm__ __volatile__("" : "+m"(from) : : "memory");
    To to = (To)from;
    __gantry_asm__ __volatile__("" : : "m"(to) : "memory");
    return to;
}

/* As on a GPU, a value out of range gives the nearest integer in range. */
template <emu_rounding mode, class To, class From>
To to_integer(From from) {
    constexpr bool is_signed = To(-1) < 0;
    constexpr To most = ~0ull >> (64 - 8 * sizeof(To) + is_signed), least = is_signed ? -most - 1 : 0;
    if (isnan(from))
        return sizeof(To) == 8 || sizeof(From) == 8 ? To(1ull << (8 * sizeof(To) - 1)) : 0;
    double whole = mode == EMU_ROUND_NEAREST ? rint(from)
                   : mode == EMU_ROUND_UP    ? ceil(from)
                   : mode == EMU_ROUND_DOWN  ? floor(from)
                                             : trunc(from);
    return whole >= (double)most ? most : whole <= (double)least ? least : (To)whole;
}

} // namespace __gantry

/* They are templates only so that they cost nothing to a kernel that doesn't use them. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define EMU_EACH_MODE(define, ...)                                                                                \
    define(rn, EMU_ROUND_NEAREST, __VA_ARGS__) define(rz, EMU_ROUND_ZERO, __VA_ARGS__)                            \
    define(ru, EMU_ROUND_UP, __VA_ARGS__) define(rd, EMU_ROUND_DOWN, __VA_ARGS__)
#define EMU_CONVERT(suffix, rounding, name, convert, To, From)                                                    \
    template <emu_rounding mode = rounding> To name##_##suffix(From x) { return __gantry::convert<mode, To>(x); }
#define EMU_CONVERSIONS(name, Integer)                                                                            \
    EMU_EACH_MODE(EMU_CONVERT, __float2##name, to_integer, Integer, float)                                        \
    EMU_EACH_MODE(EMU_CONVERT, __double2##name, to_integer, Integer, double)                                      \
    EMU_EACH_MODE(EMU_CONVERT, __##name##2float, to_real, float, Integer)                                         \
    EMU_EACH_MODE(EMU_CONVERT, __##name##2double, to_real, double, Integer)
#define EMU_CALCULATE(suffix, rounding, name, op, T, parameters, ...)                                             \
    template <emu_rounding mode = rounding> T name##_##suffix parameters {                                        \
        return __gantry::calculate<mode, __gantry::op, T>(__VA_ARGS__);                                           \
    }
#define EMU_ARITHMETIC(letter, fma, T)                                                                            \
    EMU_EACH_MODE(EMU_CALCULATE, __##letter##add, add, T, (T x, T y), x, y)                                       \
    EMU_EACH_MODE(EMU_CALCULATE, __##letter##sub, subtract, T, (T x, T y), x, y)                                  \
    EMU_EACH_MODE(EMU_CALCULATE, __##letter##mul, multiply, T, (T x, T y), x, y)                                  \
    EMU_EACH_MODE(EMU_CALCULATE, __##letter##div, divide, T, (T x, T y), x, y)                                    \
    EMU_EACH_MODE(EMU_CALCULATE, __##letter##rcp, divide, T, (T x), 1, x)                                         \
    EMU_EACH_MODE(EMU_CALCULATE, __##letter##sqrt, square_root, T, (T x), x)                                      \
    EMU_EACH_MODE(EMU_CALCULATE, fma, multiply_add, T, (T x, T y, T z), x, y, z)

EMU_CONVERSIONS(int, int)
EMU_CONVERSIONS(uint, unsigned)
EMU_CONVERSIONS(ll, long long)
EMU_CONVERSIONS(ull, unsigned long long)
EMU_EACH_MODE(EMU_CONVERT, __double2float, to_real, float, double)
EMU_ARITHMETIC(f, __fmaf, float)
EMU_ARITHMETIC(d, __fma, double)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#undef EMU_CONVERT
#undef EMU_CONVERSIONS
#undef EMU_CALCULATE
#undef EMU_ARITHMETIC
