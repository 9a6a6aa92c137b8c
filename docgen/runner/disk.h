/* Whole files and folders. A function that fails leaves the cause in errno. */

#pragma once

#include <stdbool.h>

/* Returns the file's text, or NULL. */
char *disk_read(const char *path);
/* Replaces the file in one step, so that no reader sees half of it. */
bool disk_write(const char *path, const char *text);
/* Makes a folder that can be written to, and any that are missing above it. */
bool disk_make_folder(const char *path);
void disk_remove_folder(const char *path);
bool disk_is_file(const char *path);
