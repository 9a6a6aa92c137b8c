/* Reads files and looks for them, noting each. */
#include "base/files.h"

#include "base/encoding.h"
#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool file_exists(const char *path) {
    return file_log_probe(path).kind != FILE_MISSING;
}

bool file_is_regular(const char *path) {
    return file_log_probe(path).kind == FILE_REGULAR;
}

bool file_is_folder(const char *path) {
    return file_log_probe(path).kind == FILE_FOLDER;
}

char *file_find_program(const char *name) {
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_path_is_absolute(*folder) && file_is_regular(path) && access(path, X_OK) == 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Opening a pipe or a device could wait for ever. */
static bool check_regular(const char *path, FileState state, GError **error) {
    if (state.kind == FILE_MISSING)
        return fail(error, "can't read %s: %s", path, g_strerror(state.cause));
    return state.kind == FILE_REGULAR || fail(error, "can't read %s: it is not a regular file", path);
}

static char *read_bytes(const char *path, size_t wanted, size_t *size, GError **error) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail(error, "can't read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_sized_new(wanted);
    *size = fread(bytes->str, 1, wanted, file);
    g_string_set_size(bytes, *size);
    bool is_read = !ferror(file) || fail(error, "can't read %s: %s", path, g_strerror(errno));
    fclose(file);
    return is_read ? g_string_free(g_steal_pointer(&bytes), false) : NULL;
}

char *file_read(const char *path, size_t limit, size_t *size, GError **error) {
    FileState state = file_log_before_read(path);
    if (!check_regular(path, state, error))
        return NULL;
    if (state.size > limit) {
        fail(error, "%s is larger than the limit of %zu MiB", path, limit >> 20);
        return NULL;
    }
    return read_bytes(path, state.size, size, error);
}

char *file_read_start(const char *path, size_t limit, size_t *size, GError **error) {
    FileState state = file_log_before_read(path);
    return check_regular(path, state, error) ? read_bytes(path, MIN(state.size, limit), size, error) : NULL;
}

char *file_read_text(const char *path, size_t limit, size_t *size, GError **error) {
    size_t length = 0;
    g_autofree char *bytes = file_read(path, limit, &length, error);
    DecodedText decoded = {0};
    if (!bytes || !encoding_decode(bytes, length, NULL, path, &decoded, error))
        return NULL;
    if (size)
        *size = decoded.size;
    return decoded.text;
}

bool file_list_folder(Arena *arena, const char *path, StringList *names, GError **error) {
    file_log_before_read(path);
    DIR *folder = opendir(path);
    if (!folder)
        return fail(error, "can't read %s: %s", path, g_strerror(errno));
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            LIST_PUSH(arena, *names, arena_strdup(arena, entry->d_name));
    closedir(folder);
    LIST_SORT(*names, path_compare);
    return true;
}
