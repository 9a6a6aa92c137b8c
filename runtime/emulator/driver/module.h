/* A module is a shared library that the emulator compiled, loaded afresh each time so that it has its own globals. */
#ifndef GANTRY_EMULATOR_MODULE_H
#define GANTRY_EMULATOR_MODULE_H

#include "../machine/elf_file.h"
#include "../prelude/abi.h"
#include "work.h"

struct CUfunc_st {
    CUmodule module;
    const emu_entry *entry;
    const char *symbol; /* as the compiler mangled it */
    char name[EMU_NAME_SIZE];
    unsigned max_threads;
    size_t parameter_bytes, static_shared_bytes, max_dynamic_shared_bytes;
};

/* A __shared__ variable's place in the module's thread-local storage. */
typedef struct EmuSharedVariable {
    size_t offset, size;
    void (*owner)(void); /* the kernel whose body declares it; NULL if any kernel may use it */
} EmuSharedVariable;

struct CUmod_st {
    size_t references; /* its handle, and the work that names its kernels */
    bool unloaded;
    CUcontext context;
    EmuElf elf;
    int file;
    void *library;
    char *base;
    struct CUfunc_st *functions;
    size_t function_count;

    /* The prelude's variables. */
    EmuShape *thread_index, *block_index, *block_shape, *grid_shape;
    char *dynamic_shared;
    char *(*find_static_shared)(void);
    size_t static_shared_offset, static_shared_bytes;
    EmuSharedVariable *shared;
    size_t shared_count;
};

extern const emu_host gt_emu_services;

void gt_emu_module_release(CUmodule module);

/* Fills in the module's functions and shared variables from its symbols. */
CUresult gt_emu_find_functions(CUmodule module);

/* The module's thread-local storage, for the calling thread. */
char *gt_emu_static_shared(CUmodule module);

size_t gt_emu_parameter_offset(const emu_entry *entry, unsigned index);

#endif
