/* Errors as values: the thread's last one, and copies that streams, events and graphs keep. */
#ifndef GANTRY_SRC_ERROR_H
#define GANTRY_SRC_ERROR_H

#include "backend.h"
#include "handle.h"

#include <gantry/error.h>
#include <stdarg.h>

enum { GT_MESSAGE_SIZE = 4096 };

/* What a NULL handle should have been. Streams, events and a graph's parts seldom fail to be made, and share a kind. */
typedef enum GtHandleKind {
    GT_NO_HANDLE,
    GT_DEVICE,
    GT_BUFFER,
    GT_MODULE,
    GT_KERNEL,
    GT_OTHER_HANDLE,
    GT_HANDLE_KINDS
} GtHandleKind;

/* Holds its message in place, so that keeping an error can't fail. */
typedef struct GtError {
    gantry_status status;
    GtHandleKind explains; /* the NULL that the failing function returned, if it makes handles */
    char message[GT_MESSAGE_SIZE];
} GtError;

void gt_error_save(GtError *error);                   /* copies the thread's last error, or that there is none */
gantry_status gt_error_restore(const GtError *error); /* makes it the thread's last again */

void gt_error_forget_last(void); /* but not the causes of NULL handles, as gantry_clear_error() does */

/* The arguments of these may point into the last error's own message. */
gantry_status gt_vfail(gantry_status status, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
gantry_status gt_error_prefix(const char *format, ...) GANTRY_DETAIL_PRINTF(1);
gantry_status gt_error_append(const char *format, ...) GANTRY_DETAIL_PRINTF(1);
gantry_status gt_error_at(const gantry_site *site); /* puts "main.c:18: " first, if there is a site */

/* A NULL says nothing of where it came from, and other calls may fail before it is used. So for each kind of handle, a
 * thread keeps the first failure that it hasn't yet been told of.
 *
 * A public function that makes a handle returns it through gt_made(), unless a stream keeps its failure. */
void *gt_not_made(GtHandleKind kind); /* NULL, with the last error as its cause */

static inline void *gt_made(GtHandleKind kind, void *handle) {
    return handle ? handle : gt_not_made(kind);
}

/* The last error is on its way to the user, so a later failure may take its place as a cause. */
void gt_error_note_reported(void);

/* Makes the likeliest cause of a NULL handle the last error, or else says that `what` is NULL. */
gantry_status gt_explain_null(GtHandleKind kind, const char *what) __attribute__((cold));

/* The same, in a form that shows the analyzer that it never gives GANTRY_OK. */
static inline gantry_status gt_fail_null(GtHandleKind kind, const char *what) {
    gantry_status status = gt_explain_null(kind, what);
    return status ? status : GANTRY_ERROR_ARGUMENT;
}

/* GANTRY_OK, or the failure "WHAT: the driver's reason". */
gantry_status gt_check(const GtBackend *backend, CUresult result, const char *what);

/* Copies the user's options, which may be NULL or from an older or newer header, over `options`. */
gantry_status gt_read_options(void *options, size_t size, const void *given, const char *macro);

#endif
