/* `gantrydoc build`: writes the site. */
#include "base/cache_limit.h"
#include "base/files.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/history.h"
#include "cli/releases.h"
#include "cli/stages.h"
#include "cli/stamp.h"
#include "model/coverage.h"
#include "output/outputs.h"
#include "settings/readers.h"

static const char summary[] = "Writes the reference site for C, C++ and CUDA headers. It never runs an example.\n\n"
                              "An INPUT is a header or a folder of them. With none, gantrydoc.ini names them.";
static const char epilogue[] = "Examples:\n"
                               "  gantrydoc build include/\n"
                               "  gantrydoc build include/ -o site --format html,man -- -DSHAPES_API=\n"
                               "  gantrydoc build --release 1.2 -o public\n"
                               "  gantrydoc build --doxyfile Doxyfile\n";

typedef struct {
    char *directory, *formats, *release;
    char **results;
    gboolean strict;
} BuildOptions;

static void build_options_clear(BuildOptions *options) {
    g_free(options->directory);
    g_free(options->formats);
    g_free(options->release);
    g_strfreev(options->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BuildOptions, build_options_clear)

static bool apply_options(Settings *settings, const BuildOptions *options, GError **error) {
    if (options->directory)
        settings->output.directory = options_path(settings, options->directory);
    if (options->results)
        settings->examples.results.count = 0;
    for (char **path = options->results; path && *path; path++) {
        /* The settings may name receipts that no run has written yet, but the command line means this very file. */
        g_autofree char *text = file_read_text(*path, TEXT_SIZE_LIMIT, NULL, error);
        if (!text)
            return false;
        LIST_PUSH(settings->arena, settings->examples.results, options_path(settings, *path));
    }
    return !options->formats || formats_parse(settings, options->formats, error);
}

/* A library that has hardly any doc comments mostly has ordinary ones. */
static const char *advice_on_comments(const Model *model, const Settings *settings) {
    enum { FEWEST_SYMBOLS = 50, SYMBOLS_PER_COMMENT = 20 };
    Coverage coverage = coverage_measure(model);
    bool lacks_comments =
        coverage.total >= FEWEST_SYMBOLS && coverage.documented * SYMBOLS_PER_COMMENT < coverage.total;
    if (!lacks_comments || settings->input.plain_comments)
        return "";
    return "Few symbols have a doc comment. `--set input.plain_comments=true` takes ordinary comments too.\n";
}

static BuildReport report_on(Model *model, const Settings *settings) {
    char *warnings = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&warnings, &size);
    diagnostics_print(&model->diagnostics, SEVERITY_WARNING, &settings->check.disable, stream);
    fclose(stream);
    g_autofree char *here = g_get_current_dir();
    const char *directory = path_relative(model->arena, here, settings->output.directory);
    return (BuildReport){
        arena_own(settings->arena, warnings, free),
        arena_printf(settings->arena, "%sDocumented %u symbols from %u header%s in %s\n",
                     advice_on_comments(model, settings), model->symbols.count, model->files.count,
                     model->files.count == 1 ? "" : "s",
                     g_str_has_prefix(directory, "..") ? settings->output.directory : directory),
    };
}

/* Its cause may pass, as a lack of memory does, or lie in a file that clang died before it could name. */
static bool has_left_out_a_file(const Model *model) {
    for (size_t i = 0; i < model->diagnostics.count; i++)
        if (g_str_equal(model->diagnostics.items[i].check, "unreadable"))
            return true;
    return false;
}

static bool build(const Settings *settings, const Stamp *stamp, BuildReport *report, GError **error) {
    g_autoptr(Model) model = stages_run_for_site(settings, error);
    bool is_complete = model && history_add(model, settings, error);
    g_autoptr(Folder) folder = is_complete ? folder_open(settings->output.directory, error) : NULL;
    bool written = folder && outputs_write_to(model, settings, folder, error);
    progress_clear();
    if (!written)
        return false;
    *report = report_on(model, settings);
    if (!has_left_out_a_file(model))
        stamp_save(stamp, folder, *report);
    cache_trim(settings->cache, settings->cache_limit);
    return true;
}

ExitStatus command_build(char **argv, GError **error) {
    g_auto(BuildOptions) own = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&own.directory, "Write to DIR (default: build/docs)", "DIR"},
        {"format", 0, 0, G_OPTION_ARG_STRING, (void *)&own.formats,
         "Any of html,json,markdown,man,xml (default: html,json)", "LIST"},
        {"release", 0, 0, G_OPTION_ARG_STRING, (void *)&own.release,
         "Write to DIR/NAME, as one of several releases with a switcher", "NAME"},
        {"results", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&own.results,
         "Label examples from this report of `test`; may be repeated", "FILE"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &own.strict, "Exit with 1 if there is a warning", NULL},
        {0},
    };
    g_auto(Options) options = {0};
    if (!options_parse(&options, argv, summary, entries, epilogue, error))
        return EXIT_TROUBLE;
    g_autoptr(Settings) settings = options_settings(&options, error);
    if (!settings || !apply_options(settings, &own, error) || !releases_prepare(settings, own.release, error))
        return EXIT_TROUBLE;
    Stamp stamp = stamp_for(settings, argv);
    BuildReport report = {0};
    if (!stamp_is_current(&stamp, &report) && !build(settings, &stamp, &report, error))
        return EXIT_TROUBLE;
    if (own.release && !releases_update(settings, error))
        return EXIT_TROUBLE;
    fputs(report.warnings, stderr);
    fputs(report.summary, stdout);
    return own.strict && *report.warnings ? EXIT_FINDINGS : EXIT_FINE;
}
