/**
 * @file
 * Algorithms that compute each element by itself. To set all to one value, see gantry_fill().
 */
#ifndef GANTRY_TRANSFORM_H
#define GANTRY_TRANSFORM_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * Fills a buffer with `first`, `first + step`, `first + 2 * step` and so on.
 *
 * Each value is worked out as a `long long`, and converted to the element type as C would.
 *
 * @param stream The stream or recorder that does the work.
 * @param output A buffer of numbers.
 * @param first  The first element.
 * @param step   What each element adds to the one before.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[4];
 * gantry_buffer *countdown = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_iota(stream, countdown, 30, -10);
 * gantry_download(stream, countdown, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // 30 20 10 0
 * ```
 */
GANTRY_API gantry_status gantry_iota(gantry_stream *stream, gantry_buffer *output, long long first, long long step);

/** Options of gantry_transform(). Make them with GANTRY_TRANSFORM_OPTIONS(). */
typedef struct gantry_transform_options {
    size_t struct_size;          ///< Set by the macro.
    gantry_count count;          ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
    const gantry_buffer *second; ///< What the expression sees as `y`: as long as the input, or one element for all.
} gantry_transform_options;

/**
 * Makes a pointer to gantry_transform_options from designated initialisers.
 *
 * ```c
 * int values[] = {1, 2, 3}, factor[] = {10};
 * gantry_buffer *data = gantry_buffer_from(stream, values, 3), *scale = gantry_buffer_from(stream, factor, 1);
 * gantry_transform(stream, data, data, "x * y", GANTRY_TRANSFORM_OPTIONS(.second = scale));
 * gantry_download(stream, data, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", values[0], values[1], values[2]);
 * // Output:
 * // 10 20 30
 * ```
 */
#define GANTRY_TRANSFORM_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_transform_options, __VA_ARGS__)

/**
 * Sets each element of the output to an expression in the input's element.
 *
 * For more than two inputs, several outputs, or scalars as arguments, see gantry_kernel_map().
 *
 * @param stream    The stream or recorder that does the work.
 * @param output    At least as long as the input, of any type. It may be @p input itself.
 * @param input     The elements.
 * @param transform An expression in the element `x`, its index `i`, and the second input's element `y`.
 * @param options   NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {1, 2, 3};
 * float halves[3];
 * gantry_buffer *input = gantry_buffer_from(stream, values, 3);
 * gantry_buffer *output = gantry_buffer_new(stream, GANTRY_TYPE(float), 3);
 * gantry_transform(stream, output, input, "x / 2.0f", NULL);
 * gantry_download(stream, output, halves, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", halves[0], halves[1], halves[2]);
 * // Output:
 * // 0.5 1 1.5
 * ```
 */
GANTRY_API gantry_status gantry_transform(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                          const char *transform, const gantry_transform_options *options);

GANTRY_END_C

#endif
