/* Records the errors of a parse that a user should hear of: each cause once, with a count of its consequences.
 *
 * A missing include or an #error leaves undeclared what the code after it needs, so the errors in the files that
 * depend on it are taken to follow from it. So are all but the first in a file, and all but the first about a name.
 */
#include "parse/session.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(CXFile) FileList;

typedef struct {
    CXFile file;
    unsigned line, offset;
} ErrorPlace;

typedef struct {
    Session *session;
    Arena *arena;
    GHashTable *includers; /* CXFile -> the FileList of all with an #include of it; filled at the first error */
    GHashTable *opened_by; /* CXFile -> the CXFile that clang first read it from */
    GHashTable *roots;     /* a line of the umbrella -> the CXFile that it includes */
    GHashTable *causes;    /* CXFile -> the number of a problem that leaves the file incomplete */
    GHashTable *firsts;    /* CXFile -> the number of its first problem */
    GHashTable *messages;  /* a message about a name or a missing file -> the number of its problem */
    ErrorPlace last_place; /* of the latest error */
    guint last_number;     /* of the problem that it was counted with */
} ProblemFinder;

/* A problem's number is its index plus one, so that 0 is none. This one is a header that was left out. */
#define REPORTED_ELSEWHERE G_MAXUINT

static guint number_in(GHashTable *table, const void *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
}

/* ---- What depends on what ---- */

static void mark_incomplete(ProblemFinder *finder, CXFile file, guint cause) {
    FileList work = {0};
    LIST_PUSH(finder->arena, work, file);
    while (work.count > 0) {
        CXFile next = work.items[--work.count];
        if (number_in(finder->causes, next))
            continue;
        g_hash_table_insert(finder->causes, next, GUINT_TO_POINTER(cause));
        const FileList *includers = g_hash_table_lookup(finder->includers, next);
        for (size_t i = 0; includers && i < includers->count; i++)
            LIST_PUSH(finder->arena, work, includers->items[i]);
    }
}

static bool is_umbrella(CXFile file) {
    g_autofree char *path = libclang_take_string(clang.getFileName(file));
    return strcmp(path, UMBRELLA_PATH) == 0;
}

static enum CXChildVisitResult note_include(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, CXClientData data) {
    ProblemFinder *finder = data;
    CXFile included = cursor.kind == CXCursor_InclusionDirective ? clang.getIncludedFile(cursor) : NULL;
    CXFile includer = NULL;
    unsigned line = 0;
    if (included)
        clang.getExpansionLocation(clang.getCursorLocation(cursor), &includer, &line, NULL, NULL);
    if (!includer)
        return CXChildVisit_Continue;
    FileList *includers = g_hash_table_lookup(finder->includers, included);
    bool is_from_umbrella = is_umbrella(includer);
    if (!includers) {
        includers = ARENA_NEW(finder->arena, FileList);
        g_hash_table_insert(finder->includers, included, includers);
        g_hash_table_insert(finder->opened_by, included, is_from_umbrella ? NULL : includer);
    }
    if (is_from_umbrella)
        g_hash_table_insert(finder->roots, GUINT_TO_POINTER(line), included);
    else
        LIST_PUSH(finder->arena, *includers, includer);
    return CXChildVisit_Continue;
}

static void read_includes(ProblemFinder *finder) {
    const Session *session = finder->session;
    clang.visitChildren(clang.getTranslationUnitCursor(session->parsed), note_include, finder);
    for (size_t i = 0; i < session->project->left_out.count; i++)
        mark_incomplete(finder, clang.getFile(session->parsed, session->project->left_out.items[i]),
                        REPORTED_ELSEWHERE);
}

/* A file may also count on what was included before it, by the files that it is read from. */
static guint cause_for(const ProblemFinder *finder, CXFile file) {
    enum { DEEPEST_INCLUDE = 200 };
    for (int depth = 0; file && depth < DEEPEST_INCLUDE; depth++) {
        if (number_in(finder->causes, file))
            return number_in(finder->causes, file);
        file = g_hash_table_lookup(finder->opened_by, file);
    }
    return 0;
}

/* ---- One error ---- */

static ProblemKind kind_of(CXDiagnostic diagnostic, const char *message) {
    if (message[0] == '\'' && strstr(message, "' file not found") && !strstr(message, "use \"quotes\""))
        return PROBLEM_MISSING_INCLUDE;
    g_autofree char *category = libclang_take_string(clang.getDiagnosticCategoryText(diagnostic));
    return strcmp(category, "User-Defined Issue") == 0 ? PROBLEM_ERROR_DIRECTIVE : PROBLEM_OTHER;
}

static bool is_about_unknown_name(const char *message) {
    static const char *const signs[] = {
        "unknown type name", "unknown template name", "use of undeclared", "no member named",
        "no type named",     "no template named",     "' is not a class",  NULL};
    return message_has_any(message, signs);
}

static ErrorPlace place_at(CXDiagnostic diagnostic) {
    ErrorPlace place = {0};
    clang.getExpansionLocation(clang.getDiagnosticLocation(diagnostic), &place.file, &place.line, NULL, &place.offset);
    return place;
}

/* Users never see the umbrella. A bracket that is never closed is noticed at its end, and a note says where that was
 * opened. A declaration that a header leaves unfinished is noticed on the line after the header's #include. */
static ErrorPlace place_of(const ProblemFinder *finder, CXDiagnostic diagnostic) {
    ErrorPlace place = place_at(diagnostic);
    CXDiagnosticSet notes = clang.getChildDiagnostics(diagnostic);
    unsigned count = clang.getNumDiagnosticsInSet(notes);
    if (count > 0 && is_umbrella(place.file))
        place = place_at(clang.getDiagnosticInSet(notes, count - 1));
    if (!is_umbrella(place.file))
        return place;
    CXFile root = g_hash_table_lookup(finder->roots, GUINT_TO_POINTER(place.line - 1));
    const Header *header = session_header(finder->session, root);
    if (!header || header->lexed->token_count == 0)
        return place;
    const Token *last = &header->lexed->tokens[header->lexed->token_count - 1];
    return (ErrorPlace){root, last->line, last->offset};
}

/* Returns the number of the problem that an error follows from, or 0. */
static guint earlier_problem(const ProblemFinder *finder, ProblemKind kind, ErrorPlace place, const char *message) {
    /* After "cannot open file", clang also says of the same #include that the file was not found. */
    bool is_at_last_place =
        place.file && place.file == finder->last_place.file && place.offset == finder->last_place.offset;
    if (kind == PROBLEM_MISSING_INCLUDE)
        return is_at_last_place ? finder->last_number : number_in(finder->messages, message);
    guint number = cause_for(finder, place.file);
    if (!number)
        number = number_in(finder->firsts, place.file);
    return number ? number : number_in(finder->messages, message);
}

static guint add_problem(Session *session, CXDiagnostic diagnostic, ErrorPlace place, ProblemKind kind,
                         const char *message) {
    const Header *header = session_header(session, place.file);
    g_autofree char *path = libclang_take_string(clang.getFileName(place.file));
    g_autofree char *placed =
        place.file && !header ? g_strdup_printf("%s:%u: %s", path, place.line, message) : g_strdup(message);
    Problem problem = {.header = header ? header->index : NO_HEADER,
                       .token = header ? lexed_token_at(header->lexed, place.offset) : 0,
                       .message = records_add_string(session->records, placed),
                       .kind = kind,
                       .remedy = kind == PROBLEM_MISSING_INCLUDE ? REMEDY_NONE : remedy_for(session, diagnostic)};
    g_array_append_val(session->records->problems, problem);
    return session->records->problems->len;
}

static void record_error(ProblemFinder *finder, CXDiagnostic diagnostic) {
    Session *session = finder->session;
    ErrorPlace place = place_of(finder, diagnostic);
    CXFile file = place.file;
    const char *message = arena_take(finder->arena, libclang_take_string(clang.getDiagnosticSpelling(diagnostic)));
    ProblemKind kind = kind_of(diagnostic, message);

    guint number = earlier_problem(finder, kind, place, message);
    if (!number)
        number = add_problem(session, diagnostic, place, kind, message);
    else if (number != REPORTED_ELSEWHERE)
        g_array_index(session->records->problems, Problem, number - 1).consequences++;

    finder->last_place = place;
    finder->last_number = number;
    if (!number_in(finder->firsts, file))
        g_hash_table_insert(finder->firsts, file, GUINT_TO_POINTER(number));
    if (kind != PROBLEM_OTHER || is_about_unknown_name(message))
        g_hash_table_insert(finder->messages, (char *)message, GUINT_TO_POINTER(number));
    if (kind != PROBLEM_OTHER && file && !is_umbrella(file))
        mark_incomplete(finder, file, number);
}

/* clang skips all bodies but those of constexpr functions. What one of them needs a newer standard for has no bearing
 * on its declaration. */
static bool is_of_interest(CXDiagnostic diagnostic) {
    g_autofree char *message = libclang_take_string(clang.getDiagnosticSpelling(diagnostic));
    bool is_about_body = strstr(message, " in a constexpr ") && strstr(message, " before C++2");
    return clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error && !is_about_body;
}

static GHashTable *direct_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

void record_problems(Session *session) {
    g_autoptr(Arena) arena = arena_new();
    ProblemFinder finder = {.session = session,
                            .arena = arena,
                            .includers = direct_table(arena),
                            .opened_by = direct_table(arena),
                            .roots = direct_table(arena),
                            .causes = direct_table(arena),
                            .firsts = direct_table(arena),
                            .messages = arena_table(arena)};
    bool has_read_includes = false;
    unsigned count = clang.getNumDiagnostics(session->parsed);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(session->parsed, i);
        if (!is_of_interest(diagnostic))
            continue;
        if (!has_read_includes)
            read_includes(&finder);
        has_read_includes = true;
        record_error(&finder, diagnostic);
    }
}
