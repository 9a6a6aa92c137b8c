/* Makes, cuts and frees the pages of shadow memory. */
#include "shadow.h"

#include "checker.h"
#include "finding.h"

#include <stdlib.h>

enum { LARGEST_CELL = 16 };

static size_t page_count(size_t size) {
    return (size + EMU_PAGE_BYTES - 1) / EMU_PAGE_BYTES;
}

EmuShadow *gt_emu_shadow_new(size_t size) {
    EmuShadow *shadow = gt_emu_check_allocate(sizeof *shadow + page_count(size) * sizeof(EmuPage));
    if (shadow) {
        shadow->size = size;
        shadow->first_valid = 1;
    }
    return shadow;
}

void gt_emu_shadow_free(EmuShadow *shadow) {
    for (size_t i = 0; shadow && i < page_count(shadow->size); i++) {
        for (EmuRole role = 0; role < EMU_ROLE_COUNT; role++)
            free(shadow->pages[i].cells[role]);
        free(shadow->pages[i].spills);
    }
    free(shadow);
}

/* A module's variable was written when it was loaded. */
EmuShadow *gt_emu_shadow_of(EmuRegion *region) {
    if (region->original)
        region = region->original;
    if (!region->shadow && (region->shadow = gt_emu_shadow_new(region->size)) && region->kind == EMU_GLOBAL)
        for (size_t i = 0; i < page_count(region->size); i++)
            region->shadow->pages[i].all[EMU_LAST_WRITE] = gt_emu_record(0, 0, 0, EMU_WRITE);
    return region->shadow;
}

void gt_emu_check_forget_region(EmuRegion *region) {
    gt_emu_shadow_free(region->shadow);
    region->shadow = NULL;
}

static unsigned cell_count(const EmuPage *page, unsigned shift) {
    return (page->bytes + (1u << shift) - 1) >> shift;
}

static bool cut(EmuPage *page, unsigned cell_bytes) {
    unsigned shift = (unsigned)__builtin_ctz(cell_bytes), count = cell_count(page, shift);
    for (EmuRole role = 0; role < EMU_ROLE_COUNT; role++) {
        if (!page->cells[role])
            continue;
        EmuRecord *finer = gt_emu_check_allocate(count * sizeof *finer);
        if (!finer)
            return false;
        for (unsigned cell = 0; cell < count; cell++)
            finer[cell] = page->cells[role][cell >> (page->cell_shift - shift)];
        free(page->cells[role]);
        page->cells[role] = finer;
    }
    page->cell_bytes = (uint8_t)cell_bytes;
    page->cell_shift = (uint8_t)shift;
    return true;
}

bool gt_emu_next_cells(EmuShadow *shadow, size_t *offset, size_t *size, EmuCells *cells) {
    if (!*size)
        return false;
    size_t page_offset = *offset - *offset % EMU_PAGE_BYTES, left = shadow->size - page_offset;
    EmuPage *page = &shadow->pages[*offset / EMU_PAGE_BYTES];
    page->bytes = left < EMU_PAGE_BYTES ? (uint16_t)left : EMU_PAGE_BYTES;
    unsigned first = *offset % EMU_PAGE_BYTES;
    unsigned end = *size < page->bytes - first ? first + (unsigned)*size : page->bytes;
    bool is_whole_page = first == 0 && end == page->bytes;

    unsigned edges = is_whole_page ? LARGEST_CELL : first | end | LARGEST_CELL, alignment = edges & -edges;
    if ((!page->cell_bytes || alignment < page->cell_bytes) && !cut(page, alignment))
        return false;
    unsigned end_cell = (end + page->cell_bytes - 1) >> page->cell_shift;
    *cells = (EmuCells){page, page_offset, first >> page->cell_shift, end_cell, is_whole_page};
    *offset += end - first;
    *size -= end - first;
    return true;
}

void gt_emu_set_cell(EmuPage *page, EmuRole role, unsigned cell, EmuRecord record) {
    if (!page->cells[role]) {
        unsigned count = cell_count(page, page->cell_shift);
        if (record == page->all[role] || !(page->cells[role] = gt_emu_check_allocate(count * sizeof record)))
            return;
        for (unsigned i = 0; page->all[role] && i < count; i++)
            page->cells[role][i] = page->all[role];
    }
    page->cells[role][cell] = record;
}

void gt_emu_set_cells(const EmuCells *cells, EmuRole role, EmuRecord record) {
    if (cells->is_whole_page) {
        free(cells->page->cells[role]);
        cells->page->cells[role] = NULL;
        cells->page->all[role] = record;
        return;
    }
    for (unsigned cell = cells->first; cell < cells->end; cell++)
        gt_emu_set_cell(cells->page, role, cell, record);
}

size_t gt_emu_written_alike(EmuShadow *shadow, size_t offset, size_t size, bool *written) {
    size_t place = offset;
    while (place < offset + size) {
        const EmuPage *page = &shadow->pages[place / EMU_PAGE_BYTES];
        unsigned cell = place % EMU_PAGE_BYTES >> page->cell_shift;
        bool is_written = gt_emu_holds_value(shadow, gt_emu_cell(page, EMU_LAST_WRITE, cell));
        if (place > offset && is_written != *written)
            return place - offset;
        *written = is_written;
        size_t step = page->cells[EMU_LAST_WRITE] ? page->cell_bytes : EMU_PAGE_BYTES;
        place = (place | (step - 1)) + 1;
    }
    return size;
}
