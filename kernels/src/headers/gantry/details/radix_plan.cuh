/**
 * @file
 * Which passes of a sort by digits have work to do. The host launches them all, since only the device knows.
 */
#pragma once

#include <gantry/details/radix_tile.cuh>

namespace gantry::details {

/** What the counting kernel learns of the keys, in one word. Bit n says that they differ in their nth digit. */
inline constexpr unsigned keys_are_unsorted = 1u << 31;

/** What one pass does. */
enum class pass_task {
    nothing, ///< The keys are sorted already, or all have the same digit.
    sort,    ///< It sorts them by its digit, from one side to the other.
    copy,    ///< It only moves them, so that an even number of moves brings them back to the user's buffers.
    rewrite  ///< The keys have no values and differ in this digit alone, so its counts say what they are.
};

/** One pass's part in the plan. */
struct pass_plan {
    pass_task task;
    bool starts_in_spare;

    /**
     * Works it out.
     *
     * @param findings   The counting kernel's word.
     * @param pass       The pass.
     * @param digits     How many digits are sorted by. If that is odd there is one more pass, which can only copy.
     * @param has_values Whether values move with the keys.
     */
    __device__ pass_plan(unsigned findings, unsigned pass, unsigned digits, bool has_values) {
        const unsigned differing = findings & keys_are_unsorted ? findings & ~keys_are_unsorted : 0;
        const unsigned sorting = differing & ((1u << digits) - 1), own = 1u << pass;
        const unsigned first_idle = ~sorting & (sorting + 1);
        const unsigned copying = __popc(sorting) % 2 == 1 ? first_idle : 0;
        starts_in_spare = __popc((sorting | copying) & (own - 1)) % 2 == 1;
        if (!has_values && __popc(differing) == 1) {
            task = sorting & own ? pass_task::rewrite : pass_task::nothing;
            starts_in_spare = false;
        } else if (sorting & own) {
            task = pass_task::sort;
        } else {
            task = copying & own ? pass_task::copy : pass_task::nothing;
        }
    }
};

/** The zeroed memory of a sort, as rows of 256. radix_sort.c agrees. */
template <typename Offset, size_t KeyBytes>
struct radix_tables {
    Offset *rows;

    /** Returns the counting kernel's word. */
    __device__ unsigned *findings() const { return reinterpret_cast<unsigned *>(rows); }

    /** Returns the place for a copy of the first key, which outlasts any rewriting. */
    __device__ void *first_key() const { return rows + 2; }

    /** Returns the counts of a digit's values. */
    __device__ Offset *histogram(unsigned pass) const { return rows + (1 + pass) * digit_values; }

    /** Returns a pass's counter for take_tile(). */
    __device__ Offset *tile_counter(unsigned pass) const {
        return rows + (1 + KeyBytes + size_t{pass} * (gridDim.x + 1)) * digit_values;
    }

    /** Returns a pass's row of statuses for each tile. */
    __device__ Offset *statuses(unsigned pass) const { return tile_counter(pass) + digit_values; }
};

} // namespace gantry::details
