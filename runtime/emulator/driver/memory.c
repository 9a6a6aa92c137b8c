/* The entry points that allocate and free. A pool only keeps accounts: an address is never handed out again while it
 * can be kept off limits, so that a use after a free faults. */
#include "../machine/gpu.h"
#include "../machine/region.h"
#include "capture.h"

#include <stdio.h>

/* Frees that wait in streams hold on to host memory, and to mappings, of which a process may have only so many. Past
 * either limit, an allocation runs the work before them. */
enum { MOST_PENDING_BYTES = 1 << 30, MOST_PENDING_FREES = 4096 };

struct CUmemPoolHandle_st {
    size_t references; /* its handle and its allocations */
    cuuint64_t threshold, used, used_high, reserved, reserved_high;
};

static size_t pending_free_bytes, pending_free_count;

static void release_pool(CUmemoryPool pool) {
    if (--pool->references == 0)
        gt_emu_object_free(pool);
}

static void raise_to(cuuint64_t *value, cuuint64_t least) {
    if (*value < least)
        *value = least;
}

static CUresult allocate(CUcontext context, EmuMemoryKind kind, size_t bytes, EmuRegion **region) {
    EMU_TRY(gt_emu_check_context(context));
    EMU_TRY(gt_emu_check_no_capture("allocating memory"));
    if (!bytes)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "an allocation can't be empty");
    size_t available = EMU_MEMORY_BYTES - (kind == EMU_DEVICE ? context->bytes_used : 0);
    if (bytes > available)
        return EMU_FAIL(CUDA_ERROR_OUT_OF_MEMORY, "the emulated device has %zu bytes free", available);
    if (!(*region = gt_emu_region_new(context, kind, bytes)))
        return gt_emu_out_of_memory();
    if (kind == EMU_DEVICE)
        context->bytes_used += bytes;
    gt_emu_count_objects(1);
    return CUDA_SUCCESS;
}

/* Takes an allocation off the books. Its memory goes when the work before the free has run. */
static CUresult release(const void *address, bool pinned, EmuRegion **released) {
    EMU_TRY(gt_emu_check_no_capture("freeing memory"));
    EmuRegion *region = *released = gt_emu_region_at(address);
    if (!region || region->start != address || region->kind >= EMU_GLOBAL || region->original ||
        (region->kind == EMU_PINNED) != pinned)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%p is not an allocation that this call frees", address);
    if (region->released)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%p was freed already", address);
    region->released = true;
    if (region->kind == EMU_DEVICE)
        region->context->bytes_used -= region->size;
    if (region->pool) {
        region->pool->used -= region->size;
        release_pool(region->pool);
    }
    gt_emu_count_objects(-1);
    return CUDA_SUCCESS;
}

static void free_region(EmuRegion *region) {
    gt_emu_check_forget_region(region);
    gt_emu_region_free(region);
}

static CUresult free_after_all_work(const void *address, bool pinned) {
    EMU_ENTER_ALWAYS();
    if (!address)
        return entered;
    EmuRegion *region;
    EMU_TRY(release(address, pinned, &region));
    CUcontext context = region->context;
    gt_emu_finish_context(pinned ? NULL : context);
    free_region(region);
    return entered ? entered : gt_emu_check_context(context);
}

static void free_in_turn(CUstream stream, void *data) {
    (void)stream;
    EmuRegion *region = data;
    pending_free_bytes -= region->size;
    pending_free_count--;
    free_region(region);
}

CUresult gt_emu_MemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    EMU_ENTER();
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    *free_bytes = EMU_MEMORY_BYTES - gt_emu_current_context()->bytes_used;
    *total_bytes = EMU_MEMORY_BYTES;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties) {
    EMU_ENTER();
    EMU_TRY(gt_emu_require(EMU_POOLS, "memory pools"));
    if (properties->location.type != CU_MEM_LOCATION_TYPE_DEVICE)
        return gt_emu_unsupported("a pool that is not on a device");
    if (!(*pool = gt_emu_object_new(sizeof **pool)))
        return gt_emu_out_of_memory();
    (*pool)->references = 1;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemPoolDestroy(CUmemoryPool pool) {
    EMU_ENTER_ALWAYS();
    release_pool(pool);
    return entered;
}

static cuuint64_t *pool_counter(CUmemoryPool pool, CUmemPool_attribute attribute) {
    cuuint64_t *const counters[] = {
        [CU_MEMPOOL_ATTR_RELEASE_THRESHOLD] = &pool->threshold,
        [CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT] = &pool->reserved,
        [CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH] = &pool->reserved_high,
        [CU_MEMPOOL_ATTR_USED_MEM_CURRENT] = &pool->used,
        [CU_MEMPOOL_ATTR_USED_MEM_HIGH] = &pool->used_high,
    };
    return attribute < sizeof counters / sizeof *counters ? counters[attribute] : NULL;
}

static void trim(CUmemoryPool pool, cuuint64_t bytes_to_keep) {
    raise_to(&bytes_to_keep, pool->used);
    if (pool->reserved > bytes_to_keep)
        pool->reserved = bytes_to_keep;
}

/* The attributes that are not counters say when memory may be reused, which is never. */
CUresult gt_emu_MemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    EMU_ENTER();
    cuuint64_t *counter = pool_counter(pool, attribute);
    if (counter)
        *counter = *(cuuint64_t *)value;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    EMU_ENTER();
    trim(pool, pool->threshold);
    const cuuint64_t *counter = pool_counter(pool, attribute);
    if (counter)
        *(cuuint64_t *)value = *counter;
    else
        *(int *)value = 0;
    return CUDA_SUCCESS;
}

/* Every device can reach all memory already. */
CUresult gt_emu_MemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *access, size_t count) {
    EMU_ENTER();
    (void)pool, (void)access, (void)count;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemPoolTrimTo(CUmemoryPool pool, size_t bytes_to_keep) {
    EMU_ENTER();
    trim(pool, bytes_to_keep);
    return CUDA_SUCCESS;
}

static void run_queued(CUstream stream) {
    gt_emu_run_stream(stream, stream->enqueued);
}

CUresult gt_emu_MemAllocFromPoolAsync(CUdeviceptr *address, size_t bytes, CUmemoryPool pool, CUstream stream) {
    EMU_ENTER();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_require(EMU_POOLS, "memory pools"));
    if (stream->capture)
        return gt_emu_unsupported("capturing an allocation");
    if (pending_free_bytes > MOST_PENDING_BYTES || pending_free_count > MOST_PENDING_FREES)
        gt_emu_each_stream(NULL, run_queued);
    EmuRegion *region;
    EMU_TRY(allocate(stream->context, EMU_DEVICE, bytes, &region));
    region->pool = pool;
    pool->references++;
    pool->used += bytes;
    raise_to(&pool->used_high, pool->used);
    raise_to(&pool->reserved, pool->used);
    raise_to(&pool->reserved_high, pool->reserved);
    *address = (CUdeviceptr)region->start;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemFreeAsync(CUdeviceptr address, CUstream stream) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_require(EMU_POOLS, "memory pools"));
    if (stream->capture)
        return gt_emu_unsupported("capturing a free");
    EmuRegion *region;
    EMU_TRY(release((void *)address, false, &region));
    pending_free_bytes += region->size;
    pending_free_count++;
    gt_emu_enqueue(stream, EMU_STEP_OTHER, free_in_turn, region);
    return entered;
}

CUresult gt_emu_MemAlloc(CUdeviceptr *address, size_t bytes) {
    EMU_ENTER();
    EmuRegion *region;
    EMU_TRY(allocate(gt_emu_current_context(), EMU_DEVICE, bytes, &region));
    *address = (CUdeviceptr)region->start;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemAllocManaged(CUdeviceptr *address, size_t bytes, unsigned flags) {
    EMU_ENTER();
    (void)flags;
    EmuRegion *region;
    EMU_TRY(allocate(gt_emu_current_context(), EMU_MANAGED, bytes, &region));
    *address = (CUdeviceptr)region->start;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemFree(CUdeviceptr address) {
    return free_after_all_work((void *)address, false);
}

CUresult gt_emu_MemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    EMU_ENTER();
    (void)flags;
    EmuRegion *region;
    EMU_TRY(allocate(gt_emu_current_context(), EMU_PINNED, bytes, &region));
    *pointer = region->start;
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemFreeHost(void *pointer) {
    return free_after_all_work(pointer, true);
}

/* An address that the driver doesn't know has zero for each attribute. */
static CUresult pointer_attribute(const EmuRegion *region, CUdeviceptr address, CUpointer_attribute which,
                                  void *value) {
    switch (which) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        *(CUcontext *)value = region ? region->context : NULL;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)value = !region ? 0 : region->kind == EMU_PINNED ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *(CUdeviceptr *)value = region ? address : 0;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        *(CUdeviceptr *)value = region && (region->kind == EMU_PINNED || region->kind == EMU_MANAGED) ? address : 0;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        *(unsigned *)value = region && region->kind == EMU_MANAGED;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *(int *)value = region ? gt_emu_ordinal(region->context) : CU_DEVICE_INVALID;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        *(CUdeviceptr *)value = region ? (CUdeviceptr)region->start : 0;
        return CUDA_SUCCESS;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        *(size_t *)value = region ? region->size : 0;
        return CUDA_SUCCESS;
    default:
        return gt_emu_unsupported("this attribute of a pointer");
    }
}

CUresult gt_emu_PointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                     CUdeviceptr address) {
    EMU_ENTER();
    const EmuRegion *region = gt_emu_region_at((void *)address);
    if (region && (region->freed || address - (CUdeviceptr)region->start >= region->size))
        region = NULL;
    for (unsigned i = 0; i < count; i++)
        EMU_TRY(pointer_attribute(region, address, attributes[i], values[i]));
    return CUDA_SUCCESS;
}

void gt_emu_name_buffer(CUdeviceptr address, const char *name) {
    gt_emu_lock();
    for (EmuRegion *region = gt_emu_region_at((void *)address); region; region = region->next_alias)
        snprintf(region->name, sizeof region->name, "%s", name ? name : "");
    gt_emu_unlock();
}
