/* A message names the first cause, and the place in the user's source. */
#include "fixtures.h"

#include "compile/kernel.h"
#include "compile/module.h"

#include <stdlib.h>

/* "FILE:LINE:", for a line of this file. */
static const char *place(int line) {
    static char text[1024];
    snprintf(text, sizeof text, "%s:%d:", __FILE__, line);
    return text;
}

/* Fails before it reaches the compiler, with a message that has the type in it. */
static gantry_kernel *unnamed_parameter(const char *type) {
    return gantry_kernel_map(gpu, type, "");
}

TEST(a_null_kernel_reports_the_first_that_failed) {
    gantry_kernel *first = unnamed_parameter("short *"), *second = unnamed_parameter("long *");
    gantry_for(stream, first, 1);
    gantry_for(stream, second, 1);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_ARGUMENT, "\"short *\" has none\nAnother failed later: ");
}

TEST(a_failure_of_another_kind_of_handle_is_not_the_cause) {
    gantry_device_open(99);
    gantry_buffer *pair = new_ramp(2, 0), *beyond = gantry_buffer_slice(pair, 1, 5);
    gantry_kernel *broken = unnamed_parameter("short *");
    gantry_module_load_file(gpu, "/no/such.cubin", NULL);
    gantry_device_open(98);
    for (int use = 0; use < 2; use++) {
        gantry_for(stream, broken, 1);
        CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_ARGUMENT, "\"short *\" has none");
        gantry_iota(stream, beyond, 0, 1);
        CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_ARGUMENT, "a slice of 5 elements");
    }
    gantry_buffer_free(pair);
}

TEST(a_cause_passes_through_the_handles_that_are_made_from_it) {
    gantry_module *missing = gantry_module_load_file(gpu, "/no/such.cubin", NULL);
    gantry_device_open(99);
    gantry_kernel *kernel = gantry_module_kernel(missing, "k");
    gantry_device_open(98);
    CHECK_STICKS(gantry_launch(stream, kernel, NULL), GANTRY_ERROR_NOT_FOUND, "/no/such.cubin");
}

TEST(a_failure_that_was_read_or_cleared_is_not_blamed_again) {
    for (int cleared = 0; cleared < 2; cleared++) {
        CHECK(!unnamed_parameter("short *"));
        if (cleared)
            gantry_clear_error();
        else
            CHECK_CONTAINS(gantry_last_error(), "short");
        gantry_for(stream, unnamed_parameter("long *"), 1);
        CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_ARGUMENT, "\"long *\" has none");
        CHECK(!strstr(gantry_last_error(), "short"));
    }
}

TEST(failed_copies_and_fills_name_their_place) {
    gantry_buffer *two = new_ramp(2, 0), *three = new_ramp(3, 0);
    int values[3] = {0};
    CHECK_STICKS(gantry_copy(stream, two, three), GANTRY_ERROR_ARGUMENT, place(__LINE__));
    CHECK_STICKS(gantry_fill(stream, two, 0.5), GANTRY_ERROR_TYPE, place(__LINE__));
    CHECK_STICKS(gantry_upload(stream, two, values, 3), GANTRY_ERROR_ARGUMENT, place(__LINE__));
    CHECK_STICKS(gantry_download(stream, two, values, 3), GANTRY_ERROR_ARGUMENT, place(__LINE__));
    CHECK_STICKS((gantry_copy)(stream, two, three), GANTRY_ERROR_ARGUMENT, "copy: the target has 2");

    gantry_graph *graph = gantry_graph_new(gpu);
    gantry_var *source = gantry_var_new(graph, two);
    gantry_copy(gantry_graph_recorder(graph), two, gantry_var_buffer(source));
    gantry_var_set(source, three);
    CHECK_STICKS(gantry_graph_launch(stream, graph), GANTRY_ERROR_ARGUMENT, place(__LINE__ - 2));
    gantry_graph_free(graph);
    gantry_buffer_free(two);
    gantry_buffer_free(three);
}

TEST(a_compile_error_shows_its_line) {
    CHECK_NULL(gantry_module_compile(gpu, "\n  int f() { return absent + 1; }", NULL), GANTRY_ERROR_COMPILE,
               "int f() { return absent + 1; }");
    const gantry_module_options *options =
        GANTRY_MODULE_OPTIONS(.headers = GANTRY_LIST("a.h", "\nint g = absent + 2;"));
    CHECK_NULL(gantry_module_compile(gpu, "#include \"a.h\"", options), GANTRY_ERROR_COMPILE, "int g = absent + 2;");
    gantry_device_include(gpu, "int fine();");
    gantry_device_include(gpu, "int h = absent + 3;");
    CHECK_NULL(gantry_module_compile(gpu, "", NULL), GANTRY_ERROR_COMPILE, "int h = absent + 3;");
}

TEST(a_bodys_lines_are_those_of_the_c_file) {
    const char *path = write_text("my main.c", "\n\nkernel = gantry_kernel_for(gpu,\n    \"int *y\",\n"
                                               "    \"int a = 1;\\nint b = 2;\\n\"\n\n    \"y[i] = absent;\");\n");
    const char *body = "int a = 1;\nint b = 2;\ny[i] = absent;";
    /* gcc gives a call's first line, and clang its last. */
    for (int line = 3; line <= 7; line += 4)
        CHECK_NULL(gantry_kernel_for_at(gpu, "int *y", body, NULL, &(gantry_site){path, line, NULL}),
                   GANTRY_ERROR_COMPILE, "my main.c:7:");
    CHECK_NULL(gantry_kernel_for_at(gpu, "int *y", "\ny[i] = absent;", NULL, &(gantry_site){"gone.c", 40, NULL}),
               GANTRY_ERROR_COMPILE, "gone.c:41:");
}

TEST(a_profiler_can_tell_unnamed_loops_apart) {
    gantry_kernel *placed =
        gantry_kernel_for_at(gpu, "int *x", "x[i] = 1;", NULL, &(gantry_site){"src/heat.c", 18, NULL});
    gantry_kernel *first = gantry_kernel_for_at(gpu, "int *x", "x[i] = 2;", NULL, NULL);
    gantry_kernel *second = gantry_kernel_for_at(gpu, "int *x", "x[i] = 3;", NULL, NULL);
    CHECK(placed && first && second);
    CHECK_CONTAINS(placed->module->first.compiled.kernels->symbol, "gantry_for_heat_c_18");
    CHECK(strcmp(first->module->first.compiled.kernels->symbol, second->module->first.compiled.kernels->symbol) != 0);
    CHECK(strcmp(gantry_kernel_get_info(placed)->name, "gantry_for") == 0);

    gantry_kernel *elsewhere = gantry_kernel_for(gpu, "int *x", "x[i] = 1;");
    CHECK(elsewhere == placed);
    gantry_kernel *kernels[] = {placed, first, second, elsewhere};
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        gantry_kernel_free(kernels[i]);
}

/* The header says of each, in one of these ways, that the process must end. */
TEST(every_sticky_error_in_cuda_h_is_a_fault) {
    FILE *header = fopen(TEST_TOOLKIT_HEADERS "/cuda.h", "r");
    CHECK(header);
    int found = 0;
    bool sticky = false;
    for (char line[1024]; fgets(line, sizeof line, header);) {
        sticky = (sticky && !strstr(line, "/**")) || strstr(line, "inconsistent state") || strstr(line, "relaunched");
        const char *equals = strchr(line, '=');
        if (!sticky || !equals || strncmp(line + strspn(line, " "), "CUDA_ERROR_", strlen("CUDA_ERROR_")) != 0)
            continue;
        found++;
        if (gt_check(gpu->backend, (CUresult)strtol(equals + 1, NULL, 10), "running") != GANTRY_ERROR_FAULT)
            test_fail(__FILE__, __LINE__, "this is not a fault: %s", line);
    }
    fclose(header);
    CHECK(found >= 9);
}
