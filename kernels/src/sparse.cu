// Multiplies a sparse matrix by a vector, with a few neighbouring lanes of a warp to each row.
//
// sparse.c declares the type T and block_size.

#include <gantry/details/count.cuh>

namespace gantry_kernels {

namespace details = gantry::details;

struct Matrix {
    const int *offsets;
    const gantry::view<const int> &indices;
    const T *values;
};

// Sums every `step`th product of a row, from the `first` on. The user may have filled the arrays, so they are checked.
__device__ T sum_part_of_row(const Matrix &matrix, const gantry::view<const T> &vector, size_t row, unsigned first,
                             unsigned step) {
    const size_t begin = matrix.offsets[row / block_size], end = matrix.offsets[row / block_size + 1];
    T sum = 0;
    if (begin > end || end > matrix.indices.size()) {
        matrix.indices.fail("row {} has the offsets {} to {}, but the capacity is {}", row, begin, end,
                            matrix.indices.size());
        return sum;
    }
    for (size_t entry = begin * block_size + first; entry < end * block_size; entry += step) {
        const size_t block = entry / block_size, in_block = entry % block_size;
        const size_t column = static_cast<size_t>(matrix.indices[block]) * block_size + in_block;
        if (column >= vector.size()) {
            matrix.indices.fail("row {} has column {}, but the matrix has {} columns", row, column, vector.size());
            break;
        }
        sum += matrix.values[(block * block_size + row % block_size) * block_size + in_block] * vector[column];
    }
    return sum;
}

__global__ void gantry_sparse_multiply(size_t host_count, const void *counter, int counter_bytes,
                                       gantry::view<T> product, const int *offsets, gantry::view<const int> indices,
                                       const T *values, gantry::view<const T> vector, unsigned lanes) {
    const size_t rows = details::count_of(product, host_count, counter, counter_bytes);
    const size_t row = details::thread_in_grid() >> (__ffs(lanes) - 1);
    const unsigned lane = threadIdx.x & (lanes - 1);
    T sum = row < rows ? sum_part_of_row({offsets, indices, values}, vector, row, lane, lanes) : 0;
    for (unsigned distance = 1; distance < lanes; distance *= 2)
        sum += details::shuffle_down(sum, distance);
    if (row < rows && lane == 0)
        product[row] = sum;
}

} // namespace gantry_kernels
