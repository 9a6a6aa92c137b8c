// Sorts numbers eight bits at a time, from the lowest, reading and writing the keys once for each digit.
//
// The method is Adinets and Merrill's Onesweep. One kernel counts the values of all digits. Then for each digit a
// block sorts its tile in shared memory, and looks back over earlier tiles to learn where each value's run goes.
//
// sort.c and radix_sort.c declare the types T (keys), Y (values) and Offset, which can hold any count in all but its
// top two bits; has_values; and the tiling, of at least 256 threads.

#include <gantry/details/count.cuh>
#include <gantry/details/sort_key.cuh>
#include <gantry/details/tiles.cuh>
#include <gantry/warp.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Order = details::sort_key<T>;
using Bits = Order::bits;

constexpr unsigned digit_bits = 8, digit_values = 1 << digit_bits;
constexpr unsigned block_warps = block_threads / gantry::warp_size;
constexpr unsigned share_size = gantry::warp_size * thread_rows;
constexpr unsigned tile_size = block_warps * share_size;

// A tile's status for one value is a count below two flags, as in look_back.cuh. It is zero until it is published.
constexpr Offset own_tile = Offset{1} << (8 * sizeof(Offset) - 2), all_so_far = own_tile << 1;
constexpr int tiles_at_once = 4;

__device__ unsigned digit_of(Bits key, unsigned pass) {
    return static_cast<unsigned>(key >> pass * digit_bits) % digit_values;
}

struct Tile {
    union {
        // How often each warp has met each value, and later where its keys with that value start in the tile.
        unsigned counts[block_warps][digit_values];
        struct {
            Bits keys[tile_size];
            uint16_t origins[has_values ? tile_size : 1];
        } sorted;
    };
    Offset targets[digit_values]; // what to add to a place in the tile to get the place in the output
    Offset warp_sums[digit_values / gantry::warp_size];
};

// Returns to each of the first 256 threads the sum of the earlier ones' values. Every thread calls it.
__device__ Offset sum_over_earlier_digits(Tile &tile, Offset value) {
    const unsigned warp = threadIdx.x / gantry::warp_size;
    const Offset through = gantry::warp_scan(value);
    if (threadIdx.x < digit_values && gantry::lane() == gantry::warp_size - 1)
        tile.warp_sums[warp] = through;
    __syncthreads();
    Offset sum = through - value;
#pragma unroll
    for (unsigned earlier = 0; earlier < digit_values / gantry::warp_size - 1; earlier++)
        sum += earlier < warp ? tile.warp_sums[earlier] : 0;
    return sum;
}

// Returns how many keys with this digit the warp has met before this one, and counts this row's.
__device__ unsigned rank_in_warp(unsigned *counts, unsigned digit) {
    unsigned peers = details::all_lanes;
#pragma unroll
    for (unsigned bit = 1; bit < digit_values; bit *= 2)
        peers &= details::lanes_agreeing(digit, bit);
    const unsigned rank = counts[digit] + __popc(peers & details::lanes_below());
    __syncwarp();
    if ((peers & ~details::lanes_below()) == 1u << gantry::lane())
        counts[digit] = rank + 1;
    __syncwarp();
    return rank;
}

// Returns where this tile's first key with some value goes. `column` is tile 0's status for that value.
__device__ Offset look_back(const Offset *column, unsigned tile_number) {
    Offset sum = 0;
    for (int nearest = static_cast<int>(tile_number) - 1;;) {
        Offset statuses[tiles_at_once];
#pragma unroll
        for (int back = 0; back < tiles_at_once; back++)
            statuses[back] =
                details::load_relaxed(column + size_t{digit_values} * (nearest > back ? nearest - back : 0));
#pragma unroll
        for (int back = 0; back < tiles_at_once && statuses[back]; back++, nearest--) {
            sum += statuses[back] & (own_tile - 1);
            if (statuses[back] & all_so_far)
                return sum;
        }
    }
}

// What one of the first 256 threads knows of the keys whose digit is that thread's number.
struct Run {
    unsigned length = 0, start = 0;
};

// Turns the warps' counts into places in the sorted tile, and publishes the tile's counts unless `status` is null.
__device__ Run lay_out_tile(Tile &tile, Offset *status) {
    Run run;
    if (threadIdx.x < digit_values) {
#pragma unroll
        for (unsigned warp = 0; warp < block_warps; warp++)
            run.length += tile.counts[warp][threadIdx.x];
        if (status)
            details::store_relaxed(status + threadIdx.x, own_tile | run.length);
    }
    run.start = static_cast<unsigned>(sum_over_earlier_digits(tile, run.length));
    if (threadIdx.x < digit_values) {
        unsigned place = run.start;
#pragma unroll
        for (unsigned warp = 0; warp < block_warps; warp++) {
            const unsigned count = tile.counts[warp][threadIdx.x];
            tile.counts[warp][threadIdx.x] = place;
            place += count;
        }
    }
    __syncthreads();
    return run;
}

// A thread's part of a tile. A warp's rows follow one another, and each has one key in each lane.
struct ThreadKeys {
    Bits keys[thread_rows];
    uint16_t origins[thread_rows]; // where in the tile each key was at first

    __device__ static unsigned index(unsigned row) {
        return threadIdx.x / gantry::warp_size * share_size + threadIdx.x % gantry::warp_size + row * gantry::warp_size;
    }

    // Padding sorts behind every real key, and only the last tile has any, so it displaces none.
    __device__ ThreadKeys(const T *tile, unsigned size, bool descending) {
#pragma unroll
        for (unsigned row = 0; row < thread_rows; row++) {
            keys[row] = index(row) < size ? Order::from(tile[index(row)], descending) : Order::ones;
            origins[row] = static_cast<uint16_t>(index(row));
        }
    }

    __device__ void reload(const Tile &tile) {
#pragma unroll
        for (unsigned row = 0; row < thread_rows; row++) {
            keys[row] = tile.sorted.keys[index(row)];
            if (has_values)
                origins[row] = tile.sorted.origins[index(row)];
        }
    }
};

// Sorts the held keys by one digit, into shared memory.
__device__ __forceinline__ Run sort_by_digit(Tile &tile, const ThreadKeys &held, unsigned pass, Offset *status) {
    unsigned *counts = tile.counts[threadIdx.x / gantry::warp_size];
#pragma unroll
    for (unsigned value = 0; value < digit_values; value += gantry::warp_size)
        counts[value + threadIdx.x % gantry::warp_size] = 0;
    __syncwarp();
    unsigned places[thread_rows];
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++)
        places[row] = rank_in_warp(counts, digit_of(held.keys[row], pass));
    __syncthreads();

    const Run run = lay_out_tile(tile, status);
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++)
        places[row] += counts[digit_of(held.keys[row], pass)];
    __syncthreads();
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++) {
        tile.sorted.keys[places[row]] = held.keys[row];
        if (has_values)
            tile.sorted.origins[places[row]] = held.origins[row];
    }
    return run;
}

// Finds where each of the tile's runs goes. The first tile starts from the counts over the whole input.
__device__ void find_targets(Tile &tile, unsigned tile_number, Run run, const Offset *histogram, Offset *statuses) {
    Offset target = 0;
    if (tile_number == 0)
        target = sum_over_earlier_digits(tile, threadIdx.x < digit_values ? histogram[threadIdx.x] : 0);
    if (threadIdx.x < digit_values) {
        if (tile_number > 0)
            target = look_back(statuses + threadIdx.x, tile_number);
        details::store_relaxed(statuses + size_t{digit_values} * tile_number + threadIdx.x,
                               all_so_far | (target + run.length));
        tile.targets[threadIdx.x] = target - run.start;
    }
    __syncthreads();
}

// Counts the values of every digit into the start of `tables`: 256 counts for each pass.
__global__ void __launch_bounds__(block_threads)
    gantry_count_digits(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                        bool descending, Offset *tables) {
    __shared__ unsigned counts[sizeof(T) * digit_values];
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    for (unsigned index = threadIdx.x; index < sizeof(T) * digit_values; index += block_threads)
        counts[index] = 0;
    __syncthreads();

    for (size_t first = size_t{blockIdx.x} * tile_size; first < count; first += size_t{gridDim.x} * tile_size) {
        const unsigned size = details::count_within(first, tile_size, count);
        Bits held[thread_rows];
        // Padding adds to the count of the highest value, which no other value's place depends on.
#pragma unroll
        for (unsigned row = 0, index = threadIdx.x; row < thread_rows; row++, index += block_threads)
            held[row] = index < size ? Order::from(keys.data()[first + index], descending) : Order::ones;
#pragma unroll
        for (unsigned row = 0; row < thread_rows; row++) {
#pragma unroll
            for (unsigned pass = 0; pass < sizeof(T); pass++)
                atomicAdd(&counts[pass * digit_values + digit_of(held[row], pass)], 1u);
        }
    }
    __syncthreads();
    for (unsigned index = threadIdx.x; index < sizeof(T) * digit_values; index += block_threads)
        if (counts[index])
            details::add_relaxed(tables + index, counts[index]);
}

// Sorts by one digit. After the counts, `tables` has zeroed rows of 256 for each pass: one that starts with the
// counter of take_tile(), and one of statuses for each tile.
__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_sort_digit(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                      const Y *values, T *sorted_keys, Y *sorted_values, bool descending, unsigned pass,
                      Offset *tables) {
    __shared__ Tile tile;
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    if (size_t{blockIdx.x} * tile_size >= count)
        return;

    Offset *rows = tables + (sizeof(T) + size_t{pass} * (gridDim.x + 1)) * digit_values;
    Offset *statuses = rows + digit_values;
    const unsigned tile_number = details::take_tile(rows, keys, tile_size);
    const size_t first = size_t{tile_number} * tile_size;
    const unsigned size = details::count_within(first, tile_size, count);
    const ThreadKeys held(keys.data() + first, size, descending);
    const Run run =
        sort_by_digit(tile, held, pass, tile_number > 0 ? statuses + size_t{digit_values} * tile_number : nullptr);
    find_targets(tile, tile_number, run, tables + pass * digit_values, statuses);
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++) {
        // Threads past the end load the last key again, which keeps the loads out of a branch.
        const unsigned own = row * block_threads + threadIdx.x, place = min(own, size - 1);
        const Bits key = tile.sorted.keys[place];
        const Offset target = tile.targets[digit_of(key, pass)] + place;
        if (own < size)
            sorted_keys[target] = Order::to(key, descending);
        if (has_values && own < size)
            sorted_values[target] = values[first + tile.sorted.origins[place]];
    }
}

// Sorts by every digit, in one block. The keys may be sorted in place, but not the values.
__global__ void __launch_bounds__(block_threads)
    gantry_sort_one_tile(size_t host_count, const void *counter, int counter_bytes, gantry::view<const T> keys,
                         const Y *values, T *sorted_keys, Y *sorted_values, bool descending, unsigned passes) {
    __shared__ Tile tile;
    const unsigned size = static_cast<unsigned>(details::count_of(keys, host_count, counter, counter_bytes));
    ThreadKeys held(keys.data(), size, descending);
    for (unsigned pass = 0; pass < passes; pass++) {
        sort_by_digit(tile, held, pass, nullptr);
        __syncthreads();
        held.reload(tile);
        __syncthreads();
    }
    for (unsigned place = threadIdx.x; place < size; place += block_threads) {
        sorted_keys[place] = Order::to(tile.sorted.keys[place], descending);
        if (has_values)
            sorted_values[place] = values[tile.sorted.origins[place]];
    }
}

} // namespace gantry_kernels
