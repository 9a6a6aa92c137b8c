/**
 * @file
 * Events: places in a stream's work. An event also carries any error that the stream had met by then.
 */
#ifndef GANTRY_EVENT_H
#define GANTRY_EVENT_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * Makes an event, for the streams of one device to record.
 *
 * @param device The device, which the result keeps alive.
 * @return The event, to be freed with gantry_event_free(). NULL if @p device is NULL or has faulted, or memory has run
 *         out; gantry_last_error() says why.
 *
 * ```c
 * gantry_event *event = gantry_event_new(gpu);
 * printf("%d\n", gantry_event_is_done(event));
 * gantry_event_free(event);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_event *gantry_event_new(gantry_device *device);

/**
 * Frees an event. Streams that were told to wait for it still do.
 *
 * @param event The event, or NULL.
 *
 * ```c
 * gantry_stream *other = gantry_stream_new(gpu);
 * gantry_event *event = gantry_event_new(gpu);
 * gantry_event_record(other, event);
 * gantry_stream_wait(stream, event);
 * gantry_event_free(event);
 * puts(gantry_status_name(gantry_stream_sync(stream)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API void gantry_event_free(gantry_event *event);

/**
 * Moves an event to the end of the work that a stream has been given so far. A recorder refuses it.
 *
 * @param stream A stream of the event's device.
 * @param event  The event. Streams that already wait for it keep its old place.
 * @return GANTRY_OK, or an error that @p stream keeps and the event carries: the stream had one already, is a recorder,
 *         or is of another device.
 *
 * ```c
 * gantry_event *here = gantry_event_new(gpu);
 * gantry_event_record(stream, here);
 * puts(gantry_status_name(gantry_event_sync(here)));
 * gantry_event_free(here);
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_event_record(gantry_stream *stream, gantry_event *event);

/**
 * Waits for the work before an event, and reports its first error. The stream goes on keeping that error.
 *
 * @param event The event. One that was never recorded is done.
 * @return GANTRY_OK, or the first error of the work before the event.
 *
 * ```c
 * gantry_buffer *result = gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1);
 * gantry_event *filled = gantry_event_new(gpu);
 * gantry_fill(stream, result, 7);
 * gantry_event_record(stream, filled);
 * if (gantry_event_sync(filled) == GANTRY_OK)
 *     printf("%d\n", *(int *)gantry_buffer_host(result));
 * // Output:
 * // 7
 * ```
 */
GANTRY_API gantry_status gantry_event_sync(gantry_event *event);

/**
 * Tells whether gantry_event_sync() would return at once.
 *
 * @param event The event. One that was never recorded is done.
 * @return The answer, which is true after a failure too: gantry_event_sync() reports that.
 *
 * ```c
 * gantry_event *event = gantry_event_new(gpu);
 * gantry_event_record(stream, event);
 * gantry_stream_sync(stream);
 * printf("%d\n", gantry_event_is_done(event));
 * gantry_event_free(event);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API bool gantry_event_is_done(gantry_event *event);

/**
 * Waits for two events of one device, and measures the time between them on its clock.
 *
 * @param start   The earlier event.
 * @param end     The later one.
 * @param seconds Where to put the time, which is good to about a microsecond.
 * @return GANTRY_OK; or the error of the work before either event; or an error if one was never recorded, or they are
 *         of two devices.
 *
 * ```c
 * gantry_event *start = gantry_event_new(gpu), *end = gantry_event_new(gpu);
 * gantry_buffer *zeros = gantry_buffer_new(stream, GANTRY_TYPE(int), 1 << 20);
 * gantry_event_record(stream, start);
 * gantry_fill(stream, zeros, 0);
 * gantry_event_record(stream, end);
 * double seconds;
 * gantry_event_elapsed(start, end, &seconds);
 * printf("%s\n", seconds > 0 ? "it took a while" : "it took no time");
 * // Output:
 * // it took a while
 * ```
 */
GANTRY_API gantry_status gantry_event_elapsed(gantry_event *start, gantry_event *end, double *seconds);

/**
 * Returns an event's `CUevent`, for another library's stream to wait for or to record.
 *
 * @param event The event, which goes on owning it.
 * @return The handle; NULL, with an error, if @p event is NULL.
 *
 * ```c
 * gantry_event *event = gantry_event_new(gpu);
 * printf("%d\n", gantry_event_native(event) != NULL);
 * gantry_event_free(event);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API void *gantry_event_native(const gantry_event *event);

GANTRY_END_C

#endif
