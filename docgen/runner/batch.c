/* Builds examples together. These rules keep a batch from hiding a fault, and from causing one:
 *
 * - Examples share a batch only if their includes bring in the very same headers, in the same order.
 * - Each has a namespace of its own, and nothing that it defines may be a name that the headers have declared.
 * - An example that the errors point to is built again alone. Only if it defines nothing, and an error is in its own
 *   lines, can the batch have made no difference, and then that error stands. */

#include "batch.h"

#include "digest.h"
#include "disk.h"
#include "messages.h"
#include "workers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_LIMIT = 32, FIRST_SELECTOR = 'A', NO_SELECTOR = '-', DIGEST_SIZE = 33 };

typedef struct {
    const Program *program;
    const char *key; /* Equal for those that may share a batch. */
} Candidate;

/* Neighbouring candidates with one key. */
typedef struct {
    Candidate *first;
    size_t count;
} Group;

typedef struct {
    const Runner *runner;
    Group *groups;
    size_t count;
    char (*headers)[DIGEST_SIZE]; /* Of each group, written by workers. */
} Groups;

static const Toolchain *toolchain_of(const Runner *runner, const Program *program) {
    return &runner->toolchains[program->language];
}

static const char *identity_of(const Program *program) {
    return DIGEST(program->file, program->id);
}

static Target lone_target(const Runner *runner, const Program *program) {
    const char *source = pool_format("%s%s", program->head, program->body);
    return target_new(runner, toolchain_of(runner, program), identity_of(program), source);
}

/* ---- Tickets: a file in an example's own folder that says which batch holds this version of it, and where ---- */

static void write_ticket(const Runner *runner, const Program *program, const Target *batch, int selector) {
    Target own = lone_target(runner, program);
    if (disk_make_folder(own.folder))
        disk_write(pool_format("%s/ticket", own.folder),
                   pool_format("%s\n%s\n%s\n%c\n", own.key, batch->folder, batch->key, selector));
}

/* Returns the selector, if the ticket is for this version of the example and its batch is up to date. */
static const char *read_ticket(const Target *own, Target *batch) {
    const char *text = disk_read(pool_format("%s/ticket", own->folder));
    Words lines = words_from_lines(text ? text : "");
    if (lines.count != 4 || strcmp(lines.items[0], own->key) != 0)
        return NULL;
    *batch = (Target){own->runner, own->toolchain, .folder = lines.items[1], .key = lines.items[2]};
    return target_is_compiled(batch) ? lines.items[3] : NULL;
}

ProgramBuild batch_build_alone(const Runner *runner, const Program *program) {
    Target own = lone_target(runner, program);
    return (ProgramBuild){.build = target_build(&own)};
}

ProgramBuild batch_build_one(const Runner *runner, const Program *program) {
    Target own = lone_target(runner, program), batch;
    const char *selector = program->includes && !target_is_compiled(&own) ? read_ticket(&own, &batch) : NULL;
    TargetBuild shared = selector ? target_build(&batch) : (TargetBuild){0};
    if (selector && *selector == NO_SELECTOR && !shared.program)
        return (ProgramBuild){.build.log = messages_about(shared.log, program)};
    if (selector && *selector != NO_SELECTOR && shared.program)
        return (ProgramBuild){shared, selector};
    return batch_build_alone(runner, program);
}

/* ---- One batch ---- */

static Target batch_target(const Runner *runner, Group group) {
    Words parts = {0}, mains = {0}, identities = {0};
    for (size_t i = 0; i < group.count; i++)
        if (i == 0 || strcmp(group.first[i].program->includes, group.first[i - 1].program->includes) != 0)
            words_add(&parts, group.first[i].program->includes);
    for (size_t i = 0; i < group.count; i++) {
        words_add(&parts, pool_format("namespace gantrydoc_%zu {\n%s}\n", i, group.first[i].program->body));
        words_add(&mains, pool_format("gantrydoc_%zu::main", i));
        words_add(&identities, identity_of(group.first[i].program));
    }
    for (size_t i = 0; i < group.count; i++)
        words_add(&parts, group.first[i].program->name_checks);
    words_add(&parts, pool_format("#line 1 \"<gantrydoc>\"\n"
                                  "int main(int, char **arguments) {\n"
                                  "    int (*const mains[])() = {%s};\n"
                                  "    return mains[arguments[1][0] - %d]();\n"
                                  "}\n",
                                  words_join(mains, ", "), FIRST_SELECTOR));
    return target_new(runner, toolchain_of(runner, group.first->program), digest_words(identities),
                      words_join(parts, ""));
}

/* Leaves out the examples that the errors point to; or all of them, if the errors point to none. */
static Group without_culprits(Group group, const char *log) {
    size_t kept = 0;
    for (size_t i = 0; i < group.count; i++)
        if (!messages_error_in(log, group.first[i].program).text)
            group.first[kept++] = group.first[i];
    return (Group){group.first, kept < group.count ? kept : 0};
}

static void record_sure_failures(const Runner *runner, Group group, const Target *batch, TargetBuild build) {
    bool headers_compile = false;
    for (size_t i = 0; i < group.count && !headers_compile; i++)
        headers_compile = messages_start_in(build.log, group.first[i].program);
    for (size_t i = 0; i < group.count && headers_compile && !build.is_compiled; i++) {
        const Program *program = group.first[i].program;
        if (!*program->name_checks && *messages_about(build.log, program))
            write_ticket(runner, program, batch, NO_SELECTOR);
    }
}

static void build_group(size_t index, void *context) {
    const Groups *groups = context;
    Group group = groups->groups[index];
    if (group.count > 1)
        printf("Building %zu examples together, from %s\n", group.count, group.first->program->file);
    while (group.count > 1) {
        Target batch = batch_target(groups->runner, group);
        TargetBuild build = target_build(&batch);
        if (build.program) {
            for (size_t i = 0; i < group.count; i++)
                write_ticket(groups->runner, group.first[i].program, &batch, FIRST_SELECTOR + (int)i);
            return;
        }
        record_sure_failures(groups->runner, group, &batch, build);
        group = without_culprits(group, build.log);
    }
}

/* ---- Choosing the batches ---- */

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    if (order == 0)
        order = strcmp(a->program->includes, b->program->includes);
    return order ? order : (a->program > b->program) - (a->program < b->program);
}

static int larger_first(const void *left, const void *right) {
    const Group *a = left, *b = right;
    return (a->count < b->count) - (a->count > b->count);
}

static Groups group_by_key(const Runner *runner, Candidate *candidates, size_t count, size_t limit) {
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    Groups groups = {.runner = runner, .groups = pool_alloc(count * sizeof(Group))};
    for (size_t i = 0; i < count; i++) {
        Group *last = groups.count ? &groups.groups[groups.count - 1] : NULL;
        if (last && last->count < limit && strcmp(last->first->key, candidates[i].key) == 0)
            last->count++;
        else
            groups.groups[groups.count++] = (Group){&candidates[i], 1};
    }
    return groups;
}

static void find_headers(size_t index, void *context) {
    const Groups *groups = context;
    const Program *program = groups->groups[index].first->program;
    Toolchain bare = *toolchain_of(groups->runner, program);
    bare.ending = "";
    Target target = target_new(groups->runner, &bare, program->includes, program->includes);
    const char *headers = target_headers(&target);
    if (headers)
        snprintf(groups->headers[index], DIGEST_SIZE, "%s", DIGEST(bare.key, headers));
}

/* Gives one key to groups whose includes are spelt differently and come to the same. */
static void key_by_headers(Groups *groups) {
    groups->headers = workers_share(groups->count * DIGEST_SIZE);
    workers_run(groups->count, groups->runner->jobs, find_headers, NULL, groups);
    for (size_t i = 0; i < groups->count; i++)
        for (size_t j = 0; j < groups->groups[i].count && *groups->headers[i]; j++)
            groups->groups[i].first[j].key = pool_format("%s", groups->headers[i]);
    workers_unshare(groups->headers, groups->count * DIGEST_SIZE);
}

static bool is_due(const Runner *runner, const Program *program) {
    Target own = lone_target(runner, program), batch;
    return !target_is_compiled(&own) && !read_ticket(&own, &batch);
}

void batch_build_all(const Runner *runner) {
    Candidate *candidates = pool_alloc(runner->plan->count * sizeof *candidates);
    size_t due = 0;
    for (size_t i = 0; i < runner->plan->count; i++) {
        const Program *program = &runner->plan->programs[i];
        const Toolchain *toolchain = toolchain_of(runner, program);
        if (program->includes && toolchain->found && is_due(runner, program))
            candidates[due++] = (Candidate){program, DIGEST(toolchain->key, program->includes)};
    }

    Groups by_spelling = group_by_key(runner, candidates, due, due);
    if (by_spelling.count > 1)
        key_by_headers(&by_spelling);
    Groups batches = group_by_key(runner, candidates, due, BATCH_LIMIT);
    qsort(batches.groups, batches.count, sizeof(Group), larger_first);
    workers_run(batches.count, runner->jobs, build_group, NULL, &batches);
}
