/* The emulator's own header for scans across a tile, and their operators. */
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define EMU_GROUP_OPERATOR(name, result)                                                                               \
    template <class T>                                                                                                 \
    struct name {                                                                                                      \
        T operator()(T a, T b) const { return result; }                                                                \
    };
EMU_GROUP_OPERATOR(plus, a + b)
EMU_GROUP_OPERATOR(less, b < a ? b : a)
EMU_GROUP_OPERATOR(greater, a < b ? b : a)
EMU_GROUP_OPERATOR(bit_and, (a & b))
EMU_GROUP_OPERATOR(bit_or, a | b)
EMU_GROUP_OPERATOR(bit_xor, a ^ b)
#undef EMU_GROUP_OPERATOR

template <class T, class Operator = plus<T>>
T inclusive_scan(const coalesced_group &group, T value, Operator combine = {}, EMU_CALLER) {
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        T before = group.shfl_up(value, delta, site);
        if (group.thread_rank() >= delta)
            value = combine(before, value);
    }
    return value;
}

template <class T, class Operator = plus<T>>
T exclusive_scan(const coalesced_group &group, T value, Operator combine = {}, EMU_CALLER) {
    T before = group.shfl_up(inclusive_scan(group, value, combine, site), 1, site);
    return group.thread_rank() ? before : T();
}

} // namespace cooperative_groups
