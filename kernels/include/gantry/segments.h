/**
 * @file
 * Reduces, scans or sorts each segment of a buffer by itself.
 *
 * Segment `s` has the elements from `offsets[s]` up to `offsets[s + 1]`, as the rows of a sparse matrix do. It may be
 * empty, and elements in no segment are left alone. Here the option `count` is the number of segments to work on.
 * Offsets that fall, or pass the end, make the next gantry_stream_sync() fail, and nothing is written outside a buffer.
 */
#ifndef GANTRY_SEGMENTS_H
#define GANTRY_SEGMENTS_H

#include <gantry/reduce.h>
#include <gantry/scan.h>
#include <gantry/sort.h>

GANTRY_BEGIN_C

/**
 * Combines the elements of each segment, in order, into one. A result has the same bits on every run.
 *
 * @param stream  The stream or recorder that does the work.
 * @param results An element for each segment, of a type as for gantry_reduce(). An empty segment gets the identity.
 * @param input   The elements.
 * @param offsets Integers: where each segment starts, and then where the last ends.
 * @param op      #GANTRY_SUM, #GANTRY_PRODUCT, #GANTRY_MIN, #GANTRY_MAX, or one from GANTRY_OPERATOR().
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, 1, 4, 1, 5}, starts[] = {0, 2, 2, 5};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5), *offsets = gantry_buffer_from(stream, starts, 4);
 * gantry_buffer *sums = gantry_buffer_new(stream, GANTRY_TYPE(int), 3);
 * gantry_segmented_reduce(stream, sums, input, offsets, GANTRY_SUM, NULL);
 * gantry_download(stream, sums, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", values[0], values[1], values[2]);
 * // Output:
 * // 4 0 10
 * ```
 */
GANTRY_API gantry_status gantry_segmented_reduce(gantry_stream *stream, gantry_buffer *results,
                                                 const gantry_buffer *input, const gantry_buffer *offsets,
                                                 gantry_operator op, const gantry_reduce_options *options);

/**
 * Gives each element the running total of its segment, as gantry_scan() does for a whole buffer.
 *
 * @param stream  The stream or recorder that does the work.
 * @param output  As long as the input, and may be the input.
 * @param input   The elements.
 * @param offsets Integers: where each segment starts, and then where the last ends.
 * @param op      #GANTRY_SUM, #GANTRY_PRODUCT, #GANTRY_MIN, #GANTRY_MAX, or one from GANTRY_OPERATOR().
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, 1, 4, 1, 5}, starts[] = {0, 2, 2, 5};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5), *offsets = gantry_buffer_from(stream, starts, 4);
 * gantry_segmented_scan(stream, input, input, offsets, GANTRY_SUM, NULL);
 * gantry_download(stream, input, values, 5);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d %d\n", values[0], values[1], values[2], values[3], values[4]);
 * // Output:
 * // 3 4 4 5 10
 * ```
 */
GANTRY_API gantry_status gantry_segmented_scan(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                               const gantry_buffer *offsets, gantry_operator op,
                                               const gantry_scan_options *options);

/**
 * Sorts each segment, stably and in the order of gantry_sort(). It takes scratch memory of the buffers' size.
 *
 * @param stream  The stream or recorder that does the work.
 * @param keys    The elements.
 * @param values  One for each key, which moves with it; or NULL.
 * @param offsets Integers: where each segment starts, and then where the last ends.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, 1, 4, 1, 5}, starts[] = {0, 2, 2, 5};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5), *offsets = gantry_buffer_from(stream, starts, 4);
 * gantry_segmented_sort(stream, input, NULL, offsets, NULL);
 * gantry_download(stream, input, values, 5);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d %d\n", values[0], values[1], values[2], values[3], values[4]);
 * // Output:
 * // 1 3 1 4 5
 * ```
 */
GANTRY_API gantry_status gantry_segmented_sort(gantry_stream *stream, gantry_buffer *keys, gantry_buffer *values,
                                               const gantry_buffer *offsets, const gantry_sort_options *options);

GANTRY_END_C

#endif
