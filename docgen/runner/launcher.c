/* The command that each example runs under. */

#include "launcher.h"

#include "toolchain.h"

#include <string.h>

/* Left to themselves, these exit with 0 after finding an error, or write among the example's output. Each option is
 * added unless the user gives it. */
static const struct {
    const char *tool, *option, *value;
} defaults[] = {
    {"valgrind", "--error-exitcode", "=1"},
    {"valgrind", "--quiet", ""},
    {"compute-sanitizer", "--error-exitcode", "=1"},
    {"compute-sanitizer", "--log-file", "=/dev/stderr"},
    {"compute-sanitizer", "--require-cuda-init", "=no"},
};

static const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *launcher_name(const Plan *plan) {
    Words words = {0};
    words_add(&words, without_folder(plan->launcher[0]));
    words_add_all(&words, plan->launcher + 1);
    return words_join(words, " ");
}

Words launcher_command(const Plan *plan) {
    Words command = {0};
    if (!plan->launcher || !*plan->launcher)
        return command;
    words_add(&command, toolchain_find_program(plan->launcher[0]));
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++) {
        bool is_tool = strcmp(without_folder(plan->launcher[0]), defaults[i].tool) == 0;
        if (is_tool && !strstr(launcher_name(plan), defaults[i].option))
            words_add(&command, pool_format("%s%s", defaults[i].option, defaults[i].value));
    }
    words_add_all(&command, plan->launcher + 1);
    return command;
}
