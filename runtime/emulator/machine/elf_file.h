/* Reads the symbols of what the host's compiler made: a shared library, or an object file that is yet to be linked. */
#ifndef GANTRY_EMULATOR_ELF_FILE_H
#define GANTRY_EMULATOR_ELF_FILE_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct EmuElf {
    const char *bytes;
    size_t size;
    bool needs_linking;
    const Elf64_Shdr *sections;
    size_t section_count;
    const char *section_names;
    const Elf64_Sym *symbols;
    size_t symbol_count;
    const char *symbol_names;
} EmuElf;

/* The image's size, which follows from its header; 0 if it is not for this processor, as a cubin or PTX is not. */
size_t gt_emu_elf_size(const void *image);

/* The bytes must be aligned as malloc's are. False if they are damaged, or have no symbols. */
bool gt_emu_elf_open(EmuElf *elf, const void *bytes, size_t size);

const char *gt_emu_elf_name(const EmuElf *elf, const Elf64_Sym *symbol);
const Elf64_Sym *gt_emu_elf_find(const EmuElf *elf, const char *name);

/* A constant's bytes in the file. */
const void *gt_emu_elf_contents(const EmuElf *elf, const Elf64_Sym *symbol);
bool gt_emu_elf_is_writable(const EmuElf *elf, const Elf64_Sym *symbol);

/* The symbol of the function whose address a variable starts with; empty if there is none. */
const char *gt_emu_elf_function_in(const EmuElf *elf, const Elf64_Sym *variable);

/* The segment that describes a shared library's thread-local storage, or NULL. */
const Elf64_Phdr *gt_emu_elf_thread_storage(const EmuElf *elf);

/* The defined symbol of this type that holds an address of a shared library's, or else the nearest; NULL if none. */
const Elf64_Sym *gt_emu_elf_nearest(const EmuElf *elf, Elf64_Addr address, unsigned char type);

/* The section that holds an address of a shared library's, or NULL. */
const Elf64_Shdr *gt_emu_elf_section_at(const EmuElf *elf, Elf64_Addr address);

#endif
