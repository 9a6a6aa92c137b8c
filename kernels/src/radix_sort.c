/* Launches a sort by digits: one kernel that counts them, and then one for each byte of the keys. */

#include "sort.h"

#include <stdint.h>

static const gt_program program = {"radix_sort.cu", {"gantry_count_digits", "gantry_sort_digit"}};

enum { DIGIT_VALUES = 256, MAX_COUNTING_BLOCKS = 2048 };

/* A 32-bit post has 30 bits for a count, which includes the last tile's padding. */
static const size_t most_for_narrow_posts = (1 << 30) - (1 << 16);

void gt_radix_sort(gt_job *job, const gt_sort *sort) {
    size_t key_bytes = sort->keys.type.size;
    size_t passes = sort->options.bits ? gt_divide_up(sort->options.bits, 8) : key_bytes;
    gantry_type offset = job->most <= most_for_narrow_posts ? GANTRY_TYPE(uint32_t) : GANTRY_TYPE(uint64_t);
    gt_tiling tiling = {.threads = 256, .rows = key_bytes <= 4 ? 20 : 12, .bundle = 1, .resident_blocks = 4};
    gt_declare(job, "using Offset = %s;\n", offset.name);
    gt_declare_tiling(job, tiling);

    gt_launch launch = gt_launch_over_tiles(job, &program, "gantry_sort_digit", tiling);
    gt_launch counting = {&program, "gantry_count_digits", gt_smaller(launch.blocks, MAX_COUNTING_BLOCKS),
                          launch.threads};
    gantry_buffer *tables = gt_job_zeros(job, offset, (key_bytes + passes * launch.blocks) * DIGIT_VALUES);
    gt_pairs sides[2];
    gt_sort_sides(job, sort, passes, sides);
    gt_job_launch(job, counting, sort->keys.buffer, sort->options.descending, tables);
    for (size_t pass = 0; pass < passes; pass++) {
        gt_pairs from = sides[pass % 2], to = sides[1 - pass % 2];
        gt_job_launch(job, launch, from.keys, from.values, to.keys, to.values, sort->options.descending, pass, tables);
    }
}
