/* Assembly from triplets and the product with a vector, against a dense matrix on the host. */

#include "support/trials.h"

enum { ROWS = 60, COLUMNS = 42 };

typedef struct {
    array *rows, *columns, *values;
    long long dense[ROWS][COLUMNS];
    bool present[ROWS][COLUMNS];
} triplets;

/* The first and last few rows stay empty. */
static void make_triplets(trial *t, triplets *made) {
    *made = (triplets){0};
    made->rows = random_array(t, GANTRY_TYPE(int32_t), t->count, 4, ROWS - 8);
    made->columns = random_array(t, GANTRY_TYPE(int32_t), t->count, 0, COLUMNS - 1);
    made->values = random_array(t, t->type, t->count, 0, 3);
    for (size_t i = 0; i < t->count; i++) {
        size_t row = (size_t)get(made->rows, i), column = (size_t)get(made->columns, i);
        made->dense[row][column] += (long long)get(made->values, i);
        made->present[row][column] = true;
    }
}

static bool block_is_present(const triplets *made, size_t row, size_t column, size_t side) {
    bool present = false;
    for (size_t entry = 0; entry < side * side; entry++)
        present |= made->present[row * side + entry / side][column * side + entry % side];
    return present;
}

/* Fills the host's twins with the compressed form. */
static void compress(const triplets *made, size_t side, array *offsets, array *indices, array *values) {
    memset(element(indices, 0), 0, indices->count * indices->type.size);
    memset(element(values, 0), 0, values->count * values->type.size);
    size_t blocks = 0;
    set(offsets, 0, 0);
    for (size_t row = 0; row < ROWS / side; row++) {
        for (size_t column = 0; column < COLUMNS / side; column++) {
            if (!block_is_present(made, row, column, side))
                continue;
            for (size_t entry = 0; entry < side * side; entry++)
                set(values, blocks * side * side + entry,
                    made->dense[row * side + entry / side][column * side + entry % side]);
            set(indices, blocks++, (long long)column);
        }
        set(offsets, row + 1, (long long)blocks);
    }
}

static void multiply(const triplets *made, const array *vector, array *product) {
    for (size_t row = 0; row < ROWS; row++) {
        long long sum = 0;
        for (size_t column = 0; column < COLUMNS; column++)
            sum += made->dense[row][column] * (long long)get(vector, column);
        set(product, row, sum);
    }
}

static void check_sparse(trial *t, size_t side) {
    triplets made;
    make_triplets(t, &made);
    size_t capacity = t->count < ROWS * COLUMNS ? t->count : ROWS * COLUMNS;
    array *offsets = new_array(t, GANTRY_TYPE(int), ROWS / side + 1),
          *indices = new_array(t, GANTRY_TYPE(int), capacity);
    array *values = new_array(t, t->type, capacity * side * side);
    array *vector = random_array(t, t->type, COLUMNS, 0, 4), *product = new_array(t, t->type, ROWS);
    gantry_sparse *matrix =
        gantry_sparse_new(stream, t->type, ROWS, COLUMNS, capacity, GANTRY_SPARSE_OPTIONS(.block_size = side));
    gantry_stream *work = start(t);
    CHECK_OK(gantry_sparse_assemble(work, matrix, made.rows->buffer, made.columns->buffer, made.values->buffer, NULL));
    CHECK_OK(gantry_sparse_multiply(work, product->buffer, matrix, vector->buffer));
    CHECK_OK(gantry_copy(work, offsets->buffer, gantry_sparse_offsets(matrix)));
    CHECK_OK(gantry_copy(work, indices->buffer, gantry_sparse_indices(matrix)));
    CHECK_OK(gantry_copy(work, values->buffer, gantry_sparse_values(matrix)));
    gantry_sparse_free(matrix);
    finish(t);
    compress(&made, side, offsets, indices, values);
    multiply(&made, vector, product);
}

static void check_csr(trial *t) {
    check_sparse(t, 1);
}

static void check_bsr(trial *t) {
    check_sparse(t, 3);
}

static void check_dense(trial *t) {
    triplets made;
    make_triplets(t, &made);
    array *entries = new_array(t, t->type, ROWS * COLUMNS);
    gantry_buffer *matrix = gantry_buffer_reshape(entries->buffer, COLUMNS, ROWS, 1);
    CHECK_OK(
        gantry_dense_assemble(start(t), matrix, made.rows->buffer, made.columns->buffer, made.values->buffer, NULL));
    gantry_buffer_free(matrix);
    finish(t);
    for (size_t entry = 0; entry < entries->count; entry++)
        set(entries, entry, made.dense[entry / COLUMNS][entry % COLUMNS]);
}

static void for_each_matrix(void (*check)(trial *)) {
    if (wants_everything())
        for_each_type_and_size(check, EDGES(256, 3072));
    else
        for_each_size(check, GANTRY_TYPE(double), EDGES(3072));
}

TEST(csr_and_its_product_match_a_dense_matrix) {
    for_each_matrix(check_csr);
}

TEST(bsr_and_its_product_match_a_dense_matrix) {
    for_each_matrix(check_bsr);
}

TEST(dense_assembly_matches_a_loop) {
    for_each_matrix(check_dense);
}

/* Assembles a matrix of 2 x 3, and returns what the sync says. */
static gantry_status assemble(size_t capacity, const int (*places)[3], const double *amounts, double *first_value) {
    gantry_buffer *rows = gantry_buffer_from(stream, places[0], 3), *columns = gantry_buffer_from(stream, places[1], 3);
    gantry_buffer *values = gantry_buffer_from(stream, amounts, 3);
    gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 2, 3, capacity, NULL);
    CHECK_OK(gantry_sparse_assemble(stream, matrix, rows, columns, values, NULL));
    CHECK_OK(gantry_download(stream, gantry_sparse_values(matrix), first_value, 1));
    gantry_sparse_free(matrix);
    gantry_buffer_free(values);
    gantry_buffer_free(columns);
    gantry_buffer_free(rows);
    return gantry_stream_sync(stream);
}

TEST(duplicates_are_added_in_the_order_given) {
    double sum = -1;
    CHECK_OK(assemble(1, (const int[][3]){{1, 1, 1}, {2, 2, 2}}, (double[]){1e20, -1e20, 1}, &sum));
    CHECK_EQ(sum, 1);
}

TEST(triplet_outside_the_matrix_is_reported) {
    double first, amounts[] = {1, 2, 3};
    CHECK_FAILS(assemble(3, (const int[][3]){{0, 2, 1}, {0, 1, 1}}, amounts, &first), GANTRY_ERROR_FAULT,
                "triplet 1 is at row 2, column 1, outside the matrix of 2 x 3");
    CHECK_FAILS(assemble(3, (const int[][3]){{0, 1, 1}, {0, 1, -1}}, amounts, &first), GANTRY_ERROR_FAULT,
                "triplet 2 is at row 1, column -1, outside the matrix of 2 x 3");
}

TEST(capacity_that_is_too_small_is_reported) {
    double first;
    CHECK_FAILS(assemble(2, (const int[][3]){{0, 0, 1}, {0, 1, 1}}, (double[]){1, 2, 3}, &first), GANTRY_ERROR_FAULT,
                "the matrix has a capacity of 2, but the triplets need 3");
}

TEST(uploaded_column_outside_the_matrix_is_reported) {
    gantry_sparse *matrix = gantry_sparse_new(stream, GANTRY_TYPE(double), 1, 2, 1, NULL);
    gantry_buffer *vector = gantry_buffer_from(stream, ((double[]){1, 2}), 2);
    gantry_buffer *product = gantry_buffer_new(stream, GANTRY_TYPE(double), 1);
    gantry_upload(stream, gantry_sparse_offsets(matrix), ((int[]){0, 1}), 2);
    gantry_fill(stream, gantry_sparse_indices(matrix), 2);
    gantry_sparse_multiply(stream, product, matrix, vector);
    CHECK_FAILS(gantry_stream_sync(stream), GANTRY_ERROR_FAULT, "row 0 has column 2, but the matrix has 2 columns");
    gantry_buffer_free(product);
    gantry_buffer_free(vector);
    gantry_sparse_free(matrix);
}
