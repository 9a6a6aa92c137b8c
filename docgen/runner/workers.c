/* Spreads tasks over processes. */

#include "workers.h"

#include "pool.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t pid;
    size_t index;
} Worker;

static pid_t start_worker(WorkerTask *task, size_t index, void *context) {
    fflush(NULL);
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        task(index, context);
        fflush(NULL);
        _exit(0);
    }
    return pid;
}

/* Returns the place of a worker that has ended. One that could not be started counts as ended. */
static size_t wait_for_any(const Worker *workers, size_t busy) {
    for (pid_t ended = -1;;) {
        for (size_t i = 0; i < busy; i++)
            if (workers[i].pid == ended)
                return i;
        if ((ended = wait(NULL)) < 0 && errno != EINTR)
            return 0;
    }
}

void workers_run(size_t count, int jobs, WorkerTask *task, WorkerTask *done, void *context) {
    Worker *workers = pool_alloc(count * sizeof *workers);
    for (size_t next = 0, busy = 0; next < count || busy;) {
        if (next < count && (busy == 0 || busy < (size_t)jobs)) {
            workers[busy++] = (Worker){start_worker(task, next, context), next};
            next++;
            continue;
        }
        Worker *ended = &workers[wait_for_any(workers, busy)];
        if (done)
            done(ended->index, context);
        *ended = workers[--busy];
    }
}

void *workers_share(size_t size) {
    void *memory = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        perror("gantrydoc");
        abort();
    }
    return memory;
}

void workers_unshare(void *memory, size_t size) {
    munmap(memory, size + 1);
}
