/* What `gantrydoc test` can do with a model's examples. */

#include "examples/testing.h"

#include "base/cache_limit.h"
#include "base/error.h"
#include "examples/export.h"
#include "examples/junit.h"
#include "examples/planning.h"
#include "examples/report.h"
#include "examples/update.h"
#include "runner/outcome.h"
#include "runner/runner.h"
#include "runner/summary.h"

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
    report_follow_examples(entries, model);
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
    const char *fault = runner_run(runner);
    if (fault)
        return fail(error, "%s. That is no fault of an example, so no result is kept", fault);
    *has_new_failure = summary_print(runner);
    if (request->report && !write_report(model, request, runner, error))
        return false;
    return !request->junit || junit_write(request->junit, settings->project.name, runner, error);
}

static Runner new_runner(Model *model, const Settings *settings, const TestRequest *request, const Plan *plan) {
    return (Runner){.plan = plan,
                    .cache = arena_printf(model->arena, "%s/examples", settings->cache),
                    .jobs = settings->jobs,
                    .compile_only = request->compile_only,
                    .require_gpu = request->require_gpu,
                    .verbose = request->verbose};
}

bool testing_run(Model *model, const Settings *settings, const TestRequest *request, bool *has_new_failure,
                 GError **error) {
    const Plan *plan = planning_make(model, settings, request->filters, error);
    if (!plan)
        return false;
    Runner runner = new_runner(model, settings, request, plan);
    int hold = cache_hold(settings->cache);
    bool done = run_and_report(model, settings, request, &runner, has_new_failure, error);
    runner_close(&runner);
    cache_release(hold);
    cache_trim(settings->cache, settings->cache_limit);
    return done;
}

static Plan with_expected_output(Arena *arena, const Plan *plan) {
    Program *programs = arena_alloc(arena, (plan->count + 1) * sizeof *programs);
    Plan chosen = *plan;
    chosen.programs = programs;
    chosen.count = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->programs[i].output && plan->programs[i].goal == GOAL_RUN)
            programs[chosen.count++] = plan->programs[i];
    return chosen;
}

static bool run_and_update(Model *model, Runner *runner, GError **error) {
    const char *problem = runner_open(runner);
    if (!problem)
        problem = runner_run(runner);
    if (problem)
        return fail(error, "%s", problem);
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < runner->plan->count; i++)
        if (runner->outcomes[i].result == RESULT_FAILED && runner->outcomes[i].cause == CAUSE_OUTPUT)
            g_hash_table_insert(printed, (char *)runner->plan->programs[i].id, runner->printed[i]);
    return update_outputs(model, printed, KEPT_OUTPUT_SIZE - 1, error);
}

bool testing_update(Model *model, const Settings *settings, const TestRequest *request, GError **error) {
    const Plan *plan = planning_make(model, settings, request->filters, error);
    if (!plan)
        return false;
    Plan chosen = with_expected_output(model->arena, plan);
    Runner runner = new_runner(model, settings, request, &chosen);
    runner.keeps_output = true;
    int hold = cache_hold(settings->cache);
    bool done = run_and_update(model, &runner, error);
    runner_close(&runner);
    cache_release(hold);
    return done;
}
