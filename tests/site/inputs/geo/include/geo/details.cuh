#pragma once

#include <geo/config.cuh>

namespace geo {
/** How the library works inside. */
namespace details {

/** Steps that a warp takes together. */
namespace warp {
/** The caller's place in its warp. */
__device__ unsigned lane();
} // namespace warp

/** Steps that a block takes together. */
namespace block {
/** Waits for the whole block. */
__device__ void wait();
} // namespace block

/** Cells in any number of dimensions. */
template <typename T, int Rank> struct Tile {};

/** Cells in a row. */
template <typename T> struct Tile<T, 1> {};

/** A tile of one dimension. */
template <typename T> using Row = Tile<T, 1>;

/** A row of bytes. */
using Bytes = Row<unsigned char>;

/** Calls @p f once in each thread. */
template <typename F> __global__ void for_each(F f, unsigned count);

/** Gives every cell a value. */
template <typename T> __global__ void __launch_bounds__(256) fill(Row<T> row, T value);

/** The number of threads in a warp. */
constexpr unsigned warp_size = 32;

/** A sum that only the library uses. */
unsigned checksum(Bytes bytes);

} // namespace details
} // namespace geo
