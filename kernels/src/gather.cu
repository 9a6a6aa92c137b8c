// Moves elements from or to the places that a buffer of indices names, and checks each index.
//
// gather.c declares the types T and Index.

#include <gantry/details/count.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

__device__ bool is_inside(const gantry::view<const Index> &indices, size_t i, size_t size) {
    if (static_cast<size_t>(indices[i]) < size)
        return true;
    indices.fail("index number {} is {}, which is outside a buffer of {} elements", i, indices[i], size);
    return false;
}

__global__ void gantry_gather(size_t host_count, const void *counter, int counter_bytes,
                              gantry::view<const Index> indices, gantry::view<const T> input, gantry::view<T> output) {
    const size_t i = details::thread_in_grid();
    if (i < details::count_of(indices, host_count, counter, counter_bytes) && is_inside(indices, i, input.size()))
        output[i] = input[indices[i]];
}

__global__ void gantry_scatter(size_t host_count, const void *counter, int counter_bytes,
                               gantry::view<const Index> indices, gantry::view<const T> input, gantry::view<T> output) {
    const size_t i = details::thread_in_grid();
    if (i < details::count_of(indices, host_count, counter, counter_bytes) && is_inside(indices, i, output.size()))
        output[indices[i]] = input[i];
}

} // namespace gantry_kernels
