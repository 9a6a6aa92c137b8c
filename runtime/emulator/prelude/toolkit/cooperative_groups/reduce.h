/* The emulator's own header for a reduction across a tile. */
#pragma once

#include "scan.h"

namespace cooperative_groups {

template <class T, class Operator>
T reduce(const coalesced_group &group, T value, Operator combine, EMU_CALLER) {
    return group.shfl(inclusive_scan(group, value, combine, site), group.size() - 1, site);
}

} // namespace cooperative_groups
