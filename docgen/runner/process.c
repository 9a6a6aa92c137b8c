/* Runs one command within limits, and collects what it prints. */

#include "process.h"

#include "disk.h"
#include "orphans.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = PROCESS_OUTPUT_LIMIT_MIB << 20, LOOK_EVERY_MS = 250, STREAMS = 3 };

typedef struct {
    const ProcessCommand *command;
    const char *folder;
    pid_t pid;
    int pipes[STREAMS][2]; /* By the child's file descriptor. Nothing is ever written to its input. */
    char *printed[STREAMS];
    size_t sizes[STREAMS];
    int signals;
    int stop_signal;
    sigset_t usual_mask;
} Child;

double process_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool process_succeeded(const ProcessResult *result) {
    return result->end == PROCESS_EXITED && result->code == 0;
}

static _Noreturn void become_command(const Child *child) {
    const ProcessCommand *command = child->command;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    sigprocmask(SIG_SETMASK, &child->usual_mask, NULL);
    for (int stream = 0; stream < STREAMS; stream++)
        dup2(child->pipes[stream][stream != STDIN_FILENO], stream);
    for (size_t i = 0; i < command->environment.count; i++) {
        const char *setting = command->environment.items[i];
        if (strchr(setting, '='))
            putenv((char *)setting);
        else
            unsetenv(setting);
    }
    if (!child->folder || chdir(child->folder) == 0)
        execv(command->arguments.items[0], (char *const *)command->arguments.items);
    perror(command->arguments.items[0]);
    _exit(127);
}

const char *process_scratch_root(void) {
    const char *temporary = getenv("TMPDIR");
    return temporary && *temporary ? temporary : P_tmpdir;
}

static bool make_scratch_folder(Child *child) {
    child->folder = mkdtemp(pool_format("%s/gantrydoc-XXXXXX", process_scratch_root()));
    return child->folder;
}

static bool start(Child *child) {
    sigset_t watched;
    sigemptyset(&watched);
    for (const int *number = (const int[]){SIGCHLD, SIGINT, SIGTERM, SIGHUP, 0}; *number; number++)
        sigaddset(&watched, *number);
    sigprocmask(SIG_BLOCK, &watched, &child->usual_mask);
    if ((child->signals = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK)) < 0)
        return false;
    for (int stream = 0; stream < STREAMS; stream++)
        if (pipe2(child->pipes[stream], O_CLOEXEC) != 0)
            return false;
    for (int stream = STDOUT_FILENO; stream < STREAMS; stream++)
        fcntl(child->pipes[stream][0], F_SETFL, O_NONBLOCK);
    /* A cache on a disk that forbids programs shows here. */
    if (access(child->command->arguments.items[0], X_OK) != 0)
        return false;
    if (child->command->is_example && !make_scratch_folder(child))
        return false;

    orphans_adopt(child->command->is_example);
    if ((child->pid = fork()) == 0)
        become_command(child);
    return child->pid > 0;
}

/* Takes what is waiting in both pipes. Returns false once one has passed the limit. */
static bool drain(Child *child) {
    for (int stream = STDOUT_FILENO; stream < STREAMS; stream++) {
        size_t *size = &child->sizes[stream];
        ssize_t count;
        while ((count = read(child->pipes[stream][0], child->printed[stream] + *size, OUTPUT_LIMIT + 1 - *size)) > 0)
            *size += (size_t)count;
        if (*size > OUTPUT_LIMIT)
            return false;
    }
    return true;
}

static bool has_ended(const Child *child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static bool was_told_to_stop(Child *child) {
    struct signalfd_siginfo info;
    while (read(child->signals, &info, sizeof info) > 0)
        if (info.ssi_signo != SIGCHLD)
            child->stop_signal = (int)info.ssi_signo;
    return child->stop_signal;
}

/* Where the kernel doesn't tell, the time limit ends such a wait instead. */
static bool waits_for_input(const Child *child) {
    FILE *file = fopen(pool_format("/proc/%d/syscall", (int)child->pid), "re");
    if (!file)
        return false;
    char call[32];
    const char *reading_input = pool_format("%d 0x0 ", SYS_read);
    bool waits = fgets(call, sizeof call, file) && strncmp(call, reading_input, strlen(reading_input)) == 0;
    fclose(file);
    return waits;
}

static ProcessEnd watch(Child *child) {
    struct pollfd sources[] = {{child->signals, POLLIN, 0},
                               {child->pipes[STDOUT_FILENO][0], POLLIN, 0},
                               {child->pipes[STDERR_FILENO][0], POLLIN, 0}};
    for (double deadline = process_clock() + child->command->timeout; process_clock() < deadline;) {
        bool idle = poll(sources, STREAMS, LOOK_EVERY_MS) == 0;
        bool over = was_told_to_stop(child) || has_ended(child);
        if (!drain(child))
            return PROCESS_FLOODED;
        if (over)
            return PROCESS_EXITED;
        if (idle && waits_for_input(child))
            return PROCESS_WANTED_INPUT;
    }
    return PROCESS_TIMED_OUT;
}

static ProcessResult finish(const Child *child, ProcessEnd end) {
    if (!has_ended(child)) {
        kill(-child->pid, SIGKILL);
        kill(child->pid, SIGKILL);
    }
    int status = 0;
    waitpid(child->pid, &status, 0);
    bool left_processes = child->command->is_example && orphans_end_all(child->pid);
    if (end != PROCESS_EXITED)
        return (ProcessResult){.end = end};
    if (WIFSIGNALED(status))
        return (ProcessResult){.end = PROCESS_CRASHED, .code = WTERMSIG(status)};
    return (ProcessResult){.end = left_processes ? PROCESS_LEFT_CHILDREN : PROCESS_EXITED, .code = WEXITSTATUS(status)};
}

static const char *printed_text(Child *child, int stream) {
    char *text = child->printed[stream];
    for (size_t i = 0; i < child->sizes[stream]; i++)
        if (text[i] == '\0')
            text[i] = '\x7f';
    return text;
}

static void clean_up(const Child *child) {
    for (int stream = 0; stream < STREAMS; stream++)
        for (int side = 0; side < 2; side++)
            if (child->pipes[stream][side] >= 0)
                close(child->pipes[stream][side]);
    if (child->signals >= 0)
        close(child->signals);
    if (child->folder)
        disk_remove_folder(child->folder);
    orphans_adopt(false);
    sigprocmask(SIG_SETMASK, &child->usual_mask, NULL);
}

ProcessResult process_run(const ProcessCommand *command) {
    Child child = {.command = command,
                   .pipes = {{-1, -1}, {-1, -1}, {-1, -1}},
                   .printed = {NULL, pool_alloc(OUTPUT_LIMIT + 2), pool_alloc(OUTPUT_LIMIT + 2)}};
    ProcessResult result =
        start(&child) ? finish(&child, watch(&child)) : (ProcessResult){.end = PROCESS_NOT_STARTED, .code = errno};
    result.out = printed_text(&child, STDOUT_FILENO);
    result.err = printed_text(&child, STDERR_FILENO);
    clean_up(&child);
    if (child.stop_signal)
        _exit(128 + child.stop_signal);
    return result;
}
