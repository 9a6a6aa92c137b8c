/**
 * @file
 * Graphs: work that is recorded once, with its dependencies inferred, and launched many times.
 */
#ifndef GANTRY_GRAPH_H
#define GANTRY_GRAPH_H

#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * A recording of the calls that a stream would take, which computes what they would on one stream.
 *
 * Each call becomes a node, and waits only for the earlier ones that write what it uses or read what it writes. A graph
 * keeps alive the kernels and buffers that it uses. It belongs to one thread at a time, together with its variables
 * and its child graphs.
 */
typedef struct gantry_graph gantry_graph;

/** What a graph may do to run faster. Neither optimisation changes a result. Fill it in with GANTRY_GRAPH_OPTIONS(). */
typedef struct gantry_graph_options {
    size_t struct_size;         /**< The size of this struct. */
    bool no_fusion;             /**< Runs each map as a kernel of its own, as when profiling them one by one. */
    bool no_programmatic_edges; /**< Never starts a kernel while the one before it drains. */
} gantry_graph_options;

/** What a graph holds, and what it has cost so far. Later versions may add fields at the end. */
typedef struct gantry_graph_info {
    size_t nodes;              /**< Recorded nodes, with those in the bodies of conditionals. */
    size_t edges;              /**< Dependencies between them, none of which is implied by the others. */
    size_t fused_nodes;        /**< Maps that run inside an earlier map's kernel, as of the latest instantiation. */
    size_t programmatic_edges; /**< Edges that start a kernel early, as of the latest instantiation. */
    size_t instantiations;     /**< How often the driver has built the graph, which takes about 5 µs a node. */
    size_t updates;            /**< How often a node has been changed in place instead. */
} gantry_graph_info;

/**
 * Makes options for gantry_graph_configure() from the fields that are named; the rest are zero.
 *
 * @param ... Designated initializers of gantry_graph_options.
 *
 * ```c
 * const gantry_graph_options *options = GANTRY_GRAPH_OPTIONS(.no_fusion = true);
 * printf("%d %d\n", options->no_fusion, options->no_programmatic_edges);
 * // Output:
 * // 1 0
 * ```
 */
#define GANTRY_GRAPH_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_graph_options, __VA_ARGS__)

/**
 * Makes an empty graph.
 *
 * @param device The device that it will run on.
 * @return The graph, to be freed with gantry_graph_free(). NULL if @p device is NULL or the host is out of memory;
 *         gantry_last_error() says why.
 *
 * ```c
 * gantry_graph *graph = gantry_graph_new(gpu);
 * printf("%zu nodes\n", gantry_graph_get_info(graph)->nodes);
 * gantry_graph_free(graph);
 * // Output:
 * // 0 nodes
 * ```
 */
GANTRY_API gantry_graph *gantry_graph_new(gantry_device *device);

/**
 * Frees a graph with its recorder, nodes and variables, without waiting. Launches in flight still finish.
 *
 * @param graph The graph, or NULL.
 *
 * ```c
 * int value = 0;
 * gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_fill(gantry_graph_recorder(graph), x, 7);
 * gantry_graph_launch(stream, graph);
 * gantry_graph_free(graph);
 *
 * gantry_download(stream, x, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 7
 * ```
 */
GANTRY_API void gantry_graph_free(gantry_graph *graph);

/**
 * Returns the stream that records into a graph. Whatever takes a stream takes it, and runs nothing until a launch.
 *
 * Each call is checked as it is recorded. One that fails spoils the graph, and every launch then reports it. A sync,
 * an event and a download to plain memory can't be recorded: copy to a pinned buffer instead. An upload from plain
 * memory records the values that it holds now. A buffer made on the recorder is allocated at once, and serves as
 * scratch for as long as the graph lives. Recording may go on after a launch.
 *
 * @param graph The graph.
 * @return The recorder, which belongs to @p graph; NULL, with an error, if @p graph is NULL.
 *
 * ```c
 * gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 1);
 * gantry_buffer *result = gantry_buffer_new_pinned(stream, GANTRY_TYPE(int), 1);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_stream *recorder = gantry_graph_recorder(graph);
 * gantry_fill(recorder, x, 7);
 * gantry_copy(recorder, result, x); // reads x, so it waits for the fill
 *
 * gantry_graph_launch(stream, graph);
 * gantry_stream_sync(stream);
 * printf("%d\n", *(int *)gantry_buffer_host(result));
 * // Output:
 * // 7
 * ```
 */
GANTRY_API gantry_stream *gantry_graph_recorder(gantry_graph *graph);

/**
 * Queues a run of a graph, with the values that its variables hold now.
 *
 * The first launch instantiates the graph, and later ones update only the nodes whose variables have changed. Launches
 * of one graph run one after another, even on different streams, since they share its scratch.
 *
 * On another graph's recorder, this records a copy of @p graph as it stands: a child graph. The copy still follows the
 * child's variables, and its nodes run beside whatever in the parent they don't conflict with.
 *
 * @param stream The stream to run on, which keeps any error; or another graph's recorder.
 * @param graph  The graph.
 * @return GANTRY_OK, or the error that spoiled the graph or a variable that it uses.
 *
 * ```c
 * int value = 0;
 * gantry_buffer *x = gantry_buffer_from(stream, &value, 1);
 * gantry_kernel *add = gantry_kernel_for(gpu, "int a, int *x", "x[i] += a;");
 * gantry_graph *once = gantry_graph_new(gpu), *twice = gantry_graph_new(gpu);
 * gantry_for(gantry_graph_recorder(once), add, 1, 10, x);
 * gantry_graph_launch(gantry_graph_recorder(twice), once);
 * gantry_graph_launch(gantry_graph_recorder(twice), once);
 *
 * gantry_graph_launch(stream, once);
 * gantry_graph_launch(stream, twice);
 * gantry_download(stream, x, &value, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", value);
 * // Output:
 * // 30
 * ```
 */
GANTRY_API gantry_status gantry_graph_launch(gantry_stream *stream, gantry_graph *graph);

/**
 * Does now what the next launch would have to: compiles fused maps, and instantiates or updates the graph.
 *
 * @param graph The graph.
 * @return GANTRY_OK, or the error that a launch would report.
 *
 * ```c
 * gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_fill(gantry_graph_recorder(graph), x, 7);
 * gantry_graph_instantiate(graph);
 * printf("%zu\n", gantry_graph_get_info(graph)->instantiations);
 * gantry_graph_launch(stream, graph);
 * printf("%zu\n", gantry_graph_get_info(graph)->instantiations);
 * // Output:
 * // 1
 * // 1
 * ```
 */
GANTRY_API gantry_status gantry_graph_instantiate(gantry_graph *graph);

/**
 * Sets all of a graph's options. It may be called at any time, and the next launch instantiates the graph again.
 *
 * By default a graph fuses maps that were recorded one after another over the same number of elements and share a
 * buffer, and lets a small generated kernel start while the one before it drains.
 *
 * @param graph   The graph.
 * @param options The options, or NULL for the defaults.
 * @return GANTRY_OK, or an error that also spoils the graph.
 *
 * ```c
 * gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_kernel *add = gantry_kernel_map(gpu, "int a, int *x", "x += a;");
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_map(gantry_graph_recorder(graph), add, 1, x);
 * gantry_map(gantry_graph_recorder(graph), add, 2, x);
 * gantry_graph_instantiate(graph);
 * printf("%zu fused\n", gantry_graph_get_info(graph)->fused_nodes);
 *
 * gantry_graph_configure(graph, GANTRY_GRAPH_OPTIONS(.no_fusion = true));
 * gantry_graph_instantiate(graph);
 * printf("%zu fused\n", gantry_graph_get_info(graph)->fused_nodes);
 * // Output:
 * // 1 fused
 * // 0 fused
 * ```
 */
GANTRY_API gantry_status gantry_graph_configure(gantry_graph *graph, const gantry_graph_options *options);

/**
 * Counts a graph's nodes and edges, for the values that its variables hold now.
 *
 * @param graph The graph.
 * @return Counts that belong to @p graph, and are brought up to date by each call; NULL, with the error that a launch
 *         would report, if the graph is spoiled or has an open conditional.
 *
 * ```c
 * gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_buffer *y = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_fill(gantry_graph_recorder(graph), x, 1);
 * gantry_fill(gantry_graph_recorder(graph), y, 2);
 * const gantry_graph_info *info = gantry_graph_get_info(graph);
 * printf("%zu nodes, %zu edges\n", info->nodes, info->edges);
 * // Output:
 * // 2 nodes, 0 edges
 * ```
 */
GANTRY_API const gantry_graph_info *gantry_graph_get_info(gantry_graph *graph);

/**
 * Draws a graph in Graphviz's language, for `dot -Tsvg`.
 *
 * Nodes are named after their kernels, and each edge after the buffers behind it: by gantry_buffer_set_name(), or else
 * by the kernel's parameter. The bodies of conditionals and runs of fused maps are boxed. With `GANTRY_TRACE` set,
 * each node also shows its time on the device, from the last launch that a sync has waited for.
 *
 * @param graph The graph.
 * @return The text, which lasts until the next call or until @p graph is freed; NULL, with the error that a launch
 *         would report, if the graph is spoiled or has an open conditional.
 *
 * ```c
 * gantry_buffer *x = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_buffer *y = gantry_buffer_new(stream, GANTRY_TYPE(int), 4);
 * gantry_buffer_set_name(x, "heat");
 * gantry_graph *graph = gantry_graph_new(gpu);
 * gantry_fill(gantry_graph_recorder(graph), x, 1);
 * gantry_copy(gantry_graph_recorder(graph), y, x);
 * fputs(gantry_graph_dot(graph), stdout);
 * // Output:
 * // digraph {
 * //   node [shape=box]
 * //   n0 [label="fill heat"]
 * //   n1 [label="copy"]
 * //   n0 -> n1 [label="heat"]
 * // }
 * ```
 */
GANTRY_API const char *gantry_graph_dot(gantry_graph *graph);

GANTRY_END_C

#endif
