/* Arguments are checked against a kernel's real parameters. */
#include "compile/qualifiers.h"
#include "fixtures.h"

#include <limits.h>
#include <stdint.h>

GANTRY_SHARE(
    particle_source, typedef struct { float x, y, mass; } particle; typedef struct { float r, g, b; } colour;
    typedef struct body_tag { int32_t id; } body;)

TEST(first_program) {
    float xs[] = {1, 2, 3, 4}, ys[] = {10, 20, 30, 40};
    gantry_buffer *x = gantry_buffer_from(stream, xs, 4), *y = gantry_buffer_from(stream, ys, 4);
    gantry_kernel *saxpy = new_saxpy();
    gantry_for(stream, saxpy, 4, 2.0f, x, y);
    gantry_download(stream, y, ys, 4);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(ys[0] == 12 && ys[1] == 24 && ys[2] == 36 && ys[3] == 48);
    gantry_kernel_free(saxpy);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
}

TEST(double_for_float_is_converted_but_its_buffer_is_refused) {
    float one = 1, result = 0;
    gantry_buffer *x = gantry_buffer_from(stream, &one, 1), *y = gantry_buffer_from(stream, &result, 1);
    gantry_buffer *wide = gantry_buffer_new(stream, GANTRY_TYPE(double), 1);
    gantry_kernel *saxpy = new_saxpy();
    gantry_for(stream, saxpy, 1, 0.1, x, y);
    gantry_download(stream, y, &result, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(result == 0.1f);

    char expected[1024];
    snprintf(expected, sizeof expected, "%s:%d: saxpy: argument 2 (const float *x) is a buffer of double", __FILE__,
             __LINE__ + 1);
    gantry_for(stream, saxpy, 1, 2.0f, wide, y);
    CHECK_EQ(gantry_stream_sync(stream), GANTRY_ERROR_TYPE);
    CHECK(strcmp(gantry_last_error(), expected) == 0);
    gantry_kernel_free(saxpy);
    gantry_buffer_free(x);
    gantry_buffer_free(y);
    gantry_buffer_free(wide);
}

TEST(wrong_count_or_kind_names_the_parameters) {
    gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
    gantry_kernel *saxpy = new_saxpy();
    CHECK_STICKS(gantry_for(stream, saxpy, 1, x, x), GANTRY_ERROR_ARGUMENT,
                 "saxpy: takes 3 arguments (float a, const float *x, float *y), but was given 2");
    CHECK_STICKS(gantry_for(stream, saxpy, 1, x, x, x), GANTRY_ERROR_TYPE, "argument 1 (float a) is a buffer of float");
    CHECK_STICKS(gantry_for(stream, saxpy, 1, 1, x, 0), GANTRY_ERROR_TYPE,
                 "argument 3 (float *y) is an int, not a buffer");
    CHECK_STICKS(gantry_for(stream, saxpy, 1, 1e300, x, x), GANTRY_ERROR_TYPE, "is 1e+300, which doesn't fit in float");
    CHECK_STICKS(gantry_for(stream, saxpy, -1, 1, x, x), GANTRY_ERROR_ARGUMENT, "the count is -1, which is negative");
    CHECK_STICKS(gantry_for(stream, saxpy, 1.5, 1, x, x), GANTRY_ERROR_TYPE,
                 "the count is a double (1.5), not an integer");
    CHECK_STICKS(gantry_launch(stream, saxpy, NULL, 1, x, x), GANTRY_ERROR_ARGUMENT, "use gantry_for()");
    gantry_kernel_free(saxpy);
    gantry_buffer_free(x);
}

TEST(integers_must_fit) {
    gantry_kernel *kernel =
        gantry_kernel_for(gpu, "int8_t a, unsigned short b, int c, uint64_t d, long e, bool f, long long *out",
                          "out[0] = a; out[1] = b; out[2] = c; out[3] = d >> 1; out[4] = e; out[5] = f;");
    gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(int64_t), 6);
    long long seen[6];
    gantry_for(stream, kernel, 1, -128, 65535, (long long)INT_MIN, UINT64_MAX, LLONG_MIN, true, out);
    gantry_download(stream, out, seen, 6);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(memcmp(seen, (long long[]){-128, 65535, INT_MIN, LLONG_MAX, LLONG_MIN, 1}, sizeof seen) == 0);

    CHECK_STICKS(gantry_for(stream, kernel, 1, 128, 0, 0, 0, 0, 0, out), GANTRY_ERROR_TYPE,
                 "(int8_t a) is 128, which doesn't fit");
    CHECK_STICKS(gantry_for(stream, kernel, 1, -129, 0, 0, 0, 0, 0, out), GANTRY_ERROR_TYPE, "(int8_t a) is -129");
    CHECK_STICKS(gantry_for(stream, kernel, 1, 0, 65536, 0, 0, 0, 0, out), GANTRY_ERROR_TYPE,
                 "(unsigned short b) is 65536");
    CHECK_STICKS(gantry_for(stream, kernel, 1, 0, 0, 2.0f, 0, 0, 0, out), GANTRY_ERROR_TYPE,
                 "(int c) is a float (2), not an integer");
    CHECK_STICKS(gantry_for(stream, kernel, 1, 0, 0, 0, -1, 0, 0, out), GANTRY_ERROR_TYPE, "(uint64_t d) is -1");
    CHECK_STICKS(gantry_for(stream, kernel, 1, 0, 0, 0, 0, UINT64_MAX, 0, out), GANTRY_ERROR_TYPE,
                 "(long e) is 18446744073709551615");
    CHECK_STICKS(gantry_for(stream, kernel, 1, 0, 0, 0, 0, 0, 2, out), GANTRY_ERROR_TYPE, "(bool f) is 2");
    gantry_kernel_free(kernel);
    gantry_buffer_free(out);
}

static const char attract_source[] = "__global__ void attract(particle sun, particle *swarm) {\n"
                                     "    swarm[threadIdx.x].mass = sun.mass + threadIdx.x;\n"
                                     "}\n"
                                     "__global__ void number(body *bodies) { bodies->id = 7; }\n";

TEST(structs_match_by_name_and_size) {
    gantry_device_include(gpu, particle_source);
    gantry_device_include(gpu, particle_source);
    gantry_module *module = gantry_module_compile(gpu, attract_source, NULL);
    gantry_kernel *attract = gantry_module_kernel(module, "attract");
    gantry_buffer *swarm = gantry_buffer_new(stream, GANTRY_TYPE(particle), 2),
                  *colours = gantry_buffer_new(stream, GANTRY_TYPE(colour), 2);
    const gantry_shape *two = GANTRY_SHAPE(.grid = {1}, .block = {2});
    particle sun = {0, 0, 100}, seen[2];
    gantry_fill(stream, swarm, 0);
    gantry_launch(stream, attract, two, GANTRY_VALUE(particle, sun), swarm);
    gantry_download(stream, swarm, seen, 2);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(seen[0].mass == 100 && seen[1].mass == 101);

    CHECK_STICKS(gantry_launch(stream, attract, two, GANTRY_VALUE(particle, sun), colours), GANTRY_ERROR_TYPE,
                 "attract: argument 2 (particle *swarm) is a buffer of colour");
    CHECK_STICKS(gantry_launch(stream, attract, two, GANTRY_VALUE(colour, (colour){1, 2, 3}), swarm), GANTRY_ERROR_TYPE,
                 "argument 1 (particle sun) is a colour");
    CHECK_STICKS(gantry_launch(stream, attract, two, 1.0f, swarm), GANTRY_ERROR_TYPE,
                 "argument 1 (particle sun) is a float");
    {
        typedef struct {
            double x, y, mass;
        } particle;
        CHECK_STICKS(gantry_launch(stream, attract, two, GANTRY_VALUE(particle, (particle){0, 0, 0}), swarm),
                     GANTRY_ERROR_TYPE, "is a particle (24 bytes), but the kernel's particle has 12");
    }
    gantry_buffer_free(swarm);
    gantry_buffer_free(colours);
    gantry_kernel_free(attract);
    gantry_module_free(module);
}

TEST(a_struct_matches_under_any_of_its_names) {
    gantry_device_include(gpu, particle_source);
    gantry_module *module = gantry_module_compile(gpu, attract_source, NULL);
    gantry_kernel *number = gantry_module_kernel(module, "number");
    body seen = {0};
    gantry_buffer *buffers[] = {gantry_buffer_new(stream, GANTRY_TYPE(body), 1),
                                gantry_buffer_new(stream, GANTRY_TYPE(struct body_tag), 1),
                                gantry_buffer_from(stream, &seen, 1)};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        seen.id = 0;
        gantry_launch(stream, number, GANTRY_SHAPE(.grid = {1}, .block = {1}), buffers[i]);
        gantry_download(stream, buffers[i], &seen, 1);
        CHECK_OK(gantry_stream_sync(stream));
        CHECK_EQ(seen.id, 7);
        gantry_buffer_free(buffers[i]);
    }
    gantry_kernel_free(number);
    gantry_module_free(module);
}

TEST(void_pointer_takes_any_buffer_and_null_is_explicit) {
    gantry_kernel *kernel =
        gantry_kernel_for(gpu, "const void *maybe, int *restrict out", "*out = maybe ? *(const int *)maybe : -5;");
    gantry_buffer *in = new_ramp(1, 9), *out = new_ramp(1, 0);
    gantry_for(stream, kernel, 1, in, out);
    CHECK_EQ(int_at(out, 0), 9);
    gantry_for(stream, kernel, 1, GANTRY_NULL, out);
    CHECK_EQ(int_at(out, 0), -5);
    gantry_buffer_free(in);
    gantry_buffer_free(out);
    gantry_kernel_free(kernel);
}

TEST(none_to_thirty_two_arguments) {
    char parameters[512] = "int *out", body[512] = "*out = 0";
    for (int i = 1; i < 32; i++) {
        snprintf(parameters + strlen(parameters), 16, ", int a%d", i);
        snprintf(body + strlen(body), 16, " + %d * a%d", i, i);
    }
    gantry_kernel *many = gantry_kernel_for(gpu, parameters, body), *none = gantry_kernel_for(gpu, "void", "");
    gantry_buffer *out = new_ramp(1, 0);
    CHECK_OK(gantry_for(stream, none, 1));
    gantry_for(stream, many, 1, out, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
               24, 25, 26, 27, 28, 29, 30, 31);
    CHECK_EQ(int_at(out, 0), 10416); /* the sum of the squares */
    gantry_buffer_free(out);
    gantry_kernel_free(many);
    gantry_kernel_free(none);
}

TEST(views_carry_their_extents_and_report_stray_indices) {
    gantry_kernel *poke = gantry_kernel_for_at(gpu, "gantry::view<int, 2> grid, int x", "grid(x, 1) = 5;",
                                               GANTRY_MODULE_OPTIONS(.checked = true), NULL);
    gantry_buffer *grid = gantry_buffer_new_pitched(stream, GANTRY_TYPE(int), 3, 2, 1),
                  *cube = gantry_buffer_new_3d(stream, GANTRY_TYPE(int), 2, 2, 2);
    int seen[6];
    gantry_buffer_set_name(grid, "heights");
    gantry_fill(stream, grid, 0);
    gantry_for(stream, poke, 1, grid, 2);
    gantry_download(stream, grid, seen, 6);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK(memcmp(seen, (int[]){0, 0, 0, 0, 0, 5}, sizeof seen) == 0);

    CHECK_OK(gantry_for(stream, poke, 1, grid, 3));
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "poke: heights: ");
    CHECK_STICKS(gantry_for(stream, poke, 1, cube, 0), GANTRY_ERROR_TYPE, "has 2 planes, so it needs a view of rank 3");
    gantry_buffer_free(grid);
    gantry_buffer_free(cube);
    gantry_kernel_free(poke);
}

TEST(a_table_of_pointers_converts_as_in_cplusplus) {
    gantry_device_include(gpu, "typedef float real;");
    gantry_kernel *reads = gantry_kernel_for(gpu, "const float *const *batch", "");
    gantry_kernel *writes = gantry_kernel_for(gpu, "const float **batch", "");
    gantry_kernel *plain = gantry_kernel_for(gpu, "float *const *batch", "");
    const gantry_type types[] = {
        GANTRY_TYPE(float *), GANTRY_TYPE(float const *), {"real*", 8, GANTRY_KIND_STRUCT}, GANTRY_TYPE(int *)};
    gantry_buffer *tables[COUNT_OF(types)];
    for (size_t i = 0; i < COUNT_OF(types); i++)
        tables[i] = gantry_buffer_new(stream, types[i], 1);
    for (size_t i = 0; i < 3; i++)
        CHECK_OK(gantry_for(stream, reads, 1, tables[i]));
    CHECK_OK(gantry_for(stream, writes, 1, tables[1]));
    CHECK_STICKS(gantry_for(stream, reads, 1, tables[3]), GANTRY_ERROR_TYPE, "is a buffer of int *");
    CHECK_STICKS(gantry_for(stream, writes, 1, tables[0]), GANTRY_ERROR_TYPE, "is a buffer of float *");
    CHECK_STICKS(gantry_for(stream, plain, 1, tables[1]), GANTRY_ERROR_TYPE, "is a buffer of float const *");
    for (size_t i = 0; i < COUNT_OF(types); i++)
        gantry_buffer_free(tables[i]);
    gantry_kernel_free(reads);
    gantry_kernel_free(writes);
    gantry_kernel_free(plain);
}

TEST(const_may_be_added_only_under_const) {
    CHECK(gt_qualifiers_convert("int **", "const int *const *", false));
    CHECK(gt_qualifiers_convert("struct cell *", "const volatile cell *", false));
    CHECK(!gt_qualifiers_convert("int **", "const int **", false));
    CHECK(!gt_qualifiers_convert("int **", "int *const *", true));
    CHECK(!gt_qualifiers_convert("volatile int *", "const int *", false));
    CHECK(!gt_qualifiers_convert("box<int> *", "box<const int> *", false));
    CHECK(!gt_qualifiers_convert("int **", "const int *", false));
}
