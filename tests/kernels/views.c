/* gantry::view: what a checked build reports, and that an unchecked one costs nothing. */

#include "base/alloc.h"
#include "base/backend.h"
#include "harness.h"

#include <string.h>

static const char source[] =
    "#include <gantry/view.cuh>\n"
    "__global__ void poke(gantry::view<int> line, long long at) {\n"
    "    if (blockIdx.x == 1 && threadIdx.x == 5) line[at] = 7;\n"
    "}\n"
    "__global__ void peek(gantry::view<const int, 2> image, int i, int j, int *out) { *out = image(i, j); }\n"
    "__global__ void number(gantry::view<int, 3> cube) {\n"
    "    cube(threadIdx.x, threadIdx.y, threadIdx.z) = threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z;\n"
    "}\n";

static gantry_kernel *checked_kernel(const char *name) {
    gantry_module *module = gantry_module_compile(gpu, source, GANTRY_MODULE_OPTIONS(.checked = true));
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    gantry_module_free(module);
    return kernel;
}

TEST(index_out_of_range_names_kernel_buffer_index_and_thread) {
    int values[6] = {0};
    gantry_kernel *poke = checked_kernel("poke");
    gantry_buffer *all = gantry_buffer_from(stream, values, 6), *line = gantry_buffer_slice(all, 1, 4);
    gantry_buffer_set_name(line, "heights");
    CHECK_OK(gantry_launch(stream, poke, GANTRY_SHAPE(.grid = {2}, .block = {8}), line, 4));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT,
                "index 4 is outside its 4 elements, in thread (5, 0, 0) of block (1, 0, 0)");
    CHECK_CONTAINS(gantry_last_error(), "poke");
    CHECK_CONTAINS(gantry_last_error(), "heights");
    CHECK_OK(gantry_launch(stream, poke, GANTRY_SHAPE(.grid = {2}, .block = {8}), line, -1));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "index -1 is outside");

    CHECK_OK(gantry_launch(stream, poke, GANTRY_SHAPE(.grid = {2}, .block = {8}), line, 3));
    gantry_download(stream, all, values, 6);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(memcmp(values, (int[]){0, 0, 0, 0, 7, 0}, sizeof values) == 0);
    gantry_buffer_free(line);
    gantry_buffer_free(all);
    gantry_kernel_free(poke);
}

TEST(each_dimension_is_checked_also_in_a_graph) {
    gantry_kernel *peek = checked_kernel("peek");
    gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(int), 3, 4);
    gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_launch(gantry_graph_recorder(graph), peek, GANTRY_SHAPE(.grid = {1}, .block = {1}), image, 3, 0, out);
    CHECK_OK(gantry_graph_launch(stream, graph));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "index (3, 0) is outside its 3 x 4 elements");
    gantry_graph_free(graph);
    gantry_buffer_free(out);
    gantry_buffer_free(image);
    gantry_kernel_free(peek);
}

TEST(rows_and_planes_follow_the_pitch) {
    int values[2][2][3];
    gantry_kernel *number = checked_kernel("number");
    gantry_buffer *cube = gantry_buffer_new_pitched(stream, GANTRY_TYPE(int), 3, 2, 2);
    CHECK(gantry_buffer_layout(cube).pitch > 3);
    gantry_launch(stream, number, GANTRY_SHAPE(.grid = {1}, .block = {3, 2, 2}), cube);
    gantry_download(stream, cube, &values[0][0][0], 12);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(memcmp(values, (int[]){0, 1, 2, 10, 11, 12, 100, 101, 102, 110, 111, 112}, sizeof values) == 0);
    gantry_buffer_free(cube);
    gantry_kernel_free(number);
}

/* Returns the machine code of a kernel that reaches its elements through AT(view). */
static GtCompiled machine_code(const char *access, const char *checks) {
    const char *options[] = {"-I" TEST_SOURCE_DIR "/runtime/device", access, checks};
    GtCompileRequest request = {
        .source = "#include <gantry/view.cuh>\n"
                  "__global__ void add(gantry::view<const float> x, gantry::view<float> y) { AT(y) += AT(x); }\n",
        .name = "add.cu",
        .options = options,
        .option_count = COUNT_OF(options),
        .architecture = 90};
    GtCompiled compiled = {0};
    CUresult result = gt_nvrtc_compile(&request, &compiled);
    if (result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND)
        test_skip("NVRTC isn't installed");
    CHECK_EQ(result, CUDA_SUCCESS);
    gt_free(compiled.kernels);
    gt_free(compiled.log);
    return compiled;
}

static bool same_code(GtCompiled a, GtCompiled b) {
    return a.image_size == b.image_size && memcmp(a.image, b.image, a.image_size) == 0;
}

TEST(unchecked_view_compiles_to_the_same_code_as_a_pointer) {
    GtCompiled pointer = machine_code("-DAT(view)=view.data()[threadIdx.x]", "-DUNCHECKED");
    GtCompiled unchecked = machine_code("-DAT(view)=view[threadIdx.x]", "-DUNCHECKED");
    GtCompiled checked = machine_code("-DAT(view)=view[threadIdx.x]", "-DGANTRY_CHECKED");
    CHECK(same_code(unchecked, pointer));
    CHECK(!same_code(checked, pointer));
    gt_free(checked.image);
    gt_free(unchecked.image);
    gt_free(pointer.image);
}
