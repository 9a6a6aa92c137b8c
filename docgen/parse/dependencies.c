/* Notes in the file log what a parse depended on: the files that clang read, and the places where it found none.
 *
 * clang doesn't tell where it looked, so its search is repeated here, for each name that a file includes or tests with
 * __has_include. A name in a branch that was skipped only costs a needless parse, if that file ever turns up.
 */
#include "base/encoding.h"
#include "parse/session.h"
#include "settings/flags.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *path;
    bool is_systems; /* it seldom changes, so it is watched as a whole and not name by name */
} SearchFolder;

typedef struct {
    Session *session;
    Arena *arena;
    LIST(SearchFolder) folders; /* in clang's order */
    GHashTable *is_folder;      /* a path -> whether it is one, for those asked about */
    GHashTable *done;           /* the files, names and folders that have been noted */
} Tracer;

static bool is_first_time(Tracer *tracer, char kind, const char *text) {
    return g_hash_table_add(tracer->done, g_strdup_printf("%c%s", kind, text));
}

/* ---- The search ---- */

static bool is_given_folder(const Tracer *tracer, const char *folder) {
    const Project *project = tracer->session->project;
    StringList given = flags_include_folders(tracer->arena, &project->settings->input.flags);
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
static void read_search_folders(Tracer *tracer) {
    static const char ignoring[] = "ignoring nonexistent directory \"";
    g_autoptr(GString) log = child_read_log(STDERR_FILENO);
    char *rest = log->str;
    bool is_in_list = false;
    for (char *line; (line = strsep(&rest, "\n")) && strcmp(line, "End of search list.") != 0;) {
        if (g_str_has_prefix(line, ignoring)) {
            line[strlen(line) - 1] = '\0';
            file_log_probe(line + strlen(ignoring));
        } else if (is_in_list && line[0] == ' ') {
            const char *folder = arena_strdup(tracer->arena, line + 1);
            LIST_PUSH(tracer->arena, tracer->folders, (SearchFolder){folder, !is_given_folder(tracer, folder)});
        }
        is_in_list |= g_str_has_suffix(line, "search starts here:");
    }
}

static bool is_folder(Tracer *tracer, const char *path) {
    void *answer = NULL;
    if (!g_hash_table_lookup_extended(tracer->is_folder, path, NULL, &answer)) {
        answer = GINT_TO_POINTER(g_file_test(path, G_FILE_TEST_IS_DIR));
        g_hash_table_insert(tracer->is_folder, arena_strdup(tracer->arena, path), answer);
    }
    return answer;
}

/* Returns whether the file is there. If a folder on the way to it is missing, that one entry stands for all below. */
static bool look_in(Tracer *tracer, SearchFolder folder, const char *name) {
    g_autofree char *path = g_strconcat(folder.path, "/", name, NULL);
    char *slash = path + strlen(folder.path);
    for (; slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!is_folder(tracer, path))
            break;
        if (folder.is_systems && is_first_time(tracer, 'd', path))
            file_log_after_read(path, tracer->session->started);
        *slash = '/';
    }
    if (folder.is_systems)
        return !slash && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    bool is_cut_short = slash != NULL;
    if (is_cut_short && !is_first_time(tracer, 'p', path))
        return false;
    return file_is_regular(path) && !is_cut_short;
}

/* `beside` is the includer's folder, if the name is in quotes. #include_next goes on after a file is found. */
static void search(Tracer *tracer, const char *name, const char *beside, bool goes_on) {
    if (g_path_is_absolute(name)) {
        file_log_probe(name);
        return;
    }
    if (beside && look_in(tracer, (SearchFolder){beside, false}, name) && !goes_on)
        return;
    if (!is_first_time(tracer, goes_on ? '+' : '<', name))
        return;
    for (size_t i = 0; i < tracer->folders.count; i++)
        if (look_in(tracer, tracer->folders.items[i], name) && !goes_on)
            return;
}

/* Finds the names after a word that ends so. Libraries wrap __has_include in macros of their own.
 *
 *   #include <a.h>    __has_include_next("a.h")    GEO_HAS_INCLUDE(<a.h>) */
static void search_names_after(Tracer *tracer, const char *word, const char *text, const char *folder) {
    for (const char *at = text; (at = strstr(at, word));) {
        at += strlen(word);
        bool is_next = g_str_has_prefix(at, "_next");
        at += is_next ? strlen("_next") : 0;
        at += strspn(at, " \t(");
        if (*at != '"' && *at != '<')
            continue;
        size_t length = strcspn(at + 1, "\">\n");
        g_autofree char *name = g_strndup(at + 1, length);
        if (length > 0)
            search(tracer, name, *at == '"' ? folder : NULL, is_next);
    }
}

/* A name that a macro gives is written nowhere, but the file's path ends in it. */
static void search_endings(Tracer *tracer, const char *path) {
    for (size_t i = 0; i < tracer->folders.count; i++) {
        const char *folder = tracer->folders.items[i].path;
        if (g_str_has_prefix(path, folder) && path[strlen(folder)] == '/')
            search(tracer, path + strlen(folder) + 1, NULL, false);
    }
}

/* ---- The files that were read ---- */

static bool is_converted(const Session *session, const char *path) {
    for (size_t i = 0; i < session->converted.count; i++)
        if (strcmp(session->converted.items[i].path, path) == 0)
            return true;
    return false;
}

/* Returns the text of a file that is not among the project's headers, and adds it to those that clang must be handed
 * if a byte-order mark or the settings say that it isn't UTF-8. */
static char *read_outside_file(Session *session, const char *path) {
    const Project *project = session->project;
    file_log_after_read(path, session->started);
    size_t size = 0;
    g_autofree char *bytes = file_read(path, TEXT_SIZE_LIMIT, &size, NULL);
    const char *declared = encoding_of(&project->settings->input.encodings, path);
    bool is_plain = bytes && strlen(bytes) == size && (!declared || g_utf8_validate_len(bytes, size, NULL));
    DecodedText decoded = {0};
    if (!bytes || is_plain || !encoding_decode(bytes, size, declared, path, &decoded, NULL))
        return g_steal_pointer(&bytes);
    if (strcmp(decoded.encoding, "UTF-8") != 0 && !is_converted(session, path)) {
        MemoryFile file = {arena_strdup(project->arena, path), arena_strdup(project->arena, decoded.text)};
        LIST_PUSH(project->arena, session->converted, file);
    }
    return decoded.text;
}

static void note_file(Tracer *tracer, const char *path, const Header *header) {
    if (g_str_has_prefix(path, SUPPORT_FOLDER "/") || !is_first_time(tracer, 'f', path))
        return;
    g_autofree char *outside_text = header ? NULL : read_outside_file(tracer->session, path);
    const char *text = header ? header->file->text : outside_text;
    g_autofree char *folder = g_path_get_dirname(path);
    search_endings(tracer, path);
    if (text && tracer->session->job->is_for_prefix)
        macros_save_written(tracer->session, text);
    if (text) {
        search_names_after(tracer, "include", text, folder);
        search_names_after(tracer, "INCLUDE", text, folder);
    }
}

static void note_inclusion(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                           CXClientData data) {
    Tracer *tracer = data;
    g_autofree char *path = libclang_take_string(clang.getFileName(file));
    note_file(tracer, path, session_header(tracer->session, file));
}

/* clang names the files that it couldn't find or read only in its errors. */
static void note_failed_include(Tracer *tracer, CXDiagnostic diagnostic) {
    g_autofree char *message = libclang_take_string(clang.getDiagnosticSpelling(diagnostic));
    const char *open = strchr(message, '\''), *close = strrchr(message, '\'');
    g_autofree char *name = open < close ? g_strndup(open + 1, (size_t)(close - open - 1)) : NULL;
    if (name && (strstr(message, "byte order mark detected in") || g_str_has_prefix(message, "cannot open file")))
        note_file(tracer, name, NULL);
    if (name && strstr(message, "' file not found")) {
        CXFile includer = NULL;
        clang.getExpansionLocation(clang.getDiagnosticLocation(diagnostic), &includer, NULL, NULL, NULL);
        g_autofree char *path = libclang_take_string(clang.getFileName(includer));
        g_autofree char *folder = g_path_get_dirname(path);
        search(tracer, name, folder, false);
    }
}

void dependencies_note(Session *session) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Tracer tracer = {.session = session, .arena = arena, .is_folder = arena_table(arena), .done = done};
    read_search_folders(&tracer);
    for (size_t i = 0; i < session->project->left_out.count; i++)
        is_first_time(&tracer, 'f', session->project->left_out.items[i]);
    clang.getInclusions(session->parsed, note_inclusion, &tracer);
    unsigned count = clang.getNumDiagnostics(session->parsed);
    for (unsigned i = 0; i < count; i++)
        note_failed_include(&tracer, clang.getDiagnostic(session->parsed, i));
}
