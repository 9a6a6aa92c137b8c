/* The symbol table is read here because dlsym() sees neither local symbols nor sizes. */
#include "elf_file.h"

#include <string.h>

#ifdef __x86_64__
#define HOST_MACHINE EM_X86_64
#else
#define HOST_MACHINE EM_AARCH64
#endif

/* Assemblers and linkers put the table of sections last. */
size_t gt_emu_elf_size(const void *image) {
    if (strncmp(image, ELFMAG, SELFMAG) != 0)
        return 0;
    Elf64_Ehdr header;
    memcpy(&header, image, sizeof header);
    return header.e_machine == HOST_MACHINE ? header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr) : 0;
}

static bool lies_within(const Elf64_Shdr *section, size_t size) {
    return section->sh_type == SHT_NOBITS ||
           (section->sh_offset <= size && section->sh_size <= size - section->sh_offset);
}

bool gt_emu_elf_open(EmuElf *elf, const void *bytes, size_t size) {
    const Elf64_Ehdr *header = bytes;
    if (size < sizeof *header || !gt_emu_elf_size(bytes) || gt_emu_elf_size(bytes) > size ||
        header->e_shstrndx >= header->e_shnum)
        return false;
    *elf = (EmuElf){.bytes = bytes, .size = size, .needs_linking = header->e_type == ET_REL};
    elf->sections = (const Elf64_Shdr *)(elf->bytes + header->e_shoff);
    elf->section_count = header->e_shnum;
    for (size_t i = 0; i < elf->section_count; i++) {
        const Elf64_Shdr *section = &elf->sections[i];
        if (!lies_within(section, size))
            return false;
        if (section->sh_type == SHT_SYMTAB && section->sh_link < elf->section_count) {
            elf->symbols = (const Elf64_Sym *)(elf->bytes + section->sh_offset);
            elf->symbol_count = section->sh_size / sizeof *elf->symbols;
            elf->symbol_names = elf->bytes + elf->sections[section->sh_link].sh_offset;
        }
    }
    elf->section_names = elf->bytes + elf->sections[header->e_shstrndx].sh_offset;
    return elf->symbols != NULL;
}

const char *gt_emu_elf_name(const EmuElf *elf, const Elf64_Sym *symbol) {
    return elf->symbol_names + symbol->st_name;
}

static const Elf64_Shdr *section_of(const EmuElf *elf, const Elf64_Sym *symbol) {
    bool is_defined = symbol->st_shndx != SHN_UNDEF && symbol->st_shndx < elf->section_count;
    return is_defined ? &elf->sections[symbol->st_shndx] : NULL;
}

const Elf64_Sym *gt_emu_elf_find(const EmuElf *elf, const char *name) {
    for (size_t i = 0; i < elf->symbol_count; i++)
        if (section_of(elf, &elf->symbols[i]) && strcmp(gt_emu_elf_name(elf, &elf->symbols[i]), name) == 0)
            return &elf->symbols[i];
    return NULL;
}

const void *gt_emu_elf_contents(const EmuElf *elf, const Elf64_Sym *symbol) {
    const Elf64_Shdr *section = section_of(elf, symbol);
    return elf->bytes + section->sh_offset + (symbol->st_value - section->sh_addr);
}

/* A constant that holds an address is in a section that only the loader writes. */
bool gt_emu_elf_is_writable(const EmuElf *elf, const Elf64_Sym *symbol) {
    static const char relocated[] = ".data.rel.ro";
    const Elf64_Shdr *section = section_of(elf, symbol);
    return section && section->sh_flags & SHF_WRITE &&
           strncmp(elf->section_names + section->sh_name, relocated, sizeof relocated - 1) != 0;
}

/* In a shared library a value is an address. In an object file it is an offset into the section. */
static const char *function_at(const EmuElf *elf, size_t section, Elf64_Addr value) {
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++)
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && symbol->st_value == value &&
            (!elf->needs_linking || symbol->st_shndx == section))
            return gt_emu_elf_name(elf, symbol);
    return "";
}

static const char *relocated_function(const EmuElf *elf, const Elf64_Shdr *table, const Elf64_Rela *relocation) {
    const Elf64_Shdr *symbols = &elf->sections[table->sh_link];
    const Elf64_Sym *base = (const Elf64_Sym *)(elf->bytes + symbols->sh_offset) + ELF64_R_SYM(relocation->r_info);
    if (base->st_name && !relocation->r_addend)
        return elf->bytes + elf->sections[symbols->sh_link].sh_offset + base->st_name;
    return function_at(elf, base->st_shndx, base->st_value + relocation->r_addend);
}

const char *gt_emu_elf_function_in(const EmuElf *elf, const Elf64_Sym *variable) {
    for (const Elf64_Shdr *table = elf->sections; table < elf->sections + elf->section_count; table++) {
        if (table->sh_type != SHT_RELA || (elf->needs_linking && table->sh_info != variable->st_shndx))
            continue;
        const Elf64_Rela *relocations = (const Elf64_Rela *)(elf->bytes + table->sh_offset);
        for (size_t i = 0; i < table->sh_size / sizeof *relocations; i++)
            if (relocations[i].r_offset == variable->st_value)
                return relocated_function(elf, table, &relocations[i]);
    }
    /* A linker that packs its relocations leaves the address in place. */
    return function_at(elf, 0, *(const Elf64_Addr *)gt_emu_elf_contents(elf, variable));
}

const Elf64_Phdr *gt_emu_elf_thread_storage(const EmuElf *elf) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)elf->bytes;
    const Elf64_Phdr *segments = (const Elf64_Phdr *)(elf->bytes + header->e_phoff);
    for (size_t i = 0; i < header->e_phnum; i++)
        if (segments[i].p_type == PT_TLS)
            return &segments[i];
    return NULL;
}

const Elf64_Sym *gt_emu_elf_nearest(const EmuElf *elf, Elf64_Addr address, unsigned char type) {
    const Elf64_Sym *nearest = NULL;
    Elf64_Addr least = ~(Elf64_Addr)0;
    for (const Elf64_Sym *symbol = elf->symbols; symbol < elf->symbols + elf->symbol_count; symbol++) {
        if (ELF64_ST_TYPE(symbol->st_info) != type || !symbol->st_size || !section_of(elf, symbol))
            continue;
        Elf64_Addr last = symbol->st_value + symbol->st_size - 1, distance = 0;
        if (address < symbol->st_value)
            distance = symbol->st_value - address;
        else if (address > last)
            distance = address - last;
        if (distance < least) {
            least = distance;
            nearest = symbol;
        }
    }
    return nearest;
}

const Elf64_Shdr *gt_emu_elf_section_at(const EmuElf *elf, Elf64_Addr address) {
    for (const Elf64_Shdr *section = elf->sections; section < elf->sections + elf->section_count; section++) {
        bool is_loaded = section->sh_flags & SHF_ALLOC && !(section->sh_flags & SHF_TLS);
        if (is_loaded && address - section->sh_addr < section->sh_size)
            return section;
    }
    return NULL;
}
