/* Builds and runs a plan's examples, side by side, and tells how it goes. */

#include "runner.h"

#include "batch.h"
#include "digest.h"
#include "disk.h"
#include "judge.h"
#include "outcome.h"
#include "process.h"
#include "workers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const Runner *runner;
    size_t finished;
} Progress;

static bool is_built(const Program *program) {
    return program->goal != GOAL_SKIP && program->goal != GOAL_REJECT;
}

static bool asks_for_gpu(const Plan *plan) {
    for (size_t i = 0; i < plan->count; i++) {
        const Program *program = &plan->programs[i];
        if (is_built(program) && (program->needs == NEEDS_GPU || program->needs == NEEDS_GPU_OR_STAND_IN))
            return true;
    }
    return false;
}

/* Many machines lack nvcc, and there its examples are skipped. Any other missing compiler is a mistake. */
static const char *missing_compiler(const Runner *runner) {
    const Plan *plan = runner->plan;
    for (size_t i = 0; i < plan->count; i++) {
        ProgramLanguage language = plan->programs[i].language;
        bool named = plan->compilers[language] && *plan->compilers[language];
        bool optional = language == PROGRAM_CUDA && !named && !runner->require_gpu;
        if (is_built(&plan->programs[i]) && !runner->toolchains[language].found && !optional)
            return runner->toolchains[language].name;
    }
    return NULL;
}

const char *runner_open(Runner *runner) {
    const Plan *plan = runner->plan;
    runner->outcomes = workers_share(plan->count * sizeof(Outcome));
    runner->compilations = workers_share(sizeof(atomic_int));

    if (runner->require_gpu || asks_for_gpu(plan))
        runner->gpu = gpu_find();
    if (runner->require_gpu && !runner->gpu.present)
        return pool_format("a GPU is required, and there is none: %s", runner->gpu.absence);

    for (ProgramLanguage language = 0; language < PROGRAM_LANGUAGES; language++)
        runner->toolchains[language] = toolchain_find(plan, language, &runner->gpu);
    const char *compiler = missing_compiler(runner);
    if (compiler)
        return pool_format("can't find the compiler '%s'", compiler);

    Words visited = {0};
    if (!(runner->library_hash = digest_sources(plan->sources, &visited)))
        return pool_format("can't read '%s', which is among the library's sources", visited.items[visited.count - 1]);
    if (!disk_make_folder(runner->cache))
        return pool_format("can't write to the cache '%s': %s", runner->cache, strerror(errno));
    return NULL;
}

static void judge_one(size_t index, void *context) {
    const Runner *runner = ((const Progress *)context)->runner;
    double started = process_clock();
    Outcome outcome = {0};
    judge_program(runner, &runner->plan->programs[index], &outcome);
    outcome.seconds = process_clock() - started;
    runner->outcomes[index] = outcome;
}

static void show_progress(size_t index, void *context) {
    Progress *progress = context;
    const Runner *runner = progress->runner;
    Outcome *outcome = &runner->outcomes[index];
    if (outcome->result == RESULT_FAILED && !*outcome->reason)
        outcome_set(outcome, RESULT_FAILED, "was not judged: the process that watched it was killed", "");

    bool explain = outcome->result == RESULT_COMPILED || outcome->result == RESULT_SKIPPED;
    int width = snprintf(NULL, 0, "%zu", runner->plan->count);
    printf("[%*zu/%zu] %s: %s%s%s\n", width, ++progress->finished, runner->plan->count,
           runner->plan->programs[index].id, outcome_summary(runner, outcome), explain ? ": " : "",
           explain ? outcome->reason : "");
    fflush(stdout);
}

void runner_run(const Runner *runner) {
    batch_build_all(runner);
    workers_run(runner->plan->count, runner->jobs, judge_one, show_progress, &(Progress){.runner = runner});
}

static void build_one(size_t index, void *context) {
    const Runner *runner = context;
    const Program *program = &runner->plan->programs[index];
    if (is_built(program) && runner->toolchains[program->language].found)
        batch_build_one(runner, program);
}

void runner_build(const Runner *runner) {
    batch_build_all(runner);
    workers_run(runner->plan->count, runner->jobs, build_one, NULL, (void *)runner);
    printf("The examples are built, with %d compilations.\n", *runner->compilations);
}

static const char *totals(const Runner *runner) {
    size_t counts[RESULT_KINDS][PLACE_KINDS] = {0}, known = 0;
    for (size_t i = 0; i < runner->plan->count; i++) {
        const Outcome *outcome = &runner->outcomes[i];
        counts[outcome->result][outcome->result == RESULT_PASSED ? outcome->place : PLACE_HOST]++;
        known += outcome->result == RESULT_FAILED && runner->plan->programs[i].known_failure;
    }
    Words parts = {0};
    for (Result result = 0; result < RESULT_KINDS; result++)
        for (Place place = 0; place < PLACE_KINDS; place++)
            if (counts[result][place])
                words_add(&parts, pool_format("%zu %s%s", counts[result][place],
                                              outcome_summary(runner, &(Outcome){.result = result, .place = place}),
                                              result == RESULT_FAILED && known
                                                  ? pool_format(" (%zu of them in the baseline)", known)
                                                  : ""));
    return words_join(parts, ", ");
}

bool runner_summarize(const Runner *runner) {
    const Plan *plan = runner->plan;
    bool new_failure = false, lacks_library = false;
    for (size_t i = 0; i < plan->count; i++) {
        const Program *program = &plan->programs[i];
        if (runner->outcomes[i].result == RESULT_FAILED) {
            const char *finding = outcome_finding(program, &runner->outcomes[i]);
            fprintf(stderr, "%s\n", finding);
            lacks_library |= strstr(finding, "undefined reference to") != NULL;
            new_failure |= !program->known_failure;
        }
    }
    if (lacks_library)
        fputs("note: name the library to link after `--`, as in `-- -Lbuild -lshapes`, or in [examples] link_flags\n",
              stderr);
    int compilations = *runner->compilations;
    if (plan->count)
        printf("%zu example%s: %s. %d compilation%s.\n", plan->count, plan->count == 1 ? "" : "s", totals(runner),
               compilations, compilations == 1 ? "" : "s");
    else
        puts("There are no examples.");
    return new_failure;
}

void runner_close(Runner *runner) {
    workers_unshare(runner->outcomes, runner->plan->count * sizeof(Outcome));
    workers_unshare(runner->compilations, sizeof(atomic_int));
    pool_release_all();
}
