/* Chooses the parts of a launch's shape that the user left open, and checks it against the device and the kernel. */
#include "launch.h"

#include <stdio.h>

typedef struct Dimensions {
    size_t at[3];
} Dimensions;

static bool is_set(const size_t given[3]) {
    return given[0] || given[1] || given[2];
}

static Dimensions with_ones(const size_t given[3]) {
    return (Dimensions){{given[0] ? given[0] : 1, given[1] ? given[1] : 1, given[2] ? given[2] : 1}};
}

static size_t volume(Dimensions size) {
    return size.at[0] * size.at[1] * size.at[2];
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static const char *describe(Dimensions size, GtLabel *label) {
    snprintf(label->text, sizeof label->text, "%zu x %zu x %zu", size.at[0], size.at[1], size.at[2]);
    return label->text;
}

static gantry_status check_limits(const char *what, Dimensions size, const size_t limits[3]) {
    if (size.at[0] <= limits[0] && size.at[1] <= limits[1] && size.at[2] <= limits[2])
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_LIMIT, "a %s of %s passes the device's limit of %s", what,
                       describe(size, &(GtLabel){0}), describe(with_ones(limits), &(GtLabel){0}));
}

/* Rows of up to two warps keep accesses together; what is left of the block goes to the other axes. */
static Dimensions default_block(const GtLaunching *launching) {
    const gantry_kernel *kernel = launching->launch->kernel;
    const long long *extent = launching->range.extent;
    Dimensions block = {{kernel->default_block, 1, 1}};
    if (kernel->style == GT_STYLE_WRITTEN || (extent[1] == 1 && extent[2] == 1))
        return block;
    block.at[0] = 1;
    const size_t most[] = {64, kernel->default_block, 64, kernel->default_block};
    for (int step = 0; step < 4; step++) {
        size_t *side = &block.at[step % 3];
        while (*side < least(most[step], (size_t)extent[step % 3]) && 2 * volume(block) <= kernel->default_block)
            *side *= 2;
    }
    return block;
}

static gantry_status resident_blocks(const GtLaunching *launching, size_t threads, size_t *blocks) {
    gantry_kernel *kernel = launching->launch->kernel;
    size_t shared_bytes = launching->launch->shape.shared_bytes;
    int each = 0;
    if (threads == kernel->default_block && shared_bytes == 0)
        *blocks = kernel->resident_blocks;
    else if (gt_kernel_occupancy(kernel, threads, shared_bytes, &each))
        return gantry_last_status();
    else
        *blocks = (size_t)each * kernel->device->info.multiprocessors;
    return GANTRY_OK;
}

/* A thread for each item where their number is known, and otherwise as many blocks as the device runs at once. */
static gantry_status default_grid(const GtLaunching *launching, Dimensions block, Dimensions cluster,
                                  Dimensions *grid) {
    const gantry_kernel *kernel = launching->launch->kernel;
    const GtRange *range = &launching->range;
    bool bounded = kernel->style == GT_STYLE_WRITTEN || launching->launch->shape.cooperative || range->counter[0] ||
                   range->counter[1] || range->counter[2];
    size_t budget = 0;
    if (bounded && resident_blocks(launching, volume(block), &budget))
        return gantry_last_status();
    for (int axis = 0; axis < 3; axis++) {
        size_t span = block.at[axis] * (axis ? 1 : kernel->lanes), step = cluster.at[axis];
        size_t wanted = kernel->style == GT_STYLE_WRITTEN        ? (axis ? 1 : budget)
                        : range->extent[axis] <= (long long)span ? 1
                                                                 : (range->extent[axis] + span - 1) / span;
        size_t most = least(kernel->device->info.max_grid[axis], bounded ? budget : SIZE_MAX);
        size_t blocks = step == 1 ? least(wanted, most) : least(wanted + step - 1, most) / step * step;
        grid->at[axis] = launching->work->empty || !blocks ? step : blocks;
        budget = bounded ? budget / grid->at[axis] : 0;
    }
    return GANTRY_OK;
}

static gantry_status check_block(const gantry_kernel *kernel, Dimensions block) {
    if (check_limits("block", block, kernel->device->info.max_block))
        return GANTRY_ERROR_LIMIT;
    if (volume(block) <= kernel->info.max_threads_per_block)
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_LIMIT, "a block of %s has %zu threads, but the kernel's limit is %zu",
                       describe(block, &(GtLabel){0}), volume(block), kernel->info.max_threads_per_block);
}

static gantry_status check_cluster(const gantry_kernel *kernel, Dimensions cluster, Dimensions grid) {
    enum { PORTABLE_LIMIT = 8 };
    Dimensions required = with_ones(kernel->required_cluster);
    for (int axis = 0; axis < 3; axis++) {
        if (grid.at[axis] % cluster.at[axis])
            return gantry_fail(GANTRY_ERROR_ARGUMENT, "a cluster of %s doesn't divide the grid of %s",
                               describe(cluster, &(GtLabel){0}), describe(grid, &(GtLabel){0}));
        if (is_set(kernel->required_cluster) && cluster.at[axis] != required.at[axis])
            return gantry_fail(GANTRY_ERROR_ARGUMENT, "the cluster is %s, but the kernel was compiled for %s",
                               describe(cluster, &(GtLabel){0}), describe(required, &(GtLabel){0}));
    }
    if (volume(cluster) > PORTABLE_LIMIT)
        return gantry_fail(GANTRY_ERROR_LIMIT, "a cluster of %s has more than %d blocks",
                           describe(cluster, &(GtLabel){0}), PORTABLE_LIMIT);
    return GANTRY_OK;
}

static gantry_status check_cooperative(const GtLaunching *launching, Dimensions block, Dimensions grid) {
    size_t most;
    if (resident_blocks(launching, volume(block), &most))
        return gantry_last_status();
    if (volume(grid) <= most)
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_LIMIT,
                       "a cooperative launch must fit on the device at once: it has %zu blocks, and at most %zu fit",
                       volume(grid), most);
}

gantry_status gt_choose_shape(GtLaunching *launching) {
    const gantry_shape *shape = &launching->launch->shape;
    gantry_kernel *kernel = launching->launch->kernel;
    const size_t *max_grid = kernel->device->info.max_grid;
    bool clustered = is_set(shape->cluster) || is_set(kernel->required_cluster);
    Dimensions block = is_set(shape->block) ? with_ones(shape->block) : default_block(launching);
    Dimensions cluster = with_ones(is_set(shape->cluster) ? shape->cluster : kernel->required_cluster),
               grid = with_ones(shape->grid);
    if (check_block(kernel, block) || gt_kernel_allow_shared(kernel, shape->shared_bytes) ||
        check_limits("cluster", cluster, max_grid) ||
        (!is_set(shape->grid) && default_grid(launching, block, cluster, &grid)) ||
        check_limits("grid", grid, max_grid) || (clustered && check_cluster(kernel, cluster, grid)) ||
        (shape->cooperative && check_cooperative(launching, block, grid)))
        return gantry_last_status();

    bool flat = block.at[0] == volume(block) && grid.at[0] == volume(grid);
    if (kernel->style == GT_STYLE_MAP && !flat)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a map's block and grid have one dimension");
    launching->range.flat = flat && launching->range.extent[1] == 1 && launching->range.extent[2] == 1;

    GtLaunchWork *work = &launching->work->launch;
    for (int axis = 0; axis < 3; axis++) {
        work->grid[axis] = (unsigned)grid.at[axis];
        work->block[axis] = (unsigned)block.at[axis];
        work->cluster[axis] = is_set(shape->cluster) ? (unsigned)cluster.at[axis] : 0;
    }
    work->shared_bytes = (unsigned)shape->shared_bytes;
    work->cooperative = shape->cooperative;
    return GANTRY_OK;
}
