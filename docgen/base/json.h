/* Jansson, with clean-up by g_autoptr. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Reads a JSON file. An error names the file and the line. */
json_t *json_read_file(const char *path, GError **error);

/* The same for the text of a file that has been read. */
json_t *json_parse(const char *text, const char *path, GError **error);
