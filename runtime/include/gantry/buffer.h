/**
 * @file
 * Buffers: typed memory for kernels.
 *
 * A buffer is made on a stream, which keeps the error if that fails, and can then be used on any stream. One that is
 * made on a recorder is allocated at once, and the graph keeps it for as long as its work needs it.
 */
#ifndef GANTRY_BUFFER_H
#define GANTRY_BUFFER_H

#include <gantry/error.h>
#include <gantry/type.h>

GANTRY_BEGIN_C

/** Where a buffer's elements are. */
typedef enum gantry_memory {
    GANTRY_MEMORY_DEVICE = 0, ///< On the device.
    GANTRY_MEMORY_PINNED = 1, ///< On the host, where kernels can reach them and copies don't block.
    GANTRY_MEMORY_MANAGED = 2 ///< Wherever they were last used, moving as needed.
} gantry_memory;

/**
 * Makes a buffer on the device, with its elements unset.
 *
 * The memory comes from a pool, in stream order, so scratch can be made and freed around each use.
 *
 * @param stream The stream.
 * @param type   The elements' type.
 * @param count  How many there are, which may be 0.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if memory has run out, the size or type is
 *         impossible, or @p stream has an error already; the stream keeps the error, and gantry_last_error() says why.
 *
 * ```c
 * gantry_buffer *heights = gantry_buffer_new(stream, GANTRY_TYPE(float), 1000);
 * printf("%zu\n", gantry_buffer_count(heights));
 * gantry_buffer_free(heights);
 * // Output:
 * // 1000
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new(gantry_stream *stream, gantry_type type, size_t count);

/**
 * Makes a buffer in pinned host memory, which gantry_buffer_host() points into.
 *
 * gantry_copy() to or from it doesn't block, and is how a graph reads fresh input and writes results at each launch.
 * Pinning is slow, so keep such buffers.
 *
 * @param stream The stream that keeps any error. The memory is there at once.
 * @param type   The elements' type.
 * @param count  How many elements there are, which may be 0.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if memory has run out, the size or type is
 *         impossible, or @p stream has an error already; the stream keeps the error, and gantry_last_error() says why.
 *
 * ```c
 * gantry_buffer *result = gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1);
 * gantry_buffer *on_device = gantry_buffer_from(stream, &(int){5}, 1);
 * gantry_copy(stream, result, on_device);
 * gantry_stream_sync(stream);
 * printf("%d\n", *(int *)gantry_buffer_host(result));
 * // Output:
 * // 5
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new_pinned(gantry_stream *stream, gantry_type type, size_t count);

/**
 * Makes a buffer in managed memory, which both sides use in place. Sync before the host touches what work has used.
 *
 * @param stream The stream that keeps any error. The memory is there at once.
 * @param type   The elements' type.
 * @param count  How many elements there are, which may be 0.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL as from gantry_buffer_new(), or if the device has no
 *         managed memory.
 *
 * ```c
 * gantry_buffer *shared = gantry_buffer_new_managed(stream, GANTRY_TYPE(int), 4);
 * gantry_fill(stream, shared, 9);
 * gantry_stream_sync(stream);
 * printf("%d\n", ((int *)gantry_buffer_host(shared))[3]);
 * gantry_buffer_free(shared);
 * // Output:
 * // 9
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new_managed(gantry_stream *stream, gantry_type type, size_t count);

/**
 * Makes a buffer on the device from the host's values, whose type it takes.
 *
 * C can't tell a struct's name from a pointer, so such a buffer is checked by size alone, and algorithms refuse it:
 * use gantry_buffer_from_typed() for structs.
 *
 * @param stream The stream.
 * @param values The values, which can be reused once the call returns.
 * @param count  How many there are.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if memory has run out, @p values is NULL, or
 *         @p stream has an error already; the stream keeps the error, and gantry_last_error() says why.
 *
 * ```c
 * double values[] = {1.5, 2.5};
 * gantry_buffer *buffer = gantry_buffer_from(stream, values, 2);
 * puts(gantry_buffer_type(buffer).name);
 * gantry_buffer_free(buffer);
 * // Output:
 * // double
 * ```
 */
#define gantry_buffer_from(stream, values, count)                                                                      \
    gantry_buffer_from_typed(stream, GANTRY_DETAIL_TYPE_AT(values), values, count)

/**
 * Does what gantry_buffer_from() does, with the type given.
 *
 * @param stream The stream that allocates it and uploads the values.
 * @param type   The type of the values, and so of the buffer.
 * @param values The values, which can be reused once the call returns.
 * @param count  How many elements there are, which may be 0.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL as from gantry_buffer_from(), and the stream keeps
 *         the error.
 *
 * ```c
 * typedef struct { float x, y; } point;
 * point corners[] = {{0, 0}, {1, 1}};
 * gantry_buffer *buffer = gantry_buffer_from_typed(stream, GANTRY_TYPE(point), corners, 2);
 * puts(gantry_buffer_type(buffer).name);
 * gantry_buffer_free(buffer);
 * // Output:
 * // point
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_from_typed(gantry_stream *stream, gantry_type type, const void *values,
                                                   size_t count);

/**
 * Makes a buffer of memory that another library allocated, after checking that the driver knows it.
 *
 * @param device  The device that it is on.
 * @param type    The elements' type.
 * @param address Device, pinned or managed memory. It stays its owner's, and must outlast the work that uses it.
 * @param count   How many elements there are.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if the memory isn't CUDA's, is on another device, is
 *         misaligned or is too short; gantry_last_error() says why.
 *
 * ```c
 * gantry_buffer *owner = gantry_buffer_new(stream, GANTRY_TYPE(float), 8); // hide
 * void *theirs = gantry_buffer_address(owner); // as from cudaMalloc(), or a tensor's data_ptr()
 * gantry_buffer *wrapped = gantry_buffer_wrap(gpu, GANTRY_TYPE(float), theirs, 8);
 * puts(gantry_status_name(gantry_fill(stream, wrapped, 0)));
 * gantry_buffer_free(wrapped);
 * gantry_buffer_free(owner); // hide
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_wrap(gantry_device *device, gantry_type type, void *address, size_t count);

/**
 * Frees a buffer without waiting. Its memory lasts while slices, graphs or queued work use it.
 *
 * Work that reaches it only through gantry_buffer_address() counts if it is on a stream that has used the buffer.
 *
 * @param buffer The buffer, or NULL.
 *
 * ```c
 * int value;
 * gantry_buffer *buffer = gantry_buffer_from(stream, &(int){3}, 1);
 * gantry_download(stream, buffer, &value, 1);
 * gantry_buffer_free(buffer);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 3
 * ```
 */
GANTRY_API void gantry_buffer_free(gantry_buffer *buffer);

/**
 * Moves a buffer of one dimension to new memory of another length, keeping the elements that fit.
 *
 * It is refused while a slice, a variable or a graph shares the buffer's memory, since they would be left with the
 * old. To grow what a graph works on, hold it in a variable, and set that to a new buffer. A recorder refuses a resize.
 * Addresses that were taken from the buffer are no longer valid.
 *
 * @param stream A stream of the buffer's device, which copies the elements over.
 * @param buffer A buffer that Gantry allocated, and that follows no variable.
 * @param count  The new length. Elements past the old one are unset.
 * @return GANTRY_OK, or an error that @p stream keeps. On failure, the buffer is as it was.
 *
 * ```c
 * int values[] = {1, 2, 3};
 * gantry_buffer *buffer = gantry_buffer_from(stream, values, 3);
 * gantry_buffer_resize(stream, buffer, 100);
 * gantry_download(stream, buffer, values, 3);
 * gantry_stream_sync(stream);
 * printf("%zu, starting %d %d %d\n", gantry_buffer_count(buffer), values[0], values[1], values[2]);
 * // Output:
 * // 100, starting 1 2 3
 * ```
 */
GANTRY_API gantry_status gantry_buffer_resize(gantry_stream *stream, gantry_buffer *buffer, size_t count);

/**
 * Returns a window onto part of a buffer, without copying.
 *
 * The slice keeps @p buffer alive. In a graph, work on slices that don't overlap runs side by side.
 *
 * @param buffer The buffer to look into, which must have no gaps between rows.
 * @param first  The index of the slice's first element.
 * @param count  The number of elements.
 * @return The slice, to be freed with gantry_buffer_free(); NULL if it would pass the end of @p buffer.
 *
 * ```c
 * int values[] = {1, 2, 3, 4};
 * gantry_buffer *all = gantry_buffer_from(stream, values, 4);
 * gantry_buffer *tail = gantry_buffer_slice(all, 2, 2);
 * printf("%zu\n", gantry_buffer_count(tail));
 * gantry_buffer_free(tail);
 * gantry_buffer_free(all);
 * // Output:
 * // 2
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_slice(const gantry_buffer *buffer, size_t first, size_t count);

/**
 * Returns the same bytes as elements of another type, without copying.
 *
 * @param buffer A buffer with no gaps between rows, which the result keeps alive.
 * @param type   The new element type, which its address must be aligned for.
 * @return A buffer, to be freed with gantry_buffer_free(); NULL unless the bytes make a whole number of them.
 *
 * ```c
 * gantry_buffer *real = gantry_buffer_from(stream, &(float){1}, 1);
 * gantry_buffer *bits = gantry_buffer_as(real, GANTRY_TYPE(uint32_t));
 * uint32_t value;
 * gantry_download(stream, bits, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%x\n", value);
 * // Output:
 * // 3f800000
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_as(const gantry_buffer *buffer, gantry_type type);

/**
 * Returns how many elements a buffer has, in all of its rows and planes; 0 for NULL.
 *
 * @param buffer The buffer. If it follows a variable, work recorded from now on holds that to this size.
 * @return The count; 0, with an error, if @p buffer is NULL or follows a spoiled variable.
 *
 * ```c
 * gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(float), 4, 3);
 * printf("%zu\n", gantry_buffer_count(image));
 * gantry_buffer_free(image);
 * // Output:
 * // 12
 * ```
 */
GANTRY_API size_t gantry_buffer_count(const gantry_buffer *buffer);

/**
 * Returns the type of a buffer's elements. A number has its plain C name, however it was spelt.
 *
 * @param buffer The buffer, or NULL for a type of size 0.
 * @return The type; all zeros, with an error, if @p buffer is NULL.
 *
 * ```c
 * gantry_buffer *pixels = gantry_buffer_new(stream, GANTRY_TYPE(uint8_t), 16);
 * puts(gantry_buffer_type(pixels).name);
 * gantry_buffer_free(pixels);
 * // Output:
 * // unsigned char
 * ```
 */
GANTRY_API gantry_type gantry_buffer_type(const gantry_buffer *buffer);

/**
 * Returns where a buffer's elements are.
 *
 * @param buffer The buffer. A slice is where the buffer that it was taken from is.
 * @return The kind of memory; #GANTRY_MEMORY_DEVICE, with an error, if @p buffer is NULL.
 *
 * ```c
 * gantry_buffer *staging = gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 16);
 * printf("%d\n", gantry_buffer_memory(staging) == GANTRY_MEMORY_PINNED);
 * gantry_buffer_free(staging);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_memory gantry_buffer_memory(const gantry_buffer *buffer);

/**
 * Returns the device that a buffer was made on. Don't close it on the buffer's account.
 *
 * @param buffer The buffer, or NULL for NULL.
 * @return The device; NULL, with an error, if @p buffer is NULL.
 *
 * ```c
 * gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(int), 16);
 * printf("%d\n", gantry_buffer_device(buffer) == gpu);
 * gantry_buffer_free(buffer);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API gantry_device *gantry_buffer_device(const gantry_buffer *buffer);

/**
 * Returns a buffer's name, or NULL if it has none.
 *
 * @param buffer The buffer, or NULL.
 * @return Text that lasts as long as the device; NULL, and no error, for NULL too.
 *
 * ```c
 * gantry_buffer *heat = gantry_buffer_new(stream, GANTRY_TYPE(float), 16);
 * gantry_buffer_set_name(heat, "heat");
 * puts(gantry_buffer_name(heat));
 * gantry_buffer_free(heat);
 * // Output:
 * // heat
 * ```
 */
GANTRY_API const char *gantry_buffer_name(const gantry_buffer *buffer);

/**
 * Names a buffer, and the slices that are taken from it later, for messages and a graph's picture.
 *
 * The device keeps one copy of each different name until it is closed.
 *
 * @param buffer The buffer. Slices that were taken earlier keep the name that they had.
 * @param name   The name, which is copied, or NULL for none.
 * @return GANTRY_OK, or an error if @p buffer is NULL or the host is out of memory.
 *
 * ```c
 * gantry_buffer *heat = gantry_buffer_new(stream, GANTRY_TYPE(float), 16);
 * gantry_buffer_set_name(heat, "heat");
 * if (!gantry_buffer_slice(heat, 10, 10))
 *     puts(gantry_last_error());
 * gantry_clear_error(); // hide
 * // Output:
 * // a slice of 10 elements from index 10 passes the end of heat, which has 16
 * ```
 */
GANTRY_API gantry_status gantry_buffer_set_name(gantry_buffer *buffer, const char *name);

/**
 * Tells whether two buffers may share a byte. It is exact for slices, windows and boxes of one buffer; of others
 * whose rows alternate, it may say true though they share none.
 *
 * @param a One buffer. An empty one overlaps nothing.
 * @param b The other, of any type.
 * @return The answer; false, with an error, if either is NULL.
 *
 * ```c
 * gantry_buffer *all = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_buffer *head = gantry_buffer_slice(all, 0, 2), *tail = gantry_buffer_slice(all, 2, 2);
 * printf("%d %d\n", gantry_buffer_overlaps(head, all), gantry_buffer_overlaps(head, tail));
 * // Output:
 * // 1 0
 * ```
 */
GANTRY_API bool gantry_buffer_overlaps(const gantry_buffer *a, const gantry_buffer *b);

/**
 * Returns the address at which kernels and other libraries find a buffer's first element.
 *
 * From then on, a graph assumes that any kernel which could be hiding a pointer writes the buffer.
 *
 * @param buffer The buffer, which must outlast the use of the address.
 * @return The address, which is NULL for a buffer that was made empty; NULL, with an error, if @p buffer is NULL.
 *
 * ```c
 * gantry_buffer *all = gantry_buffer_new(stream, GANTRY_TYPE(float), 8);
 * gantry_buffer *tail = gantry_buffer_slice(all, 6, 2);
 * printf("%td\n", (float *)gantry_buffer_address(tail) - (float *)gantry_buffer_address(all));
 * // Output:
 * // 6
 * ```
 */
GANTRY_API void *gantry_buffer_address(const gantry_buffer *buffer);

/**
 * Returns the host's pointer to a pinned or managed buffer. To a graph, that is the same as gantry_buffer_address().
 *
 * @param buffer A pinned or managed buffer. Sync before touching what queued work uses.
 * @return NULL, with an error, for a buffer in device memory.
 *
 * ```c
 * gantry_buffer *input = gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1);
 * *(int *)gantry_buffer_host(input) = 11;
 * int value;
 * gantry_download(stream, input, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 11
 * ```
 */
GANTRY_API void *gantry_buffer_host(const gantry_buffer *buffer);

GANTRY_END_C

#endif
