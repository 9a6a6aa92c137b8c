/* Launches a sort by digits: one kernel that counts them, and then one for each byte of the keys. A single tile needs
 * just one launch. */

#include "sort.h"

#include <stdint.h>

static const gt_program small_program = {"radix_small.cu", {"gantry_sort_one_tile"}};
static const gt_program counting_program = {"radix_count.cu", {"gantry_count_digits"}};
static const gt_program pass_program = {"radix_sort.cu", {"gantry_sort_digit"}};

enum {
    DIGIT_VALUES = 256,
    THREADS = 256,
    LARGEST_CARRIED_VALUE = 8,
    THREAD_BYTES = 176, /* of keys and payloads, which keeps a tile within a block's 48 KiB of shared memory */
    MOST_ROWS = 22,
    FEW_ROWS = 8,
    MOST_FOR_SMALL_TILES = 1 << 19, /* with fewer keys than this, large tiles would leave much of a GPU idle */
    MOST_COUNTING_BLOCKS = 1024,
};

/* A 32-bit status has 30 bits for a count, which includes the last tile's padding. */
static const size_t most_for_narrow_statuses = (1 << 30) - (1 << 16);

/* At most what moves through shared memory with each key: its value if that is small, and otherwise 16 bits. */
static size_t payload_bytes(const gt_sort *sort) {
    size_t size = sort->values.type.size;
    if (!sort->has_values)
        return 0;
    return size <= LARGEST_CARRIED_VALUE ? gt_larger(size, sizeof(uint16_t)) : sizeof(uint16_t);
}

static gt_tiling largest_tiling(const gt_sort *sort) {
    size_t rows = gt_smaller(MOST_ROWS, THREAD_BYTES / (sort->keys.type.size + payload_bytes(sort)));
    bool is_light = !sort->has_values && sort->keys.type.size <= 4;
    return (gt_tiling){.threads = THREADS, .rows = rows, .bundle = 1, .resident_blocks = is_light ? 4 : 3};
}

static void sort_one_tile(gt_job *job, const gt_sort *sort, gt_tiling tiling, size_t digits) {
    gt_declare_tiling(job, tiling);
    gt_pairs own = gt_sort_own(sort);
    gantry_arg old_values = own.values;
    if (sort->has_values && sort->values.type.kind == GANTRY_KIND_STRUCT)
        old_values = gt_sort_copy_of_values(job, sort);
    gt_launch launch = {&small_program, "gantry_sort_one_tile", 1, tiling.threads};
    gt_job_launch(job, launch, own.keys, own.values, old_values, digits);
}

static void sort_many_tiles(gt_job *job, const gt_sort *sort, gt_tiling tiling, size_t digits) {
    gantry_type offset = job->most <= most_for_narrow_statuses ? GANTRY_TYPE(uint32_t) : GANTRY_TYPE(uint64_t);
    gt_declare_type(job, "Offset", offset);
    gt_declare_tiling(job, tiling);
    gt_launch launch = gt_launch_over_tiles(job, &pass_program, "gantry_sort_digit", tiling);
    gt_launch counting = {&counting_program, "gantry_count_digits", gt_smaller(launch.blocks, MOST_COUNTING_BLOCKS),
                          launch.threads};

    /* Bytes with no values are written from their counts, so they never move. See radix_plan.cuh. */
    bool moves = sort->has_values || sort->keys.type.size > 1;
    size_t status_rows = moves ? digits * (launch.blocks + 1) : 0;
    gantry_buffer *tables = gt_job_zeros(job, offset, (1 + sort->keys.type.size + status_rows) * DIGIT_VALUES);
    gt_pairs own = gt_sort_own(sort);
    gt_job_launch(job, counting, own.keys, tables);

    gt_pairs spare = moves ? gt_sort_spare(job, sort, job->most) : own;
    size_t passes = moves ? digits + digits % 2 : 1;
    for (size_t pass = 0; pass < passes; pass++)
        gt_job_launch(job, launch, own.keys, own.values, spare.keys, spare.values, pass, digits, tables);
}

void gt_radix_sort(gt_job *job, const gt_sort *sort) {
    size_t digits = sort->options.bits ? gt_divide_up(sort->options.bits, 8) : sort->keys.type.size;
    gt_declare_constant(job, "descending", sort->options.descending);
    gt_tiling tiling = largest_tiling(sort);
    if (job->most <= gt_tile_size(tiling)) {
        sort_one_tile(job, sort, tiling, digits);
        return;
    }
    if (job->most <= MOST_FOR_SMALL_TILES)
        tiling.rows = FEW_ROWS;
    sort_many_tiles(job, sort, tiling, digits);
}
