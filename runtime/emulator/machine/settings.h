/* What the environment asks of the emulator. */
#ifndef GANTRY_EMULATOR_SETTINGS_H
#define GANTRY_EMULATOR_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EMU_MAX_DEVICES = 16, EMU_MAX_WORKERS = 256 };

/* What a GPU, or its driver, may lack. */
typedef enum EmuFeature {
    EMU_POOLS = 1,
    EMU_CLUSTERS = 2,
    EMU_CONDITIONALS = 4,
    EMU_PROGRAMMATIC_EDGES = 8,
} EmuFeature;

/* The parts of the checker. */
typedef enum EmuCheck {
    EMU_CHECK_RACES = 1,
    EMU_CHECK_SAME_VALUE = 2,
    EMU_CHECK_UNWRITTEN = 4,
    EMU_CHECK_BOUNDS = 8,
    EMU_CHECK_HANDLES = 16,

    EMU_CHECK_ORDER = EMU_CHECK_RACES | EMU_CHECK_SAME_VALUE,
    EMU_CHECK_MEMORY = EMU_CHECK_ORDER | EMU_CHECK_UNWRITTEN | EMU_CHECK_BOUNDS,
} EmuCheck;

typedef struct EmuSettings {
    unsigned checks;
    size_t threads; /* the most that run a launch's blocks */
    int device_count;
    int architecture; /* 90 for compute capability 9.0 */
    unsigned missing; /* the features that the devices lack, beyond those that their architecture does */
    const char *compiler;
    const char *flags; /* more for the compiler, with spaces between */
    bool debug;
    bool early_return; /* threads that have returned count as having reached a barrier, as they do on a GPU */
    uint64_t seed;
    size_t failing_call; /* counting from 1; 0 for none */
} EmuSettings;

extern EmuSettings gt_emu_settings;

/* Fills in gt_emu_settings. Returns what is wrong with a variable, or NULL. */
const char *gt_emu_read_settings(void);

#endif
