#ifndef GANTRY_LAYOUT_H
#define GANTRY_LAYOUT_H

#include <gantry/buffer.h>

GANTRY_BEGIN_C

typedef struct gantry_layout {
    size_t width, height, depth;
    size_t pitch; /* in elements; a plane is pitch * height */
} gantry_layout;

GANTRY_API gantry_buffer *gantry_buffer_new_2d(gantry_stream *stream, gantry_type type, size_t width, size_t height);
GANTRY_API gantry_buffer *gantry_buffer_new_3d(gantry_stream *stream, gantry_type type, size_t width, size_t height,
                                               size_t depth);
GANTRY_API gantry_buffer *gantry_buffer_new_pitched(gantry_stream *stream, gantry_type type, size_t width,
                                                    size_t height, size_t depth);
GANTRY_API gantry_buffer *gantry_buffer_reshape(const gantry_buffer *buffer, size_t width, size_t height, size_t depth);
GANTRY_API gantry_buffer *gantry_buffer_plane(const gantry_buffer *buffer, size_t z);
GANTRY_API gantry_buffer *gantry_buffer_window(const gantry_buffer *buffer, size_t x, size_t y, size_t width,
                                               size_t height);
GANTRY_API gantry_layout gantry_buffer_layout(const gantry_buffer *buffer);

GANTRY_END_C

#endif
