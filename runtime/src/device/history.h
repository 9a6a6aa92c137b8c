/* A device's latest launches, which a fault's message lists: the driver says only that some kernel failed. */
#ifndef GANTRY_HISTORY_H
#define GANTRY_HISTORY_H

#include <gantry/error.h>
#include <stdatomic.h>

enum { GT_HISTORY_LENGTH = 8 };

typedef struct GtHistory {
    atomic_size_t count;
    struct {
        _Atomic(const char *) name, file;
        atomic_int line;
    } launches[GT_HISTORY_LENGTH];
} GtHistory;

/* The strings must last as long as the device. */
void gt_history_note(GtHistory *history, const char *name, const gantry_site *site);
void gt_history_append_to_error(const GtHistory *history);

#endif
