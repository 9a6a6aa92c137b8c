/* Fills in what the user left unsaid. */
#include "base/files.h"
#include "settings/readers.h"

#include <string.h>

/* The only input's name, or the name of the nearest folder that says more than "include" does. */
static const char *guess_name(Settings *settings) {
    static const char *const generic[] = {"include", "inc", "src", "source", "lib", "api", "public", "headers", NULL};
    g_autofree char *path =
        g_strdup(settings->input.paths.count == 1 ? settings->input.paths.items[0] : settings->root);
    for (char *slash = strrchr(path, '/'); slash && slash[1]; slash = strrchr(path, '/')) {
        if (!g_strv_contains(generic, slash + 1))
            return arena_take(settings->arena, g_filename_display_name(slash + 1));
        *slash = '\0';
    }
    return "API";
}

static void add_with_subfolders(Arena *arena, StringList *folders, const char *folder) {
    LIST_PUSH(arena, *folders, folder);
    StringList names = {0};
    file_list_folder(arena, folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(arena, "%s/%s", folder, names.items[i]);
        if (file_is_folder(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !inputs_is_generated(path))
            add_with_subfolders(arena, folders, path);
    }
}

/* A folder whose path ends in two stars stands for itself and all below it. */
static void expand_subfolders(Arena *arena, StringList *folders) {
    StringList written = *folders;
    *folders = (StringList){0};
    for (size_t i = 0; i < written.count; i++) {
        const char *path = written.items[i];
        if (g_str_has_suffix(path, "/**"))
            add_with_subfolders(arena, folders, arena_take(arena, g_path_get_dirname(path)));
        else
            LIST_PUSH(arena, *folders, path);
    }
}

bool settings_complete(Settings *settings, GError **error) {
    if (settings->input.paths.count == 0) {
        const char *include = settings_path(settings, settings->root, "include");
        LIST_PUSH(settings->arena, settings->input.paths, file_is_folder(include) ? include : settings->root);
    }
    for (size_t i = 0; i < settings->parts.count; i++)
        if (*settings->parts.items[i].value)
            LIST_PUSH(settings->arena, settings->input.pages, settings->parts.items[i].value);
    expand_subfolders(settings->arena, &settings->input.snippets);
    expand_subfolders(settings->arena, &settings->input.images);
    if (!settings->project.name)
        settings->project.name = guess_name(settings);
    if (!settings->output.directory)
        settings->output.directory = settings_path(settings, settings->root, "build/docs");
    if (!inputs_find(settings, error) || (settings->input.compile_commands && !compile_commands_read(settings, error)))
        return false;
    settings->toolkit = toolkit_find(settings->arena, &settings->input.flags, &settings->examples.cuda_compiler);
    return true;
}
