/* Launches a sort by digits: one kernel that counts them, and then one for each byte of the keys. A single
 * tile needs just one launch. */

#include "sort.h"

#include <stdint.h>

static const gt_program program = {"radix_sort.cu",
                                   {"gantry_count_digits", "gantry_sort_digit", "gantry_sort_one_tile"}};

enum { DIGIT_VALUES = 256, MAX_COUNTING_BLOCKS = 2048 };

/* A 32-bit status has 30 bits for a count, which includes the last tile's padding. */
static const size_t most_for_narrow_statuses = (1 << 30) - (1 << 16);

static void sort_one_tile(gt_job *job, const gt_sort *sort, gt_launch launch, size_t passes) {
    gt_pairs sides[2];
    gt_sort_sides(job, sort, sort->has_values ? 1 : 0, sides);
    launch.kernel = "gantry_sort_one_tile";
    gt_job_launch(job, launch, sides[0].keys, sides[0].values, sides[1].keys, sides[1].values, sort->options.descending,
                  passes);
}

static void sort_many_tiles(gt_job *job, const gt_sort *sort, gt_launch launch, size_t passes, gantry_type offset) {
    gt_launch counting = {&program, "gantry_count_digits", gt_smaller(launch.blocks, MAX_COUNTING_BLOCKS),
                          launch.threads};
    gantry_buffer *tables =
        gt_job_zeros(job, offset, (sort->keys.type.size + passes * (launch.blocks + 1)) * DIGIT_VALUES);
    gt_pairs sides[2];
    gt_sort_sides(job, sort, passes, sides);
    gt_job_launch(job, counting, sort->keys.buffer, sort->options.descending, tables);
    for (size_t pass = 0; pass < passes; pass++) {
        gt_pairs from = sides[pass % 2], to = sides[1 - pass % 2];
        gt_job_launch(job, launch, from.keys, from.values, to.keys, to.values, sort->options.descending, pass, tables);
    }
}

void gt_radix_sort(gt_job *job, const gt_sort *sort) {
    size_t key_bytes = sort->keys.type.size;
    size_t passes = sort->options.bits ? gt_divide_up(sort->options.bits, 8) : key_bytes;
    gantry_type offset = job->most <= most_for_narrow_statuses ? GANTRY_TYPE(uint32_t) : GANTRY_TYPE(uint64_t);
    gt_tiling tiling = {
        .threads = 256, .rows = key_bytes <= 4 ? 20 : 12, .bundle = 1, .resident_blocks = sort->has_values ? 3 : 4};
    gt_declare_type(job, "Offset", offset);
    gt_declare_tiling(job, tiling);

    gt_launch launch = gt_launch_over_tiles(job, &program, "gantry_sort_digit", tiling);
    if (launch.blocks == 1)
        sort_one_tile(job, sort, launch, passes);
    else
        sort_many_tiles(job, sort, launch, passes, offset);
}
