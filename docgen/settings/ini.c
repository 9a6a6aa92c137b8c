/* Reads gantrydoc.ini. */
#include "base/error.h"
#include "base/files.h"
#include "model/spelling.h"
#include "settings/keys.h"
#include "settings/readers.h"

#include <string.h>

typedef struct {
    Settings *settings;
    const char *path, *folder;
    char **lines;
} Ini;

static bool starts_with(const char *line, const char *start, bool any_case) {
    return (any_case ? g_ascii_strncasecmp(line, start, strlen(start)) : strncmp(line, start, strlen(start))) == 0;
}

static bool sets_key(const char *line, const char *key, bool any_case) {
    if (!starts_with(line, key, any_case))
        return false;
    const char *rest = line + strlen(key);
    return rest[strspn(rest, " \t")] == '=';
}

/* GKeyFile keeps no line numbers and lets a repeated key win, so the lines are searched again. Returns the first line
 * past `after` that sets the key, or that opens the section if the key is NULL; or 0. */
static int find_line(const Ini *ini, const char *section, const char *key, int after) {
    g_autofree char *heading = g_strdup_printf("[%s]", section);
    bool inside = false, any_case = !keys_are_free(section);
    for (int i = 0; ini->lines[i]; i++) {
        const char *line = ini->lines[i];
        if (line[0] == '[')
            inside = starts_with(line, heading, true);
        if (!inside || i < after)
            continue;
        if (!key || sets_key(line, key, any_case))
            return i + 1;
    }
    return 0;
}

/* Many an .ini file has comments that start with a semicolon, which GKeyFile doesn't know. */
static char *join_lines(char **lines) {
    for (char **line = lines; *line; line++)
        if (*g_strchug(*line) == ';')
            **line = '#';
    return g_strjoinv("\n", lines);
}

/* Nor does it say where a syntax error is. It reads each line by itself, so the first that fails alone is the one. */
static int find_broken_line(const Ini *ini) {
    bool in_section = false;
    for (int i = 0; ini->lines[i]; i++) {
        g_autofree char *alone = g_strconcat(in_section ? "[section]\n" : "", ini->lines[i], "\n", NULL);
        g_autoptr(GKeyFile) file = g_key_file_new();
        if (!g_key_file_load_from_data(file, alone, strlen(alone), G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
            return i + 1;
        in_section |= ini->lines[i][0] == '[';
    }
    return 1;
}

static bool read_key(const Ini *ini, GKeyFile *file, const char *section, const char *name, GError **error) {
    g_autofree char *value = g_key_file_get_value(file, section, name, NULL);
    int line = find_line(ini, section, name, 0), again = find_line(ini, section, name, line);
    if (line && again)
        return fail(error, "%s:%d: '%s' is already set on line %d", ini->path, again, name, line);
    if (keys_set(ini->settings, ini->folder, section, name, g_strstrip(value), error))
        return true;
    g_prefix_error(error, "%s:%d: ", ini->path, line);
    return false;
}

static bool read_section(const Ini *ini, GKeyFile *file, const char *section, GError **error) {
    if (!keys_check_section(section, error)) {
        g_prefix_error(error, "%s:%d: ", ini->path, find_line(ini, section, NULL, 0));
        return false;
    }
    g_auto(GStrv) names = g_key_file_get_keys(file, section, NULL, NULL);
    for (char **name = names; *name; name++)
        if (!read_key(ini, file, section, *name, error))
            return false;
    return true;
}

/* `setup` names one of [setups], which may come later in the file, or else a file. */
static bool resolve_setup(const Ini *ini, GError **error) {
    Settings *settings = ini->settings;
    NearMiss miss = {.wanted = settings->examples.setup};
    for (size_t i = 0; i < settings->setups.count; i++) {
        if (strcmp(settings->setups.items[i].name, miss.wanted) == 0)
            return true;
        near_miss_offer(&miss, settings->setups.items[i].name);
    }
    settings->examples.setup = settings_path(settings, ini->folder, miss.wanted);
    g_autofree char *hint = near_miss_hint(&miss);
    return file_is_regular(settings->examples.setup) ||
           fail(error, "%s:%d: '%s' is neither a file nor a name in [setups]%s", ini->path,
                find_line(ini, "examples", "setup", 0), miss.wanted, hint);
}

bool ini_add(Settings *settings, const char *path, GError **error) {
    g_autofree char *text = settings_read_text(settings, path, SETTINGS_SIZE_LIMIT, error);
    if (!text)
        return false;
    LIST_PUSH(settings->arena, settings->files, path);
    /* Settings that are pasted from a web page have no-break spaces, which would join words unseen. */
    g_auto(GStrv) words = g_strsplit(text, "\u00A0", -1);
    g_autofree char *spaced = g_strjoinv(" ", words);
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    Ini ini = {settings, path, arena_take(settings->arena, g_path_get_dirname(path)), lines};

    g_autofree char *plain = join_lines(lines);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, plain, strlen(plain), G_KEY_FILE_KEEP_TRANSLATIONS, error)) {
        g_prefix_error(error, "%s:%d: ", path, find_broken_line(&ini));
        return false;
    }
    g_auto(GStrv) sections = g_key_file_get_groups(file, NULL);
    for (char **section = sections; *section; section++)
        if (!read_section(&ini, file, *section, error))
            return false;
    return !settings->examples.setup || resolve_setup(&ini, error);
}

bool ini_read(Settings *settings, const char *path, GError **error) {
    settings->root = arena_take(settings->arena, g_path_get_dirname(path));
    return ini_add(settings, path, error);
}
