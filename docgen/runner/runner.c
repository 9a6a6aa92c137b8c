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
    const Session *session;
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
static const char *missing_compiler(const Session *session) {
    const Plan *plan = session->plan;
    for (size_t i = 0; i < plan->count; i++) {
        ProgramLanguage language = plan->programs[i].language;
        bool named = plan->compilers[language] && *plan->compilers[language];
        bool optional = language == PROGRAM_CUDA && !named && !session->require_gpu;
        if (is_built(&plan->programs[i]) && !session->toolchains[language].found && !optional)
            return session->toolchains[language].name;
    }
    return NULL;
}

const char *runner_open(Session *session) {
    const Plan *plan = session->plan;
    session->outcomes = workers_share(plan->count * sizeof(Outcome));
    session->compilations = workers_share(sizeof(atomic_int));

    if (session->require_gpu || asks_for_gpu(plan))
        session->gpu = gpu_find();
    if (session->require_gpu && !session->gpu.present)
        return scrap_format("a GPU is required, and there is none: %s", session->gpu.absence);

    for (ProgramLanguage language = 0; language < PROGRAM_LANGUAGES; language++)
        session->toolchains[language] = toolchain_find(plan, language, &session->gpu);
    const char *compiler = missing_compiler(session);
    if (compiler)
        return scrap_format("can't find the compiler '%s'", compiler);

    Words visited = {0};
    if (!(session->library_hash = digest_sources(plan->sources, &visited)))
        return scrap_format("can't read '%s', which is among the library's sources", visited.items[visited.count - 1]);
    if (!disk_make_folder(session->cache))
        return scrap_format("can't write to the cache '%s': %s", session->cache, strerror(errno));
    return NULL;
}

static void judge_one(size_t index, void *context) {
    const Session *session = ((const Progress *)context)->session;
    double started = process_clock();
    Outcome outcome = {0};
    judge_program(session, &session->plan->programs[index], &outcome);
    outcome.seconds = process_clock() - started;
    session->outcomes[index] = outcome;
}

static void show_progress(size_t index, void *context) {
    Progress *progress = context;
    const Session *session = progress->session;
    Outcome *outcome = &session->outcomes[index];
    if (outcome->result == RESULT_FAILED && !*outcome->reason)
        outcome_set(outcome, RESULT_FAILED, "was not judged: the process that watched it was killed", "");

    bool explain = outcome->result == RESULT_COMPILED || outcome->result == RESULT_SKIPPED;
    int width = snprintf(NULL, 0, "%zu", session->plan->count);
    printf("[%*zu/%zu] %s: %s%s%s\n", width, ++progress->finished, session->plan->count,
           session->plan->programs[index].id, outcome_summary(session, outcome), explain ? ": " : "",
           explain ? outcome->reason : "");
    fflush(stdout);
}

void runner_run(const Session *session) {
    batch_build_all(session);
    workers_run(session->plan->count, session->jobs, judge_one, show_progress, &(Progress){.session = session});
}

static void build_one(size_t index, void *context) {
    const Session *session = context;
    const Program *program = &session->plan->programs[index];
    if (is_built(program) && session->toolchains[program->language].found)
        batch_build_one(session, program);
}

void runner_build(const Session *session) {
    batch_build_all(session);
    workers_run(session->plan->count, session->jobs, build_one, NULL, (void *)session);
    printf("The examples are built, with %d compilations.\n", *session->compilations);
}

static const char *totals(const Session *session) {
    size_t counts[RESULT_KINDS][PLACE_KINDS] = {0}, known = 0;
    for (size_t i = 0; i < session->plan->count; i++) {
        const Outcome *outcome = &session->outcomes[i];
        counts[outcome->result][outcome->result == RESULT_PASSED ? outcome->place : PLACE_HOST]++;
        known += outcome->result == RESULT_FAILED && session->plan->programs[i].known_failure;
    }
    Words parts = {0};
    for (Result result = 0; result < RESULT_KINDS; result++)
        for (Place place = 0; place < PLACE_KINDS; place++)
            if (counts[result][place])
                words_add(&parts, scrap_format("%zu %s%s", counts[result][place],
                                               outcome_summary(session, &(Outcome){.result = result, .place = place}),
                                               result == RESULT_FAILED && known
                                                   ? scrap_format(" (%zu of them in the baseline)", known)
                                                   : ""));
    return words_join(parts, ", ");
}

bool runner_summarize(const Session *session) {
    const Plan *plan = session->plan;
    bool new_failure = false, lacks_library = false;
    for (size_t i = 0; i < plan->count; i++) {
        const Program *program = &plan->programs[i];
        if (session->outcomes[i].result == RESULT_FAILED) {
            const char *finding = outcome_finding(program, &session->outcomes[i]);
            fprintf(stderr, "%s\n", finding);
            lacks_library |= strstr(finding, "undefined reference to") != NULL;
            new_failure |= !program->known_failure;
        }
    }
    if (lacks_library)
        fputs("note: name the library to link after `--`, as in `-- -Lbuild -lshapes`, or in [examples] link_flags\n",
              stderr);
    int compilations = *session->compilations;
    if (plan->count)
        printf("%zu example%s: %s. %d compilation%s.\n", plan->count, plan->count == 1 ? "" : "s", totals(session),
               compilations, compilations == 1 ? "" : "s");
    else
        puts("There are no examples.");
    return new_failure;
}

void runner_close(Session *session) {
    workers_unshare(session->outcomes, session->plan->count * sizeof(Outcome));
    workers_unshare(session->compilations, sizeof(atomic_int));
    scrap_release_all();
}
