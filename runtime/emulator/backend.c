/* The emulator's table, set up from the environment on first use. */
#include "emulator.h"
#include "entries.h"

#include <errno.h>
#include <gantry/error.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

EmuSettings gt_emu_settings;

static char bad_setting[EMU_MESSAGE_SIZE];

static const char *text_setting(const char *name, const char *otherwise) {
    const char *text = getenv(name);
    return text && *text ? text : otherwise;
}

static uint64_t number_setting(const char *name, uint64_t otherwise, uint64_t least, uint64_t most) {
    const char *text = text_setting(name, NULL);
    if (!text)
        return otherwise;
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (errno || *end || *text == '-' || value < least || value > most)
        snprintf(bad_setting, sizeof bad_setting, "%s must be a number from %ju to %ju, and is \"%s\"", name,
                 (uintmax_t)least, (uintmax_t)most, text);
    return value;
}

static void read_settings(void) {
    gt_emu_settings = (EmuSettings){
        .device_count = (int)number_setting("GANTRY_EMULATOR_DEVICES", 2, 1, EMU_MAX_DEVICES),
        .compiler = text_setting("GANTRY_EMULATOR_CXX", "c++"),
        .flags = text_setting("GANTRY_EMULATOR_FLAGS", ""),
        .debug = number_setting("GANTRY_EMULATOR_DEBUG", 0, 0, 1),
        .early_return = number_setting("GANTRY_EMULATOR_EARLY_RETURN", 0, 0, 1),
    };
    gt_emulator_seed(number_setting("GANTRY_EMULATOR_SEED", 0, 0, UINT64_MAX));
    size_t failing_call = number_setting("GANTRY_EMULATOR_FAIL_AT", 0, 0, SIZE_MAX);
    if (failing_call)
        gt_emulator_fail_at(failing_call);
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
        .failure_detail = gt_emu_failure_detail,
        GT_DRIVER_ENTRIES(FILL_ENTRY) // and every entry point of the driver's
    };
#undef FILL_ENTRY
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    if (bad_setting[0]) {
        gantry_fail(GANTRY_ERROR_ARGUMENT, "%s", bad_setting);
        return NULL;
    }
    return &table;
}
