/* Arguments that an algorithm refuses before any work, each with a message that names the cause. */

#include "harness.h"

#include <stdint.h>
#include <string.h>

static gantry_buffer *made[16];
static size_t made_count;

static gantry_buffer *keep(gantry_buffer *buffer) {
    CHECK(buffer && made_count < COUNT_OF(made));
    return made[made_count++] = buffer;
}

static void free_all(void) {
    while (made_count > 0)
        gantry_buffer_free(made[--made_count]);
}

#define NEW(T, count) keep(gantry_buffer_new(stream, GANTRY_TYPE(T), count))

/* The call fails, and so does the next sync. Then the buffers made for it go. */
#define REFUSED(call, status, message)                                                                                 \
    (CHECK_FAILS(call, status, message), CHECK_FAILS(gantry_stream_sync(stream), status, message), free_all())

typedef struct {
    float x, y;
} point;

typedef struct {
    char bytes[257];
} huge;

TEST(mismatched_types) {
    REFUSED(gantry_reduce(stream, NEW(float, 1), NEW(double, 4), GANTRY_SUM, NULL), GANTRY_ERROR_TYPE,
            "gantry_reduce: result is a buffer of float, but input is a buffer of double");
    REFUSED(gantry_scan(stream, NEW(int, 4), NEW(unsigned, 4), GANTRY_SUM, NULL), GANTRY_ERROR_TYPE,
            "output is a buffer of int, but input is a buffer of unsigned int");
    REFUSED(gantry_select(stream, NEW(int, 4), NEW(float, 1), NEW(int, 4), "x", NULL), GANTRY_ERROR_TYPE,
            "selected is a buffer of float, but must hold integers");
    REFUSED(gantry_select(stream, NEW(int, 300), NEW(uint8_t, 1), NEW(int, 300), "x", NULL), GANTRY_ERROR_TYPE,
            "can't count up to 300");
    REFUSED(gantry_gather(stream, NEW(int, 4), NEW(int, 4), NEW(float, 4), NULL), GANTRY_ERROR_TYPE,
            "indices is a buffer of float, but must hold integers");
    REFUSED(gantry_iota(stream, NEW(point, 4), 0, 1), GANTRY_ERROR_TYPE, "buffer of point, but must hold numbers");
    REFUSED(gantry_sort(stream, NEW(point, 4), NULL), GANTRY_ERROR_TYPE, "the option `less` must say how to compare");
    REFUSED(gantry_sort(stream, NEW(int, 4), GANTRY_SORT_OPTIONS(.bits = 8)), GANTRY_ERROR_TYPE, "for unsigned keys");
    REFUSED(gantry_run_lengths(stream, NEW(point, 4), NEW(int, 4), NEW(int, 1), NEW(point, 4), NULL), GANTRY_ERROR_TYPE,
            "the option `equal`");
}

TEST(mismatched_sizes) {
    REFUSED(gantry_sort_by_key(stream, NEW(int, 4), NEW(float, 5), NULL), GANTRY_ERROR_ARGUMENT,
            "gantry_sort_by_key: keys has 4 elements, but values has 5");
    REFUSED(gantry_reduce(stream, NEW(int, 2), NEW(int, 4), GANTRY_SUM, NULL), GANTRY_ERROR_ARGUMENT,
            "result has 2 elements, but must have 1");
    REFUSED(gantry_transform(stream, NEW(int, 4), NEW(int, 4), "y", GANTRY_TRANSFORM_OPTIONS(.second = NEW(int, 3))),
            GANTRY_ERROR_ARGUMENT, "input has 4 elements, but second has 3");
    REFUSED(gantry_scatter(stream, NEW(int, 9), NEW(int, 4), NEW(int, 3), NULL), GANTRY_ERROR_ARGUMENT,
            "input has 4 elements, but indices has 3");
}

TEST(output_that_is_too_small) {
    REFUSED(gantry_scan(stream, NEW(int, 3), NEW(int, 4), GANTRY_SUM, NULL), GANTRY_ERROR_ARGUMENT,
            "gantry_scan: output has room for 3 elements, but needs room for 4");
    REFUSED(gantry_transform(stream, NEW(int, 0), NEW(int, 4), "x", NULL), GANTRY_ERROR_ARGUMENT, "has room for 0");
    REFUSED(gantry_gather(stream, NEW(int, 3), NEW(int, 2), NEW(int, 4), NULL), GANTRY_ERROR_ARGUMENT, "room for 4");
}

TEST(bad_counts) {
    REFUSED(gantry_sort(stream, NEW(int, 4), GANTRY_SORT_OPTIONS(.count = GANTRY_COUNT(5))), GANTRY_ERROR_ARGUMENT,
            "the count is 5, but keys has 4 elements");
    REFUSED(gantry_sort(stream, NEW(int, 4), GANTRY_SORT_OPTIONS(.count = GANTRY_COUNT(-1))), GANTRY_ERROR_ARGUMENT,
            "the count is -1, which is negative");
    REFUSED(gantry_sort(stream, NEW(int, 4), GANTRY_SORT_OPTIONS(.count = GANTRY_COUNT(2.5))), GANTRY_ERROR_TYPE,
            "the count must be an integer");
    REFUSED(gantry_sort(stream, NEW(int, 4), GANTRY_SORT_OPTIONS(.count = GANTRY_COUNT(NEW(int, 2)))),
            GANTRY_ERROR_ARGUMENT, "the count has 2 elements, but must have 1");
}

TEST(overlapping_buffers) {
    gantry_buffer *all = NEW(int, 8);
    REFUSED(gantry_scan(stream, keep(gantry_buffer_slice(all, 1, 4)), keep(gantry_buffer_slice(all, 0, 4)), GANTRY_SUM,
                        NULL),
            GANTRY_ERROR_ARGUMENT, "output overlaps input; to work in place");
    all = NEW(int, 8);
    REFUSED(gantry_select(stream, all, NEW(int, 1), all, "x", NULL), GANTRY_ERROR_ARGUMENT, "output overlaps input");
    all = NEW(int, 8);
    REFUSED(gantry_sort_by_key(stream, all, all, NULL), GANTRY_ERROR_ARGUMENT, "keys overlaps values");
}

TEST(buffers_that_no_kernel_can_take) {
    REFUSED(gantry_sort(stream, keep(gantry_buffer_from(stream, (&(point){1, 2}), 1)), NULL), GANTRY_ERROR_TYPE,
            "gantry_buffer_from_typed()");
    REFUSED(gantry_sort(stream, NEW(huge, 1), NULL), GANTRY_ERROR_LIMIT, "elements of 257 bytes, and the most is 256");
    REFUSED(gantry_sort(stream, keep(gantry_buffer_new_pitched(stream, GANTRY_TYPE(int), 3, 2, 1)), NULL),
            GANTRY_ERROR_ARGUMENT, "keys has gaps between its rows");
}

TEST(struct_that_kernels_were_never_told_of) {
    REFUSED(gantry_sort(stream, NEW(point, 4), GANTRY_SORT_OPTIONS(.less = "a.x < b.x")), GANTRY_ERROR_COMPILE,
            "the element type, which gantry_device_include() must declare");
}

TEST(null_buffer_keeps_the_message_that_says_why) {
    gantry_clear_error();
    REFUSED(gantry_sort(stream, NULL, NULL), GANTRY_ERROR_ARGUMENT, "gantry_sort: keys is NULL");
    gantry_fail(GANTRY_ERROR_MEMORY, "the reason");
    REFUSED(gantry_sort(stream, NULL, NULL), GANTRY_ERROR_MEMORY, "the reason");
    CHECK_FAILS(gantry_sparse_multiply(NULL, NULL, NULL, NULL), GANTRY_ERROR_MEMORY, "the reason");
}

TEST(bad_expressions) {
    REFUSED(gantry_transform(stream, NEW(int, 4), NEW(int, 4), NULL, NULL), GANTRY_ERROR_ARGUMENT,
            "the transform is missing");
    REFUSED(gantry_reduce(stream, NEW(int, 1), NEW(int, 4), GANTRY_OPERATOR("a + b", NULL), NULL),
            GANTRY_ERROR_ARGUMENT, "the identity is missing");
    REFUSED(gantry_reduce(stream, NEW(int, 1), NEW(int, 4), GANTRY_OPERATOR("a + typo", "0"), NULL),
            GANTRY_ERROR_COMPILE, "typo");
    REFUSED(gantry_select(stream, NEW(int, 4), NEW(int, 1), NEW(int, 4), "x > y", NULL), GANTRY_ERROR_COMPILE,
            "condition");
    REFUSED(gantry_scan(stream, NEW(int, 4), NEW(int, 4), GANTRY_SUM, GANTRY_SCAN_OPTIONS(.second = NEW(int, 4))),
            GANTRY_ERROR_ARGUMENT, "no transform uses it");
    static char endless[20000];
    memset(endless, 'x', sizeof endless - 1);
    REFUSED(gantry_transform(stream, NEW(int, 4), NEW(int, 4), endless, NULL), GANTRY_ERROR_LIMIT, "16384 bytes");
}

TEST(options_without_their_size_or_from_a_later_release) {
    REFUSED(gantry_sort(stream, NEW(int, 4), &(gantry_sort_options){.descending = true}), GANTRY_ERROR_ARGUMENT,
            "struct_size");
    struct {
        gantry_sort_options known;
        size_t unknown;
    } later = {{.struct_size = sizeof later}, 1};
    REFUSED(gantry_sort(stream, NEW(int, 4), &later.known), GANTRY_ERROR_UNSUPPORTED, "this release");
}

TEST(matrices_that_do_not_fit) {
    CHECK(!gantry_sparse_new(stream, GANTRY_TYPE(float), 4, 5, 1, GANTRY_SPARSE_OPTIONS(.block_size = 2)));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_ARGUMENT, "4 x 5 can't be cut into blocks of 2 x 2");
    CHECK(!gantry_sparse_new(stream, GANTRY_TYPE(float), (size_t)1 << 31, 1, 1, NULL));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_LIMIT, "the most for each is 2147483647");
    gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(float), 2, 3, 6, NULL);
    REFUSED(gantry_sparse_multiply(stream, NEW(float, 2), matrix, NEW(float, 2)), GANTRY_ERROR_ARGUMENT,
            "vector has 2 elements, but must have 3");
    REFUSED(gantry_sparse_assemble(stream, matrix, NEW(int, 2), NEW(int, 2), NEW(double, 2), NULL), GANTRY_ERROR_TYPE,
            "values is a buffer of double, but the matrix is a buffer of float");
    REFUSED(gantry_sparse_assemble(stream, matrix, NEW(int, 2), NEW(int, 3), NEW(float, 2), NULL),
            GANTRY_ERROR_ARGUMENT, "rows has 2 elements, but columns has 3");
    gantry_sparse_free(matrix);
}

TEST(histograms_segments_and_searches) {
    REFUSED(gantry_histogram(stream, NEW(int, 4), NEW(float, 9), 1, 1, NULL), GANTRY_ERROR_ARGUMENT,
            "the bins go from 1 to 1, which is no finite, rising range");
    REFUSED(gantry_histogram(stream, NEW(short, 4), NEW(float, 9), 0, 1, NULL), GANTRY_ERROR_TYPE,
            "must hold integers of 4 or 8 bytes");
    REFUSED(gantry_histogram(stream, NEW(int, 0), NEW(float, 9), 0, 1, NULL), GANTRY_ERROR_ARGUMENT, "has 0 bins");
    REFUSED(gantry_segmented_reduce(stream, NEW(int, 2), NEW(int, 9), NEW(int, 4), GANTRY_SUM, NULL),
            GANTRY_ERROR_ARGUMENT, "results has room for 2 elements, but needs room for 3");
    REFUSED(gantry_segmented_sort(stream, NEW(int, 9), NULL, NEW(int, 0), NULL), GANTRY_ERROR_ARGUMENT,
            "offsets is empty");
    REFUSED(gantry_segmented_scan(stream, NEW(int, 9), NEW(int, 9), NEW(float, 2), GANTRY_SUM, NULL), GANTRY_ERROR_TYPE,
            "offsets is a buffer of float, but must hold integers");
    REFUSED(gantry_lower_bound(stream, NEW(int, 2), NEW(point, 9), NEW(point, 2), NULL), GANTRY_ERROR_TYPE,
            "the option `less` must say how to compare");
    REFUSED(gantry_argmax(stream, NEW(uint8_t, 1), NULL, NEW(float, 300), NULL), GANTRY_ERROR_TYPE,
            "can't count up to 300");
    REFUSED(gantry_reduce(stream, NEW(uint64_t, 1), NEW(int, 4), GANTRY_SUM, NULL), GANTRY_ERROR_TYPE,
            "but input is a buffer of int");
}
