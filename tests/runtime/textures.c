/* Textures and surfaces. The expected samples follow from the filtering rules in CUDA's programming guide. */
#include "fixtures.h"

#include <math.h>
#include <stdint.h>

static gantry_texture *new_filled(gantry_type type, const gantry_texture_options *options, const void *values,
                                  size_t count) {
    gantry_texture *texture = gantry_texture_new(stream, type, options);
    gantry_buffer *buffer = gantry_buffer_from_typed(stream, type, values, count);
    CHECK_OK(gantry_copy_to_texture(stream, texture, buffer));
    gantry_buffer_free(buffer);
    return texture;
}

/* One kernel for all the ways of reading, to save compiling. */
enum { FLOAT_1D, FLOAT_2D, FLOAT_3D, LAST_OF_FOUR, SHORT_1D };

static gantry_kernel *new_reader(void) {
    return gantry_kernel_for(gpu, "cudaTextureObject_t t, int how, float x, float y, float z, float *out",
                             "if (how == 0) *out = tex1D<float>(t, x);"
                             "if (how == 1) *out = tex2D<float>(t, x, y);"
                             "if (how == 2) *out = tex3D<float>(t, x, y, z);"
                             "if (how == 3) *out = tex2D<float4>(t, x, y).w;"
                             "if (how == 4) *out = tex1D<short>(t, x);");
}

static float read_float(const gantry_buffer *buffer) {
    float value = NAN;
    gantry_download(stream, buffer, &value, 1);
    CHECK_OK(gantry_stream_sync(stream));
    return value;
}

static float sample(const gantry_texture *texture, int how, float x, float y, float z) {
    gantry_kernel *reader = new_reader();
    gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
    gantry_for(stream, reader, 1, gantry_texture_sampler(texture), how, x, y, z, out);
    float value = read_float(out);
    gantry_buffer_free(out);
    gantry_kernel_free(reader);
    return value;
}

TEST(samples_outside_follow_the_rule) {
    const float values[] = {1, 2, 4, 8}, positions[] = {-0.375f, 0.625f, 1.125f, 1};
    const float expected[][4] = {[GANTRY_OUTSIDE_CLAMP] = {1, 4, 8, 8},
                                 [GANTRY_OUTSIDE_ZERO] = {0, 4, 0, 4},
                                 [GANTRY_OUTSIDE_WRAP] = {4, 4, 1, 4.5f},
                                 [GANTRY_OUTSIDE_MIRROR] = {2, 4, 8, 8}};
    for (gantry_outside outside = 0; outside <= GANTRY_OUTSIDE_MIRROR; outside++) {
        gantry_texture *line = new_filled(
            GANTRY_TYPE(float),
            GANTRY_TEXTURE_OPTIONS(.width = 4, .outside = outside, .interpolate = true, .unit_coordinates = true),
            values, 4);
        for (size_t i = 0; i < COUNT_OF(positions); i++)
            CHECK_EQ(sample(line, FLOAT_1D, positions[i], 0, 0), expected[outside][i]);
        gantry_texture_free(line);
    }
}

TEST(samples_blend_in_three_dimensions) {
    const float values[] = {0, 1, 10, 11, 100, 101, 110, 111};
    gantry_texture *blended =
        new_filled(GANTRY_TYPE(float), GANTRY_TEXTURE_OPTIONS(.width = 2, .height = 2, .depth = 2, .interpolate = true),
                   values, 8);
    CHECK_EQ(sample(blended, FLOAT_3D, 0.75f, 1, 1.25f), 0.25 + 5 + 75);
    gantry_texture_free(blended);
    gantry_texture *nearest =
        new_filled(GANTRY_TYPE(float), GANTRY_TEXTURE_OPTIONS(.width = 2, .height = 2, .depth = 2), values, 8);
    CHECK_EQ(sample(nearest, FLOAT_3D, 0.75f, 1, 1.25f), 110);
    gantry_texture_free(nearest);
}

TEST(channels_are_read_as_their_type_says) {
    gantry_texture *photo = new_filled(
        GANTRY_TYPE(uint8_t), GANTRY_TEXTURE_OPTIONS(.width = 1, .height = 2, .channels = 4, .unit_values = true),
        (uint8_t[]){1, 2, 3, 255, 5, 6, 7, 51}, 8);
    CHECK_EQ(sample(photo, LAST_OF_FOUR, 0, 0, 0), 1);
    CHECK(fabsf(sample(photo, LAST_OF_FOUR, 0, 1, 0) - 0.2f) < 1e-6f);
    gantry_texture *shorts = new_filled(GANTRY_TYPE(short), GANTRY_TEXTURE_OPTIONS(.width = 2), (short[]){7, -300}, 2);
    CHECK_EQ(sample(shorts, SHORT_1D, 1, 0, 0), -300);
    gantry_texture *halves = new_filled(GANTRY_HALF, GANTRY_TEXTURE_OPTIONS(.width = 2), (uint16_t[]){0, 0xc100}, 2);
    CHECK_EQ(sample(halves, FLOAT_1D, 1, 0, 0), -2.5);
    gantry_texture_free(halves);
    gantry_texture_free(shorts);
    gantry_texture_free(photo);
}

TEST(a_graph_orders_keeps_and_swaps_textures) {
    const gantry_texture_options *size = GANTRY_TEXTURE_OPTIONS(.width = 3, .height = 2);
    gantry_texture *image = gantry_texture_new(stream, GANTRY_TYPE(float), size);
    gantry_texture *other = new_filled(GANTRY_TYPE(float), size, (float[]){1, 2, 3, 4, 5, 6}, 6);
    gantry_buffer *rows = gantry_buffer_new_pitched(stream, GANTRY_TYPE(float), 3, 2, 1);
    gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
    gantry_kernel *reader = new_reader();
    gantry_kernel *draw = gantry_kernel_for(gpu, "cudaSurfaceObject_t s",
                                            "float old = surf2Dread<float>(s, 4 * i, j, cudaBoundaryModeZero);"
                                            "surf2Dwrite(old + 10 * j + i, s, 4 * i, j, cudaBoundaryModeZero);");
    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_stream *recorder = gantry_graph_recorder(graph);
    gantry_var *source = gantry_var_new(graph, gantry_texture_sampler(image));
    gantry_fill(recorder, rows, 100);
    gantry_copy_to_texture(recorder, image, rows);
    gantry_for(recorder, draw, GANTRY_RANGE(4, 3), gantry_texture_surface(image));
    gantry_for(recorder, reader, 1, source, FLOAT_2D, 2, 1, 0, out);
    gantry_copy_from_texture(recorder, rows, image);
    gantry_texture_free(image);

    float texels[6];
    gantry_graph_launch(stream, graph);
    gantry_download(stream, rows, texels, 6);
    CHECK_EQ(read_float(out), 112);
    CHECK(texels[0] == 100 && texels[2] == 102 && texels[3] == 110);
    CHECK_OK(gantry_var_set(source, gantry_texture_sampler(other)));
    gantry_texture_free(other);
    gantry_graph_launch(stream, graph);
    gantry_graph_free(graph);
    CHECK_EQ(read_float(out), 6);
    gantry_kernel_free(draw);
    gantry_kernel_free(reader);
    gantry_buffer_free(out);
    gantry_buffer_free(rows);
}

static void check_refused(gantry_type type, const gantry_texture_options *options, gantry_status status,
                          const char *cause) {
    CHECK(!gantry_texture_new(stream, type, options));
    CHECK_STICKS(gantry_last_status(), status, cause);
}

TEST(an_impossible_texture_is_refused) {
    const gantry_type real = GANTRY_TYPE(float), whole = GANTRY_TYPE(int);
    const gantry_status bad = GANTRY_ERROR_ARGUMENT;
    check_refused(GANTRY_TYPE(double), GANTRY_TEXTURE_OPTIONS(.width = 1), GANTRY_ERROR_TYPE, "not double");
    check_refused(real, NULL, bad, "a width of 0");
    check_refused(real, GANTRY_TEXTURE_OPTIONS(.width = 1, .depth = 1), bad, "no height");
    check_refused(real, GANTRY_TEXTURE_OPTIONS(.width = 1, .channels = 3), bad, "channels");
    check_refused(real, GANTRY_TEXTURE_OPTIONS(.width = 1, .outside = GANTRY_OUTSIDE_WRAP), bad, "unit_coordinates");
    check_refused(whole, GANTRY_TEXTURE_OPTIONS(.width = 1, .unit_values = true), bad, "8 or 16 bits");
    check_refused(whole, GANTRY_TEXTURE_OPTIONS(.width = 1, .interpolate = true), bad, "interpolated");
    check_refused(real, GANTRY_TEXTURE_OPTIONS(.width = 1 << 20), GANTRY_ERROR_LIMIT, "1048576 x 0 x 0");
}

TEST(a_texture_in_the_wrong_place_is_refused) {
    gantry_texture *line = gantry_texture_new(stream, GANTRY_TYPE(float), GANTRY_TEXTURE_OPTIONS(.width = 4));
    gantry_buffer *ints = new_ramp(4, 0), *out = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
    gantry_kernel *reader = new_reader();
    gantry_arg sampler = gantry_texture_sampler(line);
    CHECK_STICKS(gantry_copy_to_texture(stream, line, ints), GANTRY_ERROR_TYPE,
                 "holds int, but the texture holds float");
    CHECK_STICKS(gantry_copy_from_texture(stream, out, line), GANTRY_ERROR_ARGUMENT, "but the texture has 4");
    CHECK_STICKS(gantry_copy_to_texture(stream, NULL, out), GANTRY_ERROR_ARGUMENT, "the texture is NULL");
    CHECK_STICKS(gantry_for(stream, reader, 1, sampler, 0, 0, 0, 0, sampler), GANTRY_ERROR_TYPE,
                 "argument 6 (float *out) is a texture's sampler");
    CHECK_STICKS(gantry_for(stream, reader, 1, gantry_texture_surface(line), 0, 0, 0, 0, out), GANTRY_ERROR_TYPE,
                 "is a texture's surface, which is for a cudaSurfaceObject_t");
    CHECK_STICKS(gantry_for(stream, reader, 1, gantry_texture_sampler(NULL), 0, 0, 0, 0, out), GANTRY_ERROR_ARGUMENT,
                 "the texture is NULL");
    gantry_kernel *map = gantry_kernel_map(gpu, "cudaTextureObject_t t, float *y", "y = tex1D<float>(t, y);");
    CHECK_STICKS(gantry_map(stream, map, sampler, out), GANTRY_ERROR_TYPE, "which a map can't take");
    gantry_kernel_free(map);
    gantry_kernel_free(reader);
    gantry_buffer_free(out);
    gantry_buffer_free(ints);
    gantry_texture_free(line);
}
