/* Reads the settings of a Doxyfile that have a counterpart here. */
#include "base/error.h"
#include "base/files.h"
#include "settings/doxyfile_syntax.h"
#include "settings/keys.h"
#include "settings/readers.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Settings *settings;
    const StringList *words;
    void *field;
} Value;

static const char *joined(const Value *value) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < value->words->count; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", value->words->items[i]);
    return arena_take(value->settings->arena, g_string_free(text, false));
}

static const char *path_of(const Value *value, const char *word) {
    return settings_path(value->settings, value->settings->root, word);
}

static void take_text(const Value *value) {
    *(const char **)value->field = joined(value);
}

static void take_path(const Value *value) {
    *(const char **)value->field = path_of(value, joined(value));
}

/* Doxygen goes on without a file that isn't there. */
static bool exists(const char *path) {
    if (file_exists(path))
        return true;
    fprintf(stderr, "gantrydoc: note: the Doxyfile names %s, which doesn't exist\n", path);
    return false;
}

static void take_file(const Value *value) {
    if (exists(path_of(value, joined(value))))
        take_path(value);
}

static void take_boolean(const Value *value) {
    const char *word = value->words->items[0];
    *(bool *)value->field =
        g_ascii_strcasecmp(word, "yes") == 0 || g_ascii_strcasecmp(word, "true") == 0 || *word == '1';
}

static void take_words(const Value *value) {
    for (size_t i = 0; i < value->words->count; i++)
        LIST_PUSH(value->settings->arena, *(StringList *)value->field, value->words->items[i]);
}

static void take_paths(const Value *value) {
    for (size_t i = 0; i < value->words->count; i++)
        LIST_PUSH(value->settings->arena, *(StringList *)value->field, path_of(value, value->words->items[i]));
}

static void take_inputs(const Value *value) {
    StringList *paths = value->field;
    for (size_t i = 0; i < value->words->count; i++)
        if (exists(path_of(value, value->words->items[i])))
            LIST_PUSH(value->settings->arena, *paths, path_of(value, value->words->items[i]));
    if (paths->count == 0)
        take_paths(value); /* so that the error names one */
}

/* Doxygen tries each pattern on a file's name as well as its path. */
static void take_exclusions(const Value *value) {
    Arena *arena = value->settings->arena;
    for (size_t i = 0; i < value->words->count; i++) {
        const char *word = value->words->items[i];
        LIST_PUSH(arena, *(StringList *)value->field, strchr("*/", *word) ? word : arena_printf(arena, "*/%s", word));
    }
}

/* Doxygen's own list has a dozen other languages in it. */
static void take_patterns(const Value *value) {
    static const char *const others[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".md", ".markdown", ".txt", NULL};
    for (size_t i = 0; i < value->words->count; i++) {
        const char *word = value->words->items[i], *dot = strrchr(word, '.');
        if (!dot || strpbrk(dot, "*?[") || inputs_is_header(word) || g_strv_contains(others, dot))
            LIST_PUSH(value->settings->arena, *(StringList *)value->field, word);
    }
}

static void take_include_folders(const Value *value) {
    Arena *arena = value->settings->arena;
    for (size_t i = 0; i < value->words->count; i++)
        LIST_PUSH(arena, *(StringList *)value->field,
                  arena_printf(arena, "-I%s", path_of(value, value->words->items[i])));
}

static void take_aliases(const Value *value) {
    Arena *arena = value->settings->arena;
    for (size_t i = 0; i < value->words->count; i++) {
        g_auto(GStrv) parts = g_strsplit(value->words->items[i], "=", 2);
        if (g_strv_length(parts) == 2)
            LIST_PUSH(arena, *(PairList *)value->field,
                      (Pair){arena_strdup(arena, g_strstrip(parts[0])), arena_strdup(arena, parts[1])});
    }
}

static void take_tag_files(const Value *value) {
    for (size_t i = 0; i < value->words->count; i++) {
        const char *word = value->words->items[i];
        g_autofree char *located = strchr(word, '=') ? g_strdup(word) : g_strconcat(word, "=.", NULL);
        g_autofree char *file = g_strndup(word, strcspn(word, "="));
        if (exists(path_of(value, g_strstrip(file))))
            keys_add_inventory(value->settings, value->settings->root, located, NULL);
    }
}

static void take_man(const Value *value) {
    bool wanted = false;
    take_boolean(&(Value){value->settings, value->words, &wanted});
    *(unsigned *)value->field |= wanted ? FORMAT_MAN : 0;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name can't stand in parentheses */
#define FIELD(member) offsetof(Settings, member)

static const struct {
    const char *name;
    void (*take)(const Value *value);
    size_t field;
} keys[] = {
    {"PROJECT_NAME", take_text, FIELD(project.name)},
    {"PROJECT_NUMBER", take_text, FIELD(project.version)},
    {"PROJECT_LOGO", take_file, FIELD(project.logo)},
    {"INPUT", take_inputs, FIELD(input.paths)},
    {"FILE_PATTERNS", take_patterns, FIELD(input.patterns)},
    {"RECURSIVE", take_boolean, FIELD(input.recursive)},
    {"EXCLUDE", take_paths, FIELD(input.exclude)},
    {"EXCLUDE_PATTERNS", take_exclusions, FIELD(input.exclude)},
    {"EXCLUDE_SYMBOLS", take_words, FIELD(input.exclude_symbols)},
    {"INCLUDE_PATH", take_include_folders, FIELD(input.flags)},
    {"PREDEFINED", take_words, FIELD(input.predefined)},
    {"ENABLED_SECTIONS", take_words, FIELD(input.enabled_sections)},
    {"ALIASES", take_aliases, FIELD(aliases)},
    {"EXAMPLE_PATH", take_paths, FIELD(input.snippets)},
    {"IMAGE_PATH", take_paths, FIELD(input.images)},
    {"USE_MDFILE_AS_MAINPAGE", take_path, FIELD(input.home)},
    {"EXTRACT_ALL", take_boolean, FIELD(input.undocumented)},
    {"EXTRACT_PRIVATE", take_boolean, FIELD(input.private_members)},
    {"TAGFILES", take_tag_files, FIELD(output.inventories)},
    {"GENERATE_TAGFILE", take_path, FIELD(output.tagfile)},
    {"VERBATIM_HEADERS", take_boolean, FIELD(output.source_pages)},
    {"GENERATE_MAN", take_man, FIELD(output.formats)},
};

/* Takes a key out of the table, so that those left over are the ones with no effect. */
static const char *take_string(Settings *settings, GHashTable *values, const char *name, const char *otherwise) {
    const StringList *words = g_hash_table_lookup(values, name);
    g_hash_table_remove(values, name);
    return words && words->count ? joined(&(Value){settings, words, NULL}) : otherwise;
}

/* Doxygen lists a member that has no comment unless it is told not to, and EXTRACT_ALL overrules that. */
static void read_visibility(Settings *settings, GHashTable *values) {
    if (g_ascii_strcasecmp(take_string(settings, values, "HIDE_UNDOC_MEMBERS", "NO"), "YES") != 0)
        settings->input.undocumented = true;
}

/* The main page may be given by its name alone, when it is among the inputs. */
static void find_home(Settings *settings) {
    InputSettings *input = &settings->input;
    if (!input->home || file_exists(input->home))
        return;
    const char *name = strrchr(input->home, '/');
    for (size_t i = 0; i < input->paths.count; i++) {
        const char *path = input->paths.items[i];
        const char *candidate = g_str_has_suffix(path, name) ? path : settings_path(settings, path, name + 1);
        if (file_is_regular(candidate)) {
            input->home = candidate;
            return;
        }
    }
    exists(g_steal_pointer(&input->home));
}

static void note_unused(const char *path, GHashTable *values) {
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(values), (GCompareFunc)strcmp);
    g_autoptr(GString) list = g_string_new(NULL);
    for (GList *name = names; name; name = name->next)
        if (((const StringList *)g_hash_table_lookup(values, name->data))->count > 0)
            g_string_append_printf(list, " %s", (const char *)name->data);
    if (list->len > 0)
        fprintf(stderr, "%s: note: these keys have no effect in gantrydoc:%s\n", path, list->str);
}

bool doxyfile_read(Settings *settings, const char *path, GError **error) {
    settings->root = arena_take(settings->arena, g_path_get_dirname(path));
    g_autoptr(GHashTable) values = doxyfile_parse(settings, path, error);
    if (!values)
        return false;
    /* Doxygen's paths are relative to where it is run: beside the Doxyfile, unless only the current folder has them. */
    const StringList *inputs = g_hash_table_lookup(values, "INPUT");
    if (inputs && inputs->count && !file_exists(settings_path(settings, settings->root, inputs->items[0])) &&
        file_exists(inputs->items[0]))
        settings->root = settings_path(settings, NULL, ".");

    settings->input.recursive = settings->input.undocumented = false;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const StringList *words = g_hash_table_lookup(values, keys[i].name);
        if (words && words->count > 0)
            keys[i].take(&(Value){settings, words, (char *)settings + keys[i].field});
        g_hash_table_remove(values, keys[i].name);
    }
    if (settings->input.paths.count == 0)
        LIST_PUSH(settings->arena, settings->input.paths, settings->root);
    if (settings->input.patterns.count == 0)
        settings->input.markdown_too = true;
    read_visibility(settings, values);
    find_home(settings);
    const char *output =
        settings_path(settings, settings->root, take_string(settings, values, "OUTPUT_DIRECTORY", "."));
    settings->output.directory = settings_path(settings, output, take_string(settings, values, "HTML_OUTPUT", "html"));
    note_unused(path, values);
    return true;
}
