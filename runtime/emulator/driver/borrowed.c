/* Borrowed memory is adopted as a module's variable is, but is of another kind while it is in use. */
#include "borrowed.h"

#include "stream.h"

CUresult gt_emu_borrow_memory(EmuMemoryKind kind, void *start, size_t bytes) {
    EmuRegion *region = gt_emu_region_adopt(gt_emu_current_context(), start, bytes, "");
    if (!region)
        return gt_emu_out_of_memory();
    region->kind = kind;
    gt_emu_count_objects(1);
    return CUDA_SUCCESS;
}

CUresult gt_emu_return_memory(EmuMemoryKind kind, void *start, size_t *bytes) {
    gt_emu_finish_context(NULL);
    EmuRegion *region = gt_emu_region_at(start);
    bool is_borrowed = region && region->kind == kind && region->start == start && region->mapping == start;
    if (!is_borrowed)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%p is not the start of memory that was pinned or imported", start);
    *bytes = region->size;
    gt_emu_check_forget_region(region);
    region->kind = EMU_GLOBAL;
    gt_emu_region_free(region);
    gt_emu_count_objects(-1);
    return CUDA_SUCCESS;
}
