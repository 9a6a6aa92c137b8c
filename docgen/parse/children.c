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
    Unit *unit;
    pid_t pid; /* 0 when it isn't running */
    int results, log;
} Child;

static bool start(const Project *project, Child *child, GError **error) {
    int ends[2] = {-1, -1};
    child->log = memfd_create("clang-log", MFD_CLOEXEC);
    pid_t pid = child->log >= 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    int cause = errno;
    if (pid == 0)
        child_run(project, child->unit, ends[1], child->log);
    child->pid = MAX(pid, 0);
    child->results = ends[0];
    if (ends[1] >= 0)
        close(ends[1]);
    if (pid < 0)
        fail(error, "can't start a process to parse in: %s", g_strerror(cause));
    return pid > 0;
}

static GString *read_to_end(int file) {
    GString *text = g_string_new(NULL);
    char buffer[1 << 16];
    for (ssize_t size; (size = read(file, buffer, sizeof buffer)) > 0 || (size < 0 && errno == EINTR);)
        g_string_append_len(text, buffer, MAX(size, 0));
    return text;
}

/* The log has a line for each header opened: a dot for each level of inclusion, a space and the path. This gives the
 * project's headers that were open at its last line, innermost first. clang was in one of them. */
static HeaderList open_headers(Project *project, char *log) {
    HeaderList open = {0};
    size_t depth = SIZE_MAX;
    for (char *end = strrchr(log, '\n'); end && depth > 1;) {
        *end = '\0';
        end = memrchr(log, '\n', end - log);
        const char *line = end ? end + 1 : log;
        size_t dots = strspn(line, ".");
        if (dots == 0 || dots >= depth || line[dots] != ' ')
            continue;
        depth = dots;
        g_autofree char *path = g_strcompress(line + dots + 1);
        g_autofree char *real_path = realpath(path, NULL);
        Header *header = real_path ? g_hash_table_lookup(project->by_real_path, real_path) : NULL;
        if (header && (open.count == 0 || open.items[open.count - 1] != header))
            LIST_PUSH(project->arena, open, header);
    }
    return open;
}

static const char *name_culprit(Project *project, const Unit *unit, char *log) {
    enum { MOST_NAMED = 4 };
    HeaderList open = open_headers(project, log);
    const char *names = (open.count ? open : unit->headers).items[0]->file->path;
    for (size_t i = 1; i < MIN(open.count, MOST_NAMED); i++)
        names = arena_printf(project->arena, "%s, or %s, which includes it", names, open.items[i]->file->path);
    return names;
}

static bool explain(Project *project, const Child *child, int status, GError **error) {
    lseek(child->log, 0, SEEK_SET);
    g_autoptr(GString) log = read_to_end(child->log);
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code == CHILD_NO_LIBCLANG)
        return fail(error, "can't load libclang: %s", log->str);
    if (code == CHILD_REFUSED_FLAGS) {
        const StringList *flags = &project->settings->input.flags;
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t i = 0; i < flags->count; i++)
            g_string_append_printf(text, " %s", flags->items[i]);
        return fail(error, "clang can't parse with these flags:%s", text->str);
    }
    const char *culprit = name_culprit(project, child->unit, log->str);
    if (code == CHILD_OUT_OF_TIME)
        return fail(error, "clang passed the limit of %d s in %s; exclude the header, or raise GANTRYDOC_PARSE_SECONDS",
                    child_time_limit(project), culprit);
    if (code == CHILD_OUT_OF_MEMORY)
        return fail(error, "clang passed the limit of %d MiB of memory in %s", CHILD_MEMORY_LIMIT_MIB, culprit);
    return fail(error, "clang crashed or ran out of memory in %s; exclude the header to document the others", culprit);
}

static bool collect(Project *project, Child *child, GError **error) {
    g_autoptr(GString) bytes = read_to_end(child->results);
    pid_t pid = child->pid;
    child->pid = 0;
    if ((child->unit->records = records_decode(bytes->str, bytes->len))) {
        LIST_PUSH(project->arena, project->children, pid);
        return true;
    }
    int status = 0;
    waitpid(pid, &status, 0);
    return explain(project, child, status, error);
}

static void dismiss(Child *child) {
    if (child->pid) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    if (child->results >= 0)
        close(child->results);
    if (child->log >= 0)
        close(child->log);
}

bool children_parse(Project *project, const UnitList *units, GError **error) {
    Child *children = arena_alloc(project->arena, units->count * sizeof(Child));
    size_t started = 0;
    bool fine = true;
    for (size_t i = 0; i < started || (fine && i < units->count); i++) {
        for (; fine && started < MIN(units->count, i + MAX(project->settings->jobs, 1)); started++) {
            children[started].unit = units->items[started];
            fine = start(project, &children[started], error);
        }
        progress_show("Parsing %zu headers", units->items[i]->headers.count);
        fine = fine && collect(project, &children[i], error);
        dismiss(&children[i]);
    }
    return fine;
}
