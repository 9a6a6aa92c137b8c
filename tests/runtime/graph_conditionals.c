/* If, else and while. */
#include "graphs.h"

static gantry_status do_nothing(void *data) {
    (void)data;
    return GANTRY_OK;
}

GRAPH_TEST(exactly_one_branch_runs_even_if_it_changes_the_condition) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *flag = ints(1, 1), *x = ints(1, 0);
    gantry_if(recorder, flag);
    gantry_for(recorder, add, 1, 1, x);
    gantry_fill(recorder, flag, 0);
    gantry_else(recorder);
    gantry_for(recorder, add, 1, 100, x);
    gantry_end(recorder);
    gantry_for(recorder, add, 1, 10000, x);
    launch();
    CHECK_EQ(int_at(x, 0), 10001);
    launch();
    CHECK_EQ(int_at(x, 0), 20101);
}

GRAPH_TEST(a_while_tests_before_each_round) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *left = ints(1, 0), *x = ints(1, 0);
    gantry_var *rounds = gantry_var_new(graph, 0), *step = gantry_var_new(graph, 1);
    gantry_fill(recorder, left, rounds);
    gantry_while(recorder, left);
    gantry_for(recorder, add, 1, step, x);
    gantry_for(recorder, add, 1, 0, x);
    gantry_for(recorder, add, 1, -1, left);
    gantry_end(recorder);
    launch();
    CHECK_EQ(int_at(x, 0), 0);
    gantry_var_set(rounds, 300);
    gantry_var_set(step, 2);
    launch();
    CHECK_EQ(int_at(x, 0), 600);
    CHECK_EQ(info().instantiations, 1);
}

GRAPH_TEST(conditionals_nest_and_may_be_empty) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *outer = ints(1, 3), *inner = ints(1, 0), *x = ints(1, 0);
    gantry_while(recorder, outer);
    gantry_copy(recorder, inner, outer);
    gantry_while(recorder, inner);
    gantry_for(recorder, add, 1, -1, inner);
    gantry_if(recorder, inner);
    gantry_else(recorder);
    gantry_for(recorder, add, 1, 100, x);
    gantry_end(recorder);
    gantry_for(recorder, add, 1, 1, x);
    gantry_end(recorder);
    gantry_for(recorder, add, 1, -1, outer);
    gantry_end(recorder);
    launch();
    CHECK_EQ(int_at(x, 0), 306);
}

GRAPH_TEST(a_conditional_is_one_node_to_the_work_around_it) {
    gantry_buffer *flag = ints(1, 0), *a = ints(1, 0), *b = ints(1, 0), *other = ints(1, 0);
    gantry_fill(recorder, flag, 1);
    gantry_fill(recorder, a, 7);
    gantry_fill(recorder, other, 1);
    gantry_if(recorder, flag);
    gantry_copy(recorder, b, a);
    gantry_fill(recorder, a, 0);
    gantry_else(recorder);
    gantry_fill(recorder, a, 1);
    gantry_end(recorder);
    CHECK_EQ(gantry_node_get_info(gantry_graph_last_node(graph))->kind, GANTRY_NODE_IF);
    gantry_copy(recorder, other, b);
    CHECK_EDGES("0>3 1>3 4>5 2>7 3>7");
    launch();
    CHECK_EQ(int_at(other, 0), 7);
}

GRAPH_TEST(a_condition_may_be_any_integer_and_may_follow_a_variable) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(1, 0), *first = ints(1, 2), *second = ints(1, 3);
    gantry_if(recorder, keep(gantry_buffer_from(stream, ((long long[]){1LL << 40}), 1)));
    gantry_if(recorder, slice(keep(gantry_buffer_from(stream, ((bool[]){true, false, true}), 3)), 1, 1));
    gantry_else(recorder);
    gantry_var *left = gantry_var_new(graph, first);
    gantry_while(recorder, gantry_var_buffer(left));
    gantry_for(recorder, add, 1, 1, x);
    gantry_for(recorder, add, 1, -1, left);
    for (int depth = 0; depth < 3; depth++)
        gantry_end(recorder);
    launch();
    gantry_var_set(left, second);
    launch();
    CHECK_EQ(int_at(x, 0), 5);
}

GRAPH_TEST(a_body_can_upload_use_scratch_and_reach_pinned_memory) {
    gantry_buffer *left = ints(1, 2), *result = keep(gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1)),
                  *x = ints(1, 0);
    gantry_while(recorder, left);
    gantry_buffer *scratch = gantry_buffer_new(recorder, GANTRY_TYPE(int), 1);
    gantry_upload(recorder, scratch, ((int[]){21}), 1);
    gantry_for(recorder, accumulate_kernel(), 1, scratch, x);
    gantry_buffer_free(scratch);
    gantry_copy(recorder, result, x);
    gantry_for(recorder, add_kernel(), 1, -1, left);
    gantry_end(recorder);
    launch();
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(*(int *)gantry_buffer_host(result), 42);
}

GRAPH_TEST(a_host_call_in_a_body_is_refused_at_that_call) {
    gantry_buffer *flag = ints(1, 1);
    gantry_while(recorder, flag);
    CHECK_SPOILS(gantry_stream_call(recorder, do_nothing, NULL, NULL), GANTRY_ERROR_STATE,
                 "a host call can't be recorded in the body of gantry_while()");

    gantry_graph *child = gantry_graph_new(gpu);
    gantry_stream_call(gantry_graph_recorder(child), do_nothing, NULL, NULL);
    gantry_if(recorder, flag);
    CHECK_SPOILS(gantry_graph_launch(recorder, child), GANTRY_ERROR_STATE, "in the body of gantry_if()");
    gantry_graph_free(child);
}

GRAPH_TEST(a_misplaced_else_or_end_is_refused) {
    gantry_buffer *flag = ints(1, 1);
    CHECK_SPOILS(gantry_end(recorder), GANTRY_ERROR_STATE, "has no gantry_if() or gantry_while() to close");
    gantry_while(recorder, flag);
    CHECK_SPOILS(gantry_else(recorder), GANTRY_ERROR_STATE, "isn't directly inside a gantry_if()");
    gantry_if(recorder, flag);
    gantry_else(recorder);
    CHECK_SPOILS(gantry_else(recorder), GANTRY_ERROR_STATE, "has had its gantry_else()");

    gantry_if(recorder, flag);
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_STATE, "gantry_if() has no gantry_end()");
    gantry_end(recorder);
    launch();

    CHECK_FAILS(gantry_while(stream, flag), GANTRY_ERROR_STATE, "gantry_while() needs a graph's recorder");
    CHECK_EQ(gantry_stream_sync(stream), GANTRY_ERROR_STATE);
}

GRAPH_TEST(a_bad_condition_is_refused) {
    gantry_buffer *real = keep(gantry_buffer_new(stream, GANTRY_TYPE(float), 1));
    gantry_buffer_set_name(real, "residual");
    CHECK_SPOILS(gantry_if(recorder, real), GANTRY_ERROR_TYPE, "residual holds float");
    CHECK_SPOILS(gantry_while(recorder, ints(2, 0)), GANTRY_ERROR_ARGUMENT, "a condition is one element");
    gantry_clear_error();
    CHECK_SPOILS(gantry_if(recorder, NULL), GANTRY_ERROR_ARGUMENT, "is NULL");
}

GRAPH_TEST(nesting_works_up_to_its_limit) {
    gantry_buffer *flag = ints(1, 1), *x = ints(1, 0);
    for (int depth = 0; depth < 16; depth++)
        gantry_if(recorder, flag);
    gantry_fill(recorder, x, 7);
    for (int depth = 0; depth < 16; depth++)
        gantry_end(recorder);
    launch();
    CHECK_EQ(int_at(x, 0), 7);

    for (int depth = 0; depth < 16; depth++)
        CHECK_OK(gantry_if(recorder, flag));
    CHECK_SPOILS(gantry_if(recorder, flag), GANTRY_ERROR_LIMIT, "more than 16 deep");
}

GRAPH_TEST(a_loop_that_could_never_end_is_refused) {
    gantry_buffer *flags = ints(2, 1), *again = slice(flags, 0, 1);
    gantry_buffer_set_name(again, "again");
    gantry_while(recorder, again);
    gantry_for(recorder, accumulate_kernel(), 1, again, slice(flags, 1, 1));
    CHECK_SPOILS(gantry_end(recorder), GANTRY_ERROR_ARGUMENT, "nothing in the body of gantry_while() writes again");

    gantry_var *target = gantry_var_new(graph, slice(flags, 1, 1));
    gantry_while(recorder, again);
    gantry_fill(recorder, gantry_var_buffer(target), 0);
    CHECK_OK(gantry_end(recorder));
    gantry_var_set(target, again);
    launch();
    CHECK_EQ(int_at(flags, 0) * 10 + int_at(flags, 1), 1);
}
