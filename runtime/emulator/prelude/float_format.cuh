/* Converts between doubles and the floating-point formats of 16 and 8 bits. */
#pragma once

#include "prelude.cuh"

namespace __gantry {

/* A format with no infinity uses its top exponent for numbers too, all but the last, which is its NaN. */
template <int ExponentBits, int FractionBits, bool HasInfinity = true>
struct float_format {
    static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
    static constexpr unsigned sign = 1 << (ExponentBits + FractionBits), one = 1 << FractionBits;
    static constexpr unsigned not_a_number = sign - 1, overflow = HasInfinity ? sign - one : not_a_number;
    static constexpr unsigned largest = overflow - 1;

    static double power_of_two(int exponent) { return __builtin_bit_cast(double, (exponent + 1023ull) << 52); }

    static double widen(unsigned bits) {
        unsigned magnitude = bits % sign, exponent = magnitude / one, fraction = magnitude % one;
        double size =
            (exponent ? one + fraction : fraction) * power_of_two(max((int)exponent, 1) - bias - FractionBits);
        if (magnitude > largest)
            size = HasInfinity && !fraction ? __builtin_inf() : __builtin_nan("");
        return bits & sign ? -size : size;
    }

    /* If it `saturates`, a value that is too large gives the largest finite one. */
    static unsigned short narrow(double value, emu_rounding mode = EMU_ROUND_NEAREST, bool saturates = false) {
        if (isnan(value))
            return not_a_number;
        unsigned negative = signbit(value) ? sign : 0;
        if (isinf(value))
            return negative | (saturates ? largest : overflow);
        bool nearest = mode == EMU_ROUND_NEAREST, outwards = mode == (negative ? EMU_ROUND_DOWN : EMU_ROUND_UP);
        int exponent = max((int)(__double2hiint(value) >> 20 & 0x7ff) - 1023, 1 - bias);
        double steps = fabs(value) * power_of_two(FractionBits - exponent);
        steps = nearest ? rint(steps) : outwards ? ceil(steps) : floor(steps);
        /* A fraction that rounds up past its last value carries into the exponent. */
        unsigned bits = (exponent + bias - 1) * one + (unsigned)steps;
        return negative | min(bits, (nearest || outwards) && !saturates ? overflow : largest);
    }
};

/* An inexact result is given an odd last bit, so that rounding it again gives what rounding once would. */
inline double sum_to_odd(double a, double b) {
    double sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
    if (error == 0 || !isfinite(sum) || __double2loint(sum) & 1)
        return sum;
    return nextafter(sum, error * __builtin_inf());
}

template <class T>
double to_odd(T value) {
    if constexpr (sizeof(T) == 8 && T(0.5) == 0)
        return sum_to_odd((double)(value >> 32) * 0x1p32, (double)(unsigned)value);
    return value;
}

} // namespace __gantry
