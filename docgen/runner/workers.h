/* Spreads tasks over processes. Each task has a process of its own, which answers for whatever the task starts. */

#pragma once

#include <stddef.h>

typedef void WorkerTask(size_t index, void *context);

/* Calls `task` for each index below `count`, `jobs` at a time. As each ends, calls `done`, if any, in this process. */
void workers_run(size_t count, int jobs, WorkerTask *task, WorkerTask *done, void *context);

/* Returns zeroed memory in which this process sees what its workers write. */
void *workers_share(size_t size);
void workers_unshare(void *memory, size_t size);
