/* Chooses the one finding that a sync reports. */
#include "finding.h"

#include "../machine/array.h"
#include "../machine/settings.h"
#include "checker.h"

#include <stdio.h>

static const unsigned part_that_finds[] = {
    [EMU_BUG_RACE] = EMU_CHECK_RACES,
    [EMU_BUG_SAME_VALUE] = EMU_CHECK_SAME_VALUE,
    [EMU_BUG_LOCKSTEP] = EMU_CHECK_RACES,
    [EMU_BUG_UNWRITTEN] = EMU_CHECK_UNWRITTEN,
    [EMU_BUG_STRAY] = EMU_CHECK_BOUNDS,
    [EMU_BUG_CONST] = EMU_CHECK_BOUNDS,
    [EMU_BUG_FREE] = EMU_CHECK_BOUNDS | EMU_CHECK_HANDLES,
};

static const char *reason_for_giving_up;

void gt_emu_check_give_up(const char *reason) {
    reason_for_giving_up = reason;
}

void *gt_emu_check_allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory)
        gt_emu_check_give_up("the host is out of memory");
    return memory;
}

bool gt_emu_check_grow(void *items, size_t count, size_t item_size) {
    bool grown = gt_emu_grow(items, count, item_size);
    if (!grown)
        gt_emu_check_give_up("the host is out of memory");
    return grown;
}

bool gt_emu_wants(CUcontext context, unsigned checks) {
    bool may_replace = context->finding.replaceable_address && checks & EMU_CHECK_RACES;
    return gt_emu_settings.checks & checks && !reason_for_giving_up && (!context->finding.text[0] || may_replace);
}

/* A read that merely ran before the write that it races with looks unwritten, and the first two threads to write may
 * store the same value by chance. A race on the same bytes is then the better account. */
static bool explains_kept_finding(CUcontext context, const EmuFinding *finding) {
    uintptr_t kept = (uintptr_t)context->finding.replaceable_address, found = (uintptr_t)finding->address;
    return found < kept + context->finding.size && kept < found + finding->size;
}

void gt_emu_report(CUcontext context, const EmuFinding *finding) {
    if (!gt_emu_wants(context, part_that_finds[finding->bug]) ||
        (context->finding.text[0] && !explains_kept_finding(context, finding)))
        return;
    bool is_replaceable = finding->bug == EMU_BUG_UNWRITTEN || finding->bug == EMU_BUG_SAME_VALUE;
    context->finding.replaceable_address = is_replaceable ? finding->address : NULL;
    context->finding.size = finding->size;
    gt_emu_write_finding(finding, context->finding.text, sizeof context->finding.text);
}

bool gt_emu_check_take_finding(CUcontext context, char *text, size_t size) {
    bool has_finding = context->finding.text[0] != '\0';
    if (has_finding)
        snprintf(text, size, "%s", context->finding.text);
    else if (reason_for_giving_up)
        snprintf(text, size, "the emulator's checker has stopped, because %s", reason_for_giving_up);
    context->finding.text[0] = '\0';
    context->finding.replaceable_address = NULL;
    context->kernel_was_stopped = false;
    return has_finding || reason_for_giving_up;
}
