/* Examples that nvcc compiles, and those of the CUDA toolkit's own headers. None of this needs a GPU. */
#include "support/example_project.h"

#include <string.h>

/* Returns the path of a header of the toolkit, or skips the test. */
static const char *toolkit_header(Sandbox *box, const char *name) {
    g_autofree char *nvcc = g_find_program_in_path("nvcc");
    for (const char *const *folder = (const char *const[]){"include", "include/cccl", NULL}; nvcc && *folder;
         folder++) {
        g_autofree char *joined = g_build_filename(nvcc, "../..", *folder, name, NULL);
        const char *path = arena_take(box->arena, g_canonicalize_filename(joined, NULL));
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return path;
    }
    g_test_skip(arena_printf(box->arena, "nvcc is not on the PATH, or its toolkit has no %s", name));
    return NULL;
}

static void cuda_examples_are_compiled_and_never_passed_without_a_gpu(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    if (!toolkit_header(box, "cuda.h"))
        return;
    write_examples(box, "lib.cuh", "template <class T> __device__ T twice(T t) { return 2 * t; }",
                   "\n__global__ void k() { twice(1); }\nk<<<1, 1>>>();", "\n__global__ void k() { twice(1); }",
                   "\n__shared__ int cells[32];\ncells[threadIdx.x] = twice(1);", "\nvoid *p;\ncudaFree(p);",
                   "\n__global__ void k() {\n    twice(\"a\");\n}\nk<<<1, 1>>>();");
    assert_results(box, "lib.cuh", "compiled compiled compiled compiled failed");
    assert_has(box->out, "e1/1: compiled: it needs a GPU");
    assert_has(box->out, "e2/1: compiled: it never launches its kernel");
    assert_has(box->out, "e3/1: compiled: it is the body of a kernel");
    assert_has(box->out, "e4/1: compiled: it uses a variable that it never sets");
    assert_has(box->err, "lib.cuh:24:5: error: example e5/1");
}

/* The mock is enough of a driver for gantrydoc, and not for CUDA's runtime, so each call of the example fails. */
static void a_leftover_error_fails_an_example_that_exits_with_0(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    if (!toolkit_header(box, "cuda.h"))
        return;
    build_mock_driver(box);
    sandbox_write(box, "gantrydoc.ini",
                  "[examples]\ncompile_flags = -arch sm_80 -std=gnu++17 -Wall -Wpedantic -Werror\n");
    write_examples(box, "lib.cuh", "", "\nint main() {\n    cudaFree(nullptr);\n    return 0;\n}");
    sandbox_shell(box, "LD_LIBRARY_PATH=\"$PWD/driver\" gantrydoc test");
    assert_status(box, 1);
    assert_has(box->err, "a CUDA error was left over");
}

static void the_drivers_restated_declarations_are_no_examples(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    const char *header = toolkit_header(box, "cuda.h");
    if (!header)
        return;
    sandbox_write(box, "gantrydoc.ini", arena_printf(box->arena, "[input]\npaths = \"%s\"\n", header));
    const Model *model = sandbox_model(box);
    g_assert_cmpuint(model->examples.count, >, 10);
    for (size_t i = 0; i < model->examples.count; i++)
        assert_lacks(model->examples.items[i]->program, "typedef");
}

static void cubs_sum_of_unset_inputs_proves_nothing(void) {
    g_autoptr(Sandbox) box = sandbox_new();
    const char *header = toolkit_header(box, "cub/device/device_reduce.cuh");
    if (!header)
        return;
    assert_results(box, arena_printf(box->arena, "'%s' --filter 'cub.DeviceReduce.Sum*'", header), "compiled");
    assert_has(box->out, "it uses a variable that it never sets");
}

int main(int argc, char **argv) {
    example_tests_init(&argc, &argv);
#define ADD(name) g_test_add_func("/example_cuda/" #name, name)
    ADD(cuda_examples_are_compiled_and_never_passed_without_a_gpu);
    ADD(a_leftover_error_fails_an_example_that_exits_with_0);
    ADD(the_drivers_restated_declarations_are_no_examples);
    ADD(cubs_sum_of_unset_inputs_proves_nothing);
    return g_test_run();
}
