/* Finds the headers whose records depend on the numbers of their lines.
 *
 * The cache lets any other header's comments change. These go into the file log, so that any edit to one counts.
 */
#include "parse/session.h"

#include <stdlib.h>
#include <string.h>

static bool gives_line(Session *session, const Lexed *lexed, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const MacroSummary *macro = macro_summary(session, lexed->text, &lexed->tokens[i]);
        if (macro ? macro->uses_line : lexed_is(lexed, i, "__LINE__"))
            return true;
    }
    return false;
}

/* A function's body and a class's members are no part of its record, unless a macro makes it. A namespace's never are. */
static uint32_t end_of_head(const Lexed *lexed, const Record *record) {
    if (record->kind == RECORD_NAMESPACE)
        return MAX(record->body, lexed_call_end(lexed, record->name_token));
    if (record->printed)
        return record->end;
    if (record->kind <= RECORD_ENUM && (record->flags & RECORD_HAS_BODY))
        return record->body;
    for (uint32_t i = record->first; record->kind == RECORD_FUNCTION && i < record->end; i++)
        if (lexed_is(lexed, i, "{"))
            return i;
    return record->end;
}

/*   enum { HERE = __LINE__ };    int JOIN(padding, __LINE__);    char buffer[__LINE__]; */
static bool depends_on_line(Session *session, const Header *header, const Record *record) {
    uint32_t end = MIN(end_of_head(header->lexed, record), header->lexed->token_count);
    return gives_line(session, header->lexed, record->first, end);
}

static bool has_test_of_line(const Lexed *lexed) {
    for (uint32_t i = 1; i < lexed->branch_count; i++)
        for (uint32_t at = lexed->branches[i].opener.first; at < lexed->branches[i].opener.end; at++)
            if (lexed_is(lexed, at, "__LINE__"))
                return true;
    return false;
}

/* clang names a type that has no name by its place: "(unnamed struct at /src/a.h:3:1)". */
static void mark_places_in_strings(const Session *session, bool *depends) {
    const GArray *strings = session->records->strings;
    const char *end = strings->data + strings->len;
    for (const char *at = strings->data; (at = memmem(at, (size_t)(end - at), " at /", strlen(" at /")));) {
        at += strlen(" at ");
        g_autofree char *path = g_strndup(at, strcspn(at, ":"));
        g_autofree char *real_path = realpath(path, NULL);
        const Header *header = real_path ? g_hash_table_lookup(session->project->by_real_path, real_path) : NULL;
        if (header)
            depends[header->index] = true;
    }
}

void dependencies_note_lines(Session *session) {
    const HeaderList *headers = &session->project->headers;
    g_autofree bool *depends = g_new0(bool, headers->count);
    mark_places_in_strings(session, depends);
    for (uint32_t i = 0; i < session->records->declarations->len; i++) {
        const Record *record = records_at(session->records, i);
        if (!depends[record->header] && !(record->flags & RECORD_SKIMMED))
            depends[record->header] = depends_on_line(session, headers->items[record->header], record);
    }
    for (size_t i = 0; i < headers->count; i++)
        if (depends[i] || has_test_of_line(headers->items[i]->lexed))
            file_log_merge_path(session->read_by_parent, headers->items[i]->file->absolute);
}
