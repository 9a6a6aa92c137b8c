/**
 * @file
 * Small matrices that live in registers.
 */
#pragma once

#include <gantry/vector.cuh>

namespace gantry {

/**
 * A matrix of a few numbers, whose shape is known when the kernel is compiled.
 *
 * It is stored row by row, like a C array of arrays, and braces initialise it in that order.
 *
 * @tparam T       The type of the entries.
 * @tparam Rows    The number of rows.
 * @tparam Columns The number of columns.
 *
 * ```cuda setup=thread
 * gantry::matrix<float, 2> quarter_turn = {0, -1, 1, 0};
 * gantry::vector<float, 2> point = {3, 1}, turned = quarter_turn * point;
 * printf("%g %g\n", turned[0], turned[1]);
 * // Output:
 * // -1 3
 * ```
 */
template <typename T, int Rows, int Columns = Rows>
struct matrix {
    vector<T, Columns> rows[Rows]; ///< The rows, from the top.

    /**
     * Returns a row, so that `m[row][column]` is an entry. The index isn't checked.
     *
     * @param row The row's number, from 0.
     *
     * ```cuda setup=thread
     * gantry::matrix<int, 2> m = {};
     * m[1][0] = 5;
     * printf("%d %d\n", m[0][1], m[1][0]);
     * // Output:
     * // 0 5
     * ```
     */
    __device__ vector<T, Columns> &operator[](int row) { return rows[row]; }

    /**
     * Returns a row of a constant matrix. The index isn't checked.
     *
     * @param row The row's number, from 0.
     *
     * ```cuda setup=thread
     * const gantry::matrix<int, 2, 3> m = {1, 2, 3, 4, 5, 6};
     * printf("%d\n", m[1][0]);
     * // Output:
     * // 4
     * ```
     */
    __device__ const vector<T, Columns> &operator[](int row) const { return rows[row]; }

    /**
     * Returns the matrix with ones on its diagonal and zeros elsewhere.
     *
     * ```cuda setup=thread
     * auto m = gantry::matrix<int, 3>::identity();
     * printf("%d %d %d\n", m[1][0], m[1][1], m[1][2]);
     * // Output:
     * // 0 1 0
     * ```
     */
    __device__ static matrix identity() {
        matrix result = {};
        for (int index = 0; index < Rows && index < Columns; index++)
            result[index][index] = 1;
        return result;
    }
};

/**
 * Adds two matrices.
 *
 * @param a The matrix on the left.
 * @param b The matrix on the right.
 *
 * ```cuda setup=thread
 * gantry::matrix<int, 2> m = {1, 2, 3, 4}, symmetric = m + transpose(m);
 * printf("%d %d\n", symmetric[0][1], symmetric[1][0]);
 * // Output:
 * // 5 5
 * ```
 */
template <typename T, int Rows, int Columns>
__device__ matrix<T, Rows, Columns> operator+(matrix<T, Rows, Columns> a, const matrix<T, Rows, Columns> &b) {
    for (int row = 0; row < Rows; row++)
        a[row] = a[row] + b[row];
    return a;
}

/**
 * Subtracts one matrix from another.
 *
 * @param a The matrix on the left.
 * @param b The matrix on the right.
 *
 * ```cuda setup=thread
 * gantry::matrix<int, 2> m = {1, 2, 3, 4}, skew = m - transpose(m);
 * printf("%d %d\n", skew[0][1], skew[1][0]);
 * // Output:
 * // -1 1
 * ```
 */
template <typename T, int Rows, int Columns>
__device__ matrix<T, Rows, Columns> operator-(matrix<T, Rows, Columns> a, const matrix<T, Rows, Columns> &b) {
    for (int row = 0; row < Rows; row++)
        a[row] = a[row] - b[row];
    return a;
}

/**
 * Scales a matrix. The factor is converted to the type of the entries.
 *
 * @param factor What to multiply by.
 * @param m      The matrix.
 *
 * ```cuda setup=thread
 * auto stretch = 3 * gantry::matrix<float, 2>::identity();
 * printf("%g %g\n", stretch[0][0], stretch[0][1]);
 * // Output:
 * // 3 0
 * ```
 */
template <typename T, int Rows, int Columns>
__device__ matrix<T, Rows, Columns> operator*(typename details::just<T>::type factor, matrix<T, Rows, Columns> m) {
    for (int row = 0; row < Rows; row++)
        m[row] = factor * m[row];
    return m;
}

/**
 * Multiplies a matrix and a column vector.
 *
 * @param m The matrix.
 * @param v The vector.
 *
 * ```cuda setup=thread
 * gantry::matrix<int, 2, 3> m = {1, 2, 3, 4, 5, 6};
 * gantry::vector<int, 2> sums = m * gantry::vector<int, 3>{1, 1, 1};
 * printf("%d %d\n", sums[0], sums[1]);
 * // Output:
 * // 6 15
 * ```
 */
template <typename T, int Rows, int Columns>
__device__ vector<T, Rows> operator*(const matrix<T, Rows, Columns> &m, const vector<T, Columns> &v) {
    vector<T, Rows> product;
    for (int row = 0; row < Rows; row++)
        product[row] = dot(m[row], v);
    return product;
}

/**
 * Multiplies two matrices.
 *
 * @param a The matrix on the left.
 * @param b The matrix on the right.
 *
 * ```cuda setup=thread
 * gantry::matrix<int, 2> m = {1, 2, 3, 4}, square = m * m;
 * printf("%d %d %d %d\n", square[0][0], square[0][1], square[1][0], square[1][1]);
 * // Output:
 * // 7 10 15 22
 * ```
 */
template <typename T, int Rows, int Inner, int Columns>
__device__ matrix<T, Rows, Columns> operator*(const matrix<T, Rows, Inner> &a, const matrix<T, Inner, Columns> &b) {
    matrix<T, Rows, Columns> product = {};
    for (int row = 0; row < Rows; row++)
        for (int inner = 0; inner < Inner; inner++)
            product[row] = product[row] + a[row][inner] * b[inner];
    return product;
}

/**
 * Returns the outer product of two vectors: the matrix of each `a[row] * b[column]`.
 *
 * @param a The vector on the left.
 * @param b The vector on the right.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 2> a = {1, 2}, b = {10, 20};
 * printf("%d\n", gantry::outer(a, b)[1][0]);
 * // Output:
 * // 20
 * ```
 */
template <typename T, int Rows, int Columns>
__device__ matrix<T, Rows, Columns> outer(const vector<T, Rows> &a, const vector<T, Columns> &b) {
    matrix<T, Rows, Columns> product;
    for (int row = 0; row < Rows; row++)
        product[row] = a[row] * b;
    return product;
}

/**
 * Returns the matrix whose rows are the columns of @p m.
 *
 * @param m The matrix.
 *
 * ```cuda setup=thread
 * gantry::matrix<int, 1, 2> row = {8, 9};
 * gantry::matrix<int, 2, 1> column = gantry::transpose(row);
 * printf("%d\n", column[1][0]);
 * // Output:
 * // 9
 * ```
 */
template <typename T, int Rows, int Columns>
__device__ matrix<T, Columns, Rows> transpose(const matrix<T, Rows, Columns> &m) {
    matrix<T, Columns, Rows> result;
    for (int row = 0; row < Rows; row++)
        for (int column = 0; column < Columns; column++)
            result[column][row] = m[row][column];
    return result;
}

namespace details {

/** Returns the determinant of @p m without one row and one column, with the sign that belongs to that entry. */
template <typename T, int Size>
__device__ T cofactor(const matrix<T, Size> &m, int row, int column);

} // namespace details

/**
 * Returns the determinant of a square matrix of up to four rows.
 *
 * @param m The matrix.
 *
 * ```cuda setup=thread
 * gantry::matrix<int, 3> m = {2, 0, 1, 1, 3, 2, 1, 1, 4};
 * printf("%d\n", gantry::determinant(m));
 * // Output:
 * // 18
 * ```
 */
template <typename T, int Size>
__device__ T determinant(const matrix<T, Size> &m) {
    static_assert(Size <= 4, "determinant and inverse take matrices of up to four rows");
    T sum = 0;
#pragma unroll
    for (int column = 0; column < Size; column++)
        sum += m[0][column] * details::cofactor(m, 0, column);
    return sum;
}

/**
 * Returns the inverse of a square matrix of `float` or `double`, of up to four rows.
 *
 * It divides cofactors by the determinant, so a singular matrix gives infinities or NaNs.
 *
 * @param m The matrix.
 *
 * ```cuda setup=thread
 * gantry::matrix<double, 2> m = {2, 1, 1, 3};
 * gantry::vector<double, 2> solution = gantry::inverse(m) * gantry::vector<double, 2>{4, 7};
 * printf("%.3f %.3f\n", solution[0], solution[1]);
 * // Output:
 * // 1.000 2.000
 * ```
 */
template <typename T, int Size>
__device__ matrix<T, Size> inverse(const matrix<T, Size> &m) {
    static_assert(details::is_floating<T>, "inverse needs a matrix of float or double");
    matrix<T, Size> adjugate;
#pragma unroll
    for (int entry = 0; entry < Size * Size; entry++)
        adjugate[entry % Size][entry / Size] = details::cofactor(m, entry / Size, entry % Size);
    return 1 / determinant(m) * adjugate;
}

template <typename T, int Size>
__device__ T details::cofactor(const matrix<T, Size> &m, int row, int column) {
    if constexpr (Size == 1) {
        return 1;
    } else {
        matrix<T, Size - 1> rest;
        for (int r = 0; r < Size - 1; r++)
            for (int c = 0; c < Size - 1; c++)
                rest[r][c] = m[r + (r >= row)][c + (c >= column)];
        return (row + column) % 2 ? -determinant(rest) : determinant(rest);
    }
}

} // namespace gantry
