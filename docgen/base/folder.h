/*
 * The folder that a site is written to.
 *
 * It keeps a list of the files that gantrydoc wrote there. Only those are ever replaced or removed, a file whose bytes
 * haven't changed is left untouched, and nothing in the folder changes until every file has been made.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Folder Folder;

/* Makes the folder if need be, and waits for any other build into it. */
Folder *folder_open(const char *directory, GError **error);

/* `path` is relative to the folder. Any thread may call this; the first failure is kept for folder_commit(). */
void folder_write(Folder *folder, const char *path, const char *bytes, size_t size);

/* The same for the bytes of the file `from`. Fails if that can't be read. */
bool folder_copy(Folder *folder, const char *path, const char *from, GError **error);

/* A file that may be too large to hold whole. Its writer appends to `text`, and flushes that from time to time. */
typedef struct {
    GString *text;
    Folder *folder;
    const char *path;
    size_t flushed; /* how many bytes have left `text` */
    bool differs;   /* whether those are other than the present file starts with */
    bool is_wanted; /* false after a failure, or if the path had been written already */
} LargeFile;

LargeFile large_file_begin(Folder *folder, const char *path);

/* Empties `text`, if there is much in it. */
void large_file_flush(LargeFile *file);

/* Has the effect of folder_write() on all that was appended, and frees `text`. */
void large_file_end(LargeFile *file);

/* Takes a file that is there for one of the last build's, which is then replaced or removed. Call it before writing. */
void folder_adopt(Folder *folder, const char *path);

/* Puts the new files in place, and removes those of the last build that weren't written again. */
bool folder_commit(Folder *folder, GError **error);

/* The full path of each file that was written. */
GPtrArray *folder_files(const Folder *folder);

/* Without a commit, the site stays as it was. */
void folder_close(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_close)
