/* Asks the CUDA driver which GPU the examples would run on. A process that has started the driver can't safely fork,
 * so a worker does the asking. */

#include "gpu.h"

#include "workers.h"

#include <dlfcn.h>
#include <string.h>

/* From CUdevice_attribute; the toolkit's headers need not be installed. */
enum { COMPUTE_CAPABILITY_MAJOR = 75, COMPUTE_CAPABILITY_MINOR = 76 };

static bool load(void *driver, const char *name, void *function) {
    void *address = dlsym(driver, name);
    memcpy(function, &address, sizeof address);
    return address;
}

static void ask_driver(size_t index, void *context) {
    Gpu *gpu = context;
    int (*init)(unsigned flags);
    int (*get)(int *device, int ordinal);
    int (*get_name)(char *name, int size, int device);
    int (*get_attribute)(int *value, int attribute, int device);

    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver || !load(driver, "cuInit", &init) || !load(driver, "cuDeviceGet", &get) ||
        !load(driver, "cuDeviceGetName", &get_name) || !load(driver, "cuDeviceGetAttribute", &get_attribute))
        return;

    int device;
    gpu->absence = "the CUDA driver finds no device";
    gpu->present = init(0) == 0 && get(&device, (int)index) == 0 &&
                   get_name(gpu->name, sizeof gpu->name, device) == 0 &&
                   get_attribute(&gpu->major, COMPUTE_CAPABILITY_MAJOR, device) == 0 &&
                   get_attribute(&gpu->minor, COMPUTE_CAPABILITY_MINOR, device) == 0;
}

Gpu gpu_find(void) {
    Gpu *shared = workers_share(sizeof *shared);
    shared->absence = "the CUDA driver, libcuda.so.1, is not installed";
    workers_run(1, 1, ask_driver, NULL, shared);
    Gpu gpu = *shared;
    workers_unshare(shared, sizeof *shared);
    return gpu;
}
