/* Finds the headers that the input paths stand for. */
#include "base/error.h"
#include "settings/readers.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_HEADERS = 200000, DEEPEST_FOLDER = 64 };

typedef struct {
    Settings *settings;
    GHashTable *seen; /* each file and folder by its inode, so that a link neither loops nor repeats a header */
    GQueue links;     /* the paths of symbolic links, which wait so that a header keeps its real name */
} Search;

static bool has_extension(const char *name, const char *const *extensions) {
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
    return extension && g_strv_contains(extensions, extension);
}

bool inputs_is_header(const char *name) {
    return has_extension(
        name, (const char *const[]){"h", "hh", "hpp", "hxx", "h++", "cuh", "inl", "ipp", "tpp", "tcc", "dox", NULL});
}

static bool is_markdown(const char *name) {
    return has_extension(name, (const char *const[]){"md", "markdown", NULL});
}

static bool matches_any(const StringList *patterns, const char *text, int flags) {
    for (size_t i = 0; i < patterns->count; i++)
        if (strcmp(patterns->items[i], text) == 0 || fnmatch(patterns->items[i], text, flags) == 0)
            return true;
    return false;
}

static bool is_excluded(const Settings *settings, const char *path, bool is_folder) {
    g_autofree char *as_folder = is_folder ? g_strconcat(path, "/", NULL) : NULL;
    return matches_any(&settings->input.exclude, path, 0) ||
           (as_folder && matches_any(&settings->input.exclude, as_folder, 0));
}

bool inputs_excludes(const Settings *settings, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return is_excluded(settings, path, g_file_test(path, G_FILE_TEST_IS_DIR)) ||
           (folder[1] && inputs_excludes(settings, folder));
}

/* Headers such as <Eigen/Core> have no extension. What gives them away is an include guard or an #include. */
static bool looks_like_bare_header(const char *path, const char *name) {
    if (strchr(name, '.'))
        return false;
    FILE *file = fopen(path, "rb");
    char start[4096] = "\n";
    size_t length = file ? fread(start + 1, 1, sizeof start - 2, file) : 0;
    if (file)
        fclose(file);
    return strlen(start) == length + 1 && start[1] != '\0' && !g_str_has_prefix(start, "\n#!") &&
           (strstr(start, "\n#ifndef ") || strstr(start, "\n#pragma once") || strstr(start, "\n#include "));
}

static bool is_wanted(const Settings *settings, const char *path, const char *name) {
    if (settings->input.patterns.count > 0)
        return matches_any(&settings->input.patterns, name, FNM_CASEFOLD);
    return inputs_is_header(name) || (settings->input.markdown_too && is_markdown(name)) ||
           looks_like_bare_header(path, name);
}

static bool is_new(Search *search, const struct stat *status) {
    return g_hash_table_add(search->seen,
                            g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino));
}

static bool add_file(Search *search, const char *path, GError **error) {
    InputSettings *input = &search->settings->input;
    StringList *list = is_markdown(path) ? &input->pages : &input->headers;
    if (list->count == MOST_HEADERS)
        return fail(error, "the input has more than the limit of %d files", MOST_HEADERS);
    LIST_PUSH(search->settings->arena, *list, arena_strdup(search->settings->arena, path));
    return true;
}

static bool search_folder(Search *search, const char *folder, int depth, GError **error);

static bool search_entry(Search *search, const char *path, int depth, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0 || is_excluded(search->settings, path, S_ISDIR(status.st_mode)))
        return true; /* a link that leads nowhere is no header */
    if (S_ISDIR(status.st_mode))
        return !search->settings->input.recursive || !is_new(search, &status) ||
               search_folder(search, path, depth + 1, error);
    if (!S_ISREG(status.st_mode) || !is_wanted(search->settings, path, strrchr(path, '/') + 1))
        return true;
    return !is_new(search, &status) || add_file(search, path, error);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* A build tree or a site inside an input folder holds copies and other projects' headers. */
static bool is_generated(const char *folder) {
    g_autofree char *cache = g_build_filename(folder, "CMakeCache.txt", NULL);
    g_autofree char *site = g_build_filename(folder, ".gantrydoc", NULL);
    return g_file_test(cache, G_FILE_TEST_EXISTS) || g_file_test(site, G_FILE_TEST_EXISTS);
}

static bool search_folder(Search *search, const char *folder, int depth, GError **error) {
    if (depth > DEEPEST_FOLDER)
        return fail(error, "%s is nested deeper than the limit of %d folders", folder, DEEPEST_FOLDER);
    if (depth > 0 && is_generated(folder))
        return true;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return fail(error, "can't read %s: %s", folder, g_strerror(errno));
    bool fine = true;
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
        if (entries[i]->d_type == DT_LNK)
            g_queue_push_tail(&search->links, g_steal_pointer(&path));
        else
            fine = fine && search_entry(search, path, depth, error);
        free(entries[i]);
    }
    free((void *)entries);
    return fine;
}

static bool search_input(Search *search, const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "can't read %s: %s", path, g_strerror(errno));
    if (!is_new(search, &status))
        return true;
    return S_ISDIR(status.st_mode) ? search_folder(search, path, 0, error) : add_file(search, path, error);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool inputs_find(Settings *settings, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {settings, seen, G_QUEUE_INIT};
    InputSettings *input = &settings->input;
    bool fine = true;
    for (size_t i = 0; fine && i < input->paths.count; i++)
        fine = search_input(&search, input->paths.items[i], error);
    while (!g_queue_is_empty(&search.links)) {
        g_autofree char *link = g_queue_pop_head(&search.links);
        fine = fine && search_entry(&search, link, 0, error);
    }
    LIST_SORT(input->headers, compare_paths);
    if (fine && input->headers.count == 0 && input->pages.count == 0)
        return fail(error, "there are no headers in %s%s", input->paths.items[0],
                    input->exclude.count ? " that aren't excluded" : "");
    return fine;
}
