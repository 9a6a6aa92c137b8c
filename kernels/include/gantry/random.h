/**
 * @file
 * Fills buffers with random numbers, whose bits are the same on every GPU and on the emulator.
 */
#ifndef GANTRY_RANDOM_H
#define GANTRY_RANDOM_H

#include <gantry/count.h>
#include <gantry/error.h>
#include <stdint.h>

GANTRY_BEGIN_C

/**
 * Which random numbers a fill takes. The same options always give the same numbers, those of gantry::random_generator.
 *
 * For new numbers, change the sequence. A graph does so between launches if that is a variable, or a buffer that it counts up.
 */
typedef struct gantry_random_options {
    size_t struct_size;    ///< Set by GANTRY_RANDOM_OPTIONS().
    uint64_t seed;         ///< Any number.
    gantry_count sequence; ///< Which of the seed's independent sequences: a GANTRY_COUNT(). The default is 0.
    uint64_t offset;       ///< How many elements to pass over, below 2^61. With it, parts add up to one whole fill.
} gantry_random_options;

/**
 * Makes a pointer to a gantry_random_options, for use within the same statement.
 *
 * @param ... The fields to set, by name.
 *
 * ```c
 * gantry_buffer *dice = gantry_buffer_new(stream, GANTRY_TYPE(int), 3);
 * for (int turn = 0; turn < 2; turn++) {
 *     int rolls[3];
 *     gantry_fill_uniform(stream, dice, 1, 7, GANTRY_RANDOM_OPTIONS(.seed = 42, .sequence = GANTRY_COUNT(turn)));
 *     gantry_download(stream, dice, rolls, 3);
 *     gantry_stream_sync(stream);
 *     printf("%d %d %d\n", rolls[0], rolls[1], rolls[2]);
 * }
 * // Output:
 * // 4 1 6
 * // 1 2 1
 * ```
 */
#define GANTRY_RANDOM_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_random_options, __VA_ARGS__)

/**
 * Fills a buffer with numbers that are spread evenly from @p low up to but not including @p high.
 *
 * An integer takes two words of the sequence, or one if it has a power of two of values, up to 2^32. So from 0 to
 * `0x1p32` the elements are the words themselves. A half, a bfloat16 or an fp8 is drawn as a `float`, and rounded.
 *
 * @param stream  The stream or recorder that does the work.
 * @param output  Numbers of any type, with no gaps between rows.
 * @param low     The least value. For integers, it and @p high are whole numbers.
 * @param high    What every value is below. The range must be within the type's, and hold one of its values.
 * @param options NULL for the seed 0.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * gantry_buffer *places = gantry_buffer_new(stream, GANTRY_TYPE(float), 3);
 * gantry_fill_uniform(stream, places, 0, 10, NULL);
 * float x[3];
 * gantry_download(stream, places, x, 3);
 * gantry_stream_sync(stream);
 * printf("%.3f %.3f %.3f\n", x[0], x[1], x[2]);
 * // Output:
 * // 3.990 8.805 7.357
 * ```
 */
GANTRY_API gantry_status gantry_fill_uniform(gantry_stream *stream, gantry_buffer *output, double low, double high,
                                             const gantry_random_options *options);

/**
 * Fills a buffer with normally distributed numbers.
 *
 * @param stream    The stream or recorder that does the work.
 * @param output    Floating-point numbers, with no gaps between rows. All but `double` are drawn as `float`.
 * @param mean      Their mean, which the type must be able to hold.
 * @param deviation Their standard deviation: likewise, and not negative.
 * @param options   NULL for the seed 0.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * gantry_buffer *heights = gantry_buffer_new(stream, GANTRY_TYPE(float), 2);
 * gantry_fill_normal(stream, heights, 170, 10, NULL);
 * float x[2];
 * gantry_download(stream, heights, x, 2);
 * gantry_stream_sync(stream);
 * printf("%.2f %.2f\n", x[0], x[1]);
 * // Output:
 * // 165.03 162.59
 * ```
 */
GANTRY_API gantry_status gantry_fill_normal(gantry_stream *stream, gantry_buffer *output, double mean, double deviation,
                                            const gantry_random_options *options);

GANTRY_END_C

#endif
