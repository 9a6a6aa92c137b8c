/**
 * @file
 * The operators that reductions and scans combine elements with.
 */
#ifndef GANTRY_OPERATOR_H
#define GANTRY_OPERATOR_H

#include <gantry/base.h>

GANTRY_BEGIN_C

/**
 * An associative way of combining two elements, as source code for the device.
 *
 * It need not commute: `a` always stands for earlier elements than `b`. Both expressions may name the element type as
 * `T`, and use what gantry_device_include() and the device headers declare.
 */
typedef struct gantry_operator {
    const char *combine;  ///< An expression in `a` and `b`.
    const char *identity; ///< The element that changes nothing when it is combined with another, on either side.
} gantry_operator;

/**
 * Makes an operator of your own.
 *
 * @param combine  An expression in `a` and `b`. For a struct it may be a list in braces.
 * @param identity The element that @p combine leaves any other unchanged by.
 *
 * ```c
 * int values[] = {1, 4, 5, 8}, answer[1];
 * gantry_buffer *input = gantry_buffer_from(stream, values, 4);
 * gantry_buffer *result = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_reduce(stream, result, input, GANTRY_OPERATOR("a | b", "0"), NULL);
 * gantry_download(stream, result, answer, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", answer[0]);
 * // Output:
 * // 13
 * ```
 */
#define GANTRY_OPERATOR(combine, identity) GANTRY_DETAIL_STRUCT(gantry_operator, combine, identity)

/** Adds. The sum of no elements is 0. */
#define GANTRY_SUM GANTRY_OPERATOR("a + b", "T()")

/** Multiplies. The product of no elements is 1. */
#define GANTRY_PRODUCT GANTRY_OPERATOR("a * b", "1")

/** Keeps the least element, and passes over NaNs. Of no elements it is the type's highest value, or infinity. */
#define GANTRY_MIN GANTRY_OPERATOR("b < a || a != a ? b : a", "gantry::highest<T>()")

/** Keeps the greatest element, and passes over NaNs. Of no elements it is the type's lowest value, or -infinity. */
#define GANTRY_MAX GANTRY_OPERATOR("a < b || a != a ? b : a", "gantry::lowest<T>()")

GANTRY_END_C

#endif
