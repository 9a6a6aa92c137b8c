/* Where maps are fused and edges are made programmatic, and that neither changes a result. */
#include "graphs.h"

#include "graph/executable.h"

#include <limits.h>

static gantry_kernel *map(const char *parameters, const char *body) {
    return keep_kernel(gantry_kernel_map(gpu, parameters, body));
}

static gantry_kernel *shift_map(void) {
    return map("int a, int *x", "x += a;");
}

static gantry_kernel *sum_map(void) {
    return map("const int *x, int *y", "y += x;");
}

static size_t fused(void) {
    CHECK_OK(gantry_graph_instantiate(graph));
    return info().fused_nodes;
}

GRAPH_TEST(a_fused_multiply_and_add_keep_their_two_roundings) {
    enum { N = 1001 };
    static float values[N], separate[N], together[N];
    for (int i = 0; i < N; i++)
        values[i] = 1.0f / (float)(i + 3);
    gantry_kernel *scale = map("float a, float *x", "x *= a;"), *shift = map("float a, float *x", "x += a;");
    gantry_buffer *buffers[] = {keep(gantry_buffer_from(stream, values, N)),
                                keep(gantry_buffer_from(stream, values, N))};
    gantry_stream *targets[] = {stream, recorder};
    for (int i = 0; i < 2; i++) {
        gantry_map(targets[i], scale, 3.3f, buffers[i]);
        gantry_map(targets[i], shift, -0.01f, buffers[i]);
    }
    CHECK_EQ(fused(), 1);
    launch();
    gantry_download(stream, buffers[0], separate, N);
    gantry_download(stream, buffers[1], together, N);
    CHECK_OK(gantry_stream_sync(stream));
    for (int i = 0; i < N; i++)
        CHECK_EQ(together[i], separate[i]);
    CHECK_CONTAINS(gantry_graph_dot(graph), "label=\"fused\"");
}

GRAPH_TEST(a_stage_sees_what_the_one_before_would_have_stored) {
    gantry_buffer *x = ints(1, INT_MAX / 2 + 1);
    gantry_map(recorder, map("int *x", "x *= 2;"), x);
    gantry_map(recorder, map("int *x", "x /= 2;"), x);
    CHECK_EQ(fused(), 1);
    launch();
    CHECK_EQ(int_at(x, 0), INT_MIN / 2);
}

GRAPH_TEST(stages_keep_their_own_names_returns_and_old_values) {
    gantry_buffer *x = ints(9, 1);
    gantry_map(recorder, map("const int *old, int *x", "x = 10; if (i % 2) return; x += old; // a comment"), x, x);
    gantry_map(recorder, map("int i, int *old", "int x = i++; old = old * x + i"), 100, x);
    CHECK_EQ(fused(), 1);
    launch();
    CHECK_EQ(int_at(x, 7), 1101);
    CHECK_EQ(int_at(x, 8), 1201);
}

GRAPH_TEST(stages_keep_the_types_that_they_declared) {
    gantry_device_include(gpu, "enum level { LOW, HIGH };\nint tell(char) { return 1; }\nint tell(int) { return 2; }");
    gantry_buffer *x = ints(4, 0);
    gantry_map(recorder, map("enum level l, int *restrict x", "x += l - 1 < 0 ? 10 : 20;"), 0, x);
    gantry_map(recorder, map("const char c, int *__restrict__ const x", "x += tell(c);"), 0, x);
    gantry_map(recorder, map("const int *__restrict old, int x[]", "x += old;"), x, x);
    CHECK_EQ(fused(), 2);
    launch();
    CHECK_EQ(int_at(x, 3), 22);
}

GRAPH_TEST(stages_keep_the_includes_that_they_were_made_with) {
    gantry_buffer *x = ints(4, 0);
    gantry_device_include(gpu, "#define STEP 1");
    gantry_map(recorder, map("int *x", "x += STEP;"), x);
    gantry_map(recorder, map("int *x", "x += 10 * STEP;"), x);
    gantry_device_include(gpu, "#undef STEP\n#define STEP 2");
    gantry_map(recorder, map("int *x", "x += 100 * STEP;"), x);
    CHECK_EQ(fused(), 1);
    launch();
    CHECK_EQ(int_at(x, 3), 211);
}

GRAPH_TEST(a_fused_kernel_follows_its_variables_in_place) {
    gantry_kernel *shift = shift_map(), *sum = sum_map();
    gantry_buffer *buffers[] = {ints(8, 0), ints(8, 0)};
    gantry_var *count = gantry_var_new(graph, 8), *step = gantry_var_new(graph, 1);
    gantry_var *x = gantry_var_new(graph, buffers[0]), *y = gantry_var_new(graph, buffers[1]);
    gantry_for(recorder, shift, count, step, x);
    gantry_for(recorder, sum, count, x, y);
    launch();
    gantry_var_set(x, buffers[1]);
    gantry_var_set(y, buffers[0]);
    gantry_var_set(step, 10);
    gantry_var_set(count, 4);
    launch();
    CHECK_EQ(int_at(buffers[0], 3) * 100 + int_at(buffers[1], 3), 1211);
    CHECK_EQ(int_at(buffers[0], 4) * 100 + int_at(buffers[1], 4), 101);
    CHECK(info().fused_nodes == 1 && info().instantiations == 1 && info().updates == 1);
}

GRAPH_TEST(maps_come_apart_when_their_buffers_come_to_overlap_in_part) {
    gantry_buffer *all = ints(9, 0), *y = ints(8, 0);
    gantry_var *x = gantry_var_new(graph, slice(all, 0, 8));
    gantry_map(recorder, shift_map(), 1, slice(all, 0, 8));
    gantry_map(recorder, sum_map(), x, y);
    CHECK_EQ(fused(), 1);
    gantry_var_set(x, slice(all, 1, 8));
    CHECK_EQ(fused(), 0);
    launch();
    CHECK_EQ(int_at(y, 6) * 10 + int_at(y, 7), 10);
}

GRAPH_TEST(a_stencil_is_not_fused_with_the_map_before_or_after_it) {
    gantry_kernel *shift = shift_map(), *pairs = map("const int *a, const int *b, int *y", "y = a + b;");
    gantry_buffer *all = ints(9, 0), *left = slice(all, 0, 8), *y = ints(8, 0);
    gantry_map(recorder, shift, 1, left);
    gantry_map(recorder, pairs, left, slice(all, 1, 8), y);
    gantry_map(recorder, shift, 10, left);
    CHECK_EQ(fused(), 0);
    launch();
    CHECK_EQ(int_at(y, 3) * 10 + int_at(y, 7), 21);
}

GRAPH_TEST(a_changed_range_takes_a_map_out_of_its_run) {
    gantry_kernel *shift = shift_map();
    gantry_buffer *x = ints(8, 0);
    gantry_map(recorder, shift, 1, x);
    gantry_for(recorder, shift, 8, 10, x);
    CHECK_EQ(fused(), 1);
    gantry_node_set(gantry_graph_last_node(graph), 0, 20);
    launch();
    gantry_node_set_range(gantry_graph_last_node(graph), GANTRY_RANGE(4));
    CHECK_EQ(fused(), 0);
    launch();
    CHECK_EQ(int_at(x, 3) * 100 + int_at(x, 4), 4222);
}

GRAPH_TEST(what_is_not_plainly_safe_or_useful_stays_apart) {
    gantry_kernel *shift = shift_map();
    gantry_buffer *x = ints(8, 0), *count = ints(1, 8);
    gantry_map(recorder, shift, 1, ints(8, 0));
    gantry_map(recorder, shift, 1, x);        /* shares nothing */
    gantry_for(recorder, shift, 4, 1, x);     /* another count */
    gantry_for(recorder, shift, count, 1, x); /* counts on the device */
    gantry_for(recorder, shift, count, 1, x);
    gantry_for_shaped(recorder, shift, GANTRY_SHAPE(.block = {32}), 8, 1, x);
    gantry_map(recorder, shift, 1, x);
    gantry_map(recorder, map("float *x", "x = 0;"), keep(gantry_buffer_as(x, GANTRY_TYPE(float)))); /* another type */
    gantry_if(recorder, count);
    gantry_map(recorder, shift, 1, x);
    gantry_else(recorder);
    gantry_map(recorder, shift, 10, x);
    gantry_end(recorder);
    gantry_map(recorder, shift, 100, x);
    CHECK_EQ(fused(), 0);
    launch();
    CHECK_EQ(int_at(x, 0), 101);
}

GRAPH_TEST(a_long_run_is_fused_in_pieces) {
    gantry_kernel *shift = shift_map();
    gantry_buffer *x = ints(5, 0);
    for (int i = 1; i <= 33; i++)
        gantry_map(recorder, shift, i, x);
    CHECK_EQ(fused(), 30);
    launch();
    CHECK_EQ(int_at(x, 4), 33 * 17);
}

GRAPH_TEST(bodies_that_do_not_compile_together_run_apart) {
    gantry_buffer *x = ints(1, 0);
    gantry_device_include(gpu, "enum class tally : int {};");
    gantry_map(recorder, shift_map(), 1, x);
    gantry_map(recorder, map("tally *x", "x = tally(int(x) + 10);"), x);
    CHECK_EQ(fused(), 0);
    CHECK_EQ(gantry_last_status(), GANTRY_OK);
    launch();
    CHECK_EQ(int_at(x, 0), 11);
}

GRAPH_TEST(only_a_lone_edge_between_generated_kernels_is_programmatic) {
    skip_unless(test_has_programmatic_edges(), "this GPU has no programmatic edges");
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(64, 0), *y = ints(64, 0);
    gantry_fill(recorder, x, 0);
    for (int i = 0; i < 100; i++)
        gantry_for(recorder, add, 64, 1, x);
    gantry_for(recorder, add, 64, 1, y);
    gantry_for(recorder, accumulate_kernel(), 64, x, y);
    launch();
    CHECK_EQ(info().programmatic_edges, 99);
    CHECK_OK(gantry_graph_configure(graph, GANTRY_GRAPH_OPTIONS(.no_programmatic_edges = true)));
    launch();
    CHECK_EQ(info().programmatic_edges, 0);
    CHECK_EQ(int_at(y, 63), 202);
}

/* Whether the first node, as the driver was last told of it, lets the second start as it begins. */
static bool releases(void) {
    static GtWork work;
    CUgraphNodeParams parameters;
    CHECK_OK(gantry_graph_instantiate(graph));
    CHECK_OK(gt_unit_parameters(gantry_graph_node(graph, 0), &work, &parameters));
    return work.launch.head.releases;
}

GRAPH_TEST(a_kernel_starts_early_only_while_the_device_has_room) {
    const gantry_device_info *device = gantry_device_get_info(gpu);
    skip_unless(test_has_programmatic_edges(), "this GPU has no programmatic edges");
    gantry_kernel *add = add_kernel();
    size_t room = device->multiprocessors * device->max_threads_per_multiprocessor;
    gantry_var *count = gantry_var_new(graph, room / 8);
    for (int chains = 1; chains <= 5; chains++) {
        gantry_buffer *x = ints(room, 0);
        gantry_for(recorder, add, count, 1, x);
        CHECK(chains > 1 || !releases());
        gantry_for(recorder, add, count, 1, x);
        CHECK(chains == 4 || releases() == (chains < 4));
    }
    size_t instantiations = info().instantiations;
    gantry_var_set(count, room / 32);
    CHECK(releases());
    gantry_var_set(count, room);
    CHECK(!releases());
    CHECK_EQ(info().instantiations, instantiations);
}

static gantry_kernel *copy_loop(const char *parameters, const char *body, const char *flag) {
    return keep_kernel(
        gantry_kernel_for_at(gpu, parameters, body, GANTRY_MODULE_OPTIONS(.flags = GANTRY_LIST(flag)), NULL));
}

GRAPH_TEST(a_kernel_that_might_not_wait_gets_an_ordinary_edge) {
    skip_unless(!test_on_emulator(), "only a GPU starts a kernel early");
    skip_unless(test_has_programmatic_edges(), "this GPU has no programmatic edges");
    gantry_device_include(gpu, "typedef const int *__restrict__ input;");
    gantry_kernel *slow = copy_loop("int *x", "for (int n = 0; n < 200; n++) __nanosleep(1000); x[i] = 1;", "-DPLAIN");
    gantry_kernel *readers[] = {
        copy_loop("const int *x, int *y", "y[i] = x[i];", "-DPLAIN"),
        copy_loop("const int *x, int *y", "y[i] = x[i];", "-arch=compute_80"),
        copy_loop("const int *x, int *y", "y[i] = __ldg(x);", "-DPLAIN"),
        copy_loop("input x, int *y", "y[i] = *x;", "-DPLAIN"),
    };
    gantry_buffer *x = ints(1, 0), *y = ints(1, 0);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        start_again();
        gantry_for(recorder, slow, 1, x);
        gantry_for(recorder, readers[i], 1, x, y);
        for (int round = 0; round < 100; round++) {
            gantry_fill(stream, x, 0);
            launch();
            CHECK_EQ(int_at(y, 0), 1);
        }
        CHECK_EQ(info().programmatic_edges, readers[i]->waits_first);
    }
    CHECK(readers[0]->waits_first && !readers[1]->waits_first && !readers[2]->waits_first);
}
