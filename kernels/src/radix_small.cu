// Sorts a single tile by every digit, in one block.
//
// sort.c and radix_sort.c declare the types T (keys) and Y (values), has_values, descending and the tiling.

#include <gantry/details/radix_tile.cuh>
#include <gantry/details/sort_key.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Order = details::sort_key<T>;
using Payload = details::payload_for<Y>;
using Tile = details::radix_tile<Order::bits, Payload, has_values != 0, unsigned, block_threads, thread_rows>;

// `old_values` may be `values` if those are carried, and must otherwise be a copy of them.
__global__ void __launch_bounds__(block_threads)
    gantry_sort_one_tile(size_t host_count, const void *counter, int counter_bytes, gantry::view<T> keys, Y *values,
                         const Y *old_values, unsigned digits) {
    __shared__ Tile tile;
    const unsigned size = static_cast<unsigned>(details::count_of(keys, host_count, counter, counter_bytes));
    Order::bits held[thread_rows];
    Payload payloads[thread_rows];
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++) {
        const unsigned place = Tile::place_of(row);
        held[row] = place < size ? Order::from(keys.data()[place], descending) : Order::ones;
        payloads[row] = has_values && place < size ? details::load_payload(old_values, place) : 0;
    }
#pragma unroll 1
    for (unsigned pass = 0; pass < digits; pass++) {
        unsigned places[thread_rows];
        tile.sort(held, places, pass, [](unsigned) {});
        tile.put_payloads(payloads, places);
        __syncthreads();
#pragma unroll
        for (unsigned row = 0; row < thread_rows; row++) {
            held[row] = tile.sorted.keys[Tile::place_of(row)];
            payloads[row] = has_values ? tile.sorted.payloads[Tile::place_of(row)] : 0;
        }
        __syncthreads();
    }
    for (unsigned place = threadIdx.x; place < size; place += block_threads) {
        keys.data()[place] = Order::to(tile.sorted.keys[place], descending);
        if (has_values)
            details::store_payload(values + place, tile.sorted.payloads[place], old_values);
    }
}

} // namespace gantry_kernels
