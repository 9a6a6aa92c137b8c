/* The emulator's own header for a group's asynchronous copies. Each call is a batch. */
#pragma once

#include "../cooperative_groups.h"
#include "../cuda_pipeline_primitives.h"

namespace cooperative_groups {

template <class Group, class T, class Size>
EMU_INLINE void memcpy_async(const Group &group, T *target, const T *source, const Size &bytes) {
    __gantry::start_share_of_copy(group.thread_rank(), group.size(), target, source, (size_t)bytes);
    __pipeline_commit();
}

template <class Group, class T, class TargetCount, class SourceCount>
EMU_INLINE void memcpy_async(const Group &group, T *target, const TargetCount &room, const T *source,
                             const SourceCount &count) {
    memcpy_async(group, target, source, min((size_t)room, (size_t)count) * sizeof(T));
}

template <unsigned BatchesLeft, class Group>
void wait_prior(const Group &group, EMU_CALLER) {
    __pipeline_wait_prior(BatchesLeft);
    group.sync(site);
}

template <class Group>
void wait(const Group &group, EMU_CALLER) {
    wait_prior<0>(group, site);
}

} // namespace cooperative_groups
