/* A buffer: a typed window onto storage, or onto whichever buffer a graph's variable holds. Handles aren't shared:
 * whoever keeps one takes an alias, which outlives a free of the original and forbids a resize. */
#ifndef GANTRY_SRC_BUFFER_H
#define GANTRY_SRC_BUFFER_H

#include "storage.h"

#include <gantry/layout.h>

typedef enum GtTextureRole { GT_NO_TEXTURE, GT_SAMPLER, GT_SURFACE } GtTextureRole;

/* What a kernel is passed in place of an address, by a buffer that stands for a texture; see texture/texture.h. */
typedef struct GtTextureObject {
    GtTextureRole role;
    unsigned long long handle;
} GtTextureObject;

struct gantry_buffer {
    gantry_device *device; /* kept alive by the storage or the variable */
    GtStorage *storage;    /* NULL in a follower */
    gantry_var *var;       /* what a follower follows */
    bool whole;            /* a follower that is no slice, and so has the layout of what it follows */
    size_t offset;         /* in bytes, from the start of the storage or of what is followed */
    gantry_type type;      /* its name is interned */
    gantry_layout layout;
    size_t plane_pitch; /* in elements; 0 where all rows are evenly spaced, so that the layout says it all */
    GtTextureObject object;
    const char *name; /* interned, or NULL */
    bool freed;       /* see handle.h */
};

/* Both are freed with gantry_buffer_free(), and a follower retains its variable. */
gantry_buffer *gt_buffer_alias(const gantry_buffer *buffer);
gantry_buffer *gt_buffer_follower(gantry_var *var, const gantry_buffer *first_value);

/* Takes over the reference to `storage`, which may be NULL after a failure. */
gantry_buffer *gt_buffer_over(GtStorage *storage, gantry_type type, gantry_layout layout);

/* The slow half of the next. */
const gantry_buffer *gt_buffer_follow(const gantry_buffer *buffer, gantry_buffer *scratch);

/* The buffer itself or, for a follower, `scratch` filled in with what it stands for now. NULL on failure, as for a
 * NULL buffer. The functions below take only what this returns. */
static inline const gantry_buffer *gt_buffer_resolve(const gantry_buffer *buffer, gantry_buffer *scratch) {
    if (GT_IS_GONE(buffer)) {
        gt_fail_null(GT_BUFFER, "the buffer");
        return NULL;
    }
    return buffer->var ? gt_buffer_follow(buffer, scratch) : buffer;
}

bool gt_buffers_overlap(const gantry_buffer *a, const gantry_buffer *b);

/* Whether kernels on `device` can reach the buffer's memory. */
bool gt_buffer_is_visible(const gantry_buffer *buffer, const gantry_device *device);

/* The bytes that a new buffer takes. It fails where that overflows. */
gantry_status gt_layout_bytes(gantry_layout layout, gantry_type type, size_t *bytes);

/* Allocates, between gt_stream_begin() and gt_stream_end(). */
gantry_buffer *gt_buffer_allocate(gantry_stream *stream, gantry_memory memory, gantry_type type, gantry_layout layout);

/* The same as a call of its own, whose failure the stream keeps. */
gantry_buffer *gt_buffer_new(gantry_stream *stream, gantry_memory memory, gantry_type type, gantry_layout layout);

gantry_buffer *gt_buffer_scoped(gantry_buffer *buffer); /* gt_scope_add() */

/* A part of any buffer, follower or not, that starts `offset` bytes into it and is known to fit. */
gantry_buffer gt_buffer_part(const gantry_buffer *buffer, size_t offset, gantry_layout layout);

/* Sets the elements from one plane to the next, in the layout alone where that can say it. */
void gt_buffer_space_planes(gantry_buffer *buffer, size_t plane_pitch);

/* Planes of `buffer`, which are known to fit. `now` has their shape: it is what gt_buffer_measure() gave. */
gantry_buffer gt_buffer_planes(const gantry_buffer *buffer, const gantry_buffer *now, size_t first, size_t count);

/* As gt_buffer_resolve(), for a caller that goes on to rely on the size, which a variable must then keep. */
const gantry_buffer *gt_buffer_measure(const gantry_buffer *buffer, gantry_buffer *scratch);

static inline CUdeviceptr gt_buffer_start(const gantry_buffer *buffer) {
    return buffer->storage->address + buffer->offset;
}

static inline size_t gt_layout_rows(gantry_layout layout) {
    return layout.height * layout.depth;
}

static inline size_t gt_layout_count(gantry_layout layout) {
    return layout.width * gt_layout_rows(layout);
}

static inline bool gt_layout_is_dense(gantry_layout layout) {
    return layout.pitch == layout.width || gt_layout_rows(layout) <= 1;
}

static inline gantry_layout gt_layout_flat(size_t count) {
    return (gantry_layout){count, 1, 1, count};
}

static inline bool gt_layouts_match(gantry_layout a, gantry_layout b) {
    return a.width == b.width && a.height == b.height && a.depth == b.depth;
}

static inline bool gt_buffer_is_dense(const gantry_buffer *buffer) {
    return gt_layout_is_dense(buffer->layout) && !buffer->plane_pitch;
}

static inline size_t gt_buffer_plane_pitch(const gantry_buffer *buffer) {
    return buffer->plane_pitch ? buffer->plane_pitch : buffer->layout.height * buffer->layout.pitch;
}

/* The bytes from its first element to the end of its last, with the gaps between rows and planes. */
static inline size_t gt_buffer_span(const gantry_buffer *buffer) {
    gantry_layout layout = buffer->layout;
    if (!gt_layout_count(layout))
        return 0;
    size_t last_row = (layout.depth - 1) * gt_buffer_plane_pitch(buffer) + (layout.height - 1) * layout.pitch;
    return (last_row + layout.width) * buffer->type.size;
}

/* For messages: its name, or "the buffer". */
static inline const char *gt_buffer_label(const gantry_buffer *buffer) {
    return buffer->name ? buffer->name : "the buffer";
}

#endif
