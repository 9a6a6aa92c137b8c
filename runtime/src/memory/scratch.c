/* Takes scratch memory from a recording that has some to spare, or else from the device. */
#include "scratch.h"

#include "buffer.h"

GtStorage *gt_scratch_better(GtStorage *best, GtStorage *candidate, const GtScratchRequest *request) {
    bool serves = candidate->scratch == GT_SCRATCH_IDLE && candidate->bytes >= request->bytes;
    return serves && (!best || candidate->bytes < best->bytes) ? candidate : best;
}

static GtStorage *take_storage(gantry_stream *stream, const GtScratchRequest *request) {
    GtStorage *shared = stream->sink && request->bytes ? stream->sink->find_scratch(stream->sink_data, request) : NULL;
    if (!shared)
        return gt_storage_new_scratch(stream, request->bytes);
    shared->scratch = GT_SCRATCH_IN_USE;
    return gt_storage_retain(shared);
}

gantry_buffer *gt_scratch_new(gantry_stream *stream, gantry_type type, size_t count,
                              const gantry_buffer *const *operands, size_t operand_count) {
    if (gt_stream_begin(stream))
        return NULL;
    GtScratchRequest request = {.operands = operands, .operand_count = operand_count};
    gantry_layout layout = gt_layout_flat(count);
    gantry_buffer *buffer = NULL;
    if (!gt_layout_bytes(layout, type, &request.bytes))
        buffer = gt_buffer_over(take_storage(stream, &request), type, layout);
    gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    return buffer;
}

void gt_scratch_free(gantry_stream *stream, gantry_buffer *buffer) {
    if (buffer->storage->borrowed)
        stream->zeros.pieces_out--;
    buffer->storage->scratch = GT_SCRATCH_IDLE;
    gantry_buffer_free(buffer);
}
