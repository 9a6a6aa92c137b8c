/* The file that GANTRY_TRACE names: a JSON array of events in Chrome's trace format. Any thread may write to it. */
#ifndef GANTRY_SRC_TRACE_FILE_H
#define GANTRY_SRC_TRACE_FILE_H

#include "base/error.h"
#include "base/text.h"

/* What the trace says of an event. All but the first two may be left out. */
typedef struct GtTraceLabel {
    const char *category, *name;
    const gantry_site *site;
    const char *buffer;
    size_t bytes;
    const unsigned *grid, *block;
} GtTraceLabel;

/* A row of the timeline. The format calls a group a process, and a row a thread. */
typedef struct GtTraceRow {
    int group;
    size_t number;
} GtTraceRow;

/* Opens the file if GANTRY_TRACE is set and it isn't open yet. It then stays open until the process ends. */
gantry_status gt_trace_open(bool *is_on);

/* Microseconds since the file was opened, as all times here are. */
double gt_trace_now(void);

/* The label as members of a JSON object, for gt_free(); NULL on failure. */
char *gt_trace_describe(const GtTraceLabel *label);

/* A negative duration is one that isn't known. */
void gt_trace_write(const char *description, GtTraceRow row, double start, double duration);
void gt_trace_name_row(GtTraceRow row, const char *group_name, const char *row_name);

/* Writes what this thread has been doing since `start`. */
void gt_trace_host_work(const GtTraceLabel *label, double start);

/* Ends the trace early, for the reason that an errno value gives. The next call of the second fails with it, once. */
void gt_trace_abandon(int error);
gantry_status gt_trace_take_failure(void);

#endif
