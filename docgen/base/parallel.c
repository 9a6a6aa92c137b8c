/* Each thread takes the next batch of turns as soon as it is free. */
#include "base/parallel.h"

/* Enough that the threads end together, and few enough that they seldom meet at the counter. */
enum { BATCHES_PER_THREAD = 128 };

typedef struct {
    size_t count, batch_size;
    ParallelScratchTask *task;
    void *context;
    gint next_batch;
} ParallelLoop;

typedef struct {
    ParallelLoop *loop;
    Arena *arena, *scratch;
} Worker;

static void *take_turns(void *data) {
    const Worker *worker = data;
    ParallelLoop *loop = worker->loop;
    for (size_t first; (first = g_atomic_int_add(&loop->next_batch, 1) * loop->batch_size) < loop->count;)
        for (size_t i = first; i < MIN(first + loop->batch_size, loop->count); i++)
            loop->task(i, worker->arena, worker->scratch, loop->context);
    return NULL;
}

static Arena *new_arena_in(Arena *owner) {
    return arena_own(owner, arena_new(), (GDestroyNotify)arena_free);
}

void parallel_for_with_scratch(size_t count, int jobs, Arena *arena, Arena *scratch, ParallelScratchTask *task,
                               void *context) {
    size_t thread_count = MIN(count, (size_t)MAX(jobs, 1));
    ParallelLoop loop = {count, 1 + count / (BATCHES_PER_THREAD * (size_t)MAX(jobs, 1)), task, context, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < thread_count; i++) {
        Worker *worker = ARENA_NEW(scratch, Worker);
        *worker = (Worker){&loop, new_arena_in(arena), new_arena_in(scratch)};
        g_ptr_array_add(threads, g_thread_new("worker", take_turns, worker));
    }
    take_turns(&(Worker){&loop, arena, scratch});
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}

typedef struct {
    ParallelTask *task;
    void *context;
} PlainTask;

static void run_plain_task(size_t index, Arena *arena, G_GNUC_UNUSED Arena *scratch, void *data) {
    const PlainTask *plain = data;
    plain->task(index, arena, plain->context);
}

void parallel_for(size_t count, int jobs, Arena *arena, ParallelTask *task, void *context) {
    g_autoptr(Arena) scratch = arena_new();
    parallel_for_with_scratch(count, jobs, arena ? arena : scratch, scratch, run_plain_task,
                              &(PlainTask){task, context});
}
