/* Text as C string literals. */

#pragma once

#include <glib.h>

/* Appends one literal, which means exactly the first `length` bytes of `text` in every dialect. */
void literal_append(GString *out, const char *text, size_t length);

/* Appends a literal for each line of the text, each on a line of its own. */
void literal_append_lines(GString *out, const char *text, size_t indent);
