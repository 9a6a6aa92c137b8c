#ifndef GANTRY_COPY_H
#define GANTRY_COPY_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

#define gantry_upload(stream, buffer, values, count)                                                                   \
    gantry_upload_typed(stream, buffer, GANTRY_DETAIL_TYPE_AT(values), values, count)
#define gantry_download(stream, buffer, values, count)                                                                 \
    gantry_download_typed(stream, buffer, GANTRY_DETAIL_TYPE_AT(values), values, count)
#define gantry_fill(stream, buffer, value) gantry_fill_arg(stream, buffer, GANTRY_ARG(value))
GANTRY_API gantry_status gantry_upload_typed(gantry_stream *stream, gantry_buffer *buffer, gantry_type type,
                                             const void *values, size_t count);
GANTRY_API gantry_status gantry_download_typed(gantry_stream *stream, const gantry_buffer *buffer, gantry_type type,
                                               void *values, size_t count);
GANTRY_API gantry_status gantry_copy(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source);
/* The number 0 fills a buffer of any type. */
GANTRY_API gantry_status gantry_fill_arg(gantry_stream *stream, gantry_buffer *buffer, gantry_arg value);

GANTRY_END_C

#endif
