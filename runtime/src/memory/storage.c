/* Allocates memory in stream order, and frees it behind the streams that used it. A launch only notes its stream
 * here; the events that a safe free needs are recorded when the free comes. */
#include "storage.h"

#include "base/alloc.h"
#include "observer.h"

_Thread_local const GtObserver *gt_observer;

GtStorage *gt_storage_borrow(gantry_device *device, gantry_memory memory, CUdeviceptr address, size_t bytes) {
    GtStorage *storage = gt_alloc(sizeof *storage);
    if (storage)
        *storage = (GtStorage){.references = 1,
                               .device = gt_device_retain(device),
                               .address = address,
                               .bytes = bytes,
                               .memory = memory,
                               .borrowed = true};
    return storage;
}

void gt_storage_set_owner(GtStorage *storage, void *owner, gantry_destructor release_owner, GtRelease release) {
    storage->owner = owner;
    storage->release_owner = release_owner;
    storage->release = release;
}

static CUstream allocating_stream(const gantry_stream *stream) {
    return stream->sink ? stream->device->setup : stream->handle;
}

static bool is_pooled(const GtStorage *storage) {
    return storage->memory == GANTRY_MEMORY_DEVICE && storage->device->pool;
}

/* Without a pool, what has been freed is given back only at a sync. A program that hasn't synced may need it now. */
static CUresult allocate_without_pool(GtStorage *storage) {
    gantry_device *device = storage->device;
    CUresult result = device->backend->MemAlloc(&storage->address, storage->bytes);
    if (result != CUDA_ERROR_OUT_OF_MEMORY)
        return result;
    gt_drain(device->backend, device->cleanup);
    gt_cleanup_run_due(device);
    return device->backend->MemAlloc(&storage->address, storage->bytes);
}

static CUresult allocate(GtStorage *storage, const gantry_stream *stream) {
    const GtBackend *backend = storage->device->backend;
    if (is_pooled(storage))
        return backend->MemAllocFromPoolAsync(&storage->address, storage->bytes, storage->device->pool,
                                              allocating_stream(stream));
    if (storage->memory == GANTRY_MEMORY_DEVICE)
        return allocate_without_pool(storage);
    if (storage->memory == GANTRY_MEMORY_MANAGED)
        return backend->MemAllocManaged(&storage->address, storage->bytes, CU_MEM_ATTACH_GLOBAL);
    void *pointer = NULL;
    CUresult result =
        backend->MemHostAlloc(&pointer, storage->bytes, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP);
    storage->address = (CUdeviceptr)pointer;
    return result;
}

static gantry_status fill_in(GtStorage *storage, gantry_stream *stream) {
    static const char *const places[] = {"on the device", "of pinned memory", "of managed memory"};
    if (!stream->sink && gt_storage_note_use(storage, stream))
        return gantry_last_status();
    CUresult result = allocate(storage, stream);
    if (result) {
        storage->address = 0;
        gt_device_check(storage->device, result, places[storage->memory]);
        return gt_error_prefix("allocating %zu bytes ", storage->bytes);
    }
    bool stays_on_stream = storage->scratch && !stream->sink;
    return is_pooled(storage) && !stays_on_stream ? gt_storage_mark_ready(storage, stream) : GANTRY_OK;
}

static GtStorage *make(gantry_stream *stream, gantry_memory memory, size_t bytes, GtScratchState scratch) {
    GtStorage *storage = gt_storage_borrow(stream->device, memory, 0, bytes);
    if (!storage)
        return NULL;
    storage->borrowed = false;
    storage->scratch = scratch;
    if (bytes == 0 || !fill_in(storage, stream))
        return storage;
    gt_storage_release(storage);
    return NULL;
}

GtStorage *gt_storage_new(gantry_stream *stream, gantry_memory memory, size_t bytes) {
    return make(stream, memory, bytes, GT_NOT_SCRATCH);
}

GtStorage *gt_storage_new_scratch(gantry_stream *stream, size_t bytes) {
    return make(stream, GANTRY_MEMORY_DEVICE, bytes, GT_SCRATCH_IN_USE);
}

gantry_status gt_storage_mark_ready(GtStorage *storage, gantry_stream *stream) {
    const GtBackend *backend = storage->device->backend;
    CUresult result = storage->ready ? CUDA_SUCCESS : backend->EventCreate(&storage->ready, CU_EVENT_DISABLE_TIMING);
    if (!result)
        result = backend->EventRecord(storage->ready, allocating_stream(stream));
    return gt_device_check(storage->device, result, "ordering an allocation");
}

GtStorage *gt_storage_retain(GtStorage *storage) {
    atomic_fetch_add(&storage->references, 1);
    return storage;
}

void gt_storage_expose(GtStorage *storage) {
    if (gt_observer)
        gt_observer->exposed(gt_observer->data, storage);
    if (!atomic_exchange(&storage->exposed, true))
        atomic_fetch_add(&storage->device->exposures, 1);
}

static gantry_status add_user(GtStorage *storage, gantry_stream *stream) {
    if (!gt_reserve(&storage->users, &storage->user_capacity, storage->user_count + 1, sizeof *storage->users))
        return GANTRY_ERROR_MEMORY;
    CUresult result = CUDA_SUCCESS;
    if (storage->ready) {
        if (gt_device_enter(stream->device))
            return gantry_last_status();
        result = stream->device->backend->StreamWaitEvent(stream->handle, storage->ready, 0);
        gt_device_leave(stream->device);
    }
    if (!result)
        storage->users[storage->user_count++] = gt_stream_retain(stream);
    return gt_device_check(stream->device, result, "ordering an allocation");
}

/* Takes one retired stream off the list, so that it stays short, and returns it. The clean-up stream follows its work. */
static gantry_stream *take_retired_user(GtStorage *storage) {
    for (size_t i = 0; i < storage->user_count; i++) {
        gantry_stream *user = storage->users[i];
        if (user->device == storage->device && user->retired) {
            storage->users[i] = storage->users[--storage->user_count];
            storage->has_forgotten_users = true;
            return user;
        }
    }
    return NULL;
}

gantry_status gt_storage_note_use(GtStorage *storage, gantry_stream *stream) {
    if (atomic_load_explicit(&storage->last_user, memory_order_relaxed) == stream)
        return GANTRY_OK;
    pthread_mutex_lock(&storage->device->lock);
    bool known = false;
    for (size_t i = 0; i < storage->user_count; i++)
        known |= storage->users[i] == stream;
    gantry_stream *retired = known ? NULL : take_retired_user(storage);
    gantry_status status = known ? GANTRY_OK : add_user(storage, stream);
    atomic_store_explicit(&storage->last_user, status ? NULL : stream, memory_order_relaxed);
    pthread_mutex_unlock(&storage->device->lock);
    gt_stream_release(retired);
    return status;
}

static void follow_users(const GtStorage *storage) {
    gantry_device *device = storage->device;
    if (!storage->user_count && storage->memory == GANTRY_MEMORY_DEVICE)
        gt_cleanup_wait_for(device, device, device->setup);
    for (size_t i = 0; i < storage->user_count; i++) {
        gantry_stream *user = storage->users[i];
        pthread_mutex_lock(&user->device->lock);
        if (!user->retired || user->device != device)
            gt_cleanup_wait_for(device, user->device, user->retired ? user->device->cleanup : user->handle);
        pthread_mutex_unlock(&user->device->lock);
    }
}

/* The common case needs no event, and lets that stream's next allocation have the memory at once. */
static bool free_on_only_user(const GtStorage *storage) {
    gantry_device *device = storage->device;
    if (storage->user_count != 1 || storage->has_forgotten_users || storage->users[0]->device != device)
        return false;
    pthread_mutex_lock(&device->lock);
    bool freed =
        !storage->users[0]->retired && !device->backend->MemFreeAsync(storage->address, storage->users[0]->handle);
    pthread_mutex_unlock(&device->lock);
    return freed;
}

static void destroy(void *data) {
    GtStorage *storage = data;
    bool needs_freeing = storage->address && !storage->borrowed && !is_pooled(storage);
    if (needs_freeing && storage->memory == GANTRY_MEMORY_PINNED)
        storage->device->backend->MemFreeHost((void *)storage->address);
    else if (needs_freeing)
        storage->device->backend->MemFree(storage->address);
    for (size_t i = 0; i < storage->user_count; i++)
        gt_stream_release(storage->users[i]);
    gt_free(storage->users);
    if (storage->owner)
        storage->release_owner(storage->owner);
    gt_device_release(storage->device);
    gt_free(storage);
}

static void destroy_after_waiting(GtStorage *storage) {
    gantry_device *device = gt_device_retain(storage->device);
    bool entered = gt_cleanup_enter(device);
    gt_drain(device->backend, device->cleanup);
    destroy(storage);
    gt_cleanup_leave(device, entered);
    gt_device_release(device);
}

void gt_storage_release(GtStorage *storage) {
    if (!storage || atomic_fetch_sub(&storage->references, 1) > 1)
        return;
    gantry_device *device = storage->device;
    bool owned = storage->address && !storage->borrowed, pooled = is_pooled(storage);
    bool entered = gt_cleanup_enter(device);
    bool may_skip_cleanup_stream = pooled && storage->release == GT_RELEASE_AT_ONCE;
    if (owned && !(may_skip_cleanup_stream && free_on_only_user(storage))) {
        follow_users(storage);
        if (pooled)
            device->backend->MemFreeAsync(storage->address, device->cleanup);
    } else if (storage->release != GT_RELEASE_AT_ONCE) {
        follow_users(storage);
    }
    if (storage->ready)
        device->backend->EventDestroy(storage->ready);
    gt_cleanup_leave(device, entered);
    if (storage->release == GT_RELEASE_WAITING)
        destroy_after_waiting(storage);
    else if (storage->release == GT_RELEASE_AFTER_WORK || (owned && !pooled))
        gt_cleanup_defer(device, destroy, storage);
    else
        destroy(storage);
}
