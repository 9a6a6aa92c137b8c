/**
 * @file
 * Uploads, downloads, copies and fills. None of them needs a compiler.
 */
#ifndef GANTRY_COPY_H
#define GANTRY_COPY_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * Copies the host's values to the start of a buffer. It may block.
 *
 * On a recorder the values are constants: each launch of the graph writes what they were at this call.
 *
 * @param stream The stream.
 * @param buffer The buffer, whose element type must be that of @p values.
 * @param values The values, which can be reused once the call returns.
 * @param count  How many there are: at most the buffer's count, and exactly that if it has gaps between rows.
 *
 * ```c
 * int values[] = {1, 2, 3}, seen[3];
 * gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(int), 3);
 * gantry_upload(stream, buffer, values, 3);
 * values[2] = 0;
 * gantry_download(stream, buffer, seen, 3);
 * gantry_stream_sync(stream);
 * printf("%d\n", seen[2]);
 * gantry_buffer_free(buffer); // hide
 * // Output:
 * // 3
 * ```
 */
#define gantry_upload(stream, buffer, values, count)                                                                   \
    gantry_upload_typed(stream, buffer, GANTRY_DETAIL_TYPE_AT(values), values, count)

/**
 * Copies the start of a buffer to the host. It may block. A recorder refuses it: copy to a pinned buffer instead.
 *
 * @param stream The stream.
 * @param buffer The buffer, whose element type must be that of @p values.
 * @param values Where to put them. It is filled by the stream's next sync, and must last until then.
 * @param count  How many to copy: at most the buffer's count, and exactly that if it has gaps between rows.
 *
 * ```c
 * float values[] = {1, 2, 3}, first[2];
 * gantry_buffer *buffer = gantry_buffer_from(stream, values, 3);
 * gantry_download(stream, buffer, first, 2);
 * gantry_stream_sync(stream);
 * printf("%g %g\n", first[0], first[1]);
 * gantry_buffer_free(buffer); // hide
 * // Output:
 * // 1 2
 * ```
 */
#define gantry_download(stream, buffer, values, count)                                                                 \
    gantry_download_typed(stream, buffer, GANTRY_DETAIL_TYPE_AT(values), values, count)

/**
 * Sets every element of a buffer.
 *
 * @param stream The stream.
 * @param buffer The buffer.
 * @param value  A number, which is converted as a kernel's argument is; a GANTRY_VALUE(); or a graph's variable. The
 *               integer 0 clears a buffer of any type.
 *
 * ```c
 * double seen[3];
 * gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(double), 3);
 * gantry_fill(stream, buffer, 0.5);
 * gantry_download(stream, buffer, seen, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", seen[0], seen[1], seen[2]);
 * gantry_buffer_free(buffer); // hide
 * // Output:
 * // 0.5 0.5 0.5
 * ```
 */
#define gantry_fill(stream, buffer, value) gantry_fill_arg(stream, buffer, GANTRY_ARG(value))

/**
 * Does what gantry_upload() does, with the type of the values given.
 *
 * @param stream The stream, which keeps any error.
 * @param buffer The buffer to write.
 * @param type   The type of the values, which must be the buffer's.
 * @param values The values, which can be reused once the call returns.
 * @param count  How many there are: at most the buffer's count.
 *
 * ```c
 * const void *bytes = "abc";
 * gantry_buffer *text = gantry_buffer_new(stream, GANTRY_TYPE(char), 3);
 * puts(gantry_status_name(gantry_upload_typed(stream, text, GANTRY_TYPE(char), bytes, 3)));
 * gantry_buffer_free(text); // hide
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_upload_typed(gantry_stream *stream, gantry_buffer *buffer, gantry_type type,
                                             const void *values, size_t count);

/**
 * Does what gantry_download() does, with the type of the values given.
 *
 * @param stream The stream, which keeps any error.
 * @param buffer The buffer to read.
 * @param type   The type of the values, which must be the buffer's.
 * @param values Where to put them. It is filled by the stream's next sync.
 * @param count  How many to copy: at most the buffer's count.
 *
 * ```c
 * gantry_buffer *text = gantry_buffer_from(stream, "abc", 4);
 * void *bytes = malloc(4);
 * gantry_download_typed(stream, text, GANTRY_TYPE(char), bytes, 4);
 * gantry_stream_sync(stream);
 * puts(bytes);
 * free(bytes); // hide
 * gantry_buffer_free(text); // hide
 * // Output:
 * // abc
 * ```
 */
GANTRY_API gantry_status gantry_download_typed(gantry_stream *stream, const gantry_buffer *buffer, gantry_type type,
                                               void *values, size_t count);

/**
 * Copies one buffer to another, in any kind of memory and on any device. Use slices to copy a part.
 *
 * They must have the same type and count, and not partly overlap. If both have gaps between rows, they must have the
 * same width too.
 *
 * @param stream The stream that makes the copy, which may be of either buffer's device.
 * @param target The buffer to overwrite.
 * @param source The buffer to read.
 *
 * ```c
 * int value;
 * gantry_buffer *source = gantry_buffer_from(stream, &(int){8}, 1);
 * gantry_buffer *target = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_copy(stream, target, source);
 * gantry_download(stream, target, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * gantry_buffer_free(source); // hide
 * gantry_buffer_free(target); // hide
 * // Output:
 * // 8
 * ```
 */
GANTRY_API gantry_status gantry_copy(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source);

/**
 * Does what gantry_fill() does, with the value as a gantry_arg.
 *
 * @param stream The stream, which keeps any error.
 * @param buffer The buffer to overwrite, which the stream's device must be able to reach.
 * @param value  A number, a struct or a variable.
 *
 * ```c
 * short seen;
 * gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(short), 10);
 * gantry_arg value = {GANTRY_ARG_NUMBER, {NULL, 8, GANTRY_KIND_SIGNED}, {.integer = -2}};
 * gantry_fill_arg(stream, buffer, value);
 * gantry_download(stream, buffer, &seen, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", seen);
 * gantry_buffer_free(buffer); // hide
 * // Output:
 * // -2
 * ```
 */
GANTRY_API gantry_status gantry_fill_arg(gantry_stream *stream, gantry_buffer *buffer, gantry_arg value);

GANTRY_END_C

#endif
