// Writes an arithmetic sequence.
//
// transform.c declares the type T and the tiling.

#include <gantry/details/count.cuh>

namespace gantry_kernels {

__global__ void gantry_iota(size_t host_count, const void *counter, int counter_bytes, gantry::view<T> output,
                            long long first, long long step) {
    const size_t count = gantry::details::count_of(output, host_count, counter, counter_bytes);
    for (int row = 0; row < thread_rows; row++) {
        const size_t i = (size_t{blockIdx.x} * thread_rows + row) * block_threads + threadIdx.x;
        if (i < count) // the sum is unsigned, so that it may wrap
            output.data()[i] = static_cast<T>(static_cast<long long>(first + step * i));
    }
}

} // namespace gantry_kernels
