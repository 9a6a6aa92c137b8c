/* A temporary folder in which the host's compiler is run. After a failure its other calls do nothing, so a caller
 * checks once, when it closes it. */
#ifndef GANTRY_EMULATOR_WORKSHOP_H
#define GANTRY_EMULATOR_WORKSHOP_H

#include "driver.h"

#include "base/text.h"

#include <limits.h>
#include <stdio.h>

typedef struct EmuWorkshop {
    char folder[PATH_MAX];
    CUresult result;
    GtText log;
    char **arguments; /* of the next command */
    size_t argument_count, argument_capacity;
} EmuWorkshop;

void gt_emu_workshop_open(EmuWorkshop *shop);
/* Removes the folder, unless a debugger will want its sources. Returns the first failure, and hands over the log. */
CUresult gt_emu_workshop_close(EmuWorkshop *shop, char **log);

void gt_emu_workshop_fail(EmuWorkshop *shop, CUresult error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Creates a file, and the folders on its way. NULL on failure. */
FILE *gt_emu_workshop_create(EmuWorkshop *shop, const char *subfolder, const char *name);
void gt_emu_workshop_finish(EmuWorkshop *shop, FILE *file);
/* The file's bytes and a NUL, for gt_free(). NULL on failure. */
char *gt_emu_workshop_read(EmuWorkshop *shop, const char *name, size_t *size);

void gt_emu_add_argument(EmuWorkshop *shop, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds each of the words, which have spaces between them. */
void gt_emu_add_arguments(EmuWorkshop *shop, const char *words);
/* Runs the compiler with the arguments that were added, and logs what it says. */
void gt_emu_run_compiler(EmuWorkshop *shop);

/* Finds the compiler as a shell would. */
bool gt_emu_find_compiler(char path[PATH_MAX]);

#endif
