// Finds the first of the least or greatest elements. Ties go to the lower index, so the order of the work is free.
//
// extreme.c declares the types X, Y and T; user_transform; wants_greatest and input_rank; and the tiling.

#include <gantry/details/grid_operands.cuh>
#include <gantry/details/reduce.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

constexpr unsigned row_size = gantry::warp_size * bundle_size, share_size = row_size * thread_rows;
constexpr unsigned tile_size = block_threads * bundle_size * thread_rows;

struct Candidate {
    T value;
    size_t index;
};

__device__ T worst() {
    return wants_greatest ? gantry::lowest<T>() : gantry::highest<T>();
}

__device__ bool beats(const T &a, const T &b) {
    return wants_greatest ? b < a : a < b;
}

struct Better {
    __device__ Candidate operator()(const Candidate &a, const Candidate &b) const {
        return beats(b.value, a.value) || (b.value == a.value && b.index < a.index) ? b : a;
    }
};

// A new best is rare, so a tile's best value is found first, and only then where it is. A NaN beats and equals nothing.
__device__ void consider(Candidate &best, const details::bundle<T, bundle_size> (&rows)[thread_rows], size_t own,
                         size_t count) {
    T value = best.value;
#pragma unroll
    for (int item = 0; item < thread_rows * bundle_size; item++)
        if (const T &next = rows[item / bundle_size].items[item % bundle_size]; beats(next, value))
            value = next;
    if (!beats(value, best.value) && best.index < count)
        return;
    unsigned first_equal = ~0u;
#pragma unroll
    for (int item = thread_rows * bundle_size - 1; item >= 0; item--)
        if (rows[item / bundle_size].items[item % bundle_size] == value)
            first_equal = item / bundle_size * row_size + item % bundle_size;
    if (first_equal != ~0u && own + first_equal < count)
        best = {value, own + first_equal};
}

// Returns the block's best to its first thread. Every thread calls it.
__device__ Candidate best_of_block(const Candidate &own) {
    return details::reduce_warp_totals<block_threads>(details::reduce_to_first_lane(own, Better()), Better());
}

// `indices` and `values` have room for each block's best, and `arrivals` is zeroed. A launch of one block needs none.
__global__ void __launch_bounds__(block_threads)
    gantry_find_extreme(size_t host_count, const void *counter, int counter_bytes,
                        gantry::view<const X, input_rank> input, gantry::view<const Y, input_rank> second, void *index,
                        int index_bytes, T *value, size_t *indices, T *values, unsigned *arrivals) {
    const size_t count = details::count_of(input, host_count, counter, counter_bytes);
    Candidate best = {worst(), count};
    for (size_t tile = size_t{blockIdx.x} * tile_size; tile < count; tile += size_t{gridDim.x} * tile_size) {
        const size_t first = tile + threadIdx.x / gantry::warp_size * share_size;
        details::bundle<T, bundle_size> rows[thread_rows];
        details::operands_of(input, second).load_rows(rows, first, count, worst(), user_transform());
        consider(best, rows, first + threadIdx.x % gantry::warp_size * bundle_size, count);
    }
    best = best_of_block(best);

    if (gridDim.x > 1) {
        if (threadIdx.x == 0) {
            indices[blockIdx.x] = best.index;
            values[blockIdx.x] = best.value;
        }
        if (!details::is_last_block(arrivals))
            return;
        best = {worst(), count};
        for (unsigned block = threadIdx.x; block < gridDim.x; block += block_threads)
            best = Better()(best, {values[block], indices[block]});
        best = best_of_block(best);
    }
    if (threadIdx.x != 0)
        return;
    details::write_counter(index, index_bytes, best.index);
    if (value)
        *value = best.value;
}

} // namespace gantry_kernels
