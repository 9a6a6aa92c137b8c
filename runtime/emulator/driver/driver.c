/* The way into and out of each entry point: the lock, and the failures that tests ask for. */
#include "driver.h"

#include "../emulator.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;
static size_t calls_until_failure;
static atomic_size_t live_objects;
static uint64_t random_state;

static _Thread_local bool in_user_code;

void gt_emu_lock(void) {
    pthread_mutex_lock(&lock);
}

void gt_emu_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void gt_emu_await_progress(void) {
    pthread_cond_wait(&progress, &lock);
}

void gt_emu_announce_progress(void) {
    pthread_cond_broadcast(&progress);
}

void gt_emu_call_user(CUhostFn function, void *data) {
    gt_emu_unlock();
    in_user_code = true;
    function(data);
    in_user_code = false;
    gt_emu_lock();
}

CUresult gt_emu_enter(void) {
    gt_emu_lock();
    if (in_user_code)
        return EMU_FAIL(CUDA_ERROR_NOT_PERMITTED, "a host function may not call CUDA");
    bool is_due = calls_until_failure == 1;
    calls_until_failure -= calls_until_failure != 0;
    if (is_due)
        return EMU_FAIL(CUDA_ERROR_UNKNOWN, "the emulator was told to fail this call");
    return CUDA_SUCCESS;
}

void gt_emu_leave(const CUresult *entered) {
    (void)entered;
    gt_emu_unlock();
}

void *gt_emu_object_new(size_t size) {
    void *object = calloc(1, size);
    live_objects += object != NULL;
    return object;
}

void gt_emu_object_free(void *object) {
    live_objects -= object != NULL;
    free(object);
}

void gt_emu_count_objects(int change) {
    live_objects += (size_t)change;
}

/* SplitMix64. */
uint64_t gt_emu_random(void) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

size_t gt_emulator_fail_at(size_t n) {
    gt_emu_lock();
    size_t left = calls_until_failure;
    calls_until_failure = n;
    gt_emu_unlock();
    return left;
}

void gt_emulator_seed(uint64_t seed) {
    gt_emu_lock();
    random_state = seed;
    gt_emu_unlock();
}

size_t gt_emulator_live_objects(void) {
    return live_objects + gt_emu_live_contexts();
}
