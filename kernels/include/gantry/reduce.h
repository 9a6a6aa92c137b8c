/**
 * @file
 * Combines all the elements of a buffer into one.
 */
#ifndef GANTRY_REDUCE_H
#define GANTRY_REDUCE_H

#include <gantry/arg.h>
#include <gantry/error.h>
#include <gantry/operator.h>

GANTRY_BEGIN_C

/** Options of gantry_reduce(). Make them with GANTRY_REDUCE_OPTIONS(). */
typedef struct gantry_reduce_options {
    size_t struct_size;    ///< Set by the macro.
    gantry_count count;    ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
    const char *transform; ///< An expression in `x`, `y` and `i` that replaces each element, and may change its type.
    const gantry_buffer *second; ///< What the expression sees as `y`: as long as the input, or one element for all.
} gantry_reduce_options;

/**
 * Makes a pointer to gantry_reduce_options from designated initialisers.
 *
 * ```c
 * double us[] = {1, 2, 3}, vs[] = {4, 5, 6}, answer[1];
 * gantry_buffer *u = gantry_buffer_from(stream, us, 3), *v = gantry_buffer_from(stream, vs, 3);
 * gantry_buffer *dot = gantry_buffer_new(stream, GANTRY_TYPE(double), 1);
 * gantry_reduce(stream, dot, u, GANTRY_SUM, GANTRY_REDUCE_OPTIONS(.transform = "x * y", .second = v));
 * gantry_download(stream, dot, answer, 1);
 * gantry_stream_sync(stream);
 * printf("%g\n", answer[0]);
 * gantry_buffer_free(dot); // hide
 * gantry_buffer_free(v);   // hide
 * gantry_buffer_free(u);   // hide
 * // Output:
 * // 32
 * ```
 */
#define GANTRY_REDUCE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_reduce_options, __VA_ARGS__)

/**
 * Combines the elements of a buffer, in order, into one.
 *
 * The elements are grouped in a way that depends only on their size and number, so a floating-point result has the same
 * bits on every run, wherever the buffer lies. With a count that is a variable or a buffer, the input's length matters too.
 *
 * @param stream  The stream or recorder that does the work.
 * @param result  One element, of the input's type unless there is a transform. For no input it gets the identity.
 * @param input   The elements.
 * @param op      #GANTRY_SUM, #GANTRY_PRODUCT, #GANTRY_MIN, #GANTRY_MAX, or one from GANTRY_OPERATOR().
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, 1, 4, 1, 5}, answer[1];
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5);
 * gantry_buffer *result = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_reduce(stream, result, input, GANTRY_SUM, NULL);
 * gantry_download(stream, result, answer, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", answer[0]);
 * gantry_buffer_free(result); // hide
 * gantry_buffer_free(input);  // hide
 * // Output:
 * // 14
 * ```
 */
GANTRY_API gantry_status gantry_reduce(gantry_stream *stream, gantry_buffer *result, const gantry_buffer *input,
                                       gantry_operator op, const gantry_reduce_options *options);

GANTRY_END_C

#endif
