/* A launch's grid, block, shared memory, cluster and cooperation. */
#include "fixtures.h"

static const char source[] =
    "__global__ void report(int *out) {\n"
    "    if (blockIdx.x + blockIdx.y + blockIdx.z + threadIdx.x + threadIdx.y + threadIdx.z) return;\n"
    "    out[0] = gridDim.x, out[1] = gridDim.y, out[2] = gridDim.z;\n"
    "    out[3] = blockDim.x, out[4] = blockDim.y, out[5] = blockDim.z;\n"
    "}\n"
    "__global__ void far_end(int last, int *out) {\n"
    "    extern __shared__ int room[];\n"
    "    if (threadIdx.x == 1) room[last] = last;\n"
    "    __syncthreads();\n"
    "    if (threadIdx.x == 0) *out = room[last];\n"
    "}\n";

static gantry_kernel *kernel_from(const char *text, const char *name) {
    gantry_module *module = gantry_module_compile(gpu, text, NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    gantry_module_free(module);
    CHECK(kernel);
    return kernel;
}

static void check_shape(gantry_kernel *report, const gantry_shape *shape, const int expected[6]) {
    gantry_buffer *out = new_ramp(6, 0);
    int seen[6];
    gantry_launch(stream, report, shape, out);
    gantry_download(stream, out, seen, 6);
    CHECK_OK(gantry_stream_sync(stream));
    for (int i = 0; i < 6; i++)
        CHECK_EQ(seen[i], expected[i]);
    gantry_buffer_free(out);
}

TEST(what_is_left_open_gets_a_default) {
    gantry_kernel *report = kernel_from(source, "report");
    int units = gantry_device_get_info(gpu)->multiprocessors;
    check_shape(report, GANTRY_SHAPE(.grid = {2, 3, 4}, .block = {5, 6, 7}), (int[]){2, 3, 4, 5, 6, 7});
    check_shape(report, GANTRY_SHAPE(.grid = {3}), (int[]){3, 1, 1, 256, 1, 1});
    check_shape(report, GANTRY_SHAPE(.block = {512}),
                (int[]){units * gantry_kernel_occupancy(report, 512, 0), 1, 1, 512, 1, 1});
    check_shape(report, NULL, (int[]){units * gantry_kernel_occupancy(report, 256, 0), 1, 1, 256, 1, 1});
    gantry_kernel_free(report);
}

TEST(limits_are_named_with_both_numbers) {
    gantry_kernel *report = kernel_from(source, "report");
    CHECK_STICKS(gantry_launch(stream, report, GANTRY_SHAPE(.block = {64, 32}), GANTRY_NULL), GANTRY_ERROR_LIMIT,
                 "report: a block of 64 x 32 x 1 has 2048 threads, but the kernel's limit is 1024");
    CHECK_STICKS(gantry_launch(stream, report, GANTRY_SHAPE(.grid = {1, 65536}), GANTRY_NULL), GANTRY_ERROR_LIMIT,
                 "a grid of 1 x 65536 x 1 passes the device's limit of 2147483647 x 65535 x 65535");
    CHECK_STICKS(gantry_launch(stream, report, GANTRY_SHAPE(.grid = {(1ULL << 32) + 1}), GANTRY_NULL),
                 GANTRY_ERROR_LIMIT, "a grid of 4294967297 x");
    CHECK_STICKS(gantry_for(stream, report, 1, GANTRY_NULL), GANTRY_ERROR_ARGUMENT, "use gantry_launch()");
    gantry_kernel_free(report);
}

TEST(shared_memory_past_the_default_is_allowed_up_to_the_limit) {
    gantry_kernel *far_end = kernel_from(source, "far_end");
    gantry_buffer *out = new_ramp(1, 0);
    gantry_launch(stream, far_end, GANTRY_SHAPE(.grid = {1}, .block = {2}, .shared_bytes = 65536), 16383, out);
    CHECK_EQ(int_at(out, 0), 16383);

    char both[200];
    snprintf(both, sizeof both, "1048576 bytes of dynamic shared memory are more than the device's limit of %zu",
             gantry_device_get_info(gpu)->max_shared_bytes);
    CHECK_STICKS(gantry_launch(stream, far_end, GANTRY_SHAPE(.grid = {1}, .shared_bytes = 1 << 20), 0, out),
                 GANTRY_ERROR_LIMIT, both);
    gantry_buffer_free(out);
    gantry_kernel_free(far_end);
}

/* Either makes the driver set memory aside at the launch, which it must manage with no context current.
 * It runs alone because compute-sanitizer makes this kernel fault, even when plain CUDA launches it. */
TEST_ALONE(a_kernel_may_need_a_large_stack_and_a_heap) {
    gantry_kernel *hungry = kernel_from("__global__ void hungry(int last, int *out) {\n"
                                        "    volatile int stack[4096];\n"
                                        "    for (int i = 0; i <= last; i++) stack[i] = i;\n"
                                        "    volatile int *heap = (int *)malloc(sizeof(int));\n"
                                        "    *heap = stack[last], *out = *heap;\n"
                                        "    free((void *)heap);\n"
                                        "}\n",
                                        "hungry");
    gantry_buffer *out = new_ramp(1, 0);
    gantry_launch(stream, hungry, GANTRY_SHAPE(.grid = {1}, .block = {1}), 4095, out);
    CHECK_EQ(int_at(out, 0), 4095);
    gantry_buffer_free(out);
    gantry_kernel_free(hungry);
}

TEST(a_cluster_must_divide_the_grid) {
    gantry_kernel *report = kernel_from(source, "report");
    CHECK_STICKS(gantry_launch(stream, report, GANTRY_SHAPE(.grid = {5}, .cluster = {2}), GANTRY_NULL),
                 GANTRY_ERROR_ARGUMENT, "a cluster of 2 x 1 x 1 doesn't divide the grid of 5 x 1 x 1");
    gantry_kernel_free(report);
}

TEST(a_cluster_reaches_the_kernel) {
    if (test_on_emulator() || !gantry_device_get_info(gpu)->cluster_launch)
        test_skip("this device has no clusters");
    static const char text[] =
        "__global__ void chosen(int *out) { *out = __clusterSizeInBlocks(); }\n"
        "__global__ void __cluster_dims__(7, 1, 1) fixed(int *out) { *out = __clusterSizeInBlocks(); }\n";
    gantry_kernel *chosen = kernel_from(text, "chosen"), *fixed = kernel_from(text, "fixed");
    gantry_buffer *out = new_ramp(1, 0);
    gantry_launch(stream, chosen, GANTRY_SHAPE(.grid = {8}, .cluster = {4}), out);
    CHECK_EQ(int_at(out, 0), 4);
    gantry_launch(stream, fixed, NULL, out);
    CHECK_EQ(int_at(out, 0), 7);
    CHECK_STICKS(gantry_launch(stream, fixed, GANTRY_SHAPE(.grid = {8}), out), GANTRY_ERROR_ARGUMENT,
                 "a cluster of 7 x 1 x 1 doesn't divide");
    gantry_buffer_free(out);
    gantry_kernel_free(chosen);
    gantry_kernel_free(fixed);
}

TEST(a_cooperative_launch_must_fit) {
    gantry_kernel *report = kernel_from(source, "report");
    int most = gantry_kernel_occupancy(report, 128, 0) * gantry_device_get_info(gpu)->multiprocessors;
    char message[100];
    snprintf(message, sizeof message, "it has %d blocks, and at most %d fit", most + 1, most);
    CHECK_STICKS(gantry_launch(stream, report, GANTRY_SHAPE(.grid = {most + 1}, .block = {128}, .cooperative = true),
                               GANTRY_NULL),
                 GANTRY_ERROR_LIMIT, message);
    gantry_kernel_free(report);
}

TEST(a_cooperative_launch_syncs_its_grid) {
    gantry_kernel *count = kernel_from("#include <stdint.h>\n#include <cooperative_groups.h>\n"
                                       "__global__ void count(int32_t step, int *out) {\n"
                                       "    if (threadIdx.x == 0) atomicAdd(out, step);\n"
                                       "    cooperative_groups::this_grid().sync();\n"
                                       "    if (blockIdx.x + threadIdx.x == 0) out[1] = out[0] / int(gridDim.x);\n"
                                       "}\n",
                                       "count");
    gantry_buffer *out = new_ramp(2, 0);
    gantry_launch(stream, count, GANTRY_SHAPE(.cooperative = true), 3, out);
    CHECK_EQ(int_at(out, 1), 3);
    gantry_buffer_free(out);
    gantry_kernel_free(count);
}

TEST(options_may_come_from_an_older_or_newer_header) {
    gantry_kernel *report = kernel_from(source, "report");
    gantry_shape older = {.struct_size = offsetof(gantry_shape, block), .grid = {2}, .block = {99999}};
    check_shape(report, &older, (int[]){2, 1, 1, 256, 1, 1});
    struct {
        gantry_shape known;
        long added;
    } newer = {{.struct_size = sizeof newer, .grid = {3}}, 0};
    check_shape(report, &newer.known, (int[]){3, 1, 1, 256, 1, 1});
    newer.added = 1;
    CHECK_STICKS(gantry_launch(stream, report, &newer.known, GANTRY_NULL), GANTRY_ERROR_UNSUPPORTED,
                 "this version of libgantry lacks");
    CHECK_STICKS(gantry_launch(stream, report, &(gantry_shape){.grid = {1}}, GANTRY_NULL), GANTRY_ERROR_ARGUMENT,
                 "struct_size is 0");
    gantry_kernel_free(report);
}
