/* Puts a gap behind each variable of an object file, so that the checker can tell an overrun from a use of the next.
 * The compiler has given each variable a section of its own, and this makes the sections longer. */
#include "../machine/elf_file.h"
#include "steps.h"

#include "base/alloc.h"

#include <string.h>

enum { GAP_BYTES = 8192 };

/* .tbss.NAME is a __shared__ variable, and the others are __device__ or __constant__ ones. */
static bool holds_variable(const char *section) {
    static const char *const prefixes[] = {".tbss.", ".bss.", ".data."};
    if (strncmp(section, ".data.rel.ro", strlen(".data.rel.ro")) == 0)
        return false;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(section, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

/* A section with contents is copied to the end of the file, where there is room for it to grow. */
static void write_with_gaps(const EmuElf *elf, FILE *file) {
    static const char gap[GAP_BYTES];
    Elf64_Ehdr header;
    memcpy(&header, elf->bytes, sizeof header);
    fwrite(elf->bytes, 1, elf->size, file);
    for (Elf64_Shdr *section = (Elf64_Shdr *)elf->sections; section < elf->sections + elf->section_count; section++) {
        if (!holds_variable(elf->section_names + section->sh_name))
            continue;
        if (section->sh_type != SHT_NOBITS) {
            const char *contents = elf->bytes + section->sh_offset;
            section->sh_offset = (Elf64_Off)ftell(file);
            fwrite(contents, 1, section->sh_size, file);
            fwrite(gap, 1, sizeof gap, file);
        }
        section->sh_size += GAP_BYTES;
    }
    fwrite(gap, 1, (size_t)-ftell(file) % sizeof(Elf64_Off), file);
    header.e_shoff = (Elf64_Off)ftell(file);
    fwrite(elf->sections, sizeof *elf->sections, elf->section_count, file);
    if (fseek(file, 0, SEEK_SET) == 0)
        fwrite(&header, sizeof header, 1, file);
}

void gt_emu_add_gaps(EmuBuild *build, const char *object) {
    size_t size;
    char *bytes = gt_emu_build_read_file(build, object, &size);
    EmuElf elf;
    FILE *file = bytes && gt_emu_elf_open(&elf, bytes, size) ? gt_emu_build_create_file(build, ".", object) : NULL;
    if (file) {
        write_with_gaps(&elf, file);
        gt_emu_build_close_file(build, file);
    }
    gt_free(bytes);
}
