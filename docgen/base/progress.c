/* Draws the progress line. */
#include "base/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { REDRAW_MICROSECONDS = 50 * 1000 };

static GMutex lock;
static gint64 drawn_at;
static const char *drawn_format;

void progress_show(const char *format, ...) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    gint64 now = g_get_monotonic_time();
    if (format == drawn_format && now - drawn_at < REDRAW_MICROSECONDS)
        return;
    drawn_at = now;
    drawn_format = format;
    if (!isatty(STDERR_FILENO))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Wrapping is off while it is drawn, so that a narrow terminal keeps it to one line. */
    fprintf(stderr, "\r\033[?7l%s\033[K\033[?7h", text);
}

void progress_clear(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (drawn_format && isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    drawn_format = NULL;
}
