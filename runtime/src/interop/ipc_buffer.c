/* Buffers that processes share. The driver can't export a pool's memory this way, so each is allocated by itself. */
#include "ipc_handle.h"

#include "base/alloc.h"
#include "memory/buffer.h"
#include "memory/type.h"

/* The owner of a shareable buffer's storage. */
typedef struct Shareable {
    const GtBackend *backend;
    CUdeviceptr address;
    CUipcMemHandle handle;
} Shareable;

static void free_shareable(void *data) {
    Shareable *shareable = data;
    if (shareable->address)
        shareable->backend->MemFree(shareable->address);
    gt_free(shareable);
}

static gantry_status allocate(GtStorage *storage) {
    const GtBackend *backend = storage->device->backend;
    Shareable *shareable = gt_alloc(sizeof *shareable);
    if (!shareable)
        return GANTRY_ERROR_MEMORY;
    shareable->backend = backend;
    gt_storage_set_owner(storage, shareable, free_shareable, GT_RELEASE_AFTER_WORK);
    CUdeviceptr address;
    CUresult result = backend->MemAlloc(&address, storage->bytes);
    if (!result) {
        storage->address = shareable->address = address;
        result = backend->IpcGetMemHandle(&shareable->handle, address);
    }
    if (gt_device_check(storage->device, result, "for other processes"))
        return gt_error_prefix("allocating %zu bytes ", storage->bytes);
    return GANTRY_OK;
}

static gantry_buffer *new_shareable(gantry_device *device, gantry_type type, size_t count) {
    size_t bytes;
    if (gt_type_adopt(&type, device) || gt_layout_bytes(gt_layout_flat(count), type, &bytes))
        return NULL;
    if (count == 0) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "a shareable buffer can't be empty");
        return NULL;
    }
    GtStorage *storage = gt_storage_borrow(device, GANTRY_MEMORY_DEVICE, 0, bytes);
    if (storage && !allocate(storage))
        return gt_buffer_over(storage, type, gt_layout_flat(count));
    gt_storage_release(storage);
    return NULL;
}

gantry_buffer *gantry_buffer_new_shareable(gantry_stream *stream, gantry_type type, size_t count) {
    if (gt_stream_begin(stream))
        return NULL;
    gantry_buffer *buffer = gt_buffer_scoped(new_shareable(stream->device, type, count));
    gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    return buffer;
}

gantry_status gantry_buffer_export(const gantry_buffer *buffer, gantry_ipc_handle *handle) {
    gantry_buffer scratch;
    if (gt_ipc_clear(handle) || !(buffer = gt_buffer_resolve(buffer, &scratch)))
        return gantry_last_status();
    const GtStorage *storage = buffer->storage;
    if (storage->release_owner != free_shareable)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "%s can't be exported: make it with gantry_buffer_new_shareable()",
                           gt_buffer_label(buffer));
    if (buffer->plane_pitch)
        return gantry_fail(GANTRY_ERROR_ARGUMENT,
                           "%s has gaps between its planes: export the buffer that it is part of",
                           gt_buffer_label(buffer));
    const Shareable *shareable = storage->owner;
    GtIpcContents contents = {.memory = shareable->handle,
                              .allocation_bytes = storage->bytes,
                              .offset = buffer->offset,
                              .type_kind = buffer->type.kind,
                              .type_size = buffer->type.size,
                              .layout = buffer->layout};
    gt_ipc_write(contents, GT_IPC_BUFFER, buffer->device, handle);
    return GANTRY_OK;
}

static void close_imported(void *data) {
    const GtStorage *storage = data;
    storage->device->backend->IpcCloseMemHandle(storage->address);
}

static gantry_status check_type(gantry_type wanted, const GtIpcContents *contents) {
    gantry_type exported = {NULL, contents->type_size, (gantry_kind)contents->type_kind};
    if (gantry_type_equal(wanted, exported))
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_TYPE, "the exported buffer holds %s, not %s",
                       gt_type_describe(exported, &(GtLabel){0}), gt_type_describe(wanted, &(GtLabel){0}));
}

static gantry_buffer *import(gantry_device *device, gantry_type type, const gantry_ipc_handle *handle) {
    GtIpcContents contents = {0};
    if (gt_ipc_read(handle, GT_IPC_BUFFER, device, &contents) || check_type(type, &contents))
        return NULL;
    GtStorage *storage = gt_storage_borrow(device, GANTRY_MEMORY_DEVICE, 0, contents.allocation_bytes);
    if (!storage)
        return NULL;
    CUresult result =
        device->backend->IpcOpenMemHandle(&storage->address, contents.memory, CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS);
    if (gt_ipc_check_opened(device, result, &contents)) {
        gt_storage_release(storage);
        return NULL;
    }
    gt_storage_set_owner(storage, storage, close_imported, GT_RELEASE_WAITING);
    gantry_buffer *buffer = gt_buffer_over(storage, type, contents.layout);
    if (buffer)
        buffer->offset = contents.offset;
    return buffer;
}

gantry_buffer *gantry_buffer_import(gantry_stream *stream, gantry_type type, const gantry_ipc_handle *handle) {
    if (gt_stream_begin(stream))
        return NULL;
    gantry_buffer *buffer = gt_buffer_scoped(import(stream->device, type, handle));
    gt_stream_end(stream, buffer ? GANTRY_OK : gantry_last_status());
    return buffer;
}
