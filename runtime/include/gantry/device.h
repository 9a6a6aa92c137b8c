/**
 * @file
 * Devices. Each call makes the device's primary context current, and then puts back whatever the caller had.
 */
#ifndef GANTRY_DEVICE_H
#define GANTRY_DEVICE_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/** What a device is and what it allows. Later versions may add fields at the end. */
typedef struct gantry_device_info {
    const char *name;                      ///< Such as "NVIDIA H100 80GB HBM3".
    int index;                             ///< As given to gantry_device_open().
    bool emulated;                         ///< Whether it is the emulator.
    int compute_capability;                ///< 90 for 9.0.
    int driver_version;                    ///< 13000 for CUDA 13.0.
    int multiprocessors;                   ///< How many it has.
    int warp_size;                         ///< In threads.
    size_t memory_bytes;                   ///< All of its memory.
    size_t l2_cache_bytes;                 ///< The size of its L2 cache.
    size_t max_threads_per_block;          ///< For a kernel that uses few registers.
    size_t max_threads_per_multiprocessor; ///< How many run on one at once.
    size_t max_block[3];                   ///< The largest block along each axis.
    size_t max_grid[3];                    ///< The largest grid along each axis.
    size_t max_shared_bytes;               ///< For one block, static and dynamic together.
    bool cooperative_launch;               ///< Whether gantry_shape::cooperative is allowed.
    bool cluster_launch;                   ///< Whether gantry_shape::cluster is allowed.
} gantry_device_info;

/**
 * Counts the GPUs or, with `GANTRY_DEVICE=emulator` in the environment, the emulator's devices.
 *
 * @return The number. When it is 0, gantry_last_error() says why.
 *
 * ```c
 * printf("%s\n", gantry_device_count() > 0 ? "at least one" : gantry_last_error());
 * // Output:
 * // at least one
 * ```
 */
GANTRY_API int gantry_device_count(void);

/**
 * Opens a GPU or, with `GANTRY_DEVICE=emulator` in the environment, the emulator, which is never a silent fallback.
 *
 * Each call gives a handle with its own pool, caches and includes, so libraries don't disturb each other.
 * Handles of one GPU can use each other's buffers and kernels.
 *
 * @param index From 0 to gantry_device_count() - 1.
 * @return The device, to be closed with gantry_device_close(). NULL if there is no such GPU, or no driver of CUDA 12.4
 *         or later; gantry_last_error() says why.
 *
 * ```c
 * gantry_device *first = gantry_device_open(0);
 * printf("%s\n", first ? "open" : gantry_last_error());
 * gantry_device_close(first);
 * // Output:
 * // open
 * ```
 */
GANTRY_API gantry_device *gantry_device_open(int index);

/**
 * Closes a device and empties its caches. It waits for the work of the streams that have been freed.
 *
 * Handles that were made from it stay usable, though freeing them then waits for their work.
 *
 * @param device The device, or NULL.
 *
 * ```c
 * gantry_device *device = gantry_device_open(0);
 * gantry_stream *late = gantry_stream_new(device);
 * gantry_device_close(device);
 * puts(gantry_status_name(gantry_stream_sync(late)));
 * gantry_stream_free(late);
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API void gantry_device_close(gantry_device *device);

/**
 * Returns a device's properties, which last as long as it does.
 *
 * @param device The device, or NULL for NULL.
 * @return The properties; NULL, with an error, if @p device is NULL.
 *
 * ```c
 * const gantry_device_info *info = gantry_device_get_info(gpu);
 * printf("%d threads in a warp, %zu in a block\n", info->warp_size, info->max_threads_per_block);
 * // Output:
 * // 32 threads in a warp, 1024 in a block
 * ```
 */
GANTRY_API const gantry_device_info *gantry_device_get_info(const gantry_device *device);

/**
 * Reads a property that gantry_device_info lacks.
 *
 * @param device    The device.
 * @param attribute A value of the driver's `CUdevice_attribute`.
 * @param value     Where to put it.
 * @return GANTRY_OK, or an error if the driver has no such attribute or a pointer is NULL.
 *
 * ```c
 * enum { MAX_REGISTERS_PER_BLOCK = 12 };
 * int registers;
 * gantry_device_attribute(gpu, MAX_REGISTERS_PER_BLOCK, &registers);
 * printf("%d\n", registers);
 * // Output:
 * // 65536
 * ```
 */
GANTRY_API gantry_status gantry_device_attribute(const gantry_device *device, int attribute, int *value);

/**
 * Finds how much of the device's memory nobody holds. What the pool holds for reuse doesn't count.
 *
 * @param device The device, whose memory other processes may be using too.
 * @param bytes  Where to put the number of bytes.
 * @return GANTRY_OK, or an error if a pointer is NULL or the device has faulted.
 *
 * ```c
 * size_t bytes;
 * gantry_device_available_memory(gpu, &bytes);
 * printf("%s\n", bytes > 1 << 20 ? "room for a megabyte" : "full");
 * // Output:
 * // room for a megabyte
 * ```
 */
GANTRY_API gantry_status gantry_device_available_memory(gantry_device *device, size_t *bytes);

/**
 * Returns how much memory the device's pool holds: that of its buffers, and what it keeps for the next ones.
 *
 * @param device The device. Each handle from gantry_device_open() has a pool of its own.
 * @return The bytes. It is 0 on a device without pools, and 0 with an error on failure.
 *
 * ```c
 * gantry_buffer_free(gantry_buffer_new(stream, GANTRY_TYPE(char), 1 << 20));
 * gantry_stream_sync(stream);
 * printf("%s\n", gantry_device_pool_bytes(gpu) >= 1 << 20 ? "kept for reuse" : "given back");
 * // Output:
 * // kept for reuse
 * ```
 */
GANTRY_API size_t gantry_device_pool_bytes(gantry_device *device);

/**
 * Gives the pool's unused memory back to the system. It waits for the work of the streams that have been freed.
 *
 * A freed buffer's memory is unused once its stream has been synced.
 *
 * @param device The device. Each handle from gantry_device_open() has a pool of its own.
 * @return GANTRY_OK, or an error if @p device is NULL or has faulted.
 *
 * ```c
 * gantry_buffer_free(gantry_buffer_new(stream, GANTRY_TYPE(char), 1 << 20));
 * gantry_stream_sync(stream);
 * gantry_device_trim(gpu);
 * printf("%zu\n", gantry_device_pool_bytes(gpu));
 * // Output:
 * // 0
 * ```
 */
GANTRY_API gantry_status gantry_device_trim(gantry_device *device);

/**
 * Puts source before that of every kernel, module and algorithm that the device compiles from now on.
 *
 * It also brings in `stdint.h`, `math.h` and the other stand-ins. Giving the same text again does nothing. An error in
 * it shows at the next compile.
 *
 * @param device The device.
 * @param source Declarations, as from GANTRY_SHARE(). They are copied.
 * @return GANTRY_OK, or an error if a pointer is NULL or the host is out of memory.
 *
 * ```c
 * GANTRY_SHARE(point_source, typedef struct { float x, y; } point;)
 * gantry_device_include(gpu, point_source);
 *
 * point values[] = {{1, 2}};
 * gantry_buffer *points = gantry_buffer_from_typed(stream, GANTRY_TYPE(point), values, 1);
 * gantry_kernel *shear = gantry_kernel_map(gpu, "point *p", "p.x += p.y");
 * gantry_map(stream, shear, points);
 * gantry_download(stream, points, values, 1);
 * gantry_stream_sync(stream);
 * printf("%g\n", values[0].x);
 * // Output:
 * // 3
 * ```
 */
GANTRY_API gantry_status gantry_device_include(gantry_device *device, const char *source);

/**
 * Lets one device's kernels take another's buffers. gantry_copy() works between devices without it.
 *
 * @param device The device whose kernels will use the buffers.
 * @param owner  The device that allocates them.
 * @return GANTRY_OK, or #GANTRY_ERROR_UNSUPPORTED if the hardware can't do it or @p owner has no pool.
 *
 * ```c
 * gantry_device *last = gantry_device_open(gantry_device_count() - 1);
 * gantry_status status = gantry_device_enable_peer(gpu, last);
 * printf("%s\n", status == GANTRY_OK || status == GANTRY_ERROR_UNSUPPORTED ? "settled" : gantry_last_error());
 * gantry_device_close(last);
 * gantry_clear_error(); // hide
 * // Output:
 * // settled
 * ```
 */
GANTRY_API gantry_status gantry_device_enable_peer(gantry_device *device, gantry_device *owner);

/**
 * Returns the device's `CUcontext`. It is the primary context, which the CUDA runtime and its libraries use too.
 *
 * @param device The device, which keeps the context alive.
 * @return The context; NULL, with an error, if @p device is NULL.
 *
 * ```c
 * gantry_device *again = gantry_device_open(0);
 * printf("%d\n", gantry_device_native(again) == gantry_device_native(gpu));
 * gantry_device_close(again);
 * // Output:
 * // 1
 * ```
 */
GANTRY_API void *gantry_device_native(const gantry_device *device);

GANTRY_END_C

#endif
