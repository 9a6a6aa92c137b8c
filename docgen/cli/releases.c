/* Which releases there are is read from the folder each time, so deleting one's folder withdraws it. */
#include "cli/releases.h"

#include "base/error.h"
#include "base/files.h"
#include "output/html/releases.h"
#include "settings/versions.h"

#include <string.h>

enum { DEEPEST_FOLDER = 64 };

static const char *inside(Arena *arena, const char *folder, const char *name) {
    return arena_printf(arena, "%s/%s", folder, name);
}

/* It becomes a folder's name and a part of every address, and must not be that of anything else in the root. */
static bool is_good_name(const char *name) {
    return g_regex_match_simple("^(?!latest$|.*\\.(html|js)$)[a-z0-9][a-z0-9._+-]{0,63}$", name,
                                G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool holds_site(Arena *arena, const char *folder) {
    return file_is_regular(inside(arena, folder, "index.html")) && file_is_regular(inside(arena, folder, "api.json"));
}

static int compare_newest_first(const void *first, const void *second) {
    return version_compare(*(const char *const *)second, *(const char *const *)first);
}

static bool list_releases(Arena *arena, const char *root, StringList *releases, GError **error) {
    StringList names = {0};
    if (file_is_folder(root) && !file_list_folder(arena, root, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (is_good_name(names.items[i]) && holds_site(arena, inside(arena, root, names.items[i])))
            LIST_PUSH(arena, *releases, names.items[i]);
    LIST_SORT(*releases, compare_newest_first);
    return true;
}

static bool check_root(Arena *arena, const char *root, const char *name, GError **error) {
    if (!is_good_name(name))
        return fail(error,
                    "'%s' can't name a release: use up to 64 letters, digits and . _ + -, such as 1.2 or main, "
                    "other than 'latest'",
                    name);
    if (file_exists(inside(arena, root, "assets/gantrydoc.css")))
        return fail(error,
                    "%s holds one site, and not releases: move that site into a folder named for its version, or "
                    "choose another folder with -o",
                    root);
    const char *const written[] = {RELEASES_LATEST, name};
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++)
        if (g_file_test(inside(arena, root, written[i]), G_FILE_TEST_IS_SYMLINK))
            return fail(error, "%s/%s is a symbolic link, and writing through it would change another site: remove it",
                        root, written[i]);
    return true;
}

bool releases_prepare(Settings *settings, const char *name, GError **error) {
    Arena *arena = settings->arena;
    const char *root = settings->output.directory;
    if (!name)
        return !file_exists(inside(arena, root, RELEASES_SCRIPT)) ||
               fail(error, "%s holds releases: name this one with --release, or choose another folder with -o", root);

    StringList releases = {0};
    if (!check_root(arena, root, name, error) || !list_releases(arena, root, &releases, error))
        return false;
    settings->project.version = settings->output.release = arena_strdup(arena, name);
    settings->output.directory = inside(arena, root, name);
    settings->output.formats |= FORMAT_HTML | FORMAT_JSON;
    /* What a release candidate or a branch added is news to those who come from the last release. */
    for (size_t i = 0; i < releases.count; i++)
        if (version_is_final(releases.items[i]))
            LIST_PUSH(arena, settings->input.history,
                      (Pair){releases.items[i], arena_printf(arena, "%s/%s/api.json", root, releases.items[i])});
    return true;
}

/* Copies the files below `from`, to the paths that start with `prefix`. */
static bool copy_tree(Arena *arena, const char *from, const char *prefix, Folder *to, int depth, GError **error) {
    StringList names = {0};
    if (depth > DEEPEST_FOLDER)
        return fail(error, "%s: folders nest over %d deep", from, DEEPEST_FOLDER);
    if (!file_list_folder(arena, from, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = inside(arena, from, names.items[i]);
        const char *name = arena_printf(arena, "%s%s", prefix, names.items[i]);
        bool is_copied = file_is_folder(path) ? copy_tree(arena, path, inside(arena, name, ""), to, depth + 1, error)
                                              : folder_copy(to, name, path, error);
        if (!is_copied)
            return false;
    }
    return true;
}

static const char *latest_of(const StringList *newest_first) {
    for (size_t i = 0; i < newest_first->count; i++)
        if (version_is_final(newest_first->items[i]))
            return newest_first->items[i];
    return newest_first->items[0];
}

bool releases_update(const Settings *settings, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const char *root = arena_take(arena, g_path_get_dirname(settings->output.directory));
    /* The root's lock makes builds of several releases take turns here. */
    g_autoptr(Folder) top = folder_open(root, error);
    StringList releases = {0};
    if (!top || !list_releases(arena, root, &releases, error))
        return false;
    if (releases.count == 0)
        return fail(error, "the site in %s was removed during the build", settings->output.directory);

    const char *latest = latest_of(&releases);
    write_release_list(settings->project.name, &releases, latest, top);
    if (!folder_commit(top, error))
        return false;
    g_autoptr(Folder) copy = folder_open(inside(arena, root, RELEASES_LATEST), error);
    return copy && copy_tree(arena, inside(arena, root, latest), "", copy, 0, error) && folder_commit(copy, error);
}
