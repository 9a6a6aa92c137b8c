/* Fails each allocation and each driver call of the algorithms in turn. The harness checks that nothing leaks. */

#include "../emulator/emulator.h"
#include "base/alloc.h"
#include "harness.h"

enum { TRIPLETS = 9000, SIDE = 50 };

/* Uses every kind of scratch memory: a sort by digits, a scan and a reduce, each over several tiles. */
static gantry_status solve(int *answer) {
    gantry_buffer *places = gantry_buffer_new(stream, GANTRY_TYPE(int), TRIPLETS);
    gantry_buffer *ones = gantry_buffer_new(stream, GANTRY_TYPE(int), 4 * TRIPLETS);
    gantry_buffer *values = gantry_buffer_slice(ones, 0, TRIPLETS), *vector = gantry_buffer_slice(ones, 0, SIDE);
    gantry_buffer *product = gantry_buffer_new(stream, GANTRY_TYPE(int), SIDE);
    gantry_buffer *total = gantry_buffer_slice(product, 1, 1);
    gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(int), SIDE, SIDE, SIDE, NULL);
    gantry_fill(stream, ones, 1);
    gantry_transform(stream, places, values, "i % 50", NULL);
    gantry_sparse_assemble(stream, matrix, places, places, values, NULL);
    gantry_sparse_multiply(stream, product, matrix, vector);
    gantry_reduce(stream, total, ones, GANTRY_SUM, NULL);
    gantry_download(stream, product, answer, 2);
    gantry_status status = gantry_stream_sync(stream);
    gantry_sparse_free(matrix);
    gantry_buffer *buffers[] = {total, product, vector, values, ones, places};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gantry_buffer_free(buffers[i]);
    return status;
}

static void fail_each(size_t (*fail_at)(size_t)) {
    size_t failures = 0;
    CHECK_OK(solve((int[2]){0})); /* compiles the kernels */
    for (size_t n = 1, to_go = 0; to_go == 0; n++) {
        int answer[2] = {0};
        gantry_clear_error();
        fail_at(n);
        gantry_status status = solve(answer);
        to_go = fail_at(0);
        failures += status != GANTRY_OK;
        CHECK(status == GANTRY_OK ? answer[0] == TRIPLETS / SIDE && answer[1] == 4 * TRIPLETS : *gantry_last_error());
        gantry_stream_sync(stream);
    }
    CHECK(failures > 10);
}

TEST(each_allocation_may_fail) {
    fail_each(gt_alloc_fail_at);
}

TEST(each_driver_call_may_fail) {
    test_needs_emulator("only it can be told to fail");
    fail_each(gt_emulator_fail_at);
}
