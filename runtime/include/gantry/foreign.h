/**
 * @file
 * Calls into other CUDA libraries, such as cuBLAS, on a stream or in a graph.
 */
#ifndef GANTRY_FOREIGN_H
#define GANTRY_FOREIGN_H

#include <gantry/stream.h>

GANTRY_BEGIN_C

/**
 * Queues another library's work, on the CUDA stream that gantry_stream_native() gives for @p stream.
 *
 * @param stream The stream to use, for Gantry's launches, copies and fills too. It is lent for this call only.
 * @param data   What was given to gantry_foreign_call().
 * @return GANTRY_OK, or the result of gantry_fail().
 */
typedef gantry_status (*gantry_foreign_function)(gantry_stream *stream, void *data);

/**
 * Has a function queue another library's work, with the device's context current.
 *
 * On a stream the function just runs. On a recorder it runs now under CUDA's stream capture, so it mustn't wait for the
 * device, and it runs again at a launch when a variable that it read has changed. The graph keeps alive the buffers
 * whose addresses it asks for, and the memory that Gantry's own calls in it allocate, as uploads and algorithms do. The
 * node waits for all earlier work, and all later work for it, unless gantry_node_declare() says what it uses.
 *
 * @param stream   A stream or a recorder.
 * @param function The function.
 * @param data     What to pass it.
 * @param destroy  Called once on @p data when nothing needs it any more, even if this call fails; or NULL.
 * @return GANTRY_OK, or an error that @p stream keeps: the function's own, or that it did what a capture forbids.
 *
 * ```c
 * static gantry_status announce(gantry_stream *stream, void *size) {
 *     int value = 0;
 *     gantry_var_get(size, &value);
 *     printf("queueing work of size %d\n", value);
 *     return gantry_stream_native(stream) ? GANTRY_OK : gantry_last_status();
 * }
 *
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_var *size = gantry_var_new(graph, 10);
 * gantry_foreign_call(gantry_graph_recorder(graph), announce, size, NULL);
 * gantry_graph_launch(stream, graph);
 * gantry_graph_launch(stream, graph);
 * gantry_var_set(size, 20);
 * gantry_graph_launch(stream, graph);
 * // Output:
 * // queueing work of size 10
 * // queueing work of size 20
 * ```
 */
GANTRY_API gantry_status gantry_foreign_call(gantry_stream *stream, gantry_foreign_function function, void *data,
                                             gantry_destructor destroy);

GANTRY_END_C

#endif
