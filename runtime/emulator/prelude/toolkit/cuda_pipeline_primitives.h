/* A thread's asynchronous copies. Each is made only when the thread waits for it. */
#pragma once

#include "../prelude.cuh"

namespace __gantry {

EMU_UNCHECKED __attribute__((noinline)) inline void start_copy(void *target, const void *source, size_t size,
                                                               size_t zeros = 0) {
    __gantry_host.start_copy({target, source, size, zeros, EMU_RETURN_ADDRESS});
}

/* Each of a group's threads takes every so many pieces, as wide as the addresses allow. */
EMU_INLINE void start_share_of_copy(unsigned rank, unsigned threads, void *target, const void *source, size_t size) {
    size_t edges = (size_t)target | (size_t)source | size | 16, piece = edges & -edges;
    for (size_t first = rank * piece; first < size; first += threads * piece)
        start_copy((char *)target + first, (const char *)source + first, piece);
}

} // namespace __gantry

EMU_INLINE void __pipeline_memcpy_async(void *target, const void *source, size_t size, size_t zeros = 0, EMU_CALLER) {
    if ((size != 4 && size != 8 && size != 16) || zeros > size)
        __gantry::stop(EMU_STOP_ASSERT, "the size of an asynchronous copy is 4, 8 or 16", site);
    if (((size_t)target | (size_t)source) % size)
        __gantry::stop(EMU_STOP_ASSERT, "an asynchronous copy's addresses are aligned to its size", site);
    if (!__gantry::is_shared(target))
        __gantry::stop(EMU_STOP_ASSERT, "an asynchronous copy's target is shared memory", site);
    __gantry::start_copy(target, source, size, zeros);
}

EMU_INLINE void __pipeline_commit() {
    __gantry_host.commit_copies();
}

EMU_INLINE void __pipeline_wait_prior(size_t batches_left) {
    __gantry_host.await_copies(batches_left);
}
