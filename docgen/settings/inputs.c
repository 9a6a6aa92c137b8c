/* Finds the headers that the input paths stand for. */
#include "base/error.h"
#include "base/files.h"
#include "settings/readers.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>

enum { MOST_HEADERS = 200000, DEEPEST_FOLDER = 64 };

typedef struct {
    Settings *settings;
    GHashTable *seen; /* each file and folder by its inode, so that a link neither loops nor repeats a header */
    StringList links; /* the paths of symbolic links, which wait so that a header keeps its real name */
} InputSearch;

bool inputs_is_header(const char *name) {
    return path_has_extension(name, (const char *const[]){"h", "hh", "hpp", "hxx", "h++", "cuh", "inl", "ipp", "tpp",
                                                          "tcc", "cppm", "ixx", "cxxm", "ccm", "mpp", "dox", NULL});
}

bool inputs_can_be_included(const char *path) {
    bool fits_no_delimiter = strchr(path, '"') && strchr(path, '>');
    return !fits_no_delimiter && !strchr(path, '\n');
}

static bool is_markdown(const InputSettings *input, const char *name) {
    const char *dot = strrchr(name, '.');
    return path_has_extension(name, (const char *const[]){"md", "markdown", NULL}) ||
           (dot && string_list_contains(&input->markdown_endings, dot + 1));
}

static bool matches_any(const StringList *patterns, const char *text, int flags) {
    for (size_t i = 0; i < patterns->count; i++)
        if (strcmp(patterns->items[i], text) == 0 || fnmatch(patterns->items[i], text, flags) == 0)
            return true;
    return false;
}

/* A pattern with no slash is for the name alone, so that test* doesn't take a project in /home/tester. */
static bool is_excluded(const Settings *settings, const char *path, bool is_folder) {
    g_autofree char *as_folder = is_folder ? g_strconcat(path, "/", NULL) : NULL;
    for (size_t i = 0; i < settings->input.exclude.count; i++) {
        const char *pattern = settings->input.exclude.items[i];
        const char *text = strchr(pattern, '/') ? path : strrchr(path, '/') + 1;
        if (strcmp(pattern, text) == 0 || fnmatch(pattern, text, 0) == 0)
            return true;
        if (as_folder && text == path && fnmatch(pattern, as_folder, 0) == 0)
            return true;
    }
    return false;
}

bool inputs_excludes(const Settings *settings, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return is_excluded(settings, path, file_is_folder(path)) || (folder[1] && inputs_excludes(settings, folder));
}

bool inputs_is_generated(const char *folder) {
    g_autofree char *cache = g_build_filename(folder, "CMakeCache.txt", NULL);
    g_autofree char *site = g_build_filename(folder, ".gantrydoc", NULL);
    return file_exists(cache) || file_exists(site);
}

/* Headers such as <Eigen/Core> have no extension. What gives them away is an include guard or an #include. */
static bool looks_like_bare_header(const Settings *settings, const char *path) {
    enum { BYTES_LOOKED_AT = 64 << 10 }; /* enough for a licence in full */
    size_t size = 0;
    g_autofree char *bytes = file_read_start(path, BYTES_LOOKED_AT, &size, NULL);
    /* One that can't be read may be a header, and gets its warning as one. */
    if (!bytes)
        return file_is_regular(path);
    DecodedText start = {0};
    if (!encoding_decode(bytes, size, encoding_of(&settings->input.encodings, path), path, &start, NULL))
        return false;
    g_autofree char *lines = g_strconcat("\n", start.text, NULL);
    g_free(start.text);
    bool is_script = g_str_has_prefix(lines, "\n#!");
    return !is_script &&
           (strstr(lines, "\n#ifndef ") || strstr(lines, "\n#pragma once") || strstr(lines, "\n#include "));
}

static bool is_wanted(const Settings *settings, const char *path) {
    const char *name = strrchr(path, '/') + 1;
    if (settings->input.patterns.count > 0)
        return matches_any(&settings->input.patterns, name, FNM_CASEFOLD);
    return strchr(name, '.') ? inputs_is_header(name) : looks_like_bare_header(settings, path);
}

static bool is_new(InputSearch *search, FileState state) {
    char *key = g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, state.device, state.inode);
    return g_hash_table_add(search->seen, key);
}

static bool add_file(InputSearch *search, const char *path, GError **error) {
    InputSettings *input = &search->settings->input;
    StringList *list = is_markdown(input, path) ? &input->pages : &input->headers;
    if (list->count == MOST_HEADERS)
        return fail(error, "the input has more than the limit of %d files", MOST_HEADERS);
    LIST_PUSH(search->settings->arena, *list, path);
    if (list == &input->pages && !string_list_contains(&input->paths, path))
        LIST_PUSH(search->settings->arena, input->found_pages, path);
    return true;
}

static void warn_left_out(Settings *settings, const char *path, const char *reason) {
    settings_warn(settings, path, 0, "unreadable", arena_printf(settings->arena, "left out: %s", reason));
}

static bool search_folder(InputSearch *search, const char *folder, int depth, GError **error);

static bool search_entry(InputSearch *search, const char *path, int depth, GError **error) {
    Settings *settings = search->settings;
    FileState state = file_log_probe(path);
    if (is_excluded(settings, path, state.kind == FILE_FOLDER))
        return true;
    if (state.kind == FILE_FOLDER) {
        bool is_searched = settings->input.recursive && !inputs_is_generated(path) && is_new(search, state);
        return !is_searched || search_folder(search, path, depth + 1, error);
    }
    bool may_be_folder = state.kind == FILE_MISSING && state.cause == EACCES && !strchr(strrchr(path, '/'), '.');
    if (!may_be_folder && !is_wanted(settings, path))
        return true;
    if (!inputs_can_be_included(path) && !is_markdown(&settings->input, path)) {
        warn_left_out(settings, path, "no #include can spell its name");
        return true;
    }
    if (state.kind == FILE_REGULAR)
        return !is_new(search, state) || add_file(search, path, error);
    if (state.kind == FILE_SPECIAL)
        LIST_PUSH(settings->arena, settings->input.special_files, path);
    warn_left_out(settings, path, state.kind == FILE_MISSING ? g_strerror(state.cause) : "it is not a regular file");
    return true;
}

/* A folder that the user named, at depth 0, has to be readable. */
static bool search_folder(InputSearch *search, const char *folder, int depth, GError **error) {
    Arena *arena = search->settings->arena;
    if (depth > DEEPEST_FOLDER)
        return fail(error, "%s is nested deeper than the limit of %d folders", folder, DEEPEST_FOLDER);
    StringList names = {0};
    g_autoptr(GError) unreadable = NULL;
    if (!file_list_folder(arena, folder, &names, depth == 0 ? error : &unreadable)) {
        if (unreadable)
            warn_left_out(search->settings, folder, unreadable->message);
        return depth > 0;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_take(arena, g_build_filename(folder, names.items[i], NULL));
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            LIST_PUSH(arena, search->links, path);
        else if (!search_entry(search, path, depth, error))
            return false;
    }
    return true;
}

static bool search_input(InputSearch *search, const char *path, GError **error) {
    FileState state = file_log_probe(path);
    if (state.kind == FILE_MISSING)
        return fail(error, "can't read %s: %s", path, g_strerror(state.cause));
    if (!is_new(search, state))
        return true;
    return state.kind == FILE_FOLDER ? search_folder(search, path, 0, error) : add_file(search, path, error);
}

bool inputs_find(Settings *settings, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    InputSearch search = {.settings = settings, .seen = seen};
    InputSettings *input = &settings->input;
    for (size_t i = 0; i < input->paths.count; i++)
        if (!search_input(&search, input->paths.items[i], error))
            return false;
    for (size_t i = 0; input->follow_links && i < search.links.count; i++)
        if (!search_entry(&search, search.links.items[i], 0, error))
            return false;
    LIST_SORT(input->headers, path_compare);
    if (input->headers.count == 0 && input->pages.count == 0 && !input->may_be_empty)
        return fail(error, "there are no headers in %s%s", input->paths.items[0],
                    input->exclude.count ? " that aren't excluded" : "");
    return true;
}
