#ifndef GANTRY_BUFFER_H
#define GANTRY_BUFFER_H

#include <gantry/error.h>
#include <gantry/type.h>

GANTRY_BEGIN_C

typedef enum gantry_memory {
    GANTRY_MEMORY_DEVICE = 0,
    GANTRY_MEMORY_PINNED = 1,
    GANTRY_MEMORY_MANAGED = 2
} gantry_memory;

GANTRY_API gantry_buffer *gantry_buffer_new(gantry_stream *stream, gantry_type type, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_new_pinned(gantry_stream *stream, gantry_type type, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_new_managed(gantry_stream *stream, gantry_type type, size_t count);
#define gantry_buffer_from(stream, values, count)                                                                      \
    gantry_buffer_from_typed(stream, GANTRY_DETAIL_TYPE_AT(values), values, count)
GANTRY_API gantry_buffer *gantry_buffer_from_typed(gantry_stream *stream, gantry_type type, const void *values,
                                                   size_t count);
GANTRY_API gantry_buffer *gantry_buffer_wrap(gantry_device *device, gantry_type type, void *address, size_t count);
GANTRY_API void gantry_buffer_free(gantry_buffer *buffer);
GANTRY_API gantry_status gantry_buffer_resize(gantry_stream *stream, gantry_buffer *buffer, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_slice(const gantry_buffer *buffer, size_t first, size_t count);
GANTRY_API gantry_buffer *gantry_buffer_as(const gantry_buffer *buffer, gantry_type type);
GANTRY_API size_t gantry_buffer_count(const gantry_buffer *buffer);
GANTRY_API gantry_type gantry_buffer_type(const gantry_buffer *buffer);
GANTRY_API gantry_memory gantry_buffer_memory(const gantry_buffer *buffer);
GANTRY_API gantry_device *gantry_buffer_device(const gantry_buffer *buffer);
GANTRY_API const char *gantry_buffer_name(const gantry_buffer *buffer); /* NULL when it has none */
GANTRY_API gantry_status gantry_buffer_set_name(gantry_buffer *buffer, const char *name);
GANTRY_API bool gantry_buffer_overlaps(const gantry_buffer *a, const gantry_buffer *b);
GANTRY_API void *gantry_buffer_address(const gantry_buffer *buffer);
GANTRY_API void *gantry_buffer_host(const gantry_buffer *buffer);

GANTRY_END_C

#endif
