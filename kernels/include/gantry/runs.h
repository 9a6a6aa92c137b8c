/**
 * @file
 * Algorithms over runs: stretches of neighbouring keys that are equal. Sort first to have one run for each key.
 */
#ifndef GANTRY_RUNS_H
#define GANTRY_RUNS_H

#include <gantry/arg.h>
#include <gantry/error.h>
#include <gantry/operator.h>

GANTRY_BEGIN_C

/** Options of gantry_run_lengths() and gantry_reduce_by_key(). Make them with GANTRY_RUN_OPTIONS(). */
typedef struct gantry_run_options {
    size_t struct_size; ///< Set by the macro.
    gantry_count count; ///< How many elements to work on, from the first; by default, all. See GANTRY_COUNT().
    const char *equal;  ///< Whether the neighbours `a` and `b` are in one run; by default `a == b`. Structs need it.
} gantry_run_options;

/**
 * Makes a pointer to gantry_run_options from designated initialisers.
 *
 * ```c
 * int input[] = {11, 17, 19, 23, 29}, firsts[5], results[5], count = 0;
 * gantry_buffer *keys = gantry_buffer_from(stream, input, 5);
 * gantry_buffer *unique = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *lengths = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *run_count = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_run_lengths(stream, unique, lengths, run_count, keys, GANTRY_RUN_OPTIONS(.equal = "a / 10 == b / 10"));
 * gantry_download(stream, unique, firsts, 5);
 * gantry_download(stream, lengths, results, 5);
 * gantry_download(stream, run_count, &count, 1);
 * gantry_stream_sync(stream);
 * for (int run = 0; run < count; run++)
 *     printf("%d: %d\n", firsts[run], results[run]);
 * // Output:
 * // 11: 3
 * // 23: 2
 * ```
 */
#define GANTRY_RUN_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_run_options, __VA_ARGS__)

/**
 * Finds each run's key and length.
 *
 * The outputs may be shorter than the input, and may not overlap it. If they turn out too short, they are filled, and
 * the next gantry_stream_sync() fails with the length that they needed.
 *
 * @param stream    The stream or recorder that does the work.
 * @param unique    Gets the first key of each run. It is of the keys' type.
 * @param lengths   Gets the length of each run. It is as long as @p unique, and holds integers that can count all the
 *                  keys.
 * @param run_count One integer, which gets the number of runs written. Later calls can take it as their count.
 * @param keys      The elements.
 * @param options   NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int input[] = {7, 7, 2, 7, 7}, firsts[5], results[5], count = 0;
 * gantry_buffer *keys = gantry_buffer_from(stream, input, 5);
 * gantry_buffer *unique = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *lengths = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *run_count = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_run_lengths(stream, unique, lengths, run_count, keys, NULL);
 * gantry_download(stream, unique, firsts, 5);
 * gantry_download(stream, lengths, results, 5);
 * gantry_download(stream, run_count, &count, 1);
 * gantry_stream_sync(stream);
 * for (int run = 0; run < count; run++)
 *     printf("%d: %d\n", firsts[run], results[run]);
 * // Output:
 * // 7: 2
 * // 2: 1
 * // 7: 2
 * ```
 */
GANTRY_API gantry_status gantry_run_lengths(gantry_stream *stream, gantry_buffer *unique, gantry_buffer *lengths,
                                            gantry_buffer *run_count, const gantry_buffer *keys,
                                            const gantry_run_options *options);

/**
 * Combines the values of each run of keys, in order.
 *
 * The outputs are treated as by gantry_run_lengths(). This is a scan underneath, so the floating-point total of a run of
 * thousands may differ in its last bits from one call to the next.
 *
 * @param stream    The stream or recorder that does the work.
 * @param unique    Gets the first key of each run. It is of the keys' type.
 * @param totals    Gets each run's combined values. It is as long as @p unique, and of the values' type.
 * @param run_count One integer, which gets the number of runs written. Later calls can take it as their count.
 * @param keys      The keys.
 * @param values    One for each key.
 * @param op        #GANTRY_SUM, #GANTRY_PRODUCT, #GANTRY_MIN, #GANTRY_MAX, or one from GANTRY_OPERATOR().
 * @param options   NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int input[] = {1, 1, 2, 2, 2}, firsts[5], results[5], count = 0;
 * gantry_buffer *keys = gantry_buffer_from(stream, input, 5);
 * int amounts[] = {10, 20, 1, 2, 3};
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 5);
 * gantry_buffer *unique = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *totals = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *run_count = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_reduce_by_key(stream, unique, totals, run_count, keys, values, GANTRY_SUM, NULL);
 * gantry_download(stream, unique, firsts, 5);
 * gantry_download(stream, totals, results, 5);
 * gantry_download(stream, run_count, &count, 1);
 * gantry_stream_sync(stream);
 * for (int run = 0; run < count; run++)
 *     printf("%d: %d\n", firsts[run], results[run]);
 * // Output:
 * // 1: 30
 * // 2: 6
 * ```
 */
GANTRY_API gantry_status gantry_reduce_by_key(gantry_stream *stream, gantry_buffer *unique, gantry_buffer *totals,
                                              gantry_buffer *run_count, const gantry_buffer *keys,
                                              const gantry_buffer *values, gantry_operator op,
                                              const gantry_run_options *options);

/**
 * Copies the first of each run of equal elements, and counts them. After a sort, that removes all duplicates.
 *
 * If the output turns out too short, it is filled, and the next gantry_stream_sync() fails with the length that it needed.
 *
 * @param stream   The stream or recorder that does the work.
 * @param output   Of the input's type, and apart from it. The elements past those copied are left as they are.
 * @param selected One integer, which gets the number copied.
 * @param input    The elements.
 * @param options  NULL for the defaults.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int values[] = {7, 7, 2, 2, 7}, count;
 * gantry_buffer *input = gantry_buffer_from(stream, values, 5);
 * gantry_buffer *output = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_buffer *selected = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_unique(stream, output, selected, input, NULL);
 * gantry_download(stream, selected, &count, 1);
 * gantry_download(stream, output, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d: %d %d %d\n", count, values[0], values[1], values[2]);
 * // Output:
 * // 3: 7 2 7
 * ```
 */
GANTRY_API gantry_status gantry_unique(gantry_stream *stream, gantry_buffer *output, gantry_buffer *selected,
                                       const gantry_buffer *input, const gantry_run_options *options);

GANTRY_END_C

#endif
