/* Uses each kind of struct that crosses the library's boundary, through the macros that fill them in. */
#include <gantry/gantry.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition)                                                                                               \
    if (!(condition))                                                                                                  \
    return printf("line %d: %s is false: %s\n", __LINE__, #condition, gantry_last_error()), 1

GANTRY_SHARE(step_source, typedef struct { int by; double unused; } step;)

int main(void) {
    gantry_device *gpu = gantry_device_open(0);
    CHECK(gpu && gantry_device_get_info(gpu)->warp_size == 32 && gantry_device_get_info(gpu)->cooperative_launch);
    gantry_device_include(gpu, step_source);
    gantry_stream *stream = gantry_stream_new_with(gpu, GANTRY_STREAM_OPTIONS(.priority = 1));
    int values[] = {3, 1, 2};
    gantry_buffer *x = gantry_buffer_from(stream, values, 3), *y = gantry_buffer_new_2d(stream, GANTRY_TYPE(int), 3, 1);
    CHECK(gantry_buffer_layout(y).width == 3);

    const char *source = "__global__ void add(step s, int *x) { x[threadIdx.x] += s.by * SCALE; }";
    gantry_module *module = gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST("SCALE=10")));
    gantry_kernel *add = gantry_module_kernel(module, "add");
    gantry_kernel *scale = gantry_kernel_for(gpu, "int a, int *x", "x[i] *= a;");
    CHECK(scale && strcmp(gantry_kernel_get_info(scale)->name, "gantry_for") == 0);

    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_var *factor = gantry_var_new(graph, 1);
    gantry_graph_configure(graph, GANTRY_GRAPH_OPTIONS(.no_fusion = true));
    gantry_fill(recorder, y, 0);
    gantry_launch(recorder, add, GANTRY_SHAPE(.grid = {1}, .block = {3}), GANTRY_VALUE(step, (step){1, 0}), x);
    gantry_for(recorder, scale, GANTRY_RANGE(3, 1), factor, x);
    CHECK(gantry_node_get_info(gantry_graph_last_node(graph))->arg_count == 2);
    gantry_copy(recorder, y, x);
    CHECK(gantry_graph_get_info(graph)->nodes == 4);
    gantry_var_set(factor, 2);
    gantry_graph_launch(stream, graph);
    gantry_scan(stream, y, y, GANTRY_SUM, GANTRY_SCAN_OPTIONS(.exclusive = true));
    gantry_download(stream, y, values, 3);
    CHECK(gantry_stream_sync(stream) == GANTRY_OK);
    CHECK(values[0] == 0 && values[1] == 26 && values[2] == 48);
    CHECK(gantry_for(stream, scale, 3, 0.5, x) == GANTRY_ERROR_TYPE && strstr(gantry_last_error(), "program.c:"));

    gantry_graph_free(graph);
    gantry_kernel_free(scale);
    gantry_kernel_free(add);
    gantry_module_free(module);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_stream_free(stream);
    gantry_device_close(gpu);
    CHECK(gantry_live_objects() == 0);
    return 0;
}
