/* Makes and frees buffers. */
#include "buffer.h"

#include "base/alloc.h"
#include "base/scope.h"
#include "type.h"
#include "variable.h"

gantry_buffer *gt_buffer_over(GtStorage *storage, gantry_type type, gantry_layout layout) {
    if (!storage)
        return NULL;
    gantry_buffer *buffer = gt_type_adopt(&type, storage->device) ? NULL : gt_alloc(sizeof *buffer);
    if (buffer)
        *buffer = (gantry_buffer){.device = storage->device, .storage = storage, .type = type, .layout = layout};
    else
        gt_storage_release(storage);
    return buffer;
}

static void free_buffer(void *buffer) {
    gantry_buffer_free(buffer);
}

gantry_buffer *gt_buffer_scoped(gantry_buffer *buffer) {
    return gt_scope_add(buffer, free_buffer);
}

gantry_status gt_layout_bytes(gantry_layout layout, gantry_type type, size_t *bytes) {
    if (__builtin_mul_overflow(layout.pitch, layout.height, bytes) ||
        __builtin_mul_overflow(*bytes, layout.depth, bytes) || __builtin_mul_overflow(*bytes, type.size, bytes) ||
        *bytes > PTRDIFF_MAX || layout.pitch < layout.width)
        return gantry_fail(GANTRY_ERROR_LIMIT, "%zu x %zu x %zu elements of %zu bytes are more than memory can hold",
                           layout.width, layout.height, layout.depth, type.size);
    return GANTRY_OK;
}

gantry_buffer *gt_buffer_allocate(gantry_stream *stream, gantry_memory memory, gantry_type type, gantry_layout layout) {
    size_t bytes;
    return gt_layout_bytes(layout, type, &bytes) ? NULL
                                                 : gt_buffer_over(gt_storage_new(stream, memory, bytes), type, layout);
}

gantry_buffer *gt_buffer_new(gantry_stream *stream, gantry_memory memory, gantry_type type, gantry_layout layout) {
    if (gt_stream_begin(stream))
        return NULL;
    gantry_buffer *buffer = gt_buffer_scoped(gt_buffer_allocate(stream, memory, type, layout));
    gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    return buffer;
}

gantry_buffer *gantry_buffer_new(gantry_stream *stream, gantry_type type, size_t count) {
    return gt_buffer_new(stream, GANTRY_MEMORY_DEVICE, type, gt_layout_flat(count));
}

gantry_buffer *gantry_buffer_new_pinned(gantry_stream *stream, gantry_type type, size_t count) {
    return gt_buffer_new(stream, GANTRY_MEMORY_PINNED, type, gt_layout_flat(count));
}

gantry_buffer *gantry_buffer_new_managed(gantry_stream *stream, gantry_type type, size_t count) {
    return gt_buffer_new(stream, GANTRY_MEMORY_MANAGED, type, gt_layout_flat(count));
}

/* Finds out what kind of memory a foreign address is, and checks that the buffer lies within it. */
static gantry_status inspect(gantry_device *device, CUdeviceptr address, size_t bytes, gantry_memory *memory) {
    unsigned place = 0, managed = 0;
    int index = 0;
    CUdeviceptr start = 0;
    size_t size = 0;
    CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                        CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *values[] = {&place, &managed, &index, &start, &size};
    if (gt_device_enter(device))
        return gantry_last_status();
    gantry_status status = gt_device_check(
        device, device->backend->PointerGetAttributes(5, attributes, values, address), "wrapping memory");
    gt_device_leave(device);
    if (managed)
        *memory = GANTRY_MEMORY_MANAGED;
    else
        *memory = place == CU_MEMORYTYPE_HOST ? GANTRY_MEMORY_PINNED : GANTRY_MEMORY_DEVICE;
    if (status)
        return status;
    if (!place)
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "%p is not memory that CUDA allocated: use gantry_buffer_from() for the host's",
                           (void *)address);
    if (*memory == GANTRY_MEMORY_DEVICE && index != device->info.index)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%p is on device %d, not %d", (void *)address, index,
                           device->info.index);
    if (size && bytes > start + size - address)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the buffer would take %zu bytes, but its allocation ends after %zu",
                           bytes, (size_t)(start + size - address));
    return GANTRY_OK;
}

gantry_buffer *gantry_buffer_wrap(gantry_device *device, gantry_type type, void *address, size_t count) {
    gantry_memory memory = GANTRY_MEMORY_DEVICE;
    size_t bytes;
    if ((GT_IS_GONE(device) ? gt_fail_null(GT_DEVICE, "the device") : gt_type_adopt(&type, device)) ||
        gt_layout_bytes(gt_layout_flat(count), type, &bytes) ||
        (bytes && inspect(device, (CUdeviceptr)address, bytes, &memory)))
        return gt_not_made(GT_BUFFER);
    if ((uintptr_t)address % gt_type_alignment(type)) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "%p is not aligned to %zu bytes", address, gt_type_alignment(type));
        return gt_not_made(GT_BUFFER);
    }
    gantry_buffer *buffer =
        gt_buffer_over(gt_storage_borrow(device, memory, (CUdeviceptr)address, bytes), type, gt_layout_flat(count));
    if (buffer)
        gt_storage_expose(buffer->storage);
    return gt_made(GT_BUFFER, gt_buffer_scoped(buffer));
}

gantry_buffer *gt_buffer_alias(const gantry_buffer *buffer) {
    gantry_buffer *alias = gt_alloc(sizeof *alias);
    if (!alias)
        return NULL;
    *alias = *buffer;
    if (alias->var)
        gt_var_retain(alias->var);
    else
        gt_storage_retain(alias->storage);
    return alias;
}

gantry_buffer *gt_buffer_follower(gantry_var *var, const gantry_buffer *first_value) {
    return gt_buffer_alias(&(gantry_buffer){.device = first_value->device,
                                            .var = var,
                                            .whole = true,
                                            .type = first_value->type,
                                            .layout = first_value->layout,
                                            .plane_pitch = first_value->plane_pitch});
}

void gantry_buffer_free(gantry_buffer *buffer) {
    gt_scope_forget(buffer);
    if (!buffer || gt_is_second_free(buffer->freed, "a buffer") || (buffer->var && gt_var_lends(buffer->var, buffer)))
        return;
    if (buffer->var)
        gt_var_release(buffer->var);
    else
        gt_storage_release(buffer->storage);
    gt_handle_free(buffer, &buffer->freed);
}
