/* Explicit nodes and edges, a launch's parameters, and the picture. */
#include "graphs.h"

static gantry_node *explicit_node(void) {
    gantry_node *node = gantry_graph_last_node(graph);
    CHECK_OK(gantry_node_make_explicit(node));
    return node;
}

static gantry_kernel *written_kernel(const char *source, const char *name) {
    gantry_module *module = gantry_module_compile(gpu, source, NULL);
    gantry_kernel *kernel = keep_kernel(gantry_module_kernel(module, name));
    gantry_module_free(module);
    return kernel;
}

static const char tally_source[] = "__global__ void tally(int a, int *x) { atomicAdd(x, a); }";

GRAPH_TEST(explicit_nodes_have_only_the_edges_that_they_are_given) {
    gantry_kernel *tally = written_kernel(tally_source, "tally");
    gantry_buffer *x = ints(1, -1), *out = ints(1, 0);
    gantry_fill(recorder, x, 0);
    gantry_node *clear = explicit_node(), *adders[2];
    for (int i = 0; i < 2; i++) {
        gantry_launch(recorder, tally, GANTRY_SHAPE(.grid = {2}, .block = {8}), i + 1, x);
        gantry_node_wait(adders[i] = explicit_node(), clear);
    }
    gantry_node *join = gantry_graph_add_empty(graph);
    gantry_node_wait(join, adders[0]);
    gantry_node_wait(join, adders[1]);
    gantry_node_wait(join, adders[1]);
    gantry_node_wait(join, clear);
    gantry_copy(recorder, out, x);
    gantry_node_wait(gantry_graph_last_node(graph), join);
    CHECK_EDGES("0>1 0>2 1>3 2>3 3>4");
    launch();
    CHECK_EQ(int_at(out, 0), 48);
}

GRAPH_TEST(a_childs_explicit_nodes_keep_their_edges_and_their_place_in_a_parent) {
    gantry_buffer *x = ints(1, 0), *y = ints(1, 0);
    gantry_fill(recorder, x, 1);
    gantry_node *first = explicit_node();
    gantry_fill(recorder, y, 1);
    gantry_node_wait(explicit_node(), first);
    gantry_graph *child = graph;
    graph = NULL;
    start_again();
    gantry_fill(recorder, x, 2);
    gantry_graph_launch(recorder, child);
    gantry_graph_free(child);
    CHECK_EDGES("0>1 1>2");
}

GRAPH_TEST(an_edge_that_could_not_be_honoured_is_refused) {
    gantry_node *first = gantry_graph_add_empty(graph), *second = gantry_graph_add_empty(graph);
    CHECK_SPOILS(gantry_node_wait(first, second), GANTRY_ERROR_ARGUMENT, "wasn't recorded before it");

    gantry_graph *other = gantry_graph_new(gpu);
    gantry_graph_add_empty(graph);
    CHECK_SPOILS(gantry_node_wait(gantry_graph_add_empty(graph), gantry_graph_add_empty(other)), GANTRY_ERROR_ARGUMENT,
                 "is in another graph");
    gantry_graph_free(other);

    gantry_if(recorder, ints(1, 0));
    first = gantry_graph_add_empty(graph);
    gantry_else(recorder);
    CHECK_SPOILS(gantry_node_wait(gantry_graph_add_empty(graph), first), GANTRY_ERROR_ARGUMENT, "same body");
}

GRAPH_TEST(parameters_are_read_and_set_before_and_after_instantiation) {
    gantry_kernel *tally = written_kernel(tally_source, "tally");
    gantry_buffer *x = ints(1, 0), *y = ints(1, 0);
    gantry_launch(recorder, tally, GANTRY_SHAPE(.grid = {1}, .block = {1}), 1, x);
    gantry_node *node = gantry_graph_last_node(graph);
    CHECK_OK(gantry_node_set(node, 0, 2));
    CHECK_OK(gantry_node_set_shape(node, GANTRY_SHAPE(.grid = {1}, .block = {3})));
    launch();
    CHECK_OK(gantry_node_set(node, 0, 100));
    CHECK_OK(gantry_node_set_shape(node, GANTRY_SHAPE(.grid = {2}, .block = {4})));
    launch();
    CHECK_OK(gantry_node_set(node, 1, y));
    launch();
    CHECK_EQ(int_at(x, 0), 806);
    CHECK_EQ(int_at(y, 0), 800);
    CHECK_EQ(info().instantiations, 1);

    const gantry_node_info *got = gantry_node_get_info(node);
    CHECK(got->kind == GANTRY_NODE_LAUNCH && got->kernel == tally && got->arg_count == 2);
    CHECK_TEXT(got->name, "tally");
    CHECK_EQ(got->shape->grid[0] * 10 + got->shape->block[0], 24);
    CHECK_EQ(got->args[0].as.integer, 100);
    CHECK(gantry_buffer_overlaps(got->args[1].as.buffer, y));
    CHECK_OK(gantry_node_set_arg(node, 1, got->args[1]));
}

GRAPH_TEST(a_set_argument_may_be_a_variable_and_moves_the_edges) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(4, 0), *y = ints(4, 0);
    gantry_fill(recorder, y, 5);
    gantry_for(recorder, add, 4, 1, x);
    gantry_node *node = gantry_graph_last_node(graph);
    launch();
    CHECK_EDGES("");
    gantry_var *step = gantry_var_new(graph, 0);
    gantry_node_set(node, 0, step);
    gantry_node_set(node, 1, y);
    gantry_node_set_range(node, GANTRY_RANGE(2));
    gantry_var_set(step, 10);
    CHECK_EDGES("0>1");
    launch();
    CHECK_EQ(int_at(y, 1) * 100 + int_at(y, 2), 1505);
}

GRAPH_TEST(a_bad_change_is_refused_by_name) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(4, 0);
    gantry_for(recorder, add, 4, 1, x);
    CHECK_SPOILS(gantry_node_set(gantry_graph_last_node(graph), 0, x), GANTRY_ERROR_TYPE, "add: argument 1 (int a)");
    gantry_for(recorder, add, 4, 1, x);
    CHECK_SPOILS(gantry_node_set(gantry_graph_last_node(graph), 2, 1), GANTRY_ERROR_ARGUMENT, "takes 2 arguments");
    gantry_for(recorder, add, 4, 1, x);
    CHECK_SPOILS(gantry_node_set_shape(gantry_graph_last_node(graph), GANTRY_SHAPE(.block = {5000})),
                 GANTRY_ERROR_LIMIT, "5000");
    gantry_fill(recorder, x, 1);
    CHECK_SPOILS(gantry_node_set(gantry_graph_last_node(graph), 0, 1), GANTRY_ERROR_ARGUMENT,
                 "(fill) has no arguments");
    gantry_fill(recorder, x, 1);
    CHECK_SPOILS(gantry_node_declare(gantry_graph_last_node(graph), NULL, 0), GANTRY_ERROR_ARGUMENT,
                 "(fill) has no hidden");
    CHECK(!gantry_graph_node(graph, 0));
    CHECK_CONTAINS(gantry_last_error(), "there is no node 0");
}

GRAPH_TEST(a_node_launches_clusters_and_cooperatively) {
    skip_unless(!test_on_emulator(), "the emulator can't run PTX");
    skip_unless(gantry_device_get_info(gpu)->cluster_launch, "this GPU has no clusters");
    gantry_kernel *size = written_kernel("__global__ void size(int *x) {\n"
                                         "    asm(\"mov.u32 %0, %%cluster_nctarank;\" : \"=r\"(*x));\n"
                                         "}",
                                         "size");
    gantry_buffer *x = ints(1, 0);
    gantry_launch(recorder, size, GANTRY_SHAPE(.grid = {4}, .block = {1}, .cluster = {2}), x);
    gantry_node *node = gantry_graph_last_node(graph);
    launch();
    CHECK_EQ(int_at(x, 0), 2);
    gantry_node_set_shape(node, GANTRY_SHAPE(.grid = {4}, .block = {1}, .cluster = {4}));
    launch();
    gantry_buffer *y = ints(1, 0);
    gantry_node_set(node, 0, y);
    launch();
    CHECK_EQ(int_at(x, 0) * 10 + int_at(y, 0), 44);
    gantry_node_set_shape(node, GANTRY_SHAPE(.grid = {4}, .block = {1}, .cooperative = true));
    launch();
    CHECK_EQ(int_at(y, 0), 1);
}

static gantry_status do_nothing(void *data) {
    (void)data;
    return GANTRY_OK;
}

GRAPH_TEST(the_picture_names_kernels_and_the_buffer_behind_each_edge) {
    gantry_kernel *add = add_kernel(), *accumulate = accumulate_kernel();
    gantry_buffer *left = ints(1, 0), *odd = ints(1, 0), *unnamed = ints(1, 0);
    gantry_buffer_set_name(left, "left");
    gantry_buffer_set_name(odd, "a \"b\"\\\n&c");
    gantry_fill(recorder, left, 3);
    gantry_for(recorder, add, 1, 1, unnamed);
    gantry_while(recorder, left);
    gantry_for(recorder, accumulate, 1, unnamed, odd);
    gantry_copy(recorder, left, odd);
    gantry_end(recorder);
    gantry_stream_call(recorder, do_nothing, NULL, NULL);
    CHECK_TEXT(gantry_graph_dot(graph), "digraph {\n"
                                        "  node [shape=box]\n"
                                        "  n0 [label=\"fill left\"]\n"
                                        "  n1 [label=\"add\"]\n"
                                        "  n2 [label=\"while left\", shape=diamond]\n"
                                        "  subgraph cluster_loop2 {\n"
                                        "    label=\"loop\"; labeljust=l; style=rounded\n"
                                        "    n3 [label=\"accumulate\"]\n"
                                        "    n4 [label=\"copy to left\"]\n"
                                        "  }\n"
                                        "  n2 -> n3 [style=dotted]\n"
                                        "  n5 [label=\"host call\"]\n"
                                        "  n0 -> n2 [label=\"left\"]\n"
                                        "  n1 -> n2 [label=\"x\"]\n"
                                        "  n3 -> n4 [label=\"a \\\"b\\\"\\\\ &amp;c\"]\n"
                                        "  n2 -> n5 [label=\"(undeclared)\"]\n"
                                        "}\n");
}
