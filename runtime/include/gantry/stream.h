/**
 * @file
 * Streams: queues of work, which keep their first error.
 */
#ifndef GANTRY_STREAM_H
#define GANTRY_STREAM_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/** How to make a stream. Zero means the default. */
typedef struct gantry_stream_options {
    size_t struct_size; ///< Set by GANTRY_STREAM_OPTIONS().
    int priority;       ///< Higher goes first when streams compete. It is clamped to what the device has.
} gantry_stream_options;

/**
 * Gives a pointer to a gantry_stream_options with the named fields set.
 *
 * ```c
 * gantry_stream *urgent = gantry_stream_new_with(gpu, GANTRY_STREAM_OPTIONS(.priority = 1));
 * puts(gantry_status_name(gantry_stream_sync(urgent)));
 * gantry_stream_free(urgent);
 * // Output:
 * // GANTRY_OK
 * ```
 */
#define GANTRY_STREAM_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_stream_options, __VA_ARGS__)

/**
 * A function that a stream calls in order with its work, on a thread of the driver's.
 *
 * It must not call CUDA, or any of Gantry but gantry_fail().
 *
 * @param data What was given with it.
 * @return GANTRY_OK, or what gantry_fail() returned. The next sync reports a failure, but work that is already queued
 *         still runs.
 */
typedef gantry_status (*gantry_host_function)(void *data);

/**
 * Frees a host call's data. It runs once, on a thread of yours, inside some later call of Gantry's.
 *
 * @param data What was given with it.
 */
typedef void (*gantry_destructor)(void *data);

/**
 * Hears of an error as a stream keeps it, on the thread that is using the stream.
 *
 * @param status  What kind of error it is.
 * @param message What happened.
 * @param data    What was given with it.
 */
typedef void (*gantry_error_callback)(gantry_status status, const char *message, void *data);

/**
 * Makes a stream. It doesn't wait for CUDA's default stream, nor that for it.
 *
 * @param device The device, which the result keeps alive.
 * @return The stream, to be freed with gantry_stream_free(). NULL if @p device is NULL or has faulted, or memory has
 *         run out; gantry_last_error() says why.
 *
 * ```c
 * gantry_stream *second = gantry_stream_new(gpu);
 * puts(gantry_status_name(gantry_stream_sync(second)));
 * gantry_stream_free(second);
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_stream *gantry_stream_new(gantry_device *device);

/**
 * Makes a stream with options, which may be NULL.
 *
 * @param device  The device, which the result keeps alive.
 * @param options Options, or NULL.
 * @return The stream, to be freed with gantry_stream_free(). NULL if gantry_stream_new() would fail, or the options
 *         have no size; gantry_last_error() says why.
 *
 * ```c
 * gantry_stream *urgent = gantry_stream_new_with(gpu, GANTRY_STREAM_OPTIONS(.priority = 5));
 * puts(gantry_status_name(gantry_stream_sync(urgent)));
 * gantry_stream_free(urgent);
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_stream *gantry_stream_new_with(gantry_device *device, const gantry_stream_options *options);

/**
 * Makes a stream that queues its work on another library's.
 *
 * @param device The device whose primary context the stream belongs to.
 * @param native A `CUstream` or `cudaStream_t`, or NULL for the default stream. It stays its owner's, and must last
 *               until gantry_stream_free().
 * @return The stream, to be freed with gantry_stream_free(). NULL if @p native is of another context, or is
 *         `cudaStreamPerThread`, which is another stream on each thread; gantry_last_error() says why.
 *
 * ```c
 * void *theirs = gantry_stream_native(stream);
 * gantry_stream *wrapped = gantry_stream_wrap(gpu, theirs);
 * printf("%d\n", gantry_stream_native(wrapped) == theirs);
 * gantry_stream_free(wrapped);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_stream *gantry_stream_wrap(gantry_device *device, void *native);

/**
 * Frees a stream without waiting. Its work still runs, but any error that it hasn't reported is lost.
 *
 * It leaves a recorder alone, since that belongs to its graph.
 *
 * @param stream The stream, or NULL.
 *
 * ```c
 * gantry_stream *brief = gantry_stream_new(gpu);
 * gantry_buffer *one = gantry_buffer_from(brief, &(int){1}, 1);
 * gantry_stream_free(brief);
 * int value;
 * gantry_download(stream, one, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API void gantry_stream_free(gantry_stream *stream);

/**
 * Returns the device that a stream belongs to. Don't close it on the stream's account.
 *
 * @param stream A stream or a recorder.
 * @return The device; NULL, with an error, if @p stream is NULL.
 *
 * ```c
 * printf("%d\n", gantry_stream_device(stream) == gpu);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_device *gantry_stream_device(const gantry_stream *stream);

/**
 * Returns a stream's `CUstream`, for `cublasSetStream()` and the like.
 *
 * Work that is queued there runs in order with Gantry's, and isn't skipped after an error. A recorder has none, so
 * asking spoils its graph.
 *
 * @param stream The stream, which goes on owning it.
 * @return The handle; NULL, with an error, for NULL or a recorder. A wrapped default stream gives NULL too.
 *
 * ```c
 * void *native = gantry_stream_native(stream);
 * printf("%d\n", native != NULL);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API void *gantry_stream_native(gantry_stream *stream);

/**
 * Tells whether a stream records its work into a graph instead of running it.
 *
 * @param stream A stream or a recorder.
 * @return The answer; false, and no error, for NULL.
 *
 * ```c
 * gantry_graph *graph = gantry_graph_new(gpu);
 * printf("%d %d\n", gantry_stream_is_recorder(stream), gantry_stream_is_recorder(gantry_graph_recorder(graph)));
 * gantry_graph_free(graph);
 * // Output:
 * // 0 1
 * ```
 */
GANTRY_API bool gantry_stream_is_recorder(const gantry_stream *stream);

/**
 * Waits for a stream's work, and reports the first error since its last sync. The stream then takes work again.
 *
 * The message of a fault on the device lists the latest launches, and where they were made.
 *
 * @param stream The stream. On a recorder this is an error, which spoils the graph.
 * @return GANTRY_OK, or that error, whose message gantry_last_error() then has. A recorder refuses a sync.
 *
 * ```c
 * gantry_buffer *bytes = gantry_buffer_new(stream, GANTRY_TYPE(uint8_t), 4);
 * gantry_fill(stream, bytes, 300);
 * gantry_fill(stream, bytes, 3); // skipped
 * if (gantry_stream_sync(stream) != GANTRY_OK)
 *     puts(strstr(gantry_last_error(), "fill:")); // without the file and line
 * gantry_clear_error(); // hide
 * // Output:
 * // fill: the buffer holds unsigned char, but the value is 300, which doesn't fit in unsigned char
 * ```
 */
GANTRY_API gantry_status gantry_stream_sync(gantry_stream *stream);

/**
 * Tells, without waiting, whether a stream has nothing left to run. It takes a sync to learn whether all went well.
 *
 * @param stream The stream. On a recorder this is an error, which spoils the graph.
 * @return The answer, which is true after a failure too. The stream keeps that for its sync.
 *
 * ```c
 * gantry_buffer *zeros = gantry_buffer_new(stream, GANTRY_TYPE(int), 1000);
 * gantry_fill(stream, zeros, 0);
 * while (!gantry_stream_is_done(stream)) {
 *     // The host is free to do something else.
 * }
 * puts(gantry_status_name(gantry_stream_sync(stream)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API bool gantry_stream_is_done(gantry_stream *stream);

/**
 * Has a stream's later work wait for an event, which may be of another device. The host doesn't wait.
 *
 * An error from before the event passes to this stream. An event that was never recorded is no reason to wait.
 *
 * @param stream The stream that waits. It can't be a recorder.
 * @param event  The event, as it was last recorded.
 * @return GANTRY_OK, or an error that @p stream keeps: the event's own, or that the stream is a recorder.
 *
 * ```c
 * gantry_stream *producer = gantry_stream_new(gpu);
 * gantry_event *filled = gantry_event_new(gpu);
 * gantry_buffer *number = gantry_buffer_new(producer, GANTRY_TYPE(int), 1);
 * gantry_fill(producer, number, 42);
 * gantry_event_record(producer, filled);
 *
 * int value;
 * gantry_stream_wait(stream, filled);
 * gantry_download(stream, number, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 42
 * ```
 */
GANTRY_API gantry_status gantry_stream_wait(gantry_stream *stream, gantry_event *event);

/**
 * Queues a call of a function on the host. Later work waits until it returns.
 *
 * @param stream   The stream, or a recorder, whose graph then makes the call at each launch.
 * @param function What to call.
 * @param data     What to pass it.
 * @param destroy  What frees @p data when no call can need it any more, or NULL. It runs even if this fails.
 * @return GANTRY_OK, or an error that @p stream keeps: the function is NULL, or the call is in a conditional's body or
 *         a recorded foreign call. What the function returns shows at the sync.
 *
 * ```c
 * static gantry_status greet(void *name) {
 *     printf("hello, %s\n", (char *)name);
 *     return GANTRY_OK;
 * }
 *
 * char *name = malloc(8);
 * strcpy(name, "world");
 * gantry_stream_call(stream, greet, name, free);
 * gantry_stream_sync(stream);
 * // Output:
 * // hello, world
 * ```
 */
GANTRY_API gantry_status gantry_stream_call(gantry_stream *stream, gantry_host_function function, void *data,
                                            gantry_destructor destroy);

/**
 * Returns the error that a stream is keeping, and makes it the thread's last. It neither waits nor clears it.
 *
 * @param stream A stream or a recorder.
 * @return GANTRY_OK or that error; an error too if @p stream is NULL.
 *
 * ```c
 * gantry_fill(stream, NULL, 0);
 * puts(gantry_status_name(gantry_stream_status(stream)));
 * gantry_stream_sync(stream); // hide
 * gantry_clear_error(); // hide
 * // Output:
 * // GANTRY_ERROR_ARGUMENT
 * ```
 */
GANTRY_API gantry_status gantry_stream_status(const gantry_stream *stream);

/**
 * Gives a stream an error of your own, so that it skips later work. On a recorder, it spoils the graph.
 *
 * @param stream The stream.
 * @param status What kind of error it is.
 * @param format The message, as for printf().
 * @return The stream's first error, which may be an earlier one.
 *
 * ```c
 * gantry_stream_fail(stream, GANTRY_ERROR_USER, "the image has %d channels", 5);
 * if (gantry_stream_sync(stream) != GANTRY_OK)
 *     puts(gantry_last_error());
 * gantry_clear_error(); // hide
 * // Output:
 * // the image has 5 channels
 * ```
 */
GANTRY_API gantry_status gantry_stream_fail(gantry_stream *stream, gantry_status status, const char *format, ...)
    GANTRY_DETAIL_PRINTF(3);

/**
 * Gives a stream this thread's last error, as when something that its work needs couldn't be made.
 *
 * @param stream A stream or a recorder.
 * @return The stream's first error, which may be an earlier one.
 *
 * ```c
 * if (!gantry_module_compile_file(gpu, "missing.cu", NULL))
 *     gantry_stream_keep_error(stream);
 * puts(gantry_status_name(gantry_stream_sync(stream)));
 * gantry_clear_error(); // hide
 * // Output:
 * // GANTRY_ERROR_NOT_FOUND
 * ```
 */
GANTRY_API gantry_status gantry_stream_keep_error(gantry_stream *stream);

/**
 * Has a function called whenever a stream takes on an error: a good place for a log line or a breakpoint.
 *
 * @param stream   The stream.
 * @param callback What to call, or NULL for nothing.
 * @param data     What to pass it.
 * @return GANTRY_OK, or an error if @p stream is NULL.
 *
 * ```c
 * static void report(gantry_status status, const char *message, void *file) {
 *     fprintf(file, "%s: %s\n", gantry_status_name(status), message);
 * }
 *
 * gantry_stream_on_error(stream, report, stdout);
 * gantry_fill(stream, NULL, 0);
 * gantry_stream_sync(stream); // hide
 * gantry_clear_error(); // hide
 * // Output:
 * // GANTRY_ERROR_ARGUMENT: the buffer is NULL
 * ```
 */
GANTRY_API gantry_status gantry_stream_on_error(gantry_stream *stream, gantry_error_callback callback, void *data);

/**
 * Opens a named NVTX range, under which profilers group the work that this thread queues. Ranges nest.
 *
 * It does nothing without a profiler, or if the library was built without NVTX's header.
 *
 * @param stream The stream, which counts its open ranges.
 * @param name   What the profiler calls the range. It is copied.
 * @return GANTRY_OK, or an error that @p stream keeps if the name is NULL.
 *
 * ```c
 * gantry_stream_push_range(stream, "clear");
 * gantry_buffer *zeros = gantry_buffer_new(stream, GANTRY_TYPE(int), 1000);
 * gantry_fill(stream, zeros, 0);
 * puts(gantry_status_name(gantry_stream_pop_range(stream)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_stream_push_range(gantry_stream *stream, const char *name);

/**
 * Closes the latest range, on the thread that opened it. It is an error if there is none.
 *
 * @param stream The stream that the range was opened on.
 * @return GANTRY_OK, or an error that @p stream keeps.
 *
 * ```c
 * gantry_stream_push_range(stream, "frame");
 * puts(gantry_status_name(gantry_stream_pop_range(stream)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_stream_pop_range(gantry_stream *stream);

GANTRY_END_C

#endif
