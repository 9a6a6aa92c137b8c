/* What a gantry_ipc_handle holds: the driver's handle, and enough to refuse a wrong or damaged one. */
#ifndef GANTRY_SRC_IPC_HANDLE_H
#define GANTRY_SRC_IPC_HANDLE_H

#include "device/device.h"

#include <gantry/ipc.h>
#include <gantry/layout.h>

/* A change of the format takes new numbers. */
typedef enum GtIpcKind { GT_IPC_BUFFER = 0x67744231, GT_IPC_EVENT = 0x67744531 } GtIpcKind;

/* It has no padding, since all of its bytes are hashed and sent. */
typedef struct GtIpcContents {
    uint64_t checksum; /* of the rest */
    uint64_t kind, emulated, process;
    union {
        CUipcMemHandle memory;
        CUipcEventHandle event;
    };
    uint64_t allocation_bytes, offset, type_kind, type_size;
    gantry_layout layout;
} GtIpcContents;

/* Sets the fields before the union itself. */
void gt_ipc_write(GtIpcContents contents, GtIpcKind kind, const gantry_device *device, gantry_ipc_handle *handle);
gantry_status gt_ipc_read(const gantry_ipc_handle *handle, GtIpcKind kind, const gantry_device *device,
                          GtIpcContents *contents);

/* Empties the place for a handle, so that a failed export leaves nothing to import. It fails for NULL. */
gantry_status gt_ipc_clear(gantry_ipc_handle *handle);

/* As gt_device_check(), for the driver's call that opens a handle. */
gantry_status gt_ipc_check_opened(gantry_device *device, CUresult result, const GtIpcContents *contents);

#endif
