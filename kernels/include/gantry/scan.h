/**
 * @file
 * Running totals, or prefix sums.
 */
#ifndef GANTRY_SCAN_H
#define GANTRY_SCAN_H

#include <gantry/arg.h>
#include <gantry/error.h>
#include <gantry/operator.h>

GANTRY_BEGIN_C

/** Options of gantry_scan(). Make them with GANTRY_SCAN_OPTIONS(). */
typedef struct gantry_scan_options {
    size_t struct_size;    ///< Set by the macro.
    gantry_count count;    ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
    const char *transform; ///< An expression in `x`, `y` and `i` that replaces each element, and may change its type.
    const gantry_buffer *second; ///< What the expression sees as `y`: as long as the input, or one element for all.
    bool exclusive;              ///< Leave each element out of its own total, so that the first total is the identity.
} gantry_scan_options;

/**
 * Makes a pointer to gantry_scan_options from designated initialisers.
 *
 * ```c
 * int values[] = {3, 1, 4, 1};
 * gantry_buffer *sizes = gantry_buffer_from(stream, values, 4);
 * gantry_buffer *offsets = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_scan(stream, offsets, sizes, GANTRY_SUM, GANTRY_SCAN_OPTIONS(.exclusive = true));
 * gantry_download(stream, offsets, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // 0 3 4 8
 * ```
 */
#define GANTRY_SCAN_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_scan_options, __VA_ARGS__)

/**
 * Sets each element of the output to the combination of the input's elements up to and including that one.
 *
 * With #GANTRY_SUM that is a prefix sum. The grouping depends on timing, so floating-point totals may differ in their
 * last bits from run to run.
 *
 * @param stream  The stream or recorder that does the work.
 * @param output  At least as long as the input, and of its type unless there is a transform. It may be @p input itself.
 * @param input   The elements.
 * @param op      #GANTRY_SUM, #GANTRY_PRODUCT, #GANTRY_MIN, #GANTRY_MAX, or one from GANTRY_OPERATOR().
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, 1, 4, 1};
 * gantry_buffer *data = gantry_buffer_from(stream, values, 4);
 * gantry_scan(stream, data, data, GANTRY_SUM, NULL);
 * gantry_download(stream, data, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // 3 4 8 9
 * ```
 */
GANTRY_API gantry_status gantry_scan(gantry_stream *stream, gantry_buffer *output, const gantry_buffer *input,
                                     gantry_operator op, const gantry_scan_options *options);

GANTRY_END_C

#endif
