/* Keeps the latest operations, in the order in which they ran. */
#include "history.h"

#include "../machine/array.h"
#include "checker.h"
#include "finding.h"

#include <stdio.h>

enum { MOST_BYTES = 16 << 20, SITE_COUNT = 1 << EMU_SITE_BITS, MOST_PROBES = 256 };

/* A hash table, in which a site's number is its slot. */
typedef struct EmuSites {
    uint32_t offsets[SITE_COUNT];
    bool guesses[SITE_COUNT];
} EmuSites;

static EmuTick now;
static EmuOperation *operations;
static size_t operation_count, run_count;

EmuTick gt_emu_tick(void) {
    if (++now >> EMU_TICK_BITS)
        gt_emu_check_give_up("it has followed 2^36 blocks, barriers and fences, which is its limit");
    return now;
}

EmuTick gt_emu_now(void) {
    return now;
}

static void forget_older_half(void) {
    size_t forgotten = (operation_count + 1) / 2;
    for (size_t i = 0; i < forgotten; i++) {
        run_count -= operations[i].run_count;
        free(operations[i].runs);
        gt_emu_clock_release(operations[i].released);
    }
    operation_count -= forgotten;
    memmove(operations, operations + forgotten, operation_count * sizeof *operations);
}

EmuOperation *gt_emu_history_add(const char *name, EmuOrigin origin) {
    if (operation_count * sizeof *operations + run_count * sizeof(EmuBlockRun) > MOST_BYTES)
        forget_older_half();
    if (!gt_emu_check_grow(&operations, operation_count, sizeof *operations))
        return NULL;
    EmuOperation *operation = &operations[operation_count++];
    *operation = (EmuOperation){.first_tick = gt_emu_tick(), .origin = origin};
    snprintf(operation->name, sizeof operation->name, "%s", name);
    return operation;
}

static bool extend_run(EmuBlockRun *run, uint64_t rank, EmuTick tick) {
    if (rank != run->first_block + run->count)
        return false;
    if (run->count == 1)
        run->ticks_each = tick - run->first_tick;
    if (tick != run->first_tick + run->count * run->ticks_each)
        return false;
    run->count++;
    return true;
}

void gt_emu_history_add_block(EmuOperation *operation, uint64_t rank, EmuTick tick) {
    if (operation->run_count && extend_run(&operation->runs[operation->run_count - 1], rank, tick))
        return;
    if (!gt_emu_check_grow(&operation->runs, operation->run_count, sizeof *operation->runs))
        return;
    operation->runs[operation->run_count++] = (EmuBlockRun){tick, 1, rank, 1};
    run_count++;
}

/* The last of the items, each of which starts with its first tick, that starts at or before the tick. */
static const void *last_started(const void *items, size_t count, size_t item_size, EmuTick tick) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (*(const EmuTick *)((const char *)items + middle * item_size) <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? (const char *)items + (low - 1) * item_size : NULL;
}

const EmuOperation *gt_emu_operation_at(EmuTick tick) {
    return last_started(operations, operation_count, sizeof *operations, tick);
}

/* A run's last block may have taken more ticks than the others. */
uint64_t gt_emu_block_at(const EmuOperation *operation, EmuTick tick) {
    const EmuBlockRun *run = last_started(operation->runs, operation->run_count, sizeof *run, tick);
    if (!run)
        return 0;
    uint64_t index = (tick - run->first_tick) / run->ticks_each;
    return run->first_block + (index < run->count ? index : run->count - 1);
}

unsigned gt_emu_site_number(CUmodule module, const void *code) {
    uintptr_t offset = (uintptr_t)code - (uintptr_t)module->base;
    if (!module->sites)
        module->sites = gt_emu_check_allocate(sizeof *module->sites);
    for (unsigned probe = 0; module->sites && offset < module->elf.size && probe < MOST_PROBES; probe++) {
        unsigned site = 1 + (unsigned)(offset / 4 + probe) % (SITE_COUNT - 1);
        uint32_t *slot = &module->sites->offsets[site];
        if (!*slot)
            *slot = (uint32_t)offset;
        if (*slot == offset)
            return site;
    }
    return 0;
}

size_t gt_emu_site_offset(CUmodule module, unsigned site) {
    return module->sites ? module->sites->offsets[site] : 0;
}

bool gt_emu_is_guess(EmuRecord read) {
    const EmuOperation *operation = gt_emu_kind_of(read) == EMU_READ ? gt_emu_operation_at(gt_emu_tick_of(read)) : NULL;
    const EmuSites *sites = operation && operation->module ? operation->module->sites : NULL;
    return sites && sites->guesses[gt_emu_site_of(read)];
}

void gt_emu_note_guess(CUmodule module, EmuRecord read) {
    if (module->sites && gt_emu_site_of(read))
        module->sites->guesses[gt_emu_site_of(read)] = true;
}

void gt_emu_check_forget_module(CUmodule module) {
    for (size_t i = 0; module->checks && i < operation_count; i++)
        if (operations[i].module == module)
            operations[i].module = NULL;
    free(module->sites);
}
