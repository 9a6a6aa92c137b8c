/**
 * @file
 * Counts how many elements fall into each of some bins.
 */
#ifndef GANTRY_HISTOGRAM_H
#define GANTRY_HISTOGRAM_H

#include <gantry/reduce.h>

GANTRY_BEGIN_C

/**
 * Counts the elements into bins of equal width, from @p low up to but not including @p high.
 *
 * What is outside that range, or a NaN, is not counted. For bins of your own, give a transform that yields the bin's
 * number, and the range from 0 to the number of bins.
 *
 * @param stream  The stream or recorder that does the work.
 * @param counts  An integer of 4 or 8 bytes for each bin. What it held is replaced.
 * @param input   Numbers, or anything that the transform makes a number of. It may have gaps between its rows.
 * @param low     Where the first bin starts.
 * @param high    Where the last one ends.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * float heights[] = {0.1f, 0.6f, 0.7f, 0.99f, 1.5f};
 * gantry_buffer *input = gantry_buffer_from(stream, heights, 5);
 * gantry_buffer *counts = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_histogram(stream, counts, input, 0, 1, NULL);
 * int bins[4];
 * gantry_download(stream, counts, bins, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", bins[0], bins[1], bins[2], bins[3]);
 * // Output:
 * // 1 0 2 1
 * ```
 */
GANTRY_API gantry_status gantry_histogram(gantry_stream *stream, gantry_buffer *counts, const gantry_buffer *input,
                                          double low, double high, const gantry_reduce_options *options);

GANTRY_END_C

#endif
