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

/** Options of gantry_reduce() and the other reductions. Make them with GANTRY_REDUCE_OPTIONS(). */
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
 * @param result  One element, which gets the identity if there is no input. Unless there is a transform, it is of the
 *                input's type or of one that holds all its values, such as `double` for `float`; the total is kept in it.
 * @param input   The elements. They may have gaps between their rows, as a window has.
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
 * // Output:
 * // 14
 * ```
 */
GANTRY_API gantry_status gantry_reduce(gantry_stream *stream, gantry_buffer *result, const gantry_buffer *input,
                                       gantry_operator op, const gantry_reduce_options *options);

/**
 * Combines the numbers 0, 1, 2 and so on, or what a transform makes of them, with no buffer to hold them.
 *
 * @param stream  The stream or recorder that does the work.
 * @param result  One element: a number, unless there is a transform. For an empty range it gets the identity.
 * @param length  How many numbers there are. The option `count` may give fewer.
 * @param op      #GANTRY_SUM, #GANTRY_PRODUCT, #GANTRY_MIN, #GANTRY_MAX, or one from GANTRY_OPERATOR().
 * @param options NULL for the defaults. In a transform, both `x` and `i` are the number, as a `size_t`.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * gantry_buffer *area = gantry_buffer_new(stream, GANTRY_TYPE(double), 1);
 * const char *strip = "4 / (1 + (i + 0.5) * (i + 0.5) * 1e-6) * 1e-3";
 * gantry_reduce_range(stream, area, 1000, GANTRY_SUM, GANTRY_REDUCE_OPTIONS(.transform = strip));
 * double pi;
 * gantry_download(stream, area, &pi, 1);
 * gantry_stream_sync(stream);
 * printf("%.5f\n", pi);
 * // Output:
 * // 3.14159
 * ```
 */
GANTRY_API gantry_status gantry_reduce_range(gantry_stream *stream, gantry_buffer *result, size_t length,
                                             gantry_operator op, const gantry_reduce_options *options);

/**
 * Finds the first of a buffer's least elements (arg-min). NaNs are passed over.
 *
 * @param stream  The stream or recorder that does the work.
 * @param index   One integer, which gets the element's index; or the count, if there are only NaNs or nothing.
 * @param value   One number, which gets the element; or NULL. A transform's result has its type, or else the input's.
 * @param input   The elements. They may have gaps between their rows, which the index doesn't count.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * float values[] = {3, 1, 4, 1, 5};
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5);
 * gantry_buffer *index = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_argmin(stream, index, NULL, input, NULL);
 * int at;
 * gantry_download(stream, index, &at, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", at);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_status gantry_argmin(gantry_stream *stream, gantry_buffer *index, gantry_buffer *value,
                                       const gantry_buffer *input, const gantry_reduce_options *options);

/**
 * Finds the first of a buffer's greatest elements (arg-max), as gantry_argmin() finds the least.
 *
 * @param stream  The stream or recorder that does the work.
 * @param index   One integer, which gets the element's index; or the count, if there are only NaNs or nothing.
 * @param value   One number, which gets the element; or NULL.
 * @param input   The elements.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * float column[] = {2, -7, 5}, size;
 * gantry_buffer *input = gantry_buffer_from(stream, column, 3);
 * gantry_buffer *index = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_buffer *value = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
 * gantry_argmax(stream, index, value, input, GANTRY_REDUCE_OPTIONS(.transform = "fabsf(x)"));
 * int pivot;
 * gantry_download(stream, index, &pivot, 1);
 * gantry_download(stream, value, &size, 1);
 * gantry_stream_sync(stream);
 * printf("%g at %d\n", size, pivot);
 * // Output:
 * // 7 at 1
 * ```
 */
GANTRY_API gantry_status gantry_argmax(gantry_stream *stream, gantry_buffer *index, gantry_buffer *value,
                                       const gantry_buffer *input, const gantry_reduce_options *options);

GANTRY_END_C

#endif
