/* Devices, modules, kernels, buffers and caches are shared between threads. ThreadSanitizer runs these in CI. */
#include "fixtures.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 30 };

typedef struct Worker {
    gantry_module *module;
    gantry_buffer *shared;
    int number;
    char failure[512];
} Worker;

static void note_failure(Worker *worker, bool failed) {
    if (failed && !worker->failure[0])
        snprintf(worker->failure, sizeof worker->failure, "thread %d: wrong result or %s", worker->number,
                 gantry_last_error());
}

static gantry_status do_nothing(void *data) {
    return data ? GANTRY_OK : GANTRY_ERROR_USER;
}

static void *work(void *data) {
    Worker *worker = data;
    for (int round = 0; round < ROUNDS; round++) {
        gantry_stream *mine = gantry_stream_new(gpu);
        gantry_kernel *add = gantry_module_kernel(worker->module, "add<int>"),
                      *negate = gantry_kernel_map(gpu, "int *x", "x = -x");
        gantry_buffer *pinned = gantry_buffer_new_pinned(mine, GANTRY_TYPE(int), 1),
                      *sum = gantry_buffer_from(mine, &round, 1);
        gantry_buffer *slice = gantry_buffer_slice(worker->shared, worker->number, 1);
        gantry_buffer_set_name(sum, round % 2 ? "odd" : "even");
        gantry_kernel_remember(add, "add");
        gantry_kernel_free(add);
        add = gantry_kernel_recall(gpu, "add");
        gantry_launch(mine, add, GANTRY_SHAPE(.grid = {1}, .block = {1}, .shared_bytes = 2000 * round), slice, sum);
        gantry_map(mine, negate, sum);
        gantry_stream_call(mine, do_nothing, worker, NULL);
        gantry_copy(mine, pinned, sum);
        gantry_buffer_free(sum);
        note_failure(worker,
                     gantry_stream_sync(mine) || *(int *)gantry_buffer_host(pinned) != -(round + 100 + worker->number));
        gantry_stream_free(mine);
        gantry_buffer_free(slice);
        gantry_buffer_free(pinned);
        gantry_kernel_free(add);
        gantry_kernel_free(negate);
    }
    return NULL;
}

TEST(threads_share_everything_but_their_streams) {
    gantry_module *module = gantry_module_compile(
        gpu, "template <typename T> __global__ void add(const T *in, T *out) { *out += *in; }", NULL);
    gantry_buffer *shared = new_ramp(THREADS, 100);
    Worker workers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (Worker){module, shared, i, ""};
        CHECK(pthread_create(&threads[i], NULL, work, &workers[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++)
        if (workers[i].failure[0])
            test_fail(__FILE__, __LINE__, "%s", workers[i].failure);
    gantry_buffer_free(shared);
    gantry_module_free(module);
}

static void *fail_elsewhere(void *data) {
    gantry_fail(GANTRY_ERROR_LIMIT, "another thread's");
    return data;
}

TEST(each_thread_has_its_own_last_error) {
    pthread_t thread;
    gantry_fail(GANTRY_ERROR_USER, "mine");
    CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0);
    pthread_join(thread, NULL);
    CHECK_FAILS(gantry_last_status(), GANTRY_ERROR_USER, "mine");
}
