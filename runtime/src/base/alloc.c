/* Heap memory, counted, with a failure that tests can ask for. */
#include "alloc.h"

#include <gantry/error.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_size_t countdown, live, total;

static bool failure_is_due(void) {
    size_t left = atomic_load_explicit(&countdown, memory_order_relaxed);
    while (left && !atomic_compare_exchange_weak(&countdown, &left, left - 1)) {
    }
    return left == 1;
}

static void *counted(void *memory, bool is_new) {
    if (!memory) {
        gantry_fail(GANTRY_ERROR_MEMORY, "out of host memory");
        return NULL;
    }
    atomic_fetch_add_explicit(&total, 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&live, is_new, memory_order_relaxed);
    return memory;
}

void *gt_alloc(size_t size) {
    return gt_alloc_array(1, size);
}

void *gt_alloc_array(size_t count, size_t size) {
    return counted(failure_is_due() ? NULL : calloc(count ? count : 1, size ? size : 1), true);
}

void *gt_realloc(void *memory, size_t size) {
    bool is_new = !memory;
    return counted(failure_is_due() ? NULL : realloc(memory, size ? size : 1), is_new);
}

void *gt_duplicate(const void *bytes, size_t size) {
    char *copy = gt_realloc(NULL, size + 1);
    if (!copy)
        return NULL;
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *gt_strdup(const char *text) {
    return gt_duplicate(text, strlen(text));
}

char *gt_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (failure_is_due() || vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    return counted(text, true);
}

void gt_alloc_disown(void) {
    atomic_fetch_sub_explicit(&live, 1, memory_order_relaxed);
}

void gt_free(void *memory) {
    if (memory)
        atomic_fetch_sub_explicit(&live, 1, memory_order_relaxed);
    free(memory);
}

bool gt_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return true;
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *old;
    memcpy(&old, items, sizeof old);
    void *moved = grown > SIZE_MAX / item_size ? counted(NULL, false) : gt_realloc(old, grown * item_size);
    if (!moved)
        return false;
    memcpy(items, &moved, sizeof moved);
    *capacity = grown;
    return true;
}

size_t gt_alloc_fail_at(size_t n) {
    return atomic_exchange(&countdown, n);
}

size_t gt_alloc_live(void) {
    return atomic_load(&live);
}

size_t gt_alloc_total(void) {
    return atomic_load(&total);
}
