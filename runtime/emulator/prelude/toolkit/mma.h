/* The emulator's own header for WMMA: small matrices that are spread over a warp's lanes, and their product. Which lane
 * has which element is unspecified, as on a GPU. Sums are worked out in doubles and rounded once. */
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

/* To the nearest, with ties away from zero. */
inline float __float_to_tf32(float value) {
    return isnan(value) ? value : __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffu);
}

template <class T>
struct __storage : __gantry::same<T> {};
template <>
struct __storage<precision::tf32> : __gantry::same<float> {};

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
    static constexpr int rows = __is_same(Use, matrix_b) ? K : M, columns = __is_same(Use, matrix_a) ? K : N;
    static constexpr int distinct = rows * columns / EMU_WARP_SIZE;
    /* On a GPU an operand of halves has 16 elements whatever its shape, so some come twice. */
    static constexpr int num_elements = __is_same(T, __half) && !__is_same(Use, accumulator) ? 16 : distinct;
    static constexpr int num_storage_elements = num_elements;
    using element_type = typename __storage<T>::type;
    using storage_element_type = element_type;

    element_type x[num_elements];

    /* A lane has two neighbours in each tile of 8 by 8, and the tiles go down and then across. */
    static uint2 place_of(int element, unsigned lane) {
        if constexpr (rows % 8 || columns % 8) {
            return {lane / columns, lane % columns};
        } else {
            const unsigned tile = element % distinct / 2;
            return {tile % (rows / 8) * 8 + lane / 4, tile / (rows / 8) * 8 + lane % 4 * 2 + element % 2};
        }
    }

    static size_t offset_of(int element, unsigned stride, layout_t layout) {
        const uint2 place = place_of(element, __gantry::lane());
        return layout == mem_row_major ? (size_t)place.x * stride + place.y : (size_t)place.y * stride + place.x;
    }

    double value_of(int element) const {
        if constexpr (__is_same(T, precision::tf32))
            return __uint_as_float(__float_as_uint(x[element]) & ~0x1fffu);
        else if constexpr (__is_class(T))
            return (float)x[element];
        else
            return x[element];
    }
};

template <class Fragment>
void fill_fragment(Fragment &matrix, const typename Fragment::element_type &value) {
    for (auto &element : matrix.x)
        element = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
EMU_INLINE void
load_matrix_sync(fragment<Use, M, N, K, T, Layout> &matrix, const typename __storage<T>::type *memory, unsigned stride,
                 layout_t layout = __is_same(Layout, col_major) ? mem_col_major : mem_row_major, EMU_CALLER) {
    __syncwarp(~0u, site);
    for (int element = 0; element < matrix.num_elements; element++)
        matrix.x[element] = memory[matrix.offset_of(element, stride, layout)];
    __syncwarp(~0u, site);
}

template <int M, int N, int K, class T>
EMU_INLINE void store_matrix_sync(T *memory, const fragment<accumulator, M, N, K, T> &matrix, unsigned stride,
                                  layout_t layout, EMU_CALLER) {
    __syncwarp(~0u, site);
    for (int element = 0; element < matrix.num_elements; element++)
        memory[matrix.offset_of(element, stride, layout)] = matrix.x[element];
    __syncwarp(~0u, site);
}

template <class T>
T __rounded_sum(double sum, bool saturates) {
    if constexpr (__is_same(T, int))
        return saturates ? __double2int_rn(sum) : (int)(long long)sum;
    else if constexpr (__is_same(T, double))
        return sum;
    const double largest = __is_same(T, float) ? __FLT_MAX__ : 65504.0;
    if (saturates)
        sum = isnan(sum) ? 0 : max(-largest, min(sum, largest));
    return sum;
}

/* The lanes gather both operands on the first lane's stack. */
template <class Result, class A, class B, class C>
EMU_UNCHECKED __attribute__((noinline)) void mma_sync(Result &d, const A &a, const B &b, const C &c,
                                                      bool saturates = false, EMU_CALLER) {
    static_assert(A::columns == B::rows && A::rows == C::rows && B::columns == C::columns, "the shapes differ");
    struct {
        double a[A::rows][A::columns], b[B::rows][B::columns];
    } own, *whole = __gantry::shuffle(~0u, &own, 0, site);
    const unsigned lane = __gantry::lane();
    for (int element = 0; element < A::distinct; element++)
        whole->a[A::place_of(element, lane).x][A::place_of(element, lane).y] = a.value_of(element);
    for (int element = 0; element < B::distinct; element++)
        whole->b[B::place_of(element, lane).x][B::place_of(element, lane).y] = b.value_of(element);
    __ballot_sync(~0u, 0, site);
    for (int element = 0; element < C::distinct; element++) {
        const uint2 place = C::place_of(element, lane);
        double sum = c.value_of(element);
        for (int k = 0; k < A::columns; k++)
            sum += whole->a[place.x][k] * whole->b[k][place.y];
        d.x[element] = __rounded_sum<typename Result::element_type>(sum, saturates);
    }
    __ballot_sync(~0u, 0, site);
}

} // namespace nvcuda::wmma
