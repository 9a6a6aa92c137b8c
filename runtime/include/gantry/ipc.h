/**
 * @file
 * Buffers and events that processes on one machine share.
 *
 * One process exports a handle and sends its bytes, through a pipe, a socket or a file, and another imports it. The
 * first must keep what it exported until the others have freed theirs.
 */
#ifndef GANTRY_IPC_H
#define GANTRY_IPC_H

#include <gantry/buffer.h>

GANTRY_BEGIN_C

/** Names a buffer or an event to another process. It owns nothing, and can be copied and sent as it is. */
typedef struct gantry_ipc_handle {
    unsigned char bytes[256]; ///< Only Gantry reads them.
} gantry_ipc_handle;

/**
 * Makes a buffer on the device that gantry_buffer_export() accepts, with its elements unset.
 *
 * Its memory is from no pool, so it is slow to make, and can't be resized.
 *
 * @param stream The stream that keeps any error. The memory is there at once.
 * @param type   The elements' type.
 * @param count  How many there are: at least 1.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL as from gantry_buffer_new(), or if the system can't
 *         share the device's memory.
 *
 * ```c
 * gantry_buffer *frame = gantry_buffer_new_shareable(stream, GANTRY_TYPE(float), 640 * 480);
 * printf("%zu\n", gantry_buffer_count(frame));
 * gantry_buffer_free(frame);
 * // Output:
 * // 307200
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new_shareable(gantry_stream *stream, gantry_type type, size_t count);

/**
 * Gives the handle by which other processes import a buffer, with its layout. It waits for no work.
 *
 * @param buffer A buffer from gantry_buffer_new_shareable(), or any part or reshaping of one.
 * @param handle Where to put the handle. After a failure it holds one that no import accepts.
 * @return GANTRY_OK, or an error if the buffer is of another kind or a pointer is NULL.
 *
 * ```c
 * gantry_buffer *frame = gantry_buffer_new_shareable(stream, GANTRY_TYPE(float), 640 * 480);
 * gantry_ipc_handle handle;
 * puts(gantry_status_name(gantry_buffer_export(frame, &handle)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_buffer_export(const gantry_buffer *buffer, gantry_ipc_handle *handle);

/**
 * Makes a buffer of the memory that another process exported.
 *
 * The last free of it waits for the work that uses it, so the exporter may then be told to free its own.
 *
 * @param stream A stream or a recorder of the same GPU as the exporter's, which keeps any error.
 * @param type   The elements' type, which must be the exporter's. Structs are compared by size.
 * @param handle What gantry_buffer_export() gave.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if the handle is damaged, is this process's own, or
 *         is of another type; the stream keeps the error.
 *
 * ```c
 * #include <gantry/gantry.h>
 * #include <stdio.h>
 * #include <sys/wait.h>
 * #include <unistd.h>
 *
 * int main(void) {
 *     int ends[2], value = 0;
 *     if (pipe(ends))
 *         return 1;
 *     bool is_child = fork() == 0; // before either opens the device
 *     close(ends[is_child ? 1 : 0]);
 *     gantry_device *gpu = gantry_device_open(0);
 *     gantry_stream *stream = gantry_stream_new(gpu);
 *     gantry_ipc_handle handle = {0};
 *     gantry_buffer *answer = NULL;
 *     if (is_child && read(ends[0], &handle, sizeof handle) > 0) {
 *         answer = gantry_buffer_import(stream, GANTRY_TYPE(int), &handle);
 *         gantry_fill(stream, answer, 42);
 *     } else if (!is_child) {
 *         answer = gantry_buffer_new_shareable(stream, GANTRY_TYPE(int), 1);
 *         gantry_buffer_export(answer, &handle);
 *         if (write(ends[1], &handle, sizeof handle) > 0 && wait(NULL) > 0)
 *             gantry_download(stream, answer, &value, 1);
 *     }
 *     if (gantry_stream_sync(stream) == GANTRY_OK && !is_child)
 *         printf("%d\n", value);
 *     gantry_buffer_free(answer);
 *     gantry_stream_free(stream);
 *     gantry_device_close(gpu);
 * }
 * // Output:
 * // 42
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_import(gantry_stream *stream, gantry_type type,
                                               const gantry_ipc_handle *handle);

/**
 * Makes an event that gantry_event_export() accepts. It can't be timed.
 *
 * Any process that has it may record it or wait for it. A wait is for the latest gantry_event_record() that had
 * returned by then, so tell the other process after recording. A stream's errors stay in its own process.
 *
 * @param device The device.
 * @return The event, to be freed with gantry_event_free(); or NULL, and gantry_last_error() says why.
 *
 * ```c
 * gantry_event *ready = gantry_event_new_shareable(gpu);
 * gantry_event_record(stream, ready);
 * puts(gantry_status_name(gantry_event_sync(ready)));
 * gantry_event_free(ready);
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_event *gantry_event_new_shareable(gantry_device *device);

/**
 * Gives the handle by which other processes import an event.
 *
 * @param event  An event from gantry_event_new_shareable().
 * @param handle Where to put the handle. After a failure it holds one that no import accepts.
 * @return GANTRY_OK, or an error if the event is of another kind or a pointer is NULL.
 *
 * ```c
 * gantry_event *ready = gantry_event_new_shareable(gpu);
 * gantry_ipc_handle handle;
 * puts(gantry_status_name(gantry_event_export(ready, &handle)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_event_export(const gantry_event *event, gantry_ipc_handle *handle);

/**
 * Opens an event that another process exported.
 *
 * @param device The same GPU as the exporter's.
 * @param handle What gantry_event_export() gave.
 * @return The event, to be freed with gantry_event_free(). NULL if the handle is damaged or is this process's own;
 *         gantry_last_error() says why.
 *
 * ```c
 * gantry_ipc_handle handle = {0}; // as if nothing had arrived
 * gantry_event *ready = gantry_event_import(gpu, &handle);
 * if (ready)
 *     gantry_stream_wait(stream, ready);
 * else
 *     puts(gantry_last_error());
 * gantry_event_free(ready);
 * gantry_clear_error(); // hide
 * // Output:
 * // the handle is damaged, or no export made it
 * ```
 */
GANTRY_API gantry_event *gantry_event_import(gantry_device *device, const gantry_ipc_handle *handle);

GANTRY_END_C

#endif
