/* Writes the trace. Each event is written over the closing bracket, with a new one after it, so the file is whole JSON
 * however the program ends. */
#include "trace_file.h"

#include "base/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { HOST_GROUP = 1 };

static const char opening[] =
    "[{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Gantry: host\"}}";
static const char closing[] = "\n]\n";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    bool is_open;
    int descriptor;
    char path[GT_MESSAGE_SIZE];
    off_t length; /* without the closing */
    double opened_at;
    int error; /* nothing is written once it is set */
    bool error_reported;
} trace;

static double clock_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

double gt_trace_now(void) {
    return clock_microseconds() - trace.opened_at;
}

/* Returns 0, or an errno value. */
static int write_at(const char *text, off_t offset) {
    for (size_t left = strlen(text); left;) {
        ssize_t written = pwrite(trace.descriptor, text, left, offset);
        if (written <= 0)
            return written ? errno : ENOSPC;
        text += written;
        offset += written;
        left -= (size_t)written;
    }
    return 0;
}

/* run-%p.json  ->  run-4711.json */
static bool choose_path(const char *setting) {
    const char *mark = strstr(setting, "%p");
    int length = mark ? snprintf(trace.path, sizeof trace.path, "%.*s%d%s", (int)(mark - setting), setting,
                                 (int)getpid(), mark + 2)
                      : snprintf(trace.path, sizeof trace.path, "%s", setting);
    return length < (int)sizeof trace.path;
}

/* Empties the open file and writes the opening. Returns NULL, or why it didn't. */
static const char *start_file(void) {
    if (flock(trace.descriptor, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return "another process is tracing to it; put %p in the name, and each has its own";
    char start[sizeof opening] = "";
    ssize_t length = pread(trace.descriptor, start, sizeof start - 1, 0);
    if (length < 0)
        return errno == ESPIPE ? "it is a pipe or a terminal, not a file" : strerror(errno);
    if (length && strcmp(start, opening) != 0)
        return "it holds something other than an earlier trace; remove it, or choose another name";
    if (length && ftruncate(trace.descriptor, 0))
        return strerror(errno);
    trace.length = (off_t)strlen(opening);
    int error = write_at(opening, 0);
    if (!error)
        error = write_at(closing, trace.length);
    return error ? strerror(error) : NULL;
}

static gantry_status refuse(const char *path, const char *reason) {
    return gantry_fail(GANTRY_ERROR_ARGUMENT, "GANTRY_TRACE: can't write \"%.1000s\": %s", path, reason);
}

static gantry_status open_file(const char *setting) {
    if (!choose_path(setting))
        return refuse(setting, strerror(ENAMETOOLONG));
    trace.descriptor = open(trace.path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (trace.descriptor < 0)
        return refuse(trace.path, strerror(errno));
    const char *reason = start_file();
    if (reason) {
        close(trace.descriptor);
        return refuse(trace.path, reason);
    }
    trace.opened_at = clock_microseconds();
    trace.is_open = true;
    return GANTRY_OK;
}

gantry_status gt_trace_open(bool *is_on) {
    const char *setting = secure_getenv("GANTRY_TRACE");
    *is_on = setting && *setting;
    if (!*is_on)
        return GANTRY_OK;
    pthread_mutex_lock(&lock);
    gantry_status status = trace.is_open ? GANTRY_OK : open_file(setting);
    pthread_mutex_unlock(&lock);
    return status;
}

void gt_trace_abandon(int error) {
    pthread_mutex_lock(&lock);
    if (!trace.error)
        trace.error = error;
    pthread_mutex_unlock(&lock);
}

gantry_status gt_trace_take_failure(void) {
    pthread_mutex_lock(&lock);
    int error = trace.error_reported ? 0 : trace.error;
    trace.error_reported = trace.error != 0;
    pthread_mutex_unlock(&lock);
    if (!error)
        return GANTRY_OK;
    return gantry_fail(GANTRY_ERROR_LIMIT, "GANTRY_TRACE: the trace in \"%s\" ends early: %s", trace.path,
                       strerror(error));
}

/* Takes over the text, which is events that each start with a comma. */
static void append(GtText *events) {
    off_t length = (off_t)events->length;
    gt_text_add(events, closing);
    char *text = gt_text_finish(events);
    if (!text) {
        gt_trace_abandon(ENOMEM);
        return;
    }
    pthread_mutex_lock(&lock);
    if (!trace.error) {
        trace.error = write_at(text, trace.length);
        if (!trace.error)
            trace.length += length;
        else if (ftruncate(trace.descriptor, trace.length) == 0)
            write_at(closing, trace.length);
    }
    pthread_mutex_unlock(&lock);
    gt_free(text);
}

/* Not with %f, whose decimal point follows the program's locale. */
static void add_time(GtText *out, const char *key, double microseconds) {
    long long nanoseconds = microseconds > 0 ? (long long)(microseconds * 1e3) : 0;
    gt_text_format(out, "\"%s\":%lld.%03lld,", key, nanoseconds / 1000, nanoseconds % 1000);
}

void gt_trace_write(const char *description, GtTraceRow row, double start, double duration) {
    GtText out = {0};
    gt_text_format(&out, ",\n{\"ph\":\"%s\",\"pid\":%d,\"tid\":%zu,", duration < 0 ? "i" : "X", row.group, row.number);
    add_time(&out, "ts", start);
    if (duration >= 0)
        add_time(&out, "dur", duration);
    gt_text_format(&out, "%s}", description);
    append(&out);
}

void gt_trace_name_row(GtTraceRow row, const char *group_name, const char *row_name) {
    GtText out = {0};
    gt_text_format(&out, ",\n{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_name\",\"args\":{\"name\":", row.group);
    gt_text_json_string(&out, group_name);
    gt_text_format(&out,
                   "}},\n{\"ph\":\"M\",\"pid\":%d,\"tid\":%zu,\"name\":\"thread_name\",\"args\":{\"name\":", row.group,
                   row.number);
    gt_text_json_string(&out, row_name);
    gt_text_add(&out, "}}");
    append(&out);
}

/* Adds "key": to an object, after a comma unless it is the first. */
static void add_key(GtText *out, const char *key) {
    bool is_first = !out->failed && out->data[out->length - 1] == '{';
    gt_text_format(out, "%s\"%s\":", is_first ? "" : ",", key);
}

static void add_size(GtText *out, const char *key, const unsigned *size) {
    if (!size)
        return;
    add_key(out, key);
    gt_text_format(out, "\"%u x %u x %u\"", size[0], size[1], size[2]);
}

char *gt_trace_describe(const GtTraceLabel *label) {
    GtText out = {0};
    gt_text_format(&out, "\"cat\":\"%s\",\"name\":", label->category);
    gt_text_json_string(&out, label->name);
    gt_text_add(&out, ",\"args\":{");
    if (label->site && label->site->file) {
        add_key(&out, "file");
        gt_text_json_string(&out, label->site->file);
        gt_text_format(&out, ",\"line\":%d", label->site->line);
    }
    if (label->buffer) {
        add_key(&out, "buffer");
        gt_text_json_string(&out, label->buffer);
    }
    if (label->bytes) {
        add_key(&out, "bytes");
        gt_text_format(&out, "%zu", label->bytes);
    }
    add_size(&out, "grid", label->grid);
    add_size(&out, "block", label->block);
    gt_text_add(&out, "}");
    char *description = gt_text_finish(&out);
    if (!description)
        gt_trace_abandon(ENOMEM);
    return description;
}

void gt_trace_host_work(const GtTraceLabel *label, double start) {
    double end = gt_trace_now();
    char *description = gt_trace_describe(label);
    if (description)
        gt_trace_write(description, (GtTraceRow){HOST_GROUP, (size_t)gettid()}, start, end - start);
    gt_free(description);
}
