/* Puts a finding into words: what is wrong and where, who made each access, and what would mend it.
 *
 *   a data race: tile[3], in the __shared__ variable tile (at byte 12; it has 512)
 *       blur.cu:10: blur: thread (3, 0, 0) of block (0, 0, 0) wrote it
 *       blur.cu:12: blur: thread (4, 0, 0) of block (0, 0, 0) read it
 *   Nothing orders these two. ...
 */
#include "../compiler/compiler.h"
#include "finding.h"
#include "history.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct Message {
    char *text;
    size_t size;
} Message;

__attribute__((format(printf, 2, 3))) static void add(Message *message, const char *format, ...) {
    size_t length = strlen(message->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + length, message->size - length, format, arguments);
    va_end(arguments);
}

static void find_name(const EmuTarget *target, char name[EMU_NAME_SIZE]) {
    if (target->argument && target->argument->name[0])
        snprintf(name, EMU_NAME_SIZE, "%s", target->argument->name);
    else if (target->region && !*target->name)
        snprintf(name, EMU_NAME_SIZE, "%s", target->region->parameter_name);
    else
        gt_emu_variable_name(target->name, name);
}

static ptrdiff_t divide_downwards(ptrdiff_t bytes, size_t unit) {
    ptrdiff_t step = (ptrdiff_t)unit;
    return (bytes < 0 ? bytes - step + 1 : bytes) / step;
}

/* Only a buffer says how large its elements are. For the rest, the size of the access stands in. */
static size_t element_size(const EmuFinding *finding) {
    const EmuTarget *target = &finding->target;
    if (target->argument)
        return target->argument->element_size;
    if (target->region && target->region->element_size)
        return target->region->element_size;
    const EmuOperation *operation = gt_emu_operation_at(gt_emu_tick_of(finding->later));
    bool is_one_value = operation->is_kernel && finding->size <= 16 && (finding->size & (finding->size - 1)) == 0;
    return is_one_value ? finding->size : 0;
}

/* "tile[3], ", "image[2][64], " or nothing */
static void add_element(Message *message, const EmuFinding *finding, const char *name, ptrdiff_t offset) {
    size_t unit = element_size(finding);
    const EmuBufferArgument *buffer = finding->target.argument;
    if (!unit)
        return;
    if (!*name || strchr(name, ' '))
        add(message, "element %td, ", divide_downwards(offset, unit));
    else if (buffer && buffer->plane_bytes && offset >= 0)
        add(message, "%s[%zu][%zu][%zu], ", name, (size_t)offset / buffer->plane_bytes,
            (size_t)offset % buffer->plane_bytes / buffer->pitch_bytes,
            (size_t)offset % buffer->plane_bytes % buffer->pitch_bytes / unit);
    else if (buffer && buffer->row_bytes < buffer->pitch_bytes && offset >= 0)
        add(message, "%s[%zu][%zu], ", name, (size_t)offset / buffer->pitch_bytes,
            (size_t)offset % buffer->pitch_bytes / unit);
    else
        add(message, "%s[%td], ", name, divide_downwards(offset, unit));
}

static const char *relation(const EmuFinding *finding, ptrdiff_t offset) {
    const EmuTarget *target = &finding->target;
    if (offset < 0)
        return "before the start of";
    if ((size_t)offset >= target->size)
        return "past the end of";
    return finding->bug == EMU_BUG_STRAY && !target->is_freed ? "past the end of a row of" : "in";
}

static void add_target(Message *message, const EmuTarget *target, const char *name) {
    const char *freed = target->is_freed ? "freed " : "";
    if (target->kind == EMU_TARGET_SHARED)
        add(message, "the __shared__ variable %s", name);
    else if (target->kind == EMU_TARGET_DYNAMIC_SHARED)
        add(message, "the dynamic shared memory%s%s", *name ? " " : "", name);
    else if (target->kind == EMU_TARGET_VARIABLE)
        add(message, "the variable %s", name);
    else if (target->kind == EMU_TARGET_HEAP)
        add(message, "%smemory from malloc()", freed);
    else if (*name)
        add(message, "the %sbuffer \"%s\"", freed, name);
    else
        add(message, "a %sbuffer", freed);
    if (target->kind == EMU_TARGET_BUFFER && *target->name && strcmp(target->name, name) != 0)
        add(message, ", which is part of \"%s\"", target->name);
}

static void add_place(Message *message, const EmuFinding *finding) {
    const EmuTarget *target = &finding->target;
    uintptr_t address = (uintptr_t)finding->address;
    if (target->kind == EMU_TARGET_HOST || target->kind == EMU_TARGET_IGNORED) {
        if (address < EMU_GUARD_BYTES)
            add(message, "address %#jx, through a null pointer", (uintmax_t)address);
        else
            add(message, "address %#jx, which is in no buffer: it is a host pointer, or was never set",
                (uintmax_t)address);
        return;
    }
    /* An access that starts inside and runs over is blamed for its first byte outside. */
    EmuWindow window = gt_emu_window_at(target, finding->address);
    if (finding->bug == EMU_BUG_STRAY && window.size)
        address = (uintptr_t)window.start + window.size;
    ptrdiff_t offset = (ptrdiff_t)(address - (uintptr_t)target->start);
    char name[EMU_NAME_SIZE];
    find_name(target, name);
    add_element(message, finding, name, offset);
    add(message, "%s ", relation(finding, offset));
    add_target(message, target, name);
    add(message, " (at byte %td; it has %zu)", offset, target->size);
}

static const char *const verbs[] = {
    [EMU_READ] = "read it",
    [EMU_BLOCK_READ] = "read it with an atomic of block scope",
    [EMU_DEVICE_READ] = "read it with an atomic or through a volatile pointer",
    [EMU_WRITE] = "wrote it",
    [EMU_BLOCK_WRITE] = "wrote it with an atomic of block scope",
    [EMU_DEVICE_WRITE] = "wrote it with an atomic or through a volatile pointer",
    [EMU_UNSET_WRITE] = "wrote it",
    [EMU_PENDING_WRITE] = "started an asynchronous copy to it",
};

static void add_thread(Message *message, const EmuOperation *kernel, EmuRecord record, bool thread_is_unknown) {
    char line[PATH_MAX];
    size_t offset = kernel->module ? gt_emu_site_offset(kernel->module, gt_emu_site_of(record)) : 0;
    if (offset) {
        gt_emu_find_source_line(kernel->module->file, offset, line, sizeof line);
        add(message, "%s: ", line);
    }
    add(message, "%s: ", kernel->name);
    EmuShape thread = gt_emu_index_of(gt_emu_thread_of(record), kernel->block);
    EmuShape block = gt_emu_index_of(gt_emu_block_at(kernel, gt_emu_tick_of(record)), kernel->grid);
    if (thread_is_unknown)
        add(message, "a thread");
    else
        add(message, "thread (%u, %u, %u) of block (%u, %u, %u)", thread.x, thread.y, thread.z, block.x, block.y,
            block.z);
}

static void add_access(Message *message, EmuRecord record, bool thread_is_unknown, const char *verb) {
    const EmuOperation *operation = gt_emu_operation_at(gt_emu_tick_of(record));
    add(message, "\n    ");
    if (!operation)
        add(message, "much earlier work");
    else if (operation->is_kernel)
        add_thread(message, operation, record, thread_is_unknown);
    else if (operation->origin.file)
        add(message, "%s:%d: %s", operation->origin.file, operation->origin.line, operation->name);
    else
        add(message, "%s", operation->name);
    add(message, " %s", verb ? verb : verbs[gt_emu_kind_of(record)]);
    if (operation && operation->is_kernel && operation->origin.file)
        add(message, ", in the launch at %s:%d", operation->origin.file, operation->origin.line);
}

static const char *advice_on_order(const EmuFinding *finding) {
    EmuTick first = gt_emu_tick_of(finding->earlier), second = gt_emu_tick_of(finding->later);
    const EmuOperation *operation = gt_emu_operation_at(second);
    if (gt_emu_kind_of(finding->earlier) == EMU_PENDING_WRITE)
        return "Wait for the copy first, with __pipeline_wait_prior() or its group's wait(). Before another thread "
               "uses "
               "it, __syncthreads() must follow the wait.";
    if (first < operation->first_tick)
        return "Put both on one stream, or make one stream wait for an event of the other's with gantry_stream_wait(). "
               "In a graph they need an edge, which passing the buffer as an argument gives them.";
    if (gt_emu_block_at(operation, first) == gt_emu_block_at(operation, second)) {
        if (gt_emu_thread_of(finding->earlier) / EMU_WARP_SIZE == gt_emu_thread_of(finding->later) / EMU_WARP_SIZE)
            return "Put __syncthreads() between them, or a __syncwarp() whose mask has both lanes, or make both "
                   "atomic.";
        return "Put __syncthreads() between them, or make both atomic.";
    }
    if (gt_emu_is_strong(finding->earlier) && gt_emu_is_strong(finding->later))
        return "An atomic that ends in _block is atomic only within its block: use the plain one.";
    return "Blocks aren't ordered by __syncthreads(). Make both atomic, use two kernels or a sync of the grid, or "
           "signal "
           "with an atomic: the first needs __threadfence() before it signals, and the second after it has seen that.";
}

static const struct {
    const char *title, *advice;
} bugs[] = {
    [EMU_BUG_RACE] = {"a data race:", "Nothing orders these two."},
    [EMU_BUG_SAME_VALUE] =
        {"a data race, though both store the same value:",
         "Nothing orders these two. If that is meant, leave same-value out of GANTRY_EMULATOR_CHECK."},
    [EMU_BUG_LOCKSTEP] = {"a data race:", "Nothing orders these two: volatile doesn't keep threads in step."},
    [EMU_BUG_UNWRITTEN] = {"a read of unwritten memory:", "Nothing had written it. Fill it, or write it, first."},
    [EMU_BUG_STRAY] = {"an access out of bounds:", "The kernel was stopped there."},
    [EMU_BUG_CONST] = {"a write through a const parameter:",
                       "Gantry orders work by what is const, so take the const off the parameter."},
    [EMU_BUG_FREE] = {"a wrong free():", "It was freed already, or is not what malloc() returned."},
};

void gt_emu_write_finding(const EmuFinding *finding, char *text, size_t size) {
    Message message = {text, size};
    *text = '\0';
    add(&message, "%s ", bugs[finding->bug].title);
    add_place(&message, finding);
    if (finding->earlier)
        add_access(&message, finding->earlier, finding->thread_is_unknown, NULL);
    add_access(&message, finding->later, false, finding->bug == EMU_BUG_FREE ? "freed it" : NULL);
    add(&message, "\n%s", bugs[finding->bug].advice);
    if (finding->earlier)
        add(&message, " %s", advice_on_order(finding));
}
