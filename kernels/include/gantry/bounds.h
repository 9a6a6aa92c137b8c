/**
 * @file
 * Binary searches of a sorted buffer, for many elements at once.
 */
#ifndef GANTRY_BOUNDS_H
#define GANTRY_BOUNDS_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/** Options of gantry_lower_bound() and gantry_upper_bound(). Make them with GANTRY_BOUND_OPTIONS(). */
typedef struct gantry_bound_options {
    size_t struct_size; ///< Set by the macro.
    gantry_count count; ///< How many of the sorted elements to search, from the first; by default, all.
    const char *less;   ///< The comparison that they were sorted by, as in gantry_sort_options. Structs need it.
    bool descending;    ///< Whether the greatest is first.
} gantry_bound_options;

/**
 * Makes a pointer to gantry_bound_options from designated initialisers.
 *
 * ```c
 * int keys[] = {8, 3, 3, 1}, values[] = {3, 4};
 * gantry_buffer *sorted = gantry_buffer_from(stream, keys, 4), *wanted = gantry_buffer_from(stream, values, 2);
 * gantry_buffer *places = gantry_buffer_new(stream, GANTRY_TYPE(int), 2);
 * gantry_lower_bound(stream, places, sorted, wanted, GANTRY_BOUND_OPTIONS(.descending = true));
 * gantry_download(stream, places, values, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 1 1
 * ```
 */
#define GANTRY_BOUND_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_bound_options, __VA_ARGS__)

/**
 * Finds, for each wanted element, the first place in a sorted buffer whose element doesn't go before it.
 *
 * That is the count, if all do. The two zeros of a floating-point type are equal here.
 *
 * @param stream  The stream or recorder that does the work.
 * @param places  An integer for each wanted element. It may be @p wanted itself.
 * @param sorted  Elements in order, as gantry_sort() leaves them.
 * @param wanted  Elements of the same type, in any order.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int keys[] = {1, 3, 3, 8}, values[] = {3, 4};
 * gantry_buffer *sorted = gantry_buffer_from(stream, keys, 4), *wanted = gantry_buffer_from(stream, values, 2);
 * gantry_buffer *places = gantry_buffer_new(stream, GANTRY_TYPE(int), 2);
 * gantry_lower_bound(stream, places, sorted, wanted, NULL);
 * gantry_download(stream, places, values, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 1 3
 * ```
 */
GANTRY_API gantry_status gantry_lower_bound(gantry_stream *stream, gantry_buffer *places, const gantry_buffer *sorted,
                                            const gantry_buffer *wanted, const gantry_bound_options *options);

/**
 * Finds, for each wanted element, the first place in a sorted buffer whose element goes after it.
 *
 * That is the count, if none does. The elements equal to it lie from its gantry_lower_bound() up to here.
 *
 * @param stream  The stream or recorder that does the work.
 * @param places  An integer for each wanted element. It may be @p wanted itself.
 * @param sorted  Elements in order, as gantry_sort() leaves them.
 * @param wanted  Elements of the same type, in any order.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int keys[] = {1, 3, 3, 8}, values[] = {3, 4};
 * gantry_buffer *sorted = gantry_buffer_from(stream, keys, 4), *wanted = gantry_buffer_from(stream, values, 2);
 * gantry_buffer *places = gantry_buffer_new(stream, GANTRY_TYPE(int), 2);
 * gantry_upper_bound(stream, places, sorted, wanted, NULL);
 * gantry_download(stream, places, values, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 3 3
 * ```
 */
GANTRY_API gantry_status gantry_upper_bound(gantry_stream *stream, gantry_buffer *places, const gantry_buffer *sorted,
                                            const gantry_buffer *wanted, const gantry_bound_options *options);

GANTRY_END_C

#endif
