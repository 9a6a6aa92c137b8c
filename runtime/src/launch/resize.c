/* Resizes a buffer, by a copy to new memory. */
#include "memory/buffer.h"

#include <gantry/copy.h>

static const char *obstacle_to_resizing(const gantry_buffer *buffer) {
    if (buffer->var)
        return "follows a variable";
    if (buffer->storage->borrowed)
        return "doesn't own its memory";
    return gt_layout_rows(buffer->layout) != 1 ? "has rows" : NULL;
}

static gantry_status check_resizable(const gantry_stream *stream, const gantry_buffer *buffer) {
    if (GT_IS_GONE(buffer))
        return gt_fail_null(GT_BUFFER, "the buffer");
    if (gt_stream_refuse_recorder(stream, "a resize", "a graph's buffers keep their size"))
        return GANTRY_ERROR_STATE;
    const char *obstacle = obstacle_to_resizing(buffer);
    if (obstacle)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s can't be resized: it %s", gt_buffer_label(buffer), obstacle);
    if (buffer->device != stream->device)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s can only be resized on a stream of its own device",
                           gt_buffer_label(buffer));
    if (atomic_load(&buffer->storage->references) > 1)
        return gantry_fail(GANTRY_ERROR_STATE,
                           "%s can't be resized while a graph, a variable or a slice shares its memory, since that "
                           "would be left with the old: free it first, or copy to a new buffer",
                           gt_buffer_label(buffer));
    return GANTRY_OK;
}

gantry_status gantry_buffer_resize(gantry_stream *stream, gantry_buffer *buffer, size_t count) {
    if (gantry_stream_status(stream) || check_resizable(stream, buffer))
        return gantry_stream_keep_error(stream);
    gantry_buffer *resized = gt_buffer_new(stream, buffer->storage->memory, buffer->type, gt_layout_flat(count));
    if (!resized)
        return gantry_last_status();
    gantry_layout kept = gt_layout_flat(count < buffer->layout.width ? count : buffer->layout.width);
    gantry_buffer target = gt_buffer_part(resized, 0, kept), source = gt_buffer_part(buffer, 0, kept);
    gantry_status status = gantry_copy(stream, &target, &source);
    if (!status) {
        gantry_buffer old = *buffer;
        *buffer = *resized;
        *resized = old;
        if (old.name)
            gantry_buffer_set_name(buffer, old.name);
    }
    gantry_buffer_free(resized);
    return status;
}
