/* The exact edges that recorded programs get. */
#include "graphs.h"

#include "../emulator/emulator.h"
#include "device/device.h"

GANTRY_SHARE(reference_source, typedef struct { int *target; } reference;)

static gantry_status do_nothing(void *data) {
    (void)data;
    return GANTRY_OK;
}

GRAPH_TEST(the_simulation_step_orders_only_what_conflicts) {
    enum { N = 5 };
    gantry_buffer *buffers[3];
    for (int i = 0; i < 3; i++)
        buffers[i] = keep(gantry_buffer_from(stream, ((float[N]){0}), N));
    gantry_buffer *velocity = buffers[0], *heat = buffers[1], *position = buffers[2];
    gantry_kernel *gravity = keep_kernel(gantry_kernel_for(gpu, "float dt, float *v", "v[i] -= 8 * dt;"));
    gantry_kernel *advance =
        keep_kernel(gantry_kernel_for(gpu, "float dt, const float *v, float *p", "p[i] += v[i] * dt;"));

    gantry_var *dt = gantry_var_new(graph, 0.01f);
    gantry_for(recorder, gravity, N, dt, velocity);
    gantry_for(recorder, gravity, N, dt, heat);
    gantry_for(recorder, advance, N, dt, velocity, position);
    CHECK_EDGES("0>2");

    float v = 0, p = 0, result[N];
    for (int frame = 1; frame <= 20; frame++) {
        float step = (float)frame / 4;
        gantry_var_set(dt, step);
        launch();
        v -= 8 * step;
        p += v * step;
    }
    gantry_download(stream, position, result, N);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(result[N - 1], p);
    CHECK_EQ(info().instantiations, 1);
}

GRAPH_TEST(write_waits_for_every_reader) {
    gantry_kernel *add = add_kernel(), *accumulate = accumulate_kernel();
    gantry_buffer *x = ints(4, 0), *a = ints(4, 0), *b = ints(4, 0);
    gantry_for(recorder, add, 4, 1, x);
    gantry_for(recorder, accumulate, 4, x, a);
    gantry_for(recorder, accumulate, 4, x, b);
    gantry_for(recorder, add, 4, 10, x);
    CHECK_EDGES("0>1 0>2 1>3 2>3");
    launch();
    CHECK_EQ(int_at(a, 3) * 10000 + int_at(b, 3) * 100 + int_at(x, 3), 10111);
}

GRAPH_TEST(an_edge_that_a_longer_path_implies_is_left_out) {
    gantry_buffer *a = ints(4, 0), *b = ints(4, 0), *c = ints(4, 0);
    gantry_fill(recorder, a, 1);
    gantry_copy(recorder, b, a);
    gantry_copy(recorder, c, b);
    gantry_for(recorder, accumulate_kernel(), 4, a, c);
    gantry_fill(recorder, a, 2);
    CHECK_EDGES("0>1 1>2 2>3 3>4");
}

GRAPH_TEST(slices_conflict_only_where_they_overlap) {
    gantry_buffer *x = ints(12, 0), *out = ints(2, 0);
    gantry_fill(recorder, slice(x, 0, 4), 1);
    gantry_fill(recorder, slice(x, 4, 4), 2);
    gantry_fill(recorder, slice(x, 8, 4), 3);
    gantry_copy(recorder, out, slice(x, 3, 2));
    gantry_fill(recorder, slice(x, 6, 0), 4);
    gantry_fill(recorder, slice(x, 5, 7), 5);
    gantry_fill(recorder, x, 6);
    CHECK_EDGES("0>3 1>3 1>5 2>5 3>6 5>6");
    launch();
    CHECK_EQ(int_at(out, 0) * 10 + int_at(out, 1), 12);
}

GRAPH_TEST(a_const_view_reads_and_another_writes) {
    gantry_kernel *copy =
        keep_kernel(gantry_kernel_for(gpu, "gantry::view<const int> from, gantry::view<int> to", "to(i) = from(i);"));
    gantry_buffer *x = ints(4, 1), *a = ints(4, 0), *b = ints(4, 0);
    gantry_for(recorder, copy, 4, x, a);
    gantry_for(recorder, copy, 4, x, b);
    gantry_for(recorder, copy, 4, a, x);
    CHECK_EDGES("0>2 1>2");
}

GRAPH_TEST(a_count_on_the_device_is_read) {
    gantry_buffer *count = ints(1, 0), *x = ints(4, 0);
    gantry_fill(recorder, count, 3);
    gantry_for(recorder, add_kernel(), count, 1, x);
    gantry_fill(recorder, count, 4);
    CHECK_EDGES("0>1 1>2");
    launch();
    CHECK_EQ(int_at(x, 2) * 10 + int_at(x, 3), 10);
}

static gantry_kernel *poke_kernel(void) {
    CHECK_OK(gantry_device_include(gpu, reference_source));
    return keep_kernel(gantry_kernel_for(gpu, "reference r", "r.target[i] += 1;"));
}

GRAPH_TEST(a_struct_may_reach_every_buffer_whose_address_is_out) {
    gantry_buffer *known = ints(4, 0), *private = ints(4, 0), *out = ints(4, 0);
    reference r = {gantry_buffer_address(known)};
    gantry_fill(recorder, known, 5);
    gantry_fill(recorder, private, 5);
    gantry_for(recorder, poke_kernel(), 4, GANTRY_VALUE(reference, r));
    gantry_copy(recorder, out, known);
    CHECK_EDGES("0>2 2>3");
    launch();
    CHECK_EQ(int_at(out, 3), 6);

    gantry_buffer_address(private);
    CHECK_EDGES("0>2 1>2 2>3");
}

GRAPH_TEST(structs_are_independent_while_no_address_is_out) {
    gantry_kernel *poke = poke_kernel();
    reference nowhere = {NULL};
    gantry_for(recorder, poke, 0, GANTRY_VALUE(reference, nowhere));
    gantry_for(recorder, poke, 0, GANTRY_VALUE(reference, nowhere));
    CHECK_EDGES("");
    gantry_buffer_address(ints(4, 0));
    CHECK_EDGES("0>1");
}

GRAPH_TEST(a_pointer_to_a_pointer_hides_one) {
    gantry_buffer *x = ints(4, 0);
    int *address = gantry_buffer_address(x);
    gantry_buffer *table = keep(gantry_buffer_from_typed(stream, GANTRY_TYPE(int *), &address, 1));
    gantry_fill(recorder, x, 5);
    gantry_for(recorder, keep_kernel(gantry_kernel_for(gpu, "int *const *table", "table[0][i] += 1;")), 4, table);
    CHECK_EDGES("0>1");
}

GRAPH_TEST(a_void_pointer_hides_what_its_buffer_may_hold) {
    gantry_buffer *x = ints(4, 0);
    int *address = gantry_buffer_address(x);
    gantry_buffer *table = keep(gantry_buffer_from_typed(stream, GANTRY_TYPE(int *), &address, 1));
    gantry_kernel *poke = keep_kernel(gantry_kernel_for(gpu, "const void *table", "(*(int *const *)table)[i] += 1;"));
    gantry_fill(recorder, x, 5);
    gantry_for(recorder, poke, 4, ints(2, 0));
    CHECK_EDGES("");
    CHECK_OK(gantry_node_set(gantry_graph_last_node(graph), 0, table));
    CHECK_EDGES("0>1");
    gantry_for(recorder, poke, 4, gantry_var_new(graph, table));
    CHECK_EDGES("0>1 1>2");
    launch();
    CHECK_EQ(int_at(x, 3), 7);
}

GRAPH_TEST(declared_accesses_lift_the_assumption) {
    gantry_kernel *poke = poke_kernel();
    gantry_buffer *buffers[] = {ints(4, 0), ints(4, 0)};
    for (int i = 0; i < 2; i++) {
        reference r = {gantry_buffer_address(buffers[i])};
        gantry_fill(recorder, buffers[i], 5);
        gantry_for(recorder, poke, 4, GANTRY_VALUE(reference, r));
    }
    CHECK_EDGES("0>1 1>2 2>3");
    for (int i = 0; i < 2; i++)
        CHECK_OK(gantry_node_declare(gantry_graph_node(graph, 2 * i + 1), &(gantry_access){buffers[i], true}, 1));
    CHECK_EDGES("0>1 2>3");
    launch();
    CHECK_EQ(int_at(buffers[0], 0) + int_at(buffers[1], 0), 12);
}

GRAPH_TEST(kernels_of_a_module_with_globals_stay_in_order) {
    gantry_module *module = gantry_module_compile(
        gpu, "__device__ int next;\n__global__ void draw(int *ticket) { *ticket = ++next; }\n", NULL);
    gantry_kernel *draw = keep_kernel(gantry_module_kernel(module, "draw"));
    gantry_module_free(module);
    gantry_buffer *tickets = ints(3, 0);
    const gantry_shape *one = GANTRY_SHAPE(.grid = {1}, .block = {1});
    gantry_launch(recorder, draw, one, slice(tickets, 0, 1));
    gantry_fill(recorder, slice(tickets, 2, 1), 0);
    gantry_launch(recorder, draw, one, slice(tickets, 1, 1));
    CHECK_EDGES("0>2");
    launch();
    CHECK_EQ(int_at(tickets, 0) * 10 + int_at(tickets, 1), 12);
}

GRAPH_TEST(a_kernel_waits_for_a_write_to_its_constants) {
    gantry_module *module =
        gantry_module_compile(gpu, "__constant__ int factor;\n__global__ void scale(int *x) { *x *= factor; }\n", NULL);
    gantry_kernel *scale = keep_kernel(gantry_module_kernel(module, "scale"));
    gantry_buffer *factor = keep(gantry_module_global(module, "factor", GANTRY_TYPE(int))), *x = ints(1, 1);
    gantry_module_free(module);
    for (int value = 2; value <= 3; value++) {
        gantry_fill(recorder, factor, value);
        gantry_launch(recorder, scale, GANTRY_SHAPE(.grid = {1}, .block = {1}), x);
    }
    CHECK_EDGES("0>1 1>2 2>3");
    launch();
    CHECK_EQ(int_at(x, 0), 6);
}

GRAPH_TEST(a_host_call_is_ordered_against_everything_until_declared) {
    gantry_buffer *a = ints(4, 0), *b = ints(4, 0);
    gantry_fill(recorder, a, 1);
    gantry_fill(recorder, b, 1);
    gantry_stream_call(recorder, do_nothing, NULL, NULL);
    gantry_fill(recorder, a, 2);
    gantry_fill(recorder, b, 2);
    CHECK_EDGES("0>2 1>2 2>3 2>4");
    gantry_node_declare(gantry_graph_node(graph, 2), &(gantry_access){a, false}, 1);
    CHECK_EDGES("0>2 2>3 1>4");
}

static const GtBackend *real_backend;

static CUresult add_node_with_no_edges(CUgraphNode *node, CUgraph owner, const CUgraphNode *dependencies,
                                       const CUgraphEdgeData *data, size_t count, CUgraphNodeParams *parameters) {
    (void)dependencies, (void)data, (void)count;
    return real_backend->GraphAddNode(node, owner, NULL, NULL, 0, parameters);
}

static int count_wrong_runs(bool drop_the_edge) {
    gantry_buffer *x = ints(1, 0);
    start_again();
    gantry_fill(recorder, x, 10);
    gantry_for(recorder, add_kernel(), 1, 1, x);
    GtBackend careless = *(real_backend = gpu->backend);
    careless.GraphAddNode = add_node_with_no_edges;
    gpu->backend = drop_the_edge ? &careless : real_backend;
    gantry_status status = gantry_graph_instantiate(graph);
    gpu->backend = real_backend;
    CHECK_OK(status);

    int wrong = 0;
    for (int seed = 1; seed <= 16; seed++) {
        gt_emulator_seed((uint64_t)seed);
        launch();
        wrong += int_at(x, 0) != 11;
    }
    return wrong;
}

GRAPH_TEST(a_dropped_edge_gives_wrong_values_on_the_emulator) {
    skip_unless(test_on_emulator(), "a GPU may run the nodes in the right order by luck");
    test_without_checks();
    CHECK_EQ(count_wrong_runs(false), 0);
    CHECK(count_wrong_runs(true) > 0);
}
