#ifndef GANTRY_MODULE_H
#define GANTRY_MODULE_H

#include <gantry/error.h>
#include <gantry/type.h>

GANTRY_BEGIN_C

typedef struct gantry_module_options {
    size_t struct_size;
    const char *name;
    const char *const *defines; /* lists end in NULL: GANTRY_LIST("N=4", "FAST") */
    const char *const *include_folders;
    const char *const *headers;
    const char *const *kernels; /* templates to instantiate now; gantry_module_kernel() also does so on demand */
    const char *const *flags;
    const char *key;
    int max_registers;
    bool checked;
    bool fast_math;
    bool line_info;
    bool debug;
    bool relocatable;
    bool no_disk_cache;
} gantry_module_options;

typedef enum gantry_origin {
    GANTRY_ORIGIN_COMPILER = 0,
    GANTRY_ORIGIN_DISK_CACHE = 1,
    GANTRY_ORIGIN_IMAGE = 2
} gantry_origin;

#define GANTRY_MODULE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_module_options, __VA_ARGS__)
#define GANTRY_LIST(...) GANTRY_DETAIL_ARRAY(const char *, __VA_ARGS__, NULL)

#define gantry_module_compile(device, source, options)                                                                 \
    gantry_module_compile_at(device, source, options, GANTRY_HERE(NULL))
GANTRY_API gantry_module *gantry_module_compile_at(gantry_device *device, const char *source,
                                                   const gantry_module_options *options, const gantry_site *site);
GANTRY_API gantry_module *gantry_module_compile_file(gantry_device *device, const char *path,
                                                     const gantry_module_options *options);
GANTRY_API gantry_module *gantry_module_load(gantry_device *device, const void *image, size_t size,
                                             const gantry_module_options *options);
GANTRY_API gantry_module *gantry_module_load_file(gantry_device *device, const char *path,
                                                  const gantry_module_options *options);
GANTRY_API gantry_module *gantry_module_link(gantry_module *const *parts, size_t count,
                                             const gantry_module_options *options);
GANTRY_API void gantry_module_free(gantry_module *module);
GANTRY_API gantry_kernel *gantry_module_kernel(gantry_module *module, const char *name);
GANTRY_API gantry_kernel *gantry_module_kernel_typed(gantry_module *module, const char *name, const char *parameters);
GANTRY_API gantry_buffer *gantry_module_global(gantry_module *module, const char *name, gantry_type type);
GANTRY_API const char *gantry_module_log(const gantry_module *module);
GANTRY_API const void *gantry_module_image(const gantry_module *module, size_t *size);
GANTRY_API gantry_origin gantry_module_origin(const gantry_module *module);

GANTRY_END_C

#endif
