/* Has libclang parse a unit, and records which files and branches it read. */

#include "parse/session.h"

#include "lex/extensions.h"
#include "parse_support.h"

#include <stdlib.h>
#include <string.h>

static const char umbrella_path[] = SUPPORT_FOLDER "/umbrella";

const Header *session_header(Session *session, CXFile file) {
    gpointer header = NULL;
    if (!file || g_hash_table_lookup_extended(session->headers_by_file, file, NULL, &header))
        return header;
    g_autofree char *name = libclang_take_string(clang.getFileName(file));
    g_autofree char *real_path = realpath(name, NULL);
    header = real_path ? g_hash_table_lookup(session->project->by_real_path, real_path) : NULL;
    if (real_path && !header)
        file_log_after_read(name, session->started);
    g_hash_table_insert(session->headers_by_file, file, header);
    return header;
}

static void add_file(GArray *files, const char *path, const char *text, size_t length) {
    g_array_append_vals(files, &(struct CXUnsavedFile){path, text, length}, 1);
}

/* clang gets the very bytes that were lexed and hashed, so a header that is saved meanwhile can't poison the cache.
 * Calling the unit incomplete saves instantiating templates at its end, which declares nothing. */
static CXTranslationUnit parse(const Project *project, const Unit *unit) {
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    add_file(files, umbrella_path, unit->umbrella, strlen(unit->umbrella));
    g_autoptr(Arena) paths = arena_new();
    for (const struct parse_support_file *file = parse_support; file->path; file++)
        add_file(files, arena_printf(paths, SUPPORT_FOLDER "/%s", file->path), file->text, file->size);
    for (size_t i = 0; i < project->headers.count; i++) {
        const Header *header = project->headers.items[i];
        /* A module can't be parsed without building those that it imports, so all of it is left to the skimmer. */
        bool is_module = module_declaration(header->lexed) != NO_TOKEN;
        add_file(files, header->real_path, header->file->text, is_module ? 0 : header->file->size);
    }
    CXTranslationUnit parsed = NULL;
    clang.parseTranslationUnit2(clang.createIndex(0, 0), umbrella_path, unit->arguments.items,
                                (int)unit->arguments.count, (struct CXUnsavedFile *)files->data, files->len,
                                CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing |
                                    CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_Incomplete,
                                &parsed);
    return parsed;
}

/* The process ends as soon as it has sent the records, so nothing is disposed of. */
Records *session_run(const Project *project, Unit *unit) {
    file_log_clear();
    gint64 started = file_log_now();
    Session session = {.project = project,
                       .started = started,
                       .unit = unit,
                       .parsed = parse(project, unit),
                       .records = records_new(),
                       .headers_by_file = g_hash_table_new(NULL, NULL),
                       .definitions = g_hash_table_new(g_str_hash, g_str_equal),
                       .written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .contents = g_hash_table_new(NULL, NULL),
                       .summaries = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!session.parsed)
        return NULL;
    for (size_t i = 0; i < unit->headers.count; i++)
        unit->headers.items[i]->unit = unit;
    record_branches(&session);
    record_problems(&session);
    macros_note_written(&session);
    walk_declarations(&session);
    skim_gaps(&session);
    GBytes *files = file_log_save();
    g_array_append_vals(session.records->files, g_bytes_get_data(files, NULL), (guint)g_bytes_get_size(files));
    return session.records;
}
