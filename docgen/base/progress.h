/* One line on standard error that says how long work is going. It shows only on a terminal. Any thread may call these. */
#pragma once

#include <glib.h>

/* Replaces the line. It is cheap enough to call for each item. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Removes the line. Call it before printing anything else. */
void progress_clear(void);
