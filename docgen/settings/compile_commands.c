/*
 * Borrows flags for parsing from compile_commands.json.
 *
 * Headers have no entry there, so each header takes the entry of the source that is nearest to it. Only the
 * flags that change what a header means are kept, and nvcc's are put into clang's terms.
 */
#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "settings/flags.h"
#include "settings/readers.h"

#include <string.h>

enum { DEEPEST_OPTIONS_FILE = 4 };

typedef struct {
    Settings *settings;
    const char *directory; /* the entry's */
    bool is_nvcc;
    FlagList command;  /* the entry's flags that bear on a header */
    StringList flags;  /* those borrowed so far */
    GHashTable *taken; /* their subjects */
} Borrowing;

static bool bears_on_headers(Flag flag) {
    bool is_macro = flag.kind == FLAG_DEFINE || flag.kind == FLAG_UNDEFINE;
    bool is_place = flag_names_include_folder(flag) || flag.kind == FLAG_SYSROOT || flag.kind == FLAG_TOOLKIT;
    return *flag.value && (is_macro || is_place || flag.kind == FLAG_STANDARD || flag.kind == FLAG_FORCED_INCLUDE);
}

static bool read_words(Borrowing *borrowing, char **words, int depth, GError **error);

static bool read_options_file(Borrowing *borrowing, const char *name, int depth, GError **error) {
    const char *path = settings_path(borrowing->settings, borrowing->directory, name);
    if (depth == DEEPEST_OPTIONS_FILE)
        return fail(error, "options files nest more than %d deep at %s", DEEPEST_OPTIONS_FILE, path);
    /* The build makes some of these, such as a module map, and it may not have run. */
    if (!file_exists(path))
        return true;
    g_autofree char *text = settings_read_text(borrowing->settings, path, TEXT_SIZE_LIMIT, error);
    if (!text || !*g_strstrip(text))
        return text != NULL;
    g_auto(GStrv) words = NULL;
    return g_shell_parse_argv(text, NULL, &words, error) && read_words(borrowing, words, depth + 1, error);
}

/* nvcc takes lists of paths: -Ia,b is -Ia -Ib. */
static bool read_flag(Borrowing *borrowing, Flag flag, int depth, GError **error) {
    Arena *arena = borrowing->settings->arena;
    bool takes_paths =
        flag_names_include_folder(flag) || flag.kind == FLAG_FORCED_INCLUDE || flag.kind == FLAG_OPTIONS_FILE;
    g_auto(GStrv) values = g_strsplit(flag.value, ",", borrowing->is_nvcc && takes_paths ? -1 : 1);
    for (char **value = values; *value; value++) {
        Flag one = {flag.kind, flag.name, arena_strdup(arena, *value), arena_printf(arena, "%s%s", flag.name, *value),
                    NULL};
        if (bears_on_headers(one))
            LIST_PUSH(arena, borrowing->command, one);
        else if (flag.kind == FLAG_OPTIONS_FILE && !read_options_file(borrowing, *value, depth, error))
            return false;
    }
    return true;
}

static bool read_words(Borrowing *borrowing, char **words, int depth, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    FlagList flags = flags_read(scratch, &(StringList){(const char **)words, g_strv_length(words), 0});
    for (size_t i = 0; i < flags.count; i++)
        if (!read_flag(borrowing, flags.items[i], depth, error))
            return false;
    return true;
}

/* What a flag decides, so that two about the same thing can be told.
 *
 *   -DSIZE=4, -USIZE  ->  macro SIZE        -std=c++17  ->  standard of C++        -I../a  ->  /src/a */
static const char *subject_of(const Borrowing *borrowing, Flag flag) {
    if (flag.kind == FLAG_DEFINE || flag.kind == FLAG_UNDEFINE)
        return arena_printf(borrowing->settings->arena, "macro %.*s", (int)strcspn(flag.value, "(="), flag.value);
    if (flag.kind == FLAG_STANDARD)
        return strstr(flag.value, "++") ? "standard of C++" : "standard of C";
    const char *path = settings_path(borrowing->settings, borrowing->directory, flag.value);
    return flag_names_include_folder(flag) ? path : arena_printf(borrowing->settings->arena, "%s %s", flag.name, path);
}

/* Within a command the last word on a macro or the standard counts, as it does for the compiler. Where commands
 * disagree, the first one borrowed from wins. */
static void borrow_command(Borrowing *borrowing) {
    const FlagList *flags = &borrowing->command;
    g_autoptr(GHashTable) last = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < flags->count; i++)
        g_hash_table_insert(last, (char *)subject_of(borrowing, flags->items[i]), &flags->items[i]);
    for (const Flag *flag = flags->items; flag && flag < flags->items + flags->count; flag++) {
        const char *subject = subject_of(borrowing, *flag);
        bool is_overruled = !flag_names_include_folder(*flag) && g_hash_table_lookup(last, subject) != flag;
        if (!is_overruled && g_hash_table_add(borrowing->taken, (char *)subject))
            flag_add_absolute(borrowing->settings->arena, &borrowing->flags, *flag, borrowing->directory);
    }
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
    borrowing->command.count = 0;
    if (!read_words(borrowing, words, 0, error))
        return false;
    borrow_command(borrowing);
    return true;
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
    bool agree_on_cuda = g_str_has_suffix(a, ".cuh") == g_str_has_suffix(b, ".cu");
    bool agree_on_c = g_str_has_suffix(a, ".h") || !g_str_has_suffix(b, ".c");
    bool same_language = agree_on_cuda && agree_on_c;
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
    g_autofree char *text = settings_read_text(settings, path, FILE_SIZE_LIMIT, error);
    g_autoptr(json_t) entries = text ? json_parse(text, path, error) : NULL;
    if (!entries)
        return false;
    if (borrow_for_headers(settings, path, entries, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}
