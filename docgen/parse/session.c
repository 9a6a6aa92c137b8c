/* Has libclang parse a unit, and records which files and branches it read. */

#include "parse/session.h"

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
        records_add_dependency(session->records, name);
    g_hash_table_insert(session->headers_by_file, file, header);
    return header;
}

static void add_file(GArray *files, const char *path, const char *text, size_t length) {
    g_array_append_vals(files, &(struct CXUnsavedFile){path, text, length}, 1);
}

/* clang gets the very bytes that were lexed and hashed, so a header that is saved meanwhile can't poison the cache. */
static CXTranslationUnit parse(const Project *project, const Unit *unit) {
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    add_file(files, umbrella_path, unit->umbrella, strlen(unit->umbrella));
    g_autoptr(Arena) paths = arena_new();
    for (const struct parse_support_file *file = parse_support; file->path; file++)
        add_file(files, arena_printf(paths, SUPPORT_FOLDER "/%s", file->path), file->text, file->size);
    for (size_t i = 0; i < project->headers.count; i++) {
        const Header *header = project->headers.items[i];
        add_file(files, header->real_path, header->file->text, header->file->size);
    }
    CXTranslationUnit parsed = NULL;
    clang.parseTranslationUnit2(clang.createIndex(0, 0), umbrella_path, unit->arguments.items,
                                (int)unit->arguments.count, (struct CXUnsavedFile *)files->data, files->len,
                                CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing |
                                    CXTranslationUnit_DetailedPreprocessingRecord,
                                &parsed);
    return parsed;
}

static uint32_t token_of(const Lexed *lexed, CXSourceLocation location) {
    unsigned offset = 0;
    clang.getFileLocation(location, NULL, NULL, NULL, &offset);
    return lexed_token_at(lexed, offset);
}

static void skip_branch(Session *session, const Header *header, uint32_t branch) {
    header->lexed->branches[branch].is_skipped = true;
    g_array_append_vals(session->records->skipped, &(SkippedBranch){header->index, branch}, 1);
}

/* A range runs from the directive that opens a skipped branch to the one that ends a run of them. */
static void skip_range(Session *session, const Header *header, CXSourceRange range) {
    const Lexed *lexed = header->lexed;
    uint32_t first = token_of(lexed, clang.getRangeStart(range));
    uint32_t end = token_of(lexed, clang.getRangeEnd(range));
    uint32_t branch = first < lexed->token_count ? lexed->branch_of[first] : 0;
    for (; branch != 0 && lexed->branches[branch].end < end; branch = lexed->branches[branch].next)
        skip_branch(session, header, branch);
}

typedef struct {
    Session *session;
    GHashTable *reached;
} Inclusions;

static void note_inclusion(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack, G_GNUC_UNUSED unsigned depth,
                           CXClientData data) {
    Inclusions *inclusions = data;
    Session *session = inclusions->session;
    const Header *header = session_header(session, file);
    if (!header || !g_hash_table_add(inclusions->reached, (gpointer)header) || header->unit != session->unit)
        return;
    CXSourceRangeList *skipped = clang.getSkippedRanges(session->parsed, file);
    for (unsigned i = 0; i < skipped->count; i++)
        skip_range(session, header, skipped->ranges[i]);
    clang.disposeSourceRangeList(skipped);
}

static void record_branches(Session *session) {
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    clang.getInclusions(session->parsed, note_inclusion, &(Inclusions){session, reached});
    for (size_t i = 0; i < session->unit->headers.count; i++) {
        const Header *header = session->unit->headers.items[i];
        if (!g_hash_table_contains(reached, header))
            skip_branch(session, header, 0);
        lexed_choose_branches(header->lexed);
    }
}

/* The process ends as soon as it has sent the records, so nothing is disposed of. */
Records *session_run(const Project *project, Unit *unit) {
    Session session = {.project = project,
                       .unit = unit,
                       .parsed = parse(project, unit),
                       .records = records_new(),
                       .headers_by_file = g_hash_table_new(NULL, NULL),
                       .definitions = g_hash_table_new(g_str_hash, g_str_equal),
                       .written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .gists = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!session.parsed)
        return NULL;
    for (size_t i = 0; i < unit->headers.count; i++)
        unit->headers.items[i]->unit = unit;
    record_branches(&session);
    record_problems(&session);
    macros_note_written(&session);
    walk_declarations(&session);
    skim_gaps(&session);
    return session.records;
}
