/* What a kernel calls before each access. Most touch the same buffer as last time, and meet only records that are
 * plainly ordered, which is settled here in a few instructions. inspect.c takes all the others. */
#include "kernel.h"

#define HOT static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

/* The cached site if it covers the access, and otherwise NULL. */
HOT const EmuCachedSite *find_site(EmuKernelCheck *check, const void *address, size_t size, uintptr_t key) {
    const EmuCachedSite *site = gt_emu_cached_site(check, key);
    return LIKELY(site->key == key && gt_emu_window_holds(site->window, address, size)) ? site : NULL;
}

/* The page whose one cell the access is, and otherwise NULL. */
HOT EmuPage *find_cell(const EmuCachedSite *site, const void *address, size_t size, unsigned *cell) {
    size_t offset = (uintptr_t)address - (uintptr_t)site->window.start + site->shadow_offset;
    EmuPage *page = &site->shadow->pages[offset / EMU_PAGE_BYTES];
    *cell = offset % EMU_PAGE_BYTES >> page->cell_shift;
    return LIKELY(page->cell_bytes == size && !(offset & (size - 1))) ? page : NULL;
}

HOT bool is_plainly_ordered(const EmuKernelCheck *check, EmuRecord horizon, EmuRecord earlier) {
    return LIKELY(earlier < horizon) ||
           (earlier >= check->run_start && (gt_emu_thread_of(earlier) == check->thread || earlier < check->barrier));
}

HOT bool is_own_warps(const EmuKernelCheck *check, EmuRecord earlier) {
    return earlier >= check->run_start && gt_emu_thread_of(earlier) / EMU_WARP_SIZE == check->thread / EMU_WARP_SIZE;
}

/* Another thread read the bytes last. Keeps its read or the earlier one, as race.c would. */
HOT bool keep_farther_read(const EmuKernelCheck *check, EmuRecord horizon, EmuPage *page, unsigned cell) {
    EmuRecord last = page->cells[EMU_LAST_READ][cell], *earlier = page->cells[EMU_EARLIER_READ];
    if (!earlier || last < check->launch_start || check->block->has_orders)
        return false;
    if (is_plainly_ordered(check, horizon, earlier[cell]) ||
        (is_own_warps(check, earlier[cell]) && !is_own_warps(check, last)))
        earlier[cell] = last;
    return earlier[cell] >= check->launch_start && gt_emu_kind_of(earlier[cell]) == EMU_READ;
}

HOT bool read_quickly(const EmuKernelCheck *check, const EmuCachedSite *site, const void *address, size_t size) {
    unsigned cell;
    EmuPage *page = find_cell(site, address, size, &cell);
    if (!page || !page->cells[EMU_LAST_READ])
        return false;
    EmuRecord horizon = *site->horizon, write = gt_emu_cell(page, EMU_LAST_WRITE, cell);
    bool holds_value = gt_emu_kind_of(write) == EMU_WRITE && write >= site->shadow->first_valid;
    if (!holds_value || !is_plainly_ordered(check, horizon, write))
        return false;
    EmuRecord *last = &page->cells[EMU_LAST_READ][cell];
    if (site->is_read_only && *last >= check->launch_start)
        return true;
    if (!is_plainly_ordered(check, horizon, *last) && !keep_farther_read(check, horizon, page, cell))
        return false;
    *last = check->now | site->bits | EMU_READ;
    return true;
}

HOT bool write_quickly(const EmuKernelCheck *check, const EmuCachedSite *site, const void *address, size_t size) {
    unsigned cell;
    const EmuPage *page = find_cell(site, address, size, &cell);
    if (!page || !page->cells[EMU_LAST_WRITE] || page->spill_count || check->double_write.finding.address)
        return false;
    EmuRecord horizon = *site->horizon, *last = &page->cells[EMU_LAST_WRITE][cell];
    if (gt_emu_kind_of(*last) > EMU_WRITE || !is_plainly_ordered(check, horizon, *last) ||
        !is_plainly_ordered(check, horizon, gt_emu_cell(page, EMU_LAST_READ, cell)) ||
        !is_plainly_ordered(check, horizon, gt_emu_cell(page, EMU_EARLIER_READ, cell)))
        return false;
    *last = check->now | site->bits | EMU_WRITE;
    return true;
}

HOT bool is_on_stack(const EmuKernelCheck *check, const void *address) {
    return (uintptr_t)address - (uintptr_t)check->stack < check->stack_bytes;
}

__attribute__((noinline)) static void inspect_plain(EmuKernelCheck *check, const void *address, size_t size,
                                                    const void *caller, EmuAccessKind kind) {
    gt_emu_inspect(check, &(EmuThreadAccess){address, size, caller, kind, .uses_value = kind == EMU_READ},
                   &(EmuRecord){0});
}

void gt_emu_check_read(EmuKernelCheck *check, const void *address, size_t size, const void *caller) {
    const EmuCachedSite *site = find_site(check, address, size, gt_emu_site_key(caller, false));
    if (site ? site->shadow && !read_quickly(check, site, address, size) : !is_on_stack(check, address))
        inspect_plain(check, address, size, caller, EMU_READ);
}

void gt_emu_check_write(EmuKernelCheck *check, const void *address, size_t size, const void *caller) {
    const EmuCachedSite *site = find_site(check, address, size, gt_emu_site_key(caller, true));
    if (site ? site->shadow && !write_quickly(check, site, address, size) : !is_on_stack(check, address))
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
    if (is_on_stack(check, address))
        return;
    bool only_reads = what == EMU_ATOMIC_LOAD || what == EMU_VOLATILE_LOAD;
    EmuAccessKind kind = (EmuAccessKind)((only_reads ? EMU_BLOCK_READ : EMU_BLOCK_WRITE) + (scope == EMU_SCOPE_DEVICE));
    EmuThreadAccess access = {address, size, caller, kind, .compares = what == EMU_ATOMIC_COMPARE};
    access.uses_value = only_reads || what == EMU_ATOMIC_UPDATE || access.compares;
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
    gt_emu_inspect(check,
                   &(EmuThreadAccess){copy->target, copy->size, copy->caller, EMU_WRITE, .ends_pending_write = true},
                   &(EmuRecord){0});
}
