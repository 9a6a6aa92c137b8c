/* What kernels can use. The kernels check themselves, and run on a GPU too, which keeps the emulator true to it. */
#include "harness.h"

#include <stdio.h>
#include <unistd.h>

#define INPUTS TEST_SOURCE_DIR "/tests/runtime/inputs/emulator/"

static int failed_line(const char *path, const char *name, const gantry_shape *shape) {
    int line = 0;
    gantry_module *module = gantry_module_compile_file(gpu, path, NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    gantry_buffer *result = gantry_buffer_from(stream, &line, 1);
    gantry_launch(stream, kernel, shape, result);
    gantry_download(stream, result, &line, 1);
    CHECK_OK(gantry_stream_sync(stream));
    gantry_buffer_free(result);
    gantry_kernel_free(kernel);
    gantry_module_free(module);
    return line;
}

#define KERNEL_TEST(file, kernel)                                                                                      \
    TEST(kernel##_as_on_a_gpu) {                                                                                       \
        CHECK_EQ(failed_line(INPUTS file, #kernel, GANTRY_SHAPE(.grid = {3}, .block = {64}, .shared_bytes = 256)), 0); \
    }

KERNEL_TEST("language.cu", shared_memory)
KERNEL_TEST("language.cu", barrier_votes)
KERNEL_TEST("language.cu", shuffles)
KERNEL_TEST("language.cu", warp_votes)
KERNEL_TEST("language.cu", spin_on_a_later_thread)
KERNEL_TEST("language.cu", atomics)
KERNEL_TEST("language.cu", bit_intrinsics)
KERNEL_TEST("language.cu", math)
KERNEL_TEST("language.cu", library)
KERNEL_TEST("toolkit.cu", halves)
KERNEL_TEST("toolkit.cu", nans_zeros_and_subnormals)
KERNEL_TEST("toolkit.cu", eight_bit_floats)
KERNEL_TEST("toolkit.cu", groups)

TEST(a_warp_keeps_in_step_over_volatiles) {
    test_without_checks();
    CHECK_EQ(failed_line(INPUTS "language.cu", "warp_in_step", GANTRY_SHAPE(.grid = {3}, .block = {64})), 0);
}

TEST(every_thread_of_a_3d_grid_runs_once) {
    CHECK_EQ(failed_line(INPUTS "language.cu", "indices", GANTRY_SHAPE(.grid = {4, 3, 2}, .block = {5, 4, 3})), 0);
}

TEST_ALONE(printf_reaches_standard_output) {
    char path[4096], printed[64] = "";
    snprintf(path, sizeof path, "%s/output", test_folder());
    gantry_kernel *greet = gantry_kernel_for(gpu, "float x", "printf(\"%d %.1f %s\\n\", (int)i, x, \"ok\");");
    fflush(stdout);
    int terminal = dup(STDOUT_FILENO);
    FILE *output = fopen(path, "w+");
    CHECK(terminal >= 0 && output && dup2(fileno(output), STDOUT_FILENO) >= 0);
    gantry_for(stream, greet, 2, 1.5f);
    gantry_status status = gantry_stream_sync(stream);
    fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    CHECK_OK(status);
    CHECK(pread(fileno(output), printed, sizeof printed - 1, 0) > 0);
    CHECK_CONTAINS(printed, "0 1.5 ok\n1 1.5 ok\n");
    fclose(output);
    gantry_kernel_free(greet);
}

TEST(kernels_of_any_spelling_share_their_modules_globals) {
    static const char *const names[] = {"from_a_macro", "outer::declared_first", "instance<char, 1>",
                                        "instance<void, 0>"};
    gantry_module *module = gantry_module_compile_file(gpu, INPUTS "spellings.cu", NULL);
    gantry_buffer *step = gantry_module_global(module, "step", GANTRY_TYPE(int));
    gantry_buffer *total = gantry_module_global(module, "total", GANTRY_TYPE(int));
    gantry_fill(stream, step, 10);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        gantry_kernel *kernel = gantry_module_kernel(module, names[i]);
        gantry_launch(stream, kernel, GANTRY_SHAPE(.grid = {1}, .block = {1}));
        gantry_kernel_free(kernel);
    }
    int sum = 0;
    gantry_download(stream, total, &sum, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(sum, 40);
    gantry_buffer_free(step);
    gantry_buffer_free(total);
    gantry_module_free(module);
}
