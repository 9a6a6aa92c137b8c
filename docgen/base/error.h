/* The errors that stop a command, with exit status 2. What is wrong *in* the sources is a diagnostic instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` to a message for the user, and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
