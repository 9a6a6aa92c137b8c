/* `gantrydoc test`: builds and runs the documented examples, or lists or exports them. */

#include "base/error.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "examples/export.h"
#include "examples/junit.h"
#include "examples/planning.h"
#include "examples/report.h"
#include "passes/passes.h"
#include "runner/outcome.h"
#include "runner/runner.h"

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
    gboolean list, compile_only;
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
    return check_writable(options->report, error) && check_writable(options->junit, error);
}

static bool merge_from(json_t *entries, const char *path, GError **error) {
    g_autoptr(json_t) later = report_read(path, error);
    if (later)
        report_merge(entries, later);
    return later;
}

static bool merge_reports(const TestOptions *options, GError **error) {
    g_autoptr(json_t) entries = json_array();
    for (char **path = options->merged; *path; path++)
        if (!merge_from(entries, *path, error))
            return false;
    if (!report_write(options->report, entries, error))
        return false;
    printf("%s has the results of %zu examples\n", options->report, json_array_size(entries));
    return true;
}

static void drop_removed_examples(json_t *entries, const Model *model) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < model->examples.count; i++)
        g_hash_table_add(ids, (char *)model->examples.items[i]->id);
    for (size_t i = json_array_size(entries); i-- > 0;)
        if (!g_hash_table_contains(ids, report_text(json_array_get(entries, i), "id")))
            json_array_remove(entries, i);
}

typedef struct {
    const TestOptions *options;
    Settings *settings;
    Model *model;
    bool report_is_receipts; /* The settings name it, so a run adds to it. */
    bool sees_every_example;
} Test;

static bool write_report(const Test *test, const Session *session, GError **error) {
    const char *path = test->options->report;
    g_autoptr(json_t) entries = json_array();
    if (test->report_is_receipts && g_file_test(path, G_FILE_TEST_EXISTS) && !merge_from(entries, path, error))
        return false;
    if (test->sees_every_example)
        drop_removed_examples(entries, test->model);

    g_autoptr(json_t) fresh = json_array();
    for (size_t i = 0; i < session->plan->count; i++) {
        const Program *program = &session->plan->programs[i];
        json_t *entry = json_loads(outcome_entry(session, program, &session->outcomes[i]), 0, NULL);
        if (json_array_append_new(fresh, entry) != 0)
            return fail(error, "can't write %s: the name of %s is not UTF-8", path, program->file);
    }
    report_merge(entries, fresh);
    return report_write(path, entries, error);
}

static ExitStatus run_session(const Test *test, Session *session, GError **error) {
    const char *problem = runner_open(session);
    if (problem) {
        fail(error, "%s", problem);
        return EXIT_TROUBLE;
    }
    runner_run(session);
    bool has_new_failure = runner_summarize(session);
    const TestOptions *options = test->options;
    if ((options->report && !write_report(test, session, error)) ||
        (options->junit && !junit_write(options->junit, test->settings->project.name, session, error)))
        return EXIT_TROUBLE;
    return has_new_failure ? EXIT_FINDINGS : EXIT_FINE;
}

static ExitStatus carry_out(const Test *test, const Plan *plan, GError **error) {
    const TestOptions *options = test->options;
    for (size_t i = 0; options->list && i < plan->count; i++)
        printf("%s\t%s:%d\n", plan->programs[i].id, plan->programs[i].file, plan->programs[i].line);
    if (options->export_to &&
        !export_write(options_path(test->settings, options->export_to), plan, test->settings, error))
        return EXIT_TROUBLE;
    if (options->export_to && !options->list)
        printf("Exported %zu example%s to %s\n", plan->count, plan->count == 1 ? "" : "s", options->export_to);
    if (options->list || options->export_to)
        return EXIT_FINE;

    Session session = {.plan = plan,
                       .cache = arena_printf(test->model->arena, "%s/examples", test->settings->cache),
                       .jobs = test->settings->jobs,
                       .compile_only = options->compile_only,
                       .require_gpu = options->require};
    ExitStatus status = run_session(test, &session, error);
    runner_close(&session);
    return status;
}

static ExitStatus test_project(const Options *shared, const TestOptions *options, GError **error) {
    g_autoptr(Settings) settings = options_settings(shared, error);
    if (!settings)
        return EXIT_TROUBLE;
    Test test = {options, settings, .sees_every_example = !shared->inputs};
    test.report_is_receipts =
        options->report && string_list_contains(&settings->examples.results, options_path(settings, options->report));
    /* A test has no use for labels. */
    settings->examples.results.count = 0;
    if (options->baseline)
        settings->examples.baseline = options_path(settings, options->baseline);
    else if (options->report && g_strcmp0(settings->examples.baseline, options_path(settings, options->report)) == 0)
        settings->examples.baseline = NULL; /* This run records it. */

    g_autoptr(Model) model = test.model = passes_run(settings, error);
    progress_clear();
    const Plan *plan = model ? planning_make(model, settings, options->filters, error) : NULL;
    if (!plan)
        return EXIT_TROUBLE;
    diagnostics_print(&model->diagnostics, SEVERITY_WARNING, &settings->check.disable, stderr);
    return carry_out(&test, plan, error);
}

ExitStatus command_test(char **argv, GError **error) {
    g_auto(TestOptions) own = {0};
    const GOptionEntry entries[] = {
        {"filter", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&own.filters,
         "Take only examples whose id, symbol or file matches; may be repeated", "GLOB"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &own.list, "Print each example's id and place, and run none", NULL},
        {"compile-only", 0, 0, G_OPTION_ARG_NONE, &own.compile_only, "Compile and link, and run none", NULL},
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
        return merge_reports(&own, error) ? EXIT_FINE : EXIT_TROUBLE;
    return test_project(&shared, &own, error);
}
