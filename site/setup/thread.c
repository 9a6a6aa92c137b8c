/* What an example of device code runs in: one thread of a kernel. */
#include <gantry/gantry.h>
#include <stdio.h>

// clang-format off
static const char source[] =
    "#include <gantry/device.cuh>\n"
    // @definitions as string
    "__global__ void example() {\n"
    // @example as string
    "}\n";
// clang-format on

int main(void) {
    gantry_device *gpu = gantry_device_open(0);
    gantry_stream *stream = gantry_stream_new(gpu);
    gantry_module *module =
        gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.kernels = GANTRY_LIST("example")));
    gantry_kernel *example = gantry_module_kernel(module, "example");

    gantry_launch(stream, example, GANTRY_SHAPE(.grid = {1}, .block = {1}));
    if (gantry_stream_sync(stream) != GANTRY_OK) {
        fprintf(stderr, "%s\n", gantry_last_error());
        return 1;
    }
    gantry_kernel_free(example);
    gantry_module_free(module);
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    return 0;
}
