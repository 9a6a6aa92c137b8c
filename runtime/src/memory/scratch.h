/* Memory that one call of an algorithm needs only while its work runs. A stream's pool hands it on by itself. A
 * recording keeps its memory for good, so there a later call shares what an earlier one is done with. */
#ifndef GANTRY_SCRATCH_H
#define GANTRY_SCRATCH_H

#include "storage.h"

typedef struct GtScratchRequest {
    size_t bytes;
    const gantry_buffer *const *operands; /* the call's other buffers, which tell what it will wait for */
    size_t operand_count;
} GtScratchRequest;

/* A buffer for this stream alone, to be freed once its work is queued. NULL on failure, which the stream keeps. */
gantry_buffer *gt_scratch_new(gantry_stream *stream, gantry_type type, size_t count,
                              const gantry_buffer *const *operands, size_t operand_count);
/* Sets `buffer` as gt_scratch_new() would, to memory that is zero. Returns false if the stream has none of that size
 * ready, as a recorder never has. */
bool gt_scratch_take_zeros(gantry_stream *stream, gantry_type type, size_t count, gantry_buffer **buffer);
void gt_scratch_free(gantry_stream *stream, gantry_buffer *buffer);

/* For a sink: the smaller of the two that is idle and serves the request, or NULL. `best` is such a one, or NULL. */
GtStorage *gt_scratch_better(GtStorage *best, GtStorage *candidate, const GtScratchRequest *request);

#endif
