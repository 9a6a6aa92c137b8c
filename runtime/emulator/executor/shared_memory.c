/* A worker's shared memory, which is its copy of the module's thread-local storage. What the kernel may not use of that
 * is poisoned for the whole launch, so that a stray write shows. */
#include "../machine/region.h"
#include "state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Span {
    char *start;
    size_t size;
} Span;

/* What the kernel may use of a variable as shared memory, which may be nothing. */
static Span usable_part(const EmuWorker *worker, const EmuVariable *variable) {
    const EmuLaunch *launch = worker->grid->launch;
    if (variable->kind == EMU_DYNAMIC_SHARED)
        return (Span){worker->storage + worker->grid->module->dynamic_shared_offset, launch->shared_bytes};
    bool is_usable = variable->kind == EMU_STATIC_SHARED && gt_emu_may_use(launch->function, variable);
    return (Span){worker->storage + variable->offset, is_usable ? variable->size : 0};
}

void gt_emu_poison_shared_memory(EmuWorker *worker) {
    CUmodule module = worker->grid->module;
    for (size_t i = 0; i < module->variable_count; i++) {
        Span part = usable_part(worker, &module->variables[i]);
        if (part.size)
            gt_emu_poison(part.start, part.size);
    }
}

/* Visits the static variables and the guards around them, but not the emulator's own variables among them. Returns
 * whether every visit did. */
static bool each_static_span(const EmuWorker *worker, bool (*visit)(Span span)) {
    CUmodule module = worker->grid->module;
    size_t start = module->initialized_bytes;
    bool all = true;
    for (const EmuVariable *variable = module->variables; variable < module->variables + module->variable_count;
         variable++) {
        if (variable->kind == EMU_STATIC_SHARED || variable->offset < start)
            continue;
        /* The dynamic memory has a second guard at each end, which is for its neighbours. */
        size_t margin = variable->kind == EMU_DYNAMIC_SHARED ? EMU_SHARED_GUARD : 0;
        all &= visit((Span){worker->storage + start, variable->offset + margin - start});
        start = variable->offset + variable->size - margin;
    }
    return visit((Span){worker->storage + start, module->storage_bytes - start}) && all;
}

static Span dynamic_span(const EmuWorker *worker) {
    size_t offset = worker->grid->module->dynamic_shared_offset;
    if (!offset)
        return (Span){worker->storage, 0};
    return (Span){worker->storage + offset - EMU_SHARED_GUARD,
                  worker->grid->launch->shared_bytes + 2 * EMU_SHARED_GUARD};
}

static bool poison(Span span) {
    gt_emu_poison(span.start, span.size);
    return true;
}

static bool is_poisoned(Span span) {
    return !gt_emu_find_unpoisoned(span.start, span.size);
}

void gt_emu_guard_shared_memory(EmuWorker *worker) {
    each_static_span(worker, poison);
    poison(dynamic_span(worker));
}

void gt_emu_check_shared_guards(EmuWorker *worker) {
    gt_emu_poison_shared_memory(worker);
    Span dynamic = dynamic_span(worker);
    const char *stray = gt_emu_find_unpoisoned(dynamic.start, dynamic.size);
    if (stray)
        gt_emu_kernel_fault(worker, CUDA_ERROR_ILLEGAL_ADDRESS,
                            "wrote outside its dynamic shared memory (at byte %td; the launch gave it %u)",
                            stray - dynamic.start - EMU_SHARED_GUARD, worker->grid->launch->shared_bytes);
    if (!each_static_span(worker, is_poisoned))
        gt_emu_kernel_fault(worker, CUDA_ERROR_ILLEGAL_ADDRESS, "wrote outside its __shared__ variables");
}

bool gt_emu_save_shared_memory(EmuWorker *worker) {
    CUmodule module = worker->grid->module;
    EmuBlock *block = worker->block;
    size_t size = 1;
    for (size_t i = 0; i < module->variable_count; i++)
        size += usable_part(worker, &module->variables[i]).size;
    if (!block->saved_shared_memory && !(block->saved_shared_memory = malloc(size)))
        return false;
    char *saved = block->saved_shared_memory;
    for (size_t i = 0; i < module->variable_count; i++) {
        Span part = usable_part(worker, &module->variables[i]);
        saved = mempcpy(saved, part.start, part.size);
    }
    return true;
}

void gt_emu_restore_shared_memory(EmuWorker *worker) {
    CUmodule module = worker->grid->module;
    const char *saved = worker->block->saved_shared_memory;
    for (size_t i = 0; i < module->variable_count; i++) {
        Span part = usable_part(worker, &module->variables[i]);
        memcpy(part.start, saved, part.size);
        saved += part.size;
    }
}
