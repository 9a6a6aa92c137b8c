/* Calls that are put off, each behind an event. */
#include "deferred.h"

#include "base/alloc.h"
#include "base/error.h"

typedef struct GtDeferred {
    void (*function)(void *data);
    void *data;
    CUevent event;
    struct GtDeferred *next;
} GtDeferred;

static GtDeferred *allocate_quietly(void) {
    GtError before;
    gt_error_save(&before);
    GtDeferred *call = gt_alloc(sizeof *call);
    gt_error_restore(&before);
    return call;
}

bool gt_deferred_add(GtDeferredList *list, const GtBackend *backend, CUstream stream, void (*function)(void *data),
                     void *data) {
    CUevent event;
    if (backend->EventCreate(&event, CU_EVENT_DISABLE_TIMING))
        return false;
    GtDeferred *call = backend->EventRecord(event, stream) ? NULL : allocate_quietly();
    if (!call) {
        backend->EventDestroy(event);
        return false;
    }
    *call = (GtDeferred){function, data, event, NULL};
    gt_deferred_append(list, &(GtDeferredList){call, call});
    return true;
}

void gt_deferred_append(GtDeferredList *list, GtDeferredList *more) {
    if (!more->first)
        return;
    *(list->first ? &list->last->next : &list->first) = more->first;
    list->last = more->last;
    *more = (GtDeferredList){0};
}

GtDeferredList gt_deferred_take_due(GtDeferredList *list, const GtBackend *backend) {
    GtDeferredList due = {0};
    while (list->first && backend->EventQuery(list->first->event) == CUDA_SUCCESS) {
        GtDeferred *call = list->first;
        list->first = call->next;
        call->next = NULL;
        gt_deferred_append(&due, &(GtDeferredList){call, call});
    }
    return due;
}

GtDeferredList gt_deferred_take_all(GtDeferredList *list) {
    GtDeferredList all = *list;
    *list = (GtDeferredList){0};
    return all;
}

void gt_deferred_run(GtDeferredList list, const GtBackend *backend) {
    for (GtDeferred *call = list.first, *next; call; call = next) {
        next = call->next;
        backend->EventDestroy(call->event);
        call->function(call->data);
        gt_free(call);
    }
}

void gt_drain(const GtBackend *backend, CUstream stream) {
    /* One failure may be the call's own, with the work still to run. A dead context fails every time. */
    if (backend->StreamSynchronize(stream))
        backend->StreamSynchronize(stream);
}
