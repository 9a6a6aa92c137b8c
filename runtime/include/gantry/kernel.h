#ifndef GANTRY_KERNEL_H
#define GANTRY_KERNEL_H

#include <gantry/module.h>

GANTRY_BEGIN_C

typedef struct gantry_kernel_info {
    const char *name;
    size_t parameter_count;
    int registers;
    size_t max_threads_per_block;
    size_t shared_bytes;
    size_t local_bytes;
    size_t constant_bytes;
} gantry_kernel_info;

#define gantry_kernel_for(device, parameters, body)                                                                    \
    gantry_kernel_for_at(device, parameters, body, NULL, GANTRY_HERE(NULL))
#define gantry_kernel_map(device, parameters, body)                                                                    \
    gantry_kernel_map_at(device, parameters, body, NULL, GANTRY_HERE(NULL))
GANTRY_API gantry_kernel *gantry_kernel_for_at(gantry_device *device, const char *parameters, const char *body,
                                               const gantry_module_options *options, const gantry_site *site);
GANTRY_API gantry_kernel *gantry_kernel_map_at(gantry_device *device, const char *parameters, const char *body,
                                               const gantry_module_options *options, const gantry_site *site);
GANTRY_API void gantry_kernel_free(gantry_kernel *kernel);
/* The device keeps the kernel until it is closed. Recall gives a new reference (free it), or NULL and no error. */
GANTRY_API gantry_status gantry_kernel_remember(gantry_kernel *kernel, const char *key);
GANTRY_API gantry_kernel *gantry_kernel_recall(gantry_device *device, const char *key);
GANTRY_API const gantry_kernel_info *gantry_kernel_get_info(const gantry_kernel *kernel);
GANTRY_API const char *gantry_kernel_parameter(const gantry_kernel *kernel, size_t index);
/* Blocks that one multiprocessor runs at once; 0 on failure. */
GANTRY_API int gantry_kernel_occupancy(gantry_kernel *kernel, size_t block_threads, size_t shared_bytes);
GANTRY_API void *gantry_kernel_native(const gantry_kernel *kernel);

GANTRY_END_C

#endif
