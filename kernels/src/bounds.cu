// Finds where each wanted element would go among sorted ones, by a binary search in a thread of its own.
//
// bounds.c declares the types T and Index, user_less and descending.

#include <gantry/details/count.cuh>
#include <gantry/details/sort_key.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

__global__ void gantry_find_bounds(size_t host_count, const void *counter, int counter_bytes,
                                   gantry::view<const T> sorted, gantry::view<const T> wanted, Index *places,
                                   bool is_upper) {
    const size_t i = details::thread_in_grid();
    size_t low = 0, high = details::count_of(sorted, host_count, counter, counter_bytes);
    if (i >= wanted.size())
        return;
    const details::directed<user_less, descending != 0> before;
    const T own = wanted[i];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const T key = sorted[middle];
        if (is_upper ? !before(own, key) : before(key, own))
            low = middle + 1;
        else
            high = middle;
    }
    places[i] = static_cast<Index>(low);
}

} // namespace gantry_kernels
