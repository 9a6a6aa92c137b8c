/* A ring of the latest launches. Threads that launch at the same moment may blend or lose an entry, which is the price of
 * taking no lock on the way to a launch. */
#include "history.h"

#include "base/error.h"

void gt_history_note(GtHistory *history, const char *name, const gantry_site *site) {
    size_t count = atomic_load_explicit(&history->count, memory_order_relaxed), slot = count % GT_HISTORY_LENGTH;
    atomic_store_explicit(&history->count, count + 1, memory_order_relaxed);
    atomic_store_explicit(&history->launches[slot].name, name, memory_order_release);
    atomic_store_explicit(&history->launches[slot].file, site ? site->file : NULL, memory_order_release);
    atomic_store_explicit(&history->launches[slot].line, site ? site->line : 0, memory_order_relaxed);
}

void gt_history_append_to_error(const GtHistory *history) {
    size_t count = history->count;
    if (count)
        gt_error_append("\nThe latest launches, newest first:");
    for (size_t age = 0; age < count && age < GT_HISTORY_LENGTH; age++) {
        size_t slot = (count - 1 - age) % GT_HISTORY_LENGTH;
        const char *name = history->launches[slot].name, *file = history->launches[slot].file;
        if (name && file)
            gt_error_append("\n    %s:%d: %s", file, history->launches[slot].line, name);
        else if (name)
            gt_error_append("\n    %s", name);
    }
}
