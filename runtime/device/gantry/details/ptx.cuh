/**
 * @file
 * All of Gantry's inline PTX, each function beside its twin for the emulator.
 */
#pragma once

#include <stdint.h>

namespace gantry::details {

/** Returns the calling thread's place in its warp. */
__device__ inline unsigned lane_id() {
#ifdef GANTRY_EMULATOR
    return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
#else
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
#endif
}

/** Returns a mask of the lanes below the calling thread's. */
__device__ inline unsigned lanes_below() {
#ifdef GANTRY_EMULATOR
    return (1u << lane_id()) - 1;
#else
    unsigned mask;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
    return mask;
#endif
}

/** Returns a mask of the lanes whose @p value agrees with the caller's in the one bit that is set in @p bit. */
__device__ inline unsigned lanes_agreeing(unsigned value, unsigned bit) {
#ifdef GANTRY_EMULATOR
    const unsigned set = __ballot_sync(~0u, (value & bit) != 0);
    return value & bit ? set : ~set;
#else
    unsigned mask;
    asm volatile("{ .reg .pred set; .reg .b32 masked;\n"
                 "  and.b32 masked, %1, %2; setp.ne.u32 set, masked, 0;\n"
                 "  vote.sync.ballot.b32 %0, set, 0xffffffff; @!set not.b32 %0, %0; }"
                 : "=r"(mask)
                 : "r"(value), "r"(bit));
    return mask;
#endif
}

/** Reads a word that another block may be writing. */
__device__ inline uint32_t load_relaxed(const uint32_t *address) {
#ifdef GANTRY_EMULATOR
    return __atomic_load_n(address, __ATOMIC_RELAXED);
#else
    uint32_t word;
    asm volatile("ld.relaxed.gpu.u32 %0, [%1];" : "=r"(word) : "l"(address) : "memory");
    return word;
#endif
}

/** Reads a double word that another block may be writing. */
__device__ inline uint64_t load_relaxed(const uint64_t *address) {
#ifdef GANTRY_EMULATOR
    return __atomic_load_n(address, __ATOMIC_RELAXED);
#else
    uint64_t word;
    asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
    return word;
#endif
}

/** Writes a word that another block may be reading. */
__device__ inline void store_relaxed(uint32_t *address, uint32_t word) {
#ifdef GANTRY_EMULATOR
    __atomic_store_n(address, word, __ATOMIC_RELAXED);
#else
    asm volatile("st.relaxed.gpu.u32 [%0], %1;" : : "l"(address), "r"(word) : "memory");
#endif
}

/** Writes a double word that another block may be reading. */
__device__ inline void store_relaxed(uint64_t *address, uint64_t word) {
#ifdef GANTRY_EMULATOR
    __atomic_store_n(address, word, __ATOMIC_RELAXED);
#else
    asm volatile("st.relaxed.gpu.u64 [%0], %1;" : : "l"(address), "l"(word) : "memory");
#endif
}

/** Adds to a word that other blocks may be adding to. */
__device__ inline void add_relaxed(uint32_t *address, uint32_t amount) {
    atomicAdd(address, amount);
}

/** Adds to a double word that other blocks may be adding to. */
__device__ inline void add_relaxed(uint64_t *address, uint64_t amount) {
    atomicAdd(reinterpret_cast<unsigned long long *>(address), amount);
}

/** Starts to bring the line at @p address into the L2 cache. */
__device__ inline void prefetch([[maybe_unused]] const void *address) {
#ifndef GANTRY_EMULATOR
    asm volatile("prefetch.L2 [%0];" : : "l"(address));
#endif
}

/** Steps aside for about this long, so that a thread that waits leaves the memory system to those that work. */
__device__ inline void pause([[maybe_unused]] unsigned nanoseconds) {
#ifndef GANTRY_EMULATOR
    asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#endif
}

/** Waits until the kernels that this one depends on have finished, if it was allowed to start before that. */
__device__ inline void await_predecessors() {
#if !defined(GANTRY_EMULATOR) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
}

/** Lets the kernels that depend on this one start, as far as their await_predecessors(). */
__device__ inline void release_dependents() {
#if !defined(GANTRY_EMULATOR) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

} // namespace gantry::details
