/* Writes and reads the handles that pass between processes. */
#include "ipc_handle.h"

#include "base/hash.h"

#include <string.h>
#include <unistd.h>

_Static_assert(sizeof(GtIpcContents) <= sizeof(gantry_ipc_handle), "a handle's size is fixed");

static uint64_t checksum_of(GtIpcContents contents) {
    contents.checksum = 0;
    return gt_hash(&contents, sizeof contents);
}

gantry_status gt_ipc_clear(gantry_ipc_handle *handle) {
    if (!handle)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the place for the handle is NULL");
    *handle = (gantry_ipc_handle){0};
    return GANTRY_OK;
}

void gt_ipc_write(GtIpcContents contents, GtIpcKind kind, const gantry_device *device, gantry_ipc_handle *handle) {
    contents.kind = kind;
    contents.emulated = device->info.emulated;
    contents.process = (uint64_t)getpid();
    contents.checksum = checksum_of(contents);
    memcpy(handle->bytes, &contents, sizeof contents);
}

gantry_status gt_ipc_read(const gantry_ipc_handle *handle, GtIpcKind kind, const gantry_device *device,
                          GtIpcContents *contents) {
    if (!handle)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the handle is NULL");
    memcpy(contents, handle->bytes, sizeof *contents);
    if (contents->checksum != checksum_of(*contents))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the handle is damaged, or no export made it");
    if (contents->kind != kind)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "the handle is not %s",
                           kind == GT_IPC_BUFFER ? "a buffer's" : "an event's");
    if (contents->emulated != device->info.emulated)
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "a GPU and the emulator can't import each other's handles");
    return GANTRY_OK;
}

/* The process's number only explains a failure, since processes in two containers may have the same. */
gantry_status gt_ipc_check_opened(gantry_device *device, CUresult result, const GtIpcContents *contents) {
    if (result && contents->process == (uint64_t)getpid())
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "this process exported the handle, and only others can import it");
    if (gt_device_check(device, result, "which must still hold what it exported, on the same GPU"))
        return gt_error_prefix("importing from process %llu, ", (unsigned long long)contents->process);
    return GANTRY_OK;
}
