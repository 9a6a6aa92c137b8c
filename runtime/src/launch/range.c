/* Works out a launch's range: the counts that it was given and, for a map, its buffers' lengths. */
#include "launch.h"

#include <limits.h>

/* Leaves room for a stride to be added to the last index. */
#define LARGEST_COUNT (LLONG_MAX / 2)

static gantry_status read_counter(GtLaunching *launching, const gantry_arg *count, int axis) {
    if (launching->launch->sizing != GT_BY_LOOP)
        return gantry_fail(GANTRY_ERROR_TYPE,
                           "is a buffer, but the host must know the grid: use a number or a variable, or gantry_for()");
    gantry_buffer scratch;
    const gantry_buffer *buffer = gt_buffer_resolve(count->as.buffer, &scratch);
    if (!buffer)
        return gt_error_prefix("is unusable: ");
    gantry_kind kind = buffer->type.kind;
    if ((kind != GANTRY_KIND_SIGNED && kind != GANTRY_KIND_UNSIGNED) || gt_layout_count(buffer->layout) != 1)
        return gantry_fail(GANTRY_ERROR_TYPE, "is %s with %zu elements, not one integer",
                           gt_arg_describe(count, &(GtLabel){0}), gt_layout_count(buffer->layout));
    if (!gt_buffer_is_visible(buffer, launching->stream->device))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "is on device %d", buffer->storage->device->info.index);
    launching->range->extent[axis] = LARGEST_COUNT;
    launching->range->counter[axis] = gt_buffer_start(buffer);
    launching->range->counter_bytes[axis] = (kind == GANTRY_KIND_SIGNED ? -1 : 1) * (int)buffer->type.size;
    gt_work_access(launching->work, buffer, false, "the count");
    return GANTRY_OK;
}

static gantry_status read_count(GtLaunching *launching, const gantry_arg *count, int axis) {
    if (!(count = gt_arg_resolve(count)))
        return gt_error_prefix("is unusable: ");
    if (count->kind == GANTRY_ARG_BUFFER)
        return read_counter(launching, count, axis);
    long long *extent = &launching->range->extent[axis];
    if (gt_arg_convert(count, GANTRY_TYPE(long long), extent))
        return gantry_last_status();
    if (*extent < 0 || *extent > LARGEST_COUNT)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "is %lld, which is %s", *extent,
                           *extent < 0 ? "negative" : "more than 2^62");
    return GANTRY_OK;
}

static gantry_status read_start(const gantry_arg *given, long long *start) {
    if (!(given = gt_arg_resolve(given)))
        return gt_error_prefix("is unusable: ");
    if (gt_arg_convert(given, GANTRY_TYPE(long long), start))
        return gantry_last_status();
    if (*start < -LARGEST_COUNT || *start > LARGEST_COUNT)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "is %lld, which is more than 2^62 from 0", *start);
    return GANTRY_OK;
}

static gantry_status read_starts(GtLaunching *launching) {
    const GtLaunch *launch = launching->launch;
    if (launch->kernel->style == GT_STYLE_MAP)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a map has no start: give it slices, windows or boxes");
    for (int axis = 0; axis < 3; axis++)
        if (launch->start->extent[axis].kind &&
            read_start(&launch->start->extent[axis], &launching->range->start[axis]))
            return gt_error_prefix("the start of %c ", "ijk"[axis]);
    return GANTRY_OK;
}

const gantry_buffer *gt_map_buffer(const GtLaunch *launch, size_t index, gantry_buffer *scratch) {
    const gantry_arg *arg = gt_arg_resolve(&launch->args[index]);
    return arg->kind == GANTRY_ARG_BUFFER ? gt_buffer_resolve(arg->as.buffer, scratch) : NULL;
}

static gantry_status check_length(GtLaunching *launching, const gantry_buffer *buffer, bool whole, bool *measured) {
    if (!buffer)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "is GANTRY_NULL, but a map reads its elements");
    launching->has_gaps |= !gt_buffer_is_dense(buffer);
    long long length = (long long)gt_layout_count(buffer->layout), *count = &launching->range->extent[0];
    bool sets_count = whole && !*measured, bounds_device_count = launching->range->counter[0] && length < *count;
    if (sets_count || bounds_device_count)
        *count = length;
    *measured = true;
    if (whole ? length != *count : length < *count)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "has %lld elements, but %s %lld", length,
                           whole ? "the buffers before it have" : "the count is", *count);
    return GANTRY_OK;
}

/* An element may be read and written in place. Any other overlap with what is written would be a race. */
static gantry_status check_overlaps(const GtLaunching *launching, size_t index, const gantry_buffer *buffer) {
    const GtLaunch *launch = launching->launch;
    const GtParameter *parameters = launch->kernel->parameters;
    size_t count = (size_t)launching->range->extent[0];
    CUdeviceptr start = gt_buffer_start(buffer), end = start + count * buffer->type.size;
    gantry_buffer scratch;
    for (size_t i = 0; i < launch->arg_count; i++) {
        const gantry_buffer *other =
            i != index && parameters[i].form == GT_FORM_POINTER ? gt_map_buffer(launch, i, &scratch) : NULL;
        if (!other)
            continue;
        CUdeviceptr other_start = gt_buffer_start(other), other_end = other_start + count * other->type.size;
        bool in_place = start == other_start && end == other_end;
        if (start < other_end && other_start < end && (!in_place || parameters[i].written))
            return gantry_fail(GANTRY_ERROR_ARGUMENT, "is written, and overlaps argument %zu (%s)", i + 1,
                               parameters[i].text);
    }
    return GANTRY_OK;
}

static gantry_status fit_map(GtLaunching *launching) {
    const GtLaunch *launch = launching->launch;
    const GtParameter *parameters = launch->kernel->parameters;
    if (launch->range.extent[1].kind || launch->range.extent[2].kind)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a map runs over one dimension");
    bool whole = !launch->range.extent[0].kind, measured = false;
    gantry_buffer scratch;
    for (size_t i = 0; i < launch->arg_count; i++)
        if (parameters[i].form == GT_FORM_POINTER &&
            check_length(launching, gt_map_buffer(launch, i, &scratch), whole, &measured))
            return gt_error_in_argument(launch->kernel, i);
    if (whole && !measured)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "it has no pointer whose buffer gives a count: use gantry_for()");
    if (launching->has_gaps)
        return gt_fit_map_grid(launching);
    launching->work->launch.map_grid.width = 0;
    for (size_t i = 0; i < launch->arg_count; i++)
        if (parameters[i].form == GT_FORM_POINTER && parameters[i].written &&
            check_overlaps(launching, i, gt_map_buffer(launch, i, &scratch)))
            return gt_error_in_argument(launch->kernel, i);
    return GANTRY_OK;
}

gantry_status gt_resolve_range(GtLaunching *launching) {
    static const char *const names[] = {"width", "height", "depth"};
    const GtLaunch *launch = launching->launch;
    const gantry_count *counts = launch->range.extent;
    GtRange *range = launching->range;
    *range = (GtRange){.extent = {1, 1, 1}};
    for (int axis = 0; axis < 3; axis++)
        if (counts[axis].kind && read_count(launching, &counts[axis], axis))
            return gt_error_prefix("the %s ", axis || counts[1].kind ? names[axis] : "count");
    if (launch->start && read_starts(launching))
        return gantry_last_status();
    if (launch->kernel->style == GT_STYLE_MAP && fit_map(launching))
        return gantry_last_status();
    if (launch->kernel->style == GT_STYLE_FOR && !counts[0].kind)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "it is a loop, which needs a count: use gantry_for()");
    if (launch->sizing != GT_BY_LOOP && !counts[0].kind)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the count of its %s is missing",
                           launch->sizing == GT_BY_ITEMS ? "items" : "blocks");
    launching->work->empty = !range->extent[0] || !range->extent[1] || !range->extent[2];
    return GANTRY_OK;
}
