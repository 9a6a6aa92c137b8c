/**
 * @file
 * What the device sets aside for kernels: stacks, a heap, room for `printf`, and shared memory against cache.
 */
#ifndef GANTRY_TUNING_H
#define GANTRY_TUNING_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/** A limit that a program can change. The emulator keeps the values, but doesn't hold kernels to them. */
typedef enum gantry_limit {
    GANTRY_LIMIT_STACK_BYTES = 0,  ///< Each thread's stack, which recursion needs.
    GANTRY_LIMIT_PRINTF_BYTES = 1, ///< What kernels can print between syncs. Set it before the first that prints.
    GANTRY_LIMIT_HEAP_BYTES = 2    ///< What kernels can `malloc()`. Set it before the first that does.
} gantry_limit;

/**
 * Reads one of a device's limits.
 *
 * @param device The device.
 * @param limit  Which one.
 * @param bytes  Where to put it.
 * @return GANTRY_OK, or an error if there is no such limit or a pointer is NULL.
 *
 * ```c
 * size_t bytes;
 * gantry_device_get_limit(gpu, GANTRY_LIMIT_HEAP_BYTES, &bytes);
 * printf("%zu MiB\n", bytes >> 20);
 * // Output:
 * // 8 MiB
 * ```
 */
GANTRY_API gantry_status gantry_device_get_limit(gantry_device *device, gantry_limit limit, size_t *bytes);

/**
 * Changes one of a device's limits, for every library in the process. It may wait for running kernels.
 *
 * @param device The device.
 * @param limit  Which one.
 * @param bytes  Its new value, which the driver may round up.
 * @return GANTRY_OK, or an error if the device hasn't that much, or a kernel has used the heap or printed already.
 *
 * ```c
 * size_t bytes;
 * gantry_device_set_limit(gpu, GANTRY_LIMIT_STACK_BYTES, 4096);
 * gantry_device_get_limit(gpu, GANTRY_LIMIT_STACK_BYTES, &bytes);
 * printf("%zu\n", bytes);
 * // Output:
 * // 4096
 * ```
 */
GANTRY_API gantry_status gantry_device_set_limit(gantry_device *device, gantry_limit limit, size_t bytes);

/**
 * Says how a kernel would have a multiprocessor's memory split between shared memory and the L1 cache.
 *
 * It is a hint for later launches, and for graphs that are first launched later. A launch always gets the shared
 * memory that it needs.
 *
 * @param kernel  The kernel. Other handles of the same function get the hint too.
 * @param percent From 0, for the most cache, to 100, for the most shared memory; or -1, to let the driver choose.
 * @return GANTRY_OK, or an error if @p kernel is NULL or @p percent is out of range.
 *
 * ```c
 * gantry_kernel *gather = gantry_kernel_for(gpu, "const int *at, const float *x, float *y", "y[i] = x[at[i]];");
 * puts(gantry_status_name(gantry_kernel_prefer_shared(gather, 0)));
 * // Output:
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_kernel_prefer_shared(gantry_kernel *kernel, int percent);

GANTRY_END_C

#endif
