/*
 * Borrows flags for parsing from compile_commands.json.
 *
 * Headers have no entry there, so each header takes the entry of the source that is nearest to it. Only the
 * flags that change what a header means are kept, and nvcc's are put into clang's terms.
 */
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "settings/readers.h"

#include <string.h>

enum { DEEPEST_OPTIONS_FILE = 4 };

typedef enum { KEEP, KEEP_LIST, READ_FILES, DROP } Treatment;

/* The flags that take a value: after =, as the next word, or for a single dash straight after the name. */
static const struct {
    const char *name, *clang;
    Treatment treatment;
} known_flags[] = {
    {"--include-path", "-I", KEEP_LIST},
    {"--system-include", "-isystem", KEEP_LIST},
    {"--define-macro", "-D", KEEP},
    {"--undefine-macro", "-U", KEEP},
    {"--pre-include", "-include", KEEP_LIST},
    {"--options-file", NULL, READ_FILES},
    {"-optf", NULL, READ_FILES},
    {"@", NULL, READ_FILES},
    {"--std", "-std=", KEEP},
    {"-std", "-std=", KEEP},
    {"--sysroot", "--sysroot=", KEEP},
    {"--cuda-path", "--cuda-path=", KEEP},
    {"-isystem", "-isystem", KEEP},
    {"-iquote", "-iquote", KEEP},
    {"-idirafter", "-idirafter", KEEP},
    {"-include-pch", NULL, DROP},
    {"-include", "-include", KEEP},
    {"-Xcompiler", NULL, DROP},
    {"-Xclang", NULL, DROP},
    {"-stdlib", NULL, DROP},
    {"-I", "-I", KEEP_LIST},
    {"-D", "-D", KEEP},
    {"-U", "-U", KEEP},
};

typedef struct {
    Settings *settings;
    const char *directory; /* the entry's */
    bool is_nvcc;
    StringList flags;
    GHashTable *taken; /* the flags so far, and the macros that they define */
} Borrowing;

/* Where sources disagree on a macro or the standard, the first one borrowed from wins. */
static void keep_flag(Borrowing *borrowing, const char *name, const char *value) {
    Arena *arena = borrowing->settings->arena;
    StringList words = {0};
    flags_append(borrowing->settings, &words, borrowing->directory,
                 (const char *const[]){arena_printf(arena, "%s%s", name, value), NULL});
    const char *last = words.items[words.count - 1];
    bool named = strcmp(name, "-D") == 0 || strcmp(name, "-std=") == 0;
    if (!g_hash_table_add(borrowing->taken, arena_strndup(arena, last, named ? strcspn(last, "=") : strlen(last))))
        return;
    for (size_t i = 0; i < words.count; i++)
        LIST_PUSH(arena, borrowing->flags, words.items[i]);
}

static bool borrow_words(Borrowing *borrowing, char **words, int depth, GError **error);

static bool borrow_from_file(Borrowing *borrowing, const char *name, int depth, GError **error) {
    const char *path = settings_path(borrowing->settings, borrowing->directory, name);
    if (depth == DEEPEST_OPTIONS_FILE)
        return fail(error, "options files nest more than %d deep at %s", DEEPEST_OPTIONS_FILE, path);
    /* The build makes some of these, such as a module map, and it may not have run. */
    if (!file_exists(path))
        return true;
    g_autofree char *text = file_read_text(path, TEXT_SIZE_LIMIT, NULL, error);
    g_auto(GStrv) words = NULL;
    return text && (!*g_strstrip(text) || (g_shell_parse_argv(text, NULL, &words, error) &&
                                           borrow_words(borrowing, words, depth + 1, error)));
}

static bool borrow_flag(Borrowing *borrowing, size_t flag, const char *value, int depth, GError **error) {
    Treatment treatment = known_flags[flag].treatment;
    g_auto(GStrv) values = g_strsplit(value, ",", borrowing->is_nvcc && treatment != KEEP ? -1 : 1);
    for (char **each = values; *each && treatment != DROP; each++)
        if (treatment != READ_FILES)
            keep_flag(borrowing, known_flags[flag].clang, *each);
        else if (!borrow_from_file(borrowing, *each, depth, error))
            return false;
    return true;
}

static bool borrow_words(Borrowing *borrowing, char **words, int depth, GError **error) {
    for (char **word = words; *word; word++) {
        size_t flag = 0;
        while (flag < G_N_ELEMENTS(known_flags) && !g_str_has_prefix(*word, known_flags[flag].name))
            flag++;
        if (flag == G_N_ELEMENTS(known_flags))
            continue;
        const char *value = *word + strlen(known_flags[flag].name);
        if (!*value && word[1])
            value = *++word;
        else if (*value == '=')
            value++;
        if (!borrow_flag(borrowing, flag, value, depth, error))
            return false;
    }
    return true;
}

static char **command_words(const json_t *entry, GError **error) {
    char **words = NULL;
    const char *command = json_string_value(json_object_get(entry, "command"));
    if (command)
        return g_shell_parse_argv(command, NULL, &words, error) ? words : NULL;
    const json_t *arguments = json_object_get(entry, "arguments");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (json_is_string(json_array_get(arguments, i)))
            g_strv_builder_add(builder, json_string_value(json_array_get(arguments, i)));
    return g_strv_builder_end(builder);
}

static const char *entry_directory(Settings *settings, const char *database, const json_t *entry) {
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    return settings_path(settings, settings_path(settings, database, ".."), directory ? directory : ".");
}

static bool borrow_from_entry(Borrowing *borrowing, const char *database, const json_t *entry, GError **error) {
    g_auto(GStrv) words = command_words(entry, error);
    if (!words)
        return false;
    borrowing->directory = entry_directory(borrowing->settings, database, entry);
    borrowing->is_nvcc = false;
    for (size_t i = 0; i < 2 && words[i]; i++) /* the compiler may follow a launcher such as ccache */
        borrowing->is_nvcc |= g_str_has_suffix(words[i], "nvcc");
    return borrow_words(borrowing, words, 0, error);
}

static size_t stem_length(const char *name) {
    return strcspn(name, ".");
}

/* Shared folders count most, then a shared name, as in grid.h and grid.c, then a shared language. */
static int nearness(const char *header, const char *source) {
    int folders = 0;
    for (size_t i = 0; header[i] && header[i] == source[i]; i++)
        folders += header[i] == '/';
    const char *a = strrchr(header, '/'), *b = strrchr(source, '/');
    bool same_name = stem_length(a) == stem_length(b) && strncmp(a, b, stem_length(a)) == 0;
    bool same_language = g_str_has_suffix(a, ".cuh") == g_str_has_suffix(b, ".cu") &&
                         (g_str_has_suffix(a, ".h") || !g_str_has_suffix(b, ".c"));
    return 4 * folders + 2 * same_name + same_language;
}

static size_t nearest_source(const StringList *sources, const char *header) {
    size_t best = 0;
    int best_nearness = -1;
    for (size_t i = 0; i < sources->count; i++) {
        int near = nearness(header, sources->items[i]);
        if (near > best_nearness) {
            best = i;
            best_nearness = near;
        }
    }
    return best;
}

static bool list_sources(Settings *settings, const char *database, const json_t *entries, StringList *sources,
                         GError **error) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *file = json_string_value(json_object_get(entry, "file"));
        if (!file)
            return fail(error, "entry %zu has no \"file\"", i + 1);
        LIST_PUSH(settings->arena, *sources, settings_path(settings, entry_directory(settings, database, entry), file));
    }
    return sources->count > 0 || fail(error, "it lists no compile commands");
}

static bool borrow_for_headers(Settings *settings, const char *database, const json_t *entries, GError **error) {
    StringList sources = {0};
    if (!list_sources(settings, database, entries, &sources, error))
        return false;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    bool *borrowed = arena_alloc(settings->arena, sources.count);
    Borrowing borrowing = {.settings = settings, .taken = taken};
    for (size_t i = 0; i < settings->input.headers.count; i++) {
        size_t nearest = nearest_source(&sources, settings->input.headers.items[i]);
        if (!borrowed[nearest] && !borrow_from_entry(&borrowing, database, json_array_get(entries, nearest), error))
            return false;
        borrowed[nearest] = true;
    }
    for (size_t i = 0; i < settings->input.flags.count; i++)
        LIST_PUSH(settings->arena, borrowing.flags, settings->input.flags.items[i]);
    settings->input.flags = borrowing.flags;
    return true;
}

bool compile_commands_read(Settings *settings, GError **error) {
    const char *path = settings->input.compile_commands;
    if (file_is_folder(path))
        path = settings_path(settings, path, "compile_commands.json");
    g_autoptr(json_t) entries = json_read_file(path, error);
    if (!entries)
        return false;
    if (borrow_for_headers(settings, path, entries, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}
