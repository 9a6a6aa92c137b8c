/* Calls that are put off until a stream's work is done, without the cost of a host callback. The context must be
 * current throughout. */
#ifndef GANTRY_DEFERRED_H
#define GANTRY_DEFERRED_H

#include "base/backend.h"

/* All zeros is empty. */
typedef struct GtDeferredList {
    struct GtDeferred *first, *last;
} GtDeferredList;

/* False if it can't; the caller then drains the stream and makes the call itself. */
bool gt_deferred_add(GtDeferredList *list, const GtBackend *backend, CUstream stream, void (*function)(void *data),
                     void *data);

/* Moves all of `more` to the end of `list`. */
void gt_deferred_append(GtDeferredList *list, GtDeferredList *more);

/* These take calls off the list, for gt_deferred_run(), so that a call is free to add to it. */
GtDeferredList gt_deferred_take_due(GtDeferredList *list, const GtBackend *backend);
GtDeferredList gt_deferred_take_all(GtDeferredList *list);
void gt_deferred_run(GtDeferredList list, const GtBackend *backend);

/* Waits until the stream will run nothing more, because it is done or because its context is dead. */
void gt_drain(const GtBackend *backend, CUstream stream);

#endif
