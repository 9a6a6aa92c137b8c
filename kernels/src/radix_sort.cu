// One pass of a sort by digits, which reads and writes the keys once.
//
// The method is Adinets and Merrill's Onesweep. A block sorts its tile in shared memory, and looks back over earlier
// tiles to learn where each value's run goes.
//
// sort.c and radix_sort.c declare the types T (keys), Y (values) and Offset, which can hold any count in all but its
// top two bits; has_values and descending; and the tiling, of at least 256 threads.

#include <gantry/details/radix_plan.cuh>
#include <gantry/details/sort_key.cuh>
#include <gantry/details/tiles.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using details::digit_values;
using Order = details::sort_key<T>;
using Bits = Order::bits;
using Tile = details::radix_tile<Bits, details::payload_for<Y>, has_values != 0, Offset, block_threads, thread_rows>;
using Tables = details::radix_tables<Offset, sizeof(T)>;

// A tile's status for one value is a count below two flags, as in look_back.cuh. It is zero until it is published.
constexpr Offset own_tile = Offset{1} << (8 * sizeof(Offset) - 2), all_so_far = own_tile << 1;
constexpr int tiles_at_once = 4;

struct Side {
    T *keys;
    Y *values;
};

struct Shared {
    Tile tile;
    Offset targets[digit_values]; // what to add to a place in the tile to get the place in the output
};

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

// Returns to each of the first 256 threads where the keys with its value start in the output. Every thread calls it.
__device__ Offset start_of_value(Tile &tile, const Offset *histogram) {
    return tile.sum_over_earlier_digits(threadIdx.x < digit_values ? histogram[threadIdx.x] : 0);
}

__device__ void find_targets(Shared &shared, unsigned tile_number, details::digit_run run, Tables tables,
                             unsigned pass) {
    Offset target = tile_number == 0 ? start_of_value(shared.tile, tables.histogram(pass)) : 0;
    if (threadIdx.x < digit_values) {
        Offset *column = tables.statuses(pass) + threadIdx.x;
        if (tile_number > 0)
            target = look_back(column, tile_number);
        details::store_relaxed(column + size_t{digit_values} * tile_number, all_so_far | (target + run.length));
        shared.targets[threadIdx.x] = target - run.start;
    }
}

// The values are wanted only once the keys are ranked, and by then they have come as far as the L2 cache.
__device__ void prefetch_values(const Y *values, unsigned size) {
    constexpr unsigned line_size = sizeof(Y) < 128 ? 128 / sizeof(Y) : 1;
    for (unsigned place = threadIdx.x * line_size; place < size; place += block_threads * line_size)
        details::prefetch(values + place);
}

__device__ __forceinline__ void sort_tile(Shared &shared, Side from, Side to, size_t count, unsigned pass,
                                          Tables tables) {
    const unsigned tile_number =
        details::take_tile(tables.tile_counter(pass), gantry::view<const T>(from.keys, count), Tile::capacity);
    const size_t first = size_t{tile_number} * Tile::capacity;
    const unsigned size = details::count_within(first, Tile::capacity, count);
    const T *tile_keys = from.keys + first;
    const Y *tile_values = from.values + first;

    // Padding sorts behind every real key, and only the last tile has any, so it displaces none.
    Bits keys[thread_rows];
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++)
        keys[row] = Tile::place_of(row) < size ? Order::from(tile_keys[Tile::place_of(row)], descending) : Order::ones;
    if (has_values)
        prefetch_values(tile_values, size);

    const auto announce = [&](unsigned length) {
        if (tile_number > 0)
            details::store_relaxed(tables.statuses(pass) + size_t{digit_values} * tile_number + threadIdx.x,
                                   own_tile | length);
    };
    unsigned places[thread_rows];
    const details::digit_run run = shared.tile.sort(keys, places, pass, announce);

    // The values arrive while the block looks back.
    details::payload_for<Y> payloads[thread_rows];
#pragma unroll
    for (unsigned row = 0; has_values && row < thread_rows; row++)
        payloads[row] = Tile::place_of(row) < size ? details::load_payload(tile_values, Tile::place_of(row)) : 0;
    find_targets(shared, tile_number, run, tables, pass);
    shared.tile.put_payloads(payloads, places);
    __syncthreads();
#pragma unroll
    for (unsigned row = 0; row < thread_rows; row++) {
        const unsigned place = row * block_threads + threadIdx.x;
        const Bits key = shared.tile.sorted.keys[place];
        const details::payload_for<Y> payload = has_values ? shared.tile.sorted.payloads[place] : 0;
        const Offset target = shared.targets[details::digit_of(key, pass)] + place;
        if (place < size)
            to.keys[target] = Order::to(key, descending);
        if (has_values && place < size)
            details::store_payload(to.values + target, payload, tile_values);
    }
}

template <typename Element>
__device__ void copy_elements(const Element *__restrict__ from, Element *__restrict__ to, size_t count) {
#pragma unroll 4
    for (size_t place = threadIdx.x; place < count; place += block_threads)
        to[place] = from[place];
}

// Numbers go 16 bytes at a time where they can.
template <typename Element>
__device__ void copy_tile(const Element *from, Element *to, size_t count) {
    const size_t first = size_t{blockIdx.x} * Tile::capacity;
    const unsigned size = details::count_within(first, Tile::capacity, count);
    const bool is_aligned = (reinterpret_cast<uintptr_t>(from) | reinterpret_cast<uintptr_t>(to)) % sizeof(uint4) == 0;
    if (details::is_carried<Element> && is_aligned && size == Tile::capacity)
        copy_elements(reinterpret_cast<const uint4 *>(from + first), reinterpret_cast<uint4 *>(to + first),
                      Tile::capacity * sizeof(Element) / sizeof(uint4));
    else
        copy_elements(from + first, to + first, size);
}

// Returns the last value whose keys start at or before a place.
__device__ unsigned value_at(const Offset *starts, size_t place) {
    unsigned value = 0;
    for (unsigned step = digit_values / 2; step > 0; step /= 2)
        value += starts[value + step] <= place ? step : 0;
    return value;
}

__device__ void rewrite_tile(Shared &shared, T *keys, size_t count, unsigned pass, Tables tables) {
    const Offset start = start_of_value(shared.tile, tables.histogram(pass));
    if (threadIdx.x < digit_values)
        shared.targets[threadIdx.x] = start;
    __syncthreads();
    const unsigned shift = pass * details::digit_bits;
    const Bits others = *static_cast<const Bits *>(tables.first_key()) & ~(Bits{digit_values - 1} << shift);
    const size_t first = size_t{blockIdx.x} * Tile::capacity;
    const unsigned size = details::count_within(first, Tile::capacity, count);
    const unsigned lowest = value_at(shared.targets, first);
    const bool is_uniform = lowest == value_at(shared.targets, first + size - 1);
    for (unsigned place = threadIdx.x; place < size; place += block_threads) {
        const Bits value = is_uniform ? lowest : value_at(shared.targets, first + place);
        keys[first + place] = Order::to(others | value << shift, descending);
    }
}

__global__ void __launch_bounds__(block_threads, details::blocks_that_fit(block_threads, resident_blocks))
    gantry_sort_digit(size_t host_count, const void *counter, int counter_bytes, gantry::view<T> keys, Y *values,
                      T *spare_keys, Y *spare_values, unsigned pass, unsigned digits, Offset *rows) {
    __shared__ Shared shared;
    const size_t count = details::count_of(keys, host_count, counter, counter_bytes);
    if (size_t{blockIdx.x} * Tile::capacity >= count)
        return;
    const Tables tables = {rows};
    const details::pass_plan plan(*tables.findings(), pass, digits, has_values);
    const Side own = {keys.data(), values}, spare = {spare_keys, spare_values};
    const Side from = plan.starts_in_spare ? spare : own, to = plan.starts_in_spare ? own : spare;

    // Bytes with no values are always rewritten.
    if (plan.task == details::pass_task::sort && (has_values || sizeof(T) > 1)) {
        sort_tile(shared, from, to, count, pass, tables);
    } else if (plan.task == details::pass_task::copy) {
        copy_tile(from.keys, to.keys, count);
        if (has_values)
            copy_tile(from.values, to.values, count);
    } else if (plan.task == details::pass_task::rewrite && !has_values) {
        rewrite_tile(shared, own.keys, count, pass, tables);
    }
}

} // namespace gantry_kernels
