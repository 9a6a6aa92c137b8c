/* Repeats clang's search for included files. */
#include "parse/include_search.h"

#include "settings/flags.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *path;
    bool is_systems; /* it seldom changes, so it is watched as a whole and not name by name */
} SearchFolder;

/* #include stops at the first file of a name. #include_next may get any later one. */
typedef enum { FIND_FIRST, FIND_ALL, FIND_MODE_COUNT } FindMode;

struct IncludeSearch {
    const Session *session;
    Arena *arena;
    LIST(SearchFolder) folders;            /* in clang's order */
    GHashTable *is_folder;                 /* a path -> whether it is one, for those asked about */
    GHashTable *noted_folders;             /* the system's that are being watched, and others that are missing */
    GHashTable *searched[FIND_MODE_COUNT]; /* the names that have been looked for along `folders` */
};

/* Returns whether the text is new to the set. */
static bool add_new(IncludeSearch *search, GHashTable *set, const char *text) {
    return !g_hash_table_contains(set, text) && g_hash_table_add(set, arena_strdup(search->arena, text));
}

/* ---- The search path ---- */

static bool is_given_folder(const IncludeSearch *search, const char *folder) {
    const Project *project = search->session->project;
    StringList given = flags_include_folders(search->arena, &project->settings->input.flags);
    return string_list_contains(&given, folder) || string_list_contains(&project->model->include_folders, folder) ||
           string_list_contains(&project->model->late_folders, folder) ||
           g_str_has_prefix(folder, project->settings->root);
}

/* With -v, clang's log has:
 *
 *   ignoring nonexistent directory "/include"
 *   #include <...> search starts here:
 *    /usr/include
 *   End of search list. */
static void read_search_folders(IncludeSearch *search) {
    static const char ignoring[] = "ignoring nonexistent directory \"";
    g_autoptr(GString) log = child_read_log(STDERR_FILENO);
    char *rest = log->str;
    bool is_in_list = false;
    for (char *line; (line = strsep(&rest, "\n")) && strcmp(line, "End of search list.") != 0;) {
        if (g_str_has_prefix(line, ignoring)) {
            line[strlen(line) - 1] = '\0';
            file_log_probe(line + strlen(ignoring));
        } else if (is_in_list && line[0] == ' ') {
            const char *folder = arena_strdup(search->arena, line + 1);
            LIST_PUSH(search->arena, search->folders, (SearchFolder){folder, !is_given_folder(search, folder)});
        }
        is_in_list |= g_str_has_suffix(line, "search starts here:");
    }
}

IncludeSearch *include_search_new(Arena *arena, const Session *session) {
    IncludeSearch *search = ARENA_NEW(arena, IncludeSearch);
    *search = (IncludeSearch){.session = session,
                              .arena = arena,
                              .is_folder = arena_table(arena),
                              .noted_folders = arena_table(arena),
                              .searched = {arena_table(arena), arena_table(arena)}};
    read_search_folders(search);
    return search;
}

bool include_search_is_systems(const IncludeSearch *search, const char *path) {
    for (size_t i = 0; i < search->folders.count; i++)
        if (search->folders.items[i].is_systems && path_within(search->folders.items[i].path, path))
            return true;
    return false;
}

/* ---- One name ---- */

static bool is_folder(IncludeSearch *search, const char *path) {
    void *answer = NULL;
    if (!g_hash_table_lookup_extended(search->is_folder, path, NULL, &answer)) {
        answer = GINT_TO_POINTER(g_file_test(path, G_FILE_TEST_IS_DIR));
        g_hash_table_insert(search->is_folder, arena_strdup(search->arena, path), answer);
    }
    return answer;
}

/* Returns whether the file is there. If a folder on the way to it is missing, that one entry stands for all below. */
static bool look_in(IncludeSearch *search, SearchFolder folder, const char *name) {
    g_autofree char *path = g_strconcat(folder.path, "/", name, NULL);
    for (char *slash = path + strlen(folder.path); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!is_folder(search, path)) {
            if (!folder.is_systems && add_new(search, search->noted_folders, path))
                file_log_probe(path);
            return false;
        }
        if (folder.is_systems && add_new(search, search->noted_folders, path))
            file_log_after_read(path, search->session->started);
        *slash = '/';
    }
    return folder.is_systems ? g_file_test(path, G_FILE_TEST_IS_REGULAR) : file_is_regular(path);
}

static void find(IncludeSearch *search, const char *name, const char *beside, FindMode mode) {
    if (g_path_is_absolute(name)) {
        file_log_probe(name);
        return;
    }
    if (beside && look_in(search, (SearchFolder){beside, false}, name) && mode == FIND_FIRST)
        return;
    if (!add_new(search, search->searched[mode], name))
        return;
    for (size_t i = 0; i < search->folders.count; i++)
        if (look_in(search, search->folders.items[i], name) && mode == FIND_FIRST)
            return;
}

void include_search_name(IncludeSearch *search, const char *name, const char *beside) {
    find(search, name, beside, FIND_FIRST);
}

/* ---- The names in a file ---- */

/* Finds the names after a word that ends so. Libraries wrap __has_include in macros of their own.
 *
 *   #include <a.h>    __has_include_next("a.h")    GEO_HAS_INCLUDE(<a.h>) */
static void find_names_after(IncludeSearch *search, const char *word, const char *text, const char *folder) {
    for (const char *at = text; (at = strstr(at, word));) {
        at += strlen(word);
        FindMode mode = FIND_FIRST;
        if (g_str_has_prefix(at, "_next")) {
            mode = FIND_ALL;
            at += strlen("_next");
        }
        at += strspn(at, " \t(");
        if (*at != '"' && *at != '<')
            continue;
        g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "\">\n"));
        if (*name)
            find(search, name, *at == '"' ? folder : NULL, mode);
    }
}

void include_search_file(IncludeSearch *search, const char *path, const char *text) {
    /* A name that macros put together is written nowhere, but the file's path ends in it. */
    for (size_t i = 0; i < search->folders.count; i++) {
        const char *name = path_within(search->folders.items[i].path, path);
        if (name)
            find(search, name, NULL, FIND_FIRST);
    }
    if (!text)
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    find_names_after(search, "include", text, folder);
    find_names_after(search, "INCLUDE", text, folder);
}

/* Returns the next thing before `end` that could name a file, and moves past it; or NULL.
 *
 *   "geo/config.h"  <a.h>  ->  geo/config.h, a.h        "1.2"  <int>  "two words"  ->  nothing */
static const char *next_file_name(Arena *arena, const char **at, const char *end) {
    while (*at < end) {
        char opening = *(*at)++;
        if (opening != '"' && opening != '<')
            continue;
        const char *name = *at;
        size_t length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./+-");
        const char *dot = memrchr(name, '.', length);
        bool is_closed = name[length] == (opening == '<' ? '>' : '"');
        *at += length;
        if (is_closed && dot && g_ascii_isalpha(dot[1]))
            return arena_strndup(arena, name, length);
    }
    return NULL;
}

static bool embeds(const Lexed *lexed, Directive directive) {
    for (uint32_t i = directive.first; i < directive.end; i++)
        if (lexed_is(lexed, i, "embed") || lexed_is(lexed, i, "__has_embed"))
            return true;
    return false;
}

void include_search_directives(IncludeSearch *search, const char *path, const Lexed *lexed) {
    g_autofree char *folder = g_path_get_dirname(path);
    for (uint32_t i = 0; i < lexed->directive_count; i++) {
        Directive directive = lexed->directives[i];
        const Token *last = &lexed->tokens[directive.end - 1];
        const char *at = lexed->text + lexed->tokens[directive.first].offset;
        const char *end = lexed->text + last->offset + last->length;
        for (const char *name; (name = next_file_name(search->arena, &at, end));) {
            find(search, name, folder, FIND_FIRST);
            /* clang doesn't count an embedded file among those that it included. */
            if (embeds(lexed, directive))
                file_log_after_read(arena_take(search->arena, g_canonicalize_filename(name, folder)),
                                    search->session->started);
        }
    }
}

void include_search_flags(IncludeSearch *search) {
    FlagList flags = flags_read(search->arena, &search->session->unit->arguments);
    for (size_t i = 0; i < flags.count; i++) {
        const char *at = flags.items[i].value;
        const char *name = next_file_name(search->arena, &at, at + strlen(at));
        if (name && flags.items[i].kind == FLAG_DEFINE)
            find(search, name, NULL, FIND_FIRST);
    }
}
