/* Scopes. Each thread has a stack of them, and each has a list of entries, one for each handle that it will free. Since any
 * thread may free a handle by hand, one tree under one lock finds the entries of a handle. */
#include "scope.h"

#include "alloc.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>

typedef struct ScopeEntry {
    void *handle;
    void (*free_handle)(void *handle);
    gantry_scope *scope;
    struct ScopeEntry *older, *newer; /* in the scope */
    struct ScopeEntry *twin;          /* the next older entry of the same handle, in any scope */
} ScopeEntry;

struct gantry_scope {
    gantry_scope *outer;
    ScopeEntry *newest;
    pthread_t thread;
};

static _Thread_local gantry_scope *innermost;
static atomic_size_t open_scopes; /* so that a program with none never takes the lock */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree; /* each handle's newest entry */

static int compare_handles(const void *a, const void *b) {
    uintptr_t left = (uintptr_t)((const ScopeEntry *)a)->handle, right = (uintptr_t)((const ScopeEntry *)b)->handle;
    return (left > right) - (left < right);
}

/* The tree's pointer to the handle's newest entry, or NULL. */
static ScopeEntry **find_slot(const void *handle) {
    return tfind(&(ScopeEntry){.handle = (void *)handle}, &tree, compare_handles);
}

static ScopeEntry *newest_entry(const void *handle) {
    ScopeEntry **slot = find_slot(handle);
    return slot ? *slot : NULL;
}

static ScopeEntry *this_threads_entry(const void *handle) {
    ScopeEntry *entry = newest_entry(handle);
    while (entry && !pthread_equal(entry->scope->thread, pthread_self()))
        entry = entry->twin;
    return entry;
}

static void join_scope(ScopeEntry *entry, gantry_scope *scope) {
    entry->scope = scope;
    entry->older = scope->newest;
    entry->newer = NULL;
    if (entry->older)
        entry->older->newer = entry;
    scope->newest = entry;
}

static void leave_scope(const ScopeEntry *entry) {
    if (entry->older)
        entry->older->newer = entry->newer;
    if (entry->newer)
        entry->newer->older = entry->older;
    else
        entry->scope->newest = entry->older;
}

static bool insert_entry(ScopeEntry *entry) {
    pthread_mutex_lock(&lock);
    ScopeEntry **slot = tsearch(entry, &tree, compare_handles);
    if (slot) {
        if (*slot != entry)
            entry->twin = *slot;
        *slot = entry;
        join_scope(entry, innermost);
    }
    pthread_mutex_unlock(&lock);
    return slot != NULL;
}

static void delete_entry(ScopeEntry *entry) {
    if (!entry)
        return;
    leave_scope(entry);
    ScopeEntry **link = find_slot(entry->handle);
    if (*link == entry && !entry->twin) {
        tdelete(entry, &tree, compare_handles);
    } else {
        while (*link != entry)
            link = &(*link)->twin;
        *link = entry->twin;
    }
    gt_free(entry);
}

void *gt_scope_add(void *handle, void (*free_handle)(void *handle)) {
    if (!handle || !innermost)
        return handle;
    ScopeEntry *entry = gt_duplicate(&(ScopeEntry){.handle = handle, .free_handle = free_handle}, sizeof *entry);
    if (entry && insert_entry(entry))
        return handle;
    gt_free(entry);
    free_handle(handle);
    gantry_fail(GANTRY_ERROR_MEMORY, "out of host memory");
    return NULL;
}

static size_t count_twins(const ScopeEntry *entry) {
    size_t count = 0;
    for (; entry; entry = entry->twin)
        count++;
    return count;
}

/* Two threads that make the same kernel get one handle. When one of them frees it, the other's scope must still free it
 * too. So another thread's entry goes only if scopes hold all that is left of the handle. */
void gt_scope_forget_shared(const void *handle, const atomic_size_t *owners) {
    if (!handle || !open_scopes)
        return;
    pthread_mutex_lock(&lock);
    ScopeEntry *entry = this_threads_entry(handle);
    if (!entry && count_twins(newest_entry(handle)) >= *owners)
        entry = newest_entry(handle);
    delete_entry(entry);
    pthread_mutex_unlock(&lock);
}

void gt_scope_forget(const void *handle) {
    static const atomic_size_t one_owner = 1;
    gt_scope_forget_shared(handle, &one_owner);
}

gantry_scope *gantry_scope_begin(void) {
    gantry_scope *scope = gt_alloc(sizeof *scope);
    if (!scope)
        return NULL;
    *scope = (gantry_scope){.outer = innermost, .thread = pthread_self()};
    open_scopes++;
    innermost = scope;
    return scope;
}

static gantry_status check_open(const gantry_scope *scope) {
    for (const gantry_scope *open = innermost; open; open = open->outer)
        if (open == scope)
            return GANTRY_OK;
    gantry_fail(GANTRY_ERROR_STATE,
                "the scope isn't open on this thread: it is NULL, has ended, or is another thread's");
    return GANTRY_ERROR_STATE;
}

/* Returns whether there was one. Freeing a handle is what deletes its entry. */
static bool free_newest_handle(const gantry_scope *scope) {
    pthread_mutex_lock(&lock);
    ScopeEntry newest = scope->newest ? *scope->newest : (ScopeEntry){0};
    pthread_mutex_unlock(&lock);
    if (newest.handle)
        newest.free_handle(newest.handle);
    return newest.handle != NULL;
}

static void end_innermost(void) {
    gantry_scope *scope = innermost;
    while (free_newest_handle(scope)) {
    }
    innermost = scope->outer;
    open_scopes--;
    gt_free(scope);
}

gantry_status gantry_scope_end(gantry_scope *scope) {
    if (!scope)
        return GANTRY_OK;
    if (check_open(scope))
        return GANTRY_ERROR_STATE;
    for (const gantry_scope *outer = scope->outer; innermost != outer;)
        end_innermost();
    return GANTRY_OK;
}

/* Keeping the oldest leaves those of inner scopes first in line for a free by hand. */
static ScopeEntry *oldest_entry_in(const gantry_scope *scope, const void *handle) {
    ScopeEntry *oldest = NULL;
    for (ScopeEntry *entry = newest_entry(handle); entry; entry = entry->twin)
        if (entry->scope == scope)
            oldest = entry;
    return oldest;
}

gantry_status gantry_scope_keep(gantry_scope *scope, const void *handle) {
    if (!handle)
        return GANTRY_OK;
    if (check_open(scope))
        return GANTRY_ERROR_STATE;
    pthread_mutex_lock(&lock);
    ScopeEntry *entry = oldest_entry_in(scope, handle);
    bool is_held = entry != NULL;
    if (is_held && scope->outer) {
        leave_scope(entry);
        join_scope(entry, scope->outer);
    } else {
        delete_entry(entry);
    }
    pthread_mutex_unlock(&lock);
    if (is_held)
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_ARGUMENT, "the scope doesn't hold the handle: it was made elsewhere, is part of "
                                              "another handle, or has been freed or kept already");
}

void gantry_scope_detach(const void *handle) {
    if (!innermost)
        return;
    pthread_mutex_lock(&lock);
    delete_entry(this_threads_entry(handle));
    pthread_mutex_unlock(&lock);
}
