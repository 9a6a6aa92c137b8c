/* Builds one source file into a program, in a folder of the cache. */

#include "target.h"

#include "digest.h"
#include "disk.h"
#include "messages.h"
#include "process.h"
#include "stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { COMPILER_TIMEOUT = 600 };

const char *target_folder(const Runner *runner, const Toolchain *toolchain, const char *identity) {
    const char *link_flags = digest_words(toolchain->link);
    return pool_format("%s/%s", runner->cache, DIGEST(toolchain->key, link_flags, identity));
}

Target target_new(const Runner *runner, const Toolchain *toolchain, const char *identity, const char *source) {
    source = pool_format("%s\n#line 1 \"<gantrydoc>\"\n%s", source, toolchain->ending);
    return (Target){runner, toolchain, target_folder(runner, toolchain, identity), DIGEST(source), source};
}

static const char *path_in(const Target *target, const char *name) {
    return pool_format("%s/%s", target->folder, name);
}

static const char *source_path(const Target *target) {
    return pool_format("%s/example.%s", target->folder, target->toolchain->suffix);
}

static bool write_source(const Target *target) {
    return target->source && disk_write(source_path(target), target->source);
}

/* Keeps other runs out of the folder until the result is closed. Returns -1 if the folder can't be made. */
static int lock(const Target *target) {
    int folder = disk_make_folder(target->folder) ? open(target->folder, O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0)
        flock(folder, LOCK_EX);
    return folder;
}

static const char *write_error(const Target *target) {
    return pool_format("gantrydoc: fatal error: can't write to %s: %s", target->folder, strerror(errno));
}

static ProcessResult run_compiler(const Target *target, Words arguments) {
    ProcessCommand command = {.timeout = COMPILER_TIMEOUT};
    words_add_all(&command.arguments, target->toolchain->compile.items);
    words_add_all(&command.arguments, arguments.items);
    words_add(&command.environment, "LC_ALL=C");
    ProcessResult result = process_run(&command);
    if (result.end == PROCESS_TIMED_OUT)
        result.err = pool_format("gantrydoc: fatal error: the compiler ran for over %d s", COMPILER_TIMEOUT);
    else if (result.end == PROCESS_NOT_STARTED)
        result.err = pool_format("gantrydoc: fatal error: can't start the compiler: %s", strerror(result.code));
    return result;
}

static struct timespec now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

static bool compile(const Target *target, const char **log) {
    const char *stamp = path_in(target, "compile.stamp"), *log_path = path_in(target, "compile.log");
    StepState state = stamp_check(stamp, target->key);
    if (state != STEP_DUE && (*log = disk_read(log_path)))
        return state == STEP_SUCCEEDED;

    const char *rule = path_in(target, "example.d"), *object = path_in(target, "example.o");
    if (!write_source(target)) {
        *log = write_error(target);
        return false;
    }
    unlink(stamp);
    unlink(rule);
    Words arguments = {0}, outputs = {0};
    WORDS_ADD(&arguments, "-MD", "-MT", "example", "-MF", rule, "-c", source_path(target), "-o", object);
    struct timespec started = now();
    ProcessResult result = run_compiler(target, arguments);
    atomic_fetch_add(target->runner->compilations, 1);
    *log = result.err;

    state = process_succeeded(&result) ? STEP_SUCCEEDED : STEP_FAILED;
    Words inputs = stamp_read_rule(rule);
    if (inputs.count && (state == STEP_SUCCEEDED || messages_blame_source(*log)) && disk_write(log_path, *log)) {
        words_add_all(&inputs, target->toolchain->tools.items);
        WORDS_ADD(&outputs, log_path, state == STEP_SUCCEEDED ? object : NULL);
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
    return stamp_check(path_in(target, "compile.stamp"), target->key) != STEP_DUE;
}

TargetBuild target_build(const Target *target) {
    int held = lock(target);
    if (held < 0)
        return (TargetBuild){.log = write_error(target)};
    TargetBuild build = {0};
    const char *program = path_in(target, "example");
    build.is_compiled = compile(target, &build.log);
    if (build.is_compiled && link_program(target, program, &build.log))
        build.program = program;
    close(held);
    return build;
}

const char *target_headers(const Target *target) {
    int held = lock(target);
    if (held < 0)
        return NULL;
    const char *rule = path_in(target, "example.d");
    Words arguments = {0}, files = {0};
    WORDS_ADD(&arguments, "-M", "-MT", "example", "-MF", rule, source_path(target));
    if (write_source(target)) {
        ProcessResult result = run_compiler(target, arguments);
        files = process_succeeded(&result) ? stamp_read_rule(rule) : files;
    }
    close(held);
    /* The first is the source itself. */
    return files.count ? digest_list(files.items + 1) : NULL;
}
