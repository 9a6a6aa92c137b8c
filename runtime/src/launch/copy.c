/* Copies from one buffer to another. */
#include "operation.h"

#include <gantry/copy.h>

CUDA_MEMCPY3D gt_copy_describe(CUdeviceptr target, gantry_layout to, CUdeviceptr source, gantry_layout from,
                               size_t element_size) {
    CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .srcDevice = source,
                          .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .dstDevice = target,
                          .Depth = 1};
    gantry_layout rows = gt_layout_is_dense(to) ? from : to;
    if (gt_layout_is_dense(rows))
        rows = gt_layout_flat(gt_layout_count(to));
    copy.WidthInBytes = rows.width * element_size;
    copy.Height = copy.srcHeight = copy.dstHeight = gt_layout_rows(rows);
    copy.srcPitch = gt_layout_is_dense(from) ? copy.WidthInBytes : from.pitch * element_size;
    copy.dstPitch = gt_layout_is_dense(to) ? copy.WidthInBytes : to.pitch * element_size;
    return copy;
}

CUresult gt_copy_submit(const GtBackend *backend, const CUDA_MEMCPY3D *copy, CUstream stream) {
    if (copy->Height == 1)
        return backend->MemcpyAsync(copy->dstDevice, copy->srcDevice, copy->WidthInBytes, stream);
    return backend->Memcpy3DAsync(copy, stream);
}

static gantry_status check(const gantry_buffer *target, const gantry_buffer *source, const gantry_device *device) {
    const char *to = target->name ? target->name : "the target", *from = source->name ? source->name : "the source";
    if (target->storage->device->backend != device->backend || source->storage->device->backend != device->backend)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: a GPU and the emulator can't reach each other's buffers");
    if (!gantry_type_equal(target->type, source->type))
        return gantry_fail(GANTRY_ERROR_TYPE, "copy: %s holds %s, but %s holds %s", to,
                           gt_type_describe(target->type, &(GtLabel){0}), from,
                           gt_type_describe(source->type, &(GtLabel){0}));
    if (gt_layout_count(target->layout) != gt_layout_count(source->layout))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has %zu elements, but %s has %zu", to,
                           gt_layout_count(target->layout), from, gt_layout_count(source->layout));
    if (!gt_layout_is_dense(target->layout) && !gt_layout_is_dense(source->layout) &&
        target->layout.width != source->layout.width)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has rows of %zu, but %s has rows of %zu", to,
                           target->layout.width, from, source->layout.width);
    return GANTRY_OK;
}

gantry_status gt_copy_resolve(const GtCopy *copy, const gantry_device *device, GtWork *work) {
    gantry_buffer target_scratch, source_scratch;
    const gantry_buffer *target = gt_buffer_resolve(copy->target, &target_scratch);
    const gantry_buffer *source = target ? gt_buffer_resolve(copy->source, &source_scratch) : NULL;
    if (!source || check(target, source, device))
        return gantry_last_status();
    work->copy = gt_copy_describe(gt_buffer_start(target), target->layout, gt_buffer_start(source), source->layout,
                                  target->type.size);
    bool onto_itself = work->copy.srcDevice == work->copy.dstDevice && work->copy.srcPitch == work->copy.dstPitch;
    if (!onto_itself && gt_buffers_overlap(target, source))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: the target and the source overlap");
    work->empty = onto_itself || gt_layout_count(target->layout) == 0;
    gt_work_access(work, source, false, NULL);
    gt_work_access(work, target, true, NULL);
    return GANTRY_OK;
}

static gantry_status copy_buffer(gantry_stream *stream, GtCopy copy, const gantry_site *site) {
    if (GT_IS_GONE(copy.target) || GT_IS_GONE(copy.source))
        return gt_fail_null(GT_BUFFER, "the buffer");
    return gt_operation_perform(&(GtOperation){.kind = GT_COPY, .site = gt_site_or_none(site), .copy = copy}, stream);
}

gantry_status gantry_copy_at(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source,
                             const gantry_site *site) {
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, copy_buffer(stream, (GtCopy){target, source}, site));
}

gantry_status gantry_copy(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source) {
    return gantry_copy_at(stream, target, source, NULL);
}
