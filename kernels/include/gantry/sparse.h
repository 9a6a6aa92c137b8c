/**
 * @file
 * Matrices from triplets of row, column and value, and the product of a sparse matrix and a vector.
 */
#ifndef GANTRY_SPARSE_H
#define GANTRY_SPARSE_H

#include <gantry/count.h>
#include <gantry/error.h>

GANTRY_BEGIN_C

/**
 * A sparse matrix on the device, in compressed sparse rows (CSR), or in rows of dense square blocks (BSR).
 *
 * It is three buffers, laid out as cuSPARSE expects with 32-bit indices from 0 and blocks stored by rows: see
 * gantry_sparse_offsets(), gantry_sparse_indices() and gantry_sparse_values(). CSR is BSR with blocks of one entry.
 */
typedef struct gantry_sparse gantry_sparse;

/** Options of gantry_sparse_new(). Make them with GANTRY_SPARSE_OPTIONS(). */
typedef struct gantry_sparse_options {
    size_t struct_size; ///< Set by the macro.
    size_t block_size;  ///< The side of a block, up to 32, which divides the rows and the columns. By default 1: CSR.
} gantry_sparse_options;

/**
 * Makes a pointer to gantry_sparse_options from designated initialisers.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_sparse *matrix =
 *     gantry_sparse_new(stream, GANTRY_TYPE(double), 4, 4, 1, GANTRY_SPARSE_OPTIONS(.block_size = 2));
 * gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL);
 * gantry_download(stream, gantry_sparse_values(matrix), amounts, 4);
 * gantry_stream_sync(stream);
 * printf("%g %g %g %g\n", amounts[0], amounts[1], amounts[2], amounts[3]);
 * // Output:
 * // 2 5 0 4
 * ```
 */
#define GANTRY_SPARSE_OPTIONS(...) GANTRY_DETAIL_OPTIONS(gantry_sparse_options, __VA_ARGS__)

/**
 * Makes a sparse matrix of zeros, with room for a fixed number of entries.
 *
 * The room is fixed so that assembling never has to wait for the device, and can be part of a graph.
 *
 * @param stream   The stream or recorder that does the work.
 * @param type     The type of the entries: a number.
 * @param rows     The number of rows, less than 2^31.
 * @param columns  The number of columns, less than 2^31.
 * @param capacity The most entries it can hold, or blocks for BSR; less than 2^31. The number of triplets is always
 *                 enough.
 * @param options  NULL for the defaults.
 * @return The matrix, to be freed with gantry_sparse_free(); or NULL, and the stream keeps the error.
 *
 * ```c
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(float), 1000, 1000, 5000, NULL);
 * printf("%zu\n", gantry_buffer_count(gantry_sparse_values(matrix)));
 * gantry_sparse_free(matrix);
 * // Output:
 * // 5000
 * ```
 */
GANTRY_API gantry_sparse *gantry_sparse_new(gantry_stream *stream, gantry_type type, size_t rows, size_t columns,
                                            size_t capacity, const gantry_sparse_options *options);

/**
 * Frees a matrix without waiting. Work in flight and graphs keep the memory that they use.
 *
 * @param matrix The matrix, or NULL.
 *
 * ```c
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(float), 3, 3, 9, NULL);
 * gantry_sparse_free(matrix);
 * puts(gantry_stream_sync(stream) == GANTRY_OK ? "freed" : gantry_last_error());
 * // Output:
 * // freed
 * ```
 */
GANTRY_API void gantry_sparse_free(gantry_sparse *matrix);

/**
 * Replaces a matrix's entries with the sum of some triplets.
 *
 * The triplets may come in any order. Those of one entry are added in the order given, so the result has the same bits
 * as a plain loop's. A triplet outside the matrix is left out, as are entries beyond its capacity; either makes the next
 * gantry_stream_sync() fail, with the triplet's number and place or with the capacity needed.
 *
 * @param stream  The stream or recorder that does the work.
 * @param matrix  The matrix to fill.
 * @param rows    Each triplet's row, from 0, as integers of any type.
 * @param columns Each triplet's column, of the same type.
 * @param values  Each triplet's value, of the matrix's type.
 * @param options NULL for the defaults. The count is of triplets.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 2, 2, 4, NULL);
 * gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL);
 * gantry_download(stream, gantry_sparse_values(matrix), amounts, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", amounts[0], amounts[1], amounts[2]);
 * // Output:
 * // 2 5 4
 * ```
 */
GANTRY_API gantry_status gantry_sparse_assemble(gantry_stream *stream, gantry_sparse *matrix, const gantry_buffer *rows,
                                                const gantry_buffer *columns, const gantry_buffer *values,
                                                const gantry_count_options *options);

/**
 * Replaces a dense matrix's entries with the sum of some triplets, as gantry_sparse_assemble() does.
 *
 * @param stream  The stream or recorder that does the work.
 * @param matrix  A buffer of two dimensions, whose width is the number of columns. Entries with no triplet become 0.
 * @param rows    Each triplet's row, from 0, as integers of any type.
 * @param columns Each triplet's column, of the same type.
 * @param values  Each triplet's value, of the matrix's type.
 * @param options NULL for the defaults. The count is of triplets.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_buffer *matrix = gantry_buffer_new_2d(stream, GANTRY_TYPE(double), 2, 2);
 * gantry_dense_assemble(stream, matrix, rows, columns, values, NULL);
 * gantry_download(stream, matrix, amounts, 4);
 * gantry_stream_sync(stream);
 * printf("%g %g %g %g\n", amounts[0], amounts[1], amounts[2], amounts[3]);
 * // Output:
 * // 2 5 0 4
 * ```
 */
GANTRY_API gantry_status gantry_dense_assemble(gantry_stream *stream, gantry_buffer *matrix, const gantry_buffer *rows,
                                               const gantry_buffer *columns, const gantry_buffer *values,
                                               const gantry_count_options *options);

/**
 * Multiplies a sparse matrix by a vector. The result has the same bits on every run.
 *
 * Up to 32 threads share a row, as many as suit the matrix's capacity, so a capacity near the number of entries is fastest.
 *
 * @param stream  The stream or recorder that does the work.
 * @param product One element for each row, of the matrix's type, apart from @p vector.
 * @param matrix  The matrix.
 * @param vector  One element for each column, of the matrix's type.
 * @return #GANTRY_OK, or an error, which the stream keeps too.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 2, 2, 4, NULL);
 * gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL);
 * double numbers[] = {1, 10};
 * gantry_buffer *vector = gantry_buffer_from(stream, numbers, 2);
 * gantry_buffer *product = gantry_buffer_new(stream, GANTRY_TYPE(double), 2);
 * gantry_sparse_multiply(stream, product, matrix, vector);
 * gantry_download(stream, product, numbers, 2);
 * gantry_stream_sync(stream);
 * printf("%g %g\n", numbers[0], numbers[1]);
 * // Output:
 * // 52 40
 * ```
 */
GANTRY_API gantry_status gantry_sparse_multiply(gantry_stream *stream, gantry_buffer *product,
                                                const gantry_sparse *matrix, const gantry_buffer *vector);

/**
 * Returns the `int`s that say where each row of blocks starts among the blocks, and lastly how many blocks there are.
 *
 * To bring a matrix that is already compressed, upload it to this buffer and the other two.
 *
 * @param matrix The matrix, which owns the buffer: don't free or resize it.
 * @return The buffer; NULL if @p matrix is NULL.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 2, 2, 4, NULL);
 * gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL);
 * int offsets[3];
 * gantry_download(stream, gantry_sparse_offsets(matrix), offsets, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", offsets[0], offsets[1], offsets[2]);
 * // Output:
 * // 0 2 3
 * ```
 */
GANTRY_API gantry_buffer *gantry_sparse_offsets(const gantry_sparse *matrix);

/**
 * Returns the `int`s that give each block's column, counted in blocks. They rise within a row.
 *
 * @param matrix The matrix, which owns the buffer: don't free or resize it.
 * @return The buffer; NULL if @p matrix is NULL.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 2, 2, 4, NULL);
 * gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL);
 * int indices[3];
 * gantry_download(stream, gantry_sparse_indices(matrix), indices, 3);
 * gantry_stream_sync(stream);
 * printf("%d %d %d\n", indices[0], indices[1], indices[2]);
 * // Output:
 * // 0 1 1
 * ```
 */
GANTRY_API gantry_buffer *gantry_sparse_indices(const gantry_sparse *matrix);

/**
 * Returns the entries, block after block. The buffer has the matrix's full capacity.
 *
 * @param matrix The matrix, which owns the buffer: don't free or resize it.
 * @return The buffer; NULL if @p matrix is NULL.
 *
 * ```c
 * int is[] = {1, 0, 1, 0}, js[] = {1, 0, 1, 1};
 * double amounts[] = {1, 2, 3, 5};
 * gantry_buffer *rows = gantry_buffer_from(stream, is, 4), *columns = gantry_buffer_from(stream, js, 4);
 * gantry_buffer *values = gantry_buffer_from(stream, amounts, 4);
 * gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 2, 2, 4, NULL);
 * gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL);
 * gantry_download(stream, gantry_sparse_values(matrix), amounts, 3);
 * gantry_stream_sync(stream);
 * printf("%g %g %g\n", amounts[0], amounts[1], amounts[2]);
 * // Output:
 * // 2 5 4
 * ```
 */
GANTRY_API gantry_buffer *gantry_sparse_values(const gantry_sparse *matrix);

GANTRY_END_C

#endif
