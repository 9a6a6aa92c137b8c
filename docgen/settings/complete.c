/* Fills in what the user left unsaid. */
#include "base/files.h"
#include "settings/readers.h"

#include <string.h>

/* The only input's name, or the name of the nearest folder that says more than "include" does. */
static const char *guess_name(Settings *settings) {
    static const char *const bland[] = {"include", "inc", "src", "source", "lib", "api", "public", "headers", NULL};
    g_autofree char *path =
        g_strdup(settings->input.paths.count == 1 ? settings->input.paths.items[0] : settings->root);
    for (char *slash = strrchr(path, '/'); slash && slash[1]; slash = strrchr(path, '/')) {
        if (!g_strv_contains(bland, slash + 1))
            return arena_take(settings->arena, g_filename_display_name(slash + 1));
        *slash = '\0';
    }
    return "API";
}

bool settings_complete(Settings *settings, GError **error) {
    if (settings->input.paths.count == 0) {
        const char *include = settings_path(settings, settings->root, "include");
        LIST_PUSH(settings->arena, settings->input.paths, file_is_folder(include) ? include : settings->root);
    }
    for (size_t i = 0; i < settings->parts.count; i++)
        if (*settings->parts.items[i].value)
            LIST_PUSH(settings->arena, settings->input.pages, settings->parts.items[i].value);
    if (!settings->project.name)
        settings->project.name = guess_name(settings);
    if (!settings->output.directory)
        settings->output.directory = settings_path(settings, settings->root, "build/docs");
    if (!inputs_find(settings, error) || (settings->input.compile_commands && !compile_commands_read(settings, error)))
        return false;
    settings->toolkit = toolkit_find(settings->arena, &settings->input.flags, &settings->examples.cuda_compiler);
    return true;
}
