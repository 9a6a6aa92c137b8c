/* Finds and ends the processes that an example leaves behind. */

#include "orphans.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 10000, PAUSES_OF_GRACE = 20, PAUSES_AT_MOST = 500 };

void orphans_adopt(bool on) {
    prctl(PR_SET_CHILD_SUBREAPER, (unsigned long)on);
}

static bool any_running(void) {
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
        ;
    return ended == 0;
}

static pid_t parent_of(pid_t pid) {
    char text[512];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)pid);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    /* The line reads "pid (name) state parent ...", and the name may hold anything. */
    const char *after_name = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return after_name && strlen(after_name) > 4 ? (pid_t)strtol(after_name + 4, NULL, 10) : 0;
}

static void kill_children(void) {
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && parent_of(pid) == getpid())
            kill(pid, SIGKILL);
    }
    closedir(processes);
}

bool orphans_end_all(pid_t group) {
    int pauses = 0;
    for (; pauses < PAUSES_AT_MOST && any_running(); pauses++) {
        if (pauses == PAUSES_OF_GRACE)
            kill(-group, SIGKILL);
        if (pauses >= PAUSES_OF_GRACE)
            kill_children();
        usleep(PAUSE_MICROSECONDS);
    }
    return pauses > PAUSES_OF_GRACE;
}
