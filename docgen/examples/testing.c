/* What `gantrydoc test` can do with a model's examples. */

#include "examples/testing.h"

#include "base/error.h"
#include "examples/export.h"
#include "examples/junit.h"
#include "examples/planning.h"
#include "examples/report.h"
#include "runner/outcome.h"
#include "runner/runner.h"

static bool merge_from(json_t *entries, const char *path, GError **error) {
    g_autoptr(json_t) later = report_read(path, error);
    if (later)
        report_merge(entries, later);
    return later;
}

bool testing_merge(char **paths, const char *report, GError **error) {
    g_autoptr(json_t) entries = json_array();
    for (char **path = paths; *path; path++)
        if (!merge_from(entries, *path, error))
            return false;
    if (!report_write(report, entries, error))
        return false;
    printf("%s has the results of %zu examples\n", report, json_array_size(entries));
    return true;
}

bool testing_list(Model *model, const Settings *settings, const TestRequest *request, GError **error) {
    const Plan *plan = planning_make(model, settings, request->filters, error);
    for (size_t i = 0; plan && i < plan->count; i++)
        printf("%s\t%s:%d\n", plan->programs[i].id, plan->programs[i].file, plan->programs[i].line);
    return plan;
}

bool testing_export(Model *model, const Settings *settings, const TestRequest *request, const char *directory,
                    size_t *count, GError **error) {
    const Plan *plan = planning_make(model, settings, request->filters, error);
    if (!plan)
        return false;
    *count = plan->count;
    return export_write(directory, plan, settings, error);
}

static void drop_removed_examples(json_t *entries, const Model *model) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < model->examples.count; i++)
        g_hash_table_add(ids, (char *)model->examples.items[i]->id);
    for (size_t i = json_array_size(entries); i-- > 0;)
        if (!g_hash_table_contains(ids, report_text(json_array_get(entries, i), "id")))
            json_array_remove(entries, i);
}

static bool write_report(const Model *model, const TestRequest *request, const Runner *runner, GError **error) {
    const char *path = request->report;
    g_autoptr(json_t) entries = json_array();
    if (request->adds_to_report && g_file_test(path, G_FILE_TEST_EXISTS) && !merge_from(entries, path, error))
        return false;
    if (request->sees_every_example)
        drop_removed_examples(entries, model);

    g_autoptr(json_t) fresh = json_array();
    for (size_t i = 0; i < runner->plan->count; i++) {
        const Program *program = &runner->plan->programs[i];
        json_t *entry = json_loads(outcome_entry(runner, program, &runner->outcomes[i]), 0, NULL);
        if (json_array_append_new(fresh, entry) != 0)
            return fail(error, "can't write %s: the name of %s is not UTF-8", path, program->file);
    }
    report_merge(entries, fresh);
    return report_write(path, entries, error);
}

static bool run_and_report(const Model *model, const Settings *settings, const TestRequest *request, Runner *runner,
                           bool *has_new_failure, GError **error) {
    const char *problem = runner_open(runner);
    if (problem)
        return fail(error, "%s", problem);
    runner_run(runner);
    *has_new_failure = runner_summarize(runner);
    if (request->report && !write_report(model, request, runner, error))
        return false;
    return !request->junit || junit_write(request->junit, settings->project.name, runner, error);
}

bool testing_run(Model *model, const Settings *settings, const TestRequest *request, bool *has_new_failure,
                 GError **error) {
    const Plan *plan = planning_make(model, settings, request->filters, error);
    if (!plan)
        return false;
    Runner runner = {.plan = plan,
                     .cache = arena_printf(model->arena, "%s/examples", settings->cache),
                     .jobs = settings->jobs,
                     .compile_only = request->compile_only,
                     .require_gpu = request->require_gpu};
    bool done = run_and_report(model, settings, request, &runner, has_new_failure, error);
    runner_close(&runner);
    return done;
}
