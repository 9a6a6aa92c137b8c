/* Takes paths apart and compares them. */
#include "base/path.h"

#include <string.h>

char *path_relative(Arena *arena, const char *root, const char *absolute) {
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

const char *path_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_within_nearest(const StringList *folders, const char *path) {
    const char *shortest = NULL;
    for (size_t i = 0; i < folders->count; i++) {
        const char *rest = path_within(folders->items[i], path);
        if (rest && (!shortest || rest > shortest))
            shortest = rest;
    }
    return shortest;
}

bool path_has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++)
        if (g_ascii_strcasecmp(dot + 1, *extensions) == 0)
            return true;
    return false;
}

int path_compare(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}
