/* Splits a Doxyfile into keys and their words. */
#include "settings/doxyfile_syntax.h"

#include "base/error.h"
#include "base/files.h"
#include "settings/keys.h"

#include <string.h>

enum { MOST_FILES = 64 };

typedef struct {
    Settings *settings;
    GHashTable *values;
} Parser;

static bool parse_file(Parser *parser, const char *path, GError **error);

static gboolean expand_variable(const GMatchInfo *match, GString *out, void *data) {
    Settings *settings = data;
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_getenv(name);
    LIST_PUSH(settings->arena, settings->environment, value);
    g_string_append(out, value ? value : "");
    return false;
}

/* Reads one word, in which quotes keep spaces and \" is a quote. Returns NULL if a quote isn't closed. */
static const char *read_word(const char *c, GString *word) {
    bool quoted = false;
    for (; *c && (quoted || !g_ascii_isspace(*c)); c++)
        if (c[0] == '\\' && c[1] == '"')
            g_string_append_c(word, *++c);
        else if (*c == '"')
            quoted = !quoted;
        else
            g_string_append_c(word, *c);
    return quoted ? NULL : c;
}

static bool split_words(Settings *settings, const char *text, StringList *words, GError **error) {
    g_autoptr(GRegex) variable = strstr(text, "$(") ? g_regex_new("\\$\\(([\\w.-]+)\\)", 0, 0, NULL) : NULL;
    g_autofree char *expanded =
        variable ? g_regex_replace_eval(variable, text, -1, 0, 0, expand_variable, settings, NULL) : NULL;
    for (const char *c = expanded ? expanded : text; *(c += strspn(c, " \t\f\v\n\r")) && *c != '#';) {
        g_autoptr(GString) word = g_string_new(NULL);
        c = read_word(c, word);
        if (!c)
            return fail(error, "a quote is not closed");
        /* Doxygen takes commas between the items of a list as well. */
        if (c[-1] == ',' && words->count + strlen(c) > 0 && strpbrk(word->str, "*/") && !strchr(word->str, '='))
            g_string_truncate(word, word->len - 1);
        if (word->len > 0)
            LIST_PUSH(settings->arena, *words, arena_strdup(settings->arena, word->str));
    }
    return true;
}

static bool parse_include(Parser *parser, const char *name, GError **error) {
    Settings *settings = parser->settings;
    const StringList *folders = g_hash_table_lookup(parser->values, "@INCLUDE_PATH");
    const char *path = settings_path(settings, settings->root, name);
    for (size_t i = 0; folders && i < folders->count && !file_exists(path); i++)
        path = settings_path(settings, settings_path(settings, settings->root, folders->items[i]), name);
    if (!file_exists(path) && file_exists(name))
        path = settings_path(settings, NULL, name);
    return parse_file(parser, path, error);
}

static bool parse_statement(Parser *parser, const char *statement, GError **error) {
    Arena *arena = parser->settings->arena;
    size_t length = strspn(statement, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_@");
    const char *sign = statement + length + strspn(statement + length, " \t");
    bool adds = sign[0] == '+';
    if (length == 0 || sign[adds] != '=')
        return fail(error, "expected KEY = VALUE, found '%.40s'", statement);

    char *name = arena_take(arena, g_ascii_strup(statement, (gssize)length));
    StringList *words = adds ? g_hash_table_lookup(parser->values, name) : NULL;
    if (!words)
        words = ARENA_NEW(arena, StringList);
    if (!split_words(parser->settings, sign + adds + 1, words, error))
        return false;
    if (strcmp(name, "@INCLUDE") == 0)
        return words->count == 0 || parse_include(parser, words->items[0], error);
    g_hash_table_insert(parser->values, name, words);
    return true;
}

/* Joins the line at `*at` with those that continue it, and moves to the last of them. */
static char *join_lines(char **lines, int *at) {
    GString *statement = g_string_new(g_strstrip(lines[*at]));
    while (statement->str[0] != '#' && g_str_has_suffix(statement->str + MAX(statement->len, 1) - 1, "\\")) {
        statement->str[statement->len - 1] = ' ';
        if (!lines[*at + 1])
            break;
        const char *next = g_strstrip(lines[++*at]);
        /* A line that is commented out in the middle of a list doesn't end it. */
        g_string_append(statement, next[0] != '#' ? next : g_str_has_suffix(next, "\\") ? "\\" : "");
    }
    return g_string_free(statement, false);
}

static bool parse_file(Parser *parser, const char *path, GError **error) {
    Settings *settings = parser->settings;
    if (settings->files.count == MOST_FILES)
        return fail(error, "more than %d files are included; does %s include itself?", MOST_FILES, path);
    LIST_PUSH(settings->arena, settings->files, path);
    g_autofree char *text = file_read_text(path, SETTINGS_SIZE_LIMIT, NULL, error);
    if (!text)
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        int line = i + 1;
        size_t files = settings->files.count;
        g_autofree char *statement = join_lines(lines, &i);
        if (!statement[0] || statement[0] == '#' || parse_statement(parser, statement, error))
            continue;
        if (settings->files.count <= files + 1)
            g_prefix_error(error, "%s:%d: ", path, line);
        return false;
    }
    return true;
}

GHashTable *doxyfile_parse(Settings *settings, const char *path, GError **error) {
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    if (!parse_file(&(Parser){settings, values}, path, error))
        return NULL;
    g_hash_table_remove(values, "@INCLUDE_PATH");
    return g_steal_pointer(&values);
}
