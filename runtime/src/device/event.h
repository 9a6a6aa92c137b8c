/* An event, as the files that make one see it. */
#ifndef GANTRY_SRC_EVENT_H
#define GANTRY_SRC_EVENT_H

#include "stream.h"

#include <gantry/event.h>

typedef enum GtEventSharing { GT_EVENT_PRIVATE, GT_EVENT_SHAREABLE, GT_EVENT_IMPORTED } GtEventSharing;

struct gantry_event {
    gantry_device *device;
    CUevent handle;
    GtEventSharing sharing;
    bool recorded;
    GtWatches watches; /* those of the stream, when it was recorded */
    GtError error;
    bool freed; /* see handle.h */
};

/* Makes an event for the program. `attach` gives it its handle, and is called with the context current. */
gantry_event *gt_event_new(gantry_device *device, gantry_status (*attach)(gantry_event *event, const void *data),
                           const void *data);

#endif
