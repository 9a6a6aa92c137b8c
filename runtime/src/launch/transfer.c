/* Copies between buffers and plain host memory, which no graph may point into. */
#include "device/timeline.h"
#include "operation.h"

#include <gantry/copy.h>

typedef struct Transfer {
    bool upload;
    const void *values;
    const gantry_site *site;
} Transfer;

static const char *verb(const Transfer *transfer) {
    return transfer->upload ? "upload" : "download";
}

/* A buffer's type may be a typedef of __half, which only the kernel's compiler could tell. */
static bool host_array_suits(gantry_type buffers, gantry_type hosts) {
    if (gt_is_host_narrow(hosts) && gt_type_is_opaque(buffers))
        return buffers.size == hosts.size;
    return gantry_type_equal(buffers, hosts);
}

static gantry_status check(const Transfer *transfer, const gantry_stream *stream, const gantry_buffer *now,
                           gantry_type type, size_t count) {
    size_t available = gt_layout_count(now->layout);
    if (now->storage->device->backend != stream->device->backend)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s: a GPU and the emulator can't reach each other's buffers",
                           verb(transfer));
    if (!host_array_suits(now->type, type))
        return gantry_fail(GANTRY_ERROR_TYPE, "%s: %s holds %s, but the host's array holds %s", verb(transfer),
                           gt_buffer_label(now), gt_type_describe(now->type, &(GtLabel){0}),
                           gt_type_describe(type, &(GtLabel){0}));
    if (count > available)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s: %zu elements were asked for, but %s has %zu", verb(transfer),
                           count, gt_buffer_label(now), available);
    if (count < available && !gt_buffer_is_dense(now))
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "%s: %s has gaps between its rows, so the count must be all of its %zu elements",
                           verb(transfer), gt_buffer_label(now), available);
    if (count && !transfer->values)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s: the host's pointer is NULL", verb(transfer));
    if (transfer->upload)
        return GANTRY_OK;
    return gt_stream_refuse_recorder(stream, "a download to a plain pointer", "copy to a pinned buffer instead");
}

/* The driver stages ordinary memory before it returns, but reads what it can reach directly only when the copy runs. */
static CUresult wait_until_source_is_free(const gantry_device *device, CUdeviceptr source, CUstream stream) {
    unsigned place = 0;
    CUresult result = device->backend->PointerGetAttributes(
        1, (CUpointer_attribute[]){CU_POINTER_ATTRIBUTE_MEMORY_TYPE}, (void *[]){&place}, source);
    return result || place || device->reads_pageable_memory ? device->backend->StreamSynchronize(stream) : CUDA_SUCCESS;
}

static CUresult submit_copy(const Transfer *transfer, const gantry_buffer *buffer, CUdeviceptr host,
                            const GtBackend *backend, CUstream stream) {
    CUdeviceptr start = gt_buffer_start(buffer);
    gantry_buffer packed = gt_buffer_part(buffer, 0, gt_layout_flat(gt_layout_count(buffer->layout)));
    CUDA_MEMCPY3D copy = transfer->upload ? gt_copy_describe(start, buffer, host, &packed)
                                          : gt_copy_describe(host, &packed, start, buffer);
    return gt_copy_submit(backend, &copy, stream);
}

static gantry_status move(const Transfer *transfer, const gantry_buffer *buffer, gantry_device *device,
                          CUstream stream) {
    CUdeviceptr host = (CUdeviceptr)transfer->values;
    gantry_layout layout = buffer->layout;
    size_t planes_at_once = gt_copy_goes_by_planes(buffer) ? 1 : layout.depth;
    size_t host_plane_bytes = layout.width * layout.height * buffer->type.size;
    CUresult result = CUDA_SUCCESS;
    for (size_t z = 0; !result && z < layout.depth; z += planes_at_once) {
        gantry_buffer planes = gt_buffer_planes(buffer, buffer, z, planes_at_once);
        result = submit_copy(transfer, &planes, host + z * host_plane_bytes, device->backend, stream);
    }
    if (!result && transfer->upload)
        result = wait_until_source_is_free(device, host, stream);
    return gt_status_at(gt_device_check(device, result, verb(transfer)), transfer->site);
}

static gantry_status move_on_stream(const Transfer *transfer, const gantry_buffer *buffer, gantry_stream *stream) {
    if (!stream->device->traced)
        return move(transfer, buffer, stream->device, stream->handle);
    GtTraceLabel label = {.category = "copy",
                          .name = verb(transfer),
                          .site = transfer->site,
                          .buffer = buffer->name,
                          .bytes = gt_layout_count(buffer->layout) * buffer->type.size};
    GtTraceSpan *span = gt_span_begin(stream, &label);
    gantry_status status = move(transfer, buffer, stream->device, stream->handle);
    gt_span_end(stream, span, !status);
    return status;
}

/* The values go now to a buffer that only the graph holds, and each launch copies from there. */
static gantry_status record_constant(const Transfer *transfer, const gantry_buffer *target, gantry_stream *recorder) {
    gantry_buffer *constant = gt_buffer_allocate(recorder, GANTRY_MEMORY_DEVICE, target->type,
                                                 gt_layout_flat(gt_layout_count(target->layout)));
    GtOperation copy = {.kind = GT_COPY, .site = gt_site_or_none(transfer->site), .copy = {target, constant}};
    bool failed = !constant || move(transfer, constant, recorder->device, recorder->device->setup) ||
                  gt_storage_mark_ready(constant->storage, recorder) || gt_copy_perform(&copy, recorder);
    gantry_buffer_free(constant);
    return failed ? gantry_last_status() : GANTRY_OK;
}

static gantry_status perform(const Transfer *transfer, gantry_stream *stream, const gantry_buffer *buffer,
                             gantry_type type, size_t count) {
    gantry_buffer scratch;
    const gantry_buffer *now = gt_buffer_resolve(buffer, &scratch);
    if (!now)
        return gantry_last_status();
    if (check(transfer, stream, now, type, count))
        return gt_error_at(transfer->site);
    if (count == 0)
        return GANTRY_OK;
    /* A recording keeps the buffer as the user gave it, which may follow a variable. */
    gantry_buffer part = gt_buffer_part(stream->sink ? buffer : now, 0,
                                        count == gt_layout_count(now->layout) ? now->layout : gt_layout_flat(count));
    part.plane_pitch = now->plane_pitch;
    if (stream->sink)
        return record_constant(transfer, &part, stream);
    return gt_storage_note_use(part.storage, stream) ? gantry_last_status() : move_on_stream(transfer, &part, stream);
}

gantry_status gantry_upload_at(gantry_stream *stream, gantry_buffer *buffer, gantry_type type, const void *values,
                               size_t count, const gantry_site *site) {
    Transfer upload = {.upload = true, .values = values, .site = site};
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, perform(&upload, stream, buffer, type, count));
}

gantry_status gantry_upload_typed(gantry_stream *stream, gantry_buffer *buffer, gantry_type type, const void *values,
                                  size_t count) {
    return gantry_upload_at(stream, buffer, type, values, count, NULL);
}

gantry_status gantry_download_at(gantry_stream *stream, const gantry_buffer *buffer, gantry_type type, void *values,
                                 size_t count, const gantry_site *site) {
    Transfer download = {.values = values, .site = site};
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, perform(&download, stream, buffer, type, count));
}

gantry_status gantry_download_typed(gantry_stream *stream, const gantry_buffer *buffer, gantry_type type, void *values,
                                    size_t count) {
    return gantry_download_at(stream, buffer, type, values, count, NULL);
}

gantry_buffer *gantry_buffer_from_typed(gantry_stream *stream, gantry_type type, const void *values, size_t count) {
    if (gt_stream_begin(stream))
        return NULL;
    gantry_buffer *buffer =
        gt_buffer_scoped(gt_buffer_allocate(stream, GANTRY_MEMORY_DEVICE, type, gt_layout_flat(count)));
    if (buffer && (perform(&(Transfer){.upload = true, .values = values}, stream, buffer, type, count) ||
                   (count && gt_storage_mark_ready(buffer->storage, stream)))) {
        gantry_buffer_free(buffer);
        buffer = NULL;
    }
    gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    return buffer;
}
