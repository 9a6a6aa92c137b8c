/* Picks the command, and reports the error that stopped it. */
#include "base/error.h"
#include "cli/commands.h"
#include "model/spelling.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    Command *run;
    const char *summary;
} commands[] = {
    {"build", command_build, "Write the reference site"},
    {"serve", command_serve, "Show the site in a browser, and rebuild it on each change"},
    {"check", command_check, "Find comments that are missing or no longer fit the code"},
    {"diff", command_diff, "List what changed between two api.json files"},
    {"init", command_init, "Write a commented gantrydoc.ini, from a Doxyfile if there is one"},
    {"test", command_test, "Compile and run the documented examples"},
};

static void print_usage(FILE *out) {
    fputs("Usage: gantrydoc COMMAND [OPTION...]\n\n"
          "Turns C, C++ and CUDA headers into a reference site, and runs the examples in their comments.\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-8s%s\n", commands[i].name, commands[i].summary);
    fputs("\nStart with `gantrydoc build include/`. `gantrydoc COMMAND --help` lists a command's options.\n"
          "`gantrydoc-doxygen` takes Doxygen's command line, for Sphinx, MkDocs and CMake to run.\n"
          "Exit status: 0 fine, 1 findings, 2 the command could not do its job.\n",
          out);
}

static ExitStatus run_command(char **argv, GError **error) {
    NearMiss miss = {.wanted = argv[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(argv[0], commands[i].name) == 0) {
            g_autofree char *name = g_strconcat("gantrydoc ", argv[0], NULL);
            g_set_prgname(name);
            return commands[i].run(argv, error);
        }
        near_miss_offer(&miss, commands[i].name);
    }
    g_autofree char *hint = miss.best ? near_miss_hint(&miss) : g_strdup("; `gantrydoc --help` lists them");
    fail(error, "there is no command '%s'%s", argv[0], hint);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    /* Only for the terminal's character set: the rest of a locale would change the bytes of a site. */
    setlocale(LC_CTYPE, "C.UTF-8");
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_TROUBLE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
        return EXIT_FINE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("gantrydoc " GANTRYDOC_VERSION);
        return EXIT_FINE;
    }
    g_autoptr(GError) error = NULL;
    ExitStatus status = run_command(argv + 1, &error);
    if (error)
        fprintf(stderr, "gantrydoc: error: %s\n", error->message);
    return (int)status;
}
