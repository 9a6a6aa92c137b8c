/* Runs a parse under a watchdog. */

#include "parse/child.h"
#include "base/heap.h"
#include "parse/cache.h"

#include "parse/session.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum { TICK_MS = 100, BASE_SECONDS = 10, SECONDS_PER_MIB = 2, LARGEST_LOG = 64 << 20 };

static struct {
    long limit_ms, spent_ms; /* since the log last grew */
    long cpu_ms;
    long inherited_kib;
    off_t log_size;
} watch;

int child_time_limit(const Project *project) {
    const char *given = g_getenv("GANTRYDOC_PARSE_SECONDS");
    gint64 seconds = 0;
    if (given && g_ascii_string_to_signed(given, 10, 1, G_MAXINT / 1000, &seconds, NULL))
        return (int)seconds;
    size_t size = 0;
    for (size_t i = 0; i < project->headers.count; i++)
        size += project->headers.items[i]->file->size;
    return BASE_SECONDS + SECONDS_PER_MIB * (int)(size >> 20);
}

/* Counts processor time, so that a busy machine is no cause to give up, and also the ticks in which none was used,
 * as when an #include names a pipe. */
static void on_tick(G_GNUC_UNUSED int signal_number) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    long cpu_ms = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                  (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
    off_t log_size = lseek(STDERR_FILENO, 0, SEEK_CUR);
    if (log_size != watch.log_size)
        watch.spent_ms = 0;
    else
        watch.spent_ms += cpu_ms > watch.cpu_ms ? cpu_ms - watch.cpu_ms : TICK_MS;
    watch.cpu_ms = cpu_ms;
    watch.log_size = log_size;
    if (watch.spent_ms > watch.limit_ms || log_size > LARGEST_LOG)
        _exit(CHILD_OUT_OF_TIME);
    if (usage.ru_maxrss - watch.inherited_kib > CHILD_MEMORY_LIMIT_MIB * 1024L)
        _exit(CHILD_OUT_OF_MEMORY);
}

static void set_ticks(int milliseconds) {
    struct timeval period = {.tv_usec = milliseconds * 1000};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

static void start_watchdog(const Project *project) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    watch.inherited_kib = usage.ru_maxrss;
    watch.limit_ms = child_time_limit(project) * 1000L;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    set_ticks(TICK_MS);
}

/* A crash is to end this process at once, and quietly, and the process is not to outlive its parent. */
static void isolate(int log) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    setenv("LIBCLANG_NOTHREADS", "1", 1);
}

void child_run(const Project *project, const Job *job, int results, int log) {
    isolate(log);
    const char *complaint = libclang_load(GANTRYDOC_LIBCLANG);
    if (complaint) {
        dprintf(log, "%s", complaint);
        _exit(CHILD_NO_LIBCLANG);
    }
    heap_use_huge_pages();
    start_watchdog(project);
    Records *records = session_run(project, job);
    if (!records)
        _exit(CHILD_REFUSED_FLAGS);
    set_ticks(0);
    if (job->is_for_prefix) {
        cache_store_prefix(project, job->prefix, records);
        _exit(CHILD_DELIVERED);
    }
    GByteArray *bytes = records_encode(records);
    FILE *out = fdopen(results, "wb");
    bool is_sent = out && fwrite(bytes->data, 1, bytes->len, out) == bytes->len;
    _exit(out && fclose(out) == 0 && is_sent ? CHILD_DELIVERED : EXIT_FAILURE);
}
