/* Errors that come up while queued work runs: from a kernel, through a view, or from a host call. Each stream has an
 * alarm that its own work raises, and watches those of the graphs that it launches and the events that it waits for. */
#ifndef GANTRY_ALARM_H
#define GANTRY_ALARM_H

#include "device.h"

/* Pinned memory that the first failing thread fills in. <gantry/view.cuh> has the same layout. */
typedef struct GtFault {
    unsigned raised, reserved;
    const char *kernel, *buffer;
    char message[232];
} GtFault;

typedef struct GtAlarm GtAlarm;

GtAlarm *gt_alarm_new(gantry_device *device);
void gt_alarm_release(GtAlarm *alarm);
GtAlarm *gt_alarm_retain(GtAlarm *alarm);
GtFault *gt_alarm_fault(GtAlarm *alarm); /* allocated on first use; NULL if it can't be */
void gt_alarm_raise(GtAlarm *alarm);     /* with this thread's last error */
void gt_alarm_free_pages(gantry_device *device);

/* Alarms, each with how often it had rung when the watch began. All zeros is empty. */
typedef struct GtWatches {
    struct GtWatch {
        GtAlarm *alarm;
        size_t seen;
    } *items;
    size_t count, capacity;
} GtWatches;

bool gt_watches_add(GtWatches *watches, GtAlarm *alarm);
bool gt_watches_merge(GtWatches *watches, const GtWatches *more);
gantry_status gt_watches_check(const GtWatches *watches); /* call it once the work is done */
void gt_watches_clear(GtWatches *watches);                /* keeps the array */
void gt_watches_destroy(GtWatches *watches);

#endif
