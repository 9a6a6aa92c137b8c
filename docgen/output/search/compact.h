/* Appends JSON with no spaces, in ASCII, which reads the same whatever encoding a server declares.
 *
 * Each function that takes a GString first puts the comma that the value needs. */

#pragma once

#include <glib.h>

void compact_open_array(GString *out);
void compact_close_array(GString *out);

/* Bytes that aren't UTF-8 become replacement characters. */
void compact_string(GString *out, const char *text);

void compact_number(GString *out, long number);

enum { LONGEST_ITEM = sizeof "4294967295," };

/* Writes the number and then a comma to a plain buffer, and returns their end. */
char *compact_spell_item(char *to, unsigned number);
