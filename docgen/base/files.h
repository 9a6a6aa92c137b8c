/*
 * Reads files and looks for them. Whatever bears on a build's result goes through here, and so into base/file_log.h:
 * a file that is read in another way can change without the next build noticing.
 */
#pragma once

#include "base/arena.h"
#include "base/file_log.h"
#include "base/path.h"

enum { FILE_SIZE_LIMIT = 1 << 30, TEXT_SIZE_LIMIT = 64 << 20 };

/* These follow symbolic links. */
bool file_exists(const char *path);
bool file_is_regular(const char *path);
bool file_is_folder(const char *path);

/* The first program of this name on the PATH, to be freed with g_free(); or NULL. */
char *file_find_program(const char *name);

/* Reads a regular file of at most `limit` bytes. The result, for g_free(), has a NUL after its `size` bytes. */
char *file_read(const char *path, size_t limit, size_t *size, GError **error);

/* The same for the first `limit` bytes of a file of any size. */
char *file_read_start(const char *path, size_t limit, size_t *size, GError **error);

/* Reads a file that is UTF-8 or has a byte-order mark, in the form that base/encoding.h gives. `size` may be NULL.
 * The project's headers and pages have a setting for their encoding, and are read with model_load_file(). */
char *file_read_text(const char *path, size_t limit, size_t *size, GError **error);

/* Adds the names in a folder to `names`, in the order of their bytes, but for those that start with a dot. */
bool file_list_folder(Arena *arena, const char *path, StringList *names, GError **error);
