/* Has libclang parse a unit or its prefix, and calls the steps that make the records. */
#include "parse/session.h"

#include "lex/extensions.h"
#include "parse_support.h"

#include <string.h>
#include <sys/stat.h>

/* Each parse finds the files in another encoding that those of the last one include. */
enum { MOST_PARSES = 8 };

/* A file has many paths, through links and `..`, and one stat costs less than resolving them. */
static char *identity_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return g_strdup(path);
    return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static GHashTable *index_by_identity(const HeaderList *headers) {
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < headers->count; i++)
        g_hash_table_insert(index, identity_of(headers->items[i]->real_path), headers->items[i]);
    return index;
}

const Header *session_header(Session *session, CXFile file) {
    gpointer header = NULL;
    if (!file || g_hash_table_lookup_extended(session->headers_by_file, file, NULL, &header))
        return header;
    g_autofree char *path = libclang_take_string(clang.getFileName(file));
    header = g_hash_table_lookup(session->project->by_real_path, path);
    g_autofree char *identity = header ? NULL : identity_of(path);
    if (identity)
        header = g_hash_table_lookup(session->headers_by_identity, identity);
    g_hash_table_insert(session->headers_by_file, file, header);
    return header;
}

const char *session_text(Session *session, CXFile file) {
    if (file && !g_hash_table_contains(session->contents, file))
        g_hash_table_insert(session->contents, file, (char *)clang.getFileContents(session->parsed, file, NULL));
    return g_hash_table_lookup(session->contents, file);
}

static void add_file(GArray *files, const char *path, const char *text) {
    g_array_append_vals(files, &(struct CXUnsavedFile){path, text, strlen(text)}, 1);
}

/* clang gets the very text that was lexed and hashed, so a header that is saved meanwhile can't poison the cache. */
static const char *text_for_clang(const Job *job, const Header *header) {
    if (job->is_for_prefix)
        return "#error an outside header includes one of the project's\n#error so there is no prefix\n";
    /* A module can't be parsed without building those that it imports, so all of it is left to the skimmer. */
    return module_declaration(header->lexed) == NO_TOKEN ? header->file->text : "";
}

static GArray *files_in_memory(const Session *session, const Job *job) {
    const Project *project = session->project;
    GArray *files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    if (!job->is_for_prefix)
        add_file(files, UMBRELLA_PATH, job->unit->umbrella);
    for (size_t i = 0; job->is_for_prefix && i < job->prefix->files.count; i++)
        add_file(files, job->prefix->files.items[i].path, job->prefix->files.items[i].text);
    for (const struct parse_support_file *file = parse_support; file->path; file++)
        add_file(files, arena_printf(project->arena, SUPPORT_FOLDER "/%s", file->path), file->text);
    for (size_t i = 0; i < project->headers.count; i++)
        add_file(files, project->headers.items[i]->real_path, text_for_clang(job, project->headers.items[i]));
    for (size_t i = 0; i < project->left_out.count; i++)
        add_file(files, project->left_out.items[i], "");
    for (size_t i = 0; i < session->converted.count; i++)
        add_file(files, session->converted.items[i].path, session->converted.items[i].text);
    return files;
}

static StringList arguments_for(Arena *arena, const Job *job) {
    StringList arguments = {0};
    if (job->prefix && !job->is_for_prefix) {
        /* The cache has checked its files. clang's own check fails on those that were only ever in memory. */
        const char *loading[] = {"-include-pch", job->prefix->path, "-Xclang", "-fno-validate-pch"};
        for (size_t i = 0; i < G_N_ELEMENTS(loading); i++)
            LIST_PUSH(arena, arguments, loading[i]);
    }
    for (size_t i = 0; i < job->unit->arguments.count; i++)
        LIST_PUSH(arena, arguments, job->unit->arguments.items[i]);
    /* A prefix with errors is of no use, and past this limit clang opens no more files. */
    if (job->is_for_prefix)
        LIST_PUSH(arena, arguments, "-ferror-limit=1");
    return arguments;
}

/* Calling the unit incomplete saves instantiating templates at its end, which declares nothing. */
static bool parse(Session *session, const Job *job) {
    unsigned options = CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_Incomplete;
    if (job->is_for_prefix)
        options |= CXTranslationUnit_ForSerialization;
    else
        options |= CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord;
    g_autoptr(GArray) files = files_in_memory(session, job);
    struct CXUnsavedFile *unsaved = (struct CXUnsavedFile *)files->data;
    StringList arguments = arguments_for(session->project->arena, job);
    if (session->parsed)
        clang.disposeTranslationUnit(session->parsed);
    g_hash_table_remove_all(session->headers_by_file);
    return clang.parseTranslationUnit2(clang.createIndex(0, 0), unsaved[0].Filename, arguments.items,
                                       (int)arguments.count, unsaved, files->len, options,
                                       &session->parsed) == CXError_Success;
}

/* clang reads only UTF-8, and which other files it will read is known only once it has. */
static bool parse_as_utf8(Session *session, const Job *job) {
    for (int parses = 0; parses < MOST_PARSES; parses++) {
        size_t converted = session->converted.count;
        if (!parse(session, job))
            return false;
        dependencies_note(session);
        if (session->converted.count == converted)
            break;
    }
    return true;
}

static void save_prefix(Session *session, const Prefix *prefix) {
    record_problems(session);
    /* The parse that follows would look for a converted file on the disk. */
    if (session->converted.count > 0)
        g_array_append_vals(session->records->problems, &(Problem){.header = NO_HEADER}, 1);
    bool has_errors = session->records->problems->len > 0;
    if (!has_errors && clang.saveTranslationUnit(session->parsed, prefix->path, 0) != CXSaveError_None)
        session->records = NULL;
}

static void record_unit(Session *session, Unit *unit) {
    for (size_t i = 0; i < unit->headers.count; i++)
        unit->headers.items[i]->unit = unit;
    record_branches(session);
    record_problems(session);
    macros_note_written(session);
    walk_declarations(session);
    skim_gaps(session);
    dependencies_note_lines(session);
}

/* The process ends as soon as it has sent the records, so nothing is disposed of. */
Records *session_run(const Project *project, const Job *job) {
    GBytes *read_by_parent = file_log_save();
    file_log_clear();
    if (job->prefix && !job->is_for_prefix)
        file_log_merge(records_files(job->prefix->records));
    Session session = {.project = project,
                       .job = job,
                       .unit = job->unit,
                       .started = file_log_now(),
                       .read_by_parent = read_by_parent,
                       .records = records_new(),
                       .headers_by_file = g_hash_table_new(NULL, NULL),
                       .headers_by_identity = index_by_identity(&project->headers),
                       .definitions = g_hash_table_new(g_str_hash, g_str_equal),
                       .written = g_hash_table_new(g_str_hash, g_str_equal),
                       .contents = g_hash_table_new(NULL, NULL),
                       .summaries = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!parse_as_utf8(&session, job))
        return NULL;
    if (job->is_for_prefix)
        save_prefix(&session, job->prefix);
    else
        record_unit(&session, job->unit);
    GBytes *files = file_log_save();
    if (session.records)
        g_array_append_vals(session.records->files, g_bytes_get_data(files, NULL), (guint)g_bytes_get_size(files));
    return session.records;
}
