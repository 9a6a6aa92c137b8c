/**
 * @file
 * Keeps the elements that meet a condition.
 */
#ifndef GANTRY_SELECT_H
#define GANTRY_SELECT_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/** Options of gantry_select(). Make them with GANTRY_SELECT_OPTIONS(). */
typedef struct gantry_select_options {
    size_t struct_size;          ///< Set by the macro.
    gantry_count count;          ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
    const gantry_buffer *second; ///< What the expression sees as `y`: as long as the input, or one element for all.
} gantry_select_options;

/**
 * Makes a pointer to gantry_select_options from designated initialisers.
 *
 * ```c
 * int values[] = {5, 9, 2, 7}, limit[] = {6};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 4), *threshold = gantry_buffer_from(stream, limit, 1);
 * gantry_buffer *output = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_buffer *selected = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_select(stream, output, selected, input, "x > y", GANTRY_SELECT_OPTIONS(.second = threshold));
 * gantry_download(stream, output, values, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 9 7
 * ```
 */
#define GANTRY_SELECT_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_select_options, __VA_ARGS__)

/**
 * Copies the elements that meet a condition to the front of the output, in their order, and counts them.
 *
 * The output may be shorter than the input. If it turns out too short, it is filled, and the next gantry_stream_sync()
 * fails with the length that it needed.
 *
 * @param stream    The stream or recorder that does the work.
 * @param output    Of the input's type, and apart from it. The elements past those selected are left as they are.
 * @param selected  One integer, which gets the number copied. Later calls can take it as their count, with no wait.
 * @param input     The elements.
 * @param condition An expression in the element `x`, its index `i`, and the second input's element `y`.
 * @param options   NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, -1, 4, -1, 5}, count = 0;
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5);
 * gantry_buffer *output = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *selected = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_select(stream, output, selected, input, "x > 0", NULL);
 * gantry_download(stream, selected, &count, 1);
 * gantry_download(stream, output, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d: %d %d %d\n", count, values[0], values[1], values[2]);
 * // Output:
 * // 3: 3 4 5
 * ```
 */
GANTRY_API gantry_status gantry_select(gantry_stream *stream, gantry_buffer *output, gantry_buffer *selected,
                                       const gantry_buffer *input, const char *condition,
                                       const gantry_select_options *options);

/**
 * Copies the elements that meet a condition to one output and the others to a second, each in their order.
 *
 * If an output turns out too short, it is filled, and the next gantry_stream_sync() fails with the length that it needed.
 *
 * @param stream    The stream or recorder that does the work.
 * @param output    For those that meet it. Of the input's type, and apart from it.
 * @param rest      For the others. If this is @p output too they follow the first there, at the cost of a second pass.
 * @param selected  One integer, which gets the number that meet the condition.
 * @param input     The elements.
 * @param condition An expression in the element `x`, its index `i`, and the second input's element `y`.
 * @param options   NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {1, 2, 3, 4, 5};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5);
 * gantry_buffer *output = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *evens = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_partition(stream, output, output, evens, input, "x % 2 == 0", NULL);
 * gantry_download(stream, output, values, 5);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d %d\n", values[0], values[1], values[2], values[3], values[4]);
 * // Output:
 * // 2 4 1 3 5
 * ```
 */
GANTRY_API gantry_status gantry_partition(gantry_stream *stream, gantry_buffer *output, gantry_buffer *rest,
                                          gantry_buffer *selected, const gantry_buffer *input, const char *condition,
                                          const gantry_select_options *options);

GANTRY_END_C

#endif
