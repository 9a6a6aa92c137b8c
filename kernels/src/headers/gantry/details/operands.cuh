/**
 * @file
 * The `x`, `y` and `i` that a user's expression sees, for the algorithms that take one.
 */
#pragma once

#include <gantry/details/bundle.cuh>
#include <gantry/details/count.cuh>

namespace gantry::details {

/**
 * An algorithm's input, and a second one that has as many elements or a single one for all.
 *
 * An algorithm without a second input passes its first twice. The compiler drops the loads that nothing uses.
 */
template <typename X, typename Y>
class operands {
public:
    /** Reads from @p first and @p second. */
    __device__ operands(const view<const X> &first, const view<const Y> &second)
        : xs_(first.data()), ys_(second.data()), repeated_(second.size() == 1) {}

    /** Returns `expression(x, y, i)` for the element @p index. */
    template <typename Expression>
    __device__ auto apply(size_t index, Expression expression) const {
        return expression(xs_[index], ys_[repeated_ ? 0 : index], index);
    }

    /** Tells whether both inputs are aligned for load_whole(). */
    template <int Size>
    __device__ bool aligned() const {
        return bundle<X, Size>::fits(xs_) && (repeated_ || bundle<Y, Size>::fits(ys_));
    }

    /** Fills @p results from the elements from @p first on, a multiple of @p Size, with wide loads. */
    template <typename T, int Size, typename Expression>
    __device__ void load_whole(bundle<T, Size> &results, size_t first, Expression expression) const {
#ifdef __gantry_checked
        // The emulator's checker must see only the elements that the expression uses, which the others needn't hold.
        for (int item = 0; item < Size; item++)
            results.items[item] = apply(first + item, expression);
#else
        bundle<X, Size> xs;
        bundle<Y, Size> ys;
        xs.load(xs_ + first);
        if (!repeated_)
            ys.load(ys_ + first);
#pragma unroll
        for (int item = 0; item < Size; item++)
            results.items[item] = expression(xs.items[item], repeated_ ? ys_[0] : ys.items[item], first + item);
#endif
    }

    /** Fills @p results from the elements from @p first on, with @p padding for all but the first @p present. */
    template <typename T, int Size, typename Expression>
    __device__ void load_padded(bundle<T, Size> &results, size_t first, int present, const T &padding,
                                Expression expression) const {
#pragma unroll
        for (int item = 0; item < Size; item++)
            results.items[item] = item < present ? apply(first + item, expression) : padding;
    }

    /**
     * Loads a warp's share of a tile: @p Rows rows, in each of which the lanes' bundles follow one another.
     *
     * @param rows       This lane's bundle of each row.
     * @param first      The index of the warp's first element.
     * @param count      Where the input ends.
     * @param padding    What stands for the elements from there on.
     * @param expression What to make of each element.
     */
    template <typename T, int Size, int Rows, typename Expression>
    __device__ void load_rows(bundle<T, Size> (&rows)[Rows], size_t first, size_t count, const T &padding,
                              Expression expression) const {
        const size_t own = first + threadIdx.x % 32 * Size;
        if (first + Rows * 32 * Size <= count && aligned<Size>()) {
#pragma unroll
            for (int row = 0; row < Rows; row++)
                load_whole(rows[row], own + row * 32 * Size, expression);
        } else {
            const int present = static_cast<int>(count_within(own, Rows * 32 * Size, count));
#pragma unroll
            for (int row = 0; row < Rows; row++)
                load_padded(rows[row], own + row * 32 * Size, present - row * 32 * Size, padding, expression);
        }
    }

private:
    const X *xs_;
    const Y *ys_;
    bool repeated_;
};

} // namespace gantry::details
