/**
 * @file
 * Lets the last block of a launch to finish work on what all the blocks wrote, which saves a second launch.
 */
#pragma once

namespace gantry::details {

/**
 * Tells whether every other block has been here. If so, this one sees all that their first threads wrote before.
 *
 * Every thread calls it, once.
 *
 * @param arrivals A zeroed word.
 */
__device__ inline bool is_last_block(unsigned *arrivals) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        __threadfence();
        is_last = atomicAdd(arrivals, 1u) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    return is_last;
}

} // namespace gantry::details
