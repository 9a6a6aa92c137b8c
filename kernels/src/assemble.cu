// The steps of assembling a matrix from triplets, around a sort and a scan.
//
// An entry's place counts the blocks row by row, and then the entries of each block row by row. A triplet outside the
// matrix gets the place just past its end, so that it sorts last and is left out.
//
// assemble.c declares the types T and Index, and block_size.

#include <gantry/details/count.cuh>

namespace gantry_kernels {

namespace details = gantry::details;
using Places = gantry::view<const uint64_t>;

constexpr unsigned block_entries = block_size * block_size;

__device__ bool starts_entry(const Places &places, size_t i) {
    return i == 0 || places[i - 1] != places[i];
}

// One thread sums an entry's triplets in the order they were given, so the result has the bits of a plain loop's.
__device__ T sum_of_entry(const Places &places, const T *values, size_t first, size_t count) {
    T sum = 0;
    for (size_t i = first; i < count && places[i] == places[first]; i++)
        sum += values[i];
    return sum;
}

__device__ size_t triplets_before(const Places &places, size_t count, uint64_t place) {
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (places[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void gantry_assemble(size_t host_count, const void *counter, int counter_bytes,
                                gantry::view<const Index> rows, gantry::view<const Index> columns, const T *values,
                                size_t height, size_t width, uint64_t *places, T *copies) {
    const size_t i = details::thread_in_grid();
    if (i >= details::count_of(rows, host_count, counter, counter_bytes))
        return;
    const size_t row = rows[i], column = columns[i];
    copies[i] = values[i];
    if (row < height && column < width) {
        const size_t block = row / block_size * (width / block_size) + column / block_size;
        places[i] = block * block_entries + row % block_size * block_size + column % block_size;
    } else {
        places[i] = height * width;
        const char *message = "triplet {} is at row {}, column {}, outside the matrix of {} x {}";
        if (row < height)
            columns.fail(message, i, row, column, height, width);
        else
            rows.fail(message, i, row, column, height, width);
    }
}

__global__ void gantry_mark_blocks(size_t host_count, const void *counter, int counter_bytes, Places places,
                                   uint64_t *starts_block) {
    const size_t i = details::thread_in_grid();
    if (i < details::count_of(places, host_count, counter, counter_bytes))
        starts_block[i] = i == 0 || places[i - 1] / block_entries != places[i] / block_entries;
}

__global__ void gantry_fill_blocks(size_t host_count, const void *counter, int counter_bytes, Places places,
                                   const T *values, const uint64_t *blocks_so_far, size_t height, size_t width,
                                   gantry::view<int> indices, T *entries) {
    const size_t i = details::thread_in_grid(), count = details::count_of(places, host_count, counter, counter_bytes);
    if (i >= count || !starts_entry(places, i) || places[i] == height * width || blocks_so_far[i] > indices.size())
        return;
    const size_t block = blocks_so_far[i] - 1;
    entries[block * block_entries + places[i] % block_entries] = sum_of_entry(places, values, i, count);
    if (i == 0 || blocks_so_far[i - 1] != blocks_so_far[i])
        indices[block] = static_cast<int>(places[i] / block_entries % (width / block_size));
}

__global__ void gantry_find_rows(size_t host_count, const void *counter, int counter_bytes, Places places,
                                 const uint64_t *blocks_so_far, size_t width, gantry::view<const int> indices,
                                 gantry::view<int> offsets) {
    const size_t row = details::thread_in_grid(), count = details::count_of(places, host_count, counter, counter_bytes);
    if (row >= offsets.size())
        return;
    const size_t triplets = triplets_before(places, count, row * block_size * width);
    const size_t blocks = triplets ? blocks_so_far[triplets - 1] : 0;
    if (blocks > indices.size() && row == offsets.size() - 1)
        indices.fail("the matrix has a capacity of {}, but the triplets need {}", indices.size(), blocks);
    offsets[row] = static_cast<int>(blocks < indices.size() ? blocks : indices.size());
}

__global__ void gantry_fill_dense(size_t host_count, const void *counter, int counter_bytes, Places places,
                                  const T *values, gantry::view<T, 2> matrix) {
    const size_t i = details::thread_in_grid(), count = details::count_of(places, host_count, counter, counter_bytes);
    if (i < count && starts_entry(places, i) && places[i] < matrix.size())
        matrix(places[i] % matrix.extent(0), places[i] / matrix.extent(0)) = sum_of_entry(places, values, i, count);
}

} // namespace gantry_kernels
