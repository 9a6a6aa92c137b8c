/* Modules: from source, files and images; templates, globals and linking. */
#include "fixtures.h"

#include "compile/kernel.h"

#include <sys/stat.h>

static const char answer_source[] = "__global__ void answer(int *out) { *out = 42; }\n";

TEST(kernels_are_found_however_they_are_declared) {
    gantry_module *module =
        gantry_module_compile(gpu,
                              "// __global__ void in_a_comment(int *out) {}\n"
                              "__global__ void norm(int *out) { *out = 5; }\n"
                              "#define DEFINE(name) __global__ void name(int *out) { *out = 3; }\n"
                              "extern \"C\" { __global__ void __launch_bounds__(64) plain(int *out) { *out = 1; } }\n"
                              "namespace deep { __global__ void nested(int *result) { *result = 2; } }\n"
                              "DEFINE(noted_stream)\n"
                              "template <typename T, int N> __global__ void constant(T *out) { *out = N; }\n",
                              NULL);
    CHECK_EQ(result_of(module, "plain"), 1);
    CHECK_EQ(result_of(module, "deep::nested"), 2);
    CHECK_EQ(result_of(module, "noted_stream"), 3);
    CHECK_EQ(result_of(module, "norm"), 5);
    CHECK_EQ(result_of(module, "constant<int, 4>"), 4);
    CHECK_NULL(gantry_module_kernel(module, "in_a_comment"), GANTRY_ERROR_NOT_FOUND,
               "has no kernel named in_a_comment; it has norm, plain");
    CHECK_NULL(gantry_module_kernel(module, "constant"), GANTRY_ERROR_NOT_FOUND, "template arguments");

    gantry_kernel *nested = gantry_module_kernel(module, "deep::nested"),
                  *noted_stream = gantry_module_kernel(module, "noted_stream");
    CHECK_CONTAINS(gantry_kernel_parameter(nested, 0), "int *result");
    CHECK_CONTAINS(gantry_kernel_parameter(noted_stream, 0), "int *");
    CHECK(!gantry_kernel_parameter(nested, 1));
    gantry_kernel_free(nested);
    gantry_kernel_free(noted_stream);
    gantry_module_free(module);
}

TEST(an_overloaded_kernel_does_not_spoil_its_module) {
    gantry_module *module = gantry_module_compile(gpu,
                                                  "__global__ void twin(int *) {}\n__global__ void twin(float *) "
                                                  "{}\n__global__ void single(int *out) { *out = 1; }",
                                                  NULL);
    CHECK_EQ(gantry_last_status(), GANTRY_OK);
    CHECK_EQ(result_of(module, "single"), 1);
    CHECK_NULL(gantry_module_kernel(module, "twin"), GANTRY_ERROR_NOT_FOUND, "can't be overloaded");
    gantry_module_free(module);
}

TEST(globals_are_buffers_that_all_kernels_share) {
    gantry_module *module =
        gantry_module_compile(gpu,
                              "__constant__ int table[3];\n__device__ int total = 100;\n"
                              "template <int I> __global__ void add(int *out) { *out = total += table[I]; }\n",
                              GANTRY_MODULE_OPTIONS(.kernels = GANTRY_LIST("add<0>", "add<2>")));
    gantry_buffer *table = gantry_module_global(module, "table", GANTRY_TYPE(int)),
                  *total = gantry_module_global(module, "total", GANTRY_TYPE(int));
    CHECK_EQ(gantry_buffer_count(table), 3);
    gantry_upload(stream, table, ((int[]){1, 2, 3}), 3);
    CHECK_EQ(result_of(module, "add<0>"), 101);
    CHECK_EQ(result_of(module, "add<2>"), 104);
    CHECK_NULL(gantry_module_kernel(module, "add<1>"), GANTRY_ERROR_NOT_FOUND, "list it in the .kernels");
    CHECK_NULL(gantry_module_global(module, "table", GANTRY_TYPE(double)), GANTRY_ERROR_TYPE, "table has 12 bytes");
    CHECK_NULL(gantry_module_global(module, "tabel", GANTRY_TYPE(int)), GANTRY_ERROR_NOT_FOUND,
               "no global named tabel");
    gantry_module_free(module);
    CHECK_EQ(int_at(total, 0), 104);
    gantry_buffer_free(table);
    gantry_buffer_free(total);
}

TEST(a_file_finds_its_headers_however_it_was_saved) {
    char folder[4200];
    snprintf(folder, sizeof folder, "%s/more headers", test_folder());
    CHECK(mkdir(folder, 0700) == 0);
    write_text("more headers/far.h",
               "#include <stdint.h>\n#include <math.h>\nstatic inline int32_t far(void) { return (int)M_PI * 10; }\n");
    write_text("near.cuh", "\xEF\xBB\xBF#pragma once\r\n#define NEAR \\\r\n\t200\r\n");
    const char *path =
        write_text("my kernel.cu", "\xEF\xBB\xBF#include \"near.cuh\"\r\n#include <far.h>\r\n#include \"kept.h\"\r\n"
                                   "__global__ void sum(int *out)\r\n{\r\n\t*out = NEAR + far() + GIVEN + KEPT;\r\n}");
    gantry_module *module = gantry_module_compile_file(
        gpu, path,
        GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST("GIVEN=4"), .include_folders = GANTRY_LIST(folder),
                              .headers = GANTRY_LIST("kept.h", "#define KEPT 1000")));
    CHECK_EQ(result_of(module, "sum"), 1234);
    gantry_module_free(module);
}

TEST(a_compile_error_names_the_file_and_line) {
    gantry_device_include(gpu, "typedef int shifts_the_lines;\n\n\n");
    const char *path = write_text("broken.cu", "\n__global__ void broken(int *out) {\n    *out = misspelt;\n}\n");
    CHECK_NULL(gantry_module_compile_file(gpu, path, NULL), GANTRY_ERROR_COMPILE, "/broken.cu:3:");
    write_text("broken.h", "\n\nconstexpr int next = misspelt;\n");
    CHECK_NULL(gantry_module_compile_file(gpu, write_text("includer.cu", "#include \"broken.h\"\n"), NULL),
               GANTRY_ERROR_COMPILE, "/broken.h:3:");

    char place[1024];
    snprintf(place, sizeof place, "%s:%d: ", __FILE__, __LINE__ + 1);
    CHECK(!gantry_module_compile(gpu, "\nnonsense;", NULL));
    CHECK_CONTAINS(gantry_last_error(), place);
    CHECK_CONTAINS(gantry_last_error(), "source:2:");
}

TEST(what_is_no_source_file_is_named) {
    CHECK_NULL(gantry_module_compile_file(gpu, "no/such.cu", NULL), GANTRY_ERROR_NOT_FOUND,
               "can't read no/such.cu: No such file");
    CHECK_NULL(gantry_module_compile_file(gpu, test_folder(), NULL), GANTRY_ERROR_ARGUMENT, "not a regular file");
    CHECK_NULL(gantry_module_compile_file(gpu, write_bytes("wide.cu", "\xFF\xFE/\0/\0", 6), NULL),
               GANTRY_ERROR_ARGUMENT, "save source as UTF-8");
}

TEST(short_macros_do_not_reach_gantrys_own_code) {
    const gantry_module_options *options =
        GANTRY_MODULE_OPTIONS(.defines = GANTRY_LIST("T=int", "N=3", "TWICE(x)=(2 * (x))", "P"));
    gantry_device_include(gpu, "#define K 10\n#define Lanes 0\n#define Rank 0");
    gantry_module *module = gantry_module_compile(
        gpu, "#define I 100\n#define A 0\n__global__ void sum(T *out) { *out = TWICE(N) + P + K + I; }", options);
    CHECK_EQ(result_of(module, "sum"), 117);
    gantry_kernel *add =
        gantry_kernel_map_at(gpu, "T *x, gantry::view<const T> more", "x += N + more[0]", options, NULL);
    gantry_buffer *x = new_ramp(1, 1), *more = new_ramp(1, 20);
    gantry_map(stream, add, x, more);
    CHECK_EQ(int_at(x, 0), 24);
    gantry_buffer_free(x);
    gantry_buffer_free(more);
    gantry_kernel_free(add);
    gantry_module_free(module);
}

TEST(a_key_names_one_module_or_kernel) {
    gantry_module *first = gantry_module_compile(gpu, answer_source, GANTRY_MODULE_OPTIONS(.key = "answer"));
    gantry_module *second = gantry_module_compile(gpu, "never compiled", GANTRY_MODULE_OPTIONS(.key = "answer"));
    CHECK(first && first == second);
    gantry_kernel *kernel = gantry_module_kernel(first, "answer");
    CHECK(!gantry_kernel_recall(gpu, "mine"));
    CHECK_OK(gantry_kernel_remember(kernel, "mine"));
    gantry_kernel_free(kernel);
    CHECK(gantry_kernel_recall(gpu, "mine") == kernel);
    gantry_kernel_free(kernel);
    gantry_module_free(first);
    gantry_module_free(second);
}

static gantry_module *built_ahead(void) {
    gantry_module *module = gantry_module_compile(
        gpu, "struct pair { int a, b; };\n__global__ void scale(float by, pair p, int *out) { *out = by * p.b; }",
        NULL);
    size_t size;
    const void *image = gantry_module_image(module, &size);
    const char *path = write_bytes("scale.bin", image, size);
    CHECK_NULL(gantry_module_load(gpu, image, size / 2, NULL), GANTRY_ERROR_COMPILE, "cut short");
    gantry_module_free(module);
    return gantry_module_load_file(gpu, path, NULL);
}

typedef struct pair {
    int a, b;
} pair;

TEST(an_image_checks_sizes) {
    gantry_module *module = built_ahead();
    gantry_kernel *scale = gantry_module_kernel(module, "scale");
    gantry_buffer *out = new_ramp(1, 0);
    const gantry_shape *one = GANTRY_SHAPE(.grid = {1}, .block = {1});
    pair p = {0, 7};
    CHECK_EQ(gantry_module_origin(module), GANTRY_ORIGIN_IMAGE);
    gantry_launch(stream, scale, one, 2.0f, GANTRY_VALUE(pair, p), out);
    CHECK_EQ(int_at(out, 0), 14);
    CHECK_STICKS(gantry_launch(stream, scale, one, 2.0, GANTRY_VALUE(pair, p), out), GANTRY_ERROR_TYPE,
                 "argument 1 (4 bytes) is a double, which takes 8");
    CHECK_STICKS(gantry_launch(stream, scale, one, 2.0f), GANTRY_ERROR_ARGUMENT, "takes 3 arguments");
    CHECK_NULL(gantry_module_kernel(module, "scal"), GANTRY_ERROR_NOT_FOUND, "has no kernel named scal");
    gantry_buffer_free(out);
    gantry_kernel_free(scale);
    gantry_module_free(module);
}

TEST(an_image_with_a_signature_checks_types) {
    gantry_module *module = built_ahead();
    gantry_kernel *scale =
        gantry_module_kernel_typed(module, "scale", "float by, const struct pair p, int32_t *restrict out");
    gantry_buffer *out = new_ramp(1, 0), *floats = gantry_buffer_as(out, GANTRY_TYPE(float));
    const gantry_shape *one = GANTRY_SHAPE(.grid = {1}, .block = {1});
    pair p = {0, 7};
    gantry_launch(stream, scale, one, 3, GANTRY_VALUE(pair, p), out);
    CHECK_EQ(int_at(out, 0), 21);
    CHECK_STICKS(gantry_launch(stream, scale, one, 3, GANTRY_VALUE(pair, p), floats), GANTRY_ERROR_TYPE,
                 "(int32_t *restrict out) is a buffer of float");
    CHECK_NULL(gantry_module_kernel_typed(module, "scale", "double by, pair p, int *out"), GANTRY_ERROR_TYPE,
               "parameter 1 has 4 bytes, but \"double by\" has 8");
    CHECK_NULL(gantry_module_kernel_typed(module, "scale", "float by"), GANTRY_ERROR_TYPE,
               "has 3 parameters, but the signature gives 1");
    CHECK_NULL(gantry_module_kernel_typed(module, "scale", "float by, pair p, int &out"), GANTRY_ERROR_ARGUMENT,
               "is not a number, a struct or a pointer");
    gantry_buffer_free(out);
    gantry_buffer_free(floats);
    gantry_kernel_free(scale);
    gantry_module_free(module);
}

TEST(a_signature_tells_whether_pointers_can_hide) {
    gantry_module *module = built_ahead();
    static const char *const signatures[] = {"float by, long p, void *out", "float by, long p, int **out",
                                             "float by, pair p, int *out", NULL};
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        gantry_kernel *scale = gantry_module_kernel_typed(module, "scale", signatures[i]);
        CHECK_EQ(scale->hides_pointers, i > 0);
        gantry_kernel_free(scale);
    }
    gantry_module_free(module);
}

static gantry_module *load_ptx(const char *version) {
    char ptx[512];
    int size = snprintf(
        ptx, sizeof ptx,
        "\xEF\xBB\xBF.version %s\r\n.target sm_75\r\n.address_size 64\r\n.visible .entry seven(.param .u64 out) {\r\n"
        ".reg .u64 address;\r\nld.param.u64 address, [out];\r\nst.u32 [address], 7;\r\nret;\r\n}",
        version);
    return gantry_module_load(gpu, ptx, (size_t)size, GANTRY_MODULE_OPTIONS(.max_registers = 32, .line_info = true));
}

TEST(ptx_loads_unless_it_is_newer_than_the_driver) {
    test_needs_gpu("the emulator can't run PTX");
    gantry_module *module = load_ptx("7.0");
    CHECK_EQ(result_of(module, "seven"), 7);
    gantry_module_free(module);
    char both[100];
    int driver = gantry_device_get_info(gpu)->driver_version;
    snprintf(both, sizeof both, "It is PTX 99.9, and the driver is that of CUDA %d.%d", driver / 1000,
             driver % 1000 / 10);
    CHECK(!load_ptx("99.9"));
    CHECK_CONTAINS(gantry_last_error(), both);
}

TEST(rubbish_is_no_image) {
    CHECK_NULL(gantry_module_load(gpu, "", 0, NULL), GANTRY_ERROR_ARGUMENT, "is empty");
    CHECK_NULL(gantry_module_load(gpu, "\x50\xED\x55\xBA\1\0\x10\0\xFF\xFF\0\0\0\0\0\0", 16, NULL),
               GANTRY_ERROR_COMPILE, "cut short");
    CHECK(!gantry_module_load(gpu, "neither PTX nor a cubin", 23, GANTRY_MODULE_OPTIONS(.name = "junk")));
    CHECK_CONTAINS(gantry_last_error(), "loading junk: ");
}

TEST(modules_link) {
    const gantry_module_options *relocatable = GANTRY_MODULE_OPTIONS(.relocatable = true);
    gantry_module *parts[] = {
        gantry_module_compile(gpu, "__device__ int triple(int);\n__global__ void use(int *out) { *out = triple(5); }",
                              relocatable),
        gantry_module_compile(gpu,
                              "__device__ int triple(int x) { assert(x); if (x < 0) printf(\"%d\", x); return 3 * x; }",
                              relocatable),
    };
    CHECK_NULL(gantry_module_kernel(parts[0], "use"), GANTRY_ERROR_STATE, "link it");
    CHECK_NULL(gantry_module_link(parts, 1, NULL), GANTRY_ERROR_COMPILE, "triple");
    gantry_module *linked = gantry_module_link(parts, 2, NULL);
    CHECK_NULL(gantry_module_link(&linked, 1, NULL), GANTRY_ERROR_ARGUMENT, ".relocatable = true");
    gantry_module_free(parts[0]);
    gantry_module_free(parts[1]);
    CHECK_EQ(result_of(linked, "use"), 15);
    gantry_kernel *use = gantry_module_kernel(linked, "use");
    CHECK_STICKS(gantry_launch(stream, use, NULL, 1), GANTRY_ERROR_TYPE, "argument 1 (int *out)");
    gantry_kernel_free(use);
    gantry_module_free(linked);
}

TEST(the_standard_headers_have_stand_ins) {
    gantry_kernel *facts = gantry_kernel_for(
        gpu, "int *out",
        "struct gap { char a; uint64_t b; };\n"
        "*out = (offsetof(gap, b) == 8) + (INT64_MIN < INT_MIN) + (1 + FLT_EPSILON > 1.0f) + (DBL_MAX < INFINITY) +\n"
        "       (NAN != NAN) + (UINT32_MAX == 4294967295u) + (SIZE_MAX == (size_t)-1) + (out != NULL);");
    gantry_buffer *out = new_ramp(1, 0);
    gantry_for(stream, facts, 1, out);
    CHECK_EQ(int_at(out, 0), 8);
    gantry_buffer_free(out);
    gantry_kernel_free(facts);
}

TEST(a_file_written_for_nvcc_compiles_unedited) {
    gantry_module *module = gantry_module_compile(
        gpu,
        "#include <cassert>\n#include <cfloat>\n#include <climits>\n#include <cmath>\n#include <cstddef>\n"
        "#include <cstdint>\n#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <cuda_runtime.h>\n"
        "#include <cinttypes>\nstatic_assert(sizeof PRIu64 == 4);\n"
        "__global__ void root(std::int32_t *restrict out) { *out = uint(std::sqrt(49.0f)) * std::lrint(std::sqrtf(1)); "
        "}",
        NULL);
    CHECK_EQ(result_of(module, "root"), 7);
    gantry_module_free(module);
}

TEST(the_toolkits_headers_are_found) {
    gantry_module *module = gantry_module_compile(
        gpu, "#include <cuda_fp16.h>\n__global__ void half_of(int *out) { *out = __half2int_rn(__float2half(9.0f)); }",
        NULL);
    CHECK_EQ(result_of(module, "half_of"), 9);
    gantry_module_free(module);
}
