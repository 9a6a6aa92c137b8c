/**
 * @file
 * Reductions and scans among the threads of a block, for values of any plain type.
 *
 * The block may have any size and shape, and its threads count in the order x, y, z. Every one of them must make the
 * call, as for `__syncthreads()`, so they belong in a kernel that is written out in full: the threads past the end of a
 * gantry_for() range never reach the loop's body. The functions bring their own shared memory, 32 values of it.
 */
#pragma once

#include <gantry/warp.cuh>

namespace gantry {

namespace details {

/** Returns the calling thread's place in its block. */
__device__ inline unsigned thread_in_block() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

/** Returns the number of threads in a block. */
__device__ inline unsigned threads_in_block() {
    return blockDim.x * blockDim.y * blockDim.z;
}

/** The two steps of a scan over a block: within each warp, and then over the warps' totals. */
template <typename T, typename Operator>
class block_scanner {
public:
    /** Scans each warp, and shares the warps' totals. */
    __device__ block_scanner(const T &value, Operator combine) : combine_(combine) {
        const unsigned from_here = threads_in_block() - warp_ * warp_size;
        const unsigned width = from_here < warp_size ? from_here : warp_size;
        lanes_ = all_lanes >> (warp_size - width);
        in_warp_ = scan_lanes(value, combine, lanes_);
        __syncthreads(); // an earlier scan may still be reading the totals
        if (lane_id() == width - 1)
            totals()[warp_] = in_warp_;
        __syncthreads();
    }

    /** Returns the combination of all values. */
    __device__ T total() const { return first_warps((threads_in_block() + warp_size - 1) / warp_size); }

    /** Returns the combination of the values up to and including this thread's. */
    __device__ T inclusive() const { return warp_ == 0 ? in_warp_ : combine_(first_warps(warp_), in_warp_); }

    /** Returns the combination of @p initial and the values before this thread's. */
    __device__ T exclusive(const T &initial) const {
        const T earlier_lanes = shuffle_up(in_warp_, 1, lanes_);
        const T earlier_warps = warp_ == 0 ? initial : combine_(initial, first_warps(warp_));
        return lane_id() == 0 ? earlier_warps : combine_(earlier_warps, earlier_lanes);
    }

private:
    __device__ static T *totals() {
        alignas(T) __shared__ char storage[warp_size * sizeof(T)];
        return reinterpret_cast<T *>(storage);
    }

    __device__ T first_warps(unsigned count) const {
        T result = totals()[0];
        for (unsigned warp = 1; warp < count; warp++)
            result = combine_(result, totals()[warp]);
        return result;
    }

    Operator combine_;
    unsigned warp_ = thread_in_block() / warp_size;
    unsigned lanes_;
    T in_warp_;
};

} // namespace details

/**
 * Combines the values of a block's threads, and returns the result to each.
 *
 * The order of the steps is fixed, so a floating-point sum has the same bits each time.
 *
 * @param value   This thread's value.
 * @param combine An associative operator. It gets the earlier threads' value first, so it need not commute.
 *
 * ```cuda setup=block
 * unsigned last = gantry::block_reduce(threadIdx.x, gantry::maximum());
 * if (threadIdx.x == 0)
 *     printf("%u\n", last);
 * // Output:
 * // 63
 * ```
 */
template <typename T, typename Operator = plus>
__device__ T block_reduce(const T &value, Operator combine = {}) {
    return details::block_scanner<T, Operator>(value, combine).total();
}

/**
 * Returns to each thread of a block the combination of the values up to and including its own.
 *
 * @param value   This thread's value.
 * @param combine An associative operator. It gets the earlier threads' value first, so it need not commute.
 *
 * ```cuda setup=block
 * int sum = gantry::block_scan(2);
 * if (threadIdx.x == 40)
 *     printf("%d\n", sum);
 * // Output:
 * // 82
 * ```
 */
template <typename T, typename Operator = plus>
__device__ T block_scan(const T &value, Operator combine = {}) {
    return details::block_scanner<T, Operator>(value, combine).inclusive();
}

/**
 * Returns to each thread of a block the combination of the values before its own.
 *
 * @param value   This thread's value.
 * @param initial What comes before the first thread's value, and so is that thread's result.
 * @param combine An associative operator. It gets the earlier threads' value first, so it need not commute.
 *
 * ```cuda setup=block
 * int wanted = threadIdx.x % 2;
 * int slot = gantry::block_exclusive_scan(wanted, 0);
 * if (threadIdx.x == 41)
 *     printf("%d\n", slot);
 * // Output:
 * // 20
 * ```
 */
template <typename T, typename Operator = plus>
__device__ T block_exclusive_scan(const T &value, const typename details::just<T>::type &initial,
                                  Operator combine = {}) {
    return details::block_scanner<T, Operator>(value, combine).exclusive(initial);
}

} // namespace gantry
