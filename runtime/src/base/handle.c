/* Keeps freed handles' structs, and the first misuse of one. */
#include "handle.h"

#include "alloc.h"

#include <gantry/error.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEPT_HANDLES = 16384, MISUSE_SIZE = 128 };

static atomic_bool is_on;
static _Thread_local bool met_freed_handle;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *kept[KEPT_HANDLES];
static size_t freed_count;
static char misuse[MISUSE_SIZE];

void gt_check_handles(bool on) {
    is_on = on;
}

void gt_handle_mark_freed(bool *freed) {
    if (is_on)
        *freed = true;
}

void gt_handle_free(void *handle, bool *freed) {
    if (!is_on) {
        gt_free(handle);
        return;
    }
    *freed = true;
    gt_alloc_disown();
    pthread_mutex_lock(&lock);
    void **slot = &kept[freed_count++ % KEPT_HANDLES];
    free(*slot);
    *slot = handle;
    pthread_mutex_unlock(&lock);
}

static void keep_misuse(const char *what, const char *how) {
    pthread_mutex_lock(&lock);
    if (!misuse[0])
        snprintf(misuse, sizeof misuse, "%s %s", what, how);
    pthread_mutex_unlock(&lock);
}

bool gt_note_freed_handle(void) {
    return met_freed_handle = true;
}

bool gt_explain_freed(const char *what) {
    static const char how[] = "was used after it was freed";
    if (!met_freed_handle)
        return false;
    met_freed_handle = false;
    keep_misuse(what, how);
    gantry_fail(GANTRY_ERROR_STATE, "%s %s", what, how);
    return true;
}

bool gt_is_second_free(bool freed, const char *what) {
    if (freed && is_on)
        keep_misuse(what, "was freed twice");
    return freed && is_on;
}

bool gt_is_free_too_many(atomic_size_t *owners, bool *freed, const char *what) {
    if (gt_is_second_free(*owners == 0, what))
        return true;
    if (atomic_fetch_sub(owners, 1) == 1)
        gt_handle_mark_freed(freed);
    return false;
}

bool gt_take_handle_misuse(char *text, size_t size) {
    if (!is_on)
        return false;
    pthread_mutex_lock(&lock);
    bool found = misuse[0] != '\0';
    snprintf(text, size, "%s", misuse);
    misuse[0] = '\0';
    pthread_mutex_unlock(&lock);
    return found;
}
