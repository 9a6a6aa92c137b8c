/* The settings' defaults, and what their readers share. */
#include "settings/settings.h"

#include "base/files.h"

Settings *settings_new(void) {
    Arena *arena = arena_new();
    Settings *settings = ARENA_NEW(arena, Settings);
    *settings = (Settings){
        .arena = arena,
        .root = arena_take(arena, g_get_current_dir()),
        .cache = arena_take(arena, g_build_filename(g_get_user_cache_dir(), "gantrydoc", NULL)),
        .cache_limit = 2048,
        .jobs = (int)g_get_num_processors(),
        .input = {.recursive = true,
                  .follow_links = true,
                  .guess_links = true,
                  .inherit_comments = true,
                  .undocumented = true},
        .output = {.formats = FORMAT_HTML | FORMAT_JSON, .source_pages = true, .diagrams = true},
        .xml = {.listings = true, .undocumented_namespaces = true, .full_folder_names = true, .case_in_ids = true},
        .check = {.min_coverage = -1},
        .examples = {.default_mode = "run", .timeout = 60},
    };
    return settings;
}

void settings_free(Settings *settings) {
    if (settings)
        arena_free(settings->arena);
}

void settings_warn(Settings *settings, const char *path, int line, const char *check, const char *text) {
    Diagnostic warning = {.severity = SEVERITY_WARNING,
                          .path = path_relative(settings->arena, settings->root, path),
                          .line = line,
                          .check = check,
                          .text = text};
    LIST_PUSH(settings->arena, settings->diagnostics, warning);
}

char *settings_read_text(Settings *settings, const char *path, size_t limit, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, limit, &size, error);
    DecodedText decoded = {0};
    if (!bytes || !encoding_decode(bytes, size, NULL, path, &decoded, error))
        return NULL;
    if (decoded.first_bad_line)
        settings_warn(settings, path, decoded.first_bad_line, "encoding",
                      arena_printf(settings->arena, "this line is not %s; save the file as UTF-8", decoded.encoding));
    return decoded.text;
}

const char *settings_path(Settings *settings, const char *folder, const char *path) {
    return arena_take(settings->arena, g_canonicalize_filename(path, folder));
}
