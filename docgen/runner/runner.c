/* Builds and runs a plan's examples, side by side, and tells how it goes. */

#include "runner.h"

#include "batch.h"
#include "digest.h"
#include "disk.h"
#include "fault.h"
#include "judge.h"
#include "launcher.h"
#include "outcome.h"
#include "process.h"
#include "schedule.h"
#include "workers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Past this many examples, a line for each would bury the summary. */
enum { FEW_EXAMPLES = 12 };

typedef struct {
    const Runner *runner;
    size_t finished;
} Progress;

static bool has_any(const char *const *list) {
    return list && *list;
}

static bool asks_for_gpu(const Plan *plan) {
    for (size_t i = 0; i < plan->count; i++) {
        const Program *program = &plan->programs[i];
        if (program_is_built(program) && (program->needs == NEEDS_GPU || program->needs == NEEDS_GPU_OR_STAND_IN))
            return true;
    }
    return false;
}

/* Many machines lack nvcc, and there its examples are skipped. Any other missing compiler is a mistake. */
static const char *missing_compiler(const Runner *runner) {
    const Plan *plan = runner->plan;
    bool nvcc_is_optional = !has_any(plan->compilers[PROGRAM_CUDA]) && !runner->require_gpu;
    for (size_t i = 0; i < plan->count; i++) {
        const Toolchain *toolchain = runner_toolchain(runner, &plan->programs[i]);
        bool is_optional = toolchain == &runner->toolchains[PROGRAM_CUDA] && nvcc_is_optional;
        if (program_is_built(&plan->programs[i]) && !toolchain->found && !is_optional)
            return toolchain->name;
    }
    return NULL;
}

static const char *find_tools(Runner *runner) {
    const Plan *plan = runner->plan;
    bool has_back_end = plan->host_compile_flags != NULL;
    if (runner->require_gpu || has_back_end || asks_for_gpu(plan))
        runner->gpu = gpu_find();
    if (runner->require_gpu && !runner->gpu.present)
        return pool_format("a GPU is required, and there is none: %s", runner->gpu.absence);
    runner->uses_host_back_end = has_back_end && !runner->gpu.present;

    for (ProgramLanguage language = 0; language < PROGRAM_LANGUAGES; language++)
        runner->toolchains[language] = toolchain_find(plan, language, &runner->gpu, runner->uses_host_back_end);
    const char *compiler = missing_compiler(runner);
    if (compiler)
        return pool_format("can't find the compiler '%s'", compiler);

    runner->launcher = launcher_command(plan);
    if (runner->launcher.count && !runner->launcher.items[0] && !runner->compile_only)
        return pool_format("can't find the launcher '%s'", plan->launcher[0]);
    return NULL;
}

const char *runner_open(Runner *runner) {
    const Plan *plan = runner->plan;
    runner->outcomes = workers_share(plan->count * sizeof(Outcome));
    runner->tally = workers_share(sizeof(Tally));
    if (runner->keeps_output)
        runner->printed = workers_share(plan->count * KEPT_OUTPUT_SIZE);

    const char *problem = find_tools(runner);
    if (problem)
        return problem;
    Words visited = {0};
    if (!(runner->library_hash = digest_sources(plan->sources, &visited)))
        return pool_format("can't read '%s', which is among the library's sources", visited.items[visited.count - 1]);
    if (!disk_make_folder(runner->cache))
        return pool_format("can't write to the cache '%s': %s", runner->cache, strerror(errno));
    return NULL;
}

static void judge_one(size_t index, void *context) {
    const Runner *runner = ((const Progress *)context)->runner;
    if (fault_found(runner))
        return;
    double started = process_clock();
    Outcome outcome = {0};
    judge_program(runner, &runner->plan->programs[index], &outcome);
    outcome.seconds = process_clock() - started;
    runner->outcomes[index] = outcome;
}

static bool tells_of_each(const Runner *runner) {
    return runner->verbose || runner->plan->count <= FEW_EXAMPLES;
}

static void show_progress(size_t index, void *context) {
    Progress *progress = context;
    const Runner *runner = progress->runner;
    const Outcome *outcome = &runner->outcomes[index];
    const char *id = runner->plan->programs[index].id;
    if (outcome->result == RESULT_FAILED && !*outcome->reason)
        fault_record(runner, pool_format("the process that watched %s was killed, or could not be started", id));
    if (fault_found(runner) || runner->keeps_output)
        return;

    size_t count = runner->plan->count, finished = ++progress->finished;
    int width = snprintf(NULL, 0, "%zu", count);
    if (tells_of_each(runner)) {
        printf("[%*zu/%zu] %s: %s", width, finished, count, id, outcome_summary(runner, outcome));
        if (outcome->result == RESULT_COMPILED || outcome->result == RESULT_SKIPPED)
            printf(": %s", outcome->reason);
        putchar('\n');
    } else if (isatty(STDOUT_FILENO)) {
        printf(finished < count ? "[%*zu/%zu]\r" : "[%*zu/%zu]\n", width, finished, count);
    }
    fflush(stdout);
}

const char *runner_run(const Runner *runner) {
    if (!tells_of_each(runner) && !runner->keeps_output)
        printf("Building and running %zu examples\n", runner->plan->count);
    schedule_shared_builds(runner);
    workers_run(runner->plan->count, runner->jobs, judge_one, show_progress, &(Progress){.runner = runner});
    return fault_found(runner);
}

static void build_one(size_t index, void *context) {
    const Runner *runner = context;
    const Program *program = &runner->plan->programs[index];
    if (program_is_built(program) && runner_toolchain(runner, program)->found && !fault_found(runner))
        batch_build_one(runner, program);
}

const char *runner_build(const Runner *runner) {
    schedule_shared_builds(runner);
    workers_run(runner->plan->count, runner->jobs, build_one, NULL, (void *)runner);
    if (!fault_found(runner))
        printf("The examples are built, with %d compilations.\n", runner->tally->compilations);
    return fault_found(runner);
}

void runner_close(Runner *runner) {
    workers_unshare(runner->outcomes, runner->plan->count * sizeof(Outcome));
    workers_unshare(runner->tally, sizeof(Tally));
    if (runner->printed)
        workers_unshare(runner->printed, runner->plan->count * KEPT_OUTPUT_SIZE);
    pool_release_all();
}
