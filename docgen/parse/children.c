/* Starts the processes that parse, collects their records, and explains the death of one. */
#include "base/error.h"
#include "base/progress.h"
#include "parse/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Job *job;
    pid_t pid; /* 0 once it has been waited for */
    int results, log;
} Child;

/* A child that has delivered takes a while to give back its memory, so it is waited for only when the arena goes. */
static void reap(void *data) {
    const Child *child = data;
    if (child->pid > 0)
        waitpid(child->pid, NULL, 0);
}

static bool start(const Project *project, Child *child, GError **error) {
    int ends[2] = {-1, -1};
    child->log = memfd_create("clang-log", MFD_CLOEXEC);
    child->pid = child->log >= 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child->pid == 0)
        child_run(project, child->job, ends[1], child->log);
    if (child->pid < 0)
        fail(error, "can't start a process to parse in: %s", g_strerror(errno));
    child->results = ends[0];
    if (ends[1] >= 0)
        close(ends[1]);
    return child->pid > 0;
}

static GString *read_to_end(int file) {
    GString *text = g_string_new(NULL);
    char buffer[1 << 16];
    for (ssize_t size; (size = read(file, buffer, sizeof buffer)) != 0;) {
        if (size > 0)
            g_string_append_len(text, buffer, size);
        else if (errno != EINTR)
            break;
    }
    return text;
}

GString *child_read_log(int log) {
    lseek(log, 0, SEEK_SET);
    return read_to_end(log);
}

/* The log has a line for each file opened, with a dot for each level of inclusion. Those still open at its end are:
 *
 *   . /a.h
 *   .. /b.h     ->  /c.h, /a.h
 *   .. /c.h */
static StringList open_files(Arena *arena, const char *log) {
    StringList open = {0};
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    size_t depth = SIZE_MAX;
    for (guint i = g_strv_length(lines); i-- > 0;) {
        size_t dots = strspn(lines[i], ".");
        if (dots == 0 || dots >= depth || lines[i][dots] != ' ')
            continue;
        depth = dots;
        g_autofree char *path = g_strcompress(lines[i] + dots + 1);
        char *real_path = realpath(path, NULL);
        if (real_path)
            LIST_PUSH(arena, open, arena_own(arena, real_path, free));
    }
    return open;
}

static const char *reason_for(const Project *project, int exit_code) {
    if (exit_code == CHILD_OUT_OF_TIME)
        return arena_printf(project->arena, "clang passed the limit of %d s, which GANTRYDOC_PARSE_SECONDS raises",
                            child_time_limit(project));
    if (exit_code == CHILD_OUT_OF_MEMORY)
        return arena_printf(project->arena, "clang passed the limit of %d MiB of memory", CHILD_MEMORY_LIMIT_MIB);
    return "clang crashed or ran out of memory";
}

static bool refuse_flags(const StringList *flags, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < flags->count; i++)
        g_string_append_printf(text, " %s", flags->items[i]);
    return fail(error, "clang can't parse with these flags:%s", text->str);
}

static bool explain_death(Project *project, Child *child, GError **error) {
    int status = 0;
    waitpid(child->pid, &status, 0);
    child->pid = 0;
    int exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    g_autoptr(GString) log = child_read_log(child->log);
    if (exit_code == CHILD_NO_LIBCLANG)
        return fail(error, "can't load libclang: %s", log->str);
    /* clang also refuses a precompiled header that it can't read, and the unit is then parsed without. */
    if (exit_code == CHILD_REFUSED_FLAGS && !child->job->prefix)
        return refuse_flags(&project->settings->input.flags, error);
    child->job->crash = (Crash){reason_for(project, exit_code), open_files(project->arena, log->str)};
    return true;
}

static bool collect(Project *project, Child *child, GError **error) {
    progress_show("Parsing %u headers", child->job->unit->headers.count);
    g_autoptr(GString) bytes = read_to_end(child->results);
    Records *records = records_decode(bytes->str, bytes->len);
    if (!records)
        return explain_death(project, child, error);
    child->job->records = arena_own(project->arena, records, (GDestroyNotify)records_free);
    return true;
}

static void close_files(const Child *child) {
    if (child->results >= 0)
        close(child->results);
    if (child->log >= 0)
        close(child->log);
}

static void dismiss(const Child *child) {
    if (child->pid > 0 && !child->job->records)
        kill(child->pid, SIGKILL);
    close_files(child);
}

bool children_run(Project *project, JobList *jobs, GError **error) {
    Child *children = arena_alloc(project->arena, jobs->count * sizeof(Child));
    size_t at_once = (size_t)MAX(project->settings->jobs, 1);
    size_t started = 0, finished = 0;
    bool is_fine = true;
    while (is_fine && finished < jobs->count) {
        if (started < jobs->count && started - finished < at_once) {
            children[started].job = &jobs->items[started];
            arena_own(project->arena, &children[started], reap);
            is_fine = start(project, &children[started++], error);
        } else {
            is_fine = collect(project, &children[finished], error);
            dismiss(&children[finished++]);
        }
    }
    while (finished < started)
        dismiss(&children[finished++]);
    return is_fine;
}

void children_run_in_background(Project *project, Job *job) {
    Arena *arena = project->model->arena;
    Child *child = arena_own(arena, ARENA_NEW(arena, Child), reap);
    child->job = job;
    start(project, child, NULL);
    close_files(child);
}
