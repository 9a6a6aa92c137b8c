/**
 * @file
 * The library as a whole.
 */
#ifndef GANTRY_LIBRARY_H
#define GANTRY_LIBRARY_H

#include <gantry/base.h>

GANTRY_BEGIN_C

/**
 * Returns the version of the library that the program is running with, such as "0.1.0".
 *
 * ```c
 * int major, minor, patch;
 * printf("%d numbers\n", sscanf(gantry_version(), "%d.%d.%d", &major, &minor, &patch));
 * // Output:
 * // 3 numbers
 * ```
 */
GANTRY_API const char *gantry_version(void);

/**
 * Counts the blocks of host memory that the library holds, for finding leaks.
 *
 * It is 0 once every handle has been freed and every device closed. Until then it also counts caches.
 *
 * ```c
 * size_t before = gantry_live_objects();
 * gantry_event *event = gantry_event_new(gpu);
 * printf("%d\n", gantry_live_objects() > before);
 * gantry_event_free(event);
 * printf("%d\n", gantry_live_objects() > before);
 * // Output:
 * // 1
 * // 0
 * ```
 */
GANTRY_API size_t gantry_live_objects(void);

GANTRY_END_C

#endif
