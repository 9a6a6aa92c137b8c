/**
 * @file
 * Branches and loops in a graph, which the device decides with no trip to the host.
 *
 * A condition is a buffer of one integer or bool, and holds when that isn't zero. A body may have launches, copies,
 * fills, child graphs, foreign calls and further conditionals, 16 deep, but no host call. To the work around it, a
 * conditional is one node that uses all that its bodies do.
 */
#ifndef GANTRY_CONDITIONAL_H
#define GANTRY_CONDITIONAL_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * Starts a body that runs only if a condition holds when the graph gets there. gantry_end() closes it.
 *
 * @param recorder  A graph's recorder.
 * @param condition A buffer of one integer or bool.
 * @return GANTRY_OK, or an error that also spoils the graph.
 *
 * ```c
 * int yes = 1, value = 0;
 * gantry_buffer *wanted = gantry_buffer_from(stream, &yes, 1);
 * gantry_buffer *x = gantry_buffer_from(stream, &value, 1);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_stream *recorder = gantry_graph_recorder(graph);
 * gantry_if(recorder, wanted);
 * gantry_fill(recorder, x, 7);
 * gantry_end(recorder);
 *
 * gantry_graph_launch(stream, graph);
 * gantry_download(stream, x, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 7
 * ```
 */
GANTRY_API gantry_status gantry_if(gantry_stream *recorder, const gantry_buffer *condition);

/**
 * Ends the body of the innermost gantry_if(), and starts the one that runs in its place. Exactly one of the two runs,
 * even if the first changes the condition.
 *
 * @param recorder A graph's recorder.
 * @return GANTRY_OK, or an error that also spoils the graph.
 *
 * ```c
 * int value = 0;
 * gantry_buffer *x = gantry_buffer_from(stream, &value, 1);
 * gantry_graph *toggle = gantry_graph_new(gpu);
 * gantry_stream *recorder = gantry_graph_recorder(toggle);
 * gantry_if(recorder, x);
 * gantry_fill(recorder, x, 0);
 * gantry_else(recorder);
 * gantry_fill(recorder, x, 1);
 * gantry_end(recorder);
 *
 * for (int round = 0; round < 2; round++) {
 *     gantry_graph_launch(stream, toggle);
 *     gantry_download(stream, x, &value, 1);
 *     gantry_stream_sync(stream);
 *     printf("%d\n", value);
 * }
 * // Output:
 * // 1
 * // 0
 * ```
 */
GANTRY_API gantry_status gantry_else(gantry_stream *recorder);

/**
 * Starts a body that runs for as long as a condition holds, tested before each round. gantry_end() closes it.
 *
 * @param recorder  A graph's recorder.
 * @param condition A buffer of one integer or bool, which the body must come to clear.
 * @return GANTRY_OK, or an error that also spoils the graph.
 *
 * ```c
 * int rounds = 5, total = 0;
 * gantry_buffer *left = gantry_buffer_from(stream, &rounds, 1);
 * gantry_buffer *x = gantry_buffer_from(stream, &total, 1);
 * gantry_kernel *add = gantry_kernel_for(gpu, "int a, int *x", "x[i] += a;");
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_stream *recorder = gantry_graph_recorder(graph);
 * gantry_while(recorder, left);
 * gantry_for(recorder, add, 1, 10, x);
 * gantry_for(recorder, add, 1, -1, left);
 * gantry_end(recorder);
 *
 * gantry_graph_launch(stream, graph);
 * gantry_download(stream, x, &total, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", total);
 * // Output:
 * // 50
 * ```
 */
GANTRY_API gantry_status gantry_while(gantry_stream *recorder, const gantry_buffer *condition);

/**
 * Closes the innermost gantry_if() or gantry_while(). A graph can't be launched while one is open.
 *
 * @param recorder A graph's recorder.
 * @return GANTRY_OK, or an error that also spoils the graph, as for a loop in which nothing can write its condition.
 *
 * ```c
 * int no = 0;
 * gantry_buffer *wanted = gantry_buffer_from(stream, &no, 1);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_if(gantry_graph_recorder(graph), wanted);
 * printf("%s\n", gantry_status_name(gantry_graph_instantiate(graph)));
 * gantry_end(gantry_graph_recorder(graph));
 * printf("%s\n", gantry_status_name(gantry_graph_instantiate(graph)));
 * gantry_clear_error();       // hide
 * // Output:
 * // GANTRY_ERROR_STATE
 * // GANTRY_OK
 * ```
 */
GANTRY_API gantry_status gantry_end(gantry_stream *recorder);

GANTRY_END_C

#endif
