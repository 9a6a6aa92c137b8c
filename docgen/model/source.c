/* Reads text files, so that the way one was saved makes no difference further on. */
#include "model/source.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool check_readable(const char *path, size_t limit, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "can't read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "can't read %s: it is not a regular file", path);
    if ((size_t)status.st_size > limit)
        return fail(error, "%s is larger than the limit of %zu MiB", path, limit >> 20);
    return true;
}

static void unify_line_ends(char *text) {
    char *to = strchr(text, '\r');
    if (!to)
        return;
    for (const char *from = to; *from; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
}

char *source_read_text(const char *path, size_t *size, GError **error) {
    return source_read_limited(path, SOURCE_SIZE_LIMIT, size, error);
}

char *source_read_limited(const char *path, size_t limit, size_t *size, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!check_readable(path, limit, error) || !g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    if (memchr(bytes, '\0', length)) {
        fail(error, "%s is not UTF-8 text: it holds a NUL byte, as a binary or UTF-16 file does", path);
        return NULL;
    }
    char *text = g_utf8_make_valid(bytes + (g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0), -1);
    unify_line_ends(text);
    if (size)
        *size = strlen(text);
    return text;
}

SourceFile *source_load(Arena *arena, const char *root, const char *absolute, GError **error) {
    size_t size = 0;
    char *text = source_read_text(absolute, &size, error);
    if (!text)
        return NULL;
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    file->path = source_relative_path(arena, root, absolute);
    file->absolute = arena_strdup(arena, absolute);
    file->text = arena_own(arena, text, g_free);
    file->size = size;
    return file;
}

char *source_relative_path(Arena *arena, const char *root, const char *absolute) {
    g_autofree char *folder = g_str_has_suffix(root, "/") ? g_strdup(root) : g_strconcat(root, "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == absolute[i]; i++)
        if (folder[i] == '/')
            shared = i + 1;
    GString *path = g_string_new(NULL);
    for (const char *c = folder + shared; *c; c++)
        if (*c == '/')
            g_string_append(path, "../");
    return arena_take(arena, g_string_free(g_string_append(path, absolute + shared), false));
}

bool source_is_cuda_include(const char *name) {
    static const char *const starts[] = {"cuda_runtime.h", "cooperative_groups", "cub/", "thrust/"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(name, starts[i]))
            return true;
    return g_str_has_suffix(name, ".cuh");
}
