/* The user's macros and names reach the user's expressions, and none of Gantry's own source. */
#include "graphs.h"

static const char everyday_macros[] =
    "#define T 100\n#define N 3\n#define X 640\n#define Y 480\n#define Size 4\n#define Offset 1\n#define Index int\n"
    "#define count 9\n#define size 8\n#define first 7\n#define value 6\n#define type float\n#define range 5\n#define k "
    "2\n"
    "#define a 0.5f\n#define block_size 64\n#define tile_size 16\n#define condition 0\n#define READ 1\n"
    "#define min(p, q) ((p) < (q) ? (p) : (q))\n";

GRAPH_TEST(algorithms_compile_after_everyday_macros) {
    gantry_device_include(gpu, everyday_macros);
    gantry_buffer *x = keep(gantry_buffer_from(stream, ((int[]){200, 1, 300, 2}), 4)), *y = ints(4, 0),
                  *one = ints(1, 0);
    gantry_sort(stream, x, NULL);
    CHECK_EQ(int_at(x, 1), 2);
    gantry_select(stream, y, one, x, "x > T", NULL);
    CHECK_EQ(int_at(one, 0), 2);
    gantry_reduce(stream, one, x, GANTRY_MIN, GANTRY_REDUCE_OPTIONS(.transform = "x * N + X + T + block_size"));
    CHECK_EQ(int_at(one, 0), 3 + 640 + 100 + 64);
}

GRAPH_TEST(loops_fused_maps_and_modules_compile_after_them) {
    gantry_device_include(gpu, everyday_macros);
    gantry_buffer *x = ints(4, 1);
    gantry_kernel *scale = keep_kernel(gantry_kernel_map(gpu, "int *x", "x *= k"));
    gantry_map(recorder, scale, x);
    gantry_map(recorder, scale, x);
    gantry_for(recorder, keep_kernel(gantry_kernel_for(gpu, "int *x", "x[i] += T + k;")), 4, x);
    gantry_module *module = gantry_module_compile(
        gpu, "#include <gantry/view.cuh>\n__global__ void add(gantry::view<int> v) { v[0] += N; }", NULL);
    gantry_launch_blocks(recorder, keep_kernel(gantry_module_kernel(module, "add")), GANTRY_SHAPE(.block = {1}), 1, x);
    gantry_module_free(module);
    launch();
    CHECK_EQ(info().fused_nodes, 1);
    CHECK_EQ(int_at(x, 0), 4 + 102 + 3);
}

GRAPH_TEST(a_conditional_compiles_after_them) {
    skip_unless(test_has_conditionals(), "this device has no conditionals");
    gantry_device_include(gpu, everyday_macros);
    gantry_buffer *x = ints(1, 1);
    gantry_if(recorder, x);
    gantry_fill(recorder, x, 5);
    gantry_end(recorder);
    launch();
    CHECK_EQ(int_at(x, 0), 5);
}

GANTRY_SHARE(names_source, typedef struct { int key; } X; static const int Y = 10, thread_rows = 3;)

GRAPH_TEST(the_users_types_and_constants_may_have_gantrys_names) {
    gantry_device_include(gpu, names_source);
    gantry_buffer *y = ints(2, 0), *second = keep(gantry_buffer_from_typed(stream, GANTRY_TYPE(X), (X[]){{4}, {5}}, 2));
    gantry_transform(stream, y, y, "y.key * Y + min(i, thread_rows)", GANTRY_TRANSFORM_OPTIONS(.second = second));
    CHECK_EQ(int_at(y, 1), 5 * Y + thread_rows - 2);
}

GRAPH_TEST(a_macro_from_an_included_header_is_kept_out_too) {
    char path[4200], include[4300];
    snprintf(path, sizeof path, "%s/sizes.h", test_folder());
    FILE *header = fopen(path, "w");
    CHECK(header && fputs("#define step 3\n", header) >= 0 && fclose(header) == 0);
    snprintf(include, sizeof include, "#include \"%s\"", path);
    gantry_device_include(gpu, include);
    gantry_buffer *x = ints(2, 0);
    gantry_iota(stream, x, 1, 10);
    CHECK_EQ(int_at(x, 1), 11);
}
