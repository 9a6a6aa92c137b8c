/* Maps: expressions over elements. */
#include "fixtures.h"

#include <stdint.h>

TEST(every_length_and_alignment_gives_the_plain_result) {
    gantry_kernel *mix =
        gantry_kernel_map(gpu, "int a, const int *x, const uint8_t *small, double *y", "a += small; y = a * x + i");
    uint8_t bytes[1100];
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        bytes[i] = (uint8_t)(i * 7);
    gantry_buffer *x = new_ramp(1100, 5), *small = gantry_buffer_from(stream, bytes, 1100),
                  *y = gantry_buffer_new(stream, GANTRY_TYPE(double), 1100);
    static const size_t cuts[][2] = {{0, 0}, {0, 1}, {0, 7}, {0, 8}, {0, 1029}, {1, 1024}, {4, 40}, {16, 1077}};
    for (size_t cut = 0; cut < COUNT_OF(cuts); cut++) {
        size_t first = cuts[cut][0], count = cuts[cut][1];
        gantry_buffer *parts[] = {gantry_buffer_slice(x, first, count), gantry_buffer_slice(small, first, count),
                                  gantry_buffer_slice(y, first, count)};
        double seen[1100];
        gantry_fill(stream, y, -1);
        gantry_map(stream, mix, 3, parts[0], parts[1], parts[2]);
        gantry_download(stream, y, seen, 1100);
        CHECK_OK(gantry_stream_sync(stream));
        for (size_t i = 0; i < 1100; i++)
            CHECK_EQ(seen[i], i < first || i >= first + count ? -1 : (double)((3 + bytes[i]) * (i + 5) + i - first));
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            gantry_buffer_free(parts[i]);
    }
    gantry_buffer_free(x);
    gantry_buffer_free(small);
    gantry_buffer_free(y);
    gantry_kernel_free(mix);
}

static gantry_kernel *new_doubler(void) {
    return gantry_kernel_map(gpu, "const int *x, int *y", "if (x % 2) y = 2 * x;");
}

TEST(an_element_that_is_not_assigned_keeps_its_value) {
    gantry_kernel *doubler = new_doubler();
    gantry_buffer *x = new_ramp(9, 0), *y = new_ramp(9, 100);
    gantry_map(stream, doubler, x, y);
    gantry_map(stream, doubler, x, x);
    CHECK(int_at(y, 2) == 102 && int_at(y, 3) == 6 && int_at(y, 8) == 108);
    CHECK(int_at(x, 2) == 2 && int_at(x, 3) == 6);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_kernel_free(doubler);
}

TEST(a_count_limits_a_map_and_never_passes_its_buffers) {
    gantry_kernel *doubler = new_doubler();
    gantry_buffer *x = new_ramp(10, 0), *y = new_ramp(10, 100), *head = gantry_buffer_slice(y, 0, 6),
                  *huge = new_ramp(1, 5000);
    gantry_for(stream, doubler, 2, x, y);
    CHECK(int_at(y, 1) == 2 && int_at(y, 3) == 103);
    gantry_for(stream, doubler, huge, x, head);
    CHECK(int_at(y, 5) == 10 && int_at(y, 7) == 107);
    CHECK_STICKS(gantry_for(stream, doubler, 7, x, head), GANTRY_ERROR_ARGUMENT,
                 "argument 2 (int *y) has 6 elements, but the count is 7");
    CHECK_STICKS(gantry_map(stream, doubler, x, head), GANTRY_ERROR_ARGUMENT,
                 "has 6 elements, but the buffers before it have 10");
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_buffer_free(head);
    gantry_buffer_free(huge);
    gantry_kernel_free(doubler);
}

TEST(a_race_between_arguments_is_refused) {
    gantry_kernel *doubler = new_doubler();
    gantry_buffer *all = new_ramp(10, 0), *head = gantry_buffer_slice(all, 0, 9),
                  *tail = gantry_buffer_slice(all, 1, 9);
    CHECK_STICKS(gantry_map(stream, doubler, head, tail), GANTRY_ERROR_ARGUMENT,
                 "argument 2 (int *y) is written, and overlaps argument 1 (const int *x)");
    CHECK_STICKS(gantry_map(stream, doubler, GANTRY_NULL, tail), GANTRY_ERROR_ARGUMENT, "is GANTRY_NULL");
    gantry_buffer_free(all);
    gantry_buffer_free(head);
    gantry_buffer_free(tail);
    gantry_kernel_free(doubler);
}

GANTRY_SHARE(
    point_source, typedef struct { float x, y, z; } point; static inline float dot(point p) { return p.x * p.y + p.z; })

TEST(structs_are_elements_and_a_multiply_is_rounded_before_an_add) {
    gantry_device_include(gpu, point_source);
    gantry_kernel *kernel = gantry_kernel_map(gpu, "point *p", "p.x = dot(p)");
    point values[] = {{1, 2, 3}, {1 + 0x1p-12f, 1 + 0x1p-12f, -1}};
    gantry_buffer *points = gantry_buffer_from_typed(stream, GANTRY_TYPE(point), values, 2);
    gantry_map(stream, kernel, points);
    gantry_download(stream, points, values, 2);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(values[0].x == dot((point){1, 2, 3}) && values[0].z == 3);
    CHECK(values[1].x == 0x1p-11f); /* fused, it would keep the product's last bit */
    gantry_buffer_free(points);
    gantry_kernel_free(kernel);
}
