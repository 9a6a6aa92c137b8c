#ifndef GANTRY_STREAM_H
#define GANTRY_STREAM_H

#include <gantry/error.h>

GANTRY_BEGIN_C

typedef struct gantry_stream_options {
    size_t struct_size;
    int priority;
} gantry_stream_options;

#define GANTRY_STREAM_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_stream_options, __VA_ARGS__)

typedef gantry_status (*gantry_host_function)(void *data);
typedef void (*gantry_destructor)(void *data);
typedef void (*gantry_error_callback)(gantry_status status, const char *message, void *data);

GANTRY_API gantry_stream *gantry_stream_new(gantry_device *device);
GANTRY_API gantry_stream *gantry_stream_new_with(gantry_device *device, const gantry_stream_options *options);
GANTRY_API gantry_stream *gantry_stream_wrap(gantry_device *device, void *native);
GANTRY_API void gantry_stream_free(gantry_stream *stream);
GANTRY_API gantry_device *gantry_stream_device(const gantry_stream *stream);
GANTRY_API void *gantry_stream_native(gantry_stream *stream);
GANTRY_API bool gantry_stream_is_recorder(const gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_sync(gantry_stream *stream);
GANTRY_API bool gantry_stream_is_done(gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_wait(gantry_stream *stream, gantry_event *event);
GANTRY_API gantry_status gantry_stream_call(gantry_stream *stream, gantry_host_function function, void *data,
                                            gantry_destructor destroy);
/* GANTRY_OK, or the kept error (which also becomes the thread's last). Fails for NULL. Doesn't wait or clear. */
GANTRY_API gantry_status gantry_stream_status(const gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_fail(gantry_stream *stream, gantry_status status, const char *format, ...)
    GANTRY_DETAIL_PRINTF(3);
/* Hands the thread's last error to the stream: for a NULL handle, or a compile that failed. */
GANTRY_API gantry_status gantry_stream_keep_error(gantry_stream *stream);
GANTRY_API gantry_status gantry_stream_on_error(gantry_stream *stream, gantry_error_callback callback, void *data);
GANTRY_API gantry_status gantry_stream_push_range(gantry_stream *stream, const char *name);
GANTRY_API gantry_status gantry_stream_pop_range(gantry_stream *stream);

GANTRY_END_C

#endif
