/* Pins memory that the program already has. */
#include "buffer.h"
#include "type.h"

#include <gantry/host_memory.h>

static void unpin(void *data) {
    const GtStorage *storage = data;
    storage->device->backend->MemHostUnregister((void *)storage->address);
}

static CUresult read_pointer(const GtStorage *storage, CUpointer_attribute attribute, void *value) {
    return storage->device->backend->PointerGetAttributes(1, &attribute, &value, storage->address);
}

static gantry_status pin(GtStorage *storage) {
    gantry_device *device = storage->device;
    void *start = (void *)storage->address;
    unsigned known_place = 0;
    CUresult result = read_pointer(storage, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, &known_place);
    if (!result && !known_place)
        result = device->backend->MemHostRegister(start, storage->bytes,
                                                  CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP);
    if (known_place || result == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED)
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "some of the %zu bytes at %p are pinned already, or CUDA's own: use gantry_buffer_wrap()",
                           storage->bytes, start);
    if (gt_device_check(device, result, "which must be mapped and writable"))
        return gt_error_prefix("pinning %zu bytes at %p, ", storage->bytes, start);
    gt_storage_set_owner(storage, storage, unpin, GT_RELEASE_WAITING);

    CUdeviceptr on_device = 0;
    if (gt_device_check(device, read_pointer(storage, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, &on_device), "pinning"))
        return gantry_last_status();
    if (on_device != storage->address)
        return gantry_fail(GANTRY_ERROR_UNSUPPORTED, "the device can't reach the program's memory at the host's "
                                                     "addresses: use gantry_buffer_new_pinned()");
    return GANTRY_OK;
}

static gantry_buffer *new_pinned(gantry_device *device, gantry_type type, void *values, size_t count) {
    size_t bytes;
    if (gt_type_adopt(&type, device) || gt_layout_bytes(gt_layout_flat(count), type, &bytes))
        return NULL;
    if (count && !values) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "the memory to pin is NULL");
        return NULL;
    }
    if ((uintptr_t)values % gt_type_alignment(type)) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "%p is not aligned to %zu bytes", values, gt_type_alignment(type));
        return NULL;
    }
    GtStorage *storage = gt_storage_borrow(device, GANTRY_MEMORY_PINNED, count ? (CUdeviceptr)values : 0, bytes);
    if (!storage || (count && pin(storage))) {
        gt_storage_release(storage);
        return NULL;
    }
    gt_storage_expose(storage);
    return gt_buffer_over(storage, type, gt_layout_flat(count));
}

gantry_buffer *gantry_buffer_pin(gantry_stream *stream, gantry_type type, void *values, size_t count) {
    if (gt_stream_begin(stream))
        return NULL;
    gantry_buffer *buffer = gt_buffer_scoped(new_pinned(stream->device, type, values, count));
    gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    return buffer;
}
