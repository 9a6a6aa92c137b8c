/* The entry points that ask about a module's kernels. */
#include "../machine/module.h"
#include "driver.h"

#include <stdio.h>

enum { REGISTERS_PER_THREAD = 32 }; /* few enough never to limit a launch */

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
