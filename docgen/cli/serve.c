/* `gantrydoc serve`: shows the site in a browser, and keeps it up to date.
 *
 * One thread takes turns at answering and at building, so no request sees half a site. */
#include "base/error.h"
#include "base/file_changes.h"
#include "base/file_log.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/history.h"
#include "cli/server.h"
#include "cli/stages.h"
#include "output/outputs.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_PORT = 8000, HIGHEST_PORT = 65535, MILLISECONDS_BETWEEN_LOOKS = 250 };

static const char summary[] =
    "Serves the site to this machine alone, builds it again when a file changes, and reloads\n"
    "the pages that are open. It leaves the output folder as it is, and runs no example.";
static const char epilogue[] = "Examples:\n"
                               "  gantrydoc serve include/\n"
                               "  gantrydoc serve --port 9000\n";

static volatile sig_atomic_t interrupted;

static void note_interruption(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static bool build(const Options *options, const char *folder, GError **error) {
    file_log_clear();
    g_autoptr(Settings) settings = options_settings(options, error);
    if (!settings)
        return false;
    settings->output.directory = folder;
    settings->output.formats = FORMAT_HTML | FORMAT_JSON;
    settings->output.tagfile = NULL;
    g_autoptr(Model) model = stages_run_for_site(settings, error);
    bool written = model && history_add(model, settings, error) && outputs_write(model, settings, error);
    progress_clear();
    if (written)
        diagnostics_print(&model->diagnostics, SEVERITY_WARNING, &settings->check.disable, stderr);
    return written;
}

static void rebuild(const Options *options, const char *folder, Server *server) {
    g_autoptr(GError) error = NULL;
    if (!build(options, folder, &error)) {
        fprintf(stderr, "gantrydoc: error: %s\nThe site stays as it was.\n", error->message);
        server_reload_pages(server, error->message);
        return;
    }
    server_reload_pages(server, NULL);
    puts("Built again");
}

/* Polling also works on network and container mounts, where no events arrive. */
static bool inputs_have_changed(void) {
    g_autoptr(GBytes) inputs = file_log_save();
    return !file_log_is_current(inputs, 1);
}

static bool serve(const Options *options, const char *folder, int port, GError **error) {
    g_autoptr(Server) server = server_start(folder, port, error);
    if (!server || !build(options, folder, error))
        return false;
    printf("Serving at http://127.0.0.1:%d/ until Ctrl+C\n", server_port(server));
    while (!interrupted) {
        fflush(stdout);
        server_run(server, MILLISECONDS_BETWEEN_LOOKS);
        if (!interrupted && inputs_have_changed())
            rebuild(options, folder, server);
    }
    return true;
}

ExitStatus command_serve(char **argv, GError **error) {
    int port = DEFAULT_PORT;
    const GOptionEntry entries[] = {
        {"port", 0, 0, G_OPTION_ARG_INT, &port, "Listen on port N; 0 takes any free one (default: 8000)", "N"},
        {0},
    };
    g_auto(Options) options = {0};
    if (!options_parse(&options, argv, summary, entries, epilogue, error))
        return EXIT_TROUBLE;
    if (port < 0 || port > HIGHEST_PORT) {
        fail(error, "--port %d is not between 0 and %d", port, HIGHEST_PORT);
        return EXIT_TROUBLE;
    }
    g_autofree char *scratch = g_dir_make_tmp("gantrydoc-serve-XXXXXX", error);
    if (!scratch)
        return EXIT_TROUBLE;
    signal(SIGINT, note_interruption);
    signal(SIGTERM, note_interruption);
    signal(SIGHUP, note_interruption);
    char *folder = realpath(scratch, NULL);
    bool served = serve(&options, folder, port, error);
    free(folder);
    file_remove_tree(scratch);
    return served ? EXIT_FINE : EXIT_TROUBLE;
}
