/* The thread's errors: its last one, and the causes of the NULL handles that it was given. */
#include "error.h"

#include <stdio.h>
#include <string.h>

typedef struct Cause {
    GtError error;
    bool reported;
} Cause;

static _Thread_local GtError last;
static _Thread_local Cause causes[GT_HANDLE_KINDS];

const char *gantry_last_error(void) {
    gt_error_note_reported();
    return last.message;
}

gantry_status gantry_last_status(void) {
    return last.status;
}

void gt_error_forget_last(void) {
    last.status = GANTRY_OK;
    last.explains = GT_NO_HANDLE;
    last.message[0] = '\0';
}

void gantry_clear_error(void) {
    gt_error_forget_last();
    for (int kind = 0; kind < GT_HANDLE_KINDS; kind++)
        causes[kind].error.status = GANTRY_OK;
}

const char *gantry_status_name(gantry_status status) {
#define NAME(status) [status] = #status
    static const char *const names[] = {
        NAME(GANTRY_OK),
        NAME(GANTRY_ERROR_ARGUMENT),
        NAME(GANTRY_ERROR_TYPE),
        NAME(GANTRY_ERROR_LIMIT),
        NAME(GANTRY_ERROR_STATE),
        NAME(GANTRY_ERROR_MEMORY),
        NAME(GANTRY_ERROR_NO_DEVICE),
        NAME(GANTRY_ERROR_COMPILE),
        NAME(GANTRY_ERROR_NOT_FOUND),
        NAME(GANTRY_ERROR_UNSUPPORTED),
        NAME(GANTRY_ERROR_FAULT),
        NAME(GANTRY_ERROR_DRIVER),
        NAME(GANTRY_ERROR_USER),
    };
#undef NAME
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "an unknown status";
}

static void copy_error(GtError *to, const GtError *from) {
    to->status = from->status;
    to->explains = from->explains;
    memcpy(to->message, from->message, strlen(from->message) + 1);
}

void gt_error_save(GtError *error) {
    copy_error(error, &last);
}

gantry_status gt_error_restore(const GtError *error) {
    copy_error(&last, error);
    return last.status;
}

gantry_status gt_vfail(gantry_status status, const char *format, va_list arguments) {
    GtError error;
    error.explains = GT_NO_HANDLE;
    error.status = status ? status : GANTRY_ERROR_USER;
    if (vsnprintf(error.message, sizeof error.message, format, arguments) >= (int)sizeof error.message)
        memcpy(error.message + sizeof error.message - sizeof "...", "...", sizeof "...");
    return gt_error_restore(&error);
}

gantry_status gantry_fail(gantry_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    status = gt_vfail(status, format, arguments);
    va_end(arguments);
    return status;
}

gantry_status gt_error_prefix(const char *format, ...) {
    char prefix[GT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    return gantry_fail(last.status, "%s%s", prefix, last.message);
}

gantry_status gt_error_append(const char *format, ...) {
    char suffix[GT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(suffix, sizeof suffix, format, arguments);
    va_end(arguments);
    return gantry_fail(last.status, "%s%s", last.message, suffix);
}

gantry_status gt_error_at(const gantry_site *site) {
    return site && site->file ? gt_error_prefix("%s:%d: ", site->file, site->line) : last.status;
}

/* The NULL may as well be the later one, so its failure gets a line. */
static void mention_later_failure(GtError *first) {
    static const char lead[] = "\nAnother failed later: ";
    size_t length = strlen(first->message);
    if (strcmp(first->message, last.message) != 0 && !strstr(first->message, lead)) {
        size_t line = strcspn(last.message, "\n");
        if (line && last.message[line - 1] == ':')
            line--;
        snprintf(first->message + length, sizeof first->message - length, "%s%.*s", lead, (int)line, last.message);
    }
}

void *gt_not_made(GtHandleKind kind) {
    Cause *cause = &causes[kind];
    last.explains = kind;
    if (cause->error.status && !cause->reported) {
        mention_later_failure(&cause->error);
    } else {
        gt_error_save(&cause->error);
        cause->reported = false;
    }
    return NULL;
}

void gt_error_note_reported(void) {
    causes[last.explains].reported = true;
}

gantry_status gt_explain_null(GtHandleKind kind, const char *what) {
    if (gt_explain_freed(what))
        return last.status;
    Cause *cause = &causes[kind];
    bool last_explains_another = last.explains != GT_NO_HANDLE && last.explains != kind;
    if (cause->error.status && (!cause->reported || last_explains_another)) {
        cause->reported = true;
        return gt_error_restore(&cause->error);
    }
    return last.status ? last.status : gantry_fail(GANTRY_ERROR_ARGUMENT, "%s is NULL", what);
}

gantry_status gt_read_options(void *options, size_t size, const void *given, const char *macro) {
    size_t given_size = 0;
    if (given)
        memcpy(&given_size, given, sizeof given_size);
    if (given && (given_size < sizeof given_size || given_size > 4096))
        return gantry_fail(GANTRY_ERROR_ARGUMENT, "struct_size is %zu: set it to the struct's size, or use %s()",
                           given_size, macro);
    for (size_t i = size; i < given_size; i++)
        if (((const unsigned char *)given)[i])
            return gantry_fail(GANTRY_ERROR_UNSUPPORTED, "%s() sets a field that this version of libgantry lacks",
                               macro);
    memset(options, 0, size);
    if (given)
        memcpy(options, given, given_size < size ? given_size : size);
    memcpy(options, &size, sizeof size);
    return GANTRY_OK;
}
