/* `gantrydoc test`: builds and runs the documented examples, or lists or exports them. */

#include "base/error.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/stages.h"
#include "examples/testing.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char summary[] =
    "Compiles and runs the examples in comments and manual pages, on a GPU where they need one.\n"
    "This runs the code that it finds, with your rights.\n\n"
    "An INPUT is a header or a folder of them. With none, gantrydoc.ini names them.";
static const char epilogue[] = "Examples:\n"
                               "  gantrydoc test include/ -- -Lbuild -lshapes\n"
                               "  gantrydoc test --filter 'geo::Grid::*' --junit examples.xml\n"
                               "  gantrydoc test --require gpu --report receipts.json\n"
                               "  gantrydoc test --merge shard1.json --merge shard2.json --report receipts.json\n";

typedef struct {
    char **filters, **merged;
    char *require, *export_to, *report, *junit, *baseline;
    gboolean list, compile_only, update, verbose;
} TestOptions;

static void test_options_clear(TestOptions *options) {
    g_strfreev(options->filters);
    g_strfreev(options->merged);
    char *texts[] = {options->require, options->export_to, options->report, options->junit, options->baseline};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestOptions, test_options_clear)

/* Finds out before a long run that its results could not be kept. */
static bool check_writable(const char *path, GError **error) {
    if (!path)
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, "can't write %s: it is not an ordinary file", path);
    return (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK) == 0) ||
           fail(error, "can't write %s: %s", path, g_strerror(errno));
}

static bool check_options(const TestOptions *options, GError **error) {
    if (options->require && g_ascii_strcasecmp(options->require, "gpu") != 0)
        return fail(error, "--require takes 'gpu', not '%s'", options->require);
    if (options->merged && !options->report)
        return fail(error, "--merge needs --report, to say where the merged report goes");
    if (options->export_to && options->require)
        return fail(error, "--export runs nothing; configure the exported project with -DGANTRYDOC_REQUIRE_GPU=ON");
    if (options->export_to && options->compile_only)
        return fail(error, "--export and --compile-only don't go together; set `default = compile` in [examples]");
    if (options->export_to && (options->report || options->junit))
        return fail(error, "--export runs nothing; CTest writes report.json in the exported project's build folder");
    if (options->update && (options->export_to || options->list || options->merged || options->compile_only))
        return fail(error,
                    "--update has to run the examples, and --export, --list, --merge and --compile-only run none");
    return check_writable(options->report, error) && check_writable(options->junit, error);
}

static const char *optional_path(Settings *settings, const char *path) {
    return path ? options_path(settings, path) : NULL;
}

/* Most warnings are about the pages. Many of them would bury the examples' results, so then they are only counted. */
static void print_warnings(Model *model, const Settings *settings, bool verbose) {
    enum { FEW_WARNINGS = 5 };
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    size_t count = diagnostics_print(&model->diagnostics, SEVERITY_WARNING, &settings->check.disable, stream);
    fclose(stream);
    if (verbose || count <= FEW_WARNINGS)
        fputs(text, stderr);
    else
        fprintf(stderr, "There are %zu warnings about the headers and comments; `gantrydoc check` shows them.\n",
                count);
}

static bool update_outputs(const Settings *settings, const TestRequest *request, GError **error) {
    g_autoptr(Model) model = stages_run(settings, error);
    progress_clear();
    return model && testing_update(model, settings, request, error);
}

static ExitStatus test_project(const Options *shared, const TestOptions *options, GError **error) {
    g_autoptr(Settings) settings = options_settings(shared, error);
    if (!settings)
        return EXIT_TROUBLE;
    const char *report = optional_path(settings, options->report);
    TestRequest request = {.filters = options->filters,
                           .compile_only = options->compile_only,
                           .require_gpu = options->require,
                           .verbose = options->verbose,
                           .report = options->report,
                           .adds_to_report = report && string_list_contains(&settings->examples.results, report),
                           .sees_every_example = !shared->inputs,
                           .junit = options->junit};
    /* A test has no use for labels. */
    settings->examples.results.count = 0;
    if (options->baseline)
        settings->examples.baseline = options_path(settings, options->baseline);
    else if (report && g_strcmp0(settings->examples.baseline, report) == 0)
        settings->examples.baseline = NULL; /* This run records it. */

    /* An example that was updated is a new one, so it is read and run again like all the others. */
    if (options->update && !update_outputs(settings, &request, error))
        return EXIT_TROUBLE;
    g_autoptr(Model) model = stages_run(settings, error);
    progress_clear();
    if (!model)
        return EXIT_TROUBLE;
    print_warnings(model, settings, options->verbose);
    if (options->list && !testing_list(model, settings, &request, error))
        return EXIT_TROUBLE;
    if (options->export_to) {
        size_t count = 0;
        if (!testing_export(model, settings, &request, options_path(settings, options->export_to), &count, error))
            return EXIT_TROUBLE;
        if (!options->list)
            printf("Exported %zu example%s to %s\n", count, count == 1 ? "" : "s", options->export_to);
    }
    if (options->list || options->export_to)
        return EXIT_FINE;

    bool has_new_failure = false;
    if (!testing_run(model, settings, &request, &has_new_failure, error))
        return EXIT_TROUBLE;
    return has_new_failure ? EXIT_FINDINGS : EXIT_FINE;
}

ExitStatus command_test(char **argv, GError **error) {
    g_auto(TestOptions) own = {0};
    const GOptionEntry entries[] = {
        {"filter", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&own.filters,
         "Take only examples whose id, symbol or file matches; may be repeated", "GLOB"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &own.list, "Print each example's id and place, and run none", NULL},
        {"compile-only", 0, 0, G_OPTION_ARG_NONE, &own.compile_only, "Compile and link, and run none", NULL},
        {"update", 0, 0, G_OPTION_ARG_NONE, &own.update, "Write what examples print into their `// Output:` lines",
         NULL},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &own.verbose, "Tell of each example, and show each failure in full",
         NULL},
        {"require", 0, 0, G_OPTION_ARG_STRING, (void *)&own.require, "Fail if there is no GPU", "gpu"},
        {"export", 0, 0, G_OPTION_ARG_FILENAME, (void *)&own.export_to,
         "Write a CMake project with a test for each example, and run none", "DIR"},
        {"report", 0, 0, G_OPTION_ARG_FILENAME, (void *)&own.report, "Write the results as JSON", "FILE"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, (void *)&own.junit, "Write the results as JUnit XML", "FILE"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, (void *)&own.baseline,
         "Don't fail on examples that failed in this report", "FILE"},
        {"merge", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&own.merged,
         "Merge this report into the one that --report writes, and run none; may be repeated", "FILE"},
        {0},
    };
    g_auto(Options) shared = {0};
    if (!options_parse(&shared, argv, summary, entries, epilogue, error) || !check_options(&own, error))
        return EXIT_TROUBLE;
    if (own.merged)
        return testing_merge(own.merged, own.report, error) ? EXIT_FINE : EXIT_TROUBLE;
    return test_project(&shared, &own, error);
}
