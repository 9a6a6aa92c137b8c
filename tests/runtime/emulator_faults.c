/* The bugs in a kernel that the emulator stops at, each with a message that names the kernel or the buffer. */
#include "harness.h"

#include <signal.h>
#include <stdint.h>
#include <string.h>

static gantry_kernel *faulty_kernel(const char *name) {
    test_needs_emulator("a GPU lets most of these pass");
    gantry_module *module =
        gantry_module_compile_file(gpu, TEST_SOURCE_DIR "/tests/runtime/inputs/emulator/faults.cu", NULL);
    gantry_kernel *kernel = gantry_module_kernel(module, name);
    gantry_module_free(module);
    CHECK(kernel);
    return kernel;
}

static gantry_status run(const char *name, const gantry_shape *shape, long long argument) {
    gantry_kernel *kernel = faulty_kernel(name);
    gantry_buffer *scores = gantry_buffer_new(stream, GANTRY_TYPE(int), 100);
    gantry_buffer_set_name(scores, "scores");
    gantry_launch(stream, kernel, shape, scores, argument);
    gantry_status status = gantry_stream_sync(stream);
    gantry_buffer_free(scores);
    gantry_kernel_free(kernel);
    return status;
}

#define FAULT_TEST(name, kernel, argument, message)                                                                    \
    TEST_ALONE(name) {                                                                                                 \
        CHECK_FAILS(run(kernel, GANTRY_SHAPE(.grid = {2}, .block = {64}, .shared_bytes = 16), argument),               \
                    GANTRY_ERROR_FAULT, message);                                                                      \
    }

FAULT_TEST(write_just_past_a_buffer, "write_at", 100,
           "write_at wrote past the end of the buffer \"scores\" (at byte 400; it has 400)")
FAULT_TEST(write_just_before_a_buffer, "write_at", -1, "write_at wrote before the start of the buffer \"scores\"")
FAULT_TEST(arithmetic_just_past_a_buffer, "double_at", 101, "double_at wrote past the end of the buffer \"scores\"")
FAULT_TEST(write_far_past_a_buffer, "write_at", 100000, "past the end of the buffer \"scores\" (at byte 400000;")
FAULT_TEST(read_far_past_a_buffer, "read_at", 5000, "read_at: thread (0, 0, 0) of block (0, 0, 0)")
FAULT_TEST(null_pointer, "write_through", 0, "through a null pointer")
FAULT_TEST(pointer_that_was_never_set, "follow_unset_pointer", 0, "follow_unset_pointer: thread (0, 0, 0)")
FAULT_TEST(misaligned_address, "misaligned", 2, "used a misaligned address")
FAULT_TEST(stack_overflow, "recurse", 1000000, "overflowed its stack")
FAULT_TEST(trap, "trap", 0, "faults.cu:10")
FAULT_TEST(failed_assertion, "assertion", 37,
           "thread (37, 0, 0) of block (0, 0, 0) failed assert(threadIdx.x != thread)")
FAULT_TEST(barrier_that_only_some_threads_reach, "barrier_for_some", 40,
           "faults.cu:16, which only 40 of the block's 64 threads reach")
FAULT_TEST(threads_at_different_barriers, "two_barriers", 32, "two_barriers: thread (32, 0, 0)")
FAULT_TEST(shuffle_that_only_some_lanes_reach, "shuffle_for_some", 7, "faults.cu:30 for the lanes 0xffffffff")
FAULT_TEST(mask_that_leaves_out_its_caller, "wrong_mask", 0xffff,
           "thread (16, 0, 0) of block (0, 0, 0) made the warp call")
FAULT_TEST(write_past_static_shared_memory, "static_shared_at", 1, "static_shared_at wrote outside its __shared__")
FAULT_TEST(write_past_dynamic_shared_memory, "dynamic_shared_at", 4, "(at byte 16; the launch gave it 16)")
#ifdef __x86_64__
FAULT_TEST(integer_division_by_zero, "divide", 0, "divided an integer by zero")
#endif

TEST_ALONE(inline_ptx_is_refused_where_it_is_reached) {
    CHECK(run("ptx", GANTRY_SHAPE(.grid = {1}, .block = {1}), 0) != GANTRY_OK);
    CHECK_CONTAINS(gantry_last_error(), "faults.cu:12, which is not supported by the emulator");
}

TEST_ALONE(use_after_free) {
    gantry_kernel *write_through = faulty_kernel("write_through");
    gantry_buffer *gone = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
    gantry_buffer_set_name(gone, "gone");
    long long address = (intptr_t)gantry_buffer_address(gone);
    gantry_buffer_free(gone);
    CHECK_OK(gantry_device_trim(gpu));
    gantry_launch(stream, write_through, GANTRY_SHAPE(.grid = {1}, .block = {1}), GANTRY_NULL, address);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "in the freed buffer \"gone\"");
    gantry_kernel_free(write_through);
}

TEST_ALONE(the_programs_signal_handler_stays) {
    struct sigaction action = {.sa_handler = SIG_IGN};
    sigaction(SIGSEGV, &action, NULL);
    CHECK_EQ(run("write_through", GANTRY_SHAPE(.grid = {1}, .block = {1}), 0), GANTRY_ERROR_FAULT);
    sigaction(SIGSEGV, NULL, &action);
    CHECK(action.sa_handler == SIG_IGN);
}

TEST(launches_past_the_devices_limits_name_the_kernel) {
    const gantry_shape *shapes[] = {
        GANTRY_SHAPE(.grid = {1}, .block = {1025}),
        GANTRY_SHAPE(.grid = {1}, .block = {1, 1, 65}),
        GANTRY_SHAPE(.grid = {1, 65536}, .block = {1}),
        GANTRY_SHAPE(.grid = {1}, .block = {1}, .shared_bytes = 1 << 20),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        CHECK_FAILS(run("write_at", shapes[i], 0), GANTRY_ERROR_LIMIT, "write_at");
    CHECK_OK(run("bounded", GANTRY_SHAPE(.grid = {1}, .block = {128}), 0));
    CHECK_FAILS(run("bounded", GANTRY_SHAPE(.grid = {1}, .block = {129}), 0), GANTRY_ERROR_LIMIT, "bounded");
}

TEST(a_missing_barrier_gives_wrong_values) {
    int values[64];
    gantry_kernel *no_barrier = faulty_kernel("no_barrier");
    gantry_buffer *data = gantry_buffer_new(stream, GANTRY_TYPE(int), 64);
    gantry_launch(stream, no_barrier, GANTRY_SHAPE(.grid = {2}, .block = {64}), data, 0);
    gantry_download(stream, data, values, 64);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(values[0] != 1);
    gantry_buffer_free(data);
    gantry_kernel_free(no_barrier);
}

TEST(what_it_cannot_compile_is_named) {
    test_needs_emulator("a GPU has textures");
    CHECK(!gantry_module_compile(gpu, "__global__ void sample(cudaTextureObject_t image) {}", NULL));
    CHECK_EQ(gantry_last_status(), GANTRY_ERROR_UNSUPPORTED);
    CHECK_CONTAINS(gantry_last_error(), "reading textures is not supported by the emulator");
    CHECK(!strstr(gantry_last_error(), "__gantry"));
}

TEST_ALONE(a_sync_of_the_whole_grid_is_refused) {
    test_needs_emulator("a GPU can sync a grid");
    gantry_module *module = gantry_module_compile(gpu,
                                                  "#include <cooperative_groups.h>\n"
                                                  "__global__ void meet() { cooperative_groups::this_grid().sync(); }",
                                                  NULL);
    gantry_kernel *meet = gantry_module_kernel(module, "meet");
    gantry_launch(stream, meet, GANTRY_SHAPE(.grid = {2}, .block = {32}, .cooperative = true));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_UNSUPPORTED,
                "meet: thread (0, 0, 0) of block (0, 0, 0) reached a sync of the whole grid");
    gantry_kernel_free(meet);
    gantry_module_free(module);
}
