/* Buffers with rows and planes, and buffers that look at part of another. */
#include "buffer.h"

#include "type.h"

/* Rows that start on a cache line are read in the fewest transactions. */
enum { ROW_ALIGNMENT = 128 };

gantry_buffer *gantry_buffer_new_2d(gantry_stream *stream, gantry_type type, size_t width, size_t height) {
    return gantry_buffer_new_3d(stream, type, width, height, 1);
}

gantry_buffer *gantry_buffer_new_3d(gantry_stream *stream, gantry_type type, size_t width, size_t height,
                                    size_t depth) {
    return gt_buffer_new(stream, GANTRY_MEMORY_DEVICE, type, (gantry_layout){width, height, depth, width});
}

gantry_buffer *gantry_buffer_new_pitched(gantry_stream *stream, gantry_type type, size_t width, size_t height,
                                         size_t depth) {
    size_t step = 1;
    while (step * type.size % ROW_ALIGNMENT)
        step *= 2;
    size_t pitch = (width + step - 1) / step * step;
    return gt_buffer_new(stream, GANTRY_MEMORY_DEVICE, type, (gantry_layout){width, height, depth, pitch});
}

gantry_buffer gt_buffer_part(const gantry_buffer *buffer, size_t offset, gantry_layout layout) {
    gantry_buffer part = *buffer;
    part.whole = false;
    part.offset += offset;
    part.layout = layout;
    part.plane_pitch = 0;
    return part;
}

void gt_buffer_space_planes(gantry_buffer *buffer, size_t plane_pitch) {
    gantry_layout *layout = &buffer->layout;
    buffer->plane_pitch = 0;
    if (layout->depth == 1 || gt_layout_count(*layout) == 0)
        return;
    if (layout->height == 1)
        layout->pitch = plane_pitch;
    else if (plane_pitch != layout->height * layout->pitch)
        buffer->plane_pitch = plane_pitch;
}

gantry_buffer gt_buffer_planes(const gantry_buffer *buffer, const gantry_buffer *now, size_t first, size_t count) {
    gantry_layout layout = now->layout;
    layout.depth = count;
    size_t plane_pitch = gt_buffer_plane_pitch(now);
    gantry_buffer planes = gt_buffer_part(buffer, first * plane_pitch * now->type.size, layout);
    gt_buffer_space_planes(&planes, plane_pitch);
    return planes;
}

static gantry_buffer *new_box(const gantry_buffer *buffer, size_t first, gantry_layout layout, size_t plane_pitch) {
    gantry_buffer part = gt_buffer_part(buffer, gt_layout_count(layout) ? first * buffer->type.size : 0, layout);
    gt_buffer_space_planes(&part, plane_pitch);
    return gt_made(GT_BUFFER, gt_buffer_scoped(gt_buffer_alias(&part)));
}

static gantry_buffer *new_part(const gantry_buffer *buffer, size_t first, gantry_layout layout) {
    return new_box(buffer, first, layout, layout.height * layout.pitch);
}

static bool fits(size_t first, size_t count, size_t limit) {
    return first <= limit && count <= limit - first;
}

/* NULL, with the reason, for a buffer that has gaps between its rows. */
static const gantry_buffer *if_dense(const gantry_buffer *buffer, const char *verb) {
    if (!buffer || gt_buffer_is_dense(buffer))
        return buffer;
    gantry_fail(GANTRY_ERROR_ARGUMENT, "%s has gaps between its rows, so it can't be %s", gt_buffer_label(buffer),
                verb);
    return NULL;
}

gantry_buffer *gantry_buffer_slice(const gantry_buffer *buffer, size_t first, size_t count) {
    gantry_buffer scratch;
    const gantry_buffer *now = if_dense(gt_buffer_resolve(buffer, &scratch), "sliced: use gantry_buffer_window()");
    if (!now)
        return gt_not_made(GT_BUFFER);
    if (fits(first, count, gt_layout_count(now->layout)))
        return new_part(buffer, first, gt_layout_flat(count));
    gantry_fail(GANTRY_ERROR_ARGUMENT, "a slice of %zu elements from index %zu passes the end of %s, which has %zu",
                count, first, gt_buffer_label(now), gt_layout_count(now->layout));
    return gt_not_made(GT_BUFFER);
}

gantry_buffer *gantry_buffer_as(const gantry_buffer *buffer, gantry_type type) {
    gantry_buffer scratch;
    const gantry_buffer *now = if_dense(gt_buffer_measure(buffer, &scratch), "given another type");
    if (!now || gt_type_adopt(&type, buffer->device))
        return gt_not_made(GT_BUFFER);
    size_t bytes = gt_buffer_span(now);
    bool divides = bytes % type.size == 0;
    if (!divides || gt_buffer_start(now) % gt_type_alignment(type)) {
        gantry_fail(GANTRY_ERROR_TYPE, "the %zu bytes of %s %s %s", bytes, gt_buffer_label(now),
                    divides ? "are not aligned for" : "are no whole number of", gt_type_describe(type, &(GtLabel){0}));
        return gt_not_made(GT_BUFFER);
    }
    gantry_buffer part = gt_buffer_part(buffer, 0, gt_layout_flat(bytes / type.size));
    part.type = type;
    return gt_made(GT_BUFFER, gt_buffer_scoped(gt_buffer_alias(&part)));
}

gantry_buffer *gantry_buffer_reshape(const gantry_buffer *buffer, size_t width, size_t height, size_t depth) {
    gantry_buffer scratch;
    const gantry_buffer *now = if_dense(gt_buffer_measure(buffer, &scratch), "reshaped");
    if (!now)
        return gt_not_made(GT_BUFFER);
    size_t count;
    if (!__builtin_mul_overflow(width, height, &count) && !__builtin_mul_overflow(count, depth, &count) &&
        count == gt_layout_count(now->layout))
        return new_part(buffer, 0, (gantry_layout){width, height, depth, width});
    gantry_fail(GANTRY_ERROR_ARGUMENT, "%s has %zu elements, not %zu x %zu x %zu", gt_buffer_label(now),
                gt_layout_count(now->layout), width, height, depth);
    return gt_not_made(GT_BUFFER);
}

gantry_buffer *gantry_buffer_plane(const gantry_buffer *buffer, size_t z) {
    gantry_buffer scratch;
    const gantry_buffer *now = gt_buffer_measure(buffer, &scratch);
    if (!now)
        return gt_not_made(GT_BUFFER);
    gantry_layout whole = now->layout;
    if (z < whole.depth)
        return new_part(buffer, z * gt_buffer_plane_pitch(now),
                        (gantry_layout){whole.width, whole.height, 1, whole.pitch});
    gantry_fail(GANTRY_ERROR_ARGUMENT, "%s has no plane %zu: its depth is %zu", gt_buffer_label(now), z, whole.depth);
    return gt_not_made(GT_BUFFER);
}

gantry_buffer *gantry_buffer_window(const gantry_buffer *buffer, size_t x, size_t y, size_t width, size_t height) {
    gantry_buffer scratch;
    const gantry_buffer *now = gt_buffer_measure(buffer, &scratch);
    if (!now)
        return gt_not_made(GT_BUFFER);
    gantry_layout whole = now->layout;
    if (whole.depth != 1)
        gantry_fail(GANTRY_ERROR_ARGUMENT,
                    "%s has %zu planes: choose one with gantry_buffer_plane(), or use gantry_buffer_box()",
                    gt_buffer_label(now), whole.depth);
    else if (!fits(x, width, whole.width) || !fits(y, height, whole.height))
        gantry_fail(GANTRY_ERROR_ARGUMENT,
                    "a window of %zu x %zu at (%zu, %zu) passes the edge of %s, which is %zu x %zu", width, height, x,
                    y, gt_buffer_label(now), whole.width, whole.height);
    else
        return new_part(buffer, y * whole.pitch + x, (gantry_layout){width, height, 1, whole.pitch});
    return gt_not_made(GT_BUFFER);
}

gantry_buffer *gantry_buffer_box(const gantry_buffer *buffer, size_t x, size_t y, size_t z, size_t width, size_t height,
                                 size_t depth) {
    gantry_buffer scratch;
    const gantry_buffer *now = gt_buffer_measure(buffer, &scratch);
    if (!now)
        return gt_not_made(GT_BUFFER);
    gantry_layout whole = now->layout;
    size_t plane_pitch = gt_buffer_plane_pitch(now);
    if (fits(x, width, whole.width) && fits(y, height, whole.height) && fits(z, depth, whole.depth))
        return new_box(buffer, z * plane_pitch + y * whole.pitch + x,
                       (gantry_layout){width, height, depth, whole.pitch}, plane_pitch);
    gantry_fail(GANTRY_ERROR_ARGUMENT,
                "a box of %zu x %zu x %zu at (%zu, %zu, %zu) passes the edge of %s, which is %zu x %zu x %zu", width,
                height, depth, x, y, z, gt_buffer_label(now), whole.width, whole.height, whole.depth);
    return gt_not_made(GT_BUFFER);
}

/* How many of 0, step, 2 * step and so on are less than `length`. */
static size_t count_steps(size_t length, size_t step) {
    return length ? (length - 1) / step + 1 : 0;
}

gantry_buffer *gantry_buffer_strided(const gantry_buffer *buffer, size_t row_step, size_t plane_step) {
    gantry_buffer scratch;
    const gantry_buffer *now = gt_buffer_measure(buffer, &scratch);
    if (!now)
        return gt_not_made(GT_BUFFER);
    if (!row_step || !plane_step) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "the step between the %s of %s is 0: a step of 1 takes them all",
                    row_step ? "planes" : "rows", gt_buffer_label(now));
        return gt_not_made(GT_BUFFER);
    }
    gantry_layout layout = now->layout;
    layout.height = count_steps(layout.height, row_step);
    layout.depth = count_steps(layout.depth, plane_step);
    /* A step that is never taken may be of any size. */
    if (layout.height > 1)
        layout.pitch *= row_step;
    return new_box(buffer, 0, layout, gt_buffer_plane_pitch(now) * (layout.depth > 1 ? plane_step : 1));
}
