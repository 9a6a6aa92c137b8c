/* Asks addr2line, which comes with the compiler's linker, where a piece of a module's code came from. */
#include "build.h"
#include "compiler.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_gantrys_header(const char *place) {
    return strncmp(place, "gantry/", strlen("gantry/")) == 0 || strstr(place, "/include/gantry/") ||
           strstr(place, "/prelude/");
}

/* There is a line for each function that was inlined, the innermost first. The user's own is the one that helps.
 *
 *   gantry/view.cuh:80
 *   /proc/self/cwd/blur.cu:12 (discriminator 2)  ->  blur.cu:12
 */
static bool choose_line(char *lines, char *text, size_t size) {
    bool found = false;
    for (char *line; (line = strsep(&lines, "\n"));) {
        char *remark = strstr(line, " (discriminator"), *colon = strrchr(line, ':');
        if (remark)
            *remark = '\0';
        if (!colon || strtol(colon + 1, NULL, 10) <= 0)
            continue;
        if (strncmp(line, EMU_ANY_FOLDER "/", strlen(EMU_ANY_FOLDER "/")) == 0)
            line += strlen(EMU_ANY_FOLDER "/");
        if (!found || !is_gantrys_header(line))
            snprintf(text, size, "%s", line);
        found = true;
        if (!is_gantrys_header(line))
            break;
    }
    return found;
}

void gt_emu_find_source_line(int file, size_t return_offset, char *text, size_t size) {
    EmuBuild build;
    gt_emu_build_open(&build);
    gt_emu_add_arguments(&build, "-i -e");
    gt_emu_add_argument(&build, "/proc/%ld/fd/%d", (long)getpid(), file);
    gt_emu_add_argument(&build, "%#zx", return_offset - 1);
    gt_emu_run_tool(&build, "addr2line");
    char *lines;
    bool found = gt_emu_build_close(&build, &lines) == CUDA_SUCCESS && choose_line(lines, text, size);
    gt_free(lines);
    if (!found)
        snprintf(text, size, "a line that needs binutils' addr2line to be named");
}
