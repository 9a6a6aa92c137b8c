#ifndef GANTRY_DEVICE_H
#define GANTRY_DEVICE_H

#include <gantry/error.h>

GANTRY_BEGIN_C

typedef struct gantry_device_info {
    const char *name;
    int index;
    bool emulated;
    int compute_capability; /* 90 for 9.0 */
    int driver_version;     /* 13000 for CUDA 13.0 */
    int multiprocessors;
    int warp_size;
    size_t memory_bytes;
    size_t l2_cache_bytes;
    size_t max_threads_per_block;
    size_t max_threads_per_multiprocessor;
    size_t max_block[3];
    size_t max_grid[3];
    size_t max_shared_bytes;
    bool cooperative_launch;
    bool cluster_launch;
} gantry_device_info;

GANTRY_API int gantry_device_count(void);
GANTRY_API gantry_device *gantry_device_open(int index);
GANTRY_API void gantry_device_close(gantry_device *device);
GANTRY_API const gantry_device_info *gantry_device_get_info(const gantry_device *device);
GANTRY_API gantry_status gantry_device_attribute(const gantry_device *device, int attribute, int *value);
GANTRY_API gantry_status gantry_device_available_memory(gantry_device *device, size_t *bytes);
GANTRY_API size_t gantry_device_pool_bytes(gantry_device *device);
GANTRY_API gantry_status gantry_device_trim(gantry_device *device);
GANTRY_API gantry_status gantry_device_include(gantry_device *device, const char *source);
GANTRY_API gantry_status gantry_device_enable_peer(gantry_device *device, gantry_device *owner);
GANTRY_API void *gantry_device_native(const gantry_device *device);

GANTRY_END_C

#endif
