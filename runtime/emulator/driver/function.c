/* A module's kernels: what its symbols say of them, and the entry points that ask. */
#include "../machine/gpu.h"
#include "module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REGISTERS_PER_THREAD = 32 }; /* few enough never to limit a launch */

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

size_t gt_emu_parameter_offset(const emu_entry *entry, unsigned index) {
    size_t offset = 0;
    for (unsigned i = 0; i < index; i++) {
        size_t alignment = i + 1 < entry->parameter_count ? entry->parameters[i + 1].alignment : 1;
        offset = (offset + entry->parameters[i].size + alignment - 1) / alignment * alignment;
    }
    return offset;
}

/* A static variable's symbol is _ZZ, its function's mangled name, E, and its own name. */
static bool is_declared_in(const char *variable, const char *function) {
    if (!starts_with(variable, "_ZZ"))
        return false;
    const char *scope = variable + strlen("_ZZ");
    if (starts_with(function, "_Z"))
        function += strlen("_Z");
    else
        scope += strspn(scope, "0123456789");
    return starts_with(scope, function) && scope[strlen(function)] == 'E';
}

static bool add_function(CUmodule module, const Elf64_Sym *variable) {
    const emu_entry *entry = (const emu_entry *)(module->base + variable->st_value);
    if (!gt_emu_grow(&module->functions, module->function_count, sizeof *module->functions))
        return false;
    CUfunction function = &module->functions[module->function_count++];
    *function = (struct CUfunc_st){.module = module,
                                   .entry = entry,
                                   .symbol = gt_emu_elf_function_in(&module->elf, variable),
                                   .max_threads = EMU_MAX_THREADS,
                                   .parameter_bytes = gt_emu_parameter_offset(entry, entry->parameter_count)};
    snprintf(function->name, sizeof function->name, "%s", function->symbol);
    return true;
}

static bool add_shared_variable(CUmodule module, const Elf64_Sym *symbol, const char *name) {
    EmuSharedVariable variable = {.offset = symbol->st_value, .size = symbol->st_size};
    for (size_t i = 0; i < module->function_count; i++) {
        if (is_declared_in(name, module->functions[i].symbol)) {
            variable.owner = module->functions[i].entry->function;
            module->functions[i].static_shared_bytes += variable.size;
        }
    }
    if (!gt_emu_grow(&module->shared, module->shared_count, sizeof *module->shared))
        return false;
    module->shared[module->shared_count++] = variable;
    return true;
}

static void apply_launch_bounds(CUmodule module, const Elf64_Sym *symbol, const char *name) {
    unsigned bound = *(const unsigned *)(module->base + symbol->st_value);
    for (size_t i = 0; i < module->function_count; i++)
        if (bound && bound < EMU_MAX_THREADS && is_declared_in(name, module->functions[i].symbol))
            module->functions[i].max_threads = bound;
}

static CUresult check_limits(CUfunction function) {
    if (function->static_shared_bytes > EMU_DEFAULT_SHARED_BYTES)
        return EMU_FAIL(CUDA_ERROR_INVALID_IMAGE, "%s has %zu bytes of __shared__ variables, and the limit is %d",
                        function->name, function->static_shared_bytes, EMU_DEFAULT_SHARED_BYTES);
    if (function->parameter_bytes > EMU_MAX_PARAMETER_BYTES)
        return EMU_FAIL(CUDA_ERROR_INVALID_IMAGE, "%s has %zu bytes of parameters, and the limit is %d", function->name,
                        function->parameter_bytes, EMU_MAX_PARAMETER_BYTES);
    function->max_dynamic_shared_bytes = EMU_DEFAULT_SHARED_BYTES - function->static_shared_bytes;
    return CUDA_SUCCESS;
}

CUresult gt_emu_find_functions(CUmodule module) {
    const EmuElf *elf = &module->elf;
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++)
        if (starts_with(gt_emu_elf_name(elf, symbol), "__gantry_kernel_") && !add_function(module, symbol))
            return gt_emu_out_of_memory();
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++) {
        const char *name = gt_emu_elf_name(elf, symbol);
        bool is_shared = ELF64_ST_TYPE(symbol->st_info) == STT_TLS && !starts_with(name, "__gantry_");
        if (is_shared && !add_shared_variable(module, symbol, name))
            return gt_emu_out_of_memory();
        if (strstr(name, "__gantry_max_threads"))
            apply_launch_bounds(module, symbol, name);
    }
    for (size_t i = 0; i < module->function_count; i++)
        EMU_TRY(check_limits(&module->functions[i]));
    return CUDA_SUCCESS;
}

void gt_emu_name_kernel(CUfunction function, const char *name) {
    gt_emu_lock();
    snprintf(function->name, sizeof function->name, "%s", name);
    gt_emu_unlock();
}

CUresult gt_emu_ModuleGetFunction(CUfunction *function, CUmodule module, const char *symbol) {
    EMU_ENTER();
    for (size_t i = 0; i < module->function_count; i++) {
        if (strcmp(module->functions[i].symbol, symbol) == 0) {
            *function = &module->functions[i];
            return CUDA_SUCCESS;
        }
    }
    return EMU_FAIL(CUDA_ERROR_NOT_FOUND, "the module has no kernel %s", symbol);
}

CUresult gt_emu_FuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    EMU_ENTER();
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = (int)function->max_threads,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = (int)function->static_shared_bytes,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = (int)function->max_dynamic_shared_bytes,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = REGISTERS_PER_THREAD,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = gt_emu_settings.architecture,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = gt_emu_settings.architecture,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = CU_SHAREDMEM_CARVEOUT_DEFAULT,
    };
    if (attribute >= CU_FUNC_ATTRIBUTE_MAX)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "there is no kernel attribute %d", (int)attribute);
    *value = values[attribute];
    return CUDA_SUCCESS;
}

/* The other attributes are hints. */
CUresult gt_emu_FuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    EMU_ENTER();
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
        return CUDA_SUCCESS;
    size_t most = (size_t)gt_emu_limits()->shared_bytes - function->static_shared_bytes;
    if (value < 0 || (size_t)value > most)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%s: %d bytes of dynamic shared memory is past the limit of %zu",
                        function->name, value, most);
    function->max_dynamic_shared_bytes = (size_t)value;
    return CUDA_SUCCESS;
}

CUresult gt_emu_FuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size) {
    EMU_ENTER();
    if (index >= function->entry->parameter_count)
        return EMU_FAIL(CUDA_ERROR_INVALID_VALUE, "%s has no parameter %zu", function->name, index);
    *offset = gt_emu_parameter_offset(function->entry, (unsigned)index);
    if (size)
        *size = function->entry->parameters[index].size;
    return CUDA_SUCCESS;
}
