/* A kernel's malloc() and free(), whose memory is checked as a buffer's is. */
#include "kernel.h"

void *gt_emu_check_malloc(EmuKernelCheck *check, size_t size) {
    EmuRegion *region = gt_emu_region_on_heap(check->context, size);
    return region ? region->start : NULL;
}

void gt_emu_check_free(EmuKernelCheck *check, void *memory, const void *caller) {
    if (!memory)
        return;
    gt_emu_check_leave_thread(check);
    EmuRegion *region = gt_emu_region_at(memory);
    if (region && region->kind == EMU_HEAP && region->start == memory && !region->freed) {
        gt_emu_forget_sites(check);
        gt_emu_check_forget_region(region);
        gt_emu_region_free(region);
        return;
    }
    EmuFinding finding =
        gt_emu_finding_at(check, EMU_BUG_FREE, &(EmuThreadAccess){memory, 1, caller, .kind = EMU_WRITE});
    gt_emu_report(check->context, &finding);
}
