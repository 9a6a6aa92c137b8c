/* Sizes at which a 32-bit index would wrap. The results are checked on the device, by kernels that share no code. */

#include "harness.h"

#include <stdint.h>

static const size_t past_32_bits = ((size_t)1 << 32) + 12345;

static void run_loop(const char *parameters, const char *body, size_t count, gantry_buffer *a, gantry_buffer *b) {
    gantry_kernel *kernel = gantry_kernel_for(gpu, parameters, body);
    gantry_for(stream, kernel, count, a, b);
    gantry_kernel_free(kernel);
}

static uint64_t take(gantry_buffer *result) {
    uint64_t value = 0;
    gantry_download(stream, result, &value, 1);
    gantry_fill(stream, result, 0);
    CHECK_OK(gantry_stream_sync(stream));
    return value;
}

/* Every third byte is 1, a pattern that an index cut to 32 bits would shift. */
static gantry_buffer *every_third(gantry_buffer *result) {
    gantry_buffer *bytes = gantry_buffer_new(stream, GANTRY_TYPE(uint8_t), past_32_bits);
    run_loop("uint8_t *x, uint64_t *result", "x[i] = i % 3 == 0; if (i == 0) *result = 0;", past_32_bits, bytes,
             result);
    return bytes;
}

TEST(reduce_and_scan_pass_2_to_the_32) {
    test_needs_gpu("it takes 4 GiB and billions of threads");
    gantry_buffer *result = gantry_buffer_new(stream, GANTRY_TYPE(uint64_t), 1), *bytes = every_third(result);
    uint64_t ones = (past_32_bits + 2) / 3;
    gantry_reduce(stream, result, bytes, GANTRY_SUM, GANTRY_REDUCE_OPTIONS(.transform = "x * (i / 3 + 1)"));
    CHECK_EQ(2 * take(result), ones * (ones + 1));
    gantry_scan(stream, bytes, bytes, GANTRY_SUM, NULL);
    run_loop("const uint8_t *x, uint64_t *wrong", "if (x[i] != (uint8_t)(i / 3 + 1)) *wrong = i + 1;", past_32_bits,
             bytes, result);
    CHECK_EQ(take(result), 0);
    gantry_buffer_free(bytes);
    gantry_buffer_free(result);
}

TEST(select_and_sort_pass_2_to_the_32) {
    test_needs_gpu("it takes 14 GiB and billions of threads");
    gantry_buffer *result = gantry_buffer_new(stream, GANTRY_TYPE(uint64_t), 1), *bytes = every_third(result);
    gantry_buffer *kept = gantry_buffer_new(stream, GANTRY_TYPE(uint8_t), past_32_bits);
    gantry_select(stream, kept, result, bytes, "i > 0", NULL);
    CHECK_EQ(take(result), past_32_bits - 1);
    run_loop("const uint8_t *x, uint64_t *wrong", "if (x[i] != (i % 3 == 2)) *wrong = i + 1;", past_32_bits - 1, kept,
             result);
    CHECK_EQ(take(result), 0);
    gantry_buffer_free(kept);

    gantry_sort(stream, bytes, GANTRY_SORT_OPTIONS(.descending = true));
    run_loop("gantry::view<const uint8_t> x, uint64_t *wrong", "if (x[i] != (i < (x.size() + 2) / 3)) *wrong = i + 1;",
             past_32_bits, bytes, result);
    CHECK_EQ(take(result), 0);
    gantry_buffer_free(bytes);
    gantry_buffer_free(result);
}

/* Thousands of tiles at once make a block look back over many others, which a post of several words must survive. */
TEST(wide_posts_stay_whole_on_a_busy_device) {
    test_needs_gpu("the emulator's blocks never overlap");
    size_t count = (size_t)1 << 26;
    gantry_buffer *result = gantry_buffer_new(stream, GANTRY_TYPE(uint64_t), 1);
    gantry_buffer *sums = gantry_buffer_new(stream, GANTRY_TYPE(uint64_t), count);
    gantry_fill(stream, result, 0);
    for (int round = 0; round < 20; round++) {
        gantry_iota(stream, sums, 0, 1);
        gantry_scan(stream, sums, sums, GANTRY_SUM, NULL);
        run_loop("const uint64_t *x, uint64_t *wrong", "if (x[i] != i * (i + 1) / 2) *wrong = i + 1;", count, sums,
                 result);
    }
    CHECK_EQ(take(result), 0);
    gantry_buffer_free(sums);
    gantry_buffer_free(result);
}
