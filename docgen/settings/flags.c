/* Makes the paths in compiler flags absolute, so that the flags mean the same in any folder. */
#include "settings/readers.h"

#include <string.h>

/* The flags that take a path, joined or as the next word. One that starts with another comes first. */
static const struct {
    const char *name;
    bool searched; /* the compiler also looks for it in the include folders */
} path_flags[] = {
    {"-I", false},          {"-L", false},           {"-isystem", false},   {"-iquote", false},
    {"-idirafter", false},  {"-isysroot", false},    {"--sysroot=", false}, {"--cuda-path=", false},
    {"-Wl,-rpath,", false}, {"-include-pch", false}, {"-include", true},    {"-imacros", true},
};

/* A source, object or library that is named outright. */
static bool is_file_operand(const char *folder, const char *word) {
    g_autofree char *path = g_canonicalize_filename(word, folder);
    return word[0] != '-' && strchr(word, '.') && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static const char *flag_path(Settings *settings, const char *folder, const char *path, bool searched) {
    const char *absolute = settings_path(settings, folder, path);
    bool keep = path[0] == '$' || (searched && !g_file_test(absolute, G_FILE_TEST_EXISTS));
    return keep ? arena_strdup(settings->arena, path) : absolute;
}

/* Returns how many words it used. */
static size_t append_flag(Settings *settings, StringList *list, const char *folder, const char *const *words) {
    Arena *arena = settings->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(path_flags); i++) {
        const char *name = path_flags[i].name;
        if (!g_str_has_prefix(words[0], name))
            continue;
        const char *joined = words[0] + strlen(name);
        if (!*joined && !words[1])
            break;
        const char *path = flag_path(settings, folder, *joined ? joined : words[1], path_flags[i].searched);
        /* -I and -L are always one word, and -isystem and its like always two, for those who read the flags. */
        if (name[1] == 'i') {
            LIST_PUSH(arena, *list, name);
            LIST_PUSH(arena, *list, path);
        } else {
            LIST_PUSH(arena, *list, arena_printf(arena, "%s%s", name, path));
        }
        return *joined ? 1 : 2;
    }
    bool is_file = is_file_operand(folder, words[0]);
    LIST_PUSH(arena, *list, is_file ? settings_path(settings, folder, words[0]) : arena_strdup(arena, words[0]));
    return 1;
}

void flags_append(Settings *settings, StringList *list, const char *folder, const char *const *flags) {
    while (flags && *flags)
        flags += append_flag(settings, list, folder, flags);
}
