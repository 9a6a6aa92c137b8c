/* Errors as values: the thread's last one, and copies that streams, events and graphs keep. */
#ifndef GANTRY_SRC_ERROR_H
#define GANTRY_SRC_ERROR_H

#include "backend.h"

#include <gantry/error.h>
#include <stdarg.h>

enum { GT_MESSAGE_SIZE = 4096 };

/* Holds its message in place, so that keeping an error can't fail. */
typedef struct GtError {
    gantry_status status;
    char message[GT_MESSAGE_SIZE];
} GtError;

void gt_error_save(GtError *error);                   /* copies the thread's last error, or that there is none */
gantry_status gt_error_restore(const GtError *error); /* makes it the thread's last again */

/* The arguments of these may point into the last error's own message. */
gantry_status gt_vfail(gantry_status status, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
gantry_status gt_error_prefix(const char *format, ...) GANTRY_DETAIL_PRINTF(1);
gantry_status gt_error_append(const char *format, ...) GANTRY_DETAIL_PRINTF(1);
gantry_status gt_error_at(const gantry_site *site); /* puts "main.c:18: " first, if there is a site */

/* For a NULL handle: keeps the thread's message, which says why, or else says that `what` is NULL. */
static inline gantry_status gt_fail_null(const char *what) {
    gantry_status status = gantry_last_status();
    if (status)
        return status;
    gantry_fail(GANTRY_ERROR_ARGUMENT, "%s is NULL", what);
    return GANTRY_ERROR_ARGUMENT;
}

/* GANTRY_OK, or the failure "WHAT: the driver's reason". */
gantry_status gt_check(const GtBackend *backend, CUresult result, const char *what);

/* Copies the user's options, which may be NULL or from an older or newer header, over `options`. */
gantry_status gt_read_options(void *options, size_t size, const void *given, const char *macro);

#endif
