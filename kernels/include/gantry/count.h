/**
 * @file
 * The options of algorithms that can be told only how many elements to work on.
 */
#ifndef GANTRY_COUNT_H
#define GANTRY_COUNT_H

#include <gantry/arg.h>

GANTRY_BEGIN_C

/** Options that limit an algorithm to the first elements of its input. Make them with GANTRY_COUNT_OPTIONS(). */
typedef struct gantry_count_options {
    size_t struct_size; ///< Set by the macro.
    gantry_count count; ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
} gantry_count_options;

/**
 * Makes a pointer to gantry_count_options from designated initialisers.
 *
 * ```c
 * int values[] = {10, 20, 30}, order[] = {2, 1, 0}, result[] = {0, 0, 0};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 3), *indices = gantry_buffer_from(stream, order, 3);
 * gantry_buffer *output = gantry_buffer_from(stream, result, 3);
 * gantry_gather(stream, output, input, indices, GANTRY_COUNT_OPTIONS(.count = GANTRY_COUNT(2)));
 * gantry_download(stream, output, result, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", result[0], result[1], result[2]);
 * // Output:
 * // 30 20 0
 * ```
 */
#define GANTRY_COUNT_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_count_options, __VA_ARGS__)

GANTRY_END_C

#endif
