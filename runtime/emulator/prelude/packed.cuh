/* The intrinsics that work on the two halves or the four bytes of a word, side by side. */
#pragma once

#include "math.cuh"

namespace __gantry {

template <class Lane>
int saturate(int value) {
    constexpr int least = Lane(-1) < 0 ? -(1 << (8 * sizeof(Lane) - 1)) : 0;
    return max(least, min(value, least + (1 << 8 * sizeof(Lane)) - 1));
}

/* Packs the operation's results as its operands were or, if `sums`, adds them up. */
template <class Lane, bool sums, class Operation>
unsigned lanewise(unsigned x, unsigned y, Operation operation) {
    unsigned result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Lane)) {
        unsigned lane = operation((Lane)(x >> shift), (Lane)(y >> shift)) & ((1 << 8 * sizeof(Lane)) - 1);
        result += sums ? lane : lane << shift;
    }
    return result;
}

} // namespace __gantry

/* They are templates only so that they cost little to a kernel that doesn't use them. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define EMU_WIDTH(name, Type, sums, result)                                                      \
    template <class Lane = Type> unsigned name(unsigned x, unsigned y = 0) {                     \
        return __gantry::lanewise<Lane, sums>(x, y, [](int a, [[maybe_unused]] int b) -> int { return result; }); \
    }
#define EMU_PACKED(name, sign, sums, result)                                                     \
    EMU_WIDTH(__v##name##2, sign short, sums, result) EMU_WIDTH(__v##name##4, sign char, sums, result)
#define EMU_SIGNS(name, sums, result)                                                            \
    EMU_PACKED(name##s, signed, sums, result) EMU_PACKED(name##u, unsigned, sums, result)
#define EMU_COMPARE(name, op) EMU_SIGNS(set##name, false, a op b) EMU_SIGNS(cmp##name, false, -(a op b))

EMU_PACKED(add, signed, false, a + b)   EMU_PACKED(addss, signed, false, __gantry::saturate<Lane>(a + b))
EMU_PACKED(sub, signed, false, a - b)   EMU_PACKED(subss, signed, false, __gantry::saturate<Lane>(a - b))
EMU_PACKED(abs, signed, false, abs(a))  EMU_PACKED(absss, signed, false, __gantry::saturate<Lane>(abs(a)))
EMU_PACKED(neg, signed, false, -a)      EMU_PACKED(negss, signed, false, __gantry::saturate<Lane>(-a))
EMU_PACKED(addus, unsigned, false, __gantry::saturate<Lane>(a + b))
EMU_PACKED(subus, unsigned, false, __gantry::saturate<Lane>(a - b))
EMU_PACKED(haddu, unsigned, false, (a + b) / 2)
EMU_PACKED(seteq, signed, false, a == b) EMU_PACKED(cmpeq, signed, false, -(a == b))
EMU_PACKED(setne, signed, false, a != b) EMU_PACKED(cmpne, signed, false, -(a != b))
EMU_COMPARE(lt, <) EMU_COMPARE(le, <=) EMU_COMPARE(gt, >) EMU_COMPARE(ge, >=)
EMU_SIGNS(min, false, min(a, b)) EMU_SIGNS(max, false, max(a, b))
EMU_SIGNS(absdiff, false, abs(a - b)) EMU_SIGNS(sad, true, abs(a - b))
EMU_SIGNS(avg, false, (a + b + (a + b >= 0)) >> 1)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#undef EMU_WIDTH
#undef EMU_PACKED
#undef EMU_SIGNS
#undef EMU_COMPARE
