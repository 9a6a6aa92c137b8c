/* Builds one source file into a program, in a folder of the cache. */

#include "unit.h"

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

const char *unit_folder(const Session *session, const Toolchain *toolchain, const char *identity) {
    const char *link_flags = digest_words(toolchain->link);
    return scrap_format("%s/%s", session->cache, DIGEST(toolchain->key, link_flags, identity));
}

Unit unit_new(const Session *session, const Toolchain *toolchain, const char *identity, const char *source) {
    source = scrap_format("%s\n#line 1 \"<gantrydoc>\"\n%s", source, toolchain->ending);
    return (Unit){session, toolchain, unit_folder(session, toolchain, identity), DIGEST(source), source};
}

static const char *path_in(const Unit *unit, const char *name) {
    return scrap_format("%s/%s", unit->folder, name);
}

static const char *source_path(const Unit *unit) {
    return scrap_format("%s/example.%s", unit->folder, unit->toolchain->suffix);
}

static bool write_source(const Unit *unit) {
    return unit->source && disk_write(source_path(unit), unit->source);
}

/* Keeps other runs out of the folder until the result is closed. Returns -1 if the folder can't be made. */
static int lock(const Unit *unit) {
    int folder = disk_make_folder(unit->folder) ? open(unit->folder, O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0)
        flock(folder, LOCK_EX);
    return folder;
}

static const char *write_error(const Unit *unit) {
    return scrap_format("gantrydoc: fatal error: can't write to %s: %s", unit->folder, strerror(errno));
}

static ProcessResult run_compiler(const Unit *unit, Words arguments) {
    ProcessCommand command = {.timeout = COMPILER_TIMEOUT};
    words_add_all(&command.arguments, unit->toolchain->compile.items);
    words_add_all(&command.arguments, arguments.items);
    words_add(&command.environment, "LC_ALL=C");
    ProcessResult result = process_run(&command);
    if (result.end == PROCESS_TIMED_OUT)
        result.err = scrap_format("gantrydoc: fatal error: the compiler ran for over %d s", COMPILER_TIMEOUT);
    else if (result.end == PROCESS_NOT_STARTED)
        result.err = scrap_format("gantrydoc: fatal error: can't start the compiler: %s", strerror(result.code));
    return result;
}

static struct timespec now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

static bool compile(const Unit *unit, const char **log) {
    const char *stamp = path_in(unit, "compile.stamp"), *log_path = path_in(unit, "compile.log");
    StepState state = stamp_check(stamp, unit->key);
    if (state != STEP_DUE && (*log = disk_read(log_path)))
        return state == STEP_SUCCEEDED;

    const char *rule = path_in(unit, "example.d"), *object = path_in(unit, "example.o");
    if (!write_source(unit)) {
        *log = write_error(unit);
        return false;
    }
    unlink(stamp);
    unlink(rule);
    Words arguments = {0}, outputs = {0};
    WORDS_ADD(&arguments, "-MD", "-MT", "example", "-MF", rule, "-c", source_path(unit), "-o", object);
    struct timespec started = now();
    ProcessResult result = run_compiler(unit, arguments);
    atomic_fetch_add(unit->session->compilations, 1);
    *log = result.err;

    state = process_succeeded(&result) ? STEP_SUCCEEDED : STEP_FAILED;
    Words inputs = stamp_read_rule(rule);
    if (inputs.count && (state == STEP_SUCCEEDED || messages_blame_source(*log)) && disk_write(log_path, *log)) {
        words_add_all(&inputs, unit->toolchain->tools.items);
        WORDS_ADD(&outputs, log_path, state == STEP_SUCCEEDED ? object : NULL);
        stamp_write(stamp, unit->key, state, started, inputs, outputs);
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
        const char *path = member ? scrap_copy(name, (size_t)(member + 2 - name)) : name;
        if (disk_is_file(path) && (!inputs.count || strcmp(path, inputs.items[inputs.count - 1]) != 0))
            words_add(&inputs, path);
    }
    return inputs;
}

/* A failure is not recorded, since its cure may be a library that isn't there yet. */
static bool link_program(const Unit *unit, const char *program, const char **log) {
    const char *stamp = path_in(unit, "link.stamp"), *draft = path_in(unit, "draft");
    if (stamp_check(stamp, unit->key) == STEP_SUCCEEDED)
        return true;

    Words arguments = {0}, outputs = {0};
    words_add(&arguments, path_in(unit, "example.o"));
    words_add_all(&arguments, unit->toolchain->link.items);
    WORDS_ADD(&arguments, "-o", draft);
    struct timespec started = now();
    ProcessResult result = run_compiler(unit, arguments);
    if (!process_succeeded(&result) || rename(draft, program) != 0) {
        *log = scrap_format("%s%s", *log, result.err);
        return false;
    }
    words_add(&outputs, program);
    stamp_write(stamp, unit->key, STEP_SUCCEEDED, started, link_inputs(result.out, arguments), outputs);
    return true;
}

bool unit_is_compiled(const Unit *unit) {
    return stamp_check(path_in(unit, "compile.stamp"), unit->key) != STEP_DUE;
}

UnitBuild unit_build(const Unit *unit) {
    int held = lock(unit);
    if (held < 0)
        return (UnitBuild){.log = write_error(unit)};
    UnitBuild build = {0};
    const char *program = path_in(unit, "example");
    build.is_compiled = compile(unit, &build.log);
    if (build.is_compiled && link_program(unit, program, &build.log))
        build.program = program;
    close(held);
    return build;
}

const char *unit_headers(const Unit *unit) {
    int held = lock(unit);
    if (held < 0)
        return NULL;
    const char *rule = path_in(unit, "example.d");
    Words arguments = {0}, files = {0};
    WORDS_ADD(&arguments, "-M", "-MT", "example", "-MF", rule, source_path(unit));
    if (write_source(unit)) {
        ProcessResult result = run_compiler(unit, arguments);
        files = process_succeeded(&result) ? stamp_read_rule(rule) : files;
    }
    close(held);
    /* The first is the source itself. */
    return files.count ? digest_list(files.items + 1) : NULL;
}
