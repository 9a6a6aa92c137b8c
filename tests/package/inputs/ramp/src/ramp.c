#include <gantry/gantry.h>
#include <ramp/ramp.h>
#include <stdio.h>

#ifdef RAMP_KERNELS
static gantry_module *fill_module(gantry_device *device) {
    return gantry_module_compile_file(device, RAMP_KERNELS, GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST("FIRST=10")));
}
#else
#include "fill.cu.h"
#endif

int ramp_fill(int *values, int count) {
    gantry_device *gpu = gantry_device_open(0);
    gantry_stream *stream = gantry_stream_new(gpu);
    gantry_module *module = fill_module(gpu);
    gantry_kernel *fill = gantry_module_kernel(module, "fill");
    gantry_buffer *buffer = gantry_buffer_new(stream, GANTRY_TYPE(int), count);
    gantry_launch(stream, fill, GANTRY_SHAPE(.grid = {1}, .block = {count}), buffer);
    gantry_download(stream, buffer, values, count);
    int failed = gantry_stream_sync(stream) != GANTRY_OK;
    if (failed)
        fprintf(stderr, "%s\n", gantry_last_error());
    gantry_buffer_free(buffer);
    gantry_kernel_free(fill);
    gantry_module_free(module);
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    return failed;
}
