/* Writes JSON as it goes. Building a tree only to print it takes several times as long. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* In each function, `key` is NULL for an item of an array. */

void json_put_open(GString *out, const char *key, char bracket);
void json_put_close(GString *out, char bracket);

/* NULL is written as null. */
void json_put_string(GString *out, const char *key, const char *text);
void json_put_number(GString *out, const char *key, long number);

/* These leave out a key whose value is NULL, "" or false. */
void json_put_text(GString *out, const char *key, const char *text);
void json_put_flag(GString *out, const char *key, bool flag);

/* An array that is left out unless something goes into it: the second takes what the first returned. */
size_t json_begin_list(GString *out, const char *key);
void json_end_list(GString *out, size_t mark);
