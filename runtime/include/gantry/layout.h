/**
 * @file
 * Buffers with rows and planes.
 *
 * A kernel takes one as a `gantry::view` of rank 2 or 3, which knows the layout, or as a pointer to its first element.
 * On the host its elements are always packed, row after row.
 */
#ifndef GANTRY_LAYOUT_H
#define GANTRY_LAYOUT_H

#include <gantry/buffer.h>

GANTRY_BEGIN_C

/**
 * How a buffer's elements are arranged. Element (x, y, z) is at index `(z * height + y) * pitch + x`, unless the buffer
 * has gaps between its planes, as a box may: see gantry_buffer_plane_pitch().
 */
typedef struct gantry_layout {
    size_t width;  ///< Elements in a row.
    size_t height; ///< Rows in a plane.
    size_t depth;  ///< Planes.
    size_t pitch;  ///< Elements from the start of one row to the start of the next.
} gantry_layout;

/**
 * Makes a buffer of rows on the device, with no gaps between them.
 *
 * @param stream The stream that allocates it, and keeps any error.
 * @param type   The elements' type.
 * @param width  The elements in a row.
 * @param height The number of rows.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL as from gantry_buffer_new(), and the stream keeps the
 *         error.
 *
 * ```c
 * gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(float), 640, 480);
 * printf("%zu\n", gantry_buffer_layout(image).pitch);
 * gantry_buffer_free(image);
 * // Output:
 * // 640
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new_2d(gantry_stream *stream, gantry_type type, size_t width, size_t height);

/**
 * Makes a buffer of planes of rows on the device, with no gaps between them.
 *
 * @param stream The stream that allocates it, and keeps any error.
 * @param type   The elements' type.
 * @param width  The elements in a row.
 * @param height The rows in a plane.
 * @param depth  The number of planes.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL as from gantry_buffer_new(), and the stream keeps the
 *         error.
 *
 * ```c
 * gantry_buffer *volume = gantry_buffer_new_3d(stream, GANTRY_TYPE(float), 4, 3, 2);
 * printf("%zu\n", gantry_buffer_count(volume));
 * gantry_buffer_free(volume);
 * // Output:
 * // 24
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new_3d(gantry_stream *stream, gantry_type type, size_t width, size_t height,
                                               size_t depth);

/**
 * Makes a buffer on the device whose rows each start on a multiple of 128 bytes. A depth of 1 makes an image.
 *
 * A kernel that takes it as a pointer must be told the pitch.
 *
 * @param stream The stream that allocates it, and keeps any error.
 * @param type   The elements' type.
 * @param width  The elements in a row, not counting the gap after it.
 * @param height The rows in a plane.
 * @param depth  The number of planes.
 * @return The buffer, to be freed with gantry_buffer_free(). NULL as from gantry_buffer_new(), and the stream keeps the
 *         error.
 *
 * ```c
 * gantry_buffer *image = gantry_buffer_new_pitched(stream, GANTRY_TYPE(float), 100, 50, 1);
 * printf("%zu\n", gantry_buffer_layout(image).pitch);
 * gantry_buffer_free(image);
 * // Output:
 * // 128
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_new_pitched(gantry_stream *stream, gantry_type type, size_t width,
                                                    size_t height, size_t depth);

/**
 * Returns the same elements in another layout, without copying. It gives rows to pinned, managed or wrapped memory.
 *
 * @param buffer A buffer with no gaps between rows, which the result keeps alive.
 * @param width  The elements in a row.
 * @param height The rows in a plane.
 * @param depth  The number of planes.
 * @return A buffer, to be freed with gantry_buffer_free(); NULL if the count differs, or there are gaps between rows.
 *
 * ```c
 * gantry_buffer *line = gantry_buffer_new(stream, GANTRY_TYPE(int), 6);
 * gantry_buffer *grid = gantry_buffer_reshape(line, 3, 2, 1);
 * printf("%zu rows\n", gantry_buffer_layout(grid).height);
 * gantry_buffer_free(grid);
 * gantry_buffer_free(line);
 * // Output:
 * // 2 rows
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_reshape(const gantry_buffer *buffer, size_t width, size_t height, size_t depth);

/**
 * Returns one plane of a buffer, without copying.
 *
 * @param buffer The buffer to look into, which the result keeps alive.
 * @param z      The plane, from 0.
 * @return A buffer, to be freed with gantry_buffer_free(); NULL if there is no plane @p z.
 *
 * ```c
 * gantry_buffer *volume = gantry_buffer_new_3d(stream, GANTRY_TYPE(float), 4, 3, 2);
 * gantry_buffer *back = gantry_buffer_plane(volume, 1);
 * printf("%zu\n", gantry_buffer_count(back));
 * gantry_buffer_free(back);
 * gantry_buffer_free(volume);
 * // Output:
 * // 12
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_plane(const gantry_buffer *buffer, size_t z);

/**
 * Returns a rectangle of a buffer that has one plane, without copying. Copies and fills of it touch nothing around it.
 *
 * @param buffer The buffer to look into, which the result keeps alive.
 * @param x      The window's first column.
 * @param y      Its first row.
 * @param width  Its number of columns.
 * @param height Its number of rows.
 * @return A buffer, to be freed with gantry_buffer_free(); NULL if it would pass an edge.
 *
 * ```c
 * gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(int), 3, 2);
 * gantry_buffer *right = gantry_buffer_window(image, 2, 0, 1, 2);
 * int seen[6];
 * gantry_fill(stream, image, 0);
 * gantry_fill(stream, right, 1);
 * gantry_download(stream, image, seen, 6);
 * gantry_stream_sync(stream);
 * printf("%d%d%d\n%d%d%d\n", seen[0], seen[1], seen[2], seen[3], seen[4], seen[5]);
 * // Output:
 * // 001
 * // 001
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_window(const gantry_buffer *buffer, size_t x, size_t y, size_t width,
                                               size_t height);

/**
 * Returns a box inside a volume, without copying. Copies, fills and maps of it touch nothing around it.
 *
 * @param buffer The buffer to look into, which the result keeps alive.
 * @param x      The box's first column.
 * @param y      Its first row.
 * @param z      Its first plane.
 * @param width  Its number of columns.
 * @param height Its number of rows.
 * @param depth  Its number of planes.
 * @return A buffer, to be freed with gantry_buffer_free(); NULL if it would pass an edge.
 *
 * ```c
 * gantry_buffer *volume = gantry_buffer_new_3d(stream, GANTRY_TYPE(int), 4, 4, 4);
 * gantry_buffer *inside = gantry_buffer_box(volume, 1, 1, 1, 2, 2, 2);
 * int seen[4][4][4];
 * gantry_fill(stream, volume, 0);
 * gantry_fill(stream, inside, 1);
 * gantry_download(stream, volume, &seen[0][0][0], 64);
 * gantry_stream_sync(stream);
 * printf("%d%d%d%d\n", seen[0][0][0], seen[1][1][1], seen[2][2][2], seen[3][3][3]);
 * // Output:
 * // 0110
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_box(const gantry_buffer *buffer, size_t x, size_t y, size_t z, size_t width,
                                            size_t height, size_t depth);

/**
 * Returns every nth row of every nth plane, from the first of each, without copying. To start later, take a box first.
 *
 * Rows stay unbroken. For every nth element, reshape the buffer into rows of n, and take a window of one column.
 *
 * @param buffer     The buffer to look into, which the result keeps alive.
 * @param row_step   1 for every row, 2 for every other, and so on.
 * @param plane_step The same for planes.
 * @return A buffer, to be freed with gantry_buffer_free(); NULL if a step is 0.
 *
 * ```c
 * int values[] = {0, 1, 10, 11, 20, 21};
 * gantry_buffer *image = gantry_buffer_new_2d(stream, GANTRY_TYPE(int), 2, 3);
 * gantry_buffer *even = gantry_buffer_strided(image, 2, 1);
 * gantry_upload(stream, image, values, 6);
 * gantry_download(stream, even, values, 4);
 * gantry_stream_sync(stream);
 * printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
 * // Output:
 * // 0 1 20 21
 * ```
 */
GANTRY_API gantry_buffer *gantry_buffer_strided(const gantry_buffer *buffer, size_t row_step, size_t plane_step);

/**
 * Returns the elements from the start of one plane to the start of the next. In any buffer, element (x, y, z) is at
 * index `z * plane_pitch + y * pitch + x`, which a kernel that takes a pointer must work out for itself.
 *
 * @param buffer The buffer. If it follows a variable, work recorded from now on holds that to this size.
 * @return The layout's `height * pitch`, but for some boxes, strided buffers and DLPack tensors of several planes; 0,
 *         with an error, if @p buffer is NULL.
 *
 * ```c
 * gantry_buffer *volume = gantry_buffer_new_3d(stream, GANTRY_TYPE(int), 10, 10, 10);
 * gantry_buffer *corner = gantry_buffer_box(volume, 0, 0, 0, 2, 2, 2);
 * printf("%zu %zu\n", gantry_buffer_layout(corner).pitch, gantry_buffer_plane_pitch(corner));
 * // Output:
 * // 10 100
 * ```
 */
GANTRY_API size_t gantry_buffer_plane_pitch(const gantry_buffer *buffer);

/**
 * Returns how a buffer's elements are arranged. One of a single dimension is one row.
 *
 * @param buffer The buffer. If it follows a variable, work recorded from now on holds that to this size.
 * @return The layout; all zeros, with an error, if @p buffer is NULL.
 *
 * ```c
 * gantry_buffer *line = gantry_buffer_new(stream, GANTRY_TYPE(int), 5);
 * gantry_layout layout = gantry_buffer_layout(line);
 * printf("%zu x %zu x %zu\n", layout.width, layout.height, layout.depth);
 * gantry_buffer_free(line);
 * // Output:
 * // 5 x 1 x 1
 * ```
 */
GANTRY_API gantry_layout gantry_buffer_layout(const gantry_buffer *buffer);

GANTRY_END_C

#endif
