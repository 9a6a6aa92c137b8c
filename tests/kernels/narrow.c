/* Half, bfloat16 and fp8 as numbers: in fills, scalars, algorithms and graphs. */

#include "graphs.h"

#include <math.h>
#include <stdint.h>

static const struct format {
    gantry_type type;
    int fraction_bits, bias;
    unsigned largest; /* the bits of the largest finite value */
} formats[] = {
    {{"__half", 2, GANTRY_KIND_STRUCT}, 10, 15, 0x7bff},
    {{"__nv_fp8_e4m3", 1, GANTRY_KIND_STRUCT}, 3, 7, 0x7e},
    {{"__nv_bfloat16", 2, GANTRY_KIND_STRUCT}, 7, 127, 0x7f7f},
    {{"__nv_fp8_e5m2", 1, GANTRY_KIND_STRUCT}, 2, 15, 0x7b},
};

static double value_of(const struct format *format, unsigned bits) {
    unsigned sign = 1U << (8 * format->type.size - 1), one = 1U << format->fraction_bits;
    int exponent = (int)(bits % sign / one);
    double fraction = (double)(bits % one) / one;
    double magnitude = exponent ? ldexp(1 + fraction, exponent - format->bias) : ldexp(fraction, 1 - format->bias);
    return bits & sign ? -magnitude : magnitude;
}

static unsigned bits_at(const gantry_buffer *buffer, size_t index) {
    unsigned bits = 0;
    gantry_buffer *element = gantry_buffer_slice(buffer, index, 1);
    gantry_download_typed(stream, element, gantry_buffer_type(buffer), &bits, 1);
    gantry_buffer_free(element);
    CHECK_OK(gantry_stream_sync(stream));
    return bits;
}

static float float_in(const gantry_buffer *buffer) {
    float value = 0;
    gantry_download(stream, buffer, &value, 1);
    CHECK_OK(gantry_stream_sync(stream));
    return value;
}

static unsigned filled_with(gantry_buffer *buffer, double value) {
    CHECK_OK(gantry_fill(stream, buffer, value));
    return bits_at(buffer, 2);
}

GRAPH_TEST(a_fill_rounds_to_the_nearest_and_ties_to_even) {
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        gantry_buffer *buffer = keep(gantry_buffer_new(stream, format->type, 3));
        unsigned sign = 1U << (8 * format->type.size - 1);
        for (unsigned bits = 0; bits < format->largest; bits += format->type.size == 1 ? 1 : 127) {
            double tie = (value_of(format, bits) + value_of(format, bits + 1)) / 2;
            CHECK_EQ(filled_with(buffer, -value_of(format, bits)), sign | bits);
            CHECK_EQ(filled_with(buffer, tie), bits + bits % 2);
            CHECK_EQ(filled_with(buffer, nextafter(tie, INFINITY)), bits + 1);
        }
        CHECK_EQ(filled_with(buffer, value_of(format, format->largest)), format->largest);
        CHECK_EQ(filled_with(buffer, NAN), sign - 1);
        CHECK_STICKS(gantry_fill(stream, buffer, 1.2 * value_of(format, format->largest)), GANTRY_ERROR_TYPE,
                     "which doesn't fit in __");
    }
    CHECK_EQ(filled_with(keep(gantry_buffer_new(stream, GANTRY_BFLOAT16, 3)), -INFINITY), 0xff80);
    CHECK_EQ(filled_with(keep(gantry_buffer_new(stream, GANTRY_FP8_E5M2, 3)), INFINITY), 0x7c);
    CHECK_STICKS(gantry_fill(stream, keep(gantry_buffer_new(stream, GANTRY_FP8_E4M3, 3)), INFINITY), GANTRY_ERROR_TYPE,
                 "is inf, which doesn't fit in __nv_fp8_e4m3");
}

GRAPH_TEST(numbers_and_variables_pass_for_narrow_parameters) {
    gantry_kernel *add =
        keep_kernel(gantry_kernel_map(gpu, "__half a, __nv_bfloat16 b, __nv_fp8_e4m3 c, __nv_fp8_e5m2 d, float *sum",
                                      "sum = 2 * a + b + (c + d) + (c < 0)"));
    gantry_buffer *sum = keep(gantry_buffer_new(stream, GANTRY_TYPE(float), 1));
    gantry_var *b = gantry_var_new(graph, 257);
    gantry_map(recorder, add, 1.5f, b, -0.25, 3U, sum);
    CHECK_OK(gantry_graph_launch(stream, graph));
    CHECK_EQ(float_in(sum), 3 + 256 + 2.75 + 1);
    gantry_var_set(b, -259);
    CHECK_OK(gantry_graph_launch(stream, graph));
    CHECK_EQ(float_in(sum), 3 - 260 + 2.75 + 1);
    CHECK_STICKS(gantry_map(stream, add, 70000, 0, 0, 0, sum), GANTRY_ERROR_TYPE,
                 "is 70000, which doesn't fit in __half");
}

#ifdef __FLT16_MANT_DIG__
__extension__ typedef _Float16 float16;

GRAPH_TEST(float16_is_half_and_not_bfloat16) {
    float16 values[] = {1};
    gantry_buffer *halves = keep(gantry_buffer_from(stream, values, 1));
    CHECK(strcmp(gantry_buffer_type(halves).name, "__half") == 0);
    CHECK(gantry_type_equal(__extension__ GANTRY_TYPE(_Float16), GANTRY_HALF));
    CHECK_OK(gantry_fill(stream, halves, values[0]));
    CHECK_EQ(bits_at(halves, 0), 0x3c00);
    gantry_kernel *clear = keep_kernel(gantry_kernel_map(gpu, "__nv_bfloat16 *x", "x = 0"));
    CHECK_STICKS(gantry_map(stream, clear, halves), GANTRY_ERROR_TYPE, "is a buffer of __half");
    CHECK_STICKS(gantry_upload(stream, keep(gantry_buffer_new(stream, GANTRY_BFLOAT16, 1)), values, 1),
                 GANTRY_ERROR_TYPE, "holds __nv_bfloat16, but the host's array holds _Float16");
    CHECK_OK(gantry_upload(stream, keep(gantry_buffer_new(stream, (gantry_type){"weight", 2, 0}, 1)), values, 1));
}
#endif

GRAPH_TEST(a_struct_of_the_users_own_may_be_called_half) {
    struct {
        uint16_t bits;
    } values[] = {{7}};
    gantry_device_include(gpu, "typedef struct { unsigned short bits; } __half;");
    gantry_buffer *own = keep(gantry_buffer_new(stream, GANTRY_HALF, 1));
    CHECK_OK(gantry_upload(stream, own, values, 1));
    CHECK_OK(gantry_transform(stream, own, own, "{uint16_t(x.bits + 1)}", NULL));
    CHECK_EQ(bits_at(own, 0), 8);
}

enum { COUNT = 5003 };

/* Small whole numbers of both signs, which every format holds. */
static float sample(size_t index) {
    return (float)(index * 7919 % 13) - 5;
}

static void check_algorithms(const struct format *format, bool in_full) {
    static float values[COUNT];
    static uint8_t sorted[2 * COUNT];
    float expected = 0;
    for (size_t i = 0; i < COUNT; i++)
        expected += values[i] = sample(i);
    gantry_buffer *x = keep(gantry_buffer_new(stream, format->type, COUNT));
    gantry_buffer *one = keep(gantry_buffer_new(stream, format->type, 1));
    gantry_buffer *sum = keep(gantry_buffer_new(stream, GANTRY_TYPE(float), 1));
    gantry_transform(stream, x, keep(gantry_buffer_from(stream, values, COUNT)), "x", NULL);
    gantry_reduce(stream, one, x, GANTRY_MAX, NULL);
    CHECK_EQ(value_of(format, bits_at(one, 0)), 7);
    gantry_reduce(stream, one, x, GANTRY_MAX, GANTRY_REDUCE_OPTIONS(.count = GANTRY_COUNT(1)));
    CHECK_EQ(value_of(format, bits_at(one, 0)), -5);
    if (!in_full)
        return;
    gantry_sort(stream, x, NULL);
    gantry_reduce(stream, sum, x, GANTRY_SUM, NULL);
    gantry_download_typed(stream, x, format->type, sorted, COUNT);
    CHECK_EQ(float_in(sum), expected);
    double previous = -5;
    for (size_t i = 0; i < COUNT; i++) {
        unsigned bits = 0;
        memcpy(&bits, sorted + i * format->type.size, format->type.size);
        CHECK(value_of(format, bits) >= previous);
        previous = value_of(format, bits);
    }
    CHECK_EQ(previous, 7);
}

GRAPH_TEST(they_convert_reduce_and_sort) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        check_algorithms(&formats[i], i < 2);
}

GRAPH_TEST(a_total_must_hold_the_elements) {
    gantry_buffer *half = keep(gantry_buffer_new(stream, GANTRY_HALF, 1));
    gantry_buffer *bfloat = keep(gantry_buffer_new(stream, GANTRY_BFLOAT16, 1));
    gantry_buffer *fp8 = keep(gantry_buffer_new(stream, GANTRY_FP8_E4M3, 1));
    CHECK_STICKS(gantry_reduce(stream, bfloat, half, GANTRY_SUM, NULL), GANTRY_ERROR_TYPE,
                 "result is a buffer of __nv_bfloat16, but input is a buffer of __half");
    CHECK_STICKS(gantry_reduce(stream, ints(1, 0), half, GANTRY_SUM, NULL), GANTRY_ERROR_TYPE, "buffer of __half");
    CHECK_STICKS(gantry_reduce(stream, fp8, fp8, GANTRY_SUM, NULL), GANTRY_ERROR_COMPILE,
                 "keep a total in a wider type");
}

GRAPH_TEST(maps_of_halves_fuse_and_hide_no_pointers) {
    gantry_kernel *twice = keep_kernel(gantry_kernel_map(gpu, "__half *x", "x = x + x"));
    gantry_buffer *exposed = keep(gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1));
    gantry_buffer *x = keep(gantry_buffer_new(stream, GANTRY_HALF, 67));
    CHECK(gantry_buffer_host(exposed));
    gantry_fill(stream, x, 0.75);
    gantry_fill(recorder, exposed, 0);
    for (int i = 0; i < 3; i++)
        gantry_map(recorder, twice, x);
    CHECK_OK(gantry_graph_launch(stream, graph));
    CHECK_EQ(value_of(formats, bits_at(x, 66)), 6);
    CHECK_EQ(gantry_graph_get_info(graph)->edges, 2);
    CHECK(gantry_graph_get_info(graph)->fused_nodes >= 2);
}
