/**
 * @file
 * Memory that the host shares with the device: pinning the program's own, and steering managed memory.
 */
#ifndef GANTRY_HOST_MEMORY_H
#define GANTRY_HOST_MEMORY_H

#include <gantry/buffer.h>

GANTRY_BEGIN_C

/** Where gantry_buffer_prefetch() moves memory. */
typedef enum gantry_side {
    GANTRY_SIDE_DEVICE = 0, ///< To the stream's device.
    GANTRY_SIDE_HOST = 1    ///< To the host.
} gantry_side;

/** How managed memory will be used. Advice changes speed, never results. */
typedef enum gantry_advice {
    GANTRY_ADVICE_NONE = 0,               ///< Takes back the advice that was given for this device and the host.
    GANTRY_ADVICE_READ_MOSTLY = 1,        ///< Each reader gets a copy, which makes a write costly.
    GANTRY_ADVICE_PREFER_DEVICE = 2,      ///< It stays on the device where it can.
    GANTRY_ADVICE_PREFER_HOST = 3,        ///< It stays on the host where it can.
    GANTRY_ADVICE_ACCESSED_BY_DEVICE = 4, ///< The device reaches it wherever it is, without a page fault.
    GANTRY_ADVICE_ACCESSED_BY_HOST = 5    ///< The host does.
} gantry_advice;

/**
 * Pins memory that the program already has, and makes a buffer of it like one from gantry_buffer_new_pinned().
 *
 * The memory stays the program's. It is unpinned when the last buffer, slice or graph that holds it is freed. That
 * free, unlike others, waits for the work that uses the memory, so the program may then let it go.
 *
 * @param stream The stream that keeps any error. The memory is pinned at once.
 * @param type   The elements' type.
 * @param values Writable memory, from `malloc()` or anywhere else, of which no part is pinned yet.
 * @param count  How many elements there are, which may be 0.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if @p values is NULL, misaligned or pinned already,
 *         or the system won't pin it; the stream keeps the error.
 *
 * ```c
 * int *values = calloc(1000, sizeof *values);
 * gantry_buffer *pinned = gantry_buffer_pin(stream, GANTRY_TYPE(int), values, 1000);
 * gantry_fill(stream, pinned, 7);
 * gantry_buffer_free(pinned);
 * printf("%d\n", values[999]);
 * free(values);
 * // Output:
 * // 7
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_pin(gantry_stream *stream, gantry_type type, void *values, size_t count);

/**
 * Moves a managed buffer's pages, in order with the stream's work, so that their next user doesn't fault on each.
 *
 * @param stream A stream. A recorder refuses, since a CUDA graph has no such node: prefetch before the launch.
 * @param buffer A managed buffer, or a slice of one.
 * @param side   Where to move it.
 * @return GANTRY_OK, or an error that @p stream keeps.
 *
 * ```c
 * gantry_buffer *counts = gantry_buffer_new_managed(stream, GANTRY_TYPE(int), 1000);
 * gantry_buffer_prefetch(stream, counts, GANTRY_SIDE_DEVICE);
 * gantry_fill(stream, counts, 3);
 * gantry_buffer_prefetch(stream, counts, GANTRY_SIDE_HOST);
 * gantry_stream_sync(stream);
 * printf("%d\n", ((int *)gantry_buffer_host(counts))[999]);
 * // Output:
 * // 3
 * ```
 */
GANTRY_API gantry_status gantry_buffer_prefetch(gantry_stream *stream, const gantry_buffer *buffer, gantry_side side);

/**
 * Tells the driver how a managed buffer will be used. It takes effect at once, for whole pages, and adds to earlier
 * advice.
 *
 * @param stream A stream or a recorder, which keeps any error. Its device is the one that the advice speaks of.
 * @param buffer A managed buffer, or a slice of one.
 * @param advice The advice.
 * @return GANTRY_OK, or an error that @p stream keeps.
 *
 * ```c
 * gantry_buffer *table = gantry_buffer_new_managed(stream, GANTRY_TYPE(float), 1000);
 * puts(gantry_status_name(gantry_buffer_advise(stream, table, GANTRY_ADVICE_READ_MOSTLY)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_buffer_advise(gantry_stream *stream, const gantry_buffer *buffer, gantry_advice advice);

GANTRY_END_C

#endif
