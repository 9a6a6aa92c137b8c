// Reduces the numbers 0, 1, 2... to one value.
//
// reduce.c declares the types X, Y and T; user_transform, user_combine and user_identity(); and the tilings.

#include <gantry/details/reduce.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

struct Numbers {
    const Y *ys; // One for each number, or one for all; or null.
    bool has_one_for_each;

    template <typename Expression>
    __device__ T term(size_t i, Expression expression) const {
        return expression(static_cast<X>(i), ys ? ys[has_one_for_each ? i : 0] : Y(), i);
    }

    template <typename Expression>
    __device__ void load_rows(details::bundle<T, bundle_size> (&rows)[thread_rows], size_t first, size_t count,
                              const T &padding, Expression expression) const {
#pragma unroll
        for (int item = 0; item < thread_rows * bundle_size; item++) {
            const size_t i = first + (item / bundle_size * 32 + threadIdx.x % 32) * bundle_size + item % bundle_size;
            rows[item / bundle_size].items[item % bundle_size] = i < count ? term(i, expression) : padding;
        }
    }
};

__global__ void __launch_bounds__(block_threads)
    gantry_reduce_range(size_t host_count, const void *counter, int counter_bytes, size_t length, const Y *second,
                        bool has_one_for_each, gantry::view<T> result, T *totals, unsigned *arrivals) {
    size_t count = counter_bytes ? details::read_counter(counter, counter_bytes) : host_count;
    if (count > length) {
        result.fail("the count is {}, but the range has {} numbers", count, length);
        count = 0;
    }
    const T total = details::reduce_block<block_threads, thread_rows, bundle_size>(
        Numbers{second, has_one_for_each}, count, blockIdx.x, gridDim.x, user_transform(), user_combine(),
        user_identity());
    details::reduce_grid<block_threads, total_rows, total_bundle_size>(total, totals, arrivals, result.data(),
                                                                       user_combine(), user_identity());
}

} // namespace gantry_kernels
