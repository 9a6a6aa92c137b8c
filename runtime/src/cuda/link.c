/* Links images into a cubin, and checks that it is complete. */
#include "link.h"

#include "base/alloc.h"
#include "base/error.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

struct GtLinker gt_linker;

static CUjitInputType input_type(const GtImage *image) {
    if (strncmp(image->bytes, ELFMAG, SELFMAG) == 0) {
        Elf64_Ehdr header;
        memcpy(&header, image->bytes, sizeof header);
        return header.e_machine == EM_CUDA ? CU_JIT_INPUT_CUBIN : CU_JIT_INPUT_OBJECT;
    }
    if (strncmp(image->bytes, "\x50\xED\x55\xBA", 4) == 0)
        return CU_JIT_INPUT_FATBINARY;
    return strncmp(image->bytes, "!<arch>", 7) == 0 ? CU_JIT_INPUT_LIBRARY : CU_JIT_INPUT_PTX;
}

/* The driver itself supplies these when it loads a module. */
static bool is_system_symbol(const char *name) {
    static const char *const prefixes[] = {"__", ".", "$", "cuda", "cnp"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return !*name || strcmp(name, "vprintf") == 0 || strcmp(name, "malloc") == 0 || strcmp(name, "free") == 0;
}

/* The driver's linker may let an undefined function through, to fail only when it is called. */
static const char *first_undefined_symbol(const char *cubin) {
    const Elf64_Ehdr *header = (const void *)cubin;
    const Elf64_Shdr *sections = (const void *)(cubin + header->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        const Elf64_Sym *symbols = (const void *)(cubin + table->sh_offset);
        for (size_t i = 0; table->sh_type == SHT_SYMTAB && i < table->sh_size / sizeof *symbols; i++) {
            const char *name = cubin + sections[table->sh_link].sh_offset + symbols[i].st_name;
            if (symbols[i].st_shndx == SHN_UNDEF && ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC &&
                ELF64_ST_BIND(symbols[i].st_info) == STB_GLOBAL && !is_system_symbol(name))
                return name;
        }
    }
    return NULL;
}

CUresult gt_cuda_link(const GtImage *images, size_t count, GtCompiled *result) {
    char log[GT_MESSAGE_SIZE] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)(sizeof log - 1)}, *cubin = NULL;
    CUlinkState state;
    CUresult outcome = gt_linker.Create(2, options, values, &state);
    if (outcome)
        return outcome;
    for (const GtImage *image = images; !outcome && image < images + count; image++) {
        CUjitInputType type = input_type(image);
        outcome = gt_linker.AddData(state, type, (void *)image->bytes, image->size + (type == CU_JIT_INPUT_PTX),
                                    image->name, 0, NULL, NULL);
    }
    if (!outcome && !(outcome = gt_linker.Complete(state, &cubin, &result->image_size)) &&
        !(result->image = gt_duplicate(cubin, result->image_size)))
        outcome = CUDA_ERROR_OUT_OF_MEMORY;
    gt_linker.Destroy(state);
    const char *missing = outcome ? NULL : first_undefined_symbol(result->image);
    if (missing) {
        snprintf(log, sizeof log, "undefined reference to %s", missing);
        outcome = CUDA_ERROR_INVALID_SOURCE;
    }
    if (!(result->log = gt_strdup(log)))
        return CUDA_ERROR_OUT_OF_MEMORY;
    return outcome && *log ? CUDA_ERROR_INVALID_SOURCE : outcome;
}
