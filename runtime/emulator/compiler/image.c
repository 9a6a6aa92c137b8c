/* Reads from a compiled image what the runtime wants to know of it before it is loaded. */
#include "steps.h"

#include "../machine/module.h"
#include "base/alloc.h"

#include <string.h>

static bool is_writable_global(const EmuElf *elf, const Elf64_Sym *symbol) {
    return ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT && symbol->st_size && gt_emu_elf_is_writable(elf, symbol) &&
           ELF64_ST_VISIBILITY(symbol->st_other) != STV_PROTECTED &&
           !gt_emu_is_own_symbol(gt_emu_elf_name(elf, symbol));
}

static const Elf64_Sym *find_numbered(const EmuElf *elf, const char *prefix, size_t index) {
    char name[64];
    snprintf(name, sizeof name, "%s%zu", prefix, index);
    return gt_emu_elf_find(elf, name);
}

/* Reads the two variables that EMU_DESCRIBE made. */
static bool describe_kernel(const EmuElf *elf, size_t index, GtCompiledKernel *kernel) {
    const Elf64_Sym *entry = find_numbered(elf, "__gantry_kernel_", index);
    const Elf64_Sym *signature = find_numbered(elf, "__gantry_signature_", index);
    kernel->waits_first = true; /* no kernel overlaps the one that it depends on */
    return entry && signature && (kernel->symbol = gt_strdup(gt_emu_elf_function_in(elf, entry))) &&
           (kernel->signature = gt_strdup(gt_emu_elf_contents(elf, signature)));
}

void gt_emu_describe_image(EmuBuild *build, size_t count, GtCompiled *result) {
    EmuElf elf;
    if (!result->image || !gt_emu_elf_open(&elf, result->image, result->image_size)) {
        gt_emu_build_fail(build, CUDA_ERROR_NOT_SUPPORTED, "the emulator can't read what %s made",
                          gt_emu_settings.compiler);
        return;
    }
    for (size_t i = 0; i < elf.symbol_count; i++)
        result->has_writable_globals |= is_writable_global(&elf, &elf.symbols[i]);
    bool described = !count || (result->kernels = gt_alloc_array(count, sizeof *result->kernels));
    result->kernel_count = described ? count : 0;
    for (size_t i = 0; described && i < count; i++)
        described = describe_kernel(&elf, i, &result->kernels[i]);
    if (!described)
        gt_emu_build_fail(build, CUDA_ERROR_OUT_OF_MEMORY, "out of host memory");
}
