/**
 * @file
 * Short vectors that live in registers.
 */
#pragma once

#include <gantry/details/traits.cuh>

namespace gantry {

/**
 * A vector of a few numbers, whose length is known when the kernel is compiled.
 *
 * It has the layout of an array of its components, and braces initialise it in the same way.
 *
 * @tparam T    The type of the components.
 * @tparam Size The number of components.
 *
 * ```cuda setup=thread
 * gantry::vector<float, 2> position = {0, 10}, velocity = {2, -4};
 * position += 0.5f * velocity;
 * printf("%g %g\n", position[0], position[1]);
 * // Output:
 * // 1 8
 * ```
 */
template <typename T, int Size>
struct vector {
    T components[Size]; ///< The components, in order.

    /**
     * Returns a component. The index isn't checked.
     *
     * @param index The component's number, from 0.
     *
     * ```cuda setup=thread
     * gantry::vector<int, 3> v = {};
     * v[1] = 7;
     * printf("%d %d\n", v[0], v[1]);
     * // Output:
     * // 0 7
     * ```
     */
    __device__ T &operator[](int index) { return components[index]; }

    /**
     * Returns a component of a constant vector. The index isn't checked.
     *
     * @param index The component's number, from 0.
     *
     * ```cuda setup=thread
     * const gantry::vector<int, 3> v = {4, 5, 6};
     * printf("%d\n", v[2]);
     * // Output:
     * // 6
     * ```
     */
    __device__ const T &operator[](int index) const { return components[index]; }
};

/**
 * Adds two vectors.
 *
 * @param a The vector on the left.
 * @param b The vector on the right.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 2> a = {1, 2}, b = {10, 20}, sum = a + b;
 * printf("%d %d\n", sum[0], sum[1]);
 * // Output:
 * // 11 22
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> operator+(vector<T, Size> a, const vector<T, Size> &b) {
    for (int index = 0; index < Size; index++)
        a[index] += b[index];
    return a;
}

/**
 * Subtracts one vector from another.
 *
 * @param a The vector on the left.
 * @param b The vector on the right.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 2> from = {1, 2}, to = {10, 20}, way = to - from;
 * printf("%d %d\n", way[0], way[1]);
 * // Output:
 * // 9 18
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> operator-(vector<T, Size> a, const vector<T, Size> &b) {
    for (int index = 0; index < Size; index++)
        a[index] -= b[index];
    return a;
}

/**
 * Adds to a vector in place.
 *
 * @param a The vector to change.
 * @param b The change.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 2> sum = {1, 2};
 * sum += {10, 20};
 * printf("%d %d\n", sum[0], sum[1]);
 * // Output:
 * // 11 22
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> &operator+=(vector<T, Size> &a, const vector<T, Size> &b) {
    return a = a + b;
}

/**
 * Subtracts from a vector in place.
 *
 * @param a The vector to change.
 * @param b The change.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 2> rest = {10, 20};
 * rest -= {1, 2};
 * printf("%d %d\n", rest[0], rest[1]);
 * // Output:
 * // 9 18
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> &operator-=(vector<T, Size> &a, const vector<T, Size> &b) {
    return a = a - b;
}

/**
 * Reverses a vector.
 *
 * @param v The vector.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 2> v = {1, -2}, opposite = -v;
 * printf("%d %d\n", opposite[0], opposite[1]);
 * // Output:
 * // -1 2
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> operator-(vector<T, Size> v) {
    for (int index = 0; index < Size; index++)
        v[index] = -v[index];
    return v;
}

/**
 * Scales a vector. The factor is converted to the type of the components.
 *
 * @param factor What to multiply by.
 * @param v      The vector.
 *
 * ```cuda setup=thread
 * gantry::vector<float, 2> v = {1, 2}, half = 0.5 * v;
 * printf("%g %g\n", half[0], half[1]);
 * // Output:
 * // 0.5 1
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> operator*(typename details::just<T>::type factor, vector<T, Size> v) {
    for (int index = 0; index < Size; index++)
        v[index] *= factor;
    return v;
}

/**
 * Scales a vector, with the factor on the right.
 *
 * @param v      The vector.
 * @param factor What to multiply by.
 *
 * ```cuda setup=thread
 * gantry::vector<float, 2> v = {1, 2}, twice = v * 2;
 * printf("%g %g\n", twice[0], twice[1]);
 * // Output:
 * // 2 4
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> operator*(const vector<T, Size> &v, typename details::just<T>::type factor) {
    return factor * v;
}

/**
 * Divides each component by a number.
 *
 * @param v       The vector.
 * @param divisor What to divide by.
 *
 * ```cuda setup=thread
 * gantry::vector<float, 2> v = {3, 4}, unit = v / norm(v);
 * printf("%g %g\n", unit[0], unit[1]);
 * // Output:
 * // 0.6 0.8
 * ```
 */
template <typename T, int Size>
__device__ vector<T, Size> operator/(vector<T, Size> v, typename details::just<T>::type divisor) {
    for (int index = 0; index < Size; index++)
        v[index] /= divisor;
    return v;
}

/**
 * Returns the dot product of two vectors.
 *
 * @param a The vector on the left.
 * @param b The vector on the right.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 3> a = {1, 2, 3}, b = {4, 5, 6};
 * printf("%d\n", gantry::dot(a, b));
 * // Output:
 * // 32
 * ```
 */
template <typename T, int Size>
__device__ T dot(const vector<T, Size> &a, const vector<T, Size> &b) {
    T sum = a[0] * b[0];
    for (int index = 1; index < Size; index++)
        sum += a[index] * b[index];
    return sum;
}

/**
 * Returns the cross product of two vectors of three components.
 *
 * @param a The vector on the left.
 * @param b The vector on the right.
 *
 * ```cuda setup=thread
 * gantry::vector<int, 3> x = {1, 0, 0}, y = {0, 1, 0}, z = gantry::cross(x, y);
 * printf("%d %d %d\n", z[0], z[1], z[2]);
 * // Output:
 * // 0 0 1
 * ```
 */
template <typename T>
__device__ vector<T, 3> cross(const vector<T, 3> &a, const vector<T, 3> &b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/**
 * Returns the Euclidean length of a vector of `float` or `double`.
 *
 * @param v The vector.
 *
 * ```cuda setup=thread
 * gantry::vector<double, 3> v = {2, 3, 6};
 * printf("%g\n", gantry::norm(v));
 * // Output:
 * // 7
 * ```
 */
template <typename T, int Size>
__device__ T norm(const vector<T, Size> &v) {
    static_assert(details::is_floating<T>, "norm needs a vector of float or double");
    return sqrt(dot(v, v));
}

} // namespace gantry
