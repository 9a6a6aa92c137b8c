/* Finds the files that an earlier run of Doxygen wrote. Any other file in an output's folder is the user's. */
#include "cli/doxygen/doxygen.h"

#include "base/files.h"

#include <string.h>

enum { BYTES_LOOKED_AT = 2048 };

/* What stands near the top of each kind of page. */
static const struct {
    const char *ending, *mark;
} marks[] = {
    {".xml", "noNamespaceSchemaLocation=\"compound.xsd\""},
    {".xml", "noNamespaceSchemaLocation=\"index.xsd\""},
    {".xml", "noNamespaceSchemaLocation=\"doxyfile.xsd\""},
    {".html", "<meta name=\"generator\" content=\"Doxygen"},
    {".3", "\\\" -*- nroff -*-\n.ad l\n.nh\n"},
};

static bool is_doxygens(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        size_t size = 0;
        g_autofree char *start =
            g_str_has_suffix(path, marks[i].ending) ? file_read_start(path, BYTES_LOOKED_AT, &size, NULL) : NULL;
        if (start && strstr(start, marks[i].mark))
            return true;
    }
    return false;
}

static void adopt_from(Folder *folder, const char *directory, const char *subfolder) {
    g_autoptr(Arena) arena = arena_new();
    StringList names = {0};
    file_list_folder(arena, arena_printf(arena, "%s/%s", directory, subfolder), &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(arena, "%s%s", subfolder, names.items[i]);
        if (is_doxygens(arena_printf(arena, "%s/%s", directory, path)))
            folder_adopt(folder, path);
    }
}

void doxygen_adopt_files(Folder *folder, const char *directory) {
    adopt_from(folder, directory, "");
    adopt_from(folder, directory, "man3/");
}
