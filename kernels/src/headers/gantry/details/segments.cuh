/**
 * @file
 * The segments that a buffer of offsets cuts an input into.
 */
#pragma once

#include <gantry/details/count.cuh>

namespace gantry::details {

/** The elements from @p begin up to @p end. */
struct span {
    size_t begin, end;
};

/** Segments, whose offsets may be wrong: no span ever leaves the input. */
template <typename Index>
class segments {
public:
    /**
     * Reads the offsets of segments of an input of @p length elements. @p offsets must outlive it.
     *
     * The other parameters are count_of()'s, and give the number of segments.
     */
    __device__ segments(const view<const Index> &offsets, size_t length, size_t host_count, const void *counter,
                        int counter_bytes)
        : offsets_(offsets), length_(length),
          count_(counter_bytes ? read_counter(counter, counter_bytes) : host_count) {
        if (count_ >= offsets.size()) {
            offsets.fail("the count is {}, but there are {} segments", count_, offsets.size() - 1);
            count_ = 0;
        }
    }

    /** Returns their number. */
    __device__ size_t count() const { return count_; }

    /** Returns where a segment starts. The one after the last starts where that ends. */
    __device__ size_t start(size_t segment) const {
        const size_t offset = static_cast<size_t>(offsets_.data()[segment]);
        return offset < length_ ? offset : length_;
    }

    /** Returns a segment. If its offsets are wrong, it fails, and the span is empty. */
    __device__ span checked(size_t segment) const {
        const Index begin = offsets_.data()[segment], end = offsets_.data()[segment + 1];
        if (static_cast<size_t>(begin) <= static_cast<size_t>(end) && static_cast<size_t>(end) <= length_)
            return {static_cast<size_t>(begin), static_cast<size_t>(end)};
        offsets_.fail("segment {} goes from {} to {}, which is no part of {} elements", segment, begin, end, length_);
        return {0, 0};
    }

    /** Returns how many offsets are at or below @p place, which is known to be from @p least to @p most. */
    __device__ size_t offsets_up_to(size_t place, size_t least, size_t most) const {
        while (least < most) {
            const size_t middle = least + (most - least) / 2;
            if (start(middle) <= place)
                least = middle + 1;
            else
                most = middle;
        }
        return least;
    }

    /** Returns the segment that holds @p place, given offsets_up_to() that. An element in none is a segment by itself. */
    __device__ span around(size_t place, size_t offsets_so_far) const {
        if (offsets_so_far == 0 || offsets_so_far > count_)
            return {place, place + 1};
        return {start(offsets_so_far - 1), start(offsets_so_far)};
    }

private:
    const view<const Index> &offsets_;
    size_t length_, count_;
};

} // namespace gantry::details
