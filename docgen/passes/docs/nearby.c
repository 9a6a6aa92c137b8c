/* Looks for a file in the places where a comment may mean it. */

#include "passes/docs/nearby.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

static bool is_within(const char *real, const char *folder) {
    g_autofree char *base = realpath(folder, NULL);
    const char *rest = base ? path_within(base, real) : NULL;
    bool is_hidden = rest && (rest[0] == '.' || strstr(rest, "/."));
    return rest && !is_hidden;
}

static bool is_within_any(const char *real, const StringList *folders) {
    for (size_t i = 0; i < folders->count; i++)
        if (is_within(real, folders->items[i]))
            return true;
    return false;
}

static const char *try_folder(Model *model, const Settings *settings, const StringList *folders, const char *folder,
                              const char *name) {
    const char *path = arena_take(model->arena, g_canonicalize_filename(name, folder));
    g_autofree char *real = file_is_regular(path) ? realpath(path, NULL) : NULL;
    bool allowed = real && (is_within(real, settings->root) || is_within_any(real, folders) ||
                            is_within_any(real, &settings->input.paths) || is_within_any(real, &settings->input.pages));
    return allowed ? path : NULL;
}

const char *find_nearby_file(Model *model, const Settings *settings, const StringList *folders, const SourceFile *from,
                             const char *name) {
    g_autofree char *beside = g_path_get_dirname(from->absolute);
    const char *found = try_folder(model, settings, folders, beside, name);
    /* Sphinx's paths are relative to a page that we never see, so their leading dots say nothing. */
    while (g_str_has_prefix(name, "../"))
        name += strlen("../");
    for (size_t i = 0; !found && i < folders->count; i++)
        found = try_folder(model, settings, folders, folders->items[i], name);
    return found ? found : try_folder(model, settings, folders, settings->root, name);
}

const char *find_extra_file(const Settings *settings, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < settings->output.extra_files.count; i++)
        if (strcmp(strrchr(settings->output.extra_files.items[i], '/') + 1, name) == 0)
            return settings->output.extra_files.items[i];
    return NULL;
}
