/* Finds what a kernel's address points into. */
#include "target.h"

#include <dlfcn.h>
#include <string.h>

static const EmuTarget host_memory = {.kind = EMU_TARGET_HOST, .name = ""};

static EmuTarget ignored(const char *start, size_t size) {
    return (EmuTarget){.kind = EMU_TARGET_IGNORED, .name = "", .start = start, .size = size};
}

EmuWindow gt_emu_window_at(const EmuTarget *target, const char *address) {
    size_t offset = (uintptr_t)address - (uintptr_t)target->start;
    if (offset >= target->size || target->is_freed)
        return (EmuWindow){0};
    const EmuBufferArgument *buffer = target->argument;
    if (buffer && buffer->plane_bytes) {
        offset %= buffer->plane_bytes;
        if (offset / buffer->pitch_bytes >= buffer->rows)
            return (EmuWindow){0};
    } else if (!buffer || buffer->row_bytes >= buffer->pitch_bytes) {
        return (EmuWindow){target->start, target->size};
    }
    size_t column = offset % buffer->pitch_bytes;
    return column < buffer->row_bytes ? (EmuWindow){address - column, buffer->row_bytes} : (EmuWindow){0};
}

/* 0 inside the target, and 1 just outside it or between its rows. */
static size_t distance(const EmuTarget *target, const char *address) {
    if (address < target->start)
        return (size_t)(target->start - address);
    if (address >= target->start + target->size)
        return (size_t)(address - target->start) - target->size + 1;
    return gt_emu_window_at(target, address).size == 0;
}

EmuTarget gt_emu_region_target(EmuRegion *region) {
    EmuTargetKind kind = EMU_TARGET_BUFFER;
    if (region->kind == EMU_GLOBAL)
        kind = EMU_TARGET_VARIABLE;
    else if (region->kind == EMU_HEAP)
        kind = EMU_TARGET_HEAP;
    return (EmuTarget){kind, region->name, region->start, region->size, region->freed, region, NULL};
}

/* A launch that is given parts of an allocation may use only those, unless it can have got the address another way. */
static EmuTarget find_in_region(const EmuLaunch *launch, EmuRegion *region, const char *address, bool writes) {
    EmuTarget whole = gt_emu_region_target(region), best = whole;
    size_t least = SIZE_MAX;
    bool address_escaped = false;
    for (const EmuBufferArgument *buffer = launch->buffers; buffer < launch->buffers + launch->buffer_count; buffer++) {
        if ((uintptr_t)buffer->start - (uintptr_t)region->start > region->size)
            continue;
        EmuTarget part = {whole.kind,     whole.name, buffer->start, gt_emu_buffer_span(buffer),
                          whole.is_freed, region,     buffer};
        size_t away = distance(&part, address);
        if (away == 0 && (buffer->writable || !writes))
            return part;
        address_escaped |= buffer->address_escaped;
        if (away < least) {
            least = away;
            best = part;
        }
    }
    return address_escaped && distance(&whole, address) == 0 ? whole : best;
}

/* The name that the kernel has for its dynamic shared memory. */
static const char *extern_name(const EmuLaunch *launch) {
    CUmodule module = launch->function->module;
    const char *name = "";
    for (const EmuVariable *variable = module->variables; variable < module->variables + module->variable_count;
         variable++)
        if (variable->kind == EMU_EXTERN_SHARED && gt_emu_may_use(launch->function, variable) &&
            (variable->owner || !*name))
            name = variable->symbol;
    return name;
}

static EmuTarget find_in_shared_memory(const EmuLaunch *launch, const char *storage, const char *address) {
    CUmodule module = launch->function->module;
    EmuTarget best = host_memory;
    for (const EmuVariable *variable = module->variables; variable < module->variables + module->variable_count;
         variable++) {
        EmuTarget target = {.kind = EMU_TARGET_SHARED,
                            .name = variable->symbol,
                            .start = storage + variable->offset,
                            .size = variable->size};
        bool is_inside = distance(&target, address) == 0;
        if (variable->kind == EMU_DYNAMIC_SHARED) {
            target = (EmuTarget){.kind = EMU_TARGET_DYNAMIC_SHARED,
                                 .name = extern_name(launch),
                                 .start = storage + module->dynamic_shared_offset,
                                 .size = launch->shared_bytes};
        } else if (variable->kind != EMU_STATIC_SHARED) {
            if (is_inside)
                return ignored(target.start, target.size);
            continue;
        } else if (!gt_emu_may_use(launch->function, variable) && !is_inside) {
            continue;
        }
        if (is_inside)
            return target;
        if (!best.start || distance(&target, address) < distance(&best, address))
            best = target;
    }
    return best;
}

/* A variable becomes a region when it is first used. */
static EmuTarget find_in_module(const EmuLaunch *launch, CUcontext context, const Elf64_Shdr *section,
                                const char *address, bool writes) {
    CUmodule module = launch->function->module;
    const Elf64_Sym *symbol = gt_emu_elf_nearest(&module->elf, (Elf64_Addr)(address - module->base), STT_OBJECT);
    if (!symbol || !(section->sh_flags & SHF_WRITE) || !gt_emu_elf_is_writable(&module->elf, symbol))
        return ignored(module->base + section->sh_addr, section->sh_size);
    char *start = module->base + symbol->st_value;
    const char *name = gt_emu_elf_name(&module->elf, symbol);
    EmuRegion *region = NULL;
    if (!gt_emu_is_own_symbol(name) && !(region = gt_emu_region_at(start)))
        region = gt_emu_region_adopt(context, start, symbol->st_size, name);
    return region ? find_in_region(launch, region, address, writes) : ignored(start, symbol->st_size);
}

/* A string or a virtual table that another module's kernel left a pointer to. */
static bool is_in_another_module(const char *address) {
    Dl_info library;
    return dladdr(address, &library) && library.dli_fname && strncmp(library.dli_fname, "/proc/", 6) == 0;
}

EmuTarget gt_emu_find_target(const EmuLaunch *launch, CUcontext context, const char *address, bool writes) {
    EmuRegion *region = gt_emu_region_at(address);
    if (region)
        return find_in_region(launch, region, address, writes);
    CUmodule module = launch->function->module;
    const char *storage = gt_emu_thread_storage(module);
    if (gt_emu_window_holds((EmuWindow){storage, module->storage_bytes}, address, 1))
        return find_in_shared_memory(launch, storage, address);
    const Elf64_Shdr *section = gt_emu_elf_section_at(&module->elf, (uintptr_t)address - (uintptr_t)module->base);
    if (section)
        return find_in_module(launch, context, section, address, writes);
    if (gt_emu_window_holds((EmuWindow){launch->argument_bytes, launch->function->parameter_bytes}, address, 1))
        return ignored(launch->argument_bytes, launch->function->parameter_bytes);
    return is_in_another_module(address) ? ignored(address, EMU_PAGE_BYTES) : host_memory;
}
