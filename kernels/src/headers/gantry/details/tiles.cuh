/**
 * @file
 * Gives tiles to the blocks of a kernel whose tiles wait for earlier ones.
 */
#pragma once

#include <gantry/details/ptx.cuh>
#include <gantry/view.cuh>

namespace gantry::details {

/** Returns @p wanted, or as many blocks of this size as a multiprocessor can hold if that is fewer. For launch bounds. */
__host__ __device__ constexpr int blocks_that_fit(int block_threads, int wanted) {
#if __CUDA_ARCH__ == 750
    const int most_threads = 1024;
#else
    const int most_threads = 1536; // every other architecture has at least that
#endif
    return wanted * block_threads <= most_threads ? wanted : most_threads / block_threads;
}

/**
 * Returns the number of the tile that this block works on. Every thread calls it, once.
 *
 * CUDA doesn't promise to start blocks in the order of `blockIdx`, so a block that waited for a lower one could hold the
 * place that that one needs. Tiles are numbered as their blocks start instead, so an earlier tile is always under way.
 *
 * @param counter   A zeroed word. A launch of one block doesn't touch it.
 * @param input     What the tiles are cut from.
 * @param tile_size The elements in a tile.
 */
template <typename T>
__device__ unsigned take_tile(void *counter, const view<const T> &input, unsigned tile_size) {
    if (gridDim.x == 1)
        return 0;
    __shared__ unsigned taken;
    if (threadIdx.x == 0)
        taken = atomicAdd(static_cast<unsigned *>(counter), 1u);
    // Some block that starts about now gets the tile of this one's index, so the wait for the counter is used to fetch it.
    constexpr unsigned line_size = sizeof(T) < 128 ? 128 / sizeof(T) : 1;
    const size_t likely = size_t{blockIdx.x} * tile_size + threadIdx.x * line_size;
    if (threadIdx.x * line_size < tile_size && likely < input.size())
        prefetch(input.data() + likely);
    __syncthreads();
    return taken;
}

} // namespace gantry::details
