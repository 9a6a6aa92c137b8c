/* Copies from one buffer to another. */
#include "operation.h"

#include <gantry/copy.h>

/* A side of a copy, cut into the rows and planes of the side that has gaps. The checks have shown that it can be. */
static gantry_buffer in_shape_of(const gantry_buffer *side, const gantry_buffer *other) {
    gantry_buffer shaped = *side;
    bool is_dense = gt_buffer_is_dense(side);
    if (side->plane_pitch || (!is_dense && !other->plane_pitch))
        return shaped;
    shaped.layout = gt_buffer_is_dense(other) ? gt_layout_flat(gt_layout_count(side->layout)) : other->layout;
    shaped.layout.pitch = is_dense ? shaped.layout.width : side->layout.pitch;
    return shaped;
}

CUDA_MEMCPY3D gt_copy_describe(CUdeviceptr target_start, const gantry_buffer *target, CUdeviceptr source_start,
                               const gantry_buffer *source) {
    gantry_buffer to = in_shape_of(target, source), from = in_shape_of(source, target);
    size_t size = target->type.size, rows = gt_layout_rows(to.layout);
    CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .srcDevice = source_start,
                          .srcPitch = from.layout.pitch * size,
                          .srcHeight = rows,
                          .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .dstDevice = target_start,
                          .dstPitch = to.layout.pitch * size,
                          .dstHeight = rows,
                          .WidthInBytes = to.layout.width * size,
                          .Height = rows,
                          .Depth = 1};
    if (to.plane_pitch || from.plane_pitch) {
        copy.Height = to.layout.height;
        copy.Depth = to.layout.depth;
        copy.srcHeight = gt_buffer_plane_pitch(&from) / from.layout.pitch;
        copy.dstHeight = gt_buffer_plane_pitch(&to) / to.layout.pitch;
    }
    return copy;
}

CUresult gt_copy_submit(const GtBackend *backend, const CUDA_MEMCPY3D *copy, CUstream stream) {
    if (copy->Height == 1)
        return backend->MemcpyAsync(copy->dstDevice, copy->srcDevice, copy->WidthInBytes, stream);
    return backend->Memcpy3DAsync(copy, stream);
}

static bool is_onto_itself(const gantry_buffer *target, const gantry_buffer *source) {
    if (gt_buffer_start(target) != gt_buffer_start(source))
        return false;
    gantry_buffer to = in_shape_of(target, source), from = in_shape_of(source, target);
    return to.layout.pitch == from.layout.pitch && to.plane_pitch == from.plane_pitch;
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
    if (!gt_buffer_is_dense(target) && !gt_buffer_is_dense(source) && target->layout.width != source->layout.width)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has rows of %zu, but %s has rows of %zu", to,
                           target->layout.width, from, source->layout.width);
    if (target->plane_pitch && source->plane_pitch && target->layout.height != source->layout.height)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: %s has planes of %zu rows, but %s has planes of %zu", to,
                           target->layout.height, from, source->layout.height);
    if (gt_buffers_overlap(target, source) && !is_onto_itself(target, source))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "copy: the target and the source overlap");
    return GANTRY_OK;
}

gantry_status gt_copy_resolve(const GtCopy *copy, const gantry_device *device, GtWork *work) {
    gantry_buffer target_scratch, source_scratch;
    const gantry_buffer *target = gt_buffer_resolve(copy->target, &target_scratch);
    const gantry_buffer *source = target ? gt_buffer_resolve(copy->source, &source_scratch) : NULL;
    if (!source || check(target, source, device))
        return gantry_last_status();
    work->copy = gt_copy_describe(gt_buffer_start(target), target, gt_buffer_start(source), source);
    work->empty = is_onto_itself(target, source) || gt_layout_count(target->layout) == 0;
    gt_work_access(work, source, false, NULL);
    gt_work_access(work, target, true, NULL);
    return GANTRY_OK;
}

static gantry_status copy_by_planes(gantry_stream *stream, const GtOperation *whole) {
    gantry_buffer target_scratch, source_scratch;
    const gantry_buffer *target = gt_buffer_measure(whole->copy.target, &target_scratch);
    const gantry_buffer *source = target ? gt_buffer_measure(whole->copy.source, &source_scratch) : NULL;
    if (!source || check(target, source, stream->device))
        return gt_error_at(&whole->site);
    gantry_buffer to = in_shape_of(target, source), from = in_shape_of(source, target);
    gantry_status status = GANTRY_OK;
    for (size_t z = 0; !status && z < to.layout.depth; z++) {
        gantry_buffer target_plane = gt_buffer_planes(whole->copy.target, &to, z, 1);
        gantry_buffer source_plane = gt_buffer_planes(whole->copy.source, &from, z, 1);
        GtOperation plane = *whole;
        plane.copy = (GtCopy){&target_plane, &source_plane};
        status = gt_operation_perform(&plane, stream);
    }
    return status;
}

gantry_status gt_copy_perform(const GtOperation *operation, gantry_stream *stream) {
    if (gt_copy_goes_by_planes(operation->copy.target) || gt_copy_goes_by_planes(operation->copy.source))
        return copy_by_planes(stream, operation);
    return gt_operation_perform(operation, stream);
}

static gantry_status copy_buffer(gantry_stream *stream, GtCopy copy, const gantry_site *site) {
    if (GT_IS_GONE(copy.target) || GT_IS_GONE(copy.source))
        return gt_fail_null(GT_BUFFER, "the buffer");
    return gt_copy_perform(&(GtOperation){.kind = GT_COPY, .site = gt_site_or_none(site), .copy = copy}, stream);
}

gantry_status gantry_copy_at(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source,
                             const gantry_site *site) {
    gantry_status status = gt_stream_begin(stream);
    return status ? status : gt_stream_end(stream, copy_buffer(stream, (GtCopy){target, source}, site));
}

gantry_status gantry_copy(gantry_stream *stream, gantry_buffer *target, const gantry_buffer *source) {
    return gantry_copy_at(stream, target, source, NULL);
}
