#ifndef GANTRY_EVENT_H
#define GANTRY_EVENT_H

#include <gantry/error.h>

GANTRY_BEGIN_C

GANTRY_API gantry_event *gantry_event_new(gantry_device *device);
GANTRY_API void gantry_event_free(gantry_event *event);
GANTRY_API gantry_status gantry_event_record(gantry_event *event, gantry_stream *stream);
GANTRY_API gantry_status gantry_event_sync(gantry_event *event);
GANTRY_API bool gantry_event_is_done(gantry_event *event);
GANTRY_API gantry_status gantry_event_elapsed(gantry_event *start, gantry_event *end, double *seconds);
GANTRY_API void *gantry_event_native(const gantry_event *event);

GANTRY_END_C

#endif
