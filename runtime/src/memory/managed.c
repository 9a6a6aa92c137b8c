/* Steers the pages of managed memory. */
#include "buffer.h"
#include "device/timeline.h"

#include <gantry/host_memory.h>

typedef struct Advice {
    gantry_advice ours;
    CUmem_advise drivers;
    gantry_side side;
} Advice;

/* Each row of a gantry_advice is one call of the driver. */
static const Advice advice_table[] = {
    {GANTRY_ADVICE_NONE, CU_MEM_ADVISE_UNSET_READ_MOSTLY, GANTRY_SIDE_DEVICE},
    {GANTRY_ADVICE_NONE, CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION, GANTRY_SIDE_DEVICE},
    {GANTRY_ADVICE_NONE, CU_MEM_ADVISE_UNSET_ACCESSED_BY, GANTRY_SIDE_DEVICE},
    {GANTRY_ADVICE_NONE, CU_MEM_ADVISE_UNSET_ACCESSED_BY, GANTRY_SIDE_HOST},
    {GANTRY_ADVICE_READ_MOSTLY, CU_MEM_ADVISE_SET_READ_MOSTLY, GANTRY_SIDE_DEVICE},
    {GANTRY_ADVICE_PREFER_DEVICE, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, GANTRY_SIDE_DEVICE},
    {GANTRY_ADVICE_PREFER_HOST, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, GANTRY_SIDE_HOST},
    {GANTRY_ADVICE_ACCESSED_BY_DEVICE, CU_MEM_ADVISE_SET_ACCESSED_BY, GANTRY_SIDE_DEVICE},
    {GANTRY_ADVICE_ACCESSED_BY_HOST, CU_MEM_ADVISE_SET_ACCESSED_BY, GANTRY_SIDE_HOST},
};

static CUmemLocation location_of(gantry_side side, const gantry_device *device) {
    if (side == GANTRY_SIDE_HOST)
        return (CUmemLocation){.type = CU_MEM_LOCATION_TYPE_HOST};
    return (CUmemLocation){.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device->handle};
}

/* As gt_buffer_resolve(), but the memory must be managed. An empty buffer passes, since a wrapped one has no kind. */
static const gantry_buffer *resolve_managed(const gantry_stream *stream, const gantry_buffer *buffer,
                                            gantry_buffer *scratch) {
    if (!(buffer = gt_buffer_resolve(buffer, scratch)) || !gt_buffer_span(buffer))
        return buffer;
    if (buffer->storage->memory != GANTRY_MEMORY_MANAGED)
        gantry_fail(GANTRY_ERROR_ARGUMENT, "%s never moves: only memory from gantry_buffer_new_managed() does",
                    gt_buffer_label(buffer));
    else if (!gt_buffer_is_visible(buffer, stream->device))
        gantry_fail(GANTRY_ERROR_ARGUMENT, "a GPU and the emulator can't reach each other's buffers");
    else
        return buffer;
    return NULL;
}

static gantry_status prefetch(gantry_stream *stream, const gantry_buffer *buffer, gantry_side side) {
    gantry_buffer scratch;
    if (gt_stream_refuse_recorder(stream, "a prefetch", "queue it on the stream that launches the graph") ||
        !(buffer = resolve_managed(stream, buffer, &scratch)))
        return gantry_last_status();
    if (side != GANTRY_SIDE_DEVICE && side != GANTRY_SIDE_HOST)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%d is no gantry_side", (int)side);
    if (!gt_buffer_span(buffer))
        return GANTRY_OK;
    if (gt_storage_note_use(buffer->storage, stream))
        return gantry_last_status();
    gantry_device *device = stream->device;
    GtTraceLabel label = {
        .category = "copy", .name = "prefetch", .buffer = buffer->name, .bytes = gt_buffer_span(buffer)};
    GtTraceSpan *span = device->traced ? gt_span_begin(stream, &label) : NULL;
    CUresult result = device->backend->MemPrefetchAsync(gt_buffer_start(buffer), gt_buffer_span(buffer),
                                                        location_of(side, device), 0, stream->handle);
    gt_span_end(stream, span, !result);
    return gt_device_check(device, result, "prefetching");
}

gantry_status gantry_buffer_prefetch(gantry_stream *stream, const gantry_buffer *buffer, gantry_side side) {
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, prefetch(stream, buffer, side));
}

static gantry_status advise(gantry_stream *stream, const gantry_buffer *buffer, gantry_advice advice) {
    gantry_buffer scratch;
    if (!(buffer = resolve_managed(stream, buffer, &scratch)))
        return gantry_last_status();
    if ((unsigned)advice > GANTRY_ADVICE_ACCESSED_BY_HOST)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%d is no gantry_advice", (int)advice);
    gantry_device *device = stream->device;
    size_t bytes = gt_buffer_span(buffer);
    CUresult result = CUDA_SUCCESS;
    for (size_t i = 0; bytes && !result && i < sizeof advice_table / sizeof *advice_table; i++)
        if (advice_table[i].ours == advice)
            result = device->backend->MemAdvise(gt_buffer_start(buffer), bytes, advice_table[i].drivers,
                                                location_of(advice_table[i].side, device));
    return gt_device_check(device, result, "advising on managed memory");
}

gantry_status gantry_buffer_advise(gantry_stream *stream, const gantry_buffer *buffer, gantry_advice advice) {
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, advise(stream, buffer, advice));
}
