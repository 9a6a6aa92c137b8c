/* Shares a loop's turns out among threads. */
#pragma once

#include "base/arena.h"

/* `arena` is its thread's own. */
typedef void ParallelTask(size_t index, Arena *arena, void *context);

/* Calls the task for each index below `count`, on up to `jobs` threads, and returns when all are done. The caller's
 * thread is one of them, and the others have ended by then, so it is safe to fork. What the tasks allocate passes to
 * `arena`, which may be NULL if they keep nothing. */
void parallel_for(size_t count, int jobs, Arena *arena, ParallelTask *task, void *context);

/* The same, for tasks that also make things which are needed only as long as `scratch` lasts. */
typedef void ParallelScratchTask(size_t index, Arena *arena, Arena *scratch, void *context);
void parallel_for_with_scratch(size_t count, int jobs, Arena *arena, Arena *scratch, ParallelScratchTask *task,
                               void *context);
