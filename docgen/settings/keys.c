/* The table of gantrydoc.ini's keys, and how each kind of value is read. */
#include "settings/keys.h"

#include "base/error.h"
#include "base/files.h"
#include "model/spelling.h"
#include "settings/readers.h"

#include <string.h>

typedef struct {
    Settings *settings;
    const char *folder;
    const char *text;
    char **words; /* the text as a shell would split it, unless the key takes free text */
    void *field;
} Value;

typedef bool Reader(const Value *value, GError **error);

static bool read_text(const Value *value, GError **error) {
    (void)error;
    *(const char **)value->field = arena_strdup(value->settings->arena, value->text);
    return true;
}

/* A name or version is free text, but people put quotes around it and comments after it as they do for other keys. */
static bool read_label(const Value *value, GError **error) {
    (void)error;
    g_autoptr(GRegex) form =
        g_regex_new("^(?|\"([^\"]*)\"|'([^']*)'|(.*?))(?:\\s+[#;]\\s.*)?$", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *label = g_regex_replace(form, value->text, -1, 0, "\\1", 0, NULL);
    *(const char **)value->field = label && *label ? arena_strdup(value->settings->arena, label) : NULL;
    return true;
}

/* One path needs no quotes around its spaces. */
static const char *whole_value(const Value *value) {
    return arena_take(value->settings->arena, g_strjoinv(" ", value->words));
}

static bool read_word(const Value *value, GError **error) {
    (void)error;
    *(const char **)value->field = whole_value(value);
    return true;
}

static bool read_path(const Value *value, GError **error) {
    (void)error;
    *(const char **)value->field = settings_path(value->settings, value->folder, whole_value(value));
    return true;
}

static bool read_file(const Value *value, GError **error) {
    read_path(value, error);
    const char *path = *(const char **)value->field;
    return file_is_regular(path) || fail(error, "there is no file %s", path);
}

static bool read_files(const Value *value, GError **error) {
    for (char **word = value->words; *word; word++) {
        const char *path = settings_path(value->settings, value->folder, *word);
        if (!file_is_regular(path))
            return fail(error, "there is no file %s", path);
        LIST_PUSH(value->settings->arena, *(StringList *)value->field, path);
    }
    return true;
}

static bool read_words(const Value *value, GError **error) {
    (void)error;
    Arena *arena = value->settings->arena;
    for (char **word = value->words; *word; word++)
        LIST_PUSH(arena, *(StringList *)value->field, arena_strdup(arena, *word));
    return true;
}

static bool read_paths(const Value *value, GError **error) {
    (void)error;
    for (char **word = value->words; *word; word++)
        LIST_PUSH(value->settings->arena, *(StringList *)value->field,
                  settings_path(value->settings, value->folder, *word));
    return true;
}

/* One with no slash, such as *_impl.h or detail, matches in any folder. A path starts from the settings' folder. */
static const char *file_pattern(const Value *value, const char *pattern) {
    bool is_path = strchr(pattern, '/') && pattern[0] != '*';
    return is_path ? settings_path(value->settings, value->folder, pattern)
                   : arena_strdup(value->settings->arena, pattern);
}

static bool read_exclusions(const Value *value, GError **error) {
    (void)error;
    for (char **word = value->words; *word; word++)
        LIST_PUSH(value->settings->arena, *(StringList *)value->field, file_pattern(value, *word));
    return true;
}

static bool read_flags(const Value *value, GError **error) {
    (void)error;
    flags_append(value->settings, value->field, value->folder, (const char *const *)value->words);
    return true;
}

static bool read_command(const Value *value, GError **error) {
    StringList *command = value->field;
    read_words(value, error);
    if (strchr(command->items[0], '/'))
        command->items[0] = settings_path(value->settings, value->folder, command->items[0]);
    return true;
}

static bool read_environment(const Value *value, GError **error) {
    for (char **word = value->words; *word; word++)
        if (**word == '=' || !strchr(*word, '='))
            return fail(error, "'%s' is not of the form NAME=VALUE", *word);
    return read_words(value, error);
}

static bool read_boolean(const Value *value, GError **error) {
    g_autofree char *word = g_ascii_strdown(whole_value(value), -1);
    bool yes = g_strv_contains((const char *const[]){"true", "yes", "on", "1", NULL}, word);
    *(bool *)value->field = yes;
    return yes || g_strv_contains((const char *const[]){"false", "no", "off", "0", NULL}, word) ||
           fail(error, "'%s' is neither true nor false", value->text);
}

static bool read_number(const Value *value, const char *unit, double least, double most) {
    char *end = NULL;
    const char *word = whole_value(value);
    double number = g_ascii_strtod(word, &end);
    *(double *)value->field = number;
    bool is_number = end != word && (!*end || strcmp(g_strchug(end), unit) == 0);
    return is_number && number >= least && number <= most;
}

static bool read_percent(const Value *value, GError **error) {
    return read_number(value, "%", 0, 100) || fail(error, "'%s' is not a percentage from 0 to 100", value->text);
}

static bool read_seconds(const Value *value, GError **error) {
    return read_number(value, "s", 0.001, 86400) ||
           fail(error, "'%s' is not a number of seconds from 0.001 to 86400", value->text);
}

static bool read_mebibytes(const Value *value, GError **error) {
    return read_number(value, "MiB", 0, 1e9) || fail(error, "'%s' is not a size in MiB, such as 2048", value->text);
}

static bool read_colour(const Value *value, GError **error) {
    if (!g_regex_match_simple("^#([[:xdigit:]]{3}){1,2}$", value->text, 0, 0))
        return fail(error, "'%s' is not a colour such as #0a66c2", value->text);
    return read_text(value, error);
}

static bool read_url(const Value *value, GError **error) {
    read_word(value, error);
    return g_regex_match_simple("^https?://\\S+$", *(const char **)value->field, G_REGEX_CASELESS, 0) ||
           fail(error, "'%s' is not an http or https address", value->text);
}

static bool read_mode(const Value *value, GError **error) {
    const char *mode = arena_take(value->settings->arena, g_ascii_strdown(whole_value(value), -1));
    *(const char **)value->field = mode;
    return g_strv_contains((const char *const[]){"run", "compile", "ignore", NULL}, mode) ||
           fail(error, "'%s' is not one of run, compile and ignore", value->text);
}

static bool read_graphs(const Value *value, GError **error) {
    static const char *const kinds[] = {"include", "included_by", "collaboration", NULL};
    Arena *arena = value->settings->arena;
    for (char **word = value->words; *word; word++) {
        const char *kind = arena_take(arena, g_ascii_strdown(*word, -1));
        if (!g_strv_contains(kinds, kind))
            return fail(error, "'%s' is not one of include, included_by and collaboration", *word);
        LIST_PUSH(arena, *(StringList *)value->field, kind);
    }
    return true;
}

static bool read_formats(const Value *value, GError **error) {
    return formats_parse(value->settings, whole_value(value), error);
}

/* The text is ENCODING or PATTERN=ENCODING. */
static bool add_encoding(const Value *value, const char *text, GError **error) {
    Arena *arena = value->settings->arena;
    const char *equals = strrchr(text, '=');
    EncodingRule rule = {.encoding = arena_strdup(arena, equals ? equals + 1 : text)};
    if (equals)
        rule.pattern = file_pattern(value, arena_strndup(arena, text, (size_t)(equals - text)));
    LIST_PUSH(arena, value->settings->input.encodings, rule);
    return encoding_check(rule.encoding, error);
}

static bool read_encodings(const Value *value, GError **error) {
    for (char **word = value->words; *word; word++)
        if (!add_encoding(value, *word, error))
            return false;
    return true;
}

static bool add_inventory(Settings *settings, const char *folder, const char *text, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2)
        return fail(error, "'%s' doesn't say where that project's site is: write FILE=URL", text);
    Pair inventory = {settings_path(settings, folder, g_strstrip(parts[0])),
                      arena_strdup(settings->arena, g_strstrip(parts[1]))};
    LIST_PUSH(settings->arena, settings->output.inventories, inventory);
    return true;
}

static bool read_inventories(const Value *value, GError **error) {
    for (char **word = value->words; *word; word++)
        if (!add_inventory(value->settings, value->folder, *word, error))
            return false;
    return true;
}

/* Each word is FILE or VERSION=FILE. */
static bool read_history(const Value *value, GError **error) {
    (void)error;
    Settings *settings = value->settings;
    for (char **word = value->words; *word; word++) {
        size_t length = strcspn(*word, "=/");
        bool is_named = length > 0 && (*word)[length] == '=';
        Pair release = {is_named ? arena_strndup(settings->arena, *word, length) : NULL,
                        settings_path(settings, value->folder, is_named ? *word + length + 1 : *word)};
        LIST_PUSH(settings->arena, settings->input.history, release);
    }
    return true;
}

/* keys_set() has added one pair with the part's title; it becomes one for each path. */
static bool read_part(const Value *value, GError **error) {
    Settings *settings = value->settings;
    const char *title = settings->parts.items[--settings->parts.count].name;
    for (char **word = value->words; *word; word++) {
        const char *path = settings_path(settings, value->folder, *word);
        if (!file_exists(path))
            return fail(error, "there is no file or folder %s", path);
        LIST_PUSH(settings->arena, settings->parts, (Pair){title, path});
    }
    return true;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name can't stand in parentheses */
#define FIELD(member) offsetof(Settings, member)

static const struct {
    const char *section, *name;
    Reader *read;
    size_t field;
} keys[] = {
    {"project", "name", read_label, FIELD(project.name)},
    {"project", "version", read_label, FIELD(project.version)},
    {"project", "repository", read_url, FIELD(project.repository)},
    {"project", "logo", read_file, FIELD(project.logo)},
    {"project", "accent", read_colour, FIELD(project.accent)},
    {"project", "stylesheet", read_file, FIELD(project.stylesheet)},
    {"project", "cache_limit", read_mebibytes, FIELD(cache_limit)},
    {"project", "footer", read_text, FIELD(project.footer)},
    {"project", "root", read_path, FIELD(root)},
    {"input", "paths", read_paths, FIELD(input.paths)},
    {"input", "patterns", read_words, FIELD(input.patterns)},
    {"input", "recursive", read_boolean, FIELD(input.recursive)},
    {"input", "follow_links", read_boolean, FIELD(input.follow_links)},
    {"input", "markdown_endings", read_words, FIELD(input.markdown_endings)},
    {"input", "exclude", read_exclusions, FIELD(input.exclude)},
    {"input", "exclude_symbols", read_words, FIELD(input.exclude_symbols)},
    {"input", "entry", read_words, FIELD(input.entry)},
    {"input", "flags", read_flags, FIELD(input.flags)},
    {"input", "encoding", read_encodings, FIELD(input.encodings)},
    {"input", "predefined", read_words, FIELD(input.predefined)},
    {"input", "compile_commands", read_path, FIELD(input.compile_commands)},
    {"input", "pages", read_paths, FIELD(input.pages)},
    {"input", "home", read_file, FIELD(input.home)},
    {"input", "history", read_history, FIELD(input.history)},
    {"input", "snippets", read_paths, FIELD(input.snippets)},
    {"input", "images", read_paths, FIELD(input.images)},
    {"input", "bibliography", read_files, FIELD(input.bibliography)},
    {"input", "enabled_sections", read_words, FIELD(input.enabled_sections)},
    {"input", "plain_comments", read_boolean, FIELD(input.plain_comments)},
    {"input", "banner_comments", read_boolean, FIELD(input.banner_comments)},
    {"input", "hide_body_comments", read_boolean, FIELD(input.hide_body_comments)},
    {"input", "static_symbols", read_boolean, FIELD(input.static_symbols)},
    {"input", "hidden_lists", read_words, FIELD(input.hidden_lists)},
    {"input", "internal", read_boolean, FIELD(input.internal)},
    {"input", "guess_links", read_boolean, FIELD(input.guess_links)},
    {"input", "inherit_comments", read_boolean, FIELD(input.inherit_comments)},
    {"input", "undocumented", read_boolean, FIELD(input.undocumented)},
    {"input", "private", read_boolean, FIELD(input.private_members)},
    {"conventions", "detail_namespaces", read_words, FIELD(conventions.added[CONVENTION_DETAIL_NAMESPACE])},
    {"conventions", "deprecation_macros", read_words, FIELD(conventions.added[CONVENTION_DEPRECATION_MACRO])},
    {"conventions", "statement_macros", read_words, FIELD(conventions.added[CONVENTION_STATEMENT_MACRO])},
    {"conventions", "constraint_macros", read_words, FIELD(conventions.added[CONVENTION_CONSTRAINT_MACRO])},
    {"conventions", "private_conditions", read_words, FIELD(conventions.added[CONVENTION_PRIVATE_CONDITION])},
    {"conventions", "documentation_macros", read_words, FIELD(conventions.added[CONVENTION_DOCUMENTATION_MACRO])},
    {"conventions", "function_wrappers", read_words, FIELD(conventions.added[CONVENTION_FUNCTION_WRAPPER])},
    {"output", "directory", read_path, FIELD(output.directory)},
    {"output", "formats", read_formats, FIELD(output.formats)},
    {"output", "source_pages", read_boolean, FIELD(output.source_pages)},
    {"output", "diagrams", read_boolean, FIELD(output.diagrams)},
    {"output", "inventories", read_inventories, FIELD(output.inventories)},
    {"output", "tagfile", read_path, FIELD(output.tagfile)},
    {"output", "extra_files", read_files, FIELD(output.extra_files)},
    {"output", "graphs", read_graphs, FIELD(output.graphs)},
    {"output", "redirects", read_file, FIELD(output.redirects)},
    {"xml", "strip_from_paths", read_paths, FIELD(xml.strip_from_paths)},
    {"xml", "strip_from_includes", read_paths, FIELD(xml.strip_from_includes)},
    {"xml", "expand_macros", read_words, FIELD(xml.expand_macros)},
    {"xml", "listings", read_boolean, FIELD(xml.listings)},
    {"xml", "full_folder_names", read_boolean, FIELD(xml.full_folder_names)},
    {"xml", "case_in_ids", read_boolean, FIELD(xml.case_in_ids)},
    {"xml", "typedef_hides_struct", read_boolean, FIELD(xml.typedef_hides_struct)},
    {"xml", "undocumented_namespaces", read_boolean, FIELD(xml.undocumented_namespaces)},
    {"xml", "namespace_members_in_files", read_boolean, FIELD(xml.namespace_members_in_files)},
    {"check", "disable", read_words, FIELD(check.disable)},
    {"check", "min_coverage", read_percent, FIELD(check.min_coverage)},
    {"examples", "default", read_mode, FIELD(examples.default_mode)},
    {"examples", "c_compiler", read_command, FIELD(examples.c_compiler)},
    {"examples", "cxx_compiler", read_command, FIELD(examples.cxx_compiler)},
    {"examples", "cuda_compiler", read_command, FIELD(examples.cuda_compiler)},
    {"examples", "compile_flags", read_flags, FIELD(examples.compile_flags)},
    {"examples", "link_flags", read_flags, FIELD(examples.link_flags)},
    {"examples", "setup", read_word, FIELD(examples.setup)},
    {"examples", "timeout", read_seconds, FIELD(examples.timeout)},
    {"examples", "needs_gpu", read_boolean, FIELD(examples.needs_gpu)},
    {"examples", "without_gpu", read_environment, FIELD(examples.without_gpu)},
    {"examples", "without_gpu_flags", read_flags, FIELD(examples.without_gpu_flags)},
    {"examples", "launcher", read_command, FIELD(examples.launcher)},
    {"examples", "sources", read_paths, FIELD(examples.sources)},
    {"examples", "results", read_paths, FIELD(examples.results)},
    {"examples", "baseline", read_path, FIELD(examples.baseline)},
    /* In these sections the user chooses the names, and the field is a list of pairs. */
    {"aliases", NULL, read_text, FIELD(aliases)},
    {"members", NULL, read_text, FIELD(members)},
    {"parts", NULL, read_part, FIELD(parts)},
    {"setups", NULL, read_file, FIELD(setups)},
    {"marks", NULL, read_text, FIELD(marks)},
};

bool keys_check_section(const char *section, GError **error) {
    NearMiss miss = {.wanted = section};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (g_ascii_strcasecmp(keys[i].section, section) == 0)
            return true;
        near_miss_offer(&miss, keys[i].section);
    }
    g_autofree char *hint = near_miss_hint(&miss);
    return fail(error, "there is no section [%s]%s", section, hint);
}

bool keys_are_free(const char *section) {
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_ascii_strcasecmp(keys[i].section, section) == 0)
            return !keys[i].name;
    return false;
}

static bool fail_unknown_key(const char *section, const char *name, GError **error) {
    NearMiss miss = {.wanted = name};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].name && g_ascii_strcasecmp(keys[i].name, name) == 0)
            return fail(error, "'%s' belongs in [%s], not in [%s]", name, keys[i].section, section);
        if (keys[i].name && g_ascii_strcasecmp(keys[i].section, section) == 0)
            near_miss_offer(&miss, keys[i].name);
    }
    g_autofree char *hint = near_miss_hint(&miss);
    return fail(error, "[%s] has no key '%s'%s", section, name, hint);
}

static bool read_value(Reader *read, Value value, GError **error) {
    if (!value.text[0])
        return true;
    if (read == read_text || read == read_label || read == read_colour)
        return read(&value, error);
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) problem = NULL;
    if (!g_shell_parse_argv(value.text, NULL, &words, &problem))
        return problem->code == G_SHELL_ERROR_EMPTY_STRING || fail(error, "%s", problem->message);
    value.words = words;
    return read(&value, error);
}

bool keys_set(Settings *settings, const char *folder, const char *section, const char *name, const char *value,
              GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (g_ascii_strcasecmp(keys[i].section, section) != 0 ||
            (keys[i].name && g_ascii_strcasecmp(keys[i].name, name) != 0))
            continue;
        void *field = (char *)settings + keys[i].field;
        if (!keys[i].name) {
            PairList *pairs = field;
            LIST_PUSH(settings->arena, *pairs, (Pair){arena_strdup(settings->arena, name), ""});
            field = (void *)&pairs->items[pairs->count - 1].value;
        }
        return read_value(keys[i].read, (Value){settings, folder, value, NULL, field}, error);
    }
    return fail_unknown_key(section, name, error);
}
