/**
 * @file
 * Variables: the numbers, structs, counts and buffers that change from one launch of a graph to the next.
 */
#ifndef GANTRY_VARIABLE_H
#define GANTRY_VARIABLE_H

#include <gantry/arg.h>
#include <gantry/graph.h>

GANTRY_BEGIN_C

/**
 * Makes a variable, which can stand wherever its value can: as an argument, a count, or the value of a fill.
 *
 * It keeps the type of its first value, as a C variable would: a number of that type, a struct from GANTRY_VALUE(), or
 * a buffer of that element type. On an ordinary stream it stands for the value that it holds at the call.
 *
 * @param graph The graph that owns it, which a failure spoils.
 * @param value Its first value.
 * @return The variable, which lasts until @p graph is freed. NULL if the value is no number, struct or buffer, which
 *         spoils the graph, or if that was spoiled already.
 *
 * ```c
 * int values[] = {1, 2, 3};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 3);
 * gantry_kernel *add = gantry_kernel_for(gpu, "int a, int *x", "x[i] += a;");
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var *count = gantry_var_new(graph, 3), *step = gantry_var_new(graph, 10);
 * gantry_for(gantry_graph_recorder(graph), add, count, step, x);
 *
 * gantry_graph_launch(stream, graph);
 * gantry_var_set(count, 1);
 * gantry_var_set(step, 100);
 * gantry_graph_launch(stream, graph);
 * gantry_download(stream, x, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", values[0], values[1], values[2]);
 * // Output:
 * // 111 12 13
 * ```
 */
#define gantry_var_new(graph, value) gantry_var_new_arg(graph, GANTRY_ARG(value))

/**
 * Gives a variable a new value, for later launches. One in flight keeps the value that it had.
 *
 * A number is converted by the rules for a kernel's arguments. A buffer is kept alive, and may be of another length
 * unless work was recorded for the length that gantry_buffer_count() gave for gantry_var_buffer(), as the algorithms'
 * is. Any gaps between its rows must stay the same. If buffers come to overlap differently, the next launch works
 * out the edges again.
 *
 * @param var   The variable. A failure spoils it, and every launch that uses it, until it is set again.
 * @param value The value, or another variable whose present value to take.
 * @return GANTRY_OK, or an error when @p value doesn't suit the variable's type.
 *
 * ```c
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var *steps = gantry_var_new(graph, 10);
 * printf("%s\n", gantry_status_name(gantry_var_set(steps, 0.5)));
 * printf("%s\n", gantry_status_name(gantry_var_set(steps, 20)));
 * gantry_clear_error();     // hide
 * // Output:
 * // GANTRY_ERROR_TYPE
 * // GANTRY_OK
 * ```
 */
#define gantry_var_set(var, value) gantry_var_set_arg(var, GANTRY_ARG(value))

/**
 * Reads the number or struct that a variable holds, as a foreign call does to pass it on.
 *
 * @param var   The variable.
 * @param value Where to put it. A number is converted by the rules for a kernel's arguments.
 * @return GANTRY_OK, or an error when the variable is spoiled or its value doesn't suit @p value.
 *
 * ```c
 * double seconds = 0;
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var *dt = gantry_var_new(graph, 0.25f);
 * gantry_var_get(dt, &seconds);
 * printf("%g\n", seconds);
 * // Output:
 * // 0.25
 * ```
 */
#define gantry_var_get(var, value) gantry_var_get_typed(var, GANTRY_DETAIL_TYPE_AT(value), value)

/**
 * Returns a buffer that follows a buffer variable, for the functions that take a buffer. Its slices follow it too.
 *
 * @param var A variable that holds a buffer.
 * @return The buffer, which belongs to the variable's graph and needs no freeing; NULL if @p var holds no buffer.
 *
 * ```c
 * int values[2];
 * gantry_buffer *a = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_buffer *b = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var *target = gantry_var_new(graph, a);
 * gantry_fill(gantry_graph_recorder(graph), gantry_var_buffer(target), 7);
 *
 * gantry_graph_launch(stream, graph);
 * gantry_var_set(target, b);
 * gantry_graph_launch(stream, graph);
 * gantry_download(stream, a, &values[0], 1);
 * gantry_download(stream, b, &values[1], 1);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 7 7
 * ```
 */
GANTRY_API gantry_buffer *gantry_var_buffer(gantry_var *var);

/**
 * gantry_var_new() as a function, for other languages.
 *
 * @param graph The graph that owns the variable.
 * @param value Its first value.
 * @return As gantry_var_new().
 *
 * ```c
 * int steps = 0;
 * gantry_arg value = {.kind = GANTRY_ARG_NUMBER, .type = GANTRY_TYPE(int), .as.integer = 10};
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var_get(gantry_var_new_arg(graph, value), &steps);
 * printf("%d\n", steps);
 * // Output:
 * // 10
 * ```
 */
GANTRY_API gantry_var *gantry_var_new_arg(gantry_graph *graph, gantry_arg value);

/**
 * gantry_var_set() as a function, for other languages.
 *
 * @param var   The variable.
 * @param value The value.
 * @return As gantry_var_set().
 *
 * ```c
 * float seconds = 0;
 * gantry_arg value = {.kind = GANTRY_ARG_NUMBER, .type = GANTRY_TYPE(double), .as.real = 0.5};
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var *dt = gantry_var_new(graph, 0.25f);
 * gantry_var_set_arg(dt, value);
 * gantry_var_get(dt, &seconds);
 * printf("%g\n", seconds);
 * // Output:
 * // 0.5
 * ```
 */
GANTRY_API gantry_status gantry_var_set_arg(gantry_var *var, gantry_arg value);

/**
 * gantry_var_get() as a function, for other languages.
 *
 * @param var   The variable.
 * @param type  The type that @p value points to.
 * @param value Where to put the variable's value.
 * @return As gantry_var_get().
 *
 * ```c
 * long long steps = 0;
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var_get_typed(gantry_var_new(graph, 10), GANTRY_TYPE(long long), &steps);
 * printf("%lld\n", steps);
 * // Output:
 * // 10
 * ```
 */
GANTRY_API gantry_status gantry_var_get_typed(gantry_var *var, gantry_type type, void *value);

GANTRY_END_C

#endif
