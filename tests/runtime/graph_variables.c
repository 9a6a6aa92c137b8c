/* Variables: what a launch sees of them, what updating costs, and how they fail. */
#include "graphs.h"

#include "base/alloc.h"

GANTRY_SHARE(pair_source, typedef struct { int scale, shift; } pair;)

GRAPH_TEST(the_next_launch_sees_a_change_and_one_in_flight_does_not) {
    gantry_buffer *a = ints(4, 0), *b = ints(4, 0);
    gantry_var *count = gantry_var_new(graph, 4), *step = gantry_var_new(graph, 1), *target = gantry_var_new(graph, a);
    gantry_for(recorder, add_kernel(), count, step, target);
    launch();
    gantry_var_set(step, 10);
    launch();
    gantry_var_set(count, 2);
    launch();
    gantry_var_set(target, b);
    launch();
    gantry_var_set(step, 1000);
    CHECK_EQ(int_at(a, 1), 21);
    CHECK_EQ(int_at(a, 2), 11);
    CHECK_EQ(int_at(b, 1), 10);
    CHECK_EQ(int_at(b, 2), 0);
    CHECK_EQ(info().instantiations, 1);
}

GRAPH_TEST(only_the_nodes_that_use_a_variable_are_updated) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(1, 0);
    gantry_var *step = gantry_var_new(graph, 1), *other = gantry_var_new(graph, 1);
    for (int i = 0; i < 50; i++)
        gantry_for(recorder, add, 1, i % 25 ? other : step, x);
    launch();
    launch();
    CHECK_EQ(info().updates, 0);
    gantry_var_set(step, 2);
    gantry_var_set(step, 101);
    launch();
    CHECK_EQ(info().updates, 2);
    CHECK_EQ(int_at(x, 0), 350);
}

GRAPH_TEST(a_count_of_zero_runs_nothing) {
    gantry_buffer *x = ints(4, 0);
    gantry_var *count = gantry_var_new(graph, 0);
    gantry_kernel *add = add_kernel();
    gantry_for(recorder, add, 4, 1, x);
    gantry_for(recorder, add, count, 10, x);
    gantry_for(recorder, add, 0, 1000, x);
    gantry_for(recorder, add, 4, 1, x);
    launch();
    gantry_var_set(count, 4);
    launch();
    gantry_var_set(count, 0);
    launch();
    CHECK_EQ(int_at(x, 0), 16);
    CHECK_EQ(info().instantiations, 1);
}

GRAPH_TEST(a_copy_and_a_fill_follow_buffers_of_any_length) {
    gantry_buffer *a = ints(6, 0), *b = ints(6, 0);
    gantry_var *from = gantry_var_new(graph, slice(a, 0, 0)), *to = gantry_var_new(graph, slice(b, 0, 0));
    gantry_var *value = gantry_var_new(graph, 0);
    gantry_fill(recorder, gantry_var_buffer(from), value);
    gantry_copy(recorder, gantry_var_buffer(to), gantry_var_buffer(from));
    const size_t lengths[] = {0, 6, 0, 3, 1};
    for (int round = 0; round < 5; round++) {
        gantry_var_set(from, slice(a, 0, lengths[round]));
        gantry_var_set(to, slice(b, 0, lengths[round]));
        gantry_var_set(value, round + 1);
        launch();
    }
    CHECK_EQ(int_at(b, 0) * 100 + int_at(b, 2) * 10 + int_at(b, 5), 542);
}

GRAPH_TEST(a_wide_fill_follows_its_value_and_its_buffer) {
    gantry_buffer *a = keep(gantry_buffer_new(stream, GANTRY_TYPE(double), 5000));
    gantry_buffer *b = keep(gantry_buffer_new(stream, GANTRY_TYPE(double), 7));
    gantry_var *value = gantry_var_new(graph, 0.1), *target = gantry_var_new(graph, a);
    gantry_fill(recorder, gantry_var_buffer(target), value);
    launch();
    gantry_var_set(value, 0.7);
    gantry_var_set(target, b);
    launch();
    double first, second;
    gantry_download(stream, slice(a, 4999, 1), &first, 1);
    gantry_download(stream, slice(b, 6, 1), &second, 1);
    CHECK_OK(gantry_stream_sync(stream));
    CHECK_EQ(first, 0.1);
    CHECK_EQ(second, 0.7);
}

GRAPH_TEST(swapping_two_buffers_10000_times_takes_one_instantiation_and_no_memory) {
    gantry_buffer *buffers[] = {ints(1, 0), ints(1, 0)};
    gantry_var *from = gantry_var_new(graph, buffers[0]), *to = gantry_var_new(graph, buffers[1]);
    gantry_copy(recorder, gantry_var_buffer(to), gantry_var_buffer(from));
    gantry_for(recorder, add_kernel(), 1, 1, to);
    size_t allocations = 0, pool_bytes = 0;
    for (int frame = 0; frame < 10000; frame++) {
        gantry_var_set(from, buffers[frame % 2]);
        gantry_var_set(to, buffers[1 - frame % 2]);
        launch();
        if (frame % 100 == 99) {
            CHECK_OK(gantry_stream_sync(stream));
            allocations = allocations ? allocations : gt_alloc_live();
            pool_bytes = pool_bytes ? pool_bytes : gantry_device_pool_bytes(gpu);
        }
    }
    CHECK_EQ(gt_alloc_live(), allocations);
    CHECK_EQ(gantry_device_pool_bytes(gpu), pool_bytes);
    CHECK_EQ(int_at(buffers[0], 0), 10000);
    CHECK_EQ(info().instantiations, 1);
}

GRAPH_TEST(edges_follow_buffers_that_come_to_overlap_differently) {
    gantry_buffer *x = ints(12, 0), *fixed = ints(4, 0);
    gantry_var *first = gantry_var_new(graph, slice(x, 0, 4)), *second = gantry_var_new(graph, slice(x, 4, 4));
    gantry_fill(recorder, gantry_var_buffer(first), 1);
    gantry_fill(recorder, gantry_var_buffer(second), 2);
    gantry_fill(recorder, fixed, 3);
    CHECK_EDGES("");
    launch();
    gantry_var_set(second, slice(x, 8, 4));
    CHECK_EDGES("");
    launch();
    CHECK_EQ(info().instantiations, 1);

    gantry_var_set(second, slice(x, 3, 4));
    CHECK_EDGES("0>1");
    launch();
    CHECK_EQ(int_at(x, 3), 2);
    gantry_var_set(second, fixed);
    CHECK_EDGES("1>2");
    gantry_var_set(first, slice(x, 8, 4));
    gantry_var_set(second, slice(x, 0, 4));
    CHECK_EDGES("");
    gantry_var_set(first, fixed);
    CHECK_EDGES("0>2");
}

GRAPH_TEST(a_slice_of_a_follower_follows_too) {
    gantry_buffer *a = ints(4, 0), *b = ints(4, 0);
    gantry_var *target = gantry_var_new(graph, a);
    gantry_fill(recorder, slice(gantry_var_buffer(target), 2, 2), 7);
    gantry_var_set(target, b);
    launch();
    CHECK_EQ(int_at(a, 2) * 100 + int_at(b, 1) * 10 + int_at(b, 2), 7);
    gantry_var_set(target, ints(3, 0));
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_ARGUMENT, "passes the end");
}

GRAPH_TEST(a_length_that_work_was_sized_by_is_fixed) {
    gantry_var *target = gantry_var_new(graph, ints(4, 0));
    CHECK_EQ(gantry_buffer_count(gantry_var_buffer(target)), 4);
    CHECK_OK(gantry_var_set(target, ints(5, 0)));
    gantry_for(recorder, add_kernel(), gantry_buffer_count(gantry_var_buffer(target)), 1, target);
    CHECK_FAILS(gantry_var_set(target, ints(3, 0)), GANTRY_ERROR_ARGUMENT, "where work was recorded for 5");
    CHECK_OK(gantry_var_set(target, ints(5, 0)));
}

GRAPH_TEST(a_struct_variable_is_copied) {
    gantry_device_include(gpu, pair_source);
    gantry_kernel *apply = keep_kernel(gantry_kernel_for(gpu, "pair p, int *x", "x[i] = x[i] * p.scale + p.shift;"));
    gantry_buffer *x = ints(1, 1);
    pair p = {2, 1};
    gantry_var *var = gantry_var_new(graph, GANTRY_VALUE(pair, p));
    gantry_for(recorder, apply, 1, var, x);
    p = (pair){10, 5};
    launch();
    CHECK_OK(gantry_var_set(var, GANTRY_VALUE(pair, p)));
    CHECK_OK(gantry_var_set(var, var));
    launch();
    CHECK_EQ(int_at(x, 0), 35);

    pair back = {0, 0};
    CHECK_OK(gantry_var_get(var, &back));
    CHECK_EQ(back.shift, 5);
    CHECK_FAILS(gantry_var_set(var, 1), GANTRY_ERROR_TYPE, "a variable holds a pair");
}

GRAPH_TEST(a_number_is_converted_to_the_variables_type) {
    gantry_var *real = gantry_var_new(graph, 0.0f), *small = gantry_var_new(graph, (short)0);
    double wide = 0;
    long long whole = 0;
    CHECK_OK(gantry_var_set(real, 0.1));
    CHECK_OK(gantry_var_get(real, &wide));
    CHECK_EQ(wide, 0.1f);
    CHECK_OK(gantry_var_set(small, -32768LL));
    CHECK_OK(gantry_var_get(small, &whole));
    CHECK_EQ(whole, -32768);
    CHECK_FAILS(gantry_var_get(real, &whole), GANTRY_ERROR_TYPE, "not an integer");
    CHECK_FAILS(gantry_var_set(small, 32768), GANTRY_ERROR_TYPE, "is 32768, which doesn't fit in short");
    CHECK_FAILS(gantry_var_set(real, ints(1, 0)), GANTRY_ERROR_TYPE,
                "holds a float, but its new value is a buffer of int");
    CHECK(!gantry_var_buffer(real));
    CHECK_CONTAINS(gantry_last_error(), "not a buffer");
}

GRAPH_TEST(a_failed_set_spoils_launches_until_it_is_set_again) {
    gantry_buffer *x = ints(1, 0), *reals = keep(gantry_buffer_new(stream, GANTRY_TYPE(float), 1));
    gantry_var *step = gantry_var_new(graph, 1), *target = gantry_var_new(graph, x);
    gantry_for(recorder, add_kernel(), 1, step, target);
    launch();
    CHECK_FAILS(gantry_var_set(step, 0.5), GANTRY_ERROR_TYPE, "not an integer");
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_TYPE, "not an integer");
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_TYPE, "not an integer");
    gantry_var_set(step, 10);
    CHECK_FAILS(gantry_var_set(target, reals), GANTRY_ERROR_TYPE,
                "holds a buffer of int, but its new value is a buffer of float");
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_TYPE, "buffer of float");
    gantry_var_set(target, x);
    launch();
    CHECK_EQ(int_at(x, 0), 11);
}

GRAPH_TEST(a_value_that_a_node_cannot_take_fails_the_launch_by_name) {
    gantry_kernel *add = add_kernel();
    gantry_buffer *x = ints(1, 0);
    gantry_var *step = gantry_var_new(graph, 1LL), *count = gantry_var_new(graph, 1);
    gantry_for(recorder, add, count, step, x);
    gantry_var_set(step, 1LL << 40);
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_TYPE, "add: argument 1 (int a)");
    gantry_var_set(step, 2);
    gantry_var_set(count, -1);
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_ARGUMENT, "negative");
    gantry_var_set(count, 1);
    launch();
    CHECK_EQ(int_at(x, 0), 2);
}

GRAPH_TEST(on_a_stream_a_variable_is_its_present_value) {
    gantry_buffer *x = ints(1, 0);
    gantry_var *step = gantry_var_new(graph, 1), *target = gantry_var_new(graph, x);
    gantry_for(stream, add_kernel(), 1, step, target);
    gantry_var_set(step, 10);
    gantry_buffer_free(gantry_var_buffer(target)); /* it is only lent, so this does nothing */
    CHECK_EQ(int_at(gantry_var_buffer(target), 0), 1);
}

GRAPH_TEST(a_variable_with_no_value_spoils_its_graph) {
    CHECK(!gantry_var_new(graph, GANTRY_NULL));
    CHECK_LAUNCH_FAILS(GANTRY_ERROR_ARGUMENT, "must be a number");
}

GRAPH_TEST(setting_the_value_that_a_variable_holds_updates_nothing) {
    gantry_buffer *x = ints(1, 0);
    gantry_var *step = gantry_var_new(graph, 1), *target = gantry_var_new(graph, x);
    gantry_for(recorder, add_kernel(), 1, step, target);
    for (int frame = 0; frame < 3; frame++) {
        gantry_var_set(step, 1);
        gantry_var_set(target, x);
        launch();
    }
    CHECK_EQ(info().updates, 0);
    CHECK_FAILS(gantry_var_set(target, keep(gantry_buffer_as(x, GANTRY_TYPE(float)))), GANTRY_ERROR_TYPE, "float");
}

GRAPH_TEST(a_variable_keeps_the_gaps_between_its_rows) {
    gantry_buffer *wide = keep(gantry_buffer_reshape(ints(16, 0), 8, 2, 1)),
                  *narrow = keep(gantry_buffer_reshape(ints(8, 0), 4, 2, 1));
    gantry_var *target = gantry_var_new(graph, keep(gantry_buffer_window(wide, 0, 0, 2, 2)));
    gantry_fill(recorder, gantry_var_buffer(target), 7);
    launch();
    CHECK_FAILS(gantry_var_set(target, keep(gantry_buffer_window(narrow, 0, 0, 2, 2))), GANTRY_ERROR_ARGUMENT, "gaps");
    CHECK_FAILS(gantry_var_set(target, ints(4, 0)), GANTRY_ERROR_ARGUMENT, "gaps");
    CHECK_OK(gantry_var_set(target, keep(gantry_buffer_window(wide, 5, 0, 3, 2))));
    launch();
    CHECK_EQ(int_at(kept.buffers[0], 9) * 100 + int_at(kept.buffers[0], 12) * 10 + int_at(kept.buffers[0], 15), 707);
}
