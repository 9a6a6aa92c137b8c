/* A temporary folder in which the host's compiler is run. After a failure its other calls do nothing, so a caller
 * checks once, when it closes it. */
#ifndef GANTRY_EMULATOR_BUILD_H
#define GANTRY_EMULATOR_BUILD_H

#include "../machine/failure.h"
#include "../machine/settings.h"

#include "base/text.h"

#include <limits.h>
#include <stdio.h>

/* What the compiler is told that its working folder is called. Debugging information then holds wherever it is cached. */
#define EMU_ANY_FOLDER "/proc/self/cwd"

typedef struct EmuBuild {
    char folder[PATH_MAX];
    bool keeps_folder; /* for a debugger, which will want the sources */
    CUresult result;
    GtText log;
    char **arguments; /* of the next command */
    size_t argument_count, argument_capacity;
} EmuBuild;

void gt_emu_build_open(EmuBuild *build);
/* Removes the folder, unless it is to be kept. Returns the first failure, and hands over the log. */
CUresult gt_emu_build_close(EmuBuild *build, char **log);

void gt_emu_build_fail(EmuBuild *build, CUresult error, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Creates a file, and the folders on its way. NULL on failure. */
FILE *gt_emu_build_create_file(EmuBuild *build, const char *subfolder, const char *name);
void gt_emu_build_close_file(EmuBuild *build, FILE *file);
/* The file's bytes and a NUL, for gt_free(). NULL on failure. */
char *gt_emu_build_read_file(EmuBuild *build, const char *name, size_t *size);

void gt_emu_add_argument(EmuBuild *build, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds each of the words, which have spaces between them. */
void gt_emu_add_arguments(EmuBuild *build, const char *words);
/* Runs the compiler with the arguments that were added, and logs what it says. */
void gt_emu_run_compiler(EmuBuild *build);
/* The same for a program on the PATH. */
void gt_emu_run_tool(EmuBuild *build, const char *name);

/* Finds the compiler as a shell would. */
bool gt_emu_find_compiler(char path[PATH_MAX]);

#endif
