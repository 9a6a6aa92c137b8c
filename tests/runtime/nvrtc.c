/* What the CUDA back end learns from NVRTC, which works without a GPU. */
#include "fixtures.h"

#include "compile/source.h"

#include <stdlib.h>

/* Takes a source the whole way to NVRTC, whichever back end the tests run on. */
static gantry_status compile(const char *text, const char *kernel, GtCompiled *compiled) {
    GtBackend real = *gt_backend_select();
    real.compile = gt_nvrtc_compile;
    gantry_device device = {.backend = &real, .info.compute_capability = 90, .lock = PTHREAD_MUTEX_INITIALIZER};
    GtSource source = {0};
    CHECK_OK(gt_source_init(&source, &device, &(GtSourceText){.text = text},
                            GANTRY_MODULE_OPTIONS(.name = "my file.cu", .no_disk_cache = true)));
    gantry_status status =
        gt_source_build(&source, &device, &(GtBuild){.kernels = &kernel, .kernel_count = kernel != NULL}, compiled);
    gt_source_clear(&source);
    return status;
}

TEST(the_signature_tells_each_parameter) {
    GtCompiled compiled = {0};
    CHECK_OK(compile("#include <gantry/view.cuh>\ntypedef struct { float x[3]; } triple; enum side : short { left };\n"
                     "template <typename T> __global__ void k(T, const triple *__restrict__, side, void *, "
                     "gantry::view<const bool, 2>) {}",
                     "k<unsigned long>", &compiled));
    CHECK(strncmp(compiled.kernels[0].symbol, "_Z1kIm", 6) == 0);
    CHECK(strcmp(compiled.kernels[0].signature, "v r u 8 \np r s 12 triple\nv r i 2 \np w v 0 \n2 r b 1 \n") == 0);
    gt_compiled_clear(&compiled);
}

TEST(a_kernel_may_share_its_name_with_a_built_in) {
    GtCompiled compiled = {0};
    CHECK_OK(compile("__global__ void norm(int *) {}", "norm", &compiled));
    CHECK_CONTAINS(compiled.kernels[0].symbol, "_Z4normPi");
    gt_compiled_clear(&compiled);
}

TEST(a_reference_is_no_parameter) {
    GtCompiled compiled = {0};
    CHECK_FAILS(compile("__global__ void k(const float &x) {}", "k", &compiled), GANTRY_ERROR_COMPILE,
                "can't be a reference");
}

static bool has_globals(const char *text) {
    GtCompiled compiled = {0};
    CHECK_OK(compile(text, "k", &compiled));
    bool has = compiled.has_writable_globals;
    gt_compiled_clear(&compiled);
    return has;
}

TEST(only_the_users_variables_count_as_globals) {
    CHECK(!has_globals("__global__ void k(float *x) { __shared__ float s[2]; s[threadIdx.x] = *x; assert(*x); "
                       "printf(\"%f\", sinf(s[0])); }"));
    CHECK(!has_globals("constexpr int n = 3; __global__ void k(int *x) { *x = n; }"));
    CHECK(has_globals("__device__ int n; __global__ void k() { n++; }"));
    CHECK(has_globals("__global__ void k(int *x) { static int n; *x = n++; }"));
    CHECK(has_globals("__constant__ int n; __global__ void k(int *x) { *x = n; }"));
    CHECK(has_globals("__managed__ int n; __global__ void k() { n++; }"));
}

TEST(the_log_has_the_form_that_editors_follow) {
    GtCompiled compiled = {0};
    CHECK_FAILS(compile("\nint f() { return true ? g(1): 2; }", NULL, &compiled), GANTRY_ERROR_COMPILE,
                "my file.cu:2: error");
    CHECK_CONTAINS(gantry_last_error(), "g(1): 2");
}

TEST(the_stand_ins_agree_with_the_toolkits_headers) {
    GtCompiled compiled = {0};
    char text[1024];
    snprintf(text, sizeof text,
             "%s#include <cuda_fp16.h>\n#if __has_include(<cuda/std/cstdint>)\n#include "
             "<cuda/std/cstdint>\n#endif\n__global__ void k(__half *, int64_t) {}",
             gt_standard_includes);
    CHECK_OK(compile(text, "k", &compiled));
    CHECK_CONTAINS(compiled.kernels[0].signature, "p w s 2 __half\nv r i 8");
    gt_compiled_clear(&compiled);
}

TEST_ALONE(without_nvrtc_the_message_says_what_to_do) {
    GtCompiled compiled = {0};
    setenv("GANTRY_NVRTC", "/no/such/libnvrtc.so", true);
    CHECK_FAILS(compile("", NULL, &compiled), GANTRY_ERROR_UNSUPPORTED, "needs NVRTC, which was not found");
}
