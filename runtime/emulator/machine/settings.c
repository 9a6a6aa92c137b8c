/* Reads the GANTRY_EMULATOR_ variables. */
#include "settings.h"

#include "failure.h"
#include "gpu.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A word that a list may hold. A NULL name ends a table of them. */
typedef struct Choice {
    const char *name;
    unsigned bits;
} Choice;

static const Choice features[] = {
    {"pools", EMU_POOLS},
    {"clusters", EMU_CLUSTERS},
    {"conditionals", EMU_CONDITIONALS},
    {"programmatic-edges", EMU_PROGRAMMATIC_EDGES},
    {"all", EMU_POOLS | EMU_CLUSTERS | EMU_CONDITIONALS | EMU_PROGRAMMATIC_EDGES},
    {"none", 0},
    {NULL, 0},
};

static const Choice checks[] = {
    {"races", EMU_CHECK_RACES},
    {"same-value", EMU_CHECK_SAME_VALUE},
    {"unwritten", EMU_CHECK_UNWRITTEN},
    {"bounds", EMU_CHECK_BOUNDS},
    {"handles", EMU_CHECK_HANDLES},
    {"all", EMU_CHECK_MEMORY | EMU_CHECK_HANDLES},
    {"none", 0},
    {NULL, 0},
};

EmuSettings gt_emu_settings;

static char problem[EMU_MESSAGE_SIZE];

#define ADD_TO_PROBLEM(...) snprintf(problem + strlen(problem), sizeof problem - strlen(problem), __VA_ARGS__)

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
        snprintf(problem, sizeof problem, "%s must be a number from %ju to %ju, and is \"%s\"", name, (uintmax_t)least,
                 (uintmax_t)most, text);
    return value;
}

static const Choice *find_choice(const Choice *choices, const char *word, size_t length) {
    for (const Choice *choice = choices; choice->name; choice++)
        if (strlen(choice->name) == length && strncasecmp(choice->name, word, length) == 0)
            return choice;
    return NULL;
}

/* "pools, clusters"  ->  EMU_POOLS | EMU_CLUSTERS */
static unsigned list_setting(const char *name, const Choice *choices) {
    static const char separators[] = ", \t\r\n";
    unsigned bits = 0;
    for (const char *word = text_setting(name, ""); *(word += strspn(word, separators));) {
        size_t length = strcspn(word, separators);
        const Choice *choice = find_choice(choices, word, length);
        if (!choice) {
            snprintf(problem, sizeof problem, "%s has \"%.*s\", which is not one of:", name, (int)length, word);
            for (choice = choices; choice->name; choice++)
                ADD_TO_PROBLEM(" %s", choice->name);
            return 0;
        }
        bits |= choice->bits;
        word += length;
    }
    return bits;
}

static int architecture_setting(const char *name) {
    const char *text = text_setting(name, "90");
    char *end;
    long number = strtol(text, &end, 10);
    for (const EmuLimits *row = gt_emu_architectures; row->architecture; row++)
        if (row->architecture == number && !*end)
            return row->architecture;
    snprintf(problem, sizeof problem, "%s is \"%s\", which is not one of:", name, text);
    for (const EmuLimits *row = gt_emu_architectures; row->architecture; row++)
        ADD_TO_PROBLEM(" %d", row->architecture);
    return 0;
}

static uint64_t usable_cores(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < EMU_MAX_WORKERS ? (uint64_t)count : EMU_MAX_WORKERS;
}

const char *gt_emu_read_settings(void) {
    problem[0] = '\0';
    gt_emu_settings = (EmuSettings){
        .checks = list_setting("GANTRY_EMULATOR_CHECK", checks),
        .threads = number_setting("GANTRY_EMULATOR_THREADS", usable_cores(), 1, EMU_MAX_WORKERS),
        .device_count = (int)number_setting("GANTRY_EMULATOR_DEVICES", 2, 1, EMU_MAX_DEVICES),
        .architecture = architecture_setting("GANTRY_EMULATOR_ARCHITECTURE"),
        .missing = list_setting("GANTRY_EMULATOR_WITHOUT", features),
        .compiler = text_setting("GANTRY_EMULATOR_CXX", "c++"),
        .flags = text_setting("GANTRY_EMULATOR_FLAGS", ""),
        .debug = number_setting("GANTRY_EMULATOR_DEBUG", 0, 0, 1),
        .early_return = number_setting("GANTRY_EMULATOR_EARLY_RETURN", 0, 0, 1),
        .seed = number_setting("GANTRY_EMULATOR_SEED", 0, 0, UINT64_MAX),
        .failing_call = number_setting("GANTRY_EMULATOR_FAIL_AT", 0, 0, SIZE_MAX),
    };
    if (gt_emu_settings.checks & EMU_CHECK_MEMORY && strstr(gt_emu_settings.flags, "-fsanitize="))
        snprintf(
            problem, sizeof problem,
            "GANTRY_EMULATOR_CHECK can't check memory with a sanitizer in GANTRY_EMULATOR_FLAGS: use one at a time");
    return problem[0] ? problem : NULL;
}
