/* Loads and unloads modules, and finds their globals. */
#include "../checker/checker.h"
#include "../compiler/compiler.h"
#include "../machine/region.h"
#include "capture.h"
#include "stream.h"

#include "base/alloc.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static CUresult read_image(CUmodule module, const void *image) {
    size_t size = gt_emu_elf_size(image);
    if (!size)
        return gt_emu_unsupported("loading a cubin, a fatbin or PTX");
    void *copy = malloc(size);
    if (!copy)
        return gt_emu_out_of_memory();
    bool is_sound = gt_emu_elf_open(&module->elf, memcpy(copy, image, size), size);
    module->elf.bytes = copy;
    if (!is_sound || !gt_emu_elf_find(&module->elf, "__gantry_find_has_turn"))
        return EMU_FAIL(CUDA_ERROR_INVALID_IMAGE,
                        "the image is damaged, or was not made by this version of the emulator");
    return CUDA_SUCCESS;
}

/* Code that was compiled to be linked may also be loaded alone. */
static CUresult link_alone(CUmodule module) {
    GtCompiled linked = {0};
    CUresult result = gt_emu_link(&(GtImage){module->elf.bytes, module->elf.size, "the module"}, 1, &linked);
    free((void *)module->elf.bytes);
    module->elf = (EmuElf){0};
    if (result == CUDA_SUCCESS)
        result = read_image(module, linked.image);
    else
        result = EMU_FAIL(CUDA_ERROR_INVALID_IMAGE, "%s", linked.log ? linked.log : "it could not be linked");
    gt_free(linked.image);
    gt_free(linked.log);
    return result;
}

/* The file stays open, and its path names this process, so that a debugger or a sanitizer can read its symbols. */
static CUresult open_library(CUmodule module) {
    module->file = memfd_create("gantry-module", MFD_CLOEXEC);
    if (module->file < 0 || write(module->file, module->elf.bytes, module->elf.size) != (ssize_t)module->elf.size)
        return EMU_FAIL(CUDA_ERROR_OPERATING_SYSTEM, "can't make a file for the module: %s", strerror(errno));
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/fd/%d", (long)getpid(), module->file);
    struct link_map *map;
    if (!(module->library = dlopen(path, RTLD_NOW | RTLD_LOCAL)) || dlinfo(module->library, RTLD_DI_LINKMAP, &map))
        return EMU_FAIL(CUDA_ERROR_INVALID_IMAGE, "%s", dlerror());
    module->base = (char *)map->l_addr;
    return CUDA_SUCCESS;
}

static CUresult load(CUmodule module, const void *image) {
    EMU_TRY(read_image(module, image));
    if (module->elf.needs_linking)
        EMU_TRY(link_alone(module));
    EMU_TRY(open_library(module));
    return gt_emu_read_symbols(module);
}

static bool is_variable(const Elf64_Sym *symbol) {
    return ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT && symbol->st_size;
}

static void forget_globals(CUmodule module) {
    for (size_t i = 0; i < module->elf.symbol_count; i++) {
        const Elf64_Sym *symbol = &module->elf.symbols[i];
        EmuRegion *region = is_variable(symbol) ? gt_emu_region_at(module->base + symbol->st_value) : NULL;
        if (region && region->kind == EMU_GLOBAL) {
            gt_emu_check_forget_region(region);
            gt_emu_region_free(region);
        }
    }
}

void gt_emu_module_release(CUmodule module) {
    if (--module->references)
        return;
    if (module->library) {
        gt_emu_check_forget_module(module);
        forget_globals(module);
        dlclose(module->library);
    }
    if (module->file >= 0)
        close(module->file);
    free((void *)module->elf.bytes);
    free(module->functions);
    free(module->variables);
    gt_emu_object_free(module);
}

/* The options tune a compilation of PTX, and there is none. */
CUresult gt_emu_ModuleLoadDataEx(CUmodule *module, const void *image, unsigned option_count, CUjit_option *options,
                                 void **values) {
    EMU_ENTER();
    (void)option_count, (void)options, (void)values;
    EMU_TRY(gt_emu_check_context(gt_emu_current_context()));
    CUmodule made = gt_emu_object_new(sizeof *made);
    if (!made)
        return gt_emu_out_of_memory();
    *made = (struct CUmod_st){.references = 1, .context = gt_emu_current_context(), .file = -1};
    CUresult result = load(made, image);
    if (result == CUDA_SUCCESS)
        *module = made;
    else
        gt_emu_module_release(made);
    return result;
}

CUresult gt_emu_ModuleUnload(CUmodule module) {
    EMU_ENTER_ALWAYS();
    EMU_TRY(gt_emu_check_no_capture("unloading a module"));
    gt_emu_finish_context(module->context);
    module->unloaded = true;
    gt_emu_module_release(module);
    return entered;
}

CUresult gt_emu_ModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *symbol) {
    EMU_ENTER();
    const Elf64_Sym *variable = gt_emu_elf_find(&module->elf, symbol);
    if (!variable || !is_variable(variable))
        return EMU_FAIL(CUDA_ERROR_NOT_FOUND, "the module has no variable %s", symbol);
    char *start = module->base + variable->st_value;
    if (!gt_emu_region_at(start) && !gt_emu_region_adopt(module->context, start, variable->st_size, symbol))
        return gt_emu_out_of_memory();
    if (address)
        *address = (CUdeviceptr)start;
    if (bytes)
        *bytes = variable->st_size;
    return CUDA_SUCCESS;
}
