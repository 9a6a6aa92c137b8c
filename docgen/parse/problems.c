/* Records the errors of a parse that a user should hear of: each missing include, and the first error in each file. */

#include "parse/session.h"
#include "settings/flags.h"

#include <string.h>

/* Returns NULL unless the message is "'NAME' file not found". */
static char *missing_include(const char *message) {
    const char *end = strstr(message, "' file not found");
    return end && message[0] == '\'' && !strstr(end, "use \"quotes\"") ? g_strndup(message + 1, end - message - 1)
                                                                       : NULL;
}

static void depend_on_absence(const char *folder, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    file_log_probe(path);
}

/* The records are stale once the file turns up beside its includer, in an include folder, or on the system. */
static void watch_for_include(Session *session, const char *includer, const char *name) {
    g_autofree char *includer_path = g_canonicalize_filename(includer, NULL);
    g_autofree char *beside = g_path_get_dirname(includer_path);
    depend_on_absence(beside, name);
    depend_on_absence("/usr/include", name);
    depend_on_absence("/usr/local/include", name);
    g_autoptr(Arena) scratch = arena_new();
    StringList folders = flags_include_folders(scratch, &session->unit->arguments);
    for (size_t i = 0; i < folders.count; i++)
        depend_on_absence(folders.items[i], name);
}

static void record_problem(Session *session, CXDiagnostic diagnostic, GHashTable *reported) {
    CXFile file = NULL;
    unsigned line = 0;
    unsigned offset = 0;
    clang.getExpansionLocation(clang.getDiagnosticLocation(diagnostic), &file, &line, NULL, &offset);
    g_autofree char *path = libclang_take_string(clang.getFileName(file));
    g_autofree char *message = libclang_take_string(clang.getDiagnosticSpelling(diagnostic));
    g_autofree char *missing = missing_include(message);
    if (missing)
        watch_for_include(session, path, missing);
    bool is_first_in_file = g_hash_table_add(reported, g_strdup(path));
    if (missing ? !g_hash_table_add(reported, g_strconcat("<", missing, NULL)) : !is_first_in_file)
        return;

    const Header *header = session_header(session, file);
    g_autofree char *placed = file && !header ? g_strdup_printf("%s:%u: %s", path, line, message) : g_strdup(message);
    Problem problem = {.header = header ? header->index : NO_HEADER,
                       .token = header ? lexed_token_at(header->lexed, offset) : 0,
                       .message = records_add_string(session->records, placed),
                       .missing_include = records_add_string(session->records, missing)};
    g_array_append_val(session->records->problems, problem);
}

void record_problems(Session *session) {
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned count = clang.getNumDiagnostics(session->parsed);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(session->parsed, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            record_problem(session, diagnostic, reported);
        clang.disposeDiagnostic(diagnostic);
    }
}
