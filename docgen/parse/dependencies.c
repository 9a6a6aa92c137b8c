/* Notes in the file log what a parse depended on: the files that clang read, and the places where it found none. */
#include "base/encoding.h"
#include "parse/include_search.h"

#include <string.h>

typedef struct {
    Session *session;
    IncludeSearch *search;
    GHashTable *noted; /* paths */
} Dependencies;

static bool is_handed_over(const Session *session, const char *path) {
    for (size_t i = 0; i < session->converted.count; i++)
        if (strcmp(session->converted.items[i].path, path) == 0)
            return true;
    return false;
}

/* The settings speak for the project and the folders that it names, and not for the system's headers. */
static const char *declared_encoding(const Dependencies *dependencies, const char *path) {
    const char *declared = encoding_of(&dependencies->session->project->settings->input.encodings, path);
    return declared && !include_search_is_systems(dependencies->search, path) ? declared : NULL;
}

/* Returns the text of a file that is not among the project's headers. If converting it to UTF-8 changes it, it is added
 * to those that clang must be handed. */
static char *read_outside_file(Dependencies *dependencies, const char *path) {
    Session *session = dependencies->session;
    Arena *arena = session->project->arena;
    file_log_after_read(path, session->started);
    size_t size = 0;
    g_autofree char *bytes = file_read(path, TEXT_SIZE_LIMIT, &size, NULL);
    const char *declared = declared_encoding(dependencies, path);
    bool is_plain = bytes && !declared && strlen(bytes) == size; /* UTF-16 and UTF-32 have NUL bytes */
    DecodedText decoded = {0};
    if (!bytes || is_plain || !encoding_decode(bytes, size, declared, path, &decoded, NULL))
        return g_steal_pointer(&bytes);
    if (decoded.is_converted && !is_handed_over(session, path))
        LIST_PUSH(arena, session->converted,
                  (MemoryFile){arena_strdup(arena, path), arena_strdup(arena, decoded.text)});
    return decoded.text;
}

static void note_file(Dependencies *dependencies, const char *path, const Header *header) {
    if (g_str_has_prefix(path, SUPPORT_FOLDER "/") || !g_hash_table_add(dependencies->noted, g_strdup(path)))
        return;
    g_autofree char *outside_text = header ? NULL : read_outside_file(dependencies, path);
    const char *text = header ? header->file->text : outside_text;
    include_search_file(dependencies->search, path, text);
    if (header)
        include_search_directives(dependencies->search, path, header->lexed);
    if (text && dependencies->session->job->is_for_prefix)
        macros_save_written(dependencies->session, text);
}

static void note_inclusion(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                           CXClientData data) {
    Dependencies *dependencies = data;
    g_autofree char *path = libclang_take_string(clang.getFileName(file));
    note_file(dependencies, path, session_header(dependencies->session, file));
}

/* clang names the files that it couldn't find or read only in its errors. */
static void note_failed_include(Dependencies *dependencies, CXDiagnostic diagnostic) {
    g_autofree char *message = libclang_take_string(clang.getDiagnosticSpelling(diagnostic));
    const char *open = strchr(message, '\''), *close = strrchr(message, '\'');
    if (open == close)
        return;
    g_autofree char *name = g_strndup(open + 1, (size_t)(close - open - 1));
    if (strstr(message, "byte order mark detected in") || g_str_has_prefix(message, "cannot open file"))
        note_file(dependencies, name, NULL);
    if (strstr(message, "' file not found")) {
        CXFile includer = NULL;
        clang.getExpansionLocation(clang.getDiagnosticLocation(diagnostic), &includer, NULL, NULL, NULL);
        g_autofree char *path = libclang_take_string(clang.getFileName(includer));
        g_autofree char *folder = g_path_get_dirname(path);
        include_search_name(dependencies->search, name, folder);
    }
}

void dependencies_note(Session *session) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Dependencies dependencies = {session, include_search_new(arena, session), noted};
    for (size_t i = 0; i < session->project->left_out.count; i++)
        g_hash_table_add(noted, g_strdup(session->project->left_out.items[i]));
    include_search_flags(dependencies.search);
    clang.getInclusions(session->parsed, note_inclusion, &dependencies);
    unsigned count = clang.getNumDiagnostics(session->parsed);
    for (unsigned i = 0; i < count; i++)
        note_failed_include(&dependencies, clang.getDiagnostic(session->parsed, i));
}
