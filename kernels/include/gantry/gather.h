/**
 * @file
 * Algorithms that move elements by index.
 */
#ifndef GANTRY_GATHER_H
#define GANTRY_GATHER_H

#include <gantry/count.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * Sets `output[i]` to `input[indices[i]]`, for each index.
 *
 * An index outside the input is skipped, and makes the next gantry_stream_sync() fail with its number and value.
 *
 * @param stream  The stream or recorder that does the work.
 * @param output  At least as long as @p indices, of the input's type, and apart from both.
 * @param input   The elements to pick from.
 * @param indices Integers of any type. They may repeat.
 * @param options NULL for the defaults. The count is of indices.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {10, 20, 30}, picks[] = {2, 0, 2};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 3), *indices = gantry_buffer_from(stream, picks, 3);
 * gantry_buffer *output = gantry_buffer_new(stream, GANTRY_TYPE(int), 3);
 * gantry_gather(stream, output, input, indices, NULL);
 * gantry_download(stream, output, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", values[0], values[1], values[2]);
 * // Output:
 * // 30 10 30
 * ```
 */
GANTRY_API gantry_status gantry_gather(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                       const gantry_buffer *indices, const gantry_count_options *options);

/**
 * Sets `output[indices[i]]` to `input[i]`, for each index, and leaves the output's other elements as they are.
 *
 * An index outside the output is skipped, and makes the next gantry_stream_sync() fail with its number and value.
 *
 * @param stream  The stream or recorder that does the work.
 * @param output  Of the input's type, and apart from @p input and @p indices.
 * @param input   The elements, one for each index.
 * @param indices Integers of any type. If one repeats, which element lands there is left open, and a struct may be a
 *                mixture.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {7, 8}, places[] = {2, 0}, result[] = {0, 0, 0};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 2), *indices = gantry_buffer_from(stream, places, 2);
 * gantry_buffer *output = gantry_buffer_from(stream, result, 3);
 * gantry_scatter(stream, output, input, indices, NULL);
 * gantry_download(stream, output, result, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", result[0], result[1], result[2]);
 * // Output:
 * // 8 0 7
 * ```
 */
GANTRY_API gantry_status gantry_scatter(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                        const gantry_buffer *indices, const gantry_count_options *options);

GANTRY_END_C

#endif
