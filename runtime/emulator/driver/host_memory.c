/* The entry points that pin the program's own memory or steer managed memory. All memory is the host's here, so a
 * prefetch or advice is only checked. */
#include "borrowed.h"
#include "capture.h"

#include <sys/mman.h>
#include <unistd.h>

static bool overlaps_a_region(uintptr_t start, size_t bytes) {
    size_t count;
    EmuRegion *const *regions = gt_emu_regions(SIZE_MAX, &count);
    for (size_t i = 0; i < count; i++) {
        uintptr_t mapping = (uintptr_t)regions[i]->mapping;
        if (mapping < start + bytes && start < mapping + regions[i]->mapping_size)
            return true;
    }
    return false;
}

/* An asynchronous msync() does nothing, but fails where there is no mapping. */
static bool is_mapped(uintptr_t start, size_t bytes) {
    size_t into_page = start % (size_t)getpagesize();
    return msync((void *)(start - into_page), into_page + bytes, MS_ASYNC) == 0;
}

CUresult gt_emu_MemHostRegister(void *pointer, size_t bytes, unsigned flags) {
    EMU_ENTER();
    (void)flags;
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    EMU_TRY(gt_emu_check_no_capture("pinning memory"));
    if (!bytes || !is_mapped((uintptr_t)pointer, bytes))
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the program doesn't have all of that memory");
    if (overlaps_a_region((uintptr_t)pointer, bytes))
        return EMU_FAIL(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, "some of the memory is pinned already");
    return gt_emu_borrow_memory(EMU_PINNED, pointer, bytes);
}

CUresult gt_emu_MemHostUnregister(void *pointer) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_return_memory(EMU_PINNED, pointer, &(size_t){0}));
    return entered;
}

static CUresult check_managed(CUdeviceptr address, size_t bytes) {
    const EmuRegion *region = gt_emu_region_at((void *)address);
    bool is_managed = region && region->kind == EMU_MANAGED && !region->released;
    size_t offset = is_managed ? address - (CUdeviceptr)region->start : 0;
    if (!is_managed || !bytes || offset > region->size || bytes > region->size - offset)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "the %zu bytes at %p are not managed memory", bytes, (void *)address);
    return CUDA_SUCCESS;
}

CUresult gt_emu_MemPrefetchAsync(CUdeviceptr address, size_t bytes, CUmemLocation location, unsigned flags,
                                 CUstream stream) {
    EMU_ENTER();
    (void)location, (void)flags;
    EMU_TRY(gt_emu_resolve_stream(&stream));
    EMU_TRY(gt_emu_check_context(stream->context));
    return stream->capture ? gt_emu_unsupported("capturing a prefetch") : check_managed(address, bytes);
}

CUresult gt_emu_MemAdvise(CUdeviceptr address, size_t bytes, CUmem_advise advice, CUmemLocation location) {
    EMU_ENTER();
    (void)advice, (void)location;
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    return check_managed(address, bytes);
}
