/* The events that time a traced device's work, kept for reuse. */
#include "base/alloc.h"
#include "timeline.h"

CUevent gt_spare_event_take(gantry_device *device) {
    pthread_mutex_lock(&device->lock);
    CUevent event = device->spare_event_count ? device->spare_events[--device->spare_event_count] : NULL;
    pthread_mutex_unlock(&device->lock);
    if (!event && gt_device_check(device, device->backend->EventCreate(&event, CU_EVENT_DEFAULT), "tracing"))
        return NULL;
    return event;
}

void gt_spare_event_return(gantry_device *device, CUevent event) {
    if (!event)
        return;
    pthread_mutex_lock(&device->lock);
    if (gt_reserve(&device->spare_events, &device->spare_event_capacity, device->spare_event_count + 1, sizeof event))
        device->spare_events[device->spare_event_count++] = event;
    else
        device->backend->EventDestroy(event);
    pthread_mutex_unlock(&device->lock);
}

void gt_spare_events_destroy(gantry_device *device) {
    for (size_t i = 0; i < device->spare_event_count; i++)
        device->backend->EventDestroy(device->spare_events[i]);
    gt_free(device->spare_events);
}
