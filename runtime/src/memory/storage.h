/* An allocation, which buffers share, and which is given back only behind the work that used it. */
#ifndef GANTRY_STORAGE_H
#define GANTRY_STORAGE_H

#include "device/stream.h"

#include <gantry/buffer.h>

typedef enum GtScratchState { GT_NOT_SCRATCH, GT_SCRATCH_IN_USE, GT_SCRATCH_IDLE } GtScratchState;

/* When a storage's owner is released, once nothing holds the storage. */
typedef enum GtRelease {
    GT_RELEASE_AT_ONCE,
    GT_RELEASE_AFTER_WORK, /* in a later sync, behind the work that used it, with the context current */
    GT_RELEASE_WAITING,    /* likewise, but the last holder waits for that */
} GtRelease;

typedef struct GtStorage {
    atomic_size_t references;
    gantry_device *device;
    CUdeviceptr address; /* 0 when it is empty */
    size_t bytes;
    gantry_memory memory;
    GtScratchState scratch; /* see scratch.h */
    bool borrowed;          /* foreign memory, or a module's global */
    void *owner;            /* what keeps borrowed memory alive, such as a global's module; or NULL */
    gantry_destructor release_owner;
    GtRelease release;
    atomic_bool exposed; /* its raw address has been handed out, so a kernel may reach it through a hidden pointer */
    CUevent ready;       /* follows the allocation, for streams other than the one that made it */

    _Atomic(gantry_stream *) last_user;
    gantry_stream **users; /* guarded by the device's lock */
    size_t user_count, user_capacity;
    bool has_forgotten_users;
} GtStorage;

/* The context must be current. `stream` may be a recorder. */
GtStorage *gt_storage_new(gantry_stream *stream, gantry_memory memory, size_t bytes);
GtStorage *gt_storage_new_scratch(gantry_stream *stream, size_t bytes);
GtStorage *gt_storage_borrow(gantry_device *device, gantry_memory memory, CUdeviceptr address, size_t bytes);
void gt_storage_set_owner(GtStorage *storage, void *owner, gantry_destructor release_owner, GtRelease release);
GtStorage *gt_storage_retain(GtStorage *storage);
void gt_storage_release(GtStorage *storage);
void gt_storage_expose(GtStorage *storage);

/* Has streams that come to the storage later wait for all that is queued on the one that allocated it. */
gantry_status gt_storage_mark_ready(GtStorage *storage, gantry_stream *stream);

/* Call it before queueing work that uses the storage. It holds for all later work on that stream too. */
gantry_status gt_storage_note_use(GtStorage *storage, gantry_stream *stream);

#endif
