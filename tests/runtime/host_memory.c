/* Pinning the program's memory, steering managed memory, and what the device sets aside for kernels. */
#include "fixtures.h"

#include "compile/kernel.h"

#include <stdlib.h>

TEST(kernels_and_graphs_use_pinned_memory_in_place) {
    static _Alignas(4096) float x[1000], y[1001];
    for (int i = 0; i < 1000; i++)
        x[i] = (float)i;
    gantry_kernel *saxpy = new_saxpy();
    for (int round = 1; round <= 2; round++) {
        gantry_buffer *in = gantry_buffer_pin(stream, GANTRY_TYPE(float), x, 1000);
        gantry_buffer *out = gantry_buffer_pin(stream, GANTRY_TYPE(float), y + 1, 1000);
        CHECK(gantry_buffer_host(out) == y + 1 && gantry_buffer_memory(out) == GANTRY_MEMORY_PINNED);
        gantry_graph *graph = gantry_graph_new(gpu);
        gantry_for(gantry_graph_recorder(graph), saxpy, 1000, 1, in, out);
        gantry_graph_launch(stream, graph);
        gantry_graph_free(graph);
        CHECK_OK(gantry_stream_sync(stream));
        CHECK_OK(gantry_device_trim(gpu));
        gantry_for(stream, saxpy, 1000, 2, in, out);
        gantry_buffer_free(in);
        gantry_buffer_free(out);
        CHECK_EQ(y[1000], round * 3 * 999);
    }
    gantry_kernel_free(saxpy);
}

static void check_pin_refused(void *values, size_t count, const char *cause) {
    CHECK(!gantry_buffer_pin(stream, GANTRY_TYPE(int), values, count));
    CHECK_STICKS(gantry_last_status(), GANTRY_ERROR_ARGUMENT, cause);
}

TEST(memory_that_cannot_be_pinned_is_refused) {
    static int values[4096];
    gantry_buffer *middle = gantry_buffer_pin(stream, GANTRY_TYPE(int), values + 2048, 100);
    check_pin_refused(values + 2050, 10, "pinned already");
    check_pin_refused(values, 4096, "pinned already");
    check_pin_refused(NULL, 1, "is NULL");
    check_pin_refused((char *)values + 1, 1, "not aligned to 4");
    gantry_buffer_free(middle);
    gantry_buffer *empty = gantry_buffer_pin(stream, GANTRY_TYPE(int), NULL, 0);
    CHECK(empty && gantry_buffer_count(empty) == 0);
    gantry_buffer_free(empty);
}

TEST(prefetches_and_advice_leave_the_values_alone) {
    gantry_buffer *all = gantry_buffer_new_managed(stream, GANTRY_TYPE(int), 5000);
    gantry_buffer *part = gantry_buffer_slice(all, 3, 2000), *none = gantry_buffer_slice(all, 0, 0);
    for (int advice = GANTRY_ADVICE_ACCESSED_BY_HOST; advice >= GANTRY_ADVICE_NONE; advice--) {
        CHECK_OK(gantry_buffer_advise(stream, part, (gantry_advice)advice));
        CHECK_OK(gantry_buffer_prefetch(stream, all, GANTRY_SIDE_DEVICE));
        gantry_fill(stream, all, advice);
        CHECK_OK(gantry_buffer_prefetch(stream, part, GANTRY_SIDE_HOST));
        CHECK_OK(gantry_buffer_prefetch(stream, none, GANTRY_SIDE_HOST));
        CHECK_OK(gantry_stream_sync(stream));
        CHECK_EQ(((int *)gantry_buffer_host(part))[1999], advice);
    }
    gantry_buffer_free(none);
    gantry_buffer_free(part);
    gantry_buffer_free(all);
}

TEST(only_managed_memory_is_steered) {
    gantry_buffer *fixed = new_ramp(4, 0), *managed = gantry_buffer_new_managed(stream, GANTRY_TYPE(int), 4);
    CHECK_STICKS(gantry_buffer_prefetch(stream, fixed, GANTRY_SIDE_HOST), GANTRY_ERROR_ARGUMENT, "never moves");
    CHECK_STICKS(gantry_buffer_advise(stream, fixed, GANTRY_ADVICE_NONE), GANTRY_ERROR_ARGUMENT, "never moves");
    CHECK_STICKS(gantry_buffer_prefetch(stream, managed, (gantry_side)2), GANTRY_ERROR_ARGUMENT, "no gantry_side");
    CHECK_STICKS(gantry_buffer_advise(stream, managed, (gantry_advice)6), GANTRY_ERROR_ARGUMENT, "no gantry_advice");
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    CHECK_OK(gantry_buffer_advise(recorder, managed, GANTRY_ADVICE_READ_MOSTLY));
    CHECK_FAILS(gantry_buffer_prefetch(recorder, managed, GANTRY_SIDE_HOST), GANTRY_ERROR_STATE, "can't be recorded");
    gantry_graph_free(graph);
    gantry_buffer_free(managed);
    gantry_buffer_free(fixed);
}

TEST_ALONE(a_larger_heap_allows_a_larger_malloc) {
    size_t bytes = 0;
    CHECK_OK(gantry_device_set_limit(gpu, GANTRY_LIMIT_HEAP_BYTES, 64 << 20));
    CHECK_OK(gantry_device_get_limit(gpu, GANTRY_LIMIT_HEAP_BYTES, &bytes));
    CHECK_EQ(bytes, 64 << 20);
    const char *source = "__global__ void grab(int *out) { char *volatile p = (char *)malloc(16 << 20); *out = !!p; }";
    CHECK_EQ(result_of(gantry_module_compile(gpu, source, NULL), "grab"), 1);
    CHECK_FAILS(gantry_device_set_limit(gpu, GANTRY_LIMIT_STACK_BYTES, 1 << 30), GANTRY_ERROR_LIMIT,
                "each thread's stack can't be set to 1073741824 bytes");
    CHECK_FAILS(gantry_device_get_limit(gpu, (gantry_limit)3, &bytes), GANTRY_ERROR_ARGUMENT, "3 is no gantry_limit");
}

TEST(a_cache_preference_reaches_the_driver) {
    gantry_kernel *saxpy = new_saxpy();
    CHECK_OK(gantry_kernel_prefer_shared(saxpy, 25));
    int percent = 0;
    CHECK_OK(gt_device_enter(gpu));
    gpu->backend->FuncGetAttribute(&percent, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, saxpy->function);
    gt_device_leave(gpu);
    CHECK_EQ(percent, test_on_emulator() ? -1 : 25); /* the emulator has no cache */
    CHECK_OK(gantry_kernel_prefer_shared(saxpy, -1));
    CHECK_FAILS(gantry_kernel_prefer_shared(saxpy, 101), GANTRY_ERROR_ARGUMENT, "101 percent");
    gantry_kernel_free(saxpy);
}
