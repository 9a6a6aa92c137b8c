/* Launches a sort by merging: one kernel that sorts each tile, and then one for each doubling of the sorted runs. */

#include "sort.h"

static const gt_program program = {"merge_sort.cu", {"gantry_sort_tiles", "gantry_merge_runs"}};

/* A tile's keys and two 16-bit indices for each must fit in 40 KiB of shared memory, and its size be a power of 2. */
static gt_tiling merge_tiling(const gt_sort *sort) {
    size_t size = 4096;
    while (size * (sort->keys.type.size + 4) > 40 * 1024)
        size /= 2;
    size_t threads = gt_smaller(size, 512);
    return (gt_tiling){.threads = threads, .rows = 1, .bundle = size / threads, .resident_blocks = 1};
}

void gt_merge_sort(gt_job *job, const gt_sort *sort) {
    gt_tiling tiling = merge_tiling(sort);
    gt_declare_functor(job, "user_less", "ab",
                       GT_WITH_T "__device__ bool operator()(const gantry_T &a, const gantry_T &b)", "comparison",
                       sort->options.less);
    gt_declare_tiling(job, tiling);

    gt_launch launch = gt_launch_over_tiles(job, &program, "gantry_sort_tiles", tiling);
    size_t merges = 0;
    while ((size_t)1 << merges < launch.blocks)
        merges++;
    /* Keys alone can be sorted in their tiles without a move. */
    size_t moves = sort->has_values ? 1 : 0;
    gt_pairs sides[2];
    gt_sort_sides(job, sort, moves + merges, sides);
    gt_job_launch(job, launch, sides[0].keys, sides[0].values, sides[moves].keys, sides[moves].values,
                  sort->options.descending);
    launch.kernel = "gantry_merge_runs";
    for (size_t merge = 0; merge < merges; merge++, moves++) {
        gt_pairs from = sides[moves % 2], to = sides[1 - moves % 2];
        gt_job_launch(job, launch, from.keys, from.values, to.keys, to.values, sort->options.descending,
                      gt_tile_size(tiling) << merge);
    }
}
