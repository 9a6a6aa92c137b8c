/*
 * Writes a site's files so that a failed or killed build does no harm.
 *
 * .gantrydoc/ in the site holds the lock, the list of files that gantrydoc wrote, and the changed files until the
 * commit renames them into place. The list gains the new names before any file moves and loses the old ones after they
 * are removed, so at every moment it covers all that gantrydoc has put there.
 */
#include "base/folder.h"

#include "base/arena.h"
#include "base/error.h"
#include "base/file_changes.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STATE ".gantrydoc"
#define LIST_FILE STATE "/files"
#define STAGING "new" /* in STATE: the changed files, in folders as they will be */

struct Folder {
    const char *directory;
    int root, state;  /* open folders; the second is locked */
    GHashTable *old;  /* the paths that the last build wrote */
    bool has_adopted; /* whether `old` has more than the list */

    GMutex lock; /* guards the rest */
    Arena *arena;
    GHashTable *written;
    StringList changes;
    GError *error;
};

static bool fail_on(const Folder *folder, const char *verb, const char *path, GError **error) {
    return fail(error, "can't %s %s/%s: %s", verb, folder->directory, path, g_strerror(errno));
}

/* The list could have been edited, and a page's path comes from a name in the sources. */
static bool stays_inside(const char *path) {
    g_autofree char *enclosed = g_strconcat("/", path, "/", NULL);
    return !strstr(enclosed, "/../") && !strstr(enclosed, "//") && !strchr(path, '\n');
}

static void read_list(Folder *folder) {
    g_autofree char *path = g_build_filename(folder->directory, LIST_FILE, NULL);
    char *text = NULL, *rest = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    arena_own(folder->arena, text, g_free);
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        if (stays_inside(line))
            g_hash_table_add(folder->old, line);
}

/* This build's, if it failed, or those of one that was killed. */
static bool remove_staged(const Folder *folder) {
    g_autofree char *staging = g_build_filename(folder->directory, STATE, STAGING, NULL);
    return file_remove_tree(staging);
}

Folder *folder_open(const char *directory, GError **error) {
    Folder *folder = g_new0(Folder, 1);
    folder->arena = arena_new();
    folder->directory = arena_strdup(folder->arena, directory);
    folder->old = g_hash_table_new(g_str_hash, g_str_equal);
    folder->written = g_hash_table_new(g_str_hash, g_str_equal);
    folder->root = folder->state = -1;
    g_autofree char *state = g_build_filename(directory, STATE, NULL);
    if (g_mkdir_with_parents(state, 0777) != 0 || (folder->root = open(directory, O_DIRECTORY | O_CLOEXEC)) < 0 ||
        (folder->state = open(state, O_DIRECTORY | O_CLOEXEC)) < 0 || flock(folder->state, LOCK_EX) != 0 ||
        !remove_staged(folder)) {
        fail(error, "can't write the site to %s: %s", directory, g_strerror(errno));
        folder_close(folder);
        return NULL;
    }
    read_list(folder);
    return folder;
}

bool folder_copy(Folder *folder, const char *path, const char *from, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(from, FILE_SIZE_LIMIT, &size, error);
    if (bytes)
        folder_write(folder, path, bytes, size);
    return bytes != NULL;
}

void folder_adopt(Folder *folder, const char *path) {
    if (stays_inside(path) && !g_hash_table_contains(folder->old, path))
        folder->has_adopted |= g_hash_table_add(folder->old, arena_strdup(folder->arena, path));
}

/* ---- Making files ---- */

/* Whether the file has these bytes at the offset. */
static bool holds(const Folder *folder, const char *path, size_t offset, const char *bytes, size_t size) {
    int file = openat(folder->root, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    char present[1 << 16];
    size_t same = 0;
    while (same < size) {
        ssize_t count = pread(file, present, MIN(sizeof present, size - same), (off_t)(offset + same));
        if (count <= 0 || memcmp(present, bytes + same, count) != 0)
            break;
        same += count;
    }
    close(file);
    return same == size;
}

/* `mode` is O_TRUNC or O_APPEND. */
static bool write_all(int folder, const char *name, int mode, const char *bytes, size_t size) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666);
    if (file < 0)
        return false;
    ssize_t count = 0;
    for (size_t done = 0; done < size && count >= 0; done += count)
        count = write(file, bytes + done, size - done);
    int cause = errno;
    bool closed = close(file) == 0;
    if (count < 0)
        errno = cause;
    return count >= 0 && closed;
}

/* Adds the bytes to the path's file among the staged ones. */
static bool stage(const Folder *folder, const char *path, const char *bytes, size_t size, GError **error) {
    g_autofree char *name = g_build_filename(STAGING, path, NULL);
    if (write_all(folder->state, name, O_APPEND, bytes, size))
        return true;
    g_autofree char *full = g_build_filename(folder->directory, STATE, name, NULL);
    g_autofree char *parent = g_path_get_dirname(full);
    return (g_mkdir_with_parents(parent, 0777) == 0 && write_all(folder->state, name, O_APPEND, bytes, size)) ||
           fail_on(folder, "write", path, error);
}

/* Ends the file with these bytes, and lists it among the changes unless the site has the same already. */
static bool end_file(const LargeFile *file, const char *bytes, size_t size, GError **error) {
    Folder *folder = file->folder;
    const char *path = file->path;
    struct stat status;
    bool is_present = fstatat(folder->root, path, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (!is_present && errno != ENOENT)
        return fail_on(folder, "write", path, error);
    bool has_size = is_present && S_ISREG(status.st_mode) && (size_t)status.st_size == file->flushed + size;
    if (has_size && !file->differs && holds(folder, path, file->flushed, bytes, size))
        return true;
    if (is_present && !g_hash_table_contains(folder->old, path))
        return fail(error,
                    "%s/%s wasn't written by gantrydoc, so it won't be replaced; move it away, or choose another "
                    "folder with -o",
                    folder->directory, path);
    g_mutex_lock(&folder->lock);
    LIST_PUSH(folder->arena, folder->changes, path);
    g_mutex_unlock(&folder->lock);
    return stage(folder, path, bytes, size, error);
}

/* Takes the error, and keeps it if it is the first. */
static void note_failure(Folder *folder, GError *error) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&folder->lock);
    if (folder->error)
        g_error_free(error);
    else
        folder->error = error;
}

static LargeFile claim(Folder *folder, const char *path) {
    if (!stays_inside(path)) {
        GError *error = NULL;
        fail(&error, "'%s' is not a path inside the site", path);
        note_failure(folder, error);
    }
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&folder->lock);
    char *kept = arena_strdup(folder->arena, path);
    bool is_wanted = g_hash_table_add(folder->written, kept) && !folder->error;
    return (LargeFile){.folder = folder, .path = kept, .is_wanted = is_wanted};
}

void folder_write(Folder *folder, const char *path, const char *bytes, size_t size) {
    LargeFile file = claim(folder, path);
    GError *error = NULL;
    if (file.is_wanted && !end_file(&file, bytes, size, &error))
        note_failure(folder, error);
}

LargeFile large_file_begin(Folder *folder, const char *path) {
    LargeFile file = claim(folder, path);
    file.text = g_string_new(NULL);
    return file;
}

void large_file_flush(LargeFile *file) {
    enum { PIECE_SIZE = 1 << 20 };
    GString *text = file->text;
    if (text->len < PIECE_SIZE)
        return;
    GError *error = NULL;
    if (file->is_wanted && !stage(file->folder, file->path, text->str, text->len, &error)) {
        note_failure(file->folder, error);
        file->is_wanted = false;
    }
    if (file->is_wanted && !file->differs)
        file->differs = !holds(file->folder, file->path, file->flushed, text->str, text->len);
    file->flushed += text->len;
    g_string_truncate(text, 0);
}

void large_file_end(LargeFile *file) {
    g_autoptr(GString) text = g_steal_pointer(&file->text);
    GError *error = NULL;
    if (file->is_wanted && !end_file(file, text->str, text->len, &error))
        note_failure(file->folder, error);
}

/* ---- Putting them in place ---- */

static bool write_list(const Folder *folder, bool with_old, GError **error) {
    GList *paths = g_hash_table_get_keys(folder->written);
    if (with_old)
        paths = g_list_concat(g_hash_table_get_keys(folder->old), paths);
    g_autoptr(GList) sorted = g_list_sort(paths, (GCompareFunc)strcmp);
    g_autoptr(GString) text = g_string_new(NULL);
    for (GList *path = sorted; path; path = path->next)
        if (!path->prev || strcmp(path->data, path->prev->data) != 0)
            g_string_append_c(g_string_append(text, path->data), '\n');
    return (write_all(folder->state, "files.new", O_TRUNC, text->str, text->len) &&
            renameat(folder->state, "files.new", folder->root, LIST_FILE) == 0) ||
           fail_on(folder, "write", LIST_FILE, error);
}

/* A folder that the site doesn't have yet moves in whole, which for a first build saves a rename of each page.
 * `folders` says of each that was met whether it moved. */
static bool move_in(const Folder *folder, const char *path, GHashTable *folders, GError **error) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *above = g_strndup(path, (size_t)(slash - path));
        void *moved = NULL;
        if (!g_hash_table_lookup_extended(folders, above, NULL, &moved)) {
            g_autofree char *staged = g_build_filename(STAGING, above, NULL);
            bool is_new = faccessat(folder->root, above, F_OK, 0) != 0;
            if (is_new && renameat(folder->state, staged, folder->root, above) != 0)
                return fail_on(folder, "write", above, error);
            moved = GINT_TO_POINTER(is_new);
            g_hash_table_insert(folders, g_steal_pointer(&above), moved);
        }
        if (moved)
            return true;
    }
    g_autofree char *staged = g_build_filename(STAGING, path, NULL);
    return renameat(folder->state, staged, folder->root, path) == 0 || fail_on(folder, "write", path, error);
}

/* Removes a file, and the folders that this leaves empty. */
static void remove_file(const Folder *folder, const char *path) {
    g_autofree char *rest = g_strdup(path);
    unlinkat(folder->root, rest, 0);
    for (char *slash = strrchr(rest, '/'); slash; slash = strrchr(rest, '/')) {
        *slash = '\0';
        if (unlinkat(folder->root, rest, AT_REMOVEDIR) != 0)
            return;
    }
}

bool folder_commit(Folder *folder, GError **error) {
    if (folder->error) {
        g_propagate_error(error, g_steal_pointer(&folder->error));
        return false;
    }
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    g_autoptr(GList) old = g_hash_table_get_keys(folder->old);
    for (GList *path = old; path; path = path->next)
        if (!g_hash_table_contains(folder->written, path->data))
            g_ptr_array_add(stale, path->data);

    bool gains = g_hash_table_size(folder->written) + stale->len > g_hash_table_size(folder->old);
    if ((gains || folder->has_adopted) && !write_list(folder, true, error))
        return false;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < folder->changes.count; i++)
        if (!move_in(folder, folder->changes.items[i], folders, error))
            return false;
    for (guint i = 0; i < stale->len; i++)
        remove_file(folder, stale->pdata[i]);
    return stale->len == 0 || write_list(folder, false, error);
}

GPtrArray *folder_files(const Folder *folder) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) paths = g_hash_table_get_keys(folder->written);
    for (GList *path = paths; path; path = path->next)
        g_ptr_array_add(files, g_build_filename(folder->directory, path->data, NULL));
    return files;
}

void folder_close(Folder *folder) {
    if (!folder)
        return;
    if (folder->state >= 0) {
        remove_staged(folder);
        close(folder->state);
    }
    if (folder->root >= 0)
        close(folder->root);
    g_hash_table_unref(folder->old);
    g_hash_table_unref(folder->written);
    g_clear_error(&folder->error);
    arena_free(folder->arena);
    g_free(folder);
}
