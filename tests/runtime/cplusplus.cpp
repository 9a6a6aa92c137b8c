/* The macros work from C++, with the same checks. */
#include "harness.h"

#include <cstdint>
#include <vector>

GANTRY_SHARE(particle_source, struct particle { float x, y, mass; };)

enum class Sign : std::int8_t { minus = -1 };

TEST(arguments_are_checked_through_overloads) {
    std::vector<float> values{1, 2, 3, 4};
    gantry_buffer *x = gantry_buffer_from(stream, values.data(), values.size()),
                  *y = gantry_buffer_from(stream, values.data(), 4);
    gantry_buffer *wide = gantry_buffer_new(stream, GANTRY_TYPE(double), 4);
    gantry_kernel *saxpy = gantry_kernel_for(gpu, "float a, const float *x, float *y", "y[i] += a * x[i];");
    gantry_for(stream, saxpy, values.size(), 3.0, x, y);
    gantry_for_shaped(stream, saxpy, GANTRY_SHAPE(.block = {32}), GANTRY_RANGE(4, 1), Sign::minus, x, y);
    gantry_download(stream, y, values.data(), 4);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK((values == std::vector<float>{3, 6, 9, 12}));

    gantry_for(stream, saxpy, 4, 2.0f, wide, y);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_TYPE,
                "saxpy: argument 2 (const float *x) is a buffer of double");
    gantry_for(stream, saxpy, 4);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_ARGUMENT, "takes 3 arguments");
    for (gantry_buffer *buffer : {x, y, wide})
        gantry_buffer_free(buffer);
    gantry_kernel_free(saxpy);
}

TEST(structs_and_options) {
    gantry_device_include(gpu, particle_source);
    gantry_module *module =
        gantry_module_compile(gpu, "__global__ void weigh(particle p, float *out) { *out = SCALE * p.mass; }",
                              GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST("SCALE=2"), .line_info = true));
    gantry_kernel *weigh = gantry_module_kernel(module, "weigh");
    gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(float), 1);
    float weight = 0;
    gantry_launch(stream, weigh, GANTRY_SHAPE(.grid = {1}, .block = {1}), GANTRY_VALUE(particle, particle{0, 0, 21}),
                  out);
    gantry_download(stream, out, &weight, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(weight, 42);

    struct particle {
        double mass;
    };
    gantry_launch(stream, weigh, nullptr, GANTRY_VALUE(particle, particle{1}), out);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_TYPE,
                "argument 1 (particle p) is a particle (8 bytes), but the kernel's particle has 12");
    gantry_buffer_free(out);
    gantry_kernel_free(weigh);
    gantry_module_free(module);
}

/* As CUDA's header declares it. */
struct __half { // NOLINT(bugprone-reserved-identifier)
    unsigned short bits;
};

TEST(an_array_of_halves_is_not_one_of_bfloat16) {
    const __half one[] = {{0x3c00}};
    gantry_buffer *halves = gantry_buffer_from(stream, one, 1), *others = gantry_buffer_new(stream, GANTRY_BFLOAT16, 1);
    CHECK_CONTAINS(gantry_buffer_type(halves).name, "__half");
    CHECK_STICKS(gantry_upload(stream, others, one, 1), GANTRY_ERROR_TYPE, "the host's array holds __half");
    gantry_buffer_free(others);
    gantry_buffer_free(halves);
}
