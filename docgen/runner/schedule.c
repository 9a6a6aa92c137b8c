/* Chooses the batches.
 *
 * An example may follow another in a batch if its headers start with all of the other's, in the same order. Then each
 * is compiled after just the headers that it would have alone:
 *
 *   <scan.h>    <scan.h> <policy.h>    <sort.h>    ->    the first two share a batch */

#include "schedule.h"

#include "batch.h"
#include "digest.h"
#include "precompile.h"
#include "workers.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_LIMIT = 32 };

typedef struct {
    const Program *program;
    const char *family;  /* Differs between those that can't share a batch, whatever they include. */
    const char *headers; /* One on each line: its includes at first, and later all that they bring in. */
} Candidate;

typedef struct {
    const Runner *runner;
    Candidate *candidates;
    size_t count;
    Target *searches; /* For headers; one for each way in which the includes of a family are written. */
    Batch *batches;
} Schedule;

static const char *family_of(const Runner *runner, const Program *program) {
    const char *steps = "compile and link";
    /* With an error in it, even one that doesn't count, a source gets only through the compiler's first steps. */
    if (program->goal == GOAL_CHECK)
        steps = strstr(program->parts.body, OMITTED_NAME) ? "parse" : "compile";
    return DIGEST(runner_toolchain(runner, program)->key, steps, program->parts.prologue, program->parts.shared);
}

static bool is_due(const Runner *runner, const Program *program) {
    return program_is_built(program) && runner_toolchain(runner, program)->found && batch_is_due(runner, program);
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    int order = strcmp(a->family, b->family);
    if (order == 0)
        order = strcmp(a->headers, b->headers);
    return order ? order : (a->program > b->program) - (a->program < b->program);
}

static bool can_follow(const Candidate *earlier, const Candidate *later) {
    return strcmp(earlier->family, later->family) == 0 &&
           strncmp(earlier->headers, later->headers, strlen(earlier->headers)) == 0;
}

/* ---- Headers ---- */

static Target header_search(const Runner *runner, const Program *program) {
    const char *source = pool_format("%s%s", program->parts.prologue, program->parts.includes);
    return target_new(runner, runner_toolchain(runner, program), TARGET_OBJECT, DIGEST("headers", source), source);
}

static void search(size_t index, void *context) {
    target_find_headers(&((const Schedule *)context)->searches[index]);
}

static bool repeats_includes(const Candidate *candidates, size_t index) {
    return index > 0 && can_follow(&candidates[index - 1], &candidates[index]) &&
           strcmp(candidates[index - 1].program->parts.includes, candidates[index].program->parts.includes) == 0;
}

/* Includes that are written differently may bring in the same headers, which only the compiler can tell. */
static void ask_for_headers(Schedule *schedule) {
    Candidate *candidates = schedule->candidates;
    size_t searches = 0, *search_of = pool_alloc(schedule->count * sizeof *search_of);
    schedule->searches = pool_alloc(schedule->count * sizeof(Target));
    for (size_t i = 0; i < schedule->count; i++) {
        if (!repeats_includes(candidates, i))
            schedule->searches[searches++] = header_search(schedule->runner, candidates[i].program);
        search_of[i] = searches - 1;
    }
    workers_run(searches, schedule->runner->jobs, search, NULL, schedule);
    for (size_t i = 0; i < schedule->count; i++) {
        if (i > 0 && search_of[i] == search_of[i - 1]) {
            candidates[i].headers = candidates[i - 1].headers;
            continue;
        }
        Words headers = target_headers(&schedule->searches[search_of[i]]);
        if (headers.count)
            candidates[i].headers = pool_format("%s\n", words_join(headers, "\n"));
    }
}

/* Whether the includes as they are written already leave one run of candidates in each family. */
static bool spelling_suffices(const Schedule *schedule) {
    for (size_t i = 1; i < schedule->count; i++) {
        const Candidate *earlier = &schedule->candidates[i - 1], *later = &schedule->candidates[i];
        if (strcmp(earlier->family, later->family) == 0 && !can_follow(earlier, later))
            return false;
    }
    return true;
}

/* ---- Batches ---- */

static int larger_first(const void *left, const void *right) {
    const Batch *a = left, *b = right;
    return (a->count < b->count) - (a->count > b->count);
}

/* Sorted, a list of headers comes just before those that start with it. Returns the number of batches. */
static size_t cut_into_batches(Schedule *schedule) {
    const Program **programs = pool_alloc(schedule->count * sizeof(Program *));
    schedule->batches = pool_alloc(schedule->count * sizeof(Batch));
    size_t count = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        programs[i] = schedule->candidates[i].program;
        bool joins_last = i > 0 && schedule->batches[count - 1].count < BATCH_LIMIT &&
                          can_follow(&schedule->candidates[i - 1], &schedule->candidates[i]);
        if (joins_last)
            schedule->batches[count - 1].count++;
        else
            schedule->batches[count++] = (Batch){&programs[i], 1};
    }
    qsort(schedule->batches, count, sizeof(Batch), larger_first);
    return count;
}

static void build_batch(size_t index, void *context) {
    const Schedule *schedule = context;
    batch_build(schedule->runner, schedule->batches[index]);
}

/* Precompiles for the batches, and for each program that is due and is in none of them. */
static void precompile_for(const Runner *runner, const Batch *batches, size_t batch_count) {
    const Program **sources = pool_alloc(runner->plan->count * sizeof(Program *));
    size_t count = 0;
    for (size_t i = 0; i < batch_count; i++)
        sources[count++] = batches[i].first[0];
    for (size_t i = 0; i < runner->plan->count; i++) {
        const Program *program = &runner->plan->programs[i];
        bool is_in_batch = batch_count > 0 && program->parts.body;
        if (!is_in_batch && runner_toolchain(runner, program)->can_precompile && is_due(runner, program))
            sources[count++] = program;
    }
    precompile_leads(runner, sources, count);
}

void schedule_shared_builds(const Runner *runner) {
    Schedule schedule = {.runner = runner, .candidates = pool_alloc(runner->plan->count * sizeof(Candidate))};
    for (size_t i = 0; i < runner->plan->count; i++) {
        const Program *program = &runner->plan->programs[i];
        if (program->parts.body && is_due(runner, program))
            schedule.candidates[schedule.count++] =
                (Candidate){program, family_of(runner, program), program->parts.includes};
    }
    qsort(schedule.candidates, schedule.count, sizeof(Candidate), compare_candidates);
    if (!spelling_suffices(&schedule)) {
        ask_for_headers(&schedule);
        qsort(schedule.candidates, schedule.count, sizeof(Candidate), compare_candidates);
    }
    size_t batch_count = cut_into_batches(&schedule);
    precompile_for(runner, schedule.batches, batch_count);
    if (batch_count == 0)
        return;
    workers_run(batch_count, runner->jobs, build_batch, NULL, &schedule);
    /* Those that a batch has given up on are now to be built alone. */
    precompile_for(runner, NULL, 0);
}
