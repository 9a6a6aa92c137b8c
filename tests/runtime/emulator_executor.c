/* Blocks that run side by side, wait for each other, copy asynchronously and multiply matrices. */
#include "fixtures.h"

#include "../emulator/machine/settings.h"

#define COOPERATION TEST_SOURCE_DIR "/tests/runtime/inputs/emulator/cooperation.cu"

static gantry_kernel *kernel_in(gantry_module *module, const char *name) {
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    gantry_module_free(module);
    return kernel;
}

static gantry_buffer *new_zeros(size_t count) {
    gantry_buffer *zeros = gantry_buffer_new(stream, GANTRY_TYPE(int), count);
    gantry_fill(stream, zeros, 0);
    return zeros;
}

static int failed_line(const char *name, unsigned checks) {
    test_set_checks(checks);
    gantry_kernel *kernel = kernel_in(gantry_module_compile_file(gpu, COOPERATION, NULL), name);
    gantry_buffer *line = new_zeros(1), *memory = new_zeros(1024);
    gantry_launch(stream, kernel, GANTRY_SHAPE(.grid = {3}, .block = {64}, .shared_bytes = 256, .cooperative = true),
                  line, memory);
    int result = int_at(line, 0);
    gantry_buffer_free(memory);
    gantry_buffer_free(line);
    gantry_kernel_free(kernel);
    return result;
}

#define KERNEL_TEST(name)                                                                                              \
    TEST(name) {                                                                                                       \
        CHECK_EQ(failed_line(#name, 0), 0);                                                                            \
    }                                                                                                                  \
    TEST(name##_with_no_false_alarm) {                                                                                 \
        test_needs_emulator("only the emulator has the checker");                                                      \
        CHECK_EQ(failed_line(#name, EMU_CHECK_MEMORY), 0);                                                             \
    }

KERNEL_TEST(grid_sync_keeps_shared_memory)
KERNEL_TEST(grid_barrier_from_atomics)
KERNEL_TEST(every_thread_takes_a_lock)
KERNEL_TEST(lock_in_shared_memory)
KERNEL_TEST(look_back_with_fences)
KERNEL_TEST(maximum_by_compare_and_swap)
KERNEL_TEST(structs_with_padding_are_copied)
KERNEL_TEST(neighbouring_bytes_do_not_race)
KERNEL_TEST(pipeline_primitives)
KERNEL_TEST(a_group_copies)
KERNEL_TEST(a_barrier_covers_a_copy)
KERNEL_TEST(pipelines_of_a_block_and_of_a_thread)
KERNEL_TEST(matrix_products)

enum { BLOCKS = 24, THREADS = 32 };

/* Each block takes long enough for more host threads to be started, and earlier blocks take longer. */
static const char slow_blocks[] =
    "#ifdef GANTRY_EMULATOR\nextern \"C\" int gettid();\n#else\n#define gettid() 1\n#endif\n"
    "__device__ void linger() { for (long long end = clock64() + 200000 * (24 - blockIdx.x); clock64() < end;) {} }\n"
    "__global__ void whose(int *out) {\n"
    "    __shared__ int rank;\n"
    "    extern __shared__ int room[];\n"
    "    if (threadIdx.x == 0) { rank = room[0] = blockIdx.x; linger(); }\n"
    "    __syncthreads();\n"
    "    out[blockIdx.x * 32 + threadIdx.x] = rank == blockIdx.x && room[0] == rank ? gettid() : -1;\n"
    "}\n"
    "__global__ void tickets(int *out) {\n"
    "    if (threadIdx.x == 0) linger();\n"
    "    out[blockIdx.x * 32 + threadIdx.x + 1] = atomicAdd(out, 1);\n"
    "}\n"
    "__global__ void awaits_the_last(int *out) {\n"
    "    if (threadIdx.x) return;\n"
    "    linger();\n"
    "    if (blockIdx.x == 23) atomicExch(out, 7);\n"
    "    while (blockIdx.x > 3 && !atomicAdd(out, 0)) {}\n"
    "    atomicAdd(out + 1, 1);\n"
    "}\n"
    "__global__ void traps(int *) { if (threadIdx.x == 0) linger(); assert(blockIdx.x < 9); }\n";

static gantry_status run_side_by_side(const char *name, int results[BLOCKS * THREADS + 1]) {
    test_needs_emulator("this is about the emulator's host threads");
    test_without_checks();
    gt_emu_settings.threads = 4;
    gantry_kernel *kernel = kernel_in(gantry_module_compile(gpu, slow_blocks, NULL), name);
    gantry_buffer *out = new_zeros(BLOCKS * THREADS + 1);
    gantry_launch(stream, kernel, GANTRY_SHAPE(.grid = {BLOCKS}, .block = {THREADS}, .shared_bytes = 4), out);
    gantry_download(stream, out, results, BLOCKS * THREADS + 1);
    gantry_buffer_free(out);
    gantry_kernel_free(kernel);
    return gantry_stream_sync(stream);
}

static int results[BLOCKS * THREADS + 1];

TEST(long_launches_use_several_threads_each_with_its_own_shared_memory) {
    CHECK_OK(run_side_by_side("whose", results));
    bool differ = false;
    for (int i = 0; i < BLOCKS * THREADS; i++) {
        CHECK(results[i] > 0);
        differ |= results[i] != results[0];
    }
    CHECK(differ);
}

TEST(atomics_keep_the_order_of_blocks) {
    CHECK_OK(run_side_by_side("tickets", results));
    for (int i = 0; i < BLOCKS * THREADS; i++)
        CHECK_EQ(results[i + 1], i);
}

TEST(a_block_may_wait_for_a_later_one) {
    CHECK_OK(run_side_by_side("awaits_the_last", results));
    CHECK_EQ(results[1], BLOCKS);
}

TEST_ALONE(the_earliest_blocks_fault_is_reported) {
    CHECK_FAILS(run_side_by_side("traps", results), GANTRY_ERROR_FAULT, "thread (0, 0, 0) of block (9, 0, 0)");
}
