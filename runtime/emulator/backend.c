/* The emulator's table, set up from the environment on first use. Each folder here uses only those below it:
 *
 *     driver      the entry points: memory, streams, events, modules and graphs
 *     executor    runs a launch's blocks
 *     checker     finds races, reads of unwritten memory and stray accesses in what runs
 *     compiler    turns CUDA source into a shared library for the host
 *     machine     the settings, and what the emulated GPU is made of: limits, memory and loaded code
 *     prelude     C++ that is compiled into every kernel, and calls the executor through abi.h
 */
#include "emulator.h"

#include "base/handle.h"
#include "compiler/compiler.h"
#include "driver/driver.h"

#include <gantry/error.h>
#include <pthread.h>

static const char *bad_setting;

static void read_settings(void) {
    bad_setting = gt_emu_read_settings();
    gt_check_handles(gt_emu_settings.checks & EMU_CHECK_HANDLES);
    gt_emulator_seed(gt_emu_settings.seed);
    if (gt_emu_settings.failing_call)
        gt_emulator_fail_at(gt_emu_settings.failing_call);
}

const GtBackend *gt_emulator_backend(void) {
#define FILL_ENTRY(name, ...) .name = gt_emu_##name,
    static const GtBackend table = {
        .emulated = true,
        .compile = gt_emu_compile,
        .link = gt_emu_link,
        .compiler_identity = gt_emu_compiler_identity,
        .name_buffer = gt_emu_name_buffer,
        .name_kernel = gt_emu_name_kernel,
        .note_operation = gt_emu_note_operation,
        .note_buffer = gt_emu_note_buffer,
        .take_finding = gt_emu_take_finding,
        .failure_detail = gt_emu_failure_detail,
        GT_DRIVER_ENTRIES(FILL_ENTRY) // and every entry point of the driver's
    };
#undef FILL_ENTRY
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    if (bad_setting) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "%s", bad_setting);
        return NULL;
    }
    return &table;
}
