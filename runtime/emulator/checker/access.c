/* What a kernel calls before each access. Most touch the same buffer as last time, and meet only records that are
 * plainly ordered, which is settled here in a few instructions. inspect.c takes all the others. */
#include "kernel.h"

#define HOT static inline __attribute__((always_inline))

typedef struct Cell {
    EmuPage *page;
    unsigned index;
    EmuRecord horizon, record;
} Cell;

typedef enum Lookup { NOT_CHECKED, FOUND, NOT_FOUND } Lookup;

HOT Lookup find_cell(EmuKernelCheck *check, const void *address, size_t size, uintptr_t key, Cell *cell) {
    if ((uintptr_t)address - (uintptr_t)check->stack < check->stack_bytes)
        return NOT_CHECKED;
    const EmuCachedSite *site = gt_emu_cached_site(check, key);
    if (site->key != key || !gt_emu_window_holds(site->window, address, size))
        return NOT_FOUND;
    if (!site->shadow)
        return NOT_CHECKED;
    size_t offset = (uintptr_t)address - (uintptr_t)site->window.start + site->shadow_offset;
    EmuPage *page = &site->shadow->pages[offset / EMU_PAGE_BYTES];
    if (page->cell_bytes != size || offset & (size - 1))
        return NOT_FOUND;
    *cell = (Cell){page, offset % EMU_PAGE_BYTES >> page->cell_shift, *site->horizon, check->now | site->bits};
    bool is_leftover = gt_emu_cell(page, EMU_LAST_WRITE, cell->index) < site->shadow->first_valid;
    return is_leftover && key % 2 == 0 ? NOT_FOUND : FOUND;
}

HOT bool is_plainly_ordered(const EmuKernelCheck *check, const Cell *cell, EmuRecord earlier) {
    return earlier < cell->horizon ||
           (earlier >= check->run_start && (earlier < check->barrier || gt_emu_thread_of(earlier) == check->thread));
}

/* Many threads read the bytes. The earlier read that is kept is of another block or warp, or no nearer than the last. */
HOT bool keeps_earlier_read(const EmuKernelCheck *check, const Cell *cell, EmuRecord last) {
    EmuRecord earlier = gt_emu_cell(cell->page, EMU_EARLIER_READ, cell->index);
    if (last < check->launch_start || earlier < check->launch_start || is_plainly_ordered(check, cell, earlier) ||
        check->block->has_orders || gt_emu_kind_of(earlier) != EMU_READ)
        return false;
    return earlier < check->run_start || gt_emu_thread_of(earlier) / EMU_WARP_SIZE != check->thread / EMU_WARP_SIZE;
}

HOT bool read_quickly(const EmuKernelCheck *check, const Cell *cell) {
    EmuRecord *reads = cell->page->cells[EMU_LAST_READ], write = gt_emu_cell(cell->page, EMU_LAST_WRITE, cell->index);
    if (!reads || gt_emu_kind_of(write) != EMU_WRITE || !is_plainly_ordered(check, cell, write))
        return false;
    EmuRecord last = reads[cell->index];
    if (!is_plainly_ordered(check, cell, last) && !keeps_earlier_read(check, cell, last))
        return false;
    reads[cell->index] = cell->record | EMU_READ;
    return true;
}

HOT bool write_quickly(const EmuKernelCheck *check, const Cell *cell) {
    const EmuPage *page = cell->page;
    EmuRecord *writes = page->cells[EMU_LAST_WRITE];
    if (!writes || page->spill_count || gt_emu_kind_of(writes[cell->index]) > EMU_WRITE ||
        !is_plainly_ordered(check, cell, writes[cell->index]) ||
        !is_plainly_ordered(check, cell, gt_emu_cell(page, EMU_LAST_READ, cell->index)) ||
        !is_plainly_ordered(check, cell, gt_emu_cell(page, EMU_EARLIER_READ, cell->index)))
        return false;
    writes[cell->index] = cell->record | EMU_WRITE;
    return true;
}

__attribute__((noinline)) static void inspect_plain(EmuKernelCheck *check, const void *address, size_t size,
                                                    const void *caller, EmuAccessKind kind) {
    gt_emu_inspect(check, &(EmuThreadAccess){address, size, caller, kind, kind == EMU_READ, false}, &(EmuRecord){0});
}

void gt_emu_check_read(EmuKernelCheck *check, const void *address, size_t size, const void *caller) {
    Cell cell;
    Lookup lookup = find_cell(check, address, size, gt_emu_site_key(caller, false), &cell);
    if (lookup == NOT_FOUND || (lookup == FOUND && !read_quickly(check, &cell)))
        inspect_plain(check, address, size, caller, EMU_READ);
}

void gt_emu_check_write(EmuKernelCheck *check, const void *address, size_t size, const void *caller) {
    Cell cell;
    Lookup lookup = find_cell(check, address, size, gt_emu_site_key(caller, true), &cell);
    bool is_settled = lookup == NOT_CHECKED ||
                      (lookup == FOUND && !check->double_write.finding.address && write_quickly(check, &cell));
    if (!is_settled)
        inspect_plain(check, address, size, caller, EMU_WRITE);
}

/* Volatile accesses don't race, but this counts on threads keeping in step, which since Volta they needn't:
 *
 *   sums[t] += sums[t + 2];  sums[t] += sums[t + 1];
 *
 * It shows as a thread reading, with no order, what another stored with the instruction of its own latest store. */
static bool counts_on_lockstep(const EmuKernelCheck *check, const void *address, EmuRecord write) {
    const EmuThreadCheck *thread = gt_emu_checked_thread(check);
    bool stored_alike = thread->volatile_store >= check->barrier && thread->volatile_address != address &&
                        gt_emu_site_of(thread->volatile_store) == gt_emu_site_of(write);
    return stored_alike && write >= check->barrier && gt_emu_is_strong(write) &&
           !thread->order.released[EMU_SCOPE_BLOCK] && !gt_emu_happens_before(check, write, true);
}

static void check_volatile(EmuKernelCheck *check, const EmuThreadAccess *access, const EmuCachedSite *site,
                           EmuRecord last_write) {
    if (access->kind == EMU_DEVICE_WRITE) {
        gt_emu_checked_thread(check)->volatile_store = check->now | site->bits;
        gt_emu_checked_thread(check)->volatile_address = access->address;
    } else if (counts_on_lockstep(check, access->address, last_write)) {
        EmuFinding finding = gt_emu_finding_at(check, EMU_BUG_LOCKSTEP, access);
        finding.earlier = last_write;
        gt_emu_report(check->context, &finding);
    }
}

void gt_emu_check_atomic(EmuKernelCheck *check, const void *address, size_t size, const void *caller, emu_atomic what,
                         emu_scope scope) {
    if ((uintptr_t)address - (uintptr_t)check->stack < check->stack_bytes)
        return;
    bool only_reads = what == EMU_ATOMIC_LOAD || what == EMU_VOLATILE_LOAD;
    EmuAccessKind kind = (EmuAccessKind)((only_reads ? EMU_BLOCK_READ : EMU_BLOCK_WRITE) + (scope == EMU_SCOPE_DEVICE));
    EmuThreadAccess access = {address, size, caller, kind, only_reads || what == EMU_ATOMIC_UPDATE, false};
    EmuRecord last_write = 0;
    const EmuCachedSite *site = gt_emu_inspect(check, &access, &last_write);
    if (!site->shadow)
        return;
    bool is_shared = site->shadow == check->block->shared;
    if (is_shared && (what == EMU_VOLATILE_LOAD || what == EMU_VOLATILE_STORE))
        check_volatile(check, &access, site, last_write);
    gt_emu_pass_signal(check, address, is_shared, last_write, what, scope);
}

void gt_emu_check_start_copy(EmuKernelCheck *check, const emu_async_copy *copy) {
    gt_emu_check_read(check, copy->source, copy->size - copy->zeros, copy->caller);
    inspect_plain(check, copy->target, copy->size, copy->caller, EMU_PENDING_WRITE);
}

void gt_emu_check_finish_copy(EmuKernelCheck *check, const emu_async_copy *copy) {
    gt_emu_inspect(check, &(EmuThreadAccess){copy->target, copy->size, copy->caller, EMU_WRITE, false, true},
                   &(EmuRecord){0});
}
