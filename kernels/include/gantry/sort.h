/**
 * @file
 * Stable sorts, in place.
 */
#ifndef GANTRY_SORT_H
#define GANTRY_SORT_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/** Options of gantry_sort() and gantry_sort_by_key(). Make them with GANTRY_SORT_OPTIONS(). */
typedef struct gantry_sort_options {
    size_t struct_size; ///< Set by the macro.
    gantry_count count; ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
    /** Whether the key `a` goes before the key `b`, as an expression: a strict weak order, like `<`. Structs need it. */
    const char *less;
    /** A promise that unsigned keys are all below 2 to this power. Each 8 bits fewer save a pass over the keys. */
    unsigned bits;
    bool descending; ///< Put the greatest key first. Equal keys still keep their order.
} gantry_sort_options;

/**
 * Makes a pointer to gantry_sort_options from designated initialisers.
 *
 * ```c
 * int values[] = {-3, 1, 4, -2};
 * gantry_buffer *keys = gantry_buffer_from(stream, values, 4);
 * gantry_sort(stream, keys, GANTRY_SORT_OPTIONS(.less = "a * a < b * b", .descending = true));
 * gantry_download(stream, keys, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // 4 -3 -2 1
 * ```
 */
#define GANTRY_SORT_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_sort_options, __VA_ARGS__)

/**
 * Sorts a buffer, least element first. Equal elements keep their order.
 *
 * Numbers in their own order are sorted by their digits, in time proportional to their number; a comparison of your own
 * takes a merge sort. In their own order -0.0 comes before 0.0, and a NaN goes to the end that its sign names. Either
 * sort takes scratch memory of a little more than the buffer's size.
 *
 * @param stream  The stream or recorder that does the work.
 * @param keys    The elements.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {3, -1, 4, 1};
 * gantry_buffer *keys = gantry_buffer_from(stream, values, 4);
 * gantry_sort(stream, keys, NULL);
 * gantry_download(stream, keys, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // -1 1 3 4
 * ```
 */
GANTRY_API gantry_status gantry_sort(gantry_stream *stream, gantry_buffer *keys, const gantry_sort_options *options);

/**
 * Sorts keys as gantry_sort() does, and moves a value along with each.
 *
 * To sort several buffers by one key, sort the indices from gantry_iota() and then use gantry_gather().
 *
 * @param stream  The stream or recorder that does the work.
 * @param keys    The elements to order by.
 * @param values  As many elements, of any type, apart from the keys.
 * @param options NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int ages[] = {40, 25, 40, 31}, people[] = {0, 1, 2, 3};
 * gantry_buffer *keys = gantry_buffer_from(stream, ages, 4), *values = gantry_buffer_from(stream, people, 4);
 * gantry_sort_by_key(stream, keys, values, NULL);
 * gantry_download(stream, values, people, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", people[0], people[1], people[2], people[3]);
 * // Output:
 * // 1 3 0 2
 * ```
 */
GANTRY_API gantry_status gantry_sort_by_key(gantry_stream *stream, gantry_buffer *keys, gantry_buffer *values,
                                            const gantry_sort_options *options);

GANTRY_END_C

#endif
