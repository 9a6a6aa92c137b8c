/* Checks a copy or a fill, which the driver has found to lie within its buffers. */
#include "../machine/settings.h"
#include "checker.h"
#include "finding.h"
#include "history.h"
#include "race.h"

typedef struct Transfer {
    CUcontext context;
    const EmuClock *clock;
    EmuTick tick;
    bool read_a_value;
} Transfer;

/* Memory that is not the emulator's has no shadow. */
static void check_range(const Transfer *transfer, const char *start, size_t size, EmuAccessKind kind) {
    EmuRegion *region = gt_emu_region_at(start);
    EmuShadow *shadow = region ? gt_emu_shadow_of(region) : NULL;
    if (!shadow)
        return;
    gt_emu_region_original(region)->last_use = transfer->tick;
    EmuAccess access = {.shadow = shadow,
                        .offset = (size_t)(start - region->start),
                        .size = size,
                        .record = gt_emu_record(transfer->tick, 0, 0, kind),
                        .horizon = gt_emu_first_record(gt_emu_clock_horizon(transfer->clock)),
                        .operation_start = gt_emu_first_record(transfer->tick),
                        .clock = transfer->clock};
    EmuConflict conflict = gt_emu_check_access(&access);
    if (conflict.earlier)
        gt_emu_report(transfer->context, &(EmuFinding){.bug = EMU_BUG_RACE,
                                                       .target = gt_emu_region_target(region),
                                                       .address = region->start + conflict.offset,
                                                       .size = size - (conflict.offset - access.offset),
                                                       .later = access.record,
                                                       .earlier = conflict.earlier,
                                                       .thread_is_unknown = conflict.thread_is_unknown});
}

/* What was unwritten stays so where it is copied to. The host's own writes aren't seen, so its memory counts as written. */
static void check_copy(Transfer *transfer, const char *target, const char *source, size_t size) {
    check_range(transfer, source, size, EMU_READ);
    EmuRegion *region = gt_emu_region_at(source);
    EmuShadow *shadow = region && region->kind == EMU_DEVICE ? gt_emu_shadow_of(region) : NULL;
    for (size_t done = 0, length; done < size; done += length) {
        bool written = true;
        length = shadow ? gt_emu_written_alike(shadow, (size_t)(source - region->start) + done, size - done, &written)
                        : size;
        written = written || !gt_emu_looks_unwritten(source + done, length);
        transfer->read_a_value |= written;
        check_range(transfer, target + done, length, written ? EMU_WRITE : EMU_UNSET_WRITE);
    }
}

/* A download may take padding, or the unused end of a buffer, but it must take something. */
static void check_download(const Transfer *transfer, const EmuTransfer *copy) {
    if (transfer->read_a_value || gt_emu_region_at(copy->target.start))
        return;
    gt_emu_report(transfer->context, &(EmuFinding){.bug = EMU_BUG_UNWRITTEN,
                                                   .target = gt_emu_region_target(gt_emu_region_at(copy->source.start)),
                                                   .address = copy->source.start,
                                                   .size = copy->width,
                                                   .later = gt_emu_record(transfer->tick, 0, 0, EMU_READ)});
}

static const char *name_of(const EmuTransfer *work) {
    if (!work->source.start)
        return "a fill";
    if (!gt_emu_region_at(work->source.start))
        return "an upload";
    return gt_emu_region_at(work->target.start) ? "a copy" : "a download";
}

void gt_emu_check_transfer(const EmuTransfer *work, CUcontext context, EmuClock **clock) {
    bool is_empty = !work->width || !work->height || !work->depth;
    if (is_empty || !(gt_emu_settings.checks & EMU_CHECK_MEMORY))
        return;
    const EmuOperation *operation = gt_emu_history_add(name_of(work), work->origin);
    if (!operation)
        return;
    Transfer transfer = {context, *clock, operation->first_tick, false};
    for (size_t z = 0; z < work->depth; z++) {
        for (size_t y = 0; y < work->height; y++) {
            const char *target = gt_emu_row_at(&work->target, y, z);
            if (work->source.start)
                check_copy(&transfer, target, gt_emu_row_at(&work->source, y, z), work->width);
            else
                check_range(&transfer, target, work->width, EMU_WRITE);
        }
    }
    if (work->source.start)
        check_download(&transfer, work);
    gt_emu_clock_add(clock, transfer.tick, transfer.tick + 1);
}
