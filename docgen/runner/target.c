/* Builds one source file in a folder of the cache. */

#include "target.h"

#include "digest.h"
#include "disk.h"
#include "fault.h"
#include "messages.h"
#include "process.h"
#include "stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COMPILER_TIMEOUT = 600 };

Target target_new(const Runner *runner, const Toolchain *toolchain, TargetKind kind, const char *identity,
                  const char *source) {
    if (kind == TARGET_PROGRAM)
        source = pool_format("%s\n#line 1 \"<gantrydoc>\"\n%s", source, toolchain->ending);
    const char *name = DIGEST(toolchain->key, digest_words(toolchain->link), identity);
    return (Target){.runner = runner,
                    .toolchain = toolchain,
                    .kind = kind,
                    .folder = pool_format("%s/%s", runner->cache, name),
                    .key = DIGEST(source),
                    .source = source};
}

Target target_for_lead(const Runner *runner, const Toolchain *toolchain, const char *lead) {
    return target_new(runner, toolchain, TARGET_PRECOMPILED_HEADER, DIGEST("lead", lead), lead);
}

static const char *path_in(const Target *target, const char *name) {
    return pool_format("%s/%s", target->folder, name);
}

static const char *source_path(const Target *target) {
    bool is_header = target->kind == TARGET_PRECOMPILED_HEADER;
    return pool_format("%s/example.%s", target->folder, is_header ? "hpp" : target->toolchain->suffix);
}

/* gcc and clang both look for a precompiled header beside the one that -include names. */
static const char *output_path(const Target *target) {
    return path_in(target, target->kind == TARGET_PRECOMPILED_HEADER ? "example.hpp.gch" : "example.o");
}

/* Passes `done` on, after recording a failure. */
static bool check_write(const Target *target, bool done) {
    if (!done)
        fault_record(target->runner, pool_format("can't write to %s: %s", target->folder, strerror(errno)));
    return done;
}

/* Keeps other runs out of the folder until the result is closed. Returns -1 if the folder can't be made. */
static int lock(const Target *target) {
    int folder = disk_make_folder(target->folder) ? open(target->folder, O_RDONLY | O_CLOEXEC) : -1;
    if (check_write(target, folder >= 0)) {
        flock(folder, LOCK_EX);
        futimens(folder, NULL); /* The cache drops what has been unused for longest. */
    }
    return folder;
}

static ProcessResult run_compiler(const Target *target, Words arguments) {
    ProcessCommand command = {.timeout = COMPILER_TIMEOUT};
    words_add_all(&command.arguments, target->toolchain->compile.items);
    words_add_all(&command.arguments, arguments.items);
    words_add(&command.environment, "LC_ALL=C");
    ProcessResult result = process_run(&command);
    const char *fault = fault_behind_compiler(target->runner, &result);
    if (fault)
        fault_record(target->runner, fault);
    if (result.end == PROCESS_TIMED_OUT)
        result.err = pool_format("gantrydoc: fatal error: the compiler ran for over %d s", COMPILER_TIMEOUT);
    return result;
}

static struct timespec now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

static StepState compile_state(const Target *target) {
    return stamp_check(path_in(target, "compile.stamp"), target->key);
}

/* Puts a precompiled header in the place of the source's lead, if there is one. Adds the flags and the files that this
 * takes, and returns the source that is left, with each line where it was. */
static const char *use_precompiled_lead(const Target *target, Words *arguments, Words *inputs) {
    const char *at = target->lead && target->toolchain->can_precompile ? strstr(target->source, target->lead) : NULL;
    if (!at)
        return target->source;
    Target header = target_for_lead(target->runner, target->toolchain, target->lead);
    if (compile_state(&header) != STEP_SUCCEEDED)
        return target->source;
    utimensat(AT_FDCWD, header.folder, NULL, 0);
    WORDS_ADD(arguments, "-include", source_path(&header));
    words_add_all(inputs, target_headers(&header).items);

    char *source = pool_format("%s", target->source), *lead = source + (at - target->source);
    for (size_t i = 0; target->lead[i]; i++)
        if (lead[i] != '\n')
            lead[i] = ' ';
    return source;
}

static bool compile(const Target *target, const char **log) {
    const char *stamp = path_in(target, "compile.stamp"), *log_path = path_in(target, "compile.log");
    StepState state = compile_state(target);
    if (state != STEP_DUE && (*log = disk_read(log_path)))
        return state == STEP_SUCCEEDED;

    *log = "";
    if (!target->source || fault_found(target->runner))
        return false;
    Words arguments = {0}, inputs = {0}, outputs = {0};
    if (!check_write(target, disk_write(source_path(target), use_precompiled_lead(target, &arguments, &inputs))))
        return false;
    const char *rule = path_in(target, "example.d");
    unlink(stamp);
    unlink(rule);
    WORDS_ADD(&arguments, "-MD", "-MT", "example", "-MF", rule, "-c", source_path(target), "-o", output_path(target));
    struct timespec started = now();
    ProcessResult result = run_compiler(target, arguments);
    atomic_fetch_add(&target->runner->tally->compilations, 1);
    *log = result.err;

    state = process_succeeded(&result) ? STEP_SUCCEEDED : STEP_FAILED;
    Words files = stamp_read_rule(rule);
    bool would_end_alike = state == STEP_SUCCEEDED || (messages_blame_source(*log) && !fault_found(target->runner));
    if (files.count && would_end_alike && check_write(target, disk_write(log_path, *log))) {
        words_add_all(&inputs, files.items);
        words_add_all(&inputs, target->toolchain->tools.items);
        WORDS_ADD(&outputs, log_path, state == STEP_SUCCEEDED ? output_path(target) : NULL);
        stamp_write(stamp, target->key, state, started, inputs, outputs);
    }
    return state == STEP_SUCCEEDED;
}

/* The files that the linker's trace names, and those among the flags, which may be sources that it never sees. */
static Words link_inputs(const char *trace, Words arguments) {
    Words names = words_from_lines(trace), inputs = {0};
    words_add_all(&names, arguments.items);
    words_sort(names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *member = strstr(name, ".a(");
        const char *path = member ? pool_copy(name, (size_t)(member + 2 - name)) : name;
        if (disk_is_file(path) && (!inputs.count || strcmp(path, inputs.items[inputs.count - 1]) != 0))
            words_add(&inputs, path);
    }
    return inputs;
}

/* A failure is not recorded, since its cure may be a library that isn't there yet. */
static bool link_program(const Target *target, const char *program, const char **log) {
    const char *stamp = path_in(target, "link.stamp"), *draft = path_in(target, "draft");
    if (stamp_check(stamp, target->key) == STEP_SUCCEEDED)
        return true;

    Words arguments = {0}, outputs = {0};
    words_add(&arguments, path_in(target, "example.o"));
    words_add_all(&arguments, target->toolchain->link.items);
    WORDS_ADD(&arguments, "-o", draft);
    struct timespec started = now();
    ProcessResult result = run_compiler(target, arguments);
    if (!process_succeeded(&result) || rename(draft, program) != 0) {
        *log = pool_format("%s%s", *log, result.err);
        return false;
    }
    words_add(&outputs, program);
    stamp_write(stamp, target->key, STEP_SUCCEEDED, started, link_inputs(result.out, arguments), outputs);
    return true;
}

bool target_is_compiled(const Target *target) {
    return compile_state(target) != STEP_DUE;
}

TargetBuild target_build(const Target *target) {
    TargetBuild build = {.log = ""};
    int held = lock(target);
    if (held < 0)
        return build;
    const char *program = path_in(target, "example");
    build.is_compiled = compile(target, &build.log);
    if (build.is_compiled && target->kind == TARGET_PROGRAM && link_program(target, program, &build.log))
        build.program = program;
    close(held);
    return build;
}

void target_find_headers(const Target *target) {
    int held = lock(target);
    if (held < 0)
        return;
    const char *rule = path_in(target, "example.d");
    Words arguments = {0};
    /* nvcc's own -M preprocesses twice, and in full. */
    if (target->toolchain->is_nvcc)
        WORDS_ADD(&arguments, "-E", "-Xcompiler=-M", "-o", rule, source_path(target));
    else
        WORDS_ADD(&arguments, "-M", "-MT", "example", "-MF", rule, source_path(target));
    ProcessResult result = {.end = PROCESS_NOT_STARTED};
    if (check_write(target, disk_write(source_path(target), target->source)))
        result = run_compiler(target, arguments);
    if (!process_succeeded(&result))
        unlink(rule);
    close(held);
}

Words target_headers(const Target *target) {
    Words files = stamp_read_rule(path_in(target, "example.d")), headers = {0};
    /* The first is the source itself. */
    if (files.count)
        words_add_all(&headers, files.items + 1);
    return headers;
}
