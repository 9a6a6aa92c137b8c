/* Alarms, and the pinned pages that hold their fault records. */
#include "alarm.h"

#include "base/alloc.h"

#include <string.h>

/* Pinned memory is slow to get and stalls the device when freed, so records come from pages that the device keeps. */
enum { FAULTS_PER_PAGE = 64 };

typedef struct GtFaultPage {
    GtFault *faults;
    uint64_t used;
    struct GtFaultPage *next;
} GtFaultPage;

struct GtAlarm {
    atomic_size_t references;
    gantry_device *device;
    GtFaultPage *page;
    _Atomic(GtFault *) fault;

    pthread_mutex_t lock; /* its own, since the driver's thread takes it in host calls */
    size_t rings;
    bool unreported; /* so that the first error isn't overwritten by those that it caused */
    GtError error;
};

static GtFaultPage *page_with_room(gantry_device *device) {
    for (GtFaultPage *page = device->fault_pages; page; page = page->next)
        if (~page->used)
            return page;
    GtFaultPage *page = gt_alloc(sizeof *page);
    void *memory;
    unsigned flags = CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP;
    if (!page ||
        gt_check(device->backend, device->backend->MemHostAlloc(&memory, FAULTS_PER_PAGE * sizeof(GtFault), flags),
                 "allocating pinned memory")) {
        gt_free(page);
        return NULL;
    }
    *page = (GtFaultPage){memory, 0, device->fault_pages};
    return device->fault_pages = page;
}

void gt_alarm_free_pages(gantry_device *device) {
    for (GtFaultPage *page = device->fault_pages, *next; page; page = next) {
        next = page->next;
        device->backend->MemFreeHost(page->faults);
        gt_free(page);
    }
}

GtFault *gt_alarm_fault(GtAlarm *alarm) {
    if (alarm->fault || gt_device_enter(alarm->device))
        return alarm->fault;
    pthread_mutex_lock(&alarm->device->lock);
    if ((alarm->page = page_with_room(alarm->device))) {
        int slot = __builtin_ctzll(~alarm->page->used);
        alarm->page->used |= UINT64_C(1) << slot;
        alarm->fault = memset(&alarm->page->faults[slot], 0, sizeof(GtFault));
    }
    pthread_mutex_unlock(&alarm->device->lock);
    gt_device_leave(alarm->device);
    return alarm->fault;
}

GtAlarm *gt_alarm_new(gantry_device *device) {
    GtAlarm *alarm = gt_alloc(sizeof *alarm);
    if (!alarm)
        return NULL;
    alarm->references = 1;
    alarm->device = gt_device_retain(device);
    pthread_mutex_init(&alarm->lock, NULL);
    return alarm;
}

GtAlarm *gt_alarm_retain(GtAlarm *alarm) {
    atomic_fetch_add(&alarm->references, 1);
    return alarm;
}

void gt_alarm_release(GtAlarm *alarm) {
    if (!alarm || atomic_fetch_sub(&alarm->references, 1) > 1)
        return;
    if (alarm->page) {
        pthread_mutex_lock(&alarm->device->lock);
        alarm->page->used &= ~(UINT64_C(1) << (alarm->fault - alarm->page->faults));
        pthread_mutex_unlock(&alarm->device->lock);
    }
    pthread_mutex_destroy(&alarm->lock);
    gt_device_release(alarm->device);
    gt_free(alarm);
}

static void ring(GtAlarm *alarm) {
    if (!alarm->unreported)
        gt_error_save(&alarm->error);
    alarm->unreported = true;
    alarm->rings++;
}

void gt_alarm_raise(GtAlarm *alarm) {
    pthread_mutex_lock(&alarm->lock);
    ring(alarm);
    pthread_mutex_unlock(&alarm->lock);
}

static void ring_if_faulted(GtAlarm *alarm) {
    GtFault *fault = alarm->fault;
    if (!fault || !fault->raised)
        return;
    gantry_fail(GANTRY_ERROR_FAULT, "%s: %s: %.*s", fault->kernel ? fault->kernel : "a kernel",
                fault->buffer ? fault->buffer : "a buffer", (int)sizeof fault->message, fault->message);
    memset(fault, 0, sizeof *fault);
    ring(alarm);
}

static bool is_watching(const GtWatches *watches, const GtAlarm *alarm) {
    for (size_t i = 0; i < watches->count; i++)
        if (watches->items[i].alarm == alarm)
            return true;
    return false;
}

static bool add_watch(GtWatches *watches, struct GtWatch watch) {
    if (is_watching(watches, watch.alarm))
        return true;
    if (!gt_reserve(&watches->items, &watches->capacity, watches->count + 1, sizeof watch))
        return false;
    gt_alarm_retain(watch.alarm);
    watches->items[watches->count++] = watch;
    return true;
}

bool gt_watches_add(GtWatches *watches, GtAlarm *alarm) {
    if (is_watching(watches, alarm))
        return true;
    pthread_mutex_lock(&alarm->lock);
    size_t rings = alarm->rings;
    pthread_mutex_unlock(&alarm->lock);
    return add_watch(watches, (struct GtWatch){alarm, rings});
}

bool gt_watches_merge(GtWatches *watches, const GtWatches *more) {
    for (size_t i = 0; i < more->count; i++)
        if (!add_watch(watches, more->items[i]))
            return false;
    return true;
}

gantry_status gt_watches_check(const GtWatches *watches) {
    gantry_status status = GANTRY_OK;
    for (size_t i = watches->count; i-- > 0;) {
        GtAlarm *alarm = watches->items[i].alarm;
        pthread_mutex_lock(&alarm->lock);
        ring_if_faulted(alarm);
        if (alarm->rings > watches->items[i].seen) {
            status = gt_error_restore(&alarm->error);
            alarm->unreported = false;
        }
        pthread_mutex_unlock(&alarm->lock);
    }
    return status;
}

void gt_watches_clear(GtWatches *watches) {
    while (watches->count)
        gt_alarm_release(watches->items[--watches->count].alarm);
}

void gt_watches_destroy(GtWatches *watches) {
    gt_watches_clear(watches);
    gt_free(watches->items);
}
