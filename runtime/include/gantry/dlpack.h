/**
 * @file
 * Buffers to and from PyTorch, CuPy, JAX and whatever else speaks DLPack, with no copy.
 *
 * The tensors are those of `dlpack.h`, which you may include before or after this header, or not at all. Another
 * library's stream is a `cudaStream_t`, or the number that Python's `__dlpack__` takes: NULL and 1 both mean the
 * default stream, and 2 the thread's own. Elements are integers, `bool`, `float`, `double`, #GANTRY_HALF and the other
 * narrow floats.
 */
#ifndef GANTRY_DLPACK_H
#define GANTRY_DLPACK_H

#include <gantry/buffer.h>

GANTRY_BEGIN_C

/** A tensor of DLPack 1, which Python keeps in a capsule named `dltensor_versioned`. */
struct DLManagedTensorVersioned;

/** A tensor of the format before that, which Python keeps in a capsule named `dltensor`. */
struct DLManagedTensor;

/**
 * Stands for the other library's stream when the work is in order already. It is DLPack's -1.
 *
 * ```c
 * gantry_buffer *ours = gantry_buffer_from(stream, &(int){1}, 1);
 * struct DLManagedTensorVersioned *tensor = gantry_buffer_to_dlpack(stream, ours, GANTRY_DLPACK_NO_STREAM);
 * gantry_buffer *same = gantry_buffer_from_dlpack(stream, tensor, GANTRY_DLPACK_NO_STREAM);
 * printf("%d\n", gantry_buffer_address(same) == gantry_buffer_address(ours));
 * gantry_buffer_free(same); // hide
 * gantry_buffer_free(ours); // hide
 * // Output:
 * // 1
 * ```
 */
#define GANTRY_DLPACK_NO_STREAM ((void *)-1)

/**
 * Lends a buffer to another library as a tensor, which keeps the memory alive.
 *
 * Its shape is (depth, height, width), without a depth of 1, or a height of 1 that then leads. Its deleter waits for
 * the device, as `cudaFree()` does, since the other library may still have work queued.
 *
 * @param stream   The stream whose work so far the other library must see. A recorder refuses.
 * @param buffer   A buffer of numbers, which may be freed at once.
 * @param consumer The other library's stream, which is made to wait for that work; or #GANTRY_DLPACK_NO_STREAM.
 * @return The tensor, whose deleter must be called once. NULL if DLPack has no such element type, or @p stream has an
 *         error already; the stream keeps the error.
 *
 * ```c
 * gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(float), 640, 480);
 * gantry_fill(stream, image, 0.5);
 * struct DLManagedTensorVersioned *tensor = gantry_buffer_to_dlpack(stream, image, NULL);
 * gantry_buffer_free(image);
 * printf("%s\n", tensor ? "ready on the default stream" : gantry_last_error());
 * gantry_buffer_free(gantry_buffer_from_dlpack(stream, tensor, NULL)); // hide
 * // Output:
 * // ready on the default stream
 * ```
 */
GANTRY_API struct DLManagedTensorVersioned *gantry_buffer_to_dlpack(gantry_stream *stream, const gantry_buffer *buffer,
                                                                    void *consumer);

/**
 * Makes a buffer of another library's tensor, which it takes over even if it fails.
 *
 * The last axis is the width, the one before it the height, and the others together the depth. The tensor's deleter is
 * called once nothing holds the buffer and the work that used it is done: in a later sync, or at the device's close.
 *
 * @param stream   A stream of the tensor's device. A recorder refuses, but a graph can use the buffer.
 * @param tensor   The tensor, in device, pinned or managed memory.
 * @param producer The other library's stream, whose work so far all work on the buffer waits for. Pass
 *                 #GANTRY_DLPACK_NO_STREAM if that library was given gantry_stream_native() of @p stream.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL if the tensor is read-only, transposed, broadcast, on
 *         another device, or of a type or version that Gantry lacks; the stream keeps the error.
 *
 * ```c
 * gantry_buffer *theirs = gantry_buffer_new_2d(stream, GANTRY_TYPE(float), 640, 480); // hide
 * struct DLManagedTensorVersioned *tensor = gantry_buffer_to_dlpack(stream, theirs, NULL); // hide
 * gantry_buffer_free(theirs); // hide
 * gantry_buffer *image = gantry_buffer_from_dlpack(stream, tensor, NULL); // of shape (480, 640)
 * printf("rows of %zu %s\n", gantry_buffer_layout(image).width, gantry_buffer_type(image).name);
 * gantry_buffer_free(image);
 * // Output:
 * // rows of 640 float
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_from_dlpack(gantry_stream *stream, struct DLManagedTensorVersioned *tensor,
                                                    void *producer);

/**
 * Does what gantry_buffer_to_dlpack() does, for a library that knows only the older format.
 *
 * @param stream   The stream whose work so far the other library must see.
 * @param buffer   A buffer of numbers, which may be freed at once.
 * @param consumer The other library's stream, or #GANTRY_DLPACK_NO_STREAM.
 * @return The tensor, whose deleter must be called once; or NULL, and the stream keeps the error.
 *
 * ```c
 * gantry_buffer *ours = gantry_buffer_from(stream, &(int){1}, 1);
 * struct DLManagedTensor *tensor = gantry_buffer_to_dlpack_legacy(stream, ours, NULL);
 * gantry_buffer_free(ours);
 * printf("%s\n", tensor ? "ready on the default stream" : gantry_last_error());
 * gantry_buffer_free(gantry_buffer_from_dlpack_legacy(stream, tensor, NULL)); // hide
 * // Output:
 * // ready on the default stream
 * ```
 */
GANTRY_API struct DLManagedTensor *gantry_buffer_to_dlpack_legacy(gantry_stream *stream, const gantry_buffer *buffer,
                                                                  void *consumer);

/**
 * Does what gantry_buffer_from_dlpack() does, for a tensor of the older format.
 *
 * @param stream   A stream of the tensor's device.
 * @param tensor   The tensor, which this takes over even if it fails.
 * @param producer The other library's stream, or #GANTRY_DLPACK_NO_STREAM.
 * @return The buffer, to be freed with gantry_buffer_free(); or NULL, and the stream keeps the error.
 *
 * ```c
 * gantry_buffer *theirs = gantry_buffer_new(stream, GANTRY_TYPE(double), 8); // hide
 * struct DLManagedTensor *tensor = gantry_buffer_to_dlpack_legacy(stream, theirs, NULL); // hide
 * gantry_buffer_free(theirs); // hide
 * gantry_buffer *weights = gantry_buffer_from_dlpack_legacy(stream, tensor, NULL);
 * printf("%zu of %s\n", gantry_buffer_count(weights), gantry_buffer_type(weights).name);
 * gantry_buffer_free(weights);
 * // Output:
 * // 8 of double
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_from_dlpack_legacy(gantry_stream *stream, struct DLManagedTensor *tensor,
                                                           void *producer);

GANTRY_END_C

#endif
