/**
 * @file
 * Launching kernels.
 *
 * Each macro takes up to 32 arguments for the kernel: numbers, buffers, a graph's variables, GANTRY_VALUE() and
 * GANTRY_NULL. They are checked against its parameters, as gantry_arg says, and a launch that fails a check never runs:
 * `main.c:18: saxpy: argument 2 (const float *x) is a buffer of double`.
 */
#ifndef GANTRY_LAUNCH_H
#define GANTRY_LAUNCH_H

#include <gantry/arg.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/** The shape of a launch. Zero means the default, and an axis that is left out beside others is 1. */
typedef struct gantry_shape {
    size_t struct_size;  ///< Set by GANTRY_SHAPE().
    size_t grid[3];      ///< In blocks. The default covers a loop's range, or else fills the device once.
    size_t block[3];     ///< In threads. The default is 256, or the kernel's limit if that is less.
    size_t shared_bytes; ///< Each block's dynamic shared memory, up to all that the device has.
    size_t cluster[3];   ///< In blocks: at most 8, which must divide the grid.
    bool cooperative;    ///< All blocks run at once, so they can sync as a grid.
} gantry_shape;

/**
 * Gives a pointer to a gantry_shape with the named fields set. C++ needs them in the struct's order.
 *
 * A grid that works out as 0 means the default, which fills the device. Where the size comes from your data, give it to
 * gantry_launch_items() or gantry_launch_blocks(), for which 0 runs nothing.
 *
 * ```c
 * const gantry_shape *tiles = GANTRY_SHAPE(.grid = {40, 30}, .block = {16, 16});
 * printf("%zu x %zu\n", tiles->grid[0] * tiles->block[0], tiles->grid[1] * tiles->block[1]);
 * // Output:
 * // 640 x 480
 * ```
 */
#define GANTRY_SHAPE(...) GANTRY_DETAIL_OPTIONS(gantry_shape, __VA_ARGS__)

/**
 * Launches a kernel from a module, in a grid of a fixed size. To size it by a count, see gantry_launch_items().
 *
 * @param stream The stream.
 * @param kernel The kernel.
 * @param ...    Its GANTRY_SHAPE(), or NULL for the default, and then its arguments.
 * @return GANTRY_OK, or an error that @p stream keeps: an argument doesn't suit its parameter, the shape is past a
 *         limit or needs what the device lacks, or a handle is NULL. A fault in the running kernel shows at the sync.
 *
 * ```c
 * const char *source = "__global__ void number(int first, int *out) { out[threadIdx.x] = first + threadIdx.x; }";
 * gantry_module *module = gantry_module_compile(gpu, source, NULL);
 * gantry_kernel *number = gantry_module_kernel(module, "number");
 * gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(int), 3);
 * int seen[3];
 * gantry_launch(stream, number, GANTRY_SHAPE(.grid = {1}, .block = {3}), 10, out);
 * gantry_download(stream, out, seen, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", seen[0], seen[1], seen[2]);
 * // Output:
 * // 10 11 12
 * ```
 */
#define gantry_launch(stream, kernel, ...)                                                                             \
    gantry_launch_args(stream, kernel, GANTRY_DETAIL_FIRST(__VA_ARGS__), GANTRY_DETAIL_ARGS(__VA_ARGS__),              \
                       GANTRY_HERE(#kernel))

/**
 * Launches a kernel from a module with a thread for each item. With no items, nothing runs.
 *
 * The grid is rounded up to whole blocks and clusters, so the kernel must still check its index against the count.
 *
 * @param stream The stream.
 * @param kernel The kernel.
 * @param shape  A GANTRY_SHAPE() with no grid, or NULL for the default block.
 * @param ...    The items, as a number, a graph's variable or a GANTRY_RANGE() of those; then the kernel's arguments.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_launch(). A count on the device is refused.
 *
 * ```c
 * const char *source = "__global__ void number(int n, int *out) {"
 *                      "    int i = blockIdx.x * blockDim.x + threadIdx.x;"
 *                      "    if (i < n) out[i] = 10 + i;"
 *                      "}";
 * gantry_module *module = gantry_module_compile(gpu, source, NULL);
 * gantry_kernel *number = gantry_module_kernel(module, "number");
 * int n = 3, seen[3];
 * gantry_buffer *out = gantry_buffer_new(stream, GANTRY_TYPE(int), n);
 * gantry_launch_items(stream, number, NULL, n, n, out);
 * gantry_download(stream, out, seen, n);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", seen[0], seen[1], seen[2]);
 * // Output:
 * // 10 11 12
 * ```
 */
#define gantry_launch_items(stream, kernel, shape, ...)                                                                \
    gantry_launch_items_args(stream, kernel, shape, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)),             \
                             GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))

/**
 * Launches a kernel from a module in a number of blocks, such as one for each row. With no blocks, nothing runs.
 *
 * @param stream The stream.
 * @param kernel The kernel.
 * @param shape  A GANTRY_SHAPE() with no grid, or NULL for the default block.
 * @param ...    The blocks, as a number, a graph's variable or a GANTRY_RANGE() of those; then the kernel's arguments.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_launch(). A count on the device is refused.
 *
 * ```c
 * gantry_module *module = gantry_module_compile(gpu, "__global__ void tally(int *n) { atomicAdd(n, 1); }", NULL);
 * gantry_kernel *tally = gantry_module_kernel(module, "tally");
 * int threads = 0;
 * gantry_buffer *total = gantry_buffer_from(stream, &threads, 1);
 * for (int rows = 0; rows <= 2; rows++)
 *     gantry_launch_blocks(stream, tally, GANTRY_SHAPE(.block = {32}), rows, total);
 * gantry_download(stream, total, &threads, 1);
 * gantry_stream_sync(stream);
 * printf("%d\n", threads);
 * // Output:
 * // 96
 * ```
 */
#define gantry_launch_blocks(stream, kernel, shape, ...)                                                               \
    gantry_launch_blocks_args(stream, kernel, shape, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)),            \
                              GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))

/**
 * Runs a loop or a map over a range. An empty range runs nothing.
 *
 * A loop's count isn't checked against its buffers, since its body may index them in any way. A map's is, and a count
 * on the device is cut to the shortest of them.
 *
 * @param stream The stream.
 * @param kernel A kernel from gantry_kernel_for() or gantry_kernel_map().
 * @param ...    A count or a GANTRY_RANGE(), and then the kernel's arguments.
 * @return GANTRY_OK, or an error that @p stream keeps: as for gantry_launch(), or a count is negative, or a map's
 *         buffers are too short.
 *
 * ```c
 * float values[] = {1, 2, 3};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 3);
 * gantry_buffer *count = gantry_buffer_from(stream, &(int){2}, 1);
 * gantry_kernel *saxpy = gantry_kernel_for(gpu, "float a, const float *x, float *y", "y[i] += a * x[i];");
 * gantry_for(stream, saxpy, 3, 1, x, x);     // doubles all three
 * gantry_for(stream, saxpy, count, 9, x, x); // the device knows how many
 * gantry_download(stream, x, values, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", values[0], values[1], values[2]);
 * // Output:
 * // 20 40 6
 * ```
 */
#define gantry_for(stream, kernel, ...)                                                                                \
    gantry_for_args(stream, kernel, NULL, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)),                       \
                    GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))

/**
 * Does what gantry_for() does, with a block or a grid of your choosing. A small grid strides over the range.
 *
 * @param stream The stream.
 * @param kernel The kernel.
 * @param shape  Its GANTRY_SHAPE().
 * @param ...    A count or a GANTRY_RANGE(), and then the kernel's arguments.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_for().
 *
 * ```c
 * float values[] = {1, 2, 3};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 3);
 * gantry_kernel *saxpy = gantry_kernel_for(gpu, "float a, const float *x, float *y", "y[i] += a * x[i];");
 * gantry_for_shaped(stream, saxpy, GANTRY_SHAPE(.grid = {1}, .block = {2}), 3, 1, x, x);
 * gantry_download(stream, x, values, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", values[0], values[1], values[2]);
 * // Output:
 * // 2 4 6
 * ```
 */
#define gantry_for_shaped(stream, kernel, shape, ...)                                                                  \
    gantry_for_args(stream, kernel, shape, GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)),                      \
                    GANTRY_DETAIL_ARGS(__VA_ARGS__), GANTRY_HERE(#kernel))

/**
 * Runs a loop whose indices begin at a start, such as over a stencil's interior. An empty range runs nothing.
 *
 * @param stream The stream.
 * @param kernel A kernel from gantry_kernel_for().
 * @param start  The first `i`, or a GANTRY_RANGE() of the first `i`, `j` and `k`: numbers, which may be negative, or a
 *               graph's variables. An axis that is left out starts at 0.
 * @param ...    A count or a GANTRY_RANGE() of how many indices there are from there; then the kernel's arguments.
 * @return GANTRY_OK, or an error that @p stream keeps: as for gantry_for(), or a start is a buffer, or @p kernel is a
 *         map.
 *
 * ```c
 * int values[] = {1, 4, 9, 16}, zeros[4] = {0};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 4), *slope = gantry_buffer_from(stream, zeros, 4);
 * gantry_kernel *differ = gantry_kernel_for(gpu, "const int *x, int *slope", "slope[i] = (x[i + 1] - x[i - 1]) / 2;");
 * gantry_for_from(stream, differ, 1, 2, x, slope);
 * gantry_download(stream, slope, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // 0 4 6 0
 * ```
 */
#define gantry_for_from(stream, kernel, start, ...)                                                                    \
    gantry_for_from_args(stream, kernel, NULL, GANTRY_DETAIL_RANGE(start),                                             \
                         GANTRY_DETAIL_RANGE(GANTRY_DETAIL_FIRST(__VA_ARGS__)), GANTRY_DETAIL_ARGS(__VA_ARGS__),       \
                         GANTRY_HERE(#kernel))

/**
 * Runs a map over every element of its buffers, which must have one length.
 *
 * Those with gaps, such as pitched buffers, windows and boxes, must also have one width, height and depth. `i` counts
 * elements row after row, as if there were no gaps. A graph doesn't fuse such a map with others.
 *
 * One buffer may be both read and written; a `const` parameter then keeps the old value throughout the body. Any other
 * overlap with what is written is refused.
 *
 * @param stream The stream.
 * @param kernel A kernel from gantry_kernel_map().
 * @param ...    Its arguments.
 * @return GANTRY_OK, or an error that @p stream keeps: as for gantry_launch(), or the buffers differ in length or
 *         shape, or overlap.
 *
 * ```c
 * int values[] = {2, 3};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 2);
 * gantry_kernel *square = gantry_kernel_map(gpu, "int *x", "x *= x");
 * gantry_map(stream, square, x);
 * gantry_map(stream, square, x);
 * gantry_download(stream, x, values, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 16 81
 * ```
 */
#define gantry_map(stream, kernel, ...)                                                                                \
    gantry_for_args(stream, kernel, NULL, NULL, GANTRY_DETAIL_ARGS(0, __VA_ARGS__), GANTRY_HERE(#kernel))

/**
 * Does what gantry_launch() does, with the arguments in an array: for other languages, and for up to 256 of them.
 *
 * @param stream    The stream.
 * @param kernel    The kernel.
 * @param shape     The shape, or NULL.
 * @param args      The arguments.
 * @param arg_count How many there are.
 * @param site      Where the call was made, or NULL.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_launch().
 *
 * ```c
 * gantry_module *module = gantry_module_compile(gpu, "__global__ void clear(int *x) { *x = 0; }", NULL);
 * gantry_kernel *clear = gantry_module_kernel(module, "clear");
 * gantry_arg args[] = {GANTRY_ARG(1.5)};
 * gantry_launch_args(stream, clear, NULL, args, 1, &(gantry_site){"main.lua", 3, NULL});
 * if (gantry_stream_sync(stream) != GANTRY_OK)
 *     puts(gantry_last_error());
 * gantry_clear_error(); // hide
 * // Output:
 * // main.lua:3: clear: argument 1 (int *x) is a double, not a buffer
 * ```
 */
GANTRY_API gantry_status gantry_launch_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                            const gantry_arg *args, size_t arg_count, const gantry_site *site);

/**
 * Does what gantry_launch_items() does, with the arguments in an array.
 *
 * @param stream    The stream.
 * @param kernel    The kernel.
 * @param shape     A shape with no grid, or NULL.
 * @param items     How many there are, along each axis.
 * @param args      The arguments.
 * @param arg_count How many there are.
 * @param site      Where the call was made, or NULL.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_launch_items().
 *
 * ```c
 * const char *source = "__global__ void size(int *n) { atomicMax(n, (int)gridDim.x); }";
 * gantry_module *module = gantry_module_compile(gpu, source, NULL);
 * gantry_kernel *size = gantry_module_kernel(module, "size");
 * int grid = 0;
 * gantry_buffer *out = gantry_buffer_from(stream, &grid, 1);
 * gantry_range items = GANTRY_RANGE(1000);
 * gantry_arg args[] = {GANTRY_ARG(out)};
 * gantry_launch_items_args(stream, size, NULL, &items, args, 1, NULL);
 * gantry_download(stream, out, &grid, 1);
 * gantry_stream_sync(stream);
 * printf("%d blocks\n", grid);
 * // Output:
 * // 4 blocks
 * ```
 */
GANTRY_API gantry_status gantry_launch_items_args(gantry_stream *stream, gantry_kernel *kernel,
                                                  const gantry_shape *shape, const gantry_range *items,
                                                  const gantry_arg *args, size_t arg_count, const gantry_site *site);

/**
 * Does what gantry_launch_blocks() does, with the arguments in an array.
 *
 * @param stream    The stream.
 * @param kernel    The kernel.
 * @param shape     A shape with no grid, or NULL.
 * @param blocks    How many there are, along each axis.
 * @param args      The arguments.
 * @param arg_count How many there are.
 * @param site      Where the call was made, or NULL.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_launch_blocks().
 *
 * ```c
 * const char *source = "__global__ void size(int *n) { atomicMax(n, (int)gridDim.x); }";
 * gantry_module *module = gantry_module_compile(gpu, source, NULL);
 * gantry_kernel *size = gantry_module_kernel(module, "size");
 * int grid = 0;
 * gantry_buffer *out = gantry_buffer_from(stream, &grid, 1);
 * gantry_range blocks = GANTRY_RANGE(5);
 * gantry_arg args[] = {GANTRY_ARG(out)};
 * gantry_launch_blocks_args(stream, size, NULL, &blocks, args, 1, NULL);
 * gantry_download(stream, out, &grid, 1);
 * gantry_stream_sync(stream);
 * printf("%d blocks\n", grid);
 * // Output:
 * // 5 blocks
 * ```
 */
GANTRY_API gantry_status gantry_launch_blocks_args(gantry_stream *stream, gantry_kernel *kernel,
                                                   const gantry_shape *shape, const gantry_range *blocks,
                                                   const gantry_arg *args, size_t arg_count, const gantry_site *site);

/**
 * Does what gantry_for(), gantry_for_shaped() and gantry_map() do, with the arguments in an array.
 *
 * @param stream    The stream.
 * @param kernel    The kernel.
 * @param shape     The shape, or NULL.
 * @param range     The range, or NULL for a map over every element.
 * @param args      The arguments.
 * @param arg_count How many there are.
 * @param site      Where the call was made, or NULL.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_for().
 *
 * ```c
 * int values[] = {2, 3};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 2);
 * gantry_kernel *square = gantry_kernel_map(gpu, "int *x", "x *= x");
 * gantry_range first = GANTRY_RANGE(1);
 * gantry_arg args[] = {GANTRY_ARG(x)};
 * gantry_for_args(stream, square, NULL, &first, args, 1, NULL);
 * gantry_download(stream, x, values, 2);
 * gantry_stream_sync(stream);
 * printf("%d %d\n", values[0], values[1]);
 * // Output:
 * // 4 3
 * ```
 */
GANTRY_API gantry_status gantry_for_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                         const gantry_range *range, const gantry_arg *args, size_t arg_count,
                                         const gantry_site *site);

/**
 * Does what gantry_for_from() does, with a shape, and the arguments in an array.
 *
 * @param stream    The stream.
 * @param kernel    The kernel.
 * @param shape     The shape, or NULL.
 * @param start     The first index along each axis, or NULL for zeros.
 * @param range     How many indices there are along each.
 * @param args      The arguments.
 * @param arg_count How many there are.
 * @param site      Where the call was made, or NULL.
 * @return GANTRY_OK, or an error that @p stream keeps, as for gantry_for_from().
 *
 * ```c
 * int values[] = {2, 3, 4};
 * gantry_buffer *x = gantry_buffer_from(stream, values, 3);
 * gantry_kernel *negate = gantry_kernel_for(gpu, "int *x", "x[i] = -x[i];");
 * gantry_range start = GANTRY_RANGE(1), range = GANTRY_RANGE(2);
 * gantry_arg args[] = {GANTRY_ARG(x)};
 * gantry_for_from_args(stream, negate, NULL, &start, &range, args, 1, NULL);
 * gantry_download(stream, x, values, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", values[0], values[1], values[2]);
 * // Output:
 * // 2 -3 -4
 * ```
 */
GANTRY_API gantry_status gantry_for_from_args(gantry_stream *stream, gantry_kernel *kernel, const gantry_shape *shape,
                                              const gantry_range *start, const gantry_range *range,
                                              const gantry_arg *args, size_t arg_count, const gantry_site *site);

GANTRY_END_C

#endif
