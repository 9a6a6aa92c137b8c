/* What a buffer is, and where its elements lie just now. */
#include "buffer.h"

#include "variable.h"

#include <gantry/arg.h>

const gantry_buffer *gt_buffer_follow(const gantry_buffer *buffer, gantry_buffer *scratch) {
    const gantry_arg *value = gt_var_value(buffer->var);
    const gantry_buffer *leader = value ? gt_buffer_resolve(value->as.buffer, scratch) : NULL;
    if (!leader)
        return NULL;
    gantry_buffer now = *leader;
    now.name = buffer->name ? buffer->name : leader->name;
    if (!buffer->whole) {
        now.offset += buffer->offset;
        now.type = buffer->type;
        now.layout = buffer->layout;
        now.plane_pitch = buffer->plane_pitch;
        if (buffer->offset + gt_buffer_span(&now) > gt_buffer_span(leader)) {
            gantry_fail(GANTRY_ERROR_ARGUMENT,
                        "a slice of a variable passes the end of %s, which the variable now holds",
                        gt_buffer_label(leader));
            return NULL;
        }
    }
    *scratch = now;
    return scratch;
}

const gantry_buffer *gt_buffer_measure(const gantry_buffer *buffer, gantry_buffer *scratch) {
    if (buffer && buffer->whole)
        gt_var_note_length(buffer->var);
    return gt_buffer_resolve(buffer, scratch);
}

gantry_layout gantry_buffer_layout(const gantry_buffer *buffer) {
    gantry_buffer scratch;
    buffer = gt_buffer_measure(buffer, &scratch);
    return buffer ? buffer->layout : (gantry_layout){0};
}

size_t gantry_buffer_plane_pitch(const gantry_buffer *buffer) {
    gantry_buffer scratch;
    buffer = gt_buffer_measure(buffer, &scratch);
    return buffer ? gt_buffer_plane_pitch(buffer) : 0;
}

size_t gantry_buffer_count(const gantry_buffer *buffer) {
    return gt_layout_count(gantry_buffer_layout(buffer));
}

gantry_type gantry_buffer_type(const gantry_buffer *buffer) {
    if (GT_IS_GONE(buffer))
        gt_fail_null(GT_BUFFER, "the buffer");
    return buffer ? buffer->type : (gantry_type){0};
}

gantry_memory gantry_buffer_memory(const gantry_buffer *buffer) {
    gantry_buffer scratch;
    buffer = gt_buffer_resolve(buffer, &scratch);
    return buffer ? buffer->storage->memory : GANTRY_MEMORY_DEVICE;
}

gantry_device *gantry_buffer_device(const gantry_buffer *buffer) {
    if (GT_IS_GONE(buffer))
        gt_fail_null(GT_BUFFER, "the buffer");
    return buffer ? buffer->device : NULL;
}

const char *gantry_buffer_name(const gantry_buffer *buffer) {
    return buffer ? buffer->name : NULL;
}

gantry_status gantry_buffer_set_name(gantry_buffer *buffer, const char *name) {
    if (GT_IS_GONE(buffer))
        return gt_fail_null(GT_BUFFER, "the buffer");
    if (name && !(name = gt_device_intern(buffer->device, name)))
        return GANTRY_ERROR_MEMORY;
    buffer->name = name;
    const GtStorage *storage = buffer->storage;
    if (name && storage && storage->address && gt_layout_count(buffer->layout) && buffer->offset == 0)
        buffer->device->backend->name_buffer(storage->address, name);
    return GANTRY_OK;
}

/* If memory is cut into lines of `period` bytes, the stretch of a line that holds all of a buffer's elements. */
static size_t footprint(const gantry_buffer *buffer, size_t period) {
    gantry_layout layout = buffer->layout;
    size_t size = buffer->type.size, row_step = layout.pitch * size, plane_step = gt_buffer_plane_pitch(buffer) * size;
    return layout.width * size + (layout.height - 1) * (row_step % period) + (layout.depth - 1) * (plane_step % period);
}

static bool are_apart_in_period(const gantry_buffer *a, const gantry_buffer *b, size_t period) {
    size_t shift = (gt_buffer_start(b) % period + period - gt_buffer_start(a) % period) % period;
    return shift >= footprint(a, period) && shift + footprint(b, period) <= period;
}

/* Two parts of a grid may alternate and yet share nothing: its left and right halves row by row, and a volume's upper
 * and lower halves plane by plane. Neither may be empty. */
static bool interleave(const gantry_buffer *a, const gantry_buffer *b) {
    return are_apart_in_period(a, b, a->layout.pitch * a->type.size) ||
           are_apart_in_period(a, b, b->layout.pitch * b->type.size) ||
           are_apart_in_period(a, b, gt_buffer_plane_pitch(a) * a->type.size) ||
           are_apart_in_period(a, b, gt_buffer_plane_pitch(b) * b->type.size);
}

bool gt_buffers_overlap(const gantry_buffer *a, const gantry_buffer *b) {
    size_t a_span = gt_buffer_span(a), b_span = gt_buffer_span(b);
    return a_span && b_span && gt_buffer_start(a) < gt_buffer_start(b) + b_span &&
           gt_buffer_start(b) < gt_buffer_start(a) + a_span && !interleave(a, b);
}

bool gantry_buffer_overlaps(const gantry_buffer *a, const gantry_buffer *b) {
    gantry_buffer a_scratch, b_scratch;
    a = gt_buffer_resolve(a, &a_scratch);
    b = gt_buffer_resolve(b, &b_scratch);
    return a && b && gt_buffers_overlap(a, b);
}

bool gt_buffer_is_visible(const gantry_buffer *buffer, const gantry_device *device) {
    const GtStorage *storage = buffer->storage;
    if (storage->device->context == device->context)
        return true;
    bool is_peer = !storage->borrowed && device->info.index < 64 && (storage->device->peers >> device->info.index & 1);
    return storage->device->backend == device->backend && (storage->memory != GANTRY_MEMORY_DEVICE || is_peer);
}

void *gantry_buffer_address(const gantry_buffer *buffer) {
    gantry_buffer scratch;
    if (!(buffer = gt_buffer_resolve(buffer, &scratch)))
        return NULL;
    gt_storage_expose(buffer->storage);
    return (void *)gt_buffer_start(buffer);
}

void *gantry_buffer_host(const gantry_buffer *buffer) {
    gantry_buffer scratch;
    if (!(buffer = gt_buffer_resolve(buffer, &scratch)))
        return NULL;
    if (buffer->storage->memory != GANTRY_MEMORY_DEVICE)
        return gantry_buffer_address(buffer);
    gantry_fail(GANTRY_ERROR_ARGUMENT,
                "%s is in device memory, which the host can't reach: download it, or make it pinned",
                gt_buffer_label(buffer));
    return NULL;
}
