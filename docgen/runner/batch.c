/* Builds examples together. These rules keep a batch from hiding a fault, and from causing one:
 *
 * - Each example follows just the headers that it includes, and no others. inclusion.c sees to that.
 * - Each has a namespace of its own, and nothing that it defines may be a name that the headers have declared.
 * - An example that the errors point to is built again alone, unless the namespace can have made no difference. */

#include "batch.h"

#include "digest.h"
#include "disk.h"
#include "errors.h"
#include "fault.h"
#include "messages.h"

#include <string.h>

enum { FIRST_SELECTOR = 'A', NO_SELECTOR = '-' };

static const char name_checks_file[] = "<names>";

static const char *identity_of(const Program *program) {
    return DIGEST(program->file, program->id);
}

static Target new_target(const Runner *runner, const Program *program, const char *identity, const char *source) {
    TargetKind kind = program->goal == GOAL_CHECK ? TARGET_OBJECT : TARGET_PROGRAM;
    Target target = target_new(runner, runner_toolchain(runner, program), kind, identity, source);
    target.lead = program->lead;
    return target;
}

static Target lone_target(const Runner *runner, const Program *program) {
    return new_target(runner, program, identity_of(program), program->source);
}

/* ---- Tickets: a file in an example's own folder that says which batch holds this version of it, and where ---- */

/* With NO_SELECTOR, it is the batch's log that tells about the example. */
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
    *batch = (Target){own->runner, own->toolchain, own->kind, .folder = lines.items[1], .key = lines.items[2]};
    return target_is_compiled(batch) ? lines.items[3] : NULL;
}

bool batch_is_due(const Runner *runner, const Program *program) {
    Target own = lone_target(runner, program), batch;
    return !target_is_compiled(&own) && !read_ticket(&own, &batch);
}

/* A sketch has compiled as far as it can if it has errors, and all follow from what it leaves out. */
static TargetBuild allow_for_omissions(TargetBuild build, const Program *program) {
    bool had_errors = messages_first_error(build.log).text;
    build.log = messages_without_omissions(build.log, program);
    build.is_compiled |= had_errors && !messages_first_error(build.log).text;
    return build;
}

ProgramBuild batch_build_alone(const Runner *runner, const Program *program) {
    Target own = lone_target(runner, program);
    return (ProgramBuild){.build = allow_for_omissions(target_build(&own), program)};
}

ProgramBuild batch_build_one(const Runner *runner, const Program *program) {
    Target own = lone_target(runner, program), batch;
    const char *selector = program->parts.body && !target_is_compiled(&own) ? read_ticket(&own, &batch) : NULL;
    if (!selector)
        return batch_build_alone(runner, program);
    TargetBuild shared = target_build(&batch);
    if (*selector != NO_SELECTOR)
        return shared.program ? (ProgramBuild){shared, selector} : batch_build_alone(runner, program);
    const char *log = messages_without_omissions(messages_about(shared.log, program), program);
    return (ProgramBuild){.build = {.log = log, .is_compiled = !messages_first_error(log).text}};
}

/* ---- The source ---- */

/* The example sees no argument, as it would alone. */
static const char dispatcher[] =
    "#line 1 \"<gantrydoc>\"\n"
    "inline int gantrydoc_call(int (*example)(), char **) { return example(); }\n"
    "template <class Word> int gantrydoc_call(int (*example)(int, Word *), char **arguments) {\n"
    "    return example(1, const_cast<Word *>(arguments));\n"
    "}\n"
    "int main(int, char **arguments) {\n"
    "    char selector = arguments[1][0];\n"
    "    arguments[1] = 0;\n"
    "    switch (selector) {\n";

static void add_new_includes(Words *parts, Words *included, const Program *program) {
    Words lines = words_from_lines(program->parts.includes);
    for (size_t i = 0; i < lines.count; i++) {
        size_t seen = 0;
        while (seen < included->count && strcmp(included->items[seen], lines.items[i]) != 0)
            seen++;
        if (seen < included->count)
            continue;
        words_add(included, lines.items[i]);
        WORDS_ADD(parts, lines.items[i], "\n");
    }
}

static Target batch_target(const Runner *runner, Batch batch) {
    const Program *leader = batch.first[0];
    Words parts = {0}, included = {0}, identities = {0};
    words_add(&parts, leader->parts.prologue);
    for (size_t i = 0; i < batch.count; i++) {
        words_add(&parts, "#line 1 \"<gantrydoc>\"\n");
        add_new_includes(&parts, &included, batch.first[i]);
        if (i == 0)
            words_add(&parts, leader->parts.shared);
        words_add(&parts, pool_format("namespace gantrydoc_%zu {\n%s}\n", i, batch.first[i]->parts.body));
        words_add(&identities, identity_of(batch.first[i]));
    }
    words_add(&parts, pool_format("#line 1 \"%s\"\n", name_checks_file));
    for (size_t i = 0; i < batch.count; i++)
        WORDS_ADD(&parts, batch.first[i]->parts.name_checks, "\n");
    words_add(&parts, dispatcher);
    for (size_t i = 0; i < batch.count; i++)
        words_add(&parts, pool_format("    case %d: return gantrydoc_call(gantrydoc_%zu::main, arguments);\n",
                                      FIRST_SELECTOR + (int)i, i));
    words_add(&parts, "    }\n    return 1;\n}\n");

    Target target = new_target(runner, leader, digest_words(identities), words_join(parts, ""));
    /* A lead counts only where nothing stands before it. */
    const char *first_include = included.count ? included.items[0] : "";
    if (target.lead && !*leader->parts.prologue && strcmp(target.lead, first_include) != 0)
        target.lead = NULL;
    return target;
}

/* ---- Errors ---- */

static bool has_name_clash(const char *log, size_t index) {
    int line = (int)index + 1;
    return messages_error_in(log, &(Program){.file = name_checks_file, .line = line, .last_line = line}).text;
}

/* Whether the example would get the same error alone. A namespace changes nothing for one that defines nothing, and
 * makes no name unknown that isn't written from the global scope. */
static bool error_stands(const char *log, const Program *program) {
    const char *error = messages_first_error(messages_about(log, program)).text;
    if (!error || strstr(error, "gantrydoc_"))
        return false;
    bool is_global = strstr(error, "'::") || strstr(error, "global");
    return !*program->parts.name_checks || (error_is_unknown_name(error) && !is_global);
}

/* Leaves out the examples that the errors point to; or all of them, if the errors point to none. */
static Batch without_culprits(const Runner *runner, Batch batch, const Target *target, TargetBuild build) {
    bool headers_compile = false;
    for (size_t i = 0; i < batch.count && !headers_compile; i++)
        headers_compile = messages_start_in(build.log, batch.first[i]);
    size_t kept = 0;
    for (size_t i = 0; i < batch.count; i++) {
        const Program *program = batch.first[i];
        if (has_name_clash(build.log, i))
            continue;
        if (!messages_error_in(build.log, program).text)
            batch.first[kept++] = program;
        else if (headers_compile && !build.is_compiled && error_stands(build.log, program))
            write_ticket(runner, program, target, NO_SELECTOR);
    }
    return (Batch){batch.first, kept < batch.count ? kept : 0};
}

void batch_build(const Runner *runner, Batch batch) {
    while (batch.count > 1 && !fault_found(runner)) {
        Target target = batch_target(runner, batch);
        TargetBuild build = target_build(&target);
        for (size_t i = 0; i < batch.count; i++)
            build = allow_for_omissions(build, batch.first[i]);
        bool is_object = target.kind == TARGET_OBJECT;
        if (is_object ? build.is_compiled : build.program != NULL) {
            for (size_t i = 0; i < batch.count; i++)
                write_ticket(runner, batch.first[i], &target, is_object ? NO_SELECTOR : FIRST_SELECTOR + (int)i);
            return;
        }
        batch = without_culprits(runner, batch, &target, build);
    }
}
