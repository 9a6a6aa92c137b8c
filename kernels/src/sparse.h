/* A sparse matrix, for the files that assemble and multiply it. */
#ifndef GT_SPARSE_H
#define GT_SPARSE_H

#include "job.h"

struct gantry_sparse {
    size_t rows, columns, block_size;
    gantry_buffer *offsets, *indices, *values;
};

/* Returns the matrix's values, having checked that there is a matrix. */
gt_array gt_check_sparse(gt_job *job, const gantry_sparse *matrix);

#endif
