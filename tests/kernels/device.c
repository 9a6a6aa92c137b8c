/* The device headers' warp and block primitives, vectors and matrices. */

#include "support/trials.h"

#include <math.h>

static const char collectives[] =
    "#include <gantry/device.cuh>\n"
    "struct Compose {\n"
    "    __device__ affine operator()(affine a, affine b) const {\n"
    "        return {a.scale * b.scale, a.shift * b.scale + b.shift, a.length + b.length};\n"
    "    }\n"
    "};\n"
    "__global__ void over_block(const affine *input, affine *total, affine *inclusive, affine *exclusive) {\n"
    "    unsigned t = threadIdx.x + blockDim.x * threadIdx.y;\n"
    "    total[t] = gantry::block_reduce(input[t], Compose());\n"
    "    inclusive[t] = gantry::block_scan(input[t], Compose());\n"
    "    exclusive[t] = gantry::block_exclusive_scan(input[t], {3, 5, 0}, Compose());\n"
    "}\n"
    "__global__ void over_warp(const affine *input, affine *total, affine *inclusive, affine *mirrored) {\n"
    "    unsigned t = threadIdx.x;\n"
    "    total[t] = gantry::warp_reduce(input[t], Compose());\n"
    "    inclusive[t] = gantry::warp_scan(input[t], Compose());\n"
    "    mirrored[t] = gantry::warp_shuffle(input[t], 31 - gantry::lane());\n"
    "}\n";

/* Runs one block of a kernel above, and works out the totals and scans of each `group` of threads on the host. */
static void run_collective(trial *t, const char *name, size_t height, size_t group, array *arrays[4]) {
    arrays[0] = random_affines(t, t->count);
    for (size_t i = 1; i < 4; i++)
        arrays[i] = new_array(t, t->type, t->count);
    gantry_module *module = gantry_module_compile(gpu, collectives, NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    CHECK_OK(gantry_launch(start(t), kernel, GANTRY_SHAPE(.grid = {1}, .block = {t->count / height, height}),
                           arrays[0]->buffer, arrays[1]->buffer, arrays[2]->buffer, arrays[3]->buffer));
    finish(t);
    gantry_kernel_free(kernel);
    gantry_module_free(module);
    for (size_t i = 0; i < t->count; i++)
        *affine_at(arrays[2], i) =
            compose(i % group ? *affine_at(arrays[2], i - 1) : (affine){1, 0, 0}, *affine_at(arrays[0], i));
    for (size_t i = 0; i < t->count; i++)
        copy_element(arrays[1], i, arrays[2], i - i % group + group - 1);
}

static void check_block(trial *t) {
    array *arrays[4];
    run_collective(t, "over_block", t->count % 7 ? 1 : 7, t->count, arrays);
    affine initial = {3, 5, 0};
    for (size_t i = 0; i < t->count; i++)
        *affine_at(arrays[3], i) = i ? compose(initial, *affine_at(arrays[2], i - 1)) : initial;
}

TEST(block_primitives_keep_order_in_blocks_of_any_shape) {
    CHECK_OK(gantry_device_include(gpu, affine_source));
    const size_t sizes[] = {1, 5, 32, 33, 70, 256, 1001, 1024};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        run_trial(check_block, GANTRY_TYPE(affine), sizes[i], false, false);
}

static void check_warp(trial *t) {
    array *arrays[4];
    run_collective(t, "over_warp", 1, 32, arrays);
    for (size_t i = 0; i < t->count; i++)
        copy_element(arrays[3], i, arrays[0], i ^ 31);
}

TEST(warp_primitives_keep_order) {
    CHECK_OK(gantry_device_include(gpu, affine_source));
    run_trial(check_warp, GANTRY_TYPE(affine), 96, false, false);
}

TEST(matrix_times_its_inverse_is_the_identity) {
    double results[18];
    gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(double), 18);
    gantry_kernel *invert =
        gantry_kernel_for(gpu, "double *out",
                          "gantry::matrix<double, 4> m = {0, 2, 1, 4, 3, 0, 5, 1, 2, 7, 0, 1, 1, 1, 6, 0};\n"
                          "auto product = m * inverse(m);\n"
                          "for (int k = 0; k < 16; k++) out[k] = product[k / 4][k % 4];\n"
                          "out[16] = determinant(m);\n"
                          "out[17] = inverse(gantry::matrix<double, 1>{4})[0][0];");
    gantry_for(stream, invert, 1, out);
    gantry_download(stream, out, results, 18);
    CHECK_OK(gantry_stream_sync(stream));
    for (size_t entry = 0; entry < 16; entry++)
        CHECK(fabs(results[entry] - (entry % 5 == 0)) < 1e-12);
    CHECK_EQ(results[16], -410);
    CHECK_EQ(results[17], 0.25);
    gantry_kernel_free(invert);
    gantry_buffer_free(out);
}
